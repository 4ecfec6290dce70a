//! `anyOf`, `oneOf` and `not`. A value is tried only against the branches that its kind and tag leave.

use schemabind::Value;

use super::{Planner, Step, Test, borrowed};
use crate::facts::Tag;
use crate::graph::{Graph, Kinds, Node, NodeId};
use crate::maps::{HashSet, IndexMap, IndexSet};

/// Each branch that lists no tags is a candidate for every tag, so with many of them a tag does not pay.
const MOST_UNTAGGED: usize = 8;
/// A longer list of values makes no helpful message.
const LONGEST_DESCRIPTION: usize = 200;

impl<'g> Planner<'g> {
    /// The step for the `anyOf` of `holder`, or for its `oneOf` if it is `exclusive`.
    pub(super) fn union(&self, holder: NodeId, branches: &[NodeId], exclusive: bool) -> Step<'g> {
        if branches.is_empty() {
            return Step::PASS;
        }
        if let Some(strings) = self.constants(branches) {
            return Step::Strings(strings);
        }
        // Kinds that leave the same candidates share a case.
        let mut classes: IndexMap<Vec<NodeId>, Kinds> = IndexMap::default();
        for kind in self.graph[holder].kinds.each() {
            let candidates = branches
                .iter()
                .copied()
                .filter(|branch| self.facts.possible(*branch).meets(kind));
            let kinds = classes.entry(candidates.collect()).or_insert(kind);
            *kinds = *kinds | kind;
        }
        let uncovered = classes.shift_remove(&Vec::new());
        let covered: Kinds = classes.values().copied().collect();
        let mut cases: Vec<_> = classes
            .iter()
            .map(|(candidates, kinds)| {
                (*kinds, self.of_kinds(holder, candidates, *kinds, exclusive))
            })
            .collect();
        match cases[..] {
            [] => Step::Never,
            [(Kinds::ANY, _)] => cases.remove(0).1,
            _ => {
                // Without an uncovered kind, what is left has been refused by the holder's `type`.
                let otherwise = uncovered.map_or(Step::PASS, |_| Step::Kind(covered));
                Step::ByKind {
                    cases,
                    otherwise: otherwise.into(),
                }
            }
        }
    }

    /// The strings that the branches list, if they do nothing else and no two share one.
    fn constants(&self, branches: &[NodeId]) -> Option<Vec<&'g str>> {
        let mut seen = HashSet::default();
        let mut strings = Vec::new();
        for branch in branches.iter().map(|branch| self.usage.target(*branch)) {
            let node = &self.graph[branch];
            let is_plain = node.constrained_kinds().is_empty()
                && self.usage.has_only_own_keywords(self.graph, branch);
            let has_one_list = node.constant.is_none() || node.allowed.is_none();
            if !(is_plain && has_one_list && node.kinds.meets(Kinds::STRING)) {
                return None;
            }
            for value in node.listed_values()? {
                strings.push(value.as_str().filter(|text| seen.insert(*text))?);
            }
        }
        Some(strings)
    }

    /// The step for the values of `kinds`, which only `candidates` can fit.
    fn of_kinds(
        &self,
        holder: NodeId,
        candidates: &[NodeId],
        kinds: Kinds,
        exclusive: bool,
    ) -> Step<'g> {
        let is_sure = |id: &NodeId| kinds.within(self.facts.certain(*id));
        if candidates.iter().any(is_sure)
            && (candidates.len() == 1 || !exclusive)
            && !self.any_has_rules(candidates)
        {
            return Step::PASS;
        }
        let alone: Vec<_> = candidates.iter().map(|id| [*id]).collect();
        let tag = (kinds == Kinds::OBJECT)
            .then(|| self.facts.tag(&alone))
            .flatten();
        let pays = |tag: &Tag| {
            tag.values.iter().filter(|values| values.is_none()).count() <= MOST_UNTAGGED
        };
        match tag.filter(pays) {
            Some(tag) => self.by_tag(holder, candidates, &tag, exclusive),
            None => self.trial(candidates, exclusive),
        }
    }

    fn by_tag(
        &self,
        holder: NodeId,
        candidates: &[NodeId],
        tag: &Tag<'g>,
        exclusive: bool,
    ) -> Step<'g> {
        let is_required = self.graph[holder]
            .required
            .iter()
            .any(|name| name == tag.name);
        let mut of_value: IndexMap<&str, Vec<NodeId>> = IndexMap::default();
        // The branches that take any tag, and those that may fit an object without one.
        let mut untagged = Vec::new();
        let mut without_tag = Vec::new();
        for (branch, values) in candidates.iter().zip(&tag.values) {
            for value in values
                .iter()
                .flat_map(|values| values.iter())
                .collect::<IndexSet<_>>()
            {
                of_value.entry(value).or_default().push(*branch);
            }
            if values.is_none() {
                untagged.push(*branch);
            }
            if values.is_none() || !(is_required || self.facts.requires(*branch, tag.name)) {
                without_tag.push(*branch);
            }
        }

        // Tags that leave the same branches share a case.
        let mut classes: IndexMap<Vec<NodeId>, Vec<&str>> = IndexMap::default();
        for (value, branches) in &of_value {
            let member = Value::from(*value);
            let others = untagged
                .iter()
                .filter(|branch| !self.facts.refuses_member(**branch, tag.name, Some(&member)));
            classes
                .entry(branches.iter().chain(others).copied().collect())
                .or_default()
                .push(value);
        }
        let cases = classes
            .into_iter()
            .map(|(branches, tags)| (tags, self.trial(&branches, exclusive)));

        let trial = |branches: &[NodeId]| {
            if branches.is_empty() {
                Step::WrongTag {
                    tag: tag.name,
                    known: of_value.keys().copied().collect(),
                }
            } else {
                self.trial(branches, exclusive)
            }
        };
        let has_tag = Test::Has(tag.name);
        let otherwise = if is_required && !untagged.is_empty() {
            // The holder's `required` has reported a missing tag.
            has_tag.choose(trial(&untagged), Step::PASS)
        } else if without_tag.len() > untagged.len() {
            has_tag.choose(trial(&untagged), trial(&without_tag))
        } else {
            trial(&untagged)
        };
        Step::ByTag {
            tag: tag.name,
            cases: cases.collect(),
            otherwise: otherwise.into(),
        }
    }

    fn trial(&self, candidates: &[NodeId], exclusive: bool) -> Step<'g> {
        if let [only] = candidates {
            return self.apply(*only);
        }
        let lists: Option<_> = candidates
            .iter()
            .map(|id| self.required_list(*id))
            .collect();
        match lists {
            Some(lists) => Step::RequiredLists { lists, exclusive },
            None => Step::Union {
                branches: candidates.to_vec(),
                exclusive,
                has_rules: self.any_has_rules(candidates),
            },
        }
    }

    /// The properties that a candidate requires, if it asks nothing else of a value of its kinds.
    fn required_list(&self, id: NodeId) -> Option<Vec<&'g str>> {
        let id = self.usage.target(id);
        let node = &self.graph[id];
        // Anything that has subschemas is out at once, as its steps may be many.
        if !node
            .children()
            .iter()
            .all(|child| self.usage.is_trivial(*child))
        {
            return None;
        }
        let steps = self.steps(id);
        let only_requires = matches!(
            steps[..],
            [Step::Required(_)] | [Step::Kind(_), Step::Required(_)]
        );
        only_requires.then(|| borrowed(&node.required))
    }

    fn any_has_rules(&self, ids: &[NodeId]) -> bool {
        ids.iter().any(|id| self.usage.has_rules_under(*id))
    }
}

/// What the subschema of a `not` asks for, to follow "must not".
pub(super) fn describe(graph: &Graph, id: NodeId) -> String {
    describe_sole_keyword(graph, &graph[id])
        .unwrap_or_else(|| "fit the schema under `not`".to_owned())
}

fn describe_sole_keyword(graph: &Graph, node: &Node) -> Option<String> {
    let list = |texts: Vec<String>, joint: &str| {
        Some(texts.join(joint)).filter(|list| (1..=LONGEST_DESCRIPTION).contains(&list.len()))
    };
    let written = node
        .source
        .as_object()
        .into_iter()
        .flat_map(|keywords| keywords.keys());
    let keywords: Vec<_> = written
        .map(String::as_str)
        .filter(|keyword| !matches!(*keyword, "title" | "description" | "$comment"))
        .collect();
    Some(match keywords[..] {
        [] => "be here".to_owned(),
        ["pattern"] => format!("match the pattern {}", graph[node.pattern?].source()),
        ["const" | "enum"] => format!(
            "be {}",
            list(
                node.listed_values()?.iter().map(Value::to_string).collect(),
                " or "
            )?
        ),
        ["type"] => format!("be of type {}", node.kinds.names().join(" or ")),
        ["required"] => {
            let names = node
                .required
                .iter()
                .map(|name| Value::from(&**name).to_string());
            format!("have {}", list(names.collect(), " together with ")?)
        }
        _ => return None,
    })
}
