//! Values of a document as operands.

use super::{Eval, EvalError, OVERFLOW, budget};
use crate::Number;
use crate::tape::{Children, Node, Word, kind};

impl<'a> Node<'a> {
    /// The members under `words`, found in one pass.
    #[inline]
    pub fn fields<const N: usize>(self, words: [Word; N]) -> [Self; N] {
        budget::spend_on_search(self);
        let mut found = [self.absent(); N];
        let mut missing = N;
        let mut members = self.members();
        while missing > 0
            && let Some(member) = members.next()
        {
            // A loop of known length, which keeps `found` in registers.
            for (slot, word) in found.iter_mut().zip(words) {
                if member.key_word() == word {
                    *slot = member;
                    missing -= 1;
                }
            }
        }
        found
    }

    /// The member under `word`.
    #[inline]
    pub fn field(self, word: Word) -> Self {
        budget::spend_on_search(self);
        self.get(word)
    }

    #[inline]
    fn of_kind(self, kinds: u8, what: &'static str) -> Eval<Self> {
        if self.has(kinds) {
            Ok(self)
        } else {
            Err(EvalError::Expected(what))
        }
    }

    /// As a `bool`.
    #[inline]
    pub fn to_bool(self) -> Eval<bool> {
        Ok(self.of_kind(kind::BOOLEAN, "a bool")?.is_true())
    }

    /// As an `int`.
    #[inline]
    pub fn to_int(self) -> Eval<i64> {
        self.of_kind(kind::INTEGER, "an int")?
            .to_number()?
            .as_i64()
            .ok_or(OVERFLOW)
    }

    /// As a `double`.
    #[inline]
    pub fn to_double(self) -> Eval<f64> {
        Ok(self.to_number()?.as_f64())
    }

    /// As a number of either type, to be compared.
    #[inline]
    pub fn to_number(self) -> Eval<Number> {
        self.number().ok_or(EvalError::Expected("a number"))
    }

    /// As a `string`.
    #[inline]
    pub fn to_str(self) -> Eval<&'a str> {
        Ok(self.of_kind(kind::STRING, "a string")?.text())
    }

    /// The items of a list.
    #[inline]
    pub(super) fn to_items(self) -> Eval<Children<'a>> {
        Ok(self.of_kind(kind::ARRAY, "a list")?.items())
    }

    /// The members of a map.
    #[inline]
    pub(super) fn to_members(self) -> Eval<Children<'a>> {
        Ok(self.of_kind(kind::OBJECT, "a map")?.members())
    }
}
