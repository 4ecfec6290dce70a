//! Values of a document as operands.

use super::{Eval, Fault, OVERFLOW};
use crate::Number;
use crate::tape::{Children, Node, Word, kind};

impl<'a> Node<'a> {
    /// The members under `words`, found in one pass.
    #[inline]
    pub fn fields<const N: usize>(self, words: [Word; N]) -> [Self; N] {
        let (mut found, mut missing) = ([self.absent(); N], N);
        let mut members = self.members();
        while missing > 0
            && let Some(member) = members.next()
        {
            // A loop of known length, which keeps `found` in registers.
            for (slot, word) in found.iter_mut().zip(words) {
                if member.key_word() == word {
                    (*slot, missing) = (member, missing - 1);
                }
            }
        }
        found
    }

    /// Itself, unless the field `name` that it stands for is absent.
    #[inline]
    pub fn need(self, name: &'static str) -> Eval<Self> {
        if self.exists() {
            Ok(self)
        } else {
            Err(Fault::Absent(name))
        }
    }

    #[inline]
    fn being(self, kinds: u8, what: &'static str) -> Eval<Self> {
        if self.has(kinds) {
            Ok(self)
        } else {
            Err(Fault::Expected(what))
        }
    }

    /// As a `bool`.
    #[inline]
    pub fn to_bool(self) -> Eval<bool> {
        Ok(self.being(kind::BOOLEAN, "a bool")?.is_true())
    }

    /// As an `int`.
    #[inline]
    pub fn to_int(self) -> Eval<i64> {
        self.being(kind::INTEGER, "an int")?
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
        self.number().ok_or(Fault::Expected("a number"))
    }

    /// As a `string`.
    #[inline]
    pub fn to_str(self) -> Eval<&'a str> {
        Ok(self.being(kind::STRING, "a string")?.text())
    }

    /// The items of a list.
    #[inline]
    pub fn to_items(self) -> Eval<Children<'a>> {
        Ok(self.being(kind::ARRAY, "a list")?.items())
    }

    /// The members of a map.
    #[inline]
    pub fn to_members(self) -> Eval<Children<'a>> {
        Ok(self.being(kind::OBJECT, "a map")?.members())
    }

    /// CEL's `size`.
    #[inline]
    pub fn to_size(self) -> Eval<i64> {
        match self.kind() {
            kind::STRING => Ok(super::op::length(self.text())),
            _ => Ok(self
                .being(kind::ARRAY | kind::OBJECT, "a string, list or map")?
                .len() as i64),
        }
    }
}
