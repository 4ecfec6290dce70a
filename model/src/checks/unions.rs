//! `anyOf` and `oneOf`. A value is tried only against the branches that its kind and tag leave.

use super::{Planner, Step, borrowed};
use crate::graph::{Kinds, NodeId};
use crate::maps::{HashSet, IndexMap};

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
        // A branch that takes every such value decides, unless another may fit too or has rules to queue.
        if candidates.iter().any(is_sure)
            && (candidates.len() == 1 || !exclusive)
            && !self.any_has_rules(candidates)
        {
            return Step::PASS;
        }
        let by_tag = (kinds == Kinds::OBJECT).then(|| self.by_tag(holder, candidates, exclusive));
        by_tag
            .flatten()
            .unwrap_or_else(|| self.trial(candidates, exclusive))
    }

    /// The step that tries a value against each of `candidates`.
    pub(super) fn trial(&self, candidates: &[NodeId], exclusive: bool) -> Step<'g> {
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
        if node.edges().any(|(_, child)| !self.usage.is_trivial(child)) {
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
