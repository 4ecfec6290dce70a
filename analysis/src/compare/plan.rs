//! Decides what is compared with what. What needs no solver is judged on the way.

use foldhash::HashMap;
use schemabind_model::graph::Root;
use schemabind_model::report::Span;

use super::finding::Place;
use super::id::id;
use super::version::Version;
use super::{Axis, Comparison, Direction, Finding, Verdict};
use crate::Schema;
use crate::encoding::{Side, Site};
use crate::schema::{Entry, Module};

/// Does `to` accept all that `from` does?
#[derive(Clone)]
pub struct Question<'s> {
    pub from: Version<'s>,
    pub to: Version<'s>,
    /// The direction that was asked for. A response is compared against it.
    pub direction: Direction,
    /// Whether it answers for the limits and the context of its module too, as the first one does.
    pub covers_module: bool,
    /// How its documents travel, if they are part of an operation.
    pub carrier: Option<Carrier>,
    /// The findings about the parameters that only one version has, each with their names.
    pub parameters: Vec<(Vec<String>, Finding)>,
}

/// What carries the documents of a question.
#[derive(Clone, Copy)]
pub struct Carrier {
    /// What sentences call it: "request" or "response".
    pub noun: &'static str,
    /// Whether values are sent as text, which has no null.
    pub is_text: bool,
    /// Whether it is a break to remove a property.
    pub is_relied_on: bool,
}

impl Question<'_> {
    /// The old node and the new.
    pub fn sites(&self) -> [Site; 2] {
        let mut sites = [self.from.site(), self.to.site()];
        sites.sort_by_key(|site| site.side);
        sites
    }
}

#[derive(Default)]
pub struct Plan<'s> {
    pub questions: Vec<Question<'s>>,
    /// The findings that need no question.
    pub findings: Vec<Finding>,
    /// The differences that nothing here could judge. The answer to a question still may.
    pub unjudged: Vec<Finding>,
    /// How many operations both versions have.
    pub shared_operations: usize,
    /// The direction that is being planned.
    pub direction: Direction,
}

/// One module in one version.
#[derive(Clone, Copy)]
pub struct ModuleVersion<'s> {
    pub side: Side,
    pub schema: &'s Schema,
    pub module: &'s Module,
}

impl<'s> Comparison<'s> {
    pub(super) fn plan(&self) -> Plan<'s> {
        let mut plan = Plan::default();
        for side in Side::BOTH {
            plan.direction = Direction::away_from(side);
            if [plan.direction, Direction::Both].contains(&self.direction) {
                let resources = resources(side.other(), self.schema(side.other()));
                for source in modules(side, self.schema(side)) {
                    plan.add_module(source, self.partner(source), &resources);
                    plan.add_crds(source, self.namesakes(source));
                }
            }
        }
        plan
    }

    /// The modules of the other version that come from the same entry of the settings.
    fn namesakes(
        &self,
        source: ModuleVersion<'s>,
    ) -> impl Iterator<Item = ModuleVersion<'s>> + Clone + use<'s> {
        let side = source.side.other();
        let are_lone = self.are_lone();
        modules(side, self.schema(side))
            .filter(move |it| are_lone || it.module.name == source.module.name)
    }

    /// The same module in the other version.
    fn partner(&self, source: ModuleVersion<'s>) -> Option<ModuleVersion<'s>> {
        let namesakes = self.namesakes(source);
        // The id comes first, since the versions of a resource take turns in the top module.
        let root = source.root();
        let same_id = (namesakes.clone()).filter(|it| root.id.is_some() && it.root().id == root.id);
        let same_path = |it: &ModuleVersion| it.root().module == root.module;
        (same_id.clone().find(same_path))
            .or_else(|| same_id.clone().next())
            .or_else(|| namesakes.clone().find(same_path))
    }
}

impl Schema {
    /// The findings for a schema or a project that the new version lacks altogether.
    pub fn removal(&self) -> Vec<Finding> {
        let mut plan = Plan::default();
        for source in modules(Side::Old, self) {
            plan.add_module(source, None, &HashMap::default());
        }
        plan.findings
    }
}

impl<'s> Plan<'s> {
    pub fn ask(&mut self, from: Version<'s>, to: Version<'s>) -> &mut Question<'s> {
        self.questions.push(Question {
            from,
            to,
            direction: self.direction,
            covers_module: false,
            carrier: None,
            parameters: Vec::new(),
        });
        let last = self.questions.len() - 1;
        &mut self.questions[last]
    }

    pub fn report(&mut self, mut finding: Finding) {
        finding.direction = self.direction;
        self.findings.push(finding);
    }

    /// What `source` offers must keep working with `target`.
    fn add_module(
        &mut self,
        source: ModuleVersion<'s>,
        target: Option<ModuleVersion<'s>>,
        resources: &HashMap<String, Version<'s>>,
    ) {
        let first = self.questions.len();
        for key in &source.module.compared {
            let from = source.version(&source.module.named[key]);
            // A resource changes its module with the version that is stored, or with its file.
            let resource = from
                .resource()
                .and_then(|it| resources.get(&it.id()).copied());
            let namesake = |it: ModuleVersion<'s>| Some(it.version(it.module.named.get(key)?));
            match resource.or_else(|| namesake(target?)) {
                Some(to) => _ = self.ask(from, to),
                None => self.report(from.unpaired()),
            }
        }
        self.add_operations(source, target);
        if let Some(question) = self.questions.get_mut(first) {
            question.covers_module = true;
        }
    }
}

fn modules(side: Side, schema: &Schema) -> impl Iterator<Item = ModuleVersion<'_>> + Clone {
    schema.modules.iter().map(move |module| ModuleVersion {
        side,
        schema,
        module,
    })
}

/// The Kubernetes resources of one version, by their ids. One that two modules have is left out.
fn resources(side: Side, schema: &Schema) -> HashMap<String, Version<'_>> {
    let mut found = HashMap::<_, Vec<_>>::default();
    for module in modules(side, schema) {
        for version in module.module.named.values().map(|it| module.version(it)) {
            if let Some(resource) = version.resource() {
                found.entry(resource.id()).or_default().push(version);
            }
        }
    }
    let unique = found.into_iter().filter(|(_, all)| all.len() == 1);
    unique.map(|(id, all)| (id, all[0])).collect()
}

impl<'s> ModuleVersion<'s> {
    pub fn root(self) -> &'s Root {
        &self.schema.graph.roots[self.module.root]
    }

    pub fn version(self, entry: &'s Entry) -> Version<'s> {
        Version {
            side: self.side,
            schema: self.schema,
            entry,
        }
    }

    /// This and a module of the other version, the old one first.
    pub fn beside(self, other: Self) -> [Self; 2] {
        self.side.pair(self, other)
    }

    /// A finding at a place in its files. `identity` names what has changed, and then the change.
    pub fn finding(
        self,
        verdict: Verdict,
        (pointer, span): (&str, Span),
        identity: [&str; 2],
        message: String,
    ) -> Finding {
        // To accept an undecided change must not excuse a break.
        let kind = match verdict {
            Verdict::Breaking => "operation".to_owned(),
            _ => verdict.to_string(),
        };
        let owner = [&kind, self.side.name(), &self.module.name];
        let place = Place {
            side: self.side,
            schema: self.schema,
            pointer: pointer.to_owned(),
            span,
        };
        let id = id(Axis::Documents, &[&owner[..], &identity].concat());
        Finding::new(id, Axis::Documents, verdict, place, message)
    }
}
