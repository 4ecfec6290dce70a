//! Unions of objects in which the value of one property, the tag, says which branches to try.

use crate::Value;

use super::{Planner, Step, Test};
use crate::facts::Tag;
use crate::graph::NodeId;
use crate::maps::{IndexMap, IndexSet};

/// Each branch that lists no tags is a candidate for every tag, so with many of them a tag does not pay.
const MOST_UNTAGGED: usize = 8;

/// The branches of a union, sorted by the objects that they can fit.
#[derive(Default)]
struct BranchesByTag<'g> {
    /// For each value of the tag, the branches that list it.
    of_value: IndexMap<&'g str, Vec<NodeId>>,
    /// The branches that list no values, and so may take any.
    untagged: Vec<NodeId>,
    /// Those, and the others that may fit an object which lacks the tag.
    without_tag: Vec<NodeId>,
}

impl<'g> Planner<'g> {
    /// The step that chooses among `branches` by their tag, if they have one that pays.
    pub(super) fn by_tag(
        &self,
        holder: NodeId,
        branches: &[NodeId],
        exclusive: bool,
    ) -> Option<Step<'g>> {
        let tag = self.facts.tag_of_branches(branches)?;
        let is_required = self.graph[holder]
            .required
            .iter()
            .any(|name| name == tag.name);
        let sorted = self.sort_by_tag(branches, &tag, is_required);
        if sorted.untagged.len() > MOST_UNTAGGED {
            return None;
        }
        let trial = |branches: &[NodeId]| {
            if branches.is_empty() {
                let known = sorted.of_value.keys().copied().collect();
                Step::WrongTag {
                    tag: tag.name,
                    known,
                }
            } else {
                self.trial(branches, exclusive)
            }
        };
        let cases = self.cases(tag.name, &sorted).into_iter();
        let cases = cases.map(|(branches, values)| (values, trial(&branches)));

        let has_tag = Test::Has(tag.name);
        let unknown_tag = trial(&sorted.untagged);
        let otherwise = if is_required && !sorted.untagged.is_empty() {
            // The holder's `required` has reported a missing tag.
            has_tag.choose(unknown_tag, Step::PASS)
        } else if sorted.without_tag.len() > sorted.untagged.len() {
            has_tag.choose(unknown_tag, trial(&sorted.without_tag))
        } else {
            unknown_tag
        };
        Some(Step::ByTag {
            tag: tag.name,
            cases: cases.collect(),
            otherwise: otherwise.into(),
        })
    }

    /// `is_required` says that the holder of the union requires the tag.
    fn sort_by_tag(
        &self,
        branches: &[NodeId],
        tag: &Tag<'g>,
        is_required: bool,
    ) -> BranchesByTag<'g> {
        let mut sorted = BranchesByTag::default();
        for (&branch, values) in branches.iter().zip(&tag.values) {
            let Some(values) = values else {
                sorted.untagged.push(branch);
                sorted.without_tag.push(branch);
                continue;
            };
            // An `enum` may list a value twice.
            for value in values.iter().collect::<IndexSet<_>>() {
                sorted.of_value.entry(value).or_default().push(branch);
            }
            if !(is_required || self.facts.requires(branch, tag.name)) {
                sorted.without_tag.push(branch);
            }
        }
        sorted
    }

    /// Each list of branches to try, with the values of `tag` that leave just those.
    fn cases(&self, tag: &str, sorted: &BranchesByTag<'g>) -> IndexMap<Vec<NodeId>, Vec<&'g str>> {
        let mut cases: IndexMap<_, Vec<_>> = IndexMap::default();
        for (&value, listing) in &sorted.of_value {
            let member = Value::from(value);
            let may_fit =
                |branch: &&NodeId| !self.facts.refuses_member(**branch, tag, Some(&member));
            let branches = listing.iter().chain(sorted.untagged.iter().filter(may_fit));
            cases
                .entry(branches.copied().collect())
                .or_default()
                .push(value);
        }
        cases
    }
}
