//! The api axis: the public items of the generated code, in both versions.

use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use schemabind_codegen::internal::{Api, ApiItem};
use schemabind_model::graph::Node;
use schemabind_model::load::{Files, entries_among};
use schemabind_model::report::{Report, Severity};
use schemabind_model::rules::RuleKind;

use super::finding::id;
use super::{Axis, Comparison, Finding, Verdict};
use crate::Schema;

/// The name of a root type that has only its file to be named after, where the files differ.
const UNTITLED: &str = "Root";

/// The files of a schema, as they were when it was loaded.
struct Loaded<'s>(&'s Report);

impl Files for Loaded<'_> {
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
    side: usize,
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
        let mut findings = Vec::new();
        for (path, item) in &old.api.items {
            let shown = self.shown(path);
            let before = &item.signature;
            match new.api.items.get(path) {
                Some(now) if now.signature != *before => {
                    let after = &now.signature;
                    let breaks = before.strip_prefix("non-exhaustive ") != Some(after);
                    let message = format!("`{shown}` changed from `{before}` to `{after}`");
                    findings.push(new.finding(now, breaks, [path, before, after], message));
                }
                None if new.has_owner_of(path) => {
                    let message = format!("`{shown}` was removed");
                    findings.push(old.finding(item, true, [path, before, ""], message));
                }
                _ => {}
            }
        }
        for (path, item) in &new.api.items {
            if !old.api.items.contains_key(path) && old.has_owner_of(path) {
                let effect = match (item.addition_breaks, path.contains('.')) {
                    (true, true) => ", which breaks struct literals and exhaustive patterns",
                    (true, false) => ", which breaks exhaustive matches",
                    (false, _) => "",
                };
                let message = format!("`{}` was added{effect}", self.shown(path));
                let identity = [path, "", &item.signature];
                findings.push(new.finding(item, item.addition_breaks, identity, message));
            }
        }
        findings.sort_by_key(|finding| finding.verdict);
        findings
    }

    fn listings(&self) -> Result<[Listing<'_>; 2], Box<Finding>> {
        if !self.has_one_root_name || !self.new.has_root() || !self.old.has_root() {
            return Ok([
                Listing::new(0, self.old, None)?,
                Listing::new(1, self.new, None)?,
            ]);
        }
        let root = |schema: &Schema| schema.graph.roots[schema.modules[0].root].node;
        let file = |schema: &'_ Schema| root(schema).map(|id| schema.graph.location(id));
        let title = root(self.new).and_then(|id| self.new.graph[id].text("title"));
        let is_nameless = title.is_none() && file(self.old) != file(self.new);
        let new = Listing::new(1, self.new, is_nameless.then_some(UNTITLED))?;
        let mut types = new
            .api
            .items
            .iter()
            .filter(|(path, _)| owner(path).is_none());
        let name = types.find(|(_, item)| Some(&item.location) == file(self.new).as_ref());
        let name = name.and_then(|(path, _)| path.rsplit("::").next());
        Ok([Listing::new(0, self.old, name)?, new])
    }

    /// The module of a lone schema says nothing.
    fn shown<'p>(&self, path: &'p str) -> &'p str {
        let are_lone = self.old.is_lone() && self.new.is_lone();
        let inside = path.split_once("::").filter(|_| are_lone);
        inside.map_or(path, |(_, rest)| rest)
    }
}

impl<'s> Listing<'s> {
    /// The listing, or the finding that says why there is none.
    fn new(side: usize, schema: &'s Schema, root_name: Option<&str>) -> Result<Self, Box<Finding>> {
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
        listing.api = generator.api(&Loaded(&schema.report)).map_err(|error| {
            let mut errors = error.report().diagnostics().into_iter();
            let cause = errors.find(|it| it.severity == Severity::Error);
            let cause = cause.map_or("", |it| &it.message);
            let version = ["old", "new"][side];
            let message = format!("no code can be generated for the {version} version: {cause}");
            listing.finding_at("", Verdict::Undecided, &[cause], message)
        })?;
        Ok(listing)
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
        let verdict = if breaks {
            Verdict::Breaking
        } else {
            Verdict::Compatible
        };
        self.finding_at(&item.location, verdict, &identity, message)
    }

    fn finding_at(
        &self,
        location: &str,
        verdict: Verdict,
        identity: &[&str],
        message: String,
    ) -> Finding {
        let place = match self.nodes.get(location) {
            Some(node) => (node.place.pointer.clone(), node.source.span),
            None => (String::new(), self.schema.start),
        };
        let id = id(Axis::Api, identity);
        Finding::new(
            id,
            (Axis::Api, verdict),
            (self.side, self.schema),
            place,
            message,
        )
    }
}

/// The type or variant that an item belongs to.
fn owner(path: &str) -> Option<&str> {
    let split = (path.split_once(": "))
        .or(path.rsplit_once('.'))
        .or(path.rsplit_once("::"));
    // Modules are in lower case and are no items, so a type has no owner.
    let is_item = |owner: &&str| owner.contains("::") && owner.contains(char::is_uppercase);
    split.map(|(owner, _)| owner).filter(is_item)
}
