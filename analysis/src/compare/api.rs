//! The api axis: the public items of the generated code, in both versions.

use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use schemabind_codegen::internal::{Api, ApiItem};
use schemabind_model::graph::Node;
use schemabind_model::load::{Files, entries_among};
use schemabind_model::report::{Report, Severity};
use schemabind_model::rules::RuleKind;

use super::finding::Place;
use super::id::id;
use super::{Axis, Comparison, Finding, Verdict};
use crate::Schema;
use crate::encoding::Side;

/// The name of a root type that has only its file to be named after, where the files differ.
const UNTITLED: &str = "Root";

/// The files of a schema, as they were when it was loaded.
struct FilesAsLoaded<'s>(&'s Report);

impl Files for FilesAsLoaded<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut sources = self.0.sources().iter();
        let source = sources.find(|source| source.path.as_deref() == Some(path));
        Ok(source.ok_or(io::ErrorKind::NotFound)?.text.clone().into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        entries_among(self.0.files_read(), folder)
    }
}

/// The items of one version, and the subschema at each location that they can name.
struct Listing<'s> {
    side: Side,
    schema: &'s Schema,
    api: Api,
    nodes: HashMap<String, &'s Node>,
}

impl Comparison<'_> {
    /// The changes to the generated Rust, as code that is written against the old version sees
    /// them, whatever the direction. Items inside an added or removed one are not listed again.
    pub fn api(&self) -> Vec<Finding> {
        let [old, new] = match self.listings() {
            Ok(listings) => listings,
            Err(finding) => return vec![*finding],
        };
        let changed = old.api.items.iter();
        let changed = changed.filter_map(|(path, item)| self.changed_item(path, item, &old, &new));
        let added = (new.api.items.iter())
            .filter(|(path, _)| !old.api.items.contains_key(*path) && old.has_owner_of(path))
            .map(|(path, item)| self.added_item(path, item, &new));
        let mut findings: Vec<_> = changed.chain(added).collect();
        findings.sort_by_key(|finding| finding.verdict);
        findings
    }

    /// The finding for an item of the old version, unless the new one has it as it was.
    fn changed_item(
        &self,
        path: &str,
        item: &ApiItem,
        old: &Listing,
        new: &Listing,
    ) -> Option<Finding> {
        let shown = self.shown(path);
        let before = &item.signature;
        match new.api.items.get(path) {
            Some(now) if now.signature != *before => {
                let after = &now.signature;
                // Dropping `#[non_exhaustive]` is the one change that only allows more.
                let breaks = before.strip_prefix("non-exhaustive ") != Some(after);
                let message = format!("`{shown}` changed from `{before}` to `{after}`");
                Some(new.finding(now, breaks, [path, before, after], message))
            }
            None if new.has_owner_of(path) => {
                let message = format!("`{shown}` was removed");
                Some(old.finding(item, true, [path, before, ""], message))
            }
            _ => None,
        }
    }

    fn added_item(&self, path: &str, item: &ApiItem, new: &Listing) -> Finding {
        let is_field = path.contains('.');
        let effect = if !item.addition_breaks {
            ""
        } else if is_field {
            ", which breaks struct literals and exhaustive patterns"
        } else {
            ", which breaks exhaustive matches"
        };
        let message = format!("`{}` was added{effect}", self.shown(path));
        new.finding(
            item,
            item.addition_breaks,
            [path, "", &item.signature],
            message,
        )
    }

    /// The old listing and the new.
    fn listings(&self) -> Result<[Listing<'_>; 2], Box<Finding>> {
        if !self.has_one_root_name || !self.new.has_root() || !self.old.has_root() {
            let old = Listing::new(Side::Old, self.old, None)?;
            return Ok([old, Listing::new(Side::New, self.new, None)?]);
        }
        // The new version is listed first, and the old root then gets the name that the new one has.
        let root = |schema: &Schema| schema.graph.roots[schema.modules[0].root].node;
        let [old_root, new_root] =
            [self.old, self.new].map(|it| Some(it.graph.location(root(it)?)));
        let title = root(self.new).and_then(|id| self.new.graph[id].text("title"));
        let is_nameless = title.is_none() && old_root != new_root;
        let new = Listing::new(Side::New, self.new, is_nameless.then_some(UNTITLED))?;
        let name = new_root.and_then(|location| new.type_at(&location));
        Ok([Listing::new(Side::Old, self.old, name)?, new])
    }

    /// The path of an item as messages show it. The module of a lone schema says nothing.
    fn shown<'p>(&self, path: &'p str) -> &'p str {
        let inside = path.split_once("::").filter(|_| self.are_lone());
        inside.map_or(path, |(_, rest)| rest)
    }
}

impl<'s> Listing<'s> {
    /// The listing, or the finding that says why there is none.
    fn new(side: Side, schema: &'s Schema, root_name: Option<&str>) -> Result<Self, Box<Finding>> {
        let graph = &schema.graph;
        let mut generator = schema.generator.clone();
        // What a function is bound to makes no difference to callers.
        for rule in graph.nodes.iter().flat_map(|node| &node.rules) {
            if let RuleKind::Function { name, .. } = &rule.kind {
                generator = generator.function(name, "crate::unbound");
            }
        }
        if let Some(name) = root_name {
            generator = generator.default_name(name);
        }
        let mut listing = Self {
            nodes: graph
                .ids()
                .map(|id| (graph.location(id), &graph[id]))
                .collect(),
            api: Api::default(),
            side,
            schema,
        };
        listing.api = generator
            .api(&FilesAsLoaded(&schema.report))
            .map_err(|error| {
                let mut errors = error.report().diagnostics().into_iter();
                let cause = errors.find(|it| it.severity == Severity::Error);
                let cause = cause.map_or("", |it| &it.message);
                let version = side.name();
                let message =
                    format!("no code can be generated for the {version} version: {cause}");
                listing.finding_at("", Verdict::Undecided, &[cause], message)
            })?;
        Ok(listing)
    }

    /// The name of the type for the subschema at `location`.
    fn type_at(&self, location: &str) -> Option<&str> {
        let mut items = self.api.items.iter();
        let (path, _) =
            items.find(|(path, item)| owner(path).is_none() && item.location == location)?;
        path.rsplit("::").next()
    }

    fn has_owner_of(&self, path: &str) -> bool {
        owner(path).is_none_or(|owner| self.api.items.contains_key(owner))
    }

    fn finding(
        &self,
        item: &ApiItem,
        breaks: bool,
        identity: [&str; 3],
        message: String,
    ) -> Finding {
        self.finding_at(
            &item.location,
            Verdict::breaking_if(breaks),
            &identity,
            message,
        )
    }

    fn finding_at(
        &self,
        location: &str,
        verdict: Verdict,
        identity: &[&str],
        message: String,
    ) -> Finding {
        let node = self.nodes.get(location);
        let place = Place {
            side: self.side,
            schema: self.schema,
            pointer: node.map(|it| it.place.pointer.clone()).unwrap_or_default(),
            span: node.map_or(self.schema.start, |it| it.source.span),
        };
        Finding::new(id(Axis::Api, identity), Axis::Api, verdict, place, message)
    }
}

/// The type or variant that an item belongs to. A path is `module::Type`, `Type::item`,
/// `Type.field` or `Type: Trait`.
fn owner(path: &str) -> Option<&str> {
    let split = (path.split_once(": "))
        .or(path.rsplit_once('.'))
        .or(path.rsplit_once("::"));
    // Modules are in lower case and are no items, so a type has no owner.
    let is_item = |owner: &&str| owner.contains("::") && owner.contains(char::is_uppercase);
    split.map(|(owner, _)| owner).filter(is_item)
}
