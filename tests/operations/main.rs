//! Operations: their messages to HTTP and back, and a router and a client over loopback.

mod body_types;
mod directions;
mod errors;
mod generating;
mod loopback;
mod parameters;

use schemabind_http::{Error, http};

schemabind_macros::import_schema!("tests/operations/schemabind.toml");

/// A request from its first line, such as `GET /a`.
fn request(line: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> http::Request<Vec<u8>> {
    let (method, uri) = line.split_once(' ').unwrap();
    let start = http::Request::builder().method(method).uri(uri);
    let head = headers
        .iter()
        .fold(start, |head, (name, value)| head.header(*name, *value));
    head.body(body.as_ref().to_vec()).unwrap()
}

fn response(status: u16, headers: &[(&str, &str)], body: &str) -> http::Response<Vec<u8>> {
    let start = http::Response::builder().status(status);
    let head = headers
        .iter()
        .fold(start, |head, (name, value)| head.header(*name, *value));
    head.body(body.into()).unwrap()
}

const JSON: (&str, &str) = ("content-type", "application/json");

/// The status of a refusal, and the pointer and the keyword of each violation.
#[track_caller]
fn fault<T: std::fmt::Debug>(outcome: Result<T, Error>) -> String {
    let error = outcome.unwrap_err();
    let violations = error
        .violations()
        .iter()
        .map(|it| format!(" {} {}", it.pointer, it.keyword));
    format!(
        "{}:{}",
        error.status().as_u16(),
        Vec::from_iter(violations).join(",")
    )
}

fn text(body: &[u8]) -> &str {
    str::from_utf8(body).unwrap()
}
