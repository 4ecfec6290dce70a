//! Typed, checked HTTP messages for the operations of an OpenAPI description.
//!
//! With the setting `operations = true`, each operation is a module with a `Request`, which is an
//! [`Operation`], and a `Response`, which is a [`Reply`]. Both convert to and from the types of the
//! crate [`http`], and are checked either way. This crate does no I/O by itself.
//!
//! | Feature | Gives |
//! |---|---|
//! | `axum` | `Router`, which serves each operation with a handler |
//! | `reqwest` | `Client`, which sends a request and reads its response |

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod body;
#[cfg(feature = "reqwest")]
mod client;
mod direction;
mod error;
mod file;
mod multipart;
mod parameters;
mod path;
mod read;
mod round_trip;
#[cfg(feature = "axum")]
mod router;
mod table;
mod write;

#[cfg(feature = "reqwest")]
pub use client::Client;
pub use error::Error;
pub use file::File;
pub use http;
#[cfg(feature = "axum")]
pub use router::{Handler, HandlerOutput, Router};

use read::Reader;
use table::{Answers, Endpoint};
use write::Writer;

/// What generated code uses. It changes with the generator and is no part of the public interface.
#[doc(hidden)]
pub mod private {
    pub use crate::direction::{Direction, Directions, Link};
    pub use crate::read::Reader;
    pub use crate::round_trip::round_trip;
    pub use crate::table::*;
    pub use crate::write::Writer;
    pub use crate::{Error as HttpError, Operation, Reply};
    pub use http::StatusCode;
}

/// The request of one operation. Only generated code implements it.
pub trait Operation: Sized {
    /// Its method, such as `GET`.
    const METHOD: &'static str = Self::ENDPOINT.method;

    /// Its path as the description has it, such as `/trips/{id}`. That of a webhook or a callback is empty.
    const PATH: &'static str = Self::ENDPOINT.path;

    /// The answers that it may get.
    type Response: Reply;

    #[doc(hidden)]
    const ENDPOINT: &'static Endpoint;

    #[doc(hidden)]
    fn read_parts(from: &mut Reader) -> Result<Self, Error>;

    #[doc(hidden)]
    fn write_parts(&self, to: &mut Writer);

    /// The request to send, without its `readOnly` properties. Its URI has only a path and a query.
    ///
    /// # Errors
    ///
    /// Refuses an invalid value, and one that its style cannot hold.
    fn to_http(&self) -> Result<http::Request<Vec<u8>>, Error> {
        let mut writer = Writer::of_request(Self::ENDPOINT);
        self.write_parts(&mut writer);
        writer.into_request(Self::ENDPOINT)
    }

    /// Reads a request. Its path must have no prefix, such as the `/v1` of a server's URL.
    ///
    /// # Errors
    ///
    /// Refuses whatever the description does not allow. [`Error::to_http`] is the answer to send.
    fn from_http(request: &http::Request<impl AsRef<[u8]>>) -> Result<Self, Error> {
        let body = request.body().as_ref();
        let (method, uri, headers) = (request.method(), request.uri(), request.headers());
        Self::read_parts(&mut Reader::of_request(
            Self::ENDPOINT,
            method,
            uri,
            headers,
            body,
        )?)
    }
}

/// The response of one operation, with a variant for each status. Only generated code implements it.
pub trait Reply: Sized {
    #[doc(hidden)]
    const ANSWERS: &'static Answers;

    /// Reads the variant at this position.
    #[doc(hidden)]
    fn read_parts(
        variant: usize,
        status: http::StatusCode,
        from: &mut Reader,
    ) -> Result<Self, Error>;

    #[doc(hidden)]
    fn write_parts(&self, to: &mut Writer);

    /// The response to send, without its `writeOnly` properties.
    ///
    /// # Errors
    ///
    /// Refuses an invalid value, and a status that belongs to another variant.
    fn to_http(&self) -> Result<http::Response<Vec<u8>>, Error> {
        let mut writer = Writer::of_response(Self::ANSWERS);
        self.write_parts(&mut writer);
        let written = writer.into_response();
        written.map_err(|error| error.with_status(http::StatusCode::INTERNAL_SERVER_ERROR))
    }

    /// Reads a response.
    ///
    /// # Errors
    ///
    /// Refuses whatever the description does not allow, such as another status. [`Error::response`] keeps it.
    fn from_http(response: &http::Response<impl AsRef<[u8]>>) -> Result<Self, Error> {
        let (status, headers, body) = (
            response.status(),
            response.headers(),
            response.body().as_ref(),
        );
        Reader::of_response(Self::ANSWERS, status, headers, body)
            .and_then(|(variant, mut reader)| Self::read_parts(variant, status, &mut reader))
            .map_err(|error| error.in_response(status, headers, body))
    }
}
