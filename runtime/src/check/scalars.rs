//! Keywords on the kind of a value, on strings and on numbers. Each passes a value of another kind.

use super::At;
use super::messages::{constant, counted, kind_names};
use crate::number::{Num, Number};
use crate::tape::{Node, kind};

impl Node<'_> {
    /// `type`.
    #[inline]
    pub fn is(self, kinds: u8, at: At) -> bool {
        self.has(kinds) || self.wrong_kind(kinds, at)
    }

    /// Fails `type`.
    #[cold]
    pub fn wrong_kind(self, kinds: u8, at: At) -> bool {
        self.fail("type", at, || {
            format!("expected {}, found {}", kind_names(kinds), self.shown())
        })
    }

    /// The schema `false`.
    #[cold]
    pub fn never(self, at: At) -> bool {
        self.fail("false", at, || "no value is allowed here".to_owned())
    }

    /// `minLength`.
    #[inline]
    pub fn min_length(self, limit: u64, at: At) -> bool {
        // A code point has at most four bytes, so the bytes often decide.
        !self.has(kind::STRING)
            || self.len().div_ceil(4) as u64 >= limit
            || self.has_length(limit, u64::MAX, at)
    }

    /// `maxLength`.
    #[inline]
    pub fn max_length(self, limit: u64, at: At) -> bool {
        !self.has(kind::STRING) || self.len() as u64 <= limit || self.has_length(0, limit, at)
    }

    fn has_length(self, least: u64, most: u64, at: At) -> bool {
        let length = self.text().chars().count();
        let has = || {
            if self.is_secret() {
                // Its length would help to guess it.
                let amount = if (length as u64) < least {
                    "few"
                } else {
                    "many"
                };
                return format!("{} has too {amount} characters", self.shown());
            }
            format!(
                "{} has {}",
                self.shown(),
                counted(length, "character", "characters")
            )
        };
        let too_short = || format!("{}; at least {least} wanted", has());
        let too_long = || format!("{}; at most {most} allowed", has());
        (length as u64 >= least || self.fail("minLength", at, too_short))
            && (length as u64 <= most || self.fail("maxLength", at, too_long))
    }

    /// `pattern`.
    #[inline]
    pub fn pattern<M: Fn(&str) -> Option<bool>>(self, matcher: M, source: &str, at: At) -> bool {
        !self.has(kind::STRING)
            || self
                .matches(self.text(), matcher)
                .unwrap_or_else(|| self.give_up(at))
            || self.mismatch(source, at)
    }

    /// Whether a pattern matches this member's key.
    #[inline]
    pub fn key_matches<M: Fn(&str) -> Option<bool>>(self, matcher: M, at: At) -> bool {
        self.matches(self.key(), matcher)
            .unwrap_or_else(|| self.with_key(|key| key.give_up(at)))
    }

    /// A trial does not stop at the last listed violation by itself, so the patterns in it do.
    #[inline]
    fn matches(self, text: &str, matcher: impl Fn(&str) -> Option<bool>) -> Option<bool> {
        if self.has_enough_violations() {
            None
        } else {
            matcher(text)
        }
    }

    /// A pattern that gives up refuses the document, since under `not` a mismatch would accept it.
    #[cold]
    fn give_up(self, at: At) -> bool {
        if !self.has_enough_violations() && !self.awaits_defaults() {
            let message = format!(
                "{} takes too many steps to match against its pattern",
                self.shown()
            );
            self.violate("pattern", at, message);
        }
        true
    }

    #[cold]
    fn mismatch(self, source: &str, at: At) -> bool {
        self.fail("pattern", at, || {
            format!("{} does not match the pattern {source}", self.shown())
        })
    }

    /// `format`.
    #[inline]
    pub fn format(self, holds: fn(&str) -> bool, name: &str, at: At) -> bool {
        !self.has(kind::STRING) || holds(self.text()) || self.malformed(name, at)
    }

    /// `type` and `format`. API descriptions have thousands of these pairs, and one call compiles in less memory than two.
    #[inline]
    pub fn is_in_format(self, kinds: u8, holds: fn(&str) -> bool, name: &str, at: At) -> bool {
        self.is(kinds, at) && self.format(holds, name, at)
    }

    #[cold]
    fn malformed(self, name: &str, at: At) -> bool {
        self.fail("format", at, || {
            format!("{} is not a valid {name}", self.shown())
        })
    }

    /// `minimum`.
    #[inline]
    pub fn minimum(self, limit: Num, at: At) -> bool {
        self.number().is_none_or(|number| number >= Number(limit))
            || self.beyond("minimum", "is less than", limit, at)
    }

    /// `maximum`.
    #[inline]
    pub fn maximum(self, limit: Num, at: At) -> bool {
        self.number().is_none_or(|number| number <= Number(limit))
            || self.beyond("maximum", "is greater than", limit, at)
    }

    /// `exclusiveMinimum`.
    #[inline]
    pub fn above(self, limit: Num, at: At) -> bool {
        self.number().is_none_or(|number| number > Number(limit))
            || self.beyond("exclusiveMinimum", "is not greater than", limit, at)
    }

    /// `exclusiveMaximum`.
    #[inline]
    pub fn below(self, limit: Num, at: At) -> bool {
        self.number().is_none_or(|number| number < Number(limit))
            || self.beyond("exclusiveMaximum", "is not less than", limit, at)
    }

    /// `multipleOf`.
    pub fn multiple_of(self, step: Num, at: At) -> bool {
        self.number()
            .is_none_or(|number| number.is_multiple_of(Number(step)))
            || self.beyond("multipleOf", "is not a multiple of", step, at)
    }

    #[cold]
    fn beyond(self, keyword: &'static str, relation: &str, limit: Num, at: At) -> bool {
        self.fail(keyword, at, || {
            format!("{} {relation} {}", self.shown(), constant(limit))
        })
    }
}
