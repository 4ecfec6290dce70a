//! What generated writers call.

use super::Wire;
use crate::tape::{Builder, OTHER, Word};
use crate::{Map, Maybe};

impl Builder<'_> {
    /// Appends a value.
    #[inline]
    pub fn value<T: Wire>(&mut self, value: &T) {
        value.write(self);
    }

    /// Appends a required property.
    #[inline]
    pub fn field<T: Wire>(&mut self, name: Word, value: &T) {
        value.write(self.key(name));
    }

    /// Appends an optional property.
    #[inline]
    pub fn optional<T: Wire>(&mut self, name: Word, value: &Option<T>) {
        if let Some(value) = value {
            value.write(self.key(name));
        }
    }

    /// Appends an optional property that may be null.
    #[inline]
    pub fn maybe<T: Wire>(&mut self, name: Word, value: &Maybe<T>) {
        match value {
            Maybe::Absent => {}
            Maybe::Null => self.key(name).null(),
            Maybe::Value(value) => value.write(self.key(name)),
        }
    }

    /// Appends entries to the open object. None may have one of the `declared` names, which belong in fields.
    pub fn entries<T: Wire>(&mut self, entries: &Map<T>, declared: &[Word]) {
        for (key, value) in entries {
            if self.entry_key(key, declared) {
                value.write(self);
            }
        }
    }

    /// Sets the key of an entry, and returns whether its value should follow.
    pub(crate) fn entry_key(&mut self, key: &str, declared: &[Word]) -> bool {
        let word = self.key_text(key);
        if word != OTHER {
            // The keys of fields and constants were not noted, so only a search finds a repeat of one.
            self.flag_possible_repeat();
            if declared.contains(&word) {
                self.refuse(
                    "properties",
                    "this property is declared, so it belongs in its field, not in the map"
                        .to_owned(),
                );
                return false;
            }
        }
        true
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
