//! The formats that the server checks.

use crate::graph::Format;

/// Each by the name of its function in the runtime's `kubernetes::formats`.
const FORMATS: [&str; 23] = [
    "bsonobjectid",
    "byte",
    "cidr",
    "creditcard",
    "date",
    "datetime",
    "duration",
    "email",
    "hexcolor",
    "hostname",
    "ipv4",
    "ipv6",
    "isbn",
    "isbn10",
    "isbn13",
    "mac",
    "rgbcolor",
    "ssn",
    "uri",
    "uuid",
    "uuid3",
    "uuid4",
    "uuid5",
];

/// The format `name` as the server means it, unless it ignores that format. Hyphens do not count.
pub(super) fn server_format(name: &str) -> Option<Format> {
    let plain = name.replace('-', "");
    FORMATS.contains(&plain.as_str()).then(|| Format {
        name: name.to_owned(),
        function: format!("kubernetes::formats::{plain}"),
    })
}
