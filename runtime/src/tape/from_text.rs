//! JSON text to a tape.
//!
//! This only finds where values start and end. serde_json decodes the rare escapes and words syntax errors,
//! and the standard library reads decimals.

use serde_core::de::{Deserializer, IgnoredAny, Visitor};

use super::builder::Builder;
use super::plain_run::plain_run_end;
use super::token::{Key, Slice, Store, Token, kind};
use super::vocabulary::Print;
use crate::number::Num;

/// The position after what was read, or `None` once the document is refused.
type After = Option<usize>;

impl<'b> Builder<'b> {
    /// Appends the one document that `bytes` hold.
    pub(crate) fn read_text(&mut self, bytes: &'b [u8]) {
        if bytes.len() > self.limits.max_bytes {
            return self.refuse_at(0, None, "maxBytes", self.limits.too_large());
        }
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        match simdutf8::basic::from_utf8(bytes) {
            Ok(text) => self.input = text,
            Err(_) => return self.refuse_encoding(bytes),
        }
        let (first, at) = next_byte(bytes, 0);
        let end = self
            .any_value(bytes, first, at, Key::none(at))
            .map(|at| next_byte(bytes, at).1);
        if end != Some(bytes.len()) && self.refusal.is_none() {
            self.refuse_syntax();
        }
    }

    #[inline(always)]
    fn any_value(&mut self, bytes: &[u8], first: u8, at: usize, key: Key) -> After {
        if first == b'"' {
            let end = plain_run_end(bytes, at + 1);
            if bytes.get(end) != Some(&b'"') {
                return self.escaped_value(at + 1, end, key);
            }
            self.buffers
                .tokens
                .push(Token::string(in_input(at + 1, end), key));
            return Some(end + 1);
        }
        let mut literal = |spelling: &[u8], kind, payload| {
            self.buffers.tokens.push(Token::new(kind, payload, key));
            (bytes.get(at..at + spelling.len())? == spelling).then_some(at + spelling.len())
        };
        match first {
            b'{' => self.members(bytes, at + 1, key),
            b'[' => self.items(bytes, at + 1, key),
            b't' => literal(b"true", kind::BOOLEAN, 1),
            b'f' => literal(b"false", kind::BOOLEAN, 0),
            b'n' => literal(b"null", kind::NULL, 0),
            _ => self.numeral(bytes, at, key),
        }
    }

    #[inline(never)]
    fn items(&mut self, bytes: &[u8], at: usize, key: Key) -> After {
        let (array, mut count) = (self.start(kind::ARRAY, key)?, 0);
        let (mut next, mut at) = next_byte(bytes, at);
        if next != b']' {
            loop {
                count += 1;
                (next, at) = next_byte(bytes, self.any_value(bytes, next, at, Key::none(at))?);
                match next {
                    b',' => (next, at) = next_byte(bytes, at + 1),
                    b']' => break,
                    _ => return None,
                }
            }
        }
        self.end(array, count, false);
        Some(at + 1)
    }

    #[inline(never)]
    fn members(&mut self, bytes: &[u8], at: usize, key: Key) -> After {
        let (object, mut count, mut doubt) = (self.start(kind::OBJECT, key)?, 0, false);
        let (mut next, mut at) = next_byte(bytes, at);
        if next != b'}' {
            loop {
                if next != b'"' {
                    return None;
                }
                let (start, end) = (at + 1, plain_run_end(bytes, at + 1));
                let (key, after) = if bytes.get(end) == Some(&b'"') {
                    let (word, may_repeat) = self.look_up_key(
                        object,
                        Print::within(bytes, start, end),
                        bytes.get(start..end)?,
                    );
                    doubt |= may_repeat;
                    (Key::new(word, in_input(start, end)), end + 1)
                } else {
                    doubt = true;
                    self.escaped_key(start, end)
                        .map(|after| (self.key, after))?
                };
                let (b':', colon) = next_byte(bytes, after) else {
                    return None;
                };
                count += 1;
                (next, at) = next_byte(bytes, colon + 1);
                (next, at) = next_byte(bytes, self.any_value(bytes, next, at, key)?);
                match next {
                    b',' => (next, at) = next_byte(bytes, at + 1),
                    b'}' => break,
                    _ => return None,
                }
            }
        }
        self.end(object, count, doubt);
        Some(at + 1)
    }

    #[cold]
    fn escaped_key(&mut self, start: usize, escape: usize) -> After {
        let (text, after) = self.escaped(start, escape)?;
        let key = self.stores().text(text).as_bytes();
        self.key = Key::new(self.table.find(Print::of(key), key), text);
        self.buffers
            .escaped_keys
            .push((self.buffers.tokens.len(), after));
        Some(after)
    }

    #[inline(never)]
    fn escaped_value(&mut self, start: usize, escape: usize, key: Key) -> After {
        let (text, after) = self.escaped(start, escape)?;
        self.buffers.tokens.push(Token::string(text, key));
        Some(after)
    }

    /// Keeps the string from `start`, which is plain up to `end`.
    #[inline]
    fn escaped(&mut self, start: usize, mut end: usize) -> Option<(Slice, usize)> {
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
            (run, end) = (end + 2, plain_run_end(input.as_bytes(), end + 2));
        }
        scratch.truncate(kept);
        self.with_rare_escape(start, end)
    }

    #[inline(never)]
    fn with_rare_escape(&mut self, start: usize, mut end: usize) -> Option<(Slice, usize)> {
        let input = self.input;
        while *input.as_bytes().get(end)? == b'\\' {
            end = plain_run_end(input.as_bytes(), end + 2);
        }
        match serde_json::Deserializer::from_str(input.get(start - 1..=end)?)
            .deserialize_str(Keep(self))
        {
            Ok(text) => Some((text, end + 1)),
            Err(error) => self.refuse_text(start - 1, without_position(&error)),
        }
    }

    #[inline(never)]
    fn numeral(&mut self, bytes: &[u8], start: usize, key: Key) -> After {
        self.key = key;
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
        if at - digits < 19 && !matches!(bytes.get(at), Some(b'.' | b'e' | b'E')) {
            self.number(Num::Int(if negative { -magnitude } else { magnitude }));
            return Some(at);
        }
        let after_digits = |from: usize| {
            let count = bytes
                .get(from..)?
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            (count > 0).then_some(from + count)
        };
        if bytes.get(at) == Some(&b'.') {
            at = after_digits(at + 1)?;
        }
        if matches!(bytes.get(at), Some(b'e' | b'E')) {
            at =
                after_digits(at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-'))))?;
        }
        match Num::parse(self.input.get(start..at)?) {
            Ok(number) => self.number(number),
            Err(cause) => self.refuse("json", cause.to_owned()),
        }
        Some(at)
    }

    #[cold]
    fn refuse_text<T>(&mut self, offset: usize, message: String) -> Option<T> {
        self.refuse_at(0, Some(offset), "json", message);
        None
    }

    #[cold]
    fn refuse_encoding(&mut self, bytes: &'b [u8]) {
        self.input = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        self.refuse_text::<()>(self.input.len(), "the text is not UTF-8".to_owned());
    }

    #[cold]
    fn refuse_syntax(&mut self) {
        let (offset, message) = match serde_json::from_str::<IgnoredAny>(self.input) {
            Err(error) => {
                let lines = self
                    .input
                    .split_inclusive('\n')
                    .take(error.line().saturating_sub(1));
                (
                    lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1),
                    without_position(&error),
                )
            }
            Ok(_) => (0, "the text is not JSON".to_owned()),
        };
        self.refuse_text::<()>(offset, message);
    }
}

/// The first byte from `at` on that is not white space, or zero at the end, and its position.
#[inline(always)]
pub(super) fn next_byte(bytes: &[u8], at: usize) -> (u8, usize) {
    match bytes.get(at) {
        Some(&byte) if byte > b' ' => (byte, at),
        _ => after_space(bytes, at),
    }
}

#[inline(never)]
fn after_space(bytes: &[u8], mut at: usize) -> (u8, usize) {
    const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
    loop {
        match bytes.get(at) {
            Some(&byte) if byte > b' ' => return (byte, at),
            Some(b' ' | b'\n' | b'\r' | b'\t') => at += 1,
            _ => return (0, at),
        }
        // Indentation.
        if let Some(eight) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
            at += (u64::from_le_bytes(*eight) ^ SPACES).trailing_zeros() as usize / 8;
        }
    }
}

#[inline(always)]
fn in_input(start: usize, end: usize) -> Slice {
    Slice::new(Store::Input, start, end - start)
}

fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    format!(
        "the text is not JSON: {}",
        message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause)
    )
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
