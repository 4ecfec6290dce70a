//! Drops the nulls that the Kubernetes API server takes for absent members.
//!
//! A first run of the check only notes them. They are taken off the tape, so the checks, the rules
//! and the readers that follow never meet one.

use super::equality::is_among;
use crate::tape::{Builder, Excused, Node, Tape, Word, kind};

/// The tokens of the members to drop.
#[derive(Default)]
struct Nulls(Vec<usize>);

impl Node<'_> {
    /// Notes that a null under one of `names` stands for no member. `None` means any name.
    #[inline]
    pub fn drops_nulls(self, names: Option<&[Word]>) -> bool {
        if self.tape.progress.excused.get() == Excused::All {
            self.note_nulls(names);
        }
        true
    }

    #[cold]
    fn note_nulls(self, names: Option<&[Word]>) {
        let is_dropped = |member: &Node| {
            member.has(kind::NULL) && names.is_none_or(|names| is_among(member.key_word(), names))
        };
        let dropped = self.members().filter(is_dropped);
        let mut nulls = self.tape.progress.notes::<Nulls>();
        nulls.0.extend(dropped.map(|member| member.spot().token));
    }
}

impl Builder<'_> {
    /// Takes out the nulls that `check` drops.
    pub(crate) fn drop_nulls(&mut self, check: &dyn Fn(Node) -> bool) {
        let tape = Tape::new(self);
        if self.refusal.is_some() || !tape.has_null() {
            return;
        }
        tape.progress.excused.set(Excused::All);
        check(tape.node(0));
        let Nulls(mut members) = tape.progress.take_notes();
        members.sort_unstable();
        self.remove(&members);
    }
}
