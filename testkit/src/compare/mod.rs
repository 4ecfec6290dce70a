//! What an edit to a schema breaks.

mod align;
mod api;
mod blame;
mod branch;
mod context;
mod documents;
mod finding;
mod fingerprint;
mod implication;
mod limits;
mod notes;
mod pair;
mod plan;
mod replay;
mod rule_witness;
mod rules;
mod wording;

use foldhash::HashSet;
use indexmap::IndexMap;
use schemabind::Value;

use align::{Alignment, Notable};
use documents::Progress;
use finding::digest;
pub use finding::{Axis, Direction, Finding, Verdict};
use pair::Pair;

use crate::encoding::{Encoding, is_free};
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
    has_one_root_name: bool,
}

impl<'s> Comparison<'s> {
    /// Asks whether all that `old` accepts is still accepted by `new`.
    pub fn new(old: &'s Schema, new: &'s Schema) -> Self {
        Self {
            old,
            new,
            direction: Direction::Backward,
            has_one_root_name: false,
        }
    }

    /// Gives the root types of both versions one name, as befits two copies of a lone schema.
    #[must_use]
    pub fn one_root_name(self) -> Self {
        Self {
            has_one_root_name: true,
            ..self
        }
    }

    /// Whether there is nothing to compare: no operation in both versions, and no schema in both that demands anything.
    pub fn is_empty(&self) -> bool {
        let plan = self.plan();
        let says_nothing = |version: pair::Version| {
            let node = &version.schema.graph[version.entry.node];
            is_free(node) && node.rules.is_empty()
        };
        plan.operations == 0
            && plan
                .questions
                .iter()
                .all(|it| says_nothing(it.from) && says_nothing(it.to))
    }

    /// Asks the question the other way round, or both ways.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// The changes in which documents are valid, rules aside. The other changes to a schema are
    /// listed as compatible only when nothing in it breaks.
    pub fn documents(&self) -> Vec<Finding> {
        let mut findings = self.plan().unpaired;
        let mut progress = Progress::default();
        findings.extend(self.each_pair(Scope::Changed, |pair| pair.documents(&mut progress)));
        self.tidied(findings)
    }

    /// The changes in rules, limits and context.
    pub fn rules(&self) -> Vec<Finding> {
        self.tidied(self.each_pair(Scope::Changed, |pair| pair.rule_findings()))
    }

    /// The breaks that `stored` documents show, each given with its name. They count against
    /// every schema whose other version accepts them. The number says how many no schema accepted.
    pub fn replay(&self, stored: &[(String, Value)]) -> (Vec<Finding>, usize) {
        let mut accepted = vec![false; stored.len()];
        let findings = self.each_pair(Scope::All, |pair| pair.replay(stored, &mut accepted));
        (
            self.tidied(findings),
            accepted.iter().filter(|it| !**it).count(),
        )
    }

    fn versions(&self) -> [(usize, &'s Schema); 2] {
        [(0, self.old), (1, self.new)]
    }

    fn each_pair(
        &self,
        scope: Scope,
        mut compare: impl FnMut(&mut Pair) -> Vec<Finding> + Send,
    ) -> Vec<Finding> {
        on_large_stack(|| {
            let mut encoding = Encoding::new(vec![&self.old.graph, &self.new.graph], 0);
            let notable = Notable::new(&self.old.graph, &self.new.graph);
            let mut questions = self.plan().questions;
            let roots = questions.iter().map(|question| question.sites()).collect();
            let alignment = Alignment::new(&mut encoding, roots, &notable);
            questions.retain(|question| {
                let sites @ [old, new] = question.sites();
                scope == Scope::All
                    || question.is_first
                    || !encoding.same(old, new)
                    || notable.is_under(sites)
            });
            let mut findings = Vec::new();
            for question in questions {
                findings.extend(compare(&mut Pair::new(&mut encoding, question, &alignment)));
            }
            findings
        })
    }

    /// One finding for each id, the gravest first.
    fn tidied(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        if self.direction == Direction::Both {
            keep_compatible_in_both(&mut findings);
        }
        findings.sort_by_cached_key(|it| (it.verdict, it.strict_only, it.file.clone(), it.line));
        let mut by_id = IndexMap::<_, (Finding, Vec<String>)>::new();
        for finding in findings {
            let fingerprint = finding.fingerprint.clone();
            let (_, fingerprints) = by_id
                .entry(finding.id.clone())
                .or_insert((finding, Vec::new()));
            fingerprints.push(fingerprint);
        }
        // One keyword may break in several ways, and accepting it must cover exactly those.
        let merged = by_id.into_values().map(|(finding, mut fingerprints)| {
            fingerprints.sort_unstable();
            fingerprints.dedup();
            Finding {
                fingerprint: digest(&fingerprints),
                ..finding
            }
        });
        let mut findings: Vec<_> = merged.collect();
        // An edit to a shared definition may break one of its users and suit another.
        let is_hard = |it: &&Finding| it.verdict != Verdict::Compatible && it.schema.is_some();
        let broken: HashSet<_> = findings
            .iter()
            .filter(is_hard)
            .map(|it| (it.file.clone(), it.pointer.clone()))
            .collect();
        findings.retain(|it| {
            it.verdict != Verdict::Compatible
                || !broken.contains(&(it.file.clone(), it.pointer.clone()))
        });
        findings
    }
}

/// Which pairs of schemas a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    All,
    Changed,
}

/// What is compatible in one direction only is told by the break in the other.
fn keep_compatible_in_both(findings: &mut Vec<Finding>) {
    let is_compatible = |it: &Finding| it.verdict == Verdict::Compatible;
    let forward = findings
        .iter()
        .filter(|it| it.direction == Direction::Forward && is_compatible(it));
    let forward: HashSet<_> = forward.map(|it| it.id.clone()).collect();
    findings.retain(|it| {
        !is_compatible(it) || it.direction == Direction::Backward && forward.contains(&it.id)
    });
    for finding in findings.iter_mut().filter(|it| is_compatible(it)) {
        finding.direction = Direction::Both;
    }
}
