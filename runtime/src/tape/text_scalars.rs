//! Decodes strings with escapes, and numerals. serde_json decodes the rare escapes.

use serde_core::de::{Deserializer, Visitor};

use super::builder::Builder;
use super::marks::Marks;
use super::syntax_errors::without_position;
use super::token::{Key, Span, Store, Token};
use crate::number::{Numeral, POWERS_OF_TEN};

impl Builder<'_> {
    /// Keeps the string from `start`, which is plain up to `end`. Also returns the position after it.
    #[inline(never)]
    pub(super) fn escaped(
        &mut self,
        marks: Marks,
        start: usize,
        mut end: usize,
    ) -> Option<(Span, usize)> {
        let input = self.input;
        let scratch = &mut self.buffers.scratch;
        let kept = scratch.len();
        // Each round copies the plain run from `run` to `end`, and decodes the escape after it.
        let mut run = start;
        loop {
            scratch.push_str(input.get(run..end)?);
            scratch.push_str(match input.as_bytes().get(end..)? {
                [b'"', ..] => {
                    return Some((
                        Span::new(Store::Scratch, kept, scratch.len() - kept),
                        end + 1,
                    ));
                }
                [b'\\', b'"', ..] => "\"",
                [b'\\', b'\\', ..] => "\\",
                [b'\\', b'/', ..] => "/",
                [b'\\', b'n', ..] => "\n",
                [b'\\', b't', ..] => "\t",
                _ => break,
            });
            run = end + 2;
            end = marks.next(run);
        }
        // A rare escape: find the closing quote, and start again.
        scratch.truncate(kept);
        while *input.as_bytes().get(end)? == b'\\' {
            end = marks.next(end + 2);
        }
        Some((self.with_rare_escape(start - 1, end)?, end + 1))
    }

    /// Keeps the string between the quotes at `open` and `close`.
    #[inline(never)]
    fn with_rare_escape(&mut self, open: usize, close: usize) -> Option<Span> {
        serde_json::Deserializer::from_str(self.input.get(open..=close)?)
            .deserialize_str(Keep(self))
            .map_or_else(
                |error| self.refuse_text(open, without_position(&error)),
                Some,
            )
    }

    /// Appends the numeral at `start`, whose byte is `first`, and returns the position after it.
    #[inline(always)]
    pub(super) fn numeral(
        &mut self,
        bytes: &[u8],
        first: u8,
        start: usize,
        key: Key,
    ) -> Option<usize> {
        let is_negative = first == b'-';
        let digits_start = start + usize::from(is_negative);
        let (magnitude, end) = append_digits(bytes, digits_start, 0);
        let len = end - digits_start;
        if len == 0 || (len > 1 && bytes[digits_start] == b'0') {
            return None;
        }
        if bytes.get(end) == Some(&b'.') {
            return self.fraction(start, end, magnitude, key);
        }
        // An `i64` has no negative zero.
        if len > SHORT_DIGITS
            || matches!(bytes.get(end), Some(b'e' | b'E'))
            || (is_negative && magnitude == 0)
        {
            self.key = key;
            return self.long_numeral(start);
        }
        self.push(Token::integer(
            if is_negative { -magnitude } else { magnitude },
            key,
        ));
        Some(end)
    }

    /// Appends the numeral at `start`, whose digits before `point` make `whole`.
    #[inline(never)]
    fn fraction(&mut self, start: usize, point: usize, whole: i64, key: Key) -> Option<usize> {
        let bytes = self.input.as_bytes();
        let is_negative = bytes[start] == b'-';
        let (digits, end) = append_many_digits(bytes, point + 1, whole);
        let fraction_len = end - point - 1;
        // The zero in `0.5` takes no room.
        let whole_len = point - start - usize::from(is_negative) - usize::from(whole == 0);
        let fits_token = fraction_len > 0
            && whole_len + fraction_len <= SHORT_DIGITS
            && !matches!(bytes.get(end), Some(b'e' | b'E'))
            && !(is_negative && digits == 0);
        if !fits_token {
            self.key = key;
            return self.long_numeral(start);
        }
        let signed = if is_negative { -digits } else { digits };
        self.push(Token::decimal(signed, fraction_len as u8, key));
        Some(end)
    }

    /// Appends any numeral.
    #[inline(never)]
    fn long_numeral(&mut self, start: usize) -> Option<usize> {
        let (numeral, rest) = Numeral::split_off(self.input.as_bytes().get(start..)?)?;
        self.number_or_refusal(numeral.number());
        Some(self.input.len() - rest.len())
    }
}

/// An `i64` holds any number of this many digits.
const SHORT_DIGITS: usize = 18;

/// `value` with the digits from `at` on appended, and the position after them. Too many digits wrap.
#[inline(always)]
fn append_digits(bytes: &[u8], mut at: usize, mut value: i64) -> (i64, usize) {
    let as_digit = |byte: &u8| i64::from(*byte) - i64::from(b'0');
    while let Some(digit @ 0..=9) = bytes.get(at).map(as_digit) {
        value = value.wrapping_mul(10).wrapping_add(digit);
        at += 1;
    }
    (value, at)
}

/// The same, up to eight digits in a step. That saves a tenth of the work of checking GeoJSON.
#[inline(always)]
fn append_many_digits(bytes: &[u8], mut at: usize, mut value: i64) -> (i64, usize) {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    while let Some(chunk) = bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
        let chunk = u64::from_le_bytes(*chunk);
        let digits = chunk.wrapping_sub(each(b'0'));
        // A byte below '0' sets its top bit in the difference, and one above '9' in this sum.
        let others = (digits | chunk.wrapping_add(each(0x7f - b'9'))) & each(0x80);
        let count = others.trailing_zeros() / 8;
        // The shift drops the bytes after the digits, and puts zeros before them.
        let digits = digits.unbounded_shl(64 - 8 * count);
        // Each step joins neighbours: digits to pairs, pairs to fours, fours to the whole.
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        let whole = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
        value = value
            .wrapping_mul(POWERS_OF_TEN[count as usize] as i64)
            .wrapping_add(whole as i64);
        at += count as usize;
        if count < 8 {
            return (value, at);
        }
    }
    append_digits(bytes, at, value)
}

/// Copies the string that serde_json has decoded.
struct Keep<'k, 'b>(&'k mut Builder<'b>);

impl Visitor<'_> for Keep<'_, '_> {
    type Value = Span;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<Span, E> {
        Ok(self.0.keep(text))
    }
}
