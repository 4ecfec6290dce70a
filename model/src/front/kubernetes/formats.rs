//! The formats that the server checks.

use crate::graph::{Format, FormatKind};

/// Their names, without hyphens.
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
    let known = FORMATS.into_iter().find(|known| *known == plain)?;
    Some(Format {
        name: name.to_owned(),
        kind: FormatKind::Kubernetes(known),
    })
}
