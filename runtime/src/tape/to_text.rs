//! Prints JSON text while a typed value is appended to a tape.
//!
//! The checks need the value's strings in the scratch store anyway. So the text is printed right
//! there, and the tokens point into it. Only a string with escapes is there twice: first as it is,
//! for its token, and then escaped. The first copy is a *gap*, which the finished text leaves out.
//!
//! ```text
//! scratch   {"id":"a","note":b⏎"b\n"},
//! tokens           ^         ^^
//! gaps                       ^^
//! ```
//!
//! Every value is followed by a comma, and the end of a container takes back the last one.
//! Against printing a finished tape, this saves a quarter to two fifths of the instructions of `to_json`.
//!
//! On an *abridged* tape, a value that no check needs is printed, but gets no token. The generator finds
//! those values, and gives each field the depth to which it stays on the tape. That saves a tenth of
//! the time of `to_json` on small documents, and three tenths on large ones. Such a tape can only
//! accept a value. What it refuses is judged again on a whole one.

use schemabind_core::escape::{needs_escapes, push_escaped};

use super::builder::Builder;
use super::filled::Tape;
use super::scratch::Scratch;
use super::token::{Span, Store, kind};
use super::vocabulary::Word;
use crate::Number;

/// What a builder prints beside its tokens.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Printing {
    Nothing,
    /// JSON without white space.
    Compact,
    /// JSON with a line for each member and item, indented by two spaces.
    Indented,
    /// The same as `Compact`, with an exponent wherever that makes a number shorter.
    Shortest,
}

/// In place of a depth: the whole value goes on the tape.
pub const ALL: u8 = u8::MAX;

impl Builder<'_> {
    /// Gives the next values tokens only to `checked_depth`, if the tape is abridged.
    /// Returns the `tape_depth` to restore after them.
    #[inline]
    pub(crate) fn limit_tape(&mut self, checked_depth: u8) -> usize {
        let outer = self.tape_depth;
        if checked_depth != ALL && self.is_abridged {
            self.tape_depth = outer.min(self.depth + usize::from(checked_depth));
        }
        outer
    }

    /// Whether the next value gets a token.
    #[inline(always)]
    pub(crate) fn is_on_tape(&self) -> bool {
        self.depth < self.tape_depth
    }

    /// Returns whether the value that now comes gets a token. If it gets none, a container that is on
    /// the tape counts it all the same.
    #[inline(always)]
    pub(super) fn admit_value(&mut self) -> bool {
        if self.depth == self.tape_depth {
            self.count += 1;
        }
        self.is_on_tape()
    }

    /// Has all that is appended from now on printed.
    pub(crate) fn start_printing(&mut self, printing: Printing, is_abridged: bool) {
        self.printing = printing;
        self.is_abridged = is_abridged;
        self.words_as_json = self.table.json();
        // Beside the text, the gaps and the tokens each count for at most its size again.
        self.room = 3 * self.limits.max_bytes;
    }

    #[inline(always)]
    pub(super) fn prints(&self) -> bool {
        self.printing != Printing::Nothing
    }

    /// The text, ready for the next key or value.
    #[inline(always)]
    fn next_place(&mut self) -> &mut Scratch {
        // Only a colon is followed by a space, and its value stays on the line.
        if self.printing == Printing::Indented
            && self.depth > 0
            && !self.buffers.scratch.ends_with(b' ')
        {
            self.start_line(self.depth);
        }
        &mut self.buffers.scratch
    }

    #[inline(never)]
    fn start_line(&mut self, depth: usize) {
        if !self.buffers.scratch.try_push_line(2 * depth) {
            self.start_deep_line(depth);
        }
    }

    #[cold]
    fn start_deep_line(&mut self, depth: usize) {
        self.keep(&format!("\n{}", "  ".repeat(depth)));
    }

    /// Prints an opening bracket or a literal, if the builder prints.
    #[inline(always)]
    pub(super) fn print(&mut self, text: &str) {
        if self.prints() {
            self.next_place().push_str(text);
        }
    }

    /// Prints the end of the open container.
    #[inline(always)]
    pub(super) fn print_end(&mut self, kind: u8) {
        let out = &mut self.buffers.scratch;
        // No span holds a last comma, so all still end between characters.
        if out.ends_with(b',') {
            out.truncate(out.len() - 1);
            if self.printing == Printing::Indented {
                self.start_line(self.depth - 1);
            }
        }
        let end = if kind == kind::OBJECT { "}," } else { "]," };
        self.buffers.scratch.push_str(end);
    }

    #[inline(always)]
    pub(super) fn print_number(&mut self, number: Number) {
        let is_shortest = self.printing == Printing::Shortest;
        let out = self.next_place();
        let start = out.len();
        number.write(out).expect("it takes any text");
        if is_shortest {
            shorten(number, out, start);
        }
        out.push_str(",");
    }

    /// Prints a string and then `after`, which starts with its closing quote. Returns where the
    /// string stands without escapes.
    #[inline(always)]
    pub(super) fn print_string(&mut self, text: &str, after: &str) -> Span {
        let start = self.next_place().len() + 1;
        if start < self.room && self.buffers.scratch.try_push_quoted(text, after) {
            return Span::new(Store::Scratch, start, text.len());
        }
        self.print_any_string(text, after)
    }

    #[inline(never)]
    fn print_any_string(&mut self, text: &str, after: &str) -> Span {
        if !needs_escapes(text) {
            self.buffers.scratch.push_str("\"");
            let plain = self.keep(text);
            self.buffers.scratch.push_str(after);
            return plain;
        }
        let plain = self.keep(if self.is_on_tape() { text } else { "" });
        if self.has_room(text.len()) {
            if self.is_on_tape() {
                self.buffers.gaps.push(plain.start()..plain.end());
            }
            push_escaped(&mut self.buffers.scratch, text);
            self.buffers.scratch.push_str(&after[1..]);
        }
        plain
    }

    /// Prints any key. Returns where it stands without escapes.
    #[inline(never)]
    pub(crate) fn print_key(&mut self, text: &str) -> Span {
        let span = self.print_string(text, "\":");
        if self.printing == Printing::Indented {
            self.buffers.scratch.push_str(" ");
        }
        span
    }

    /// Prints the string that `word` stands for, and then `after`.
    #[inline(always)]
    pub(super) fn print_word(&mut self, word: Word, after: &str) {
        let json = self.words_as_json.get(usize::from(word));
        let out = self.next_place();
        match json {
            Some(Some(json)) => out.push_short(json, after),
            _ => self.print_long_word(word, after),
        }
    }

    #[cold]
    fn print_long_word(&mut self, word: Word, after: &str) {
        let span = self.table.span(word);
        let out = &mut self.buffers.scratch;
        push_escaped(out, &self.table.text[span.start()..span.end()]);
        out.push_str(after);
    }
}

impl Tape<'_> {
    /// The text that its builder has printed.
    pub(crate) fn printed(&self) -> String {
        let scratch = self.stores.0[Store::Scratch as usize];
        let scratch = scratch.strip_suffix(',').unwrap_or(scratch);
        let mut text = String::with_capacity(scratch.len());
        let mut start = 0;
        for gap in &self.builder.buffers.gaps {
            text.push_str(&scratch[start..gap.start]);
            start = gap.end;
        }
        text.push_str(&scratch[start..]);
        text
    }
}

/// Replaces the numeral of `number`, which ends `out`, if an exponent makes it shorter.
#[cold]
fn shorten(number: Number, out: &mut Scratch, start: usize) {
    let (is_negative, digits, exponent) = number.to_parts();
    let short = format!("{}{digits}e{exponent}", if is_negative { "-" } else { "" });
    if short.len() < out.len() - start {
        out.truncate(start);
        out.push_str(&short);
    }
}
