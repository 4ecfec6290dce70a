//! Equality as JSON Schema has it, and the keywords that rest on it: `const` and `enum`.

use std::hash::BuildHasher;

use super::At;
use super::messages::{alternatives, constant, quoted};
use crate::number::Number;
use crate::tape::{Literal, Node, Word, kind};

impl Literal {
    fn shown(self, node: Node) -> String {
        let key = |word| quoted(node.spelling(word));
        match self {
            Self::Null => "null".to_owned(),
            Self::Bool(value) => value.to_string(),
            Self::Number(number) => constant(number).to_string(),
            Self::Word(word) => key(word),
            Self::Array(items) => format!(
                "[{}]",
                items
                    .iter()
                    .map(|item| item.shown(node))
                    .collect::<Vec<_>>()
                    .join(",")
            ),
            Self::Object(members) => {
                let members = members
                    .iter()
                    .map(|(word, value)| format!("{}:{}", key(*word), value.shown(node)));
                let mut members: Vec<_> = members.collect();
                // Equal constants read alike, whatever order they were written in.
                members.sort_unstable();
                format!("{{{}}}", members.join(","))
            }
        }
    }
}

impl Node<'_> {
    /// Whether two values that identify something are equal. Most are strings, and most strings differ in length.
    #[inline]
    pub(crate) fn same_key(self, other: Node) -> bool {
        if self.has(kind::STRING) {
            self.len() == other.len() && other.has(kind::STRING) && self.text() == other.text()
        } else {
            self.same(other, false)
        }
    }

    /// Whether it equals a value from the schema.
    #[inline]
    pub fn equals(self, literal: &Literal) -> bool {
        match *literal {
            Literal::Null => self.has(kind::NULL),
            Literal::Bool(value) => self.has(kind::BOOLEAN) && self.is_true() == value,
            Literal::Number(number) => self.number() == Some(Number(number)),
            Literal::Word(word) => self.word() == word,
            Literal::Array(items) => self.equals_array(items),
            Literal::Object(members) => self.equals_object(members),
        }
    }

    fn equals_array(self, items: &[Literal]) -> bool {
        self.has(kind::ARRAY)
            && self.len() == items.len()
            && self.items().zip(items).all(|(a, b)| a.equals(b))
    }

    fn equals_object(self, members: &[(Word, Literal)]) -> bool {
        self.has(kind::OBJECT)
            && self.len() == members.len()
            && members
                .iter()
                .all(|(key, value)| self.get(*key).equals(value))
    }

    /// `enum` or `const`, of strings only.
    #[inline]
    pub fn among(self, words: &[Word], at: At) -> bool {
        // Conditions fail here all the time, so they are spared the call.
        is_among(self.word(), words) || (!self.is_trial() && self.not_among(words, at))
    }

    /// Fails `enum`, or `const` if there is one word.
    #[cold]
    pub fn not_among(self, words: &[Word], at: At) -> bool {
        self.unlisted(words.iter().map(|word| Literal::Word(*word)), at)
    }

    /// `enum` or `const`.
    #[inline]
    pub fn among_values(self, values: &[Literal], at: At) -> bool {
        values.iter().any(|value| self.equals(value)) || self.not_among_values(values, at)
    }

    #[cold]
    fn not_among_values(self, values: &[Literal], at: At) -> bool {
        self.unlisted(values.iter().copied(), at)
    }

    fn unlisted(self, listed: impl ExactSizeIterator<Item = Literal>, at: At) -> bool {
        let count = listed.len();
        self.fail(if count == 1 { "const" } else { "enum" }, at, || {
            format!(
                "expected {}, found {}",
                alternatives(listed.map(|value| value.shown(self)), count),
                self.shown()
            )
        })
    }

    /// Whether it equals a value of this or another document. Absent equals only absent.
    /// With `strict_numbers`, `1` differs from `1.0`.
    pub fn same(self, other: Node, strict_numbers: bool) -> bool {
        if self.has(kind::NUMBER) {
            return self.number() == other.number()
                && (!strict_numbers || self.kind() == other.kind());
        }
        self.kind() == other.kind()
            && self.len() == other.len()
            && match self.kind() {
                kind::STRING => self.text() == other.text(),
                kind::ARRAY => self
                    .items()
                    .zip(other.items())
                    .all(|(a, b)| a.same(b, strict_numbers)),
                kind::OBJECT => {
                    let same =
                        |(a, b): (Node, Node)| a.key() == b.key() && a.same(b, strict_numbers);
                    let mut pairs = self.members().zip(other.members());
                    // Keys mostly come in the same order, which spares the sorting.
                    if pairs.clone().all(|(a, b)| a.key() == b.key()) {
                        pairs.all(same)
                    } else {
                        by_key(self).into_iter().zip(by_key(other)).all(same)
                    }
                }
                _ => self.is_true() == other.is_true(),
            }
    }

    /// A hash that agrees with [`Self::same`].
    #[inline]
    pub fn digest(self, hasher: &impl BuildHasher) -> u64 {
        match self.kind() {
            kind::STRING => hasher.hash_one(self.text()),
            _ => self.digest_other(hasher),
        }
    }

    fn digest_other(self, hasher: &impl BuildHasher) -> u64 {
        match self.kind() {
            kind::ARRAY => self
                .items()
                .fold(1, |hash, item| hasher.hash_one((hash, item.digest(hasher)))),
            kind::OBJECT => {
                let members = self
                    .members()
                    .map(|member| hasher.hash_one((member.key(), member.digest(hasher))));
                // A sum does not depend on the order of the members.
                members.fold(2, u64::wrapping_add)
            }
            _ => hasher.hash_one((self.number(), self.is_true(), self.has(kind::NULL))),
        }
    }
}

/// For a few words, `any` compiles to comparisons with constants. For many, `contains` compiles to vector code.
#[inline]
#[allow(clippy::manual_contains)]
pub(super) fn is_among(word: Word, words: &[Word]) -> bool {
    if words.len() <= 16 {
        words.iter().any(|known| *known == word)
    } else {
        words.contains(&word)
    }
}

fn by_key(object: Node) -> Vec<Node> {
    let mut members: Vec<_> = object.members().collect();
    members.sort_unstable_by_key(|member| member.key());
    members
}
