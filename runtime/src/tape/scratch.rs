//! The tape's own text: a `String` that is made for many short pieces.
//!
//! The bytes after its end are initialised too. So a short piece is written with a few stores of
//! fixed size, whatever its length, and the end then moves past as many bytes as count. Against a
//! `String`, with a call of `memcpy` for each piece, that saves a third of the work of `to_json`.
//!
//! ```text
//! bytes   {"id":7,"name":░░░░░░░░░░░░░░░░░░░░░░░░░
//!                 ├─ stored ─────────────┤
//!                        ^ len
//! ```

use std::fmt;

use schemabind_core::escape::needs_escapes;

/// The bytes after the end that one piece may use.
const WINDOW: usize = 2 * Short::SIZE;

#[derive(Default)]
pub(super) struct Scratch {
    /// Those before `len` are UTF-8, since each method appends whole strings or ASCII.
    bytes: Vec<u8>,
    len: usize,
}

/// A string in an array of fixed size, whose last byte is its length.
#[derive(Clone, Copy)]
pub(super) struct Short([u8; Short::SIZE]);

impl Short {
    const SIZE: usize = 32;

    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [text.len() as u8; Self::SIZE];
        let start = bytes[..Self::SIZE - 1].get_mut(..text.len())?;
        start.copy_from_slice(text.as_bytes());
        Some(Self(bytes))
    }
}

impl Scratch {
    #[inline]
    #[allow(unsafe_code)]
    pub fn as_str(&self) -> &str {
        let bytes = self.bytes.get(..self.len).unwrap_or_default();
        // SAFETY: see the field `bytes`.
        unsafe { str::from_utf8_unchecked(bytes) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    #[inline]
    pub fn ends_with(&self, ascii: u8) -> bool {
        self.bytes.get(self.len.wrapping_sub(1)) == Some(&ascii)
    }

    /// Keeps the first `len` bytes, if they end between characters.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if self.as_str().is_char_boundary(len) {
            self.len = len;
        }
    }

    /// The `count` bytes after the end.
    #[inline(always)]
    fn spare(&mut self, count: usize) -> &mut [u8] {
        // No store reaches 4 GiB, and saying so spares the checks for overflow.
        let wanted = self.len as u32 as usize..self.len as u32 as usize + count;
        if wanted.end > self.bytes.len() {
            return self.grow(count);
        }
        &mut self.bytes[wanted]
    }

    #[cold]
    fn grow(&mut self, count: usize) -> &mut [u8] {
        // The capacity doubles, but only a little of it is touched ahead of its use.
        let end = self.len + count;
        self.bytes.resize(end + end.clamp(256, 4096), 0);
        &mut self.bytes[self.len..end]
    }

    #[inline(always)]
    fn window(&mut self) -> &mut [u8; WINDOW] {
        let spare = self.spare(WINDOW).first_chunk_mut();
        spare.expect("it has that length")
    }

    #[inline(always)]
    pub fn push_str(&mut self, text: &str) {
        self.spare(text.len()).copy_from_slice(text.as_bytes());
        self.len += text.len();
    }

    /// Appends `text`, and then `after`, which has at most two bytes.
    #[inline(always)]
    pub fn push_short(&mut self, text: &Short, after: &str) {
        let len = usize::from(text.0[Short::SIZE - 1]) % Short::SIZE;
        let window = self.window();
        window[..Short::SIZE].copy_from_slice(&text.0);
        window[len..len + after.len()].copy_from_slice(after.as_bytes());
        self.len += len + after.len();
    }

    /// Appends a line feed and `spaces`, if those are few.
    #[inline(always)]
    pub fn try_push_line(&mut self, spaces: usize) -> bool {
        const LINE: &[u8; Short::SIZE] = b"\n                               ";
        if spaces < LINE.len() {
            self.window()[..LINE.len()].copy_from_slice(LINE);
            self.len += 1 + spaces;
        }
        spaces < LINE.len()
    }

    /// Appends a quote, `text` and `after`, if `text` is short and needs no escapes.
    #[inline(always)]
    pub fn try_push_quoted(&mut self, text: &str, after: &str) -> bool {
        if text.len() > 48 || needs_escapes(text) {
            return false;
        }
        let (from, len) = (text.as_bytes(), text.len());
        let [quote, to @ ..] = self.window();
        *quote = b'"';
        // Copies that overlap stand in for a loop.
        let mut copy = |at: usize, size: usize| {
            to[at..at + size].copy_from_slice(&from[at..at + size]);
        };
        match len {
            16.. => _ = (copy(0, 16), copy(len / 2 - 8, 16), copy(len - 16, 16)),
            8.. => _ = (copy(0, 8), copy(len - 8, 8)),
            4.. => _ = (copy(0, 4), copy(len - 4, 4)),
            1.. => _ = (copy(0, 1), copy(len / 2, 1), copy(len - 1, 1)),
            0 => {}
        }
        to[len..len + after.len()].copy_from_slice(after.as_bytes());
        self.len += 1 + len + after.len();
        true
    }
}

impl fmt::Write for Scratch {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_every_length_are_appended_as_a_string_would_have_them() {
        let (mut scratch, mut expected) = (Scratch::default(), String::new());
        let letters = "abcdefghijklmnopqrstuvwxyz".repeat(3);
        for text in (0..70).flat_map(|len| [letters[..len].into(), format!("é{}", &letters[..len])])
        {
            if scratch.try_push_quoted(&text, "\",") {
                expected += &format!("\"{text}\",");
            }
            if let Some(short) = Short::new(&text) {
                scratch.push_short(&short, ": ");
                expected += &format!("{text}: ");
            }
            if scratch.try_push_line(text.len()) {
                expected += &format!("\n{}", " ".repeat(text.len()));
            }
        }
        assert_eq!(scratch.as_str(), expected);
    }
}
