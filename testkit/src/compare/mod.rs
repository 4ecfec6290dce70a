//! What an edit to a schema breaks.

mod align;
mod api;
mod blame;
mod documents;
mod finding;
mod limits;
mod pair;
mod replay;
mod rules;
mod wording;

use foldhash::HashSet;
use serde_json::Value;

pub use finding::{Axis, Direction, Finding, Verdict};
use pair::{Pair, Version};

use crate::encoding::Encoding;
use crate::{Schema, on_large_stack};

/// Two versions of a schema, or of all the schemas of a project.
///
/// A verdict of compatible rests on a proof. A witness has been checked against both versions,
/// by this crate and by the `jsonschema` crate.
#[derive(Clone, Copy)]
pub struct Comparison<'s> {
    old: &'s Schema,
    new: &'s Schema,
    direction: Direction,
}

impl<'s> Comparison<'s> {
    /// Asks whether all that `old` accepts is still accepted by `new`.
    pub fn new(old: &'s Schema, new: &'s Schema) -> Self {
        Self {
            old,
            new,
            direction: Direction::Backward,
        }
    }

    /// Asks the question the other way round, or both ways.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// The changes in which documents are valid, rules aside. The other changes to a schema are
    /// listed as compatible only when nothing in it breaks.
    pub fn documents(&self) -> Vec<Finding> {
        let mut findings = self.unpaired();
        findings.extend(self.each_pair(|pair| pair.documents()));
        findings
    }

    /// The changes in rules, limits and context.
    pub fn rules(&self) -> Vec<Finding> {
        self.each_pair(|pair| pair.rules())
    }

    /// The breaks that `stored` documents show, each given with its name. They count against
    /// every schema whose other version accepts them. The number says how many no schema accepted.
    pub fn replay(&self, stored: &[(String, Value)]) -> (Vec<Finding>, usize) {
        let mut accepted = vec![false; stored.len()];
        let findings = self.each_pair(|pair| pair.replay(stored, &mut accepted));
        (findings, accepted.iter().filter(|it| !**it).count())
    }

    fn versions(&self) -> [(usize, &'s Schema); 2] {
        [(0, self.old), (1, self.new)]
    }

    /// For each direction asked for, the side whose documents must stay valid.
    fn sources(&self) -> &'static [usize] {
        match self.direction {
            Direction::Backward => &[0],
            Direction::Forward => &[1],
            Direction::Both => &[0, 1],
        }
    }

    /// The same schema in the other version.
    fn partner(&self, version: Version<'s>) -> Option<Version<'s>> {
        let (side, schema) = self.versions()[1 - version.side];
        let are_single = self.old.entries.len() == 1 && self.new.entries.len() == 1;
        let mut entries = schema.entries.iter();
        let entry = entries.find(|entry| are_single || entry.name == version.entry.name)?;
        Some(Version {
            side,
            schema,
            entry,
        })
    }

    fn sourced(&self) -> impl Iterator<Item = Version<'s>> {
        self.sources().iter().flat_map(|side| {
            let (side, schema) = self.versions()[*side];
            schema.entries.iter().map(move |entry| Version {
                side,
                schema,
                entry,
            })
        })
    }

    fn unpaired(&self) -> Vec<Finding> {
        let alone = self
            .sourced()
            .filter(|version| self.partner(*version).is_none());
        alone.map(Version::vanished).collect()
    }

    fn each_pair(&self, mut compare: impl FnMut(&mut Pair) -> Vec<Finding> + Send) -> Vec<Finding> {
        let mut findings = on_large_stack(|| {
            let mut encoding = Encoding::new(vec![&self.old.graph, &self.new.graph], 0);
            let mut findings = Vec::new();
            for from in self.sourced() {
                if let Some(to) = self.partner(from) {
                    encoding.clear_mutations();
                    findings.extend(compare(&mut Pair::new(&mut encoding, from, to)));
                }
            }
            findings
        });
        // What is compatible in one direction only is told by the break in the other.
        if self.direction == Direction::Both {
            let compatible = |it: &Finding| it.verdict == Verdict::Compatible;
            let forward = findings
                .iter()
                .filter(|it| it.direction == Direction::Forward);
            let forward: HashSet<_> = forward
                .filter(|it| compatible(it))
                .map(|it| it.id.clone())
                .collect();
            findings.retain(|it| {
                !compatible(it) || it.direction == Direction::Backward && forward.contains(&it.id)
            });
            findings
                .iter_mut()
                .filter(|it| compatible(it))
                .for_each(|it| it.direction = Direction::Both);
        }
        findings.sort_by(|one, other| {
            let key = |it: &Finding| (it.verdict, it.strict_only, it.file.clone(), it.line);
            key(one).cmp(&key(other))
        });
        let mut ids = HashSet::default();
        findings.retain(|finding| ids.insert(finding.id.clone()));
        findings
    }
}
