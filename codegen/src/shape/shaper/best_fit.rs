//! The branches of an `anyOf` among which the best fit decides.
//!
//! Of the branches that an object fits, the one that declares most of its keys wins, and on a tie
//! the first. Counting keys costs time, so it is done only for the cases where order alone could
//! give another answer.

use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashSet, IndexSet};

use super::Shaper;
use super::arms::Case;
use crate::shape::places::Union;
use crate::shape::types::{Arm, Candidate};
use crate::shape::view::conditionals;

/// Comparing cases in pairs is quadratic. Among more than this, all that may overlap compete.
const MOST_PAIRED: usize = 128;

/// A case that is a union itself competes with each of its branches, up to this many.
const MOST_CANDIDATES: usize = 64;

impl<'g> Shaper<'g> {
    /// Gives candidates to the arms that compete. `tags` has the values of the tag that each case lists.
    pub(super) fn add_candidates(
        &self,
        cases: &[Case<'g>],
        tags: &[Option<&[&str]>],
        arms: &mut [Arm],
    ) {
        let has_objects = |position: &usize| cases[*position].kinds.meets(Kinds::OBJECT);
        let objects: Vec<_> = (0..cases.len()).filter(has_objects).collect();
        let Some(first_open) = objects
            .iter()
            .position(|position| !is_decided(&arms[*position]))
        else {
            return;
        };
        let objects = &objects[first_open..];
        if objects.len() < 2 {
            return;
        }
        let candidates: Vec<_> = objects
            .iter()
            .map(|position| self.candidates(&cases[*position]))
            .collect();
        let may_overlap = |first: usize, second: usize| {
            let differ_in_tag = tags[first].zip(tags[second]).is_some_and(|(one, other)| {
                !arms[first].tags.is_empty() && !one.iter().any(|tag| other.contains(tag))
            });
            !is_decided(&arms[first])
                && !differ_in_tag
                && !self.are_exclusive(&cases[first], &cases[second])
        };
        let competes = in_some_pair(objects.len(), |early, late| {
            may_overlap(objects[early], objects[late])
                && can_beat(&candidates[late], &candidates[early])
        });
        for ((position, candidates), competes) in objects.iter().zip(candidates).zip(competes) {
            if competes {
                arms[*position].candidates = candidates;
            }
        }
    }

    /// Whether the two cases part ways only in a `oneOf`, so that no valid value fits both.
    fn are_exclusive(&self, one: &Case, other: &Case) -> bool {
        let part_in_one_of = |path: &Vec<NodeId>, other: &Vec<NodeId>| {
            let fork = path
                .iter()
                .zip(other)
                .find(|(branch, other)| branch != other);
            fork.is_some_and(|(branch, other)| {
                let mut unions = self.viewer.places.unions_of(*branch).iter();
                unions.any(|union| {
                    union.exclusive && self.viewer.places.unions_of(*other).contains(union)
                })
            })
        };
        let mut paths = one.paths.iter();
        paths.all(|path| other.paths.iter().all(|other| part_in_one_of(path, other)))
    }

    /// A candidate for each path of a case. A path that ends in a union gives one for each branch of it.
    fn candidates(&self, case: &Case) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        let mut pending: Vec<_> = case.paths.iter().rev().cloned().collect();
        while let Some(path) = pending.pop() {
            let holding = self.viewer.holding_all(path.iter().copied(), Kinds::OBJECT);
            let room = MOST_CANDIDATES.saturating_sub(candidates.len() + pending.len());
            let inner = self.inner_branches(&path, &holding, case.kinds);
            if !inner.is_empty() && inner.len() <= room {
                pending.extend(
                    inner
                        .iter()
                        .rev()
                        .map(|branch| [&path[..], &[*branch]].concat()),
                );
                continue;
            }
            candidates.push(Candidate {
                kinds: case.kinds,
                tag: case.tagged.map(|(_, value)| value.to_owned()),
                keys: self.declared_keys(holding.iter().copied().chain(inner)),
                fits: path,
            });
        }
        candidates
    }

    /// The branches of a union inside the last branch of `path`, if they declare properties.
    fn inner_branches(
        &self,
        path: &[NodeId],
        holding: &IndexSet<NodeId>,
        kinds: Kinds,
    ) -> Vec<NodeId> {
        let inside = path
            .last()
            .map(|last| self.viewer.holding(*last, Kinds::OBJECT));
        let holders = inside.iter().flat_map(|nodes| nodes.iter());
        let unions = holders.flat_map(|id| Union::held_by(self.graph, *id));
        let mut lists = unions.map(|union| self.viewer.live(union, kinds).branches.to_vec());
        let is_open = |branches: &Vec<NodeId>| {
            !branches.iter().any(|branch| holding.contains(branch))
                && !self.declared_keys(branches.iter().copied()).is_empty()
        };
        lists.find(is_open).unwrap_or_default()
    }

    /// The properties that `nodes` declare, also under conditions and in unions.
    fn declared_keys(&self, nodes: impl Iterator<Item = NodeId>) -> Vec<String> {
        let mut seen: IndexSet<_> = nodes.collect();
        let mut keys = IndexSet::default();
        let mut next = 0;
        while let Some(&id) = seen.get_index(next) {
            next += 1;
            let node = &self.graph[id];
            let allowed = node
                .properties
                .iter()
                .filter(|(_, id)| !self.facts.possible(**id).is_empty());
            keys.extend(allowed.map(|(key, _)| key));
            seen.extend(node.conjuncts().chain(conditionals(node)));
            // Of a union whose branch is chosen, the other branches declare nothing.
            for branches in node.unions() {
                if !branches.iter().any(|branch| seen.contains(branch)) {
                    seen.extend(branches);
                }
            }
        }
        keys.into_iter().cloned().collect()
    }
}

/// An arm that a key or a tag decides has no value in common with a later one.
fn is_decided(arm: &Arm) -> bool {
    arm.key.is_some() || (!arm.tags.is_empty() && arm.fits.is_empty())
}

/// For each of `count` cases, whether it may be in a pair of an earlier and a later one that `compete`.
fn in_some_pair(count: usize, compete: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    if count > MOST_PAIRED {
        return vec![true; count];
    }
    let mut found = vec![false; count];
    for late in 0..count {
        for early in (0..late).filter(|early| compete(*early, late)) {
            found[early] = true;
            found[late] = true;
        }
    }
    found
}

/// Whether some value could have more keys that `late` declares than `early` does.
fn can_beat(late: &[Candidate], early: &[Candidate]) -> bool {
    let late_keys: HashSet<_> = late.iter().flat_map(|candidate| &candidate.keys).collect();
    early.iter().any(|candidate| {
        let shared = candidate.keys.iter().filter(|key| late_keys.contains(key));
        shared.count() < late_keys.len()
    })
}
