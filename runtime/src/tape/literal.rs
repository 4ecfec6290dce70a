//! The constants of a schema, as generated code holds them.

use super::{Builder, Word};
use crate::number::{Num, Number};

/// A value written in a schema.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub enum Literal {
    Null,
    Bool(bool),
    Number(Num),
    Word(Word),
    Array(&'static [Literal]),
    Object(&'static [(Word, Literal)]),
}

impl Literal {
    /// Appends it to a tape.
    pub fn write(self, out: &mut Builder) {
        match self {
            Self::Null => out.null(),
            Self::Bool(value) => out.bool(value),
            Self::Number(number) => out.number(Number(number)),
            Self::Word(word) => out.word(word),
            Self::Array(items) => {
                let Some(array) = out.array() else { return };
                items.iter().for_each(|item| item.write(out));
                out.close(array);
            }
            Self::Object(members) => {
                let Some(object) = out.object() else { return };
                members
                    .iter()
                    .for_each(|(key, value)| value.write(out.key(*key)));
                out.close(object);
            }
        }
    }

    /// How many tokens it takes.
    pub(crate) fn size(self) -> usize {
        1 + match self {
            Self::Array(items) => items.iter().map(|item| item.size()).sum(),
            Self::Object(members) => members.iter().map(|(_, value)| value.size()).sum(),
            _ => 0,
        }
    }
}
