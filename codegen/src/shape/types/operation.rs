//! The types of an operation: a struct for its request, and an enum for its responses.

use schemabind_model::graph::NodeId;
use schemabind_model::graph::operation::{self, Media, Parameter, Status};

use super::Field;

/// The module of one operation.
pub(crate) struct Operation {
    /// The module of types that it stands in.
    pub module: usize,
    pub name: String,
    pub described: operation::Operation,
    pub request: Vec<Part>,
    pub responses: Vec<Answer>,
}

impl Operation {
    /// The parts of its request and of all its responses.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        let of_responses = self.responses.iter().flat_map(|answer| &answer.parts);
        self.request.iter().chain(of_responses)
    }
}

/// A variant of a `Response`.
pub(crate) struct Answer {
    pub name: String,
    pub status: Status,
    pub description: Option<String>,
    /// Its headers, and then its body.
    pub parts: Vec<Part>,
}

impl Answer {
    /// Whether it is for several statuses, and so holds the one that it has.
    pub fn holds_status(&self) -> bool {
        !matches!(self.status, Status::Code(_))
    }

    /// Whether its fields have names. They do if it has headers.
    pub fn has_names(&self) -> bool {
        self.parts
            .iter()
            .any(|part| matches!(part.place, Place::Parameter(_)))
    }
}

/// One value of a message.
pub(crate) struct Part {
    /// Its key is its name. The type of a body of bytes says nothing.
    pub field: Field,
    /// The schema that it is checked against.
    pub node: Option<NodeId>,
    pub place: Place,
}

/// Where a part stands.
pub(crate) enum Place {
    /// In the path, a header or a cookie.
    Parameter(Parameter),
    /// It is the whole query, which may be JSON. These are its parameters.
    Query {
        is_json: bool,
        parameters: Vec<Parameter>,
    },
    /// The media types that are read. The first is written.
    Body(Vec<(Media, Carrier)>),
}

impl Part {
    /// How it is written, if it is a body.
    pub fn carrier(&self) -> Option<Carrier> {
        match &self.place {
            Place::Body(media) => Some(media.first()?.1),
            _ => None,
        }
    }
}

/// The runtime's `Syntax`: how a body carries its Rust value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Carrier {
    Json,
    Form,
    Multipart,
    Text,
    Bytes,
}

impl Carrier {
    /// Whether the value has the type of its schema.
    pub fn is_typed(self) -> bool {
        !matches!(self, Self::Text | Self::Bytes)
    }
}
