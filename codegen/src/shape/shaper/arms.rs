//! The cheapest questions that tell which variant a valid value belongs to.
//!
//! The value has passed its checks, so some variant holds it. An arm therefore only has to tell
//! its own values from those of *later* arms, and the last asks nothing. It asks, in order of
//! cost: the kind of the value, its tag, whether a key is there, and last whether it fits a schema.

use schemabind_model::Value;
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::HashSet;

use super::Shaper;
use crate::shape::types::{Arm, Branch};

/// Comparing each case with each later one is quadratic, so it is only done this far from the end.
const MOST_COMPARED: usize = 64;

/// What is known of the values of one variant.
pub(super) struct Case<'g> {
    pub variant: usize,
    pub kinds: Kinds,
    /// The ways to the variant, each through nested branches. A value of its kinds belongs to it
    /// if it fits all nodes of one path.
    pub paths: Vec<Vec<NodeId>>,
    /// For each path, all nodes that then hold.
    pub holds: Vec<Vec<NodeId>>,
    /// The tag and the one value that the variant stands for.
    pub tagged: Option<(&'g str, &'g str)>,
}

impl Case<'_> {
    /// The nodes that hold, if it is an object with one path.
    fn object(&self) -> &[NodeId] {
        match &self.holds[..] {
            [only] if self.kinds == Kinds::OBJECT => only,
            _ => &[],
        }
    }
}

/// A summary of the cases after the one at hand.
struct Later<'c, 'g> {
    kinds: Kinds,
    /// The values of the tag that they list.
    tags: HashSet<&'g str>,
    /// The objects among them that list no values, and so may have any.
    unlisted: Vec<&'c Case<'g>>,
}

impl<'g> Shaper<'g> {
    /// The tag, and an arm for each case. `tag` is that of the cases that stand for one value.
    pub(super) fn arms(
        &self,
        cases: &[Case<'g>],
        tag: Option<&'g str>,
    ) -> (Option<String>, Vec<Arm>) {
        let objects: Vec<_> = cases.iter().map(Case::object).collect();
        let found = self.facts.tag(&objects);
        let found = found.filter(|found| tag.is_none_or(|name| name == found.name));
        let tag = tag.or(found.as_ref().map(|found| found.name));
        let mut later = Later {
            kinds: Kinds::NONE,
            tags: HashSet::default(),
            unlisted: Vec::new(),
        };
        let mut arms = Vec::new();
        let mut tags = vec![None; cases.len()];
        // Going backwards, each arm finds the summary of those after it ready.
        for (position, case) in cases.iter().enumerate().rev() {
            let listed = match &case.tagged {
                Some((_, value)) => Some(std::slice::from_ref(value)),
                None => found
                    .as_ref()
                    .and_then(|found| found.values[position].as_deref()),
            };
            arms.push(self.arm(case, tag.zip(listed), &later, &cases[position + 1..]));
            tags[position] = listed;
            later.kinds = later.kinds | case.kinds;
            match listed {
                Some(values) => later.tags.extend(values),
                None if case.kinds.meets(Kinds::OBJECT) => later.unlisted.push(case),
                None => {}
            }
        }
        arms.reverse();
        self.add_candidates(cases, &tags, &mut arms);
        let is_tag_used = arms.iter().any(|arm| !arm.tags.is_empty());
        (tag.filter(|_| is_tag_used).map(str::to_owned), arms)
    }

    /// `tag` is the tag's name, with the values that `case` allows.
    fn arm(
        &self,
        case: &Case,
        tag: Option<(&str, &[&str])>,
        later: &Later,
        later_cases: &[Case],
    ) -> Arm {
        let mut arm = Arm {
            variant: case.variant,
            branch: Branch {
                kinds: case.kinds,
                paths: case.paths.clone(),
                takes_all: self.paths_to_try(case).is_empty(),
            },
            kinds: None,
            tags: Vec::new(),
            listed: tag.map(|(name, values)| (name.to_owned(), owned(values))),
            key: None,
            fits: Vec::new(),
            candidates: Vec::new(),
        };
        if case.kinds.meets(later.kinds) {
            // A tag that may be absent cannot find every value of the case.
            let is_required = |name: &str| {
                case.object()
                    .iter()
                    .any(|id| self.facts.requires(*id, name))
            };
            let is_decided = if let Some((name, values)) = tag.filter(|(name, _)| is_required(name))
            {
                arm.tags = owned(values);
                values
                    .iter()
                    .all(|value| self.is_own_tag(name, value, later))
            } else {
                arm.key = self.own_key(case, later_cases).map(str::to_owned);
                arm.key.is_some()
            };
            if !is_decided {
                arm.fits = self.paths_to_try(case);
            }
        }
        // Asking for a tag or a key already finds only objects.
        if arm.tags.is_empty() && arm.key.is_none() && !later.kinds.within(case.kinds) {
            arm.kinds = Some(case.kinds);
        }
        arm
    }

    /// Whether no later case has this value of the tag.
    fn is_own_tag(&self, name: &str, value: &str, later: &Later) -> bool {
        let member = Value::from(value);
        !later.tags.contains(value)
            && later.unlisted.len() <= MOST_COMPARED
            && later
                .unlisted
                .iter()
                .all(|case| self.excludes(case, name, Some(&member)))
    }

    /// A property that `case` requires and every later case forbids.
    fn own_key(&self, case: &Case, later_cases: &[Case]) -> Option<&'g str> {
        if later_cases.len() >= MOST_COMPARED {
            return None;
        }
        let mut required = case.object().iter().flat_map(|id| self.facts.required(*id));
        required.find(|key| {
            later_cases
                .iter()
                .all(|later| self.excludes(later, key, None))
        })
    }

    /// Whether no object of `case` has the property `name` with `value`, or at all.
    fn excludes(&self, case: &Case, name: &str, value: Option<&Value>) -> bool {
        let refuses = |id: &NodeId| self.facts.refuses_member(*id, name, value);
        !case.kinds.meets(Kinds::OBJECT) || case.paths.iter().all(|path| path.iter().any(refuses))
    }

    /// The paths of a case, without the nodes that its kinds already satisfy. None if one path always holds.
    fn paths_to_try(&self, case: &Case) -> Vec<Vec<NodeId>> {
        let can_fail = |id: &NodeId| !case.kinds.within(self.facts.certain(*id));
        let paths = case
            .paths
            .iter()
            .map(|path| path.iter().copied().filter(can_fail).collect());
        let paths: Vec<Vec<_>> = paths.collect();
        if paths.iter().any(Vec::is_empty) {
            Vec::new()
        } else {
            paths
        }
    }
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().copied().map(str::to_owned).collect()
}
