//! What a CustomResourceDefinition promises beside its schemas.
//!
//! The group, the kind and each version that has a schema in the graph are compared there.

use schemabind_model::graph::{Crd, CrdVersion, Field};

use super::Verdict;
use super::plan::{ModuleVersion, Plan};
use super::unread::Meaning::{Fixed, Harmless, Offer};
use super::unread::{Meanings, Owner};
use super::wording::exchanged;
use crate::encoding::Side;

const DEFINITION: &Meanings = &[
    ("scope", Fixed),
    ("plural", Fixed),
    ("singular", Fixed),
    ("listKind", Fixed),
    ("shortNames", Offer),
    ("categories", Offer),
    ("preserveUnknownFields", Offer),
    ("metadata/name", Fixed),
    ("metadata", Harmless),
];

const VERSION: &Meanings = &[
    ("served", Offer),
    ("subresources", Offer),
    ("selectableFields", Offer),
    ("storage", Harmless),
    ("deprecated", Harmless),
    ("additionalPrinterColumns", Harmless),
];

impl<'s> Plan<'s> {
    /// Compares each CRD of `source` with its partner among the modules `others`.
    pub fn add_crds(
        &mut self,
        source: ModuleVersion<'s>,
        others: impl Iterator<Item = ModuleVersion<'s>> + Clone,
    ) {
        let all = others.flat_map(|module| crds(module).iter().map(move |it| (module, it)));
        for ours in crds(source) {
            // The only definition of a file stays the same one under another kind.
            let is_renamed = |(module, _): &(ModuleVersion, _)| {
                module.root().module == source.root().module
                    && [source, *module].iter().all(|it| crds(*it).len() == 1)
            };
            let partner = all.clone().find(|(_, it)| it.id == ours.id);
            if let Some((target, theirs)) = partner.or_else(|| all.clone().find(is_renamed)) {
                let crds = source.side.pair(ours, theirs);
                self.add_crd(source.beside(target), crds);
            }
        }
    }

    fn add_crd(&mut self, modules: [ModuleVersion<'s>; 2], crds: [&'s Crd; 2]) {
        let id = &crds[Side::New].id;
        let owner = Owner {
            modules,
            key: id,
            label: Some(id),
            part: "",
        };
        self.add_unread(owner, crds.map(|it| &*it.origin.unread), DEFINITION);
        let stored = crds[Side::New].versions.iter().find(|it| is_stored(it));
        for side in Side::BOTH {
            for version in &crds[side].versions {
                let label = id.replacen('/', &format!("/{}/", version.name), 1);
                let owner = Owner {
                    key: &label,
                    label: Some(&label),
                    ..owner
                };
                let mut others = crds[side.other()].versions.iter();
                match others.find(|other| other.name == version.name) {
                    Some(new) if side == Side::Old => {
                        self.add_version(owner, [version, new], stored)
                    }
                    Some(_) => {}
                    None if side == self.direction.source() && version.has_schema => {}
                    None => self.add_lone_version(owner, side, version),
                }
            }
        }
    }

    /// `stored` is the version that the new definition stores.
    fn add_version(
        &mut self,
        owner: Owner,
        versions: [&CrdVersion; 2],
        stored: Option<&CrdVersion>,
    ) {
        let source = self.direction.source();
        let [had_schema, keeps_schema] = [source, source.other()].map(|it| versions[it].has_schema);
        // The schema that is left without a partner tells of this.
        if had_schema && !keeps_schema {
            return;
        }
        // When another version comes to be stored, that one tells of it.
        let counts = |field: &&Field| match field.name.as_str() {
            "storage" => stored.is_none() || is_stored(versions[Side::New]),
            "schema/openAPIV3Schema" => had_schema == keeps_schema,
            _ => true,
        };
        let fields =
            versions.map(|it| Vec::from_iter(it.origin.unread.iter().filter(counts).cloned()));
        self.add_unread(owner, fields.each_ref().map(Vec::as_slice), VERSION);
    }

    /// A version that only `side` has, and that none of the users in question can have used.
    fn add_lone_version(&mut self, owner: Owner, side: Side, version: &CrdVersion) {
        let CrdVersion { name, origin, .. } = version;
        let mut names = [Vec::new(), Vec::new()];
        names[side].push(name.to_owned());
        let place = (&*origin.pointer, origin.span);
        let message = exchanged("version", &names);
        let module = owner.modules[side];
        let mut finding = module.finding(Verdict::Compatible, place, [owner.key, ""], message);
        finding.schema = owner.label.map(str::to_owned);
        self.report(finding);
    }
}

fn crds(module: ModuleVersion<'_>) -> &[Crd] {
    if module.module.is_whole {
        &module.root().crds
    } else {
        &[]
    }
}

fn is_stored(version: &CrdVersion) -> bool {
    version.origin.get("storage").is_some()
}
