//! The operations of an API, the same for every version of OpenAPI.
//!
//! A schema is always there for a query and for a body that has a type. Any other is read only
//! under [`Input::all_parameters`](crate::input::Input::all_parameters) or
//! [`Reading::operations`](crate::input::Reading::operations).

use std::sync::Arc;

use super::{Field, NodeId, Origin, TextStyle};
use crate::load::Json;

/// What a description says outside its operations and its schemas.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Api {
    /// Its top level.
    pub origin: Origin,
    /// Its other components, each with whether an operation uses it. They are listed only under
    /// [`Input::all_parameters`](crate::input::Input::all_parameters), and not under `only`.
    pub components: Vec<(Field, bool)>,
}

/// One exchange of documents that an API offers.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Operation {
    /// What messages call it, such as `GET /trips/{id}`.
    pub name: String,
    /// What identifies it across versions: the name without those of its path parameters.
    pub key: String,
    /// Its `operationId`, or else its method and path. The names of its types start with that.
    pub stem: String,
    /// Where it was written. What its path item adds, and what had to be left out, is unread too.
    pub origin: Origin,
    /// What was written, for its prose, its `operationId` and its `tags`.
    pub source: Arc<Json>,
    /// Its method as it is sent, such as `GET`.
    pub method: String,
    /// Its path as written. A webhook or a callback has none, since its receiver chooses the URL.
    pub path: Option<String>,
    /// The way that its request travels.
    pub direction: Direction,
    /// Its own parameters and those of its path item. Those in the path come first, in its order.
    pub parameters: Vec<Parameter>,
    /// The object of all its query parameters, or the one schema of its `querystring`.
    pub query: Option<Media>,
    /// The body of its request.
    pub body: Content,
    /// Its responses, in the order of their statuses.
    pub responses: Vec<Response>,
    /// Who may call it.
    pub security: Security,
    /// Where it is served. For a callback, that is the expression for its URL.
    pub servers: Vec<Server>,
    /// The documents that it takes and gives, each under a name that stays across versions.
    pub messages: Vec<Message>,
    /// For its path and for the headers of each response, an object that has the parameters as
    /// its properties. Their inline types are named after it.
    pub holders: Vec<NodeId>,
}

/// A value in the path, the query, a header or a cookie. The header of a response is one too.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name as written. That of a header has no letter case.
    pub name: String,
    /// Where it is sent.
    pub location: Location,
    /// Whether it must be sent.
    pub required: bool,
    /// How it is written, unless it has a `media_type`.
    pub serialization: Serialization,
    /// The key of its `content`.
    pub media_type: Option<String>,
    /// Its schema.
    pub node: Option<NodeId>,
    /// What was written.
    pub source: Arc<Json>,
    /// Where it was written.
    pub origin: Origin,
}

/// The values of `in` that stand for text outside the body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Location {
    Path,
    Query,
    Header,
    Cookie,
}

/// How a value is written as text, with the defaults of its location filled in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Serialization {
    /// `style`, or what a `collectionFormat` comes to.
    pub style: Style,
    /// `explode`.
    pub explode: bool,
    /// `allowReserved`.
    pub allow_reserved: bool,
}

/// The values of `style`. Only Swagger 2.0 has tabs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Style {
    Simple,
    Label,
    Matrix,
    Form,
    Cookie,
    SpaceDelimited,
    PipeDelimited,
    TabDelimited,
    DeepObject,
}

/// The body of a request or a response.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Content {
    /// Whether it must be sent.
    pub required: bool,
    /// Its media types, in the order of their [`Syntax`]. There is no body if this is empty.
    pub media: Vec<Media>,
    /// Where the request body or the response was written, if there is one.
    pub origin: Option<Origin>,
}

/// One media type of a body.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Media {
    /// The media type as written, which may have parameters or a `*`.
    pub media_type: String,
    /// How it carries a value.
    pub syntax: Syntax,
    /// Its schema. The media types of one body share the node of a schema that they repeat.
    pub node: Option<NodeId>,
    /// Whether that is an `itemSchema`, which describes each of several values.
    pub is_sequence: bool,
    /// The entries of `encoding`.
    pub encodings: Vec<Encoding>,
    /// Where it was written.
    pub origin: Origin,
}

/// How a media type carries a value. The schema of the first in this order gets the body's plain name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Syntax {
    /// `application/json`.
    Json,
    /// Such as `application/problem+json`.
    OtherJson,
    /// `*/*` or `application/*`.
    Any,
    /// `application/x-www-form-urlencoded`.
    Form,
    /// Such as `multipart/form-data`.
    Multipart,
    /// A sequence of values, such as JSON Lines or server-sent events. The schema is that of one.
    Stream,
    /// Any other text, and XML.
    Text,
    /// All else.
    Binary,
}

/// How one property stands in a form or in a multipart body.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Encoding {
    /// The name of the property.
    pub name: String,
    /// `contentType`, which may list several.
    pub media_type: Option<String>,
    /// If any of its keywords is written, they take the place of the media type.
    pub serialization: Option<Serialization>,
    /// Where it was written.
    pub origin: Origin,
}

/// One answer to a request.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Response {
    /// The statuses that it is for.
    pub status: Status,
    /// Its headers, apart from `Content-Type`.
    pub headers: Vec<Parameter>,
    /// Its body.
    pub body: Content,
    /// What was written.
    pub source: Arc<Json>,
}

/// The key of a response. Of those that match a status, the least in this order applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Status {
    /// Such as `404`.
    Code(u16),
    /// The first digit of a range such as `4XX`.
    Class(u16),
    /// `default`.
    Default,
}

/// The security requirements of an operation.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Security {
    /// A caller needs all credentials of any one of these lists. There is at least one list.
    pub alternatives: Vec<Vec<Credential>>,
    /// Where they were written, or else the operation.
    pub origin: Origin,
}

/// One address of an operation.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Server {
    /// Its URL, which may have variables, without a slash at its end. The default is empty.
    pub url: String,
    /// Where it was written.
    pub origin: Origin,
}

/// One demand of a security requirement.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Credential {
    /// The name of its security scheme.
    pub name: String,
    /// That scheme, if the description defines it. All its fields are unread.
    pub scheme: Option<Origin>,
    /// The scopes or roles that it must have.
    pub scopes: Vec<String>,
}

/// Lists the nodes of an [`Operation`] once, for shared and for mutable access.
macro_rules! nodes {
    ($operation:expr, $iter:ident $(, $mut:tt)?) => {{
        let Operation { parameters, query, body, responses, messages, holders, .. } = $operation;
        let mut parameters = Vec::from_iter(parameters);
        let mut media = Vec::from_iter(query.$iter().chain(body.media.$iter()));
        for response in responses {
            parameters.extend(response.headers.$iter());
            media.extend(response.body.media.$iter());
        }
        (messages.$iter().map(|message| &$($mut)? message.node))
            .chain(holders)
            .chain(parameters.into_iter().flat_map(|parameter| parameter.node.$iter()))
            .chain(media.into_iter().flat_map(|media| media.node.$iter()))
    }};
}

impl Operation {
    /// Its `operationId`.
    pub fn id(&self) -> Option<&str> {
        self.source.text("operationId")
    }

    /// Every node that it mentions.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        nodes!(self, iter).copied()
    }

    pub(super) fn nodes_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        nodes!(self, iter_mut, mut)
    }
}

impl Parameter {
    /// Its name, in lower case if it is that of a header.
    pub fn key(&self) -> String {
        match self.location {
            Location::Header => self.name.to_ascii_lowercase(),
            _ => self.name.clone(),
        }
    }
}

impl Serialization {
    /// That of a query parameter or a form's property that says nothing about it.
    pub const FORM: Self = Self {
        style: Style::Form,
        explode: true,
        allow_reserved: false,
    };

    /// The same as a form's table has it. That has no word for the `.` or `;` that starts a segment.
    pub fn text_style(self) -> TextStyle {
        match self.style {
            Style::DeepObject => TextStyle::Deep,
            _ if self.explode => TextStyle::Exploded,
            Style::SpaceDelimited => TextStyle::Delimited(' '),
            Style::PipeDelimited => TextStyle::Delimited('|'),
            Style::TabDelimited => TextStyle::Delimited('\t'),
            _ => TextStyle::Delimited(','),
        }
    }
}

impl Media {
    /// The media type in lower case, without parameters such as `charset`.
    pub fn essence(&self) -> String {
        essence(&self.media_type)
    }
}

fn essence(media_type: &str) -> String {
    let essence = media_type.split(';').next().unwrap_or_default();
    essence.trim().to_ascii_lowercase()
}

impl Syntax {
    /// The syntax of a media type as written.
    pub fn of(media_type: &str) -> Self {
        match essence(media_type).as_str() {
            "application/json" => Self::Json,
            "*/*" | "application/*" => Self::Any,
            "application/x-www-form-urlencoded" => Self::Form,
            "text/event-stream"
            | "application/jsonl"
            | "application/x-ndjson"
            | "application/ndjson" => Self::Stream,
            other if other.ends_with("json-seq") => Self::Stream,
            other if other.ends_with("json") => Self::OtherJson,
            other if other.starts_with("multipart/") => Self::Multipart,
            other
                if other.starts_with("text/")
                    || other.ends_with("/xml")
                    || other.ends_with("+xml") =>
            {
                Self::Text
            }
            _ => Self::Binary,
        }
    }

    /// Whether it is one JSON document.
    pub fn is_json(self) -> bool {
        self <= Self::OtherJson
    }
}

impl Status {
    /// The status that a key of `responses` names, if it names one.
    pub(crate) fn of(key: &str) -> Option<Self> {
        match key.to_ascii_lowercase().as_bytes() {
            b"default" => Some(Self::Default),
            [class @ b'1'..=b'5', b'x', b'x'] => Some(Self::Class((class - b'0').into())),
            [b'1'..=b'9', _, _] => key.parse().ok().map(Self::Code),
            _ => None,
        }
    }
}

/// The key of `responses`, in lower case.
impl std::fmt::Display for Status {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Code(code) => write!(formatter, "{code}"),
            Self::Class(class) => write!(formatter, "{class}xx"),
            Self::Default => formatter.write_str("default"),
        }
    }
}

/// The pieces of a path: each literal text, and the name of the parameter after it, if one follows.
pub fn path_pieces(mut path: &str) -> Vec<(&str, Option<&str>)> {
    let mut pieces = Vec::new();
    while let Some((text, rest)) = path.split_once('{')
        && let Some((name, rest)) = rest.split_once('}')
    {
        pieces.push((text, Some(name)));
        path = rest;
    }
    pieces.push((path, None));
    pieces
}

/// One document of an [`Operation`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Message {
    /// What identifies it in its operation, such as `query`, `request` or `response 200`.
    pub name: String,
    /// [`Direction::Request`] if the API's users send it, so also for their answer to a webhook.
    pub direction: Direction,
    /// Its schema.
    pub node: NodeId,
    /// Whether it must be sent.
    pub required: bool,
}

/// Which way a document travels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the owner of the API.
    Request,
    /// From the owner of the API.
    Response,
}

impl Direction {
    /// The way that the answer travels.
    pub fn reversed(self) -> Self {
        match self {
            Self::Request => Self::Response,
            Self::Response => Self::Request,
        }
    }
}

impl std::str::FromStr for Direction {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "request" => Ok(Self::Request),
            "response" => Ok(Self::Response),
            _ => Err("the choices are `request` and `response`".to_owned()),
        }
    }
}
