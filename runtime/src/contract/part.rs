//! What `schemabind-http` needs for one part of a message: a value that has a check, but no type of its own.

use super::binding::{Binding, refuse_rounded};
use crate::tape::{Builder, Node, Printing};
use crate::wire::Wire;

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
    /// Has all that is appended printed. On an abridged tape, what no check needs gets no token.
    pub fn print_json(&mut self, is_abridged: bool) {
        self.start_printing(Printing::Compact, is_abridged);
    }
}
