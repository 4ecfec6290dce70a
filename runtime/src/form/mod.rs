//! Structs whose members travel as text: query strings, forms, environment variables and CSV.
//!
//! Such formats cannot tell `10` from `"10"`, and ask the Rust type. Our types read any value and
//! check it afterwards, so here a [`Form`] says what each text is to become. The checks then run
//! as for any other input.

mod read;
mod write;

use std::any::type_name;

pub use read::deserialize_form;
pub use write::serialize_form;

use crate::tape::kind;

/// What the text for one value may stand for.
pub struct Form {
    /// The kinds of value that its place takes.
    pub kinds: u8,
    /// Whether it must be there.
    pub required: bool,
    /// What separates the items of a list that is one text. Without it, each item repeats the key.
    pub delimiter: Option<char>,
    /// The declared properties of an object.
    pub fields: &'static [(&'static str, Form)],
    /// The items of a list, or the other properties of an object. Without it they stay as they are.
    pub inner: Option<&'static Form>,
}

impl Form {
    /// An optional value of `kinds`, with nothing known of its inside.
    pub const fn of(kinds: u8) -> Self {
        Self {
            kinds,
            required: false,
            delimiter: None,
            fields: &[],
            inner: None,
        }
    }

    fn takes(&self, kinds: u8) -> bool {
        self.kinds & kinds != 0
    }

    /// Whether a text here can only stand for a list, if it spells no scalar.
    fn is_list(&self) -> bool {
        self.takes(kind::ARRAY) && !self.takes(kind::STRING)
    }

    /// What separates the items of a list in a cell of CSV.
    fn cell_delimiter(&self) -> char {
        self.delimiter.unwrap_or(',')
    }

    fn field(&self, name: &str) -> Option<&Self> {
        let (_, form) = self.fields.iter().find(|(known, _)| *known == name)?;
        Some(form)
    }

    fn member(&self, name: &str) -> Option<&Self> {
        self.field(name).or(self.inner)
    }
}

/// Whether a serde error type is that of the crate `name`. serde has no other way to ask a format
/// what it can do, and adapters such as `serde_path_to_error` pass the error type on.
fn is_of_crate<E>(name: &str) -> bool {
    type_name::<E>().split("::").next() == Some(name)
}
