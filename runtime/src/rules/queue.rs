//! Rules are queued while the checks run, and run after them.

use super::{Phase, RuleInput};
use crate::Error;
use crate::tape::{Node, Spot, Tape};

/// The rules of one subschema. They report through [`Node::violate`].
pub type Rules = for<'a> fn(Node<'a>, &'a RuleInput);

/// The same, from the interpreter.
pub type InterpretedRules = dyn for<'a> Fn(Node<'a>, &'a RuleInput) + Send + Sync;

/// The rules that a check has come across, each with its value.
type Queue = Vec<(Spot, PendingRules)>;

enum PendingRules {
    Compiled(Rules),
    Interpreted(&'static InterpretedRules),
}

impl PendingRules {
    fn run<'a>(&self, node: Node<'a>, input: &'a RuleInput) {
        match self {
            Self::Compiled(rules) => rules(node, input),
            Self::Interpreted(rules) => rules(node, input),
        }
    }
}

impl Node<'_> {
    /// Has `rules` run on this value after the checks, unless this is only a trial.
    #[inline]
    pub fn rules(self, rules: Rules) -> bool {
        self.queue(PendingRules::Compiled(rules))
    }

    /// The same, for the interpreter.
    pub fn interpreted_rules(self, rules: &'static InterpretedRules) -> bool {
        self.queue(PendingRules::Interpreted(rules))
    }

    #[inline]
    fn queue(self, rules: PendingRules) -> bool {
        if self.is_reporting() {
            self.tape
                .progress
                .notes::<Queue>()
                .push((self.spot(), rules));
        }
        true
    }
}

impl Tape<'_> {
    /// Runs `check`, and then the rules that it came across and that `input` selects.
    pub fn judge(&self, check: impl Fn(Node) -> bool, input: &RuleInput) -> Result<(), Error> {
        self.judge_and_look(check, input, &mut |_| {})
    }

    /// The same, and if a copy with defaults is made, `look` sees that after the rules.
    pub(crate) fn judge_and_look(
        &self,
        check: impl Fn(Node) -> bool,
        input: &RuleInput,
        look: &mut dyn FnMut(&Tape),
    ) -> Result<(), Error> {
        self.refusal()?;
        if let Some(old) = input.ratchets_from() {
            self.ratchet(&check, input, old);
            return self.verdict();
        }
        check(self.node(0));
        self.check_variants();
        // A document without notes has neither rules nor missing defaults.
        if self.progress.has_notes() {
            self.complete(&check, &mut |tape| {
                tape.run_pending_rules(input);
                look(tape);
            });
        }
        self.verdict()
    }

    pub(super) fn run_pending_rules(&self, input: &RuleInput) {
        let progress = &self.progress;
        let faulty: Vec<_> = progress
            .violations
            .borrow()
            .iter()
            .map(|violation| violation.token)
            .collect();
        let stopped_early = progress.is_full.get();
        if input.phase() == Phase::Warnings {
            // Only warnings are asked for, so the violations of the checks are dropped.
            progress.take_violations();
        }
        // The checks have not seen all values then, so none is known to be valid.
        if stopped_early {
            return;
        }
        let pending = progress.take_notes::<Queue>();
        input.for_each_phase(self.node(0), || self.run_on_valid(&pending, &faulty, input));
    }

    /// Runs all rules that are queued, once, in the phase that `input` is in.
    pub(super) fn run_queue(&self, input: &RuleInput) {
        self.run_on_valid(&self.progress.take_notes::<Queue>(), &[], input);
    }

    /// Runs the `pending` rules whose values hold none of the `faulty` tokens.
    fn run_on_valid(&self, pending: &[(Spot, PendingRules)], faulty: &[usize], input: &RuleInput) {
        for (spot, rules) in pending {
            let node = self.node(spot.token);
            if node.has_enough_violations() {
                break;
            }
            let own_tokens = node.tokens();
            if faulty.iter().any(|token| own_tokens.contains(token)) {
                continue;
            }
            if spot.is_key {
                node.with_key(|key| rules.run(key, input));
            } else {
                rules.run(node, input);
            }
        }
    }
}
