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
//! A value that no check needs is printed, but gets no token. The generator finds those values, and
//! gives each field the depth to which it stays on the tape. That saves a tenth of the time
//! of `to_json` on small documents, and three tenths on large ones.

use schemabind_core::escape::{needs_escapes, push_escaped};

use super::builder::Builder;
use super::filled::Tape;
use super::token::{Span, Store, kind};
use super::vocabulary::Word;
use crate::Number;

/// What a builder prints beside its tokens.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Printing {
    Nothing,
    /// JSON without white space.
    Compact,
    /// The same, and every value gets a token.
    Whole,
    /// The same as `Compact`, with an exponent wherever that makes a number shorter.
    Shortest,
}

/// In place of a depth: the whole value goes on the tape.
pub const ALL: u8 = u8::MAX;

impl Builder<'_> {
    /// Gives the next values tokens only to `checked_depth`, if the builder prints.
    /// Returns the `tape_depth` to restore after them.
    #[inline]
    pub(crate) fn limit_tape(&mut self, checked_depth: u8) -> usize {
        let outer = self.tape_depth;
        if checked_depth != ALL && self.prints() && self.printing != Printing::Whole {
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
    pub(crate) fn start_printing(&mut self, printing: Printing) {
        self.printing = printing;
        // Beside the text, the gaps and the tokens each count for at most its size again.
        self.room = 3 * self.limits.max_bytes;
    }

    #[inline(always)]
    pub(super) fn prints(&self) -> bool {
        self.printing != Printing::Nothing
    }

    /// Prints punctuation or a literal, if the builder prints.
    #[inline(always)]
    pub(super) fn print(&mut self, text: &str) {
        if self.prints() {
            self.buffers.scratch.push_str(text);
        }
    }

    /// Prints the end of the open container.
    #[inline]
    pub(super) fn print_end(&mut self, kind: u8) {
        let out = &mut self.buffers.scratch;
        // One ASCII byte takes the place of another, so every span still ends between characters.
        if out.ends_with(',') {
            out.pop();
        }
        out.push_str(if kind == kind::OBJECT { "}," } else { "]," });
    }

    #[inline]
    pub(super) fn print_number(&mut self, number: Number) {
        let out = &mut self.buffers.scratch;
        let start = out.len();
        number.write(out).expect("a `String` takes any text");
        if self.printing == Printing::Shortest {
            shorten(number, out, start);
        }
        out.push(',');
    }

    /// Prints a string and then `separator`. Returns where the string stands without escapes.
    #[inline(always)]
    pub(super) fn print_string(&mut self, text: &str, separator: char) -> Span {
        if needs_escapes(text) || !self.has_room(text.len()) {
            return self.print_with_escapes(text, separator);
        }
        let out = &mut self.buffers.scratch;
        out.push('"');
        let start = out.len();
        out.push_str(text);
        out.push_str(if separator == ':' { "\":" } else { "\"," });
        Span::new(Store::Scratch, start, text.len())
    }

    #[inline(never)]
    fn print_with_escapes(&mut self, text: &str, separator: char) -> Span {
        let plain = self.keep(if self.is_on_tape() { text } else { "" });
        if self.has_room(text.len()) {
            if self.is_on_tape() {
                self.buffers.gaps.push(plain.start()..plain.end());
            }
            push_escaped(&mut self.buffers.scratch, text);
            self.buffers.scratch.push(separator);
        }
        plain
    }

    /// Prints the string that `word` stands for, and then `separator`.
    #[inline(always)]
    pub(super) fn print_word(&mut self, word: Word, separator: char) {
        self.buffers.scratch.push_str(self.table.json(word));
        self.buffers.scratch.push(separator);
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
fn shorten(number: Number, out: &mut String, start: usize) {
    let (is_negative, digits, exponent) = number.to_parts();
    let short = format!("{}{digits}e{exponent}", if is_negative { "-" } else { "" });
    if short.len() < out.len() - start {
        out.replace_range(start.., &short);
    }
}
