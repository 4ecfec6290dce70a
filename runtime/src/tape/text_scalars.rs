//! Decodes strings with escapes, and numerals. serde_json decodes the rare escapes.

use serde_core::de::{Deserializer, Visitor};

use super::builder::Builder;
use super::marks::Marks;
use super::text_faults::without_position;
use super::token::{Key, Slice, Store, Token};
use crate::number::Num;

impl Builder<'_> {
    /// Keeps the string from `start`, which is plain up to `end`. Also returns the position after it.
    #[inline(never)]
    pub(super) fn escaped(
        &mut self,
        marks: Marks,
        start: usize,
        mut end: usize,
    ) -> Option<(Slice, usize)> {
        let (input, scratch) = (self.input, &mut self.buffers.scratch);
        let (kept, mut run) = (scratch.len(), start);
        loop {
            scratch.push_str(input.get(run..end)?);
            scratch.push(match input.as_bytes().get(end..)? {
                [b'"', ..] => {
                    return Some((
                        Slice::new(Store::Scratch, kept, scratch.len() - kept),
                        end + 1,
                    ));
                }
                [b'\\', same @ (b'"' | b'\\' | b'/'), ..] => char::from(*same),
                [b'\\', b'n', ..] => '\n',
                [b'\\', b't', ..] => '\t',
                _ => break,
            });
            (run, end) = (end + 2, marks.next(end + 2));
        }
        scratch.truncate(kept);
        while *input.as_bytes().get(end)? == b'\\' {
            end = marks.next(end + 2);
        }
        Some((self.with_rare_escape(start - 1, end)?, end + 1))
    }

    /// Keeps the string between the quotes at `open` and `close`.
    #[inline(never)]
    fn with_rare_escape(&mut self, open: usize, close: usize) -> Option<Slice> {
        serde_json::Deserializer::from_str(self.input.get(open..=close)?)
            .deserialize_str(Keep(self))
            .map_or_else(
                |error| self.refuse_text(open, without_position(&error)),
                Some,
            )
    }

    /// Appends the numeral at `start`, and returns the position after it.
    #[inline(always)]
    pub(super) fn numeral(&mut self, start: usize, key: Key) -> Option<usize> {
        let bytes = self.input.as_bytes();
        let negative = bytes.get(start) == Some(&b'-');
        let digits = start + usize::from(negative);
        let (mut at, mut magnitude) = (digits, 0_i64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            magnitude = magnitude
                .wrapping_mul(10)
                .wrapping_add(i64::from(digit - b'0'));
            at += 1;
        }
        if at == digits || (at > digits + 1 && bytes[digits] == b'0') {
            return None;
        }
        if at - digits > 18 || matches!(bytes.get(at), Some(b'.' | b'e' | b'E')) {
            self.key = key;
            return self.wide_numeral(start, at);
        }
        let int = if negative { -magnitude } else { magnitude };
        self.push(Token::number(Num::Int(int), key));
        Some(at)
    }

    /// Appends a decimal or a long integer, whose whole part ends at `end`.
    #[inline(never)]
    fn wide_numeral(&mut self, start: usize, mut end: usize) -> Option<usize> {
        let bytes = self.input.as_bytes();
        let number = if let [b'.', b'0'..=b'9', ..] | [b'e' | b'E', ..] = bytes.get(end..)? {
            let (float, len) = fast_float2::parse_partial(bytes.get(start..)?).ok()?;
            end = start + len;
            Num::finite(float)
        } else {
            Num::parse(self.input.get(start..end)?)
        };
        self.number_or_refusal(number);
        Some(end)
    }
}

struct Keep<'k, 'b>(&'k mut Builder<'b>);

impl Visitor<'_> for Keep<'_, '_> {
    type Value = Slice;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<Slice, E> {
        Ok(self.0.keep(text))
    }
}
