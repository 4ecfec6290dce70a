//! Looking at the values on a filled tape.

use super::filled::Tape;
use super::fingerprint::{FINGERPRINT_BYTES, Fingerprint};
use super::token::{Siblings, Token, kind};
use super::vocabulary::{NOT_LOOKED_UP, Word};
use crate::number::Number;

/// One value of a document, or the absence of one.
///
/// Asking a value for what its kind does not have gives nothing: an empty text, no items, no members.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) tape: &'a Tape<'a>,
    pub(super) token: &'a Token,
}

impl<'a> Node<'a> {
    /// Its bit in [`kind`], or 0 if it is absent.
    #[inline]
    pub fn kind(self) -> u8 {
        self.token.kind
    }

    /// Whether it is of one of `kinds`.
    #[inline]
    pub fn has(self, kinds: u8) -> bool {
        self.token.kind & kinds != 0
    }

    /// Whether there is a value.
    #[inline]
    pub fn exists(self) -> bool {
        self.token.kind != 0
    }

    /// A value that is not there.
    #[inline]
    pub fn absent(self) -> Self {
        Self {
            token: &self.tape.absent,
            ..self
        }
    }

    /// This value if it is there and `holds`, and else an absent one.
    #[inline]
    pub fn provided(self, holds: fn(Node) -> bool) -> Self {
        if self.exists() && holds(self) {
            self
        } else {
            self.absent()
        }
    }

    /// Whether it is `true`.
    #[inline]
    pub fn is_true(self) -> bool {
        self.token.is_true()
    }

    /// The number that it is.
    #[inline(always)]
    pub fn number(self) -> Option<Number> {
        self.token.as_number(self.tape.long_numbers)
    }

    /// The string that it is.
    #[inline]
    pub fn text(self) -> &'a str {
        if self.has(kind::STRING) {
            self.tape.stores.text(self.token.text())
        } else {
            ""
        }
    }

    /// The word that it spells, or 0.
    #[inline]
    pub fn word(self) -> Word {
        match self.token.word.get() {
            NOT_LOOKED_UP => self.look_up(),
            word => word,
        }
    }

    fn look_up(self) -> Word {
        let span = self.token.text();
        let len = self.token.len();
        // Unless the store ends too soon, a short string is loaded whole, with the bytes after it.
        let store = self.tape.stores.whole(span).as_bytes();
        let chunk = store
            .get(span.start()..span.start() + FINGERPRINT_BYTES)
            .and_then(<[u8]>::first_chunk);
        let word = match chunk {
            Some(chunk) if len <= FINGERPRINT_BYTES => self
                .tape
                .table
                .find(Fingerprint::of_first(len, chunk), &chunk[..len]),
            _ => self.tape.table.find_apart(self.text().as_bytes()),
        };
        self.token.word.set(word);
        word
    }

    /// The string that `word` stands for.
    pub fn spelling(self, word: Word) -> &'a str {
        self.tape.stores.text(self.tape.table.span(word))
    }

    /// Whether code that was generated with `vocabulary` can read it.
    pub(crate) fn has_vocabulary(self, vocabulary: &super::Vocabulary) -> bool {
        vocabulary.is_empty() || std::ptr::eq(self.tape.table, vocabulary.table())
    }

    /// The key that it stands under, if it is a member of an object.
    #[inline]
    pub fn key(self) -> &'a str {
        self.tape.stores.text(self.token.key())
    }

    /// The word that its key spells, or 0.
    #[inline]
    pub fn key_word(self) -> Word {
        self.token.key_word()
    }

    /// The children of an array or object, or the UTF-8 bytes of a string.
    #[inline]
    #[allow(clippy::len_without_is_empty)]
    pub fn len(self) -> usize {
        if self.token.kind >= kind::STRING {
            self.token.len()
        } else {
            0
        }
    }

    /// The number of the known type that has written it, or 0.
    #[inline]
    pub(crate) fn source(self) -> u8 {
        self.token.source()
    }

    /// Whether it has children that were only printed, since their Rust types vouch for them.
    #[inline]
    pub fn is_abridged(self) -> bool {
        self.tape.builder.is_abridged && self.lacks_tokens()
    }

    fn lacks_tokens(self) -> bool {
        self.has(kind::ARRAY | kind::OBJECT) && self.children().count() < self.len()
    }

    /// The kinds of its items, if it is an array.
    #[inline]
    pub(crate) fn item_kinds(self) -> u8 {
        if self.has(kind::ARRAY) {
            self.token.child_kinds()
        } else {
            0
        }
    }

    /// The items, if it is an array.
    #[inline]
    pub fn items(self) -> Children<'a> {
        self.children_if(kind::ARRAY)
    }

    /// The members, if it is an object.
    #[inline]
    pub fn members(self) -> Children<'a> {
        self.children_if(kind::OBJECT)
    }

    /// The items or the members.
    #[inline]
    pub fn children(self) -> Children<'a> {
        self.children_if(kind::ARRAY | kind::OBJECT)
    }

    #[inline]
    fn children_if(self, kinds: u8) -> Children<'a> {
        let mut inside: &[Token] = &[];
        if self.has(kinds) {
            let index = self.index();
            match self.tape.tokens.get(index..index + self.token.size()) {
                Some([_, rest @ ..]) => inside = rest,
                _ => std::hint::cold_path(),
            }
        }
        Children {
            tape: self.tape,
            rest: Siblings(inside),
        }
    }

    /// The member whose key is `word`.
    #[inline]
    pub fn get(self, word: Word) -> Self {
        self.members()
            .find(|member| member.key_word() == word)
            .unwrap_or(self.absent())
    }

    /// The position of its token on the tape. Meaningless for an absent value or a key.
    #[inline]
    fn index(self) -> usize {
        let own = std::ptr::from_ref(self.token).addr();
        let first = self.tape.tokens.as_ptr().addr();
        // A tape has at most a token for each byte of the largest `maxBytes`. So in units of eight
        // bytes the distance fits 32 bits, where dividing is cheaper.
        let distance = (own.wrapping_sub(first) / 8) as u32;
        (distance / (size_of::<Token>() / 8) as u32) as usize
    }

    /// Where messages about it point.
    #[inline]
    pub(crate) fn spot(self) -> Spot {
        match self.token.key_owner() {
            Some(token) => Spot {
                token,
                is_key: true,
            },
            None if self.exists() => Spot {
                token: self.index(),
                is_key: false,
            },
            None => Spot::ROOT,
        }
    }

    /// The indices of its own token and of all those inside it.
    pub(crate) fn tokens(self) -> std::ops::Range<usize> {
        let start = self.spot().token;
        start..start + self.size()
    }

    /// How many tokens it takes.
    pub(crate) fn size(self) -> usize {
        self.token.size()
    }

    /// The bytes of all strings in it, without the keys.
    #[cfg(feature = "cel")]
    pub(crate) fn text_bytes(self) -> usize {
        if !self.has(kind::ARRAY | kind::OBJECT) {
            return self.len();
        }
        let inside = self.tape.tokens.get(self.tokens()).unwrap_or_default();
        let strings = inside.iter().filter(|token| token.kind == kind::STRING);
        strings.map(Token::len).sum()
    }

    /// Calls `look` with this member's key as a string value.
    #[inline]
    pub fn with_key<T>(self, look: impl FnOnce(Node) -> T) -> T {
        let token = self.token.key_as_value(self.index());
        look(Node {
            tape: self.tape,
            token: &token,
        })
    }
}

/// A value or a key on a tape. Unlike a [`Node`], it borrows nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    /// The index of a token.
    pub token: usize,
    /// Whether that token's key is meant, and not its value.
    pub is_key: bool,
}

impl Spot {
    /// The whole document.
    pub const ROOT: Self = Self {
        token: 0,
        is_key: false,
    };
}

/// The items of an array or the members of an object.
#[derive(Clone)]
pub struct Children<'a> {
    tape: &'a Tape<'a>,
    rest: Siblings<'a>,
}

impl<'a> Children<'a> {
    /// The next child, or an absent value.
    #[inline]
    pub fn step(&mut self) -> Node<'a> {
        Node {
            tape: self.tape,
            token: self.rest.next().unwrap_or(&self.tape.absent),
        }
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        Some(Node {
            tape: self.tape,
            token: self.rest.next()?,
        })
    }
}
