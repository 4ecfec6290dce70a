//! The schema of the context, which belongs to the rules axis.

use super::align::{Alignment, Notable};
use super::documents::Progress;
use super::finding::id;
use super::pair::{Pair, Version};
use super::plan::Question;
use super::{Axis, Finding, Verdict};

impl Pair<'_, '_> {
    /// The contexts are compared as documents are.
    pub fn context(&mut self) -> Vec<Finding> {
        let contexts = [self.from, self.to].map(|version| {
            let entry = version.schema.context(version.entry)?;
            Some(Version { entry, ..version })
        });
        let (from, to) = match contexts {
            [Some(from), Some(to)] => (from, to),
            [Some(only), None] | [None, Some(only)] => return vec![self.lone_context(only.side)],
            [None, None] => return Vec::new(),
        };
        self.encoding.clear_mutations();
        let question = Question {
            from,
            to,
            direction: self.direction,
            is_first: false,
        };
        let alignment = Alignment::new(self.encoding, vec![question.sites()], &Notable::default());
        let findings =
            Pair::new(self.encoding, question, &alignment).documents(&mut Progress::default());
        let moved = |finding: Finding| Finding {
            id: id(Axis::Rules, &["context", &finding.id]),
            axis: Axis::Rules,
            message: format!("in the context, {}", finding.message),
            ..finding
        };
        findings.into_iter().map(moved).collect()
    }

    fn lone_context(&self, side: usize) -> Finding {
        let event = ["removed", "added"][side];
        let message =
            format!("the context was {event}; only rules that use it can refuse anything");
        let location = self.location(self.version(side).site(), &["x-context"]);
        self.finding(
            (Axis::Rules, Verdict::Compatible),
            location,
            &["context"],
            message,
        )
    }
}
