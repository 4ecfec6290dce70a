//! What a CustomResourceDefinition promises beside its schemas.
//!
//! The group, the kind and each version that has a schema in the graph are compared there.

use schemabind_model::graph::{Crd, Field, Origin};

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
        for side in Side::BOTH {
            for (name, origin) in &crds[side].versions {
                let label = id.replacen('/', &format!("/{name}/"), 1);
                let owner = Owner {
                    key: &label,
                    label: Some(&label),
                    ..owner
                };
                let mut others = crds[side.other()].versions.iter();
                match others.find(|(other, _)| other == name) {
                    Some((_, new)) if side == Side::Old => self.add_version(owner, [origin, new]),
                    Some(_) => {}
                    None if side == self.direction.source() && has_schema(origin) => {}
                    None => self.add_lone_version(owner, side, name, origin),
                }
            }
        }
    }

    fn add_version(&mut self, owner: Owner, origins: [&Origin; 2]) {
        let source = self.direction.source();
        let [had_schema, keeps_schema] = [source, source.other()].map(|it| has_schema(origins[it]));
        if had_schema && !keeps_schema {
            return;
        }
        // When another version comes to be stored, that one tells of it.
        let counts = |field: &&Field| match field.name.as_str() {
            "storage" => origins[Side::New].get("storage").is_some(),
            "schema/openAPIV3Schema" => had_schema == keeps_schema,
            _ => true,
        };
        let fields = origins.map(|it| Vec::from_iter(it.unread.iter().filter(counts).cloned()));
        self.add_unread(owner, fields.each_ref().map(Vec::as_slice), VERSION);
    }

    /// A version that only `side` has, and that none of the users in question can have used.
    fn add_lone_version(&mut self, owner: Owner, side: Side, name: &str, origin: &Origin) {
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

/// Whether the graph has the schema of a version.
fn has_schema(version: &Origin) -> bool {
    version.get("schema/openAPIV3Schema").is_none()
        && (version.get("served").or(version.get("storage"))).is_some()
}
