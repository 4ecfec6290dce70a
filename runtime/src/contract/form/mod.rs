//! Values that travel as text: query strings, forms, headers, environment variables and CSV.
//!
//! Such formats cannot tell `10` from `"10"`, and ask the Rust type. Our types read any value and
//! check it afterwards, so here a [`Form`] says what each text is to become. The checks then run
//! as for any other input.
//!
//! | Module | Job |
//! |---|---|
//! | `style` | Splits one text into a list or an object, and joins it again |
//! | `pairs` | The same for the keys and texts of a whole query |
//! | `typed` | Gives each text the kind that its place takes |
//! | `read`, `write` | The serde impls of a type that reads text |

mod pairs;
mod read;
mod style;
mod typed;
mod write;

use std::any::type_name;

pub use pairs::{Pairs, write_pairs};
pub use read::deserialize_form;
pub use style::{Escaping, Separators, Style};
pub use typed::takes_string;
pub use write::serialize_form;

use crate::tape::kind;

/// What the text for one value may stand for.
pub struct Form {
    /// The kinds of value that its place takes.
    pub kinds: u8,
    /// If the place takes only some strings beside other kinds: whether a text is one of them.
    pub takes_string: Option<fn(&str) -> bool>,
    /// The declared properties of an object.
    pub fields: &'static [Field],
    /// The items of a list, or the other properties of an object.
    pub inner: Option<&'static Form>,
}

/// A declared property of an object.
pub struct Field {
    /// Its key.
    pub name: &'static str,
    /// Its value.
    pub form: &'static Form,
    /// Whether it must be there.
    pub is_required: bool,
    /// How a list or an object stands in its place.
    pub style: Style,
}

impl Form {
    /// A place of which nothing is known, so that text stays text.
    pub const ANY: Self = Self::of(u8::MAX);

    /// A value of `kinds`, with nothing known of its inside.
    pub const fn of(kinds: u8) -> Self {
        Self {
            kinds,
            takes_string: None,
            fields: &[],
            inner: None,
        }
    }

    /// Whether its place takes any of `kinds`.
    pub fn takes(&self, kinds: u8) -> bool {
        self.kinds & kinds != 0
    }

    /// The declared property `name`.
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The form of the property `name`, declared or not.
    pub fn member(&self, name: &str) -> &'static Self {
        self.field(name).map_or(self.item(), |field| field.form)
    }

    /// The form of an item of a list.
    pub fn item(&self) -> &'static Self {
        self.inner.unwrap_or(&Self::ANY)
    }

    /// Whether `text` is valid here as the string that it is.
    pub fn takes_as_string(&self, text: &str) -> bool {
        self.takes(kind::STRING) && self.takes_string.is_none_or(|takes| takes(text))
    }
}

impl Field {
    /// An optional property in the usual style.
    pub const fn new(name: &'static str, form: &'static Form) -> Self {
        Self {
            name,
            form,
            is_required: false,
            style: Style::Exploded,
        }
    }

    /// The same property, which must be there.
    pub const fn required(mut self) -> Self {
        self.is_required = true;
        self
    }

    /// The same property in another style.
    pub const fn style(mut self, style: Style) -> Self {
        self.style = style;
        self
    }

    /// A row of CSV cannot repeat a key, so the items of any list stand between delimiters.
    fn cell_separators(&self) -> Separators {
        Separators::between(match self.style {
            Style::Delimited(delimiter) => delimiter,
            _ => ',',
        })
    }
}

/// The crate of a serde error type. serde has no other way to ask a format what it can do, and
/// adapters such as `serde_path_to_error` pass the error type on.
fn crate_of<E>() -> &'static str {
    type_name::<E>().split("::").next().unwrap_or_default()
}
