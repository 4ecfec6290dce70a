//! The cheapest questions that tell which variant a valid value belongs to.

use serde_json::Value;

use super::Shaper;
use super::model::Arm;
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::HashSet;

/// Comparing each case with each later one is quadratic, so it is only done this far from the end.
const MOST_COMPARED: usize = 64;

/// What is known of the values of one variant.
pub(super) struct Case<'g> {
    pub variant: usize,
    pub kinds: Kinds,
    /// A value of its kinds belongs to it if it fits all nodes of one of these.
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

impl<'g> Shaper<'g> {
    /// The tag, and an arm for each case. `tag` is that of the cases that stand for one value.
    pub(super) fn arms(
        &self,
        cases: &[Case<'g>],
        tag: Option<&'g str>,
    ) -> (Option<String>, Vec<Arm>) {
        let found = self
            .facts
            .tag(&cases.iter().map(Case::object).collect::<Vec<_>>());
        let found = found.filter(|found| tag.is_none_or(|name| name == found.name));
        let tag = tag.or(found.as_ref().map(|found| found.name));
        // Of the cases after the one at hand: their kinds, their tags, and those that list no tags.
        let (mut later_kinds, mut later_tags, mut unlisted) =
            (Kinds::NONE, HashSet::default(), Vec::<&Case>::new());
        let mut arms = Vec::new();
        for (position, case) in cases.iter().enumerate().rev() {
            let listed = found
                .as_ref()
                .and_then(|found| found.values[position].as_deref());
            let listed = case
                .tagged
                .as_ref()
                .map(|(_, value)| std::slice::from_ref(value))
                .or(listed);
            let mut arm = Arm {
                variant: case.variant,
                kinds: None,
                tags: Vec::new(),
                key: None,
                fits: Vec::new(),
            };
            if case.kinds.meets(later_kinds) {
                let mut in_doubt = true;
                if let (Some(tag), Some(values)) = (tag, listed)
                    && case.object().iter().any(|id| self.facts.requires(*id, tag))
                {
                    arm.tags = values.iter().map(|value| (*value).to_owned()).collect();
                    let excluded = |value: &&str| {
                        let member = Value::from(*value);
                        !later_tags.contains(value)
                            && unlisted.len() <= MOST_COMPARED
                            && unlisted
                                .iter()
                                .all(|later| self.excludes(later, tag, Some(&member)))
                    };
                    in_doubt = !values.iter().all(excluded);
                } else if cases.len() - position <= MOST_COMPARED {
                    let mut keys = case.object().iter().flat_map(|id| self.facts.required(*id));
                    let key = keys.find(|key| {
                        cases[position + 1..]
                            .iter()
                            .all(|later| self.excludes(later, key, None))
                    });
                    (arm.key, in_doubt) = (key.map(str::to_owned), key.is_none());
                }
                if in_doubt {
                    arm.fits = self.doubts(case);
                }
            }
            if !later_kinds.is_empty() && arm.tags.is_empty() && arm.key.is_none() {
                arm.kinds = Some(case.kinds).filter(|kinds| !later_kinds.within(*kinds));
            }
            later_kinds = later_kinds | case.kinds;
            match listed {
                Some(values) => later_tags.extend(values.iter().copied()),
                None => unlisted.extend(Some(case).filter(|case| case.kinds.meets(Kinds::OBJECT))),
            }
            arms.push(arm);
        }
        arms.reverse();
        (
            tag.filter(|_| arms.iter().any(|arm| !arm.tags.is_empty()))
                .map(str::to_owned),
            arms,
        )
    }

    /// Whether no object of `case` has the property `name` with `value`, or at all.
    fn excludes(&self, case: &Case, name: &str, value: Option<&Value>) -> bool {
        !case.kinds.meets(Kinds::OBJECT)
            || case.paths.iter().all(|path| {
                path.iter()
                    .any(|id| self.facts.refuses_member(*id, name, value))
            })
    }

    /// The paths of a case, without what its kinds already guarantee.
    fn doubts(&self, case: &Case) -> Vec<Vec<NodeId>> {
        let doubtful = |path: &Vec<NodeId>| {
            path.iter()
                .copied()
                .filter(|id| !case.kinds.within(self.facts.certain(*id)))
                .collect()
        };
        let paths: Vec<Vec<_>> = case.paths.iter().map(doubtful).collect();
        if paths.iter().any(Vec::is_empty) {
            Vec::new()
        } else {
            paths
        }
    }
}
