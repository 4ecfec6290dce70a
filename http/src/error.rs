//! Why a message was refused, or a call failed.

use std::fmt;

use http::{HeaderMap, HeaderValue, Response, StatusCode, header};
use schemabind::{ErrorKind, Violation, json, to_value};

use crate::table::{Part, Place};

/// The keyword of a body in a media type that its description does not have.
pub(crate) const MEDIA_TYPE: &str = "mediaType";

/// The keyword of text that does not follow its style or its media type.
const MALFORMED: &str = "form";

/// The fault of a text that does not follow its style. `cause` quotes no value, which might be a secret.
pub(crate) fn malformed(cause: &str) -> schemabind::Error {
    schemabind::Error::whole(MALFORMED, cause.to_owned())
}

/// A message that was refused, or a call that failed.
///
/// A message counts as one document with the members `path`, `query`, `header`, `cookie` and
/// `body`. So a violation points at a place such as `/path/id` or `/body/name`.
pub struct Error(Box<Inner>);

struct Inner {
    status: StatusCode,
    faults: schemabind::Error,
    response: Option<Response<Vec<u8>>>,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    /// The status with which a server answers.
    ///
    /// | Status | Fault |
    /// |---|---|
    /// | 400 | A parameter, a missing body, or broken syntax |
    /// | 404, 405 | The path or the method is not that of the operation. |
    /// | 413 | The body is past its limit. |
    /// | 415 | The media type |
    /// | 422 | The value in the body |
    /// | 500 | A response that cannot be written |
    /// | 502 | A response that cannot be read, or did not come |
    pub fn status(&self) -> StatusCode {
        self.0.status
    }

    /// The violations; there is at least one.
    pub fn violations(&self) -> &[Violation] {
        self.0.faults.violations()
    }

    /// The response that could not be read, such as one with an undeclared status.
    pub fn response(&self) -> Option<&Response<Vec<u8>>> {
        self.0.response.as_ref()
    }

    /// The answer of a server, as the problem details of RFC 9457.
    ///
    /// A fault of the request has its `violations`. Any other says nothing of its cause.
    pub fn to_http(&self) -> Response<Vec<u8>> {
        let status = self.status();
        let mut problem = json!({"title": status.canonical_reason(), "status": status.as_u16()});
        if status.is_client_error() {
            let first = &self.violations()[0];
            let separator = if first.pointer.is_empty() { "" } else { ": " };
            problem["detail"] = format!("{}{separator}{}", first.pointer, first.message).into();
            problem["violations"] = to_value(self.violations()).unwrap_or_default();
        }
        let mut response = Response::new(problem.to_string().into_bytes());
        *response.status_mut() = status;
        let media_type = HeaderValue::from_static("application/problem+json");
        response
            .headers_mut()
            .insert(header::CONTENT_TYPE, media_type);
        response
    }

    /// A fault of the message as a whole.
    pub(crate) fn new(status: StatusCode, keyword: &'static str, message: String) -> Self {
        Self::of(status, schemabind::Error::whole(keyword, message))
    }

    fn of(status: StatusCode, faults: schemabind::Error) -> Self {
        Self(Box::new(Inner {
            status,
            faults,
            response: None,
            source: None,
        }))
    }

    /// The `faults` of one part, whose pointers start at that part.
    #[cold]
    pub(crate) fn in_part(part: &Part, faults: schemabind::Error) -> Self {
        let first = &faults.violations()[0];
        // The id of a rule may be any of our own keywords.
        let keyword = if first.schema_location.is_empty() {
            first.keyword
        } else {
            ""
        };
        let is_body = matches!(part.place, Place::Body(_));
        let status = match (faults.kind(), keyword) {
            _ if !is_body => StatusCode::BAD_REQUEST,
            (ErrorKind::Syntax, _) | (_, MALFORMED | "required") => StatusCode::BAD_REQUEST,
            (ErrorKind::TooLarge, _) => StatusCode::PAYLOAD_TOO_LARGE,
            (_, MEDIA_TYPE) => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self::of(status, faults.within(&part.pointer()))
    }

    /// Adds the violations of a later part.
    pub(crate) fn and(mut self, later: &Self) -> Self {
        self.0.faults = schemabind::Error::new([self.violations(), later.violations()].concat());
        self
    }

    pub(crate) fn with_status(mut self, status: StatusCode) -> Self {
        self.0.status = status;
        self
    }

    /// The same error about a response that has come, which it keeps.
    pub(crate) fn in_response(
        mut self,
        status: StatusCode,
        headers: &HeaderMap,
        body: &[u8],
    ) -> Self {
        let response = self.0.response.insert(Response::new(body.to_vec()));
        *response.status_mut() = status;
        response.headers_mut().clone_from(headers);
        self.with_status(StatusCode::BAD_GATEWAY)
    }

    /// A failure to send or to receive.
    #[cfg(any(feature = "axum", feature = "reqwest"))]
    pub(crate) fn io(
        status: StatusCode,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        let mut error = Self::new(status, "io", cause.to_string());
        error.0.source = Some(Box::new(cause));
        error
    }
}

/// One line for each violation.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(response) = self.response() {
            write!(
                f,
                "in a response with the status {}: ",
                response.status().as_u16()
            )?;
        }
        fmt::Display::fmt(&self.0.faults, f)
    }
}

/// The same as `Display`. It leaves out the response, which may hold secrets.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&**self.0.source.as_ref()?)
    }
}
