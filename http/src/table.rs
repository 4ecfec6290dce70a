//! The tables in which generated code describes its messages.
//!
//! A message is a list of *parts*: each path, header and cookie parameter, the whole query, and the
//! body. The fields of its type stand in the same order.

use http::StatusCode;
use schemabind::private::{Binding, Check, Escaping, Field, Form, pointer_to};

use crate::direction::{Direction, Directions};

/// What all operations of a description share.
pub struct Api {
    /// Its words and limits. Each part brings its own check.
    pub binding: Binding,
    /// Where its `readOnly` and `writeOnly` properties are.
    pub directions: Directions,
    /// Whether its types are tolerant.
    pub is_tolerant: bool,
}

/// The request of an operation.
pub struct Endpoint {
    /// Its description.
    pub api: &'static Api,
    /// The way that it travels.
    pub direction: Direction,
    /// See [`Operation::METHOD`](crate::Operation::METHOD).
    pub method: &'static str,
    /// See [`Operation::PATH`](crate::Operation::PATH).
    pub path: &'static str,
    /// Those in the path come first, in its order, and the body comes last.
    pub parts: &'static [Part],
}

/// The responses of an operation.
pub struct Answers {
    /// Its description.
    pub api: &'static Api,
    /// The way that they travel.
    pub direction: Direction,
    /// The statuses and the parts of each variant. The first that matches a status applies.
    pub variants: &'static [(Status, &'static [Part])],
}

/// The statuses that a response is for.
#[derive(Clone, Copy)]
pub enum Status {
    /// Such as `404`.
    Code(u16),
    /// The first digit of a range such as `4XX`.
    Class(u16),
    /// All others.
    Default,
}

/// One value of a message.
pub struct Part {
    /// Where it stands.
    pub place: Place,
    /// Its name, whether it is required, and how its text is read.
    pub field: Field,
    /// Its schema.
    pub check: Check,
    /// Its entry in the [`Directions`], if it can hold a property that its direction bars or demands.
    pub entry: Option<usize>,
    /// Whether it can hold a secret.
    pub is_secret: bool,
}

/// Where a part stands.
pub enum Place {
    /// In the path, after this prefix.
    Path(Prefix),
    /// It is the whole query.
    Query(&'static Allowances),
    /// In the header of its name, which is in lower case.
    Header,
    /// In the cookie of its name.
    Cookie(Escaping),
    /// It is the body. Each of these is read, and the first is written.
    Body(&'static [Media]),
}

/// The names of the parameters in a query that are allowed more than others.
pub struct Allowances {
    /// Those with `allowEmptyValue`.
    pub empty: &'static [&'static str],
    /// Those with `allowReserved`.
    pub reserved: &'static [&'static str],
}

impl Allowances {
    /// No parameter has either keyword.
    pub const NONE: Self = Self {
        empty: &[],
        reserved: &[],
    };
}

/// What a value in a path starts with.
#[derive(Clone, Copy)]
pub enum Prefix {
    /// Nothing, in the style `simple`.
    None,
    /// A dot.
    Label,
    /// A semicolon and a name.
    Matrix,
}

/// One media type of a body.
pub struct Media {
    /// What is read: in lower case, without parameters, and perhaps with a `*`.
    pub range: &'static str,
    /// The `Content-Type` that is written.
    pub written: &'static str,
    /// How it carries a value.
    pub syntax: Syntax,
}

/// How a media type carries a value.
pub enum Syntax {
    /// As JSON.
    Json,
    /// As a query string.
    Form(&'static Form),
    /// As one part for each property.
    Multipart(&'static Multipart),
    /// As a `String`.
    Text,
    /// As a `Vec<u8>`, which nothing checks.
    Bytes,
}

/// A multipart body.
pub struct Multipart {
    /// What the text of each part stands for.
    pub form: &'static Form,
    /// The properties that hold files.
    pub files: &'static [&'static str],
    /// Its schema treats all files of at least this many bytes alike.
    pub longest: usize,
    /// The media types that the description gives to properties.
    pub media_types: &'static [(&'static str, &'static str)],
}

impl Answers {
    /// The position of the variant for `status`.
    pub(crate) fn variant(&self, status: StatusCode) -> Option<usize> {
        self.variants.iter().position(|(known, _)| match *known {
            Status::Code(code) => status == code,
            Status::Class(class) => status.as_u16() / 100 == class,
            Status::Default => true,
        })
    }
}

impl Part {
    /// What ties it to its schema.
    pub(crate) fn binding(&self, api: &Api) -> Binding {
        Binding {
            check: self.check,
            ..api.binding
        }
    }

    /// Where it stands if the message is seen as one document.
    pub(crate) fn pointer(&self) -> String {
        match self.place {
            Place::Path(_) => pointer_to("/path", self.field.name),
            Place::Query(_) => "/query".to_owned(),
            Place::Header => pointer_to("/header", self.field.name),
            Place::Cookie(_) => pointer_to("/cookie", self.field.name),
            Place::Body(_) => "/body".to_owned(),
        }
    }
}
