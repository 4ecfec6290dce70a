//! JSON text to a tape. This only finds where values start and end.

use std::hint::{cold_path, select_unpredictable};

use super::builder::Builder;
use super::containers::Open;
use super::fingerprint::{FINGERPRINT_BYTES, Fingerprint};
use super::marks::Marks;
use super::token::{Key, Span, Store, Token, kind};
use crate::scan::without_byte_order_mark;

/// The position after what was read, or `None` once the document is refused.
type After = Option<usize>;

/// A short key with its quotes, its colon and the next byte.
const WINDOW: usize = FINGERPRINT_BYTES + 4;

/// The last window of a text, and then zeros, so that a window may reach past the end.
type Tail = [u8; 2 * WINDOW];

impl<'b> Builder<'b> {
    /// Appends the one document that `bytes` hold.
    #[inline]
    pub(crate) fn read_text(&mut self, bytes: &'b [u8]) {
        if bytes.len() > self.limits.max_bytes {
            return self.refuse_at(0, None, "maxBytes", self.limits.too_large());
        }
        let bytes = without_byte_order_mark(bytes);
        let mut buffer = std::mem::take(&mut self.buffers.marks);
        let Some((text, marks)) = Marks::of(bytes, &mut buffer, self.buffers.epoch as usize) else {
            return self.refuse_encoding(bytes);
        };
        self.input = text;
        if self.document(bytes, marks) != Some(bytes.len()) && self.refusal.is_none() {
            self.refuse_syntax();
        }
        self.buffers.keep_marks(buffer);
    }

    /// Reads one value. The outer loop starts a value, and the inner one reads what follows it:
    /// a comma, or the ends of any number of containers.
    #[inline(never)]
    fn document(&mut self, bytes: &[u8], marks: Marks) -> After {
        let mut tail = [0; _];
        copy_end(bytes, &mut tail);
        // `inside` is the kind of the innermost open container.
        let mut inside = 0;
        let mut at = 0;
        let closer = |kind| if kind == kind::OBJECT { b'}' } else { b']' };
        loop {
            let (key, first);
            (key, first, at) = if inside == kind::OBJECT {
                self.member_key(bytes, &tail, marks, at)?
            } else {
                let (first, at) = next_byte(bytes, at);
                (Key::none(at), first, at)
            };
            if first == b'"' {
                at = self.string(bytes, marks, at, |this, text| {
                    this.push(Token::string(text, key))
                })?;
            } else if matches!(first, b'[' | b'{') {
                let kind = if first == b'{' {
                    kind::OBJECT
                } else {
                    kind::ARRAY
                };
                let next;
                (next, at) = next_byte(bytes, at + 1);
                // An empty container is never opened, which saves 8% of checking a document with many.
                // One that is too deep is, since opening refuses it.
                if next != closer(kind) || self.depth == self.limits.max_depth {
                    inside = self.open(kind, key)?.kind;
                    continue;
                }
                self.push(Token::new(kind, 1, key));
                at += 1;
            } else {
                at = self.bare_value(bytes, first, at, key)?;
            }
            loop {
                let (next, here) = next_byte(bytes, at);
                at = here + 1;
                match next {
                    _ if inside == 0 => return Some(here),
                    b',' => break,
                    _ if next == closer(inside) => self.close_token(Open { kind: inside }),
                    _ => return None,
                }
                inside = self.open_kind();
            }
        }
    }

    /// The next key from `at` on, and the first byte of its value with its position.
    #[inline(always)]
    fn member_key(
        &mut self,
        bytes: &[u8],
        tail: &Tail,
        marks: Marks,
        mut at: usize,
    ) -> Option<(Key, u8, usize)> {
        let mut window = key_window(bytes, at, tail)?;
        if window[0] != b'"' {
            cold_path();
            let (b'"', quote) = after_space(bytes, at) else {
                return None;
            };
            at = quote;
            window = key_window(bytes, at, tail)?;
        }
        // The first mark ends a plain key. The extra bit stops the count for a long one.
        let len = (marks.from(at + 1) | 1 << FINGERPRINT_BYTES).trailing_zeros() as usize;
        let chunk = window[1..].first_chunk()?;
        if window[len + 1..len + 3] != *b"\":" {
            cold_path();
            let (first, at) = next_byte(bytes, self.rare_key(marks, at)?);
            return Some((self.key, first, at));
        }
        let word = self.look_up_key(Fingerprint::of_first(len, chunk), &chunk[..len]);
        let key = Key::new(word, Span::new(Store::Input, at + 1, len));
        let (mut first, mut at) = (window[len + 3], at + len + 3);
        if first <= b' ' {
            cold_path();
            (first, at) = after_space(bytes, at);
        }
        Some((key, first, at))
    }

    /// Sets the key to one that is long, has escapes, or stands apart from its colon.
    #[inline(never)]
    fn rare_key(&mut self, marks: Marks, at: usize) -> After {
        let bytes = self.input.as_bytes();
        let mut is_escaped = false;
        let after = self.string(bytes, marks, at, |this, text| {
            let spelling = this.stores().text(text).as_bytes();
            let fingerprint = Fingerprint::of(spelling);
            this.key = Key::new(this.table.find(fingerprint, spelling), text);
            this.note_key(fingerprint);
            is_escaped = !text.is_in(Store::Input);
        })?;
        if is_escaped {
            self.buffers
                .escaped_keys
                .push((self.buffers.tokens.len(), after));
        }
        let (next, colon) = next_byte(bytes, after);
        (next == b':').then_some(colon + 1)
    }

    /// Hands `take` the string whose opening quote is at `at`.
    #[inline(always)]
    fn string(
        &mut self,
        bytes: &[u8],
        marks: Marks,
        at: usize,
        take: impl FnOnce(&mut Self, Span),
    ) -> After {
        let start = at + 1;
        let end = marks.next(start);
        if bytes.get(end) == Some(&b'"') {
            take(self, Span::new(Store::Input, start, end - start));
            return Some(end + 1);
        }
        cold_path();
        let (text, after) = self.escaped(marks, start, end)?;
        take(self, text);
        Some(after)
    }

    /// A value with no quotes or brackets around it.
    #[inline(always)]
    fn bare_value(&mut self, bytes: &[u8], first: u8, at: usize, key: Key) -> After {
        // Digits and the minus sign come before all letters.
        if first <= b'9' {
            return self.numeral(bytes, first, at, key);
        }
        // Which of the two booleans comes is hard to predict, so they take the same way.
        let end = small(at) + 4 + usize::from(first == b'f');
        let last = u32::from_le_bytes(*bytes.get(end - 4..end)?.first_chunk()?);
        let [for_true, for_false, for_null] =
            [*b"true", *b"alse", *b"null"].map(u32::from_le_bytes);
        if last == select_unpredictable(first == b'f', for_false, for_true) {
            self.push(Token::new(kind::BOOLEAN, (first == b't').into(), key));
        } else if first == b'n' && last == for_null {
            self.push(Token::new(kind::NULL, 0, key));
        } else {
            return None;
        }
        Some(end)
    }
}

/// Puts the end of the text before the zeros of `tail`.
#[inline(always)]
fn copy_end(bytes: &[u8], tail: &mut Tail) {
    match bytes.last_chunk::<WINDOW>() {
        Some(last) => tail[..WINDOW].copy_from_slice(last),
        None => tail[WINDOW - bytes.len()..WINDOW].copy_from_slice(bytes),
    }
}

/// The window at `at`, padded with zeros.
#[inline(always)]
fn key_window<'w>(bytes: &'w [u8], at: usize, tail: &'w Tail) -> Option<&'w [u8; WINDOW]> {
    let end = small(at) + WINDOW;
    match bytes.get(small(at)..end) {
        Some(window) => window.first_chunk(),
        None => {
            cold_path();
            tail.get(end - bytes.len()..)?.first_chunk()
        }
    }
}

/// No text has 4 GiB, and saying so spares the checks for overflow.
#[inline(always)]
fn small(position: usize) -> usize {
    position as u32 as usize
}

/// The first byte from `at` on that is not white space, or zero at the end, and its position.
#[inline(always)]
pub(super) fn next_byte(bytes: &[u8], at: usize) -> (u8, usize) {
    match bytes.get(at) {
        Some(&byte) if byte > b' ' => (byte, at),
        _ => {
            cold_path();
            after_space(bytes, at)
        }
    }
}

#[inline(always)]
fn after_space(bytes: &[u8], mut at: usize) -> (u8, usize) {
    const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
    loop {
        match bytes.get(at) {
            Some(&byte) if byte > b' ' => return (byte, at),
            Some(b' ' | b'\n' | b'\r' | b'\t') => at += 1,
            _ => return (0, at),
        }
        // Indentation is skipped up to eight spaces at a time.
        if let Some(eight) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
            at += (u64::from_le_bytes(*eight) ^ SPACES).trailing_zeros() as usize / 8;
        }
    }
}
