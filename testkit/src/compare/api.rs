//! The api axis: the public items of the generated code, in both versions.

use std::io;
use std::path::Path;

use schemabind_codegen::internal::{Api, ApiItem};
use schemabind_model::graph::NodeId;
use schemabind_model::load::Files;
use schemabind_model::report::{Report, Severity};

use super::finding::id;
use super::pair::Version;
use super::{Axis, Comparison, Direction, Finding, Verdict};
use crate::Schema;

/// The files of a schema, as they were when it was loaded.
struct Loaded<'s>(&'s Report);

impl Files for Loaded<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut sources = self.0.sources().iter();
        let source = sources.find(|source| source.path.as_deref() == Some(path));
        Ok(source.ok_or(io::ErrorKind::NotFound)?.text.clone().into())
    }
}

impl Comparison<'_> {
    /// The changes to the generated Rust, as code that is written against the old version sees
    /// them, whatever the direction. Items inside an added or removed one are not listed again.
    pub fn api(&self) -> Vec<Finding> {
        let [old, new] = match self
            .versions()
            .map(|(side, schema)| self.listing(side, schema))
        {
            [Ok(old), Ok(new)] => [old.items, new.items],
            [Err(finding), _] | [_, Err(finding)] => return vec![*finding],
        };
        let mut findings = Vec::new();
        let mut report = |side, item: &ApiItem, breaks, identity: &[&str], message| {
            let verdict = if breaks {
                Verdict::Breaking
            } else {
                Verdict::Compatible
            };
            findings.push(self.api_finding(side, &item.location, verdict, identity, message));
        };
        for (path, item) in &old {
            let shown = self.shown(path);
            let before = &item.signature;
            match new.get(path) {
                Some(now) if now.signature != *before => {
                    let after = &now.signature;
                    let breaks = before.strip_prefix("non-exhaustive ") != Some(after);
                    let message = format!("`{shown}` changed from `{before}` to `{after}`");
                    report(1, now, breaks, &[path, before, after], message);
                }
                None if owner(path).is_none_or(|owner| new.contains_key(owner)) => {
                    report(
                        0,
                        item,
                        true,
                        &[path, before, ""],
                        format!("`{shown}` was removed"),
                    );
                }
                _ => {}
            }
        }
        for (path, item) in new.iter().filter(|(path, _)| !old.contains_key(*path)) {
            if owner(path).is_none_or(|owner| old.contains_key(owner)) {
                let effect = match (item.addition_breaks, path.contains('.')) {
                    (true, true) => ", which breaks struct literals and exhaustive patterns",
                    (true, false) => ", which breaks exhaustive matches",
                    (false, _) => "",
                };
                let message = format!("`{}` was added{effect}", self.shown(path));
                report(
                    1,
                    item,
                    item.addition_breaks,
                    &[path, "", &item.signature],
                    message,
                );
            }
        }
        findings.sort_by_key(|finding| finding.verdict);
        findings
    }

    fn listing(&self, side: usize, schema: &Schema) -> Result<Api, Box<Finding>> {
        let mut generator = schema.generator.clone();
        let graph = &schema.graph;
        // What a function is bound to makes no difference to callers.
        for rule in graph.nodes.iter().flat_map(|node| node.rules()) {
            if let Some(name) = rule.get("function").and_then(|name| name.as_str()) {
                generator = generator.function(name, "crate::unbound");
            }
        }
        // A copy under another file name is still the same schema, with the same type names.
        let files = self
            .versions()
            .map(|(_, it)| &it.graph.documents[it.root(it.entry()).document.0]);
        let is_untitled = graph[schema.entry().node].text("title").is_none();
        if generator.modules().len() == 1 && is_untitled && files[0] != files[1] {
            generator = generator.default_name("Root");
        }
        generator.api(&Loaded(&schema.report)).map_err(|error| {
            let mut errors = error.report().diagnostics().into_iter();
            let cause = errors
                .find(|it| it.severity == Severity::Error)
                .map_or("", |it| &it.message);
            let message = format!(
                "no code can be generated for the {} version: {cause}",
                ["old", "new"][side]
            );
            self.api_finding(side, "", Verdict::Undecided, &[cause], message)
                .into()
        })
    }

    /// The module of a lone schema says nothing.
    fn shown<'p>(&self, path: &'p str) -> &'p str {
        let is_alone = self
            .versions()
            .iter()
            .all(|(_, it)| it.generator.modules().len() == 1);
        path.split_once("::")
            .filter(|_| is_alone)
            .map_or(path, |(_, rest)| rest)
    }

    fn api_finding(
        &self,
        side: usize,
        location: &str,
        verdict: Verdict,
        identity: &[&str],
        message: String,
    ) -> Finding {
        let schema = self.versions()[side].1;
        let version = Version {
            side,
            schema,
            entry: schema.entry(),
        };
        let graph = &schema.graph;
        let is_there = |id: &NodeId| {
            location.ends_with(&graph[*id].place.pointer) && graph.location(*id) == location
        };
        let site = version
            .site()
            .to(graph.ids().find(is_there).unwrap_or(version.entry.node));
        let kind = (Axis::Api, verdict);
        Finding {
            direction: Direction::Backward,
            ..version.finding(
                id(Axis::Api, identity),
                kind,
                version.location(site, &[]),
                message,
            )
        }
    }
}

/// The type or variant that an item belongs to.
fn owner(path: &str) -> Option<&str> {
    let split = path
        .split_once(": ")
        .or(path.rsplit_once('.'))
        .or(path.rsplit_once("::"));
    Some(split?.0).filter(|owner| owner.contains("::"))
}
