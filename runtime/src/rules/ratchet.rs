//! Judges an update as the Kubernetes API server does: an invalid value passes if it did not change.
//!
//! Values are paired by the keys of their lists, which only the rules know. So the check runs once
//! to find the rules, and again when the unchanged values are known.

use super::RuleInput;
use crate::tape::{Excused, Node, Tape};

/// The id of the rule that the items of a `set` or `map` list are unique.
const LIST_TYPE: &str = "x-kubernetes-list-type";

impl Tape<'_> {
    /// Runs `check` and the rules on a document that replaces `old`.
    pub(super) fn ratchet(&self, check: &dyn Fn(Node) -> bool, input: &RuleInput, old: Node) {
        self.progress.excused.set(Excused::All);
        check(self.node(0));
        self.complete(check, &mut |tape| {
            let progress = &tape.progress;
            let unchanged = input.pair(tape.node(0), old, || tape.run_queue(input));
            *progress.notes() = unchanged;
            progress.excused.set(Excused::Nothing);
            check(tape.node(0));
            tape.run_pending_rules(input);
            // The server does not ask whether a repeated item is new, but whether there was any before.
            if tape.has_repeated_item() && has_repeated_item(old, check) {
                let mut violations = progress.violations.borrow_mut();
                violations.retain(|it| it.keyword != LIST_TYPE);
            }
        });
    }

    fn has_repeated_item(&self) -> bool {
        let violations = self.progress.violations.borrow();
        violations.iter().any(|it| it.keyword == LIST_TYPE)
    }
}

fn has_repeated_item(root: Node, check: &dyn Fn(Node) -> bool) -> bool {
    let tape = root.tape.afresh();
    tape.progress.excused.set(Excused::All);
    check(tape.node(0));
    tape.run_pending_rules(&RuleInput::alone());
    tape.has_repeated_item()
}
