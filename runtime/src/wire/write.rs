//! What generated writers call.
//!
//! `checked_depth` says how deep the checks look into a value, which needs tokens only so far. The rest is only printed.

use super::Wire;
use crate::tape::{Builder, OTHER, Word};
use crate::{Map, Maybe};

impl Builder<'_> {
    /// Appends a value.
    #[inline]
    pub fn value<T: Wire>(&mut self, value: &T) {
        value.write(self);
    }

    /// Appends a value into which the checks look only to `checked_depth`.
    #[inline]
    pub fn to_depth<T: Wire>(&mut self, value: &T, checked_depth: u8) {
        let outer = self.limit_tape(checked_depth);
        value.write(self);
        self.tape_depth = outer;
    }

    /// Appends a required property.
    #[inline]
    pub fn field<T: Wire>(&mut self, name: Word, value: &T, checked_depth: u8) {
        let outer = self.start_field(name, checked_depth);
        value.write(self);
        self.tape_depth = outer;
    }

    /// Appends an optional property.
    #[inline]
    pub fn optional<T: Wire>(&mut self, name: Word, value: &Option<T>, checked_depth: u8) {
        // Calling `field` would have that compiled for each type too.
        if let Some(value) = value {
            let outer = self.start_field(name, checked_depth);
            value.write(self);
            self.tape_depth = outer;
        }
    }

    /// Appends an optional property that may be null.
    #[inline]
    pub fn maybe<T: Wire>(&mut self, name: Word, value: &Maybe<T>, checked_depth: u8) {
        let outer = self.tape_depth;
        match value {
            Maybe::Absent => {}
            Maybe::Null => {
                self.start_field(name, checked_depth);
                self.null();
            }
            Maybe::Value(value) => {
                self.start_field(name, checked_depth);
                value.write(self);
            }
        }
        self.tape_depth = outer;
    }

    /// Appends entries to the open object. None may have one of the `declared` names, which belong in fields.
    pub fn entries<T: Wire>(&mut self, entries: &Map<T>, declared: &[Word], checked_depth: u8) {
        let outer = self.limit_tape(checked_depth);
        for (key, value) in entries {
            if self.entry_key(key, declared) {
                value.write(self);
            }
        }
        self.tape_depth = outer;
    }

    /// The keys that the map of a tolerant struct must not have: the first `barred` of those that it declares.
    /// It may have the others while their fields are empty, which only a whole tape shows.
    #[inline]
    pub fn barred<'w>(&self, declared: &'w [Word], barred: usize) -> &'w [Word] {
        if self.is_abridged {
            declared
        } else {
            &declared[..barred]
        }
    }

    /// Sets the key of an entry, and returns whether its value should follow.
    pub(crate) fn entry_key(&mut self, key: &str, declared: &[Word]) -> bool {
        let is_declared = if self.is_on_tape() {
            let word = self.key_text(key);
            if word != OTHER {
                // The keys of fields and constants were not noted, so only a search finds a repeat of one.
                self.flag_possible_repeat();
            }
            word != OTHER && declared.contains(&word)
        } else {
            // A map has no key twice, and the generator keeps those on the tape that could repeat another's.
            self.print_key(key);
            !declared.is_empty() && declared.contains(&self.word_of(key))
        };
        if is_declared {
            let message = "this property is declared, so it belongs in its field, not in the map";
            self.refuse("properties", message.to_owned());
        }
        !is_declared
    }

    /// Appends optional items to a tuple, and returns whether more may follow.
    /// `open` is whether all before them were there.
    pub fn tuple_items<T>(&mut self, open: bool, items: &[T], write: fn(&mut Self, &T)) -> bool {
        if open || items.is_empty() {
            items.iter().for_each(|item| write(self, item));
        } else {
            self.refuse(
                "prefixItems",
                "this item is absent, but a later one is not".to_owned(),
            );
        }
        open && !items.is_empty()
    }
}
