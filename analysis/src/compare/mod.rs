//! What an edit to a schema breaks.
//!
//! `plan` lists the questions: does this schema of one version accept all that its partner in the
//! other version does? A `Pair` holds one question, and `documents`, `rules` and `replay` answer it.
//! `align` pairs the subschemas for them. `operations` and `resources` judge what is no schema, and
//! `unread` all that is left. `api` needs no question, since it compares generated code.

mod align;
mod api;
mod documents;
mod finding;
mod id;
mod merge;
mod operations;
mod pair;
mod plan;
mod replay;
mod resources;
mod rules;
mod unread;
mod verdict;
mod version;
mod wording;

use schemabind::Value;

use align::{Alignment, Notable};
use documents::Reported;
pub use finding::Finding;
use merge::{merged, still_unjudged};
use pair::Pair;
use plan::{Plan, Question};
pub use verdict::{Axis, Direction, Verdict};

use crate::encoding::{Encoding, Side};
use crate::schema::{Entry, Module};
use crate::{Schema, on_large_stack};

/// The most steps of the solver for one goal.
const FUEL: usize = 20_000_000;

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
    has_annotations: bool,
}

/// Which questions are asked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Coverage {
    All,
    /// Those about schemas that an edit may have changed.
    Changed,
}

impl<'s> Comparison<'s> {
    /// Asks whether all that `old` accepts is still accepted by `new`.
    pub fn new(old: &'s Schema, new: &'s Schema) -> Self {
        Self {
            old,
            new,
            direction: Direction::Backward,
            has_one_root_name: false,
            has_annotations: true,
        }
    }

    /// Asks the question the other way round, or both ways.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Gives the root types of both versions one name, for two copies of a schema in different files.
    #[must_use]
    pub fn one_root_name(self) -> Self {
        Self {
            has_one_root_name: true,
            ..self
        }
    }

    /// Leaves out the keywords that decide no verdict, such as `default` and `contentMediaType`.
    #[must_use]
    pub fn without_annotations(self) -> Self {
        Self {
            has_annotations: false,
            ..self
        }
    }

    /// Whether there is nothing to compare: no operation in both versions, and no schema in both
    /// that demands anything.
    pub fn is_empty(&self) -> bool {
        let plan = self.plan();
        let is_idle = |it: &Question| it.from.demands_nothing() && it.to.demands_nothing();
        plan.shared_operations == 0 && plan.questions.iter().all(is_idle)
    }

    /// The changes in which documents are valid, rules aside, and in what operations and resources
    /// promise. The other changes to a schema are listed as compatible only when nothing in it
    /// breaks. A difference that is no documentation and cannot be judged is undecided.
    pub fn documents(&self) -> Vec<Finding> {
        let Plan {
            mut findings,
            unjudged,
            ..
        } = self.plan();
        let mut reported = Reported::default();
        findings.extend(self.ask(Coverage::Changed, |pair| {
            pair.document_findings(&mut reported)
        }));
        // A new property may suit the responses that share it, and still break a request.
        findings.retain(|it| {
            it.verdict != Verdict::Compatible || !reported.blamed.contains(&it.pointer)
        });
        findings.extend(reported.untold());
        if self.has_annotations {
            findings.extend(reported.notes);
        }
        findings.extend(still_unjudged(unjudged, &findings));
        merged(findings, self.direction)
    }

    /// The changes in rules, limits and context.
    pub fn rules(&self) -> Vec<Finding> {
        let findings = self.ask(Coverage::Changed, |pair| pair.rule_findings());
        merged(findings, self.direction)
    }

    /// The breaks that `stored` documents show, each given with its name. They count against
    /// every schema whose other version accepts them. The number says how many no schema accepted.
    pub fn replay(&self, stored: &[(String, Value)]) -> (Vec<Finding>, usize) {
        self.replay_where(stored, |_| true)
    }

    /// The same for the documents of one `module` of the new version, or of its subschema `at` a pointer.
    pub fn replay_in(
        &self,
        module: &str,
        at: Option<&str>,
        stored: &[(String, Value)],
    ) -> (Vec<Finding>, usize) {
        self.replay_where(stored, |entry| {
            let is_own = |it: &Module| it.root == entry.root && it.name == module;
            self.new.modules.iter().any(is_own)
                && at.is_none_or(|at| self.new.graph[entry.node].place.pointer == at)
        })
    }

    fn replay_where(
        &self,
        stored: &[(String, Value)],
        is_chosen: impl Fn(&Entry) -> bool + Sync,
    ) -> (Vec<Finding>, usize) {
        let mut accepted = vec![false; stored.len()];
        let findings = self.ask(Coverage::All, |pair| {
            let new = if pair.to.side == Side::New {
                pair.to
            } else {
                pair.from
            };
            if !is_chosen(new.entry) {
                return Vec::new();
            }
            pair.replay(stored, &mut accepted)
        });
        let refused = accepted.iter().filter(|it| !**it).count();
        (merged(findings, self.direction), refused)
    }

    fn schema(&self, side: Side) -> &'s Schema {
        [self.old, self.new][side]
    }

    /// Whether each version is one schema, so that the name of its module says nothing.
    fn are_lone(&self) -> bool {
        self.old.is_lone() && self.new.is_lone()
    }

    /// Gathers what `answer` finds for each question. All questions share one solver, so what
    /// their schemas have in common is worked out once.
    fn ask(
        &self,
        coverage: Coverage,
        mut answer: impl FnMut(&mut Pair) -> Vec<Finding> + Send,
    ) -> Vec<Finding> {
        on_large_stack(|| {
            let mut encoding = Encoding::of_versions(&self.old.graph, &self.new.graph);
            let notable = Notable::new(&self.old.graph, &self.new.graph);
            let mut questions = self.plan().questions;
            let roots = questions.iter().map(Question::sites).collect();
            let alignment = Alignment::new(&mut encoding, roots, &notable);
            questions.retain(|question| {
                coverage == Coverage::All
                    || question.covers_module
                    || notable.may_differ(&encoding, question.sites())
                    || !question.parameters.is_empty()
            });
            let mut findings = Vec::new();
            for question in questions {
                findings.extend(answer(&mut Pair::new(&mut encoding, question, &alignment)));
            }
            findings
        })
    }
}
