//! Lets checks and rules see the defaults of missing properties.
//!
//! The check notes each object that lacks one. If there are any, its findings are dropped, and it
//! runs again on a copy of the tape that has them.

use super::memory::{BASE_BYTES, BYTES_PER_TOKEN};
use crate::Error;
use crate::tape::{Defaults, Excused, Node, Origins, RawViolation, Tape, kind};

/// The objects that lack a default, by token.
type Wanted = Vec<(usize, Defaults)>;

/// A note that an object lacks a default which belongs in the typed value too.
#[derive(Default)]
struct LacksField;

impl Node<'_> {
    /// Has this value checked with `defaults` filled in, unless this is only a trial.
    #[inline]
    pub fn defaults(self, defaults: Defaults) -> bool {
        let is_missing = |(key, _): &(_, _)| !self.get(*key).exists();
        let progress = &self.tape.progress;
        // A default holds no unknown key.
        let is_wanted = self.is_reporting() && progress.excused.get() != Excused::AllButUnknownKeys;
        if self.has(kind::OBJECT) && is_wanted && defaults.iter().any(is_missing) {
            // The violations so far will be found again on the copy. Too many of them would end
            // the check before all objects are noted.
            progress.take_violations();
            progress
                .notes::<Wanted>()
                .push((self.spot().token, defaults));
        }
        true
    }

    /// The same under `defaults = "fill"`, where the reader must see them too.
    pub fn fills(self, defaults: Defaults) -> bool {
        self.defaults(defaults);
        if self.awaits_defaults() {
            self.tape.progress.notes::<LacksField>();
        }
        true
    }

    /// Whether the document must be read from a copy with its defaults.
    #[inline]
    pub(crate) fn lacks_fields(self) -> bool {
        let progress = &self.tape.progress;
        progress.has_notes() && progress.existing_notes::<LacksField>().is_some()
    }

    /// Whether an object lacks a default, so that all violations on this tape will be dropped.
    ///
    /// No message is made then. Their number would have no limit, and each may walk the document.
    #[cold]
    pub(super) fn awaits_defaults(self) -> bool {
        let wanted = self.tape.progress.existing_notes::<Wanted>();
        wanted.is_some_and(|wanted| !wanted.is_empty())
    }

    /// What `look` makes of this root with the defaults that `check` asks for. It need not be valid.
    pub fn with_defaults<T>(
        self,
        check: &dyn Fn(Node) -> bool,
        mut look: impl FnMut(Node) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.tape.progress.excused.set(Excused::All);
        check(self);
        let mut result = None;
        self.tape
            .complete(check, &mut |tape| result = Some(look(tape.node(0))));
        result.unwrap_or_else(|| Err(self.tape.violations()))
    }
}

impl Tape<'_> {
    /// Gives `look` this tape or a copy of it, on which `check` has run and has asked for nothing.
    /// `check` must have run on this tape. The violations on a copy become those of this tape.
    pub(crate) fn complete(&self, check: &dyn Fn(Node) -> bool, look: &mut dyn FnMut(&Tape)) {
        let room = self.node(0).size().saturating_mul(BYTES_PER_TOKEN);
        self.complete_within(room.saturating_add(BASE_BYTES), check, look);
    }

    /// The same, where all copies together may take `room` bytes. Each lives until the last is judged.
    fn complete_within(
        &self,
        room: usize,
        check: &dyn Fn(Node) -> bool,
        look: &mut dyn FnMut(&Tape),
    ) {
        let mut wanted = self.progress.take_notes::<Wanted>();
        if wanted.is_empty() {
            return look(self);
        }
        wanted.sort_by_key(|(object, _)| *object);
        self.progress.take_violations();
        // Beside its token, a value of a default needs a note of its origin, and what checks note of it.
        let room = room.saturating_sub(self.bytes());
        let Some(added) = self.tokens_wanted(&wanted, room / BYTES_PER_TOKEN) else {
            return self.node(0).violate_memory_limit("with its defaults");
        };
        self.copy_with(&wanted, added, |copy, origins| {
            if copy.refusal().is_err() {
                let message = "with its defaults, the document is too large".to_owned();
                return self.node(0).violate("maxBytes", "", message);
            }
            copy.progress.excused.set(self.progress.excused.get());
            check(copy.node(0));
            copy.complete_within(room - added * BYTES_PER_TOKEN, check, look);
            let found = copy.progress.take_violations().into_iter();
            *self.progress.violations.borrow_mut() =
                found.map(|it| self.traced(it, origins)).collect();
        });
    }

    /// A violation in a default stands at the object that lacks it, since only that is in the document.
    fn traced(&self, mut violation: RawViolation, origins: &Origins) -> RawViolation {
        let (token, key) = origins.of(violation.token);
        violation.token = token;
        if let Some(key) = key {
            let name = self.node(0).spelling(key);
            violation.message += &format!(" (with the default of {name:?})");
            violation.property = Some(name.to_owned());
        }
        violation
    }
}
