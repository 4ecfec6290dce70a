//! What `schemabind-http` needs for one part of a message: a value that has a check, but no type of its own.

use super::binding::{Binding, Input, refuse_rounded, unchecked};
use crate::Error;
use crate::rules::RuleInput;
use crate::tape::{Builder, Node, Printing};
use crate::wire::Wire;

/// Calls `visit` with the root of a tape that passes. The violations that `visit` notes count too.
pub fn visit_valid(
    binding: &Binding,
    input: Input,
    visit: &mut dyn FnMut(Node),
) -> Result<(), Error> {
    unchecked(binding, input, |root| {
        let root = root?;
        root.tape.judge(binding.check, &RuleInput::alone())?;
        visit(root);
        root.tape.verdict()
    })
}

impl Node<'_> {
    /// This root as a `T`. A value that rounding has made invalid is refused, as by `from_json`.
    pub fn read_root<T: Wire>(self, binding: &Binding) -> T {
        let value: T = self.read();
        if self.tape.progress.has_rounded.get() {
            refuse_rounded(binding, &mut |out| value.write(out), self);
        }
        value
    }

    /// What tells it from the other values on its tape. It rises in the order of the document.
    pub fn id(self) -> usize {
        self.spot().token
    }

    /// The JSON text of this root, whose builder was told to [print](Builder::print_json).
    pub fn printed(self) -> String {
        self.tape.printed()
    }
}

impl Builder<'_> {
    /// Has all that is appended printed. Unless `is_whole`, what no check needs gets no token.
    pub fn print_json(&mut self, is_whole: bool) {
        self.start_printing(if is_whole {
            Printing::Whole
        } else {
            Printing::Compact
        });
    }
}
