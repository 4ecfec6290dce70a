//! Appends values and keys to a tape.

use super::buffers::{BorrowedBuffers, Buffers};
use super::fingerprint::Fingerprint;
use super::node::Node;
use super::scratch::Short;
use super::to_text::{ALL, Printing};
use super::token::{Key, Span, Store, Stores, Token, kind};
use super::vocabulary::{OTHER, Table, Vocabulary, Word};
use crate::limits::Limits;
use crate::number::{Num, Number, NumberError};

/// Why a tape could not be filled.
pub(crate) struct Refusal {
    pub keyword: &'static str,
    pub message: String,
    /// The token at fault.
    pub token: usize,
    /// Where in the input text, if the token does not say.
    pub offset: Option<usize>,
}

/// Appends values to a tape. After a refusal, what it appends is never looked at.
///
/// The methods that generated writers call are not inlined, which keeps those small.
pub struct Builder<'b> {
    pub(super) buffers: &'b mut Buffers,
    pub(super) table: &'static Table,
    /// The text that is being read; empty for other input.
    pub(super) input: &'b str,
    /// The number that its first line has in the file.
    pub(crate) first_line: usize,
    pub(crate) limits: Limits,
    pub(super) has_floats: bool,
    /// Whether [`Self::number`] has been given one that [is awkward](Self::is_awkward).
    pub(super) was_given_awkward_number: bool,
    /// The most that the scratch store and the tokens may count for together.
    pub(super) room: usize,
    pub(super) printing: Printing,
    /// Whether the values that no check needs are only printed.
    pub(crate) is_abridged: bool,
    /// The words as they are printed, by number.
    pub(super) words_as_json: &'static [Option<Short>],
    /// A value inside this many containers is printed and counted, but gets no token.
    pub(crate) tape_depth: usize,
    /// The key of the next value.
    pub(super) key: Key,
    /// The token of the innermost open container.
    pub(super) container: usize,
    /// The children of that container, so far.
    pub(super) count: usize,
    /// Their kinds.
    pub(super) kinds: u8,
    /// The number of open containers.
    pub(super) depth: usize,
    pub(crate) refusal: Option<Box<Refusal>>,
}

impl<'b> Builder<'b> {
    #[inline]
    pub(crate) fn new(
        buffers: &'b mut BorrowedBuffers,
        vocabulary: &'static Vocabulary,
        limits: Limits,
        has_floats: bool,
    ) -> Self {
        // Spans have 32 bits, and `Stores::text` is sound only while they suffice.
        assert!(
            limits.max_bytes <= Limits::LARGEST_MAX_BYTES,
            "`maxBytes` is over 1 GiB"
        );
        Self {
            buffers: buffers.get(),
            table: vocabulary.table(),
            input: "",
            first_line: 1,
            limits,
            has_floats,
            was_given_awkward_number: false,
            room: limits.max_bytes,
            printing: Printing::Nothing,
            is_abridged: false,
            words_as_json: &[],
            tape_depth: usize::MAX,
            key: Key::none(0),
            container: usize::MAX,
            count: 0,
            kinds: 0,
            depth: 0,
            refusal: None,
        }
    }

    #[inline]
    pub(super) fn stores(&self) -> Stores<'_> {
        Stores([
            self.input,
            self.buffers.scratch.as_str(),
            &self.table.text,
            "",
        ])
    }

    /// Refuses the document at `token`. Only the first refusal counts; later ones may follow from it.
    #[cold]
    pub(super) fn refuse_at(
        &mut self,
        token: usize,
        offset: Option<usize>,
        keyword: &'static str,
        message: String,
    ) {
        self.refusal.get_or_insert_with(|| {
            Box::new(Refusal {
                keyword,
                message,
                token,
                offset,
            })
        });
    }

    /// Puts a placeholder for a value that cannot be had, and refuses the document there.
    #[cold]
    pub fn refuse(&mut self, keyword: &'static str, message: String) {
        self.refuse_at(self.buffers.tokens.len(), None, keyword, message);
        self.null();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, token: Token) {
        self.count += 1;
        self.kinds |= token.kind;
        self.buffers.tokens.push(token);
    }

    /// Appends `null`.
    pub fn null(&mut self) {
        self.print("null,");
        if self.admit_value() {
            self.push(Token::new(kind::NULL, 0, self.key));
        }
    }

    /// Appends a boolean.
    pub fn bool(&mut self, value: bool) {
        if value {
            self.print("true,");
        } else {
            self.print("false,");
        }
        if self.admit_value() {
            self.push(Token::new(kind::BOOLEAN, value.into(), self.key));
        }
    }

    /// Appends a number.
    #[inline]
    pub fn number(&mut self, number: Number) {
        match number.0 {
            Num::Int(int) => self.integer(int),
            _ => self.other_number(&number),
        }
    }

    #[inline(never)]
    fn integer(&mut self, int: i64) {
        self.was_given_awkward_number |= self.is_awkward(int.into());
        if self.prints() {
            self.print_number(int.into());
        }
        if self.admit_value() {
            self.push(Token::integer(int, self.key));
        }
    }

    #[inline(never)]
    fn other_number(&mut self, number: &Number) {
        let short = match number.0 {
            Num::Decimal(decimal) => decimal.as_short_fraction(),
            Num::Int(_) | Num::Float(_) => None,
        };
        // If a short fraction is whole, it is within `i64`.
        if short.is_none() || self.has_floats {
            self.was_given_awkward_number |= self.is_awkward(*number);
        }
        if self.prints() {
            self.print_number(*number);
        }
        if self.admit_value() {
            match short {
                Some((digits, places)) => self.push(Token::decimal(digits, places, self.key)),
                None => self.push_number(*number),
            }
        }
    }

    /// Whether a field might refuse a number that its schema accepts: an integer beyond `i64`, or
    /// one that an `f64` would round.
    #[inline(always)]
    pub(super) fn is_awkward(&self, number: Number) -> bool {
        (number.is_integer() && !number.is_i64()) || (self.has_floats && !number.survives_double())
    }

    /// Appends a number to a builder that does not print.
    #[inline(always)]
    pub(super) fn push_number(&mut self, number: Number) {
        match number.0 {
            Num::Int(int) => self.push(Token::integer(int, self.key)),
            Num::Float(float) => self.push(Token::double(float, self.key)),
            Num::Decimal(decimal) => match decimal.as_short_fraction() {
                Some((digits, fraction_len)) => {
                    self.push(Token::decimal(digits, fraction_len, self.key))
                }
                None => self.long_number(number),
            },
        }
    }

    fn long_number(&mut self, number: Number) {
        let index = self.buffers.long_numbers.len();
        self.buffers.long_numbers.push(number);
        self.push(Token::long_number(number, index, self.key));
    }

    #[inline]
    pub(crate) fn number_or_refusal(&mut self, number: Result<Number, NumberError>) {
        match number {
            Ok(number) => self.number(number),
            Err(cause) => self.refuse_number(cause),
        }
    }

    #[cold]
    fn refuse_number(&mut self, cause: NumberError) {
        self.refuse("json", cause.to_string());
    }

    /// Appends a string.
    pub fn text(&mut self, text: &str) {
        if !self.prints() {
            return self.push_text(text);
        }
        let span = self.print_string(text, "\",");
        if self.admit_value() {
            self.push(Token::string(span, self.key));
        }
    }

    /// The same for a builder that does not print.
    #[inline]
    pub(super) fn push_text(&mut self, text: &str) {
        let span = self.keep(text);
        self.push(Token::string(span, self.key));
    }

    /// Appends the string that `word` stands for.
    pub fn word(&mut self, word: Word) {
        if self.prints() {
            self.print_word(word, ",");
        }
        if self.admit_value() {
            let token = Token::string(self.table.span(word), self.key);
            token.word.set(word);
            self.push(token);
        }
    }

    /// Notes that the known type `source` has written the scalar that has just been appended.
    #[inline]
    pub(crate) fn note_source(&mut self, source: u8) {
        if self.is_on_tape()
            && let Some(token) = self.buffers.tokens.last_mut()
        {
            token.set_source(source);
        }
    }

    /// Demands that the next value satisfies `branch`, since it is written as that variant of a union.
    pub fn variant(&mut self, branch: fn(Node) -> bool) -> &mut Self {
        let token = self.buffers.tokens.len();
        self.buffers.variants.push((token, branch));
        self
    }

    /// The same for the open object, whose next members are those of a variant.
    pub fn variant_members(&mut self, branch: fn(Node) -> bool) {
        self.buffers.variants.push((self.container, branch));
    }

    /// Sets the key of the next value to a name that the open object does not have yet.
    pub fn key(&mut self, word: Word) -> &mut Self {
        self.start_field(word, ALL);
        self
    }

    /// The same, for a value that gets tokens only to `checked_depth`. Returns the `tape_depth` to restore.
    pub(crate) fn start_field(&mut self, word: Word, checked_depth: u8) -> usize {
        let outer = self.limit_tape(checked_depth);
        if self.is_on_tape() {
            self.key = Key::new(word, self.table.span(word));
        }
        match self.printing {
            Printing::Nothing => {}
            Printing::Indented => self.print_word(word, ": "),
            Printing::Compact | Printing::Shortest => self.print_word(word, ":"),
        }
        outer
    }

    /// Sets the key of the next value to any name, and returns its word.
    #[inline(never)]
    pub fn key_text(&mut self, text: &str) -> Word {
        let word = self.look_up_key(Fingerprint::of(text.as_bytes()), text.as_bytes());
        let span = match word {
            _ if self.prints() => self.print_key(text),
            OTHER => self.keep(text),
            _ => self.table.span(word),
        };
        self.key = Key::new(word, span);
        word
    }

    /// The word that `text` spells.
    pub(crate) fn word_of(&self, text: &str) -> Word {
        self.table.find_apart(text.as_bytes())
    }

    #[inline(always)]
    pub(super) fn look_up_key(&mut self, fingerprint: Fingerprint, text: &[u8]) -> Word {
        self.note_key(fingerprint);
        self.table.find(fingerprint, text)
    }

    /// Copies a string to the scratch store, unless the document is then too large.
    #[inline]
    pub(super) fn keep(&mut self, text: &str) -> Span {
        let start = self.buffers.scratch.len();
        if self.has_room(text.len()) {
            self.buffers.scratch.push_str(text);
        }
        Span::new(Store::Scratch, start, self.buffers.scratch.len() - start)
    }

    /// Whether the document can grow by `bytes`. Its text has at least a byte for each token.
    #[inline]
    pub(crate) fn has_room(&mut self, bytes: usize) -> bool {
        let fits = self.buffers.scratch.len() + self.buffers.tokens.len() + bytes <= self.room;
        if !fits {
            self.refuse_at(0, None, "maxBytes", self.limits.too_large());
        }
        fits
    }
}
