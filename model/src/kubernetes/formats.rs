//! The formats that the server checks.

/// Each by the name of its function in the runtime's `library::formats`.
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

/// The runtime's check for the format `name`, unless the server ignores that format.
pub(crate) fn format_function(name: &str) -> Option<&'static str> {
    let name = name.replace('-', "");
    FORMATS.into_iter().find(|known| *known == name)
}
