//! The schema of the context, which belongs to the rules axis.

use crate::compare::align::{Alignment, Notable};
use crate::compare::documents::Reported;
use crate::compare::id::id;
use crate::compare::pair::Pair;
use crate::compare::plan::Question;
use crate::compare::version::Version;
use crate::compare::{Axis, Finding, Verdict};

impl<'s> Pair<'_, 's> {
    pub(super) fn context_findings(&mut self) -> Vec<Finding> {
        let contexts = [self.from, self.to].map(|version| {
            let entry = version.schema.context(version.entry)?;
            Some(Version { entry, ..version })
        });
        match contexts {
            [Some(from), Some(to)] => self.compare_contexts(from, to),
            [Some(only), None] | [None, Some(only)] => vec![self.unpaired_context(only)],
            [None, None] => Vec::new(),
        }
    }

    /// Two contexts are compared as documents are.
    fn compare_contexts(&mut self, from: Version<'s>, to: Version<'s>) -> Vec<Finding> {
        self.encoding.clear_mutations();
        let question = Question {
            carrier: None,
            parameters: Vec::new(),
            from,
            to,
            direction: self.direction,
            covers_module: false,
        };
        let alignment = Alignment::new(self.encoding, vec![question.sites()], &Notable::default());
        let mut pair = Pair::new(self.encoding, question, &alignment);
        let on_rules_axis = |finding: Finding| Finding {
            id: id(Axis::Rules, &["context", &finding.id]),
            axis: Axis::Rules,
            message: format!("in the context, {}", finding.message),
            ..finding
        };
        let findings = pair.document_findings(&mut Reported::default());
        findings.into_iter().map(on_rules_axis).collect()
    }

    fn unpaired_context(&self, context: Version) -> Finding {
        let event = ["removed", "added"][context.side];
        let message =
            format!("the context was {event}; only rules that use it can refuse anything");
        let location = self.location(self.version(context.side).site(), &["x-context"]);
        self.finding(
            Axis::Rules,
            Verdict::Compatible,
            location,
            &["context"],
            message,
        )
    }
}
