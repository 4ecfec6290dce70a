//! What the solver knows about each format.

use schemabind::{format, kubernetes};
use schemabind_model::graph::Node;

/// A format, between two patterns that automata can work with.
pub struct Format {
    /// The path of `check` in the runtime, by which a node names its format.
    pub name: &'static str,
    pub check: fn(&str) -> bool,
    /// Every text that matches this has the format.
    pub inner: &'static str,
    /// Every text of the format matches this.
    pub outer: &'static str,
    /// The formats that every text of this one has too.
    pub within: &'static [&'static str],
}

macro_rules! date {
    () => {
        r"20[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])"
    };
}
macro_rules! time {
    () => {
        r"([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-](0[0-9]|1[0-2]):[03]0)"
    };
}
macro_rules! host {
    () => {
        r"[a-z][a-z0-9]{0,15}(-[a-z0-9]{1,8})?(\.[a-z]{1,12}){0,3}"
    };
}
macro_rules! uri {
    () => {
        r"[a-z][a-z0-9+]*:(//[a-z0-9.-]+(:[0-9]{1,4})?(/[\w.~@:+=-]*)*|[\w.:@-]+)(\?[\w=&.-]*)?(#[\w/.-]*)?"
    };
}

const HOST: &str = concat!("^", host!(), "$");
const EMAIL: &str = concat!(r"^[a-z0-9][\w+-]{0,11}@", host!(), "$");
const URI: &str = concat!("^", uri!(), "$");
const REFERENCE: &str = concat!("^(", uri!(), r"|/?([\w.~-]+/?)*(#[\w/.-]*)?)$");
const UUID: &str = "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$";
const LOOSE_UUID: &str = "^[0-9a-fA-F-]{32,36}$";
const SCHEME: &str = "^[a-zA-Z][a-zA-Z0-9+.-]*:";
const SOMETHING: &str = r"[\s\S]";

/// A row of [`FORMATS`]: the check, the inner and the outer pattern, and the checks of wider formats.
macro_rules! row {
    ($check:path, [$inner:expr, $outer:expr], [$($wider:path),*]) => {
        Format {
            name: stringify!($check),
            check: $check,
            inner: $inner,
            outer: $outer,
            within: &[$(stringify!($wider)),*],
        }
    };
}

#[rustfmt::skip]
pub static FORMATS: [Format; 43] = [
    row!(format::date, [concat!("^", date!(), "$"), r"^\d{4}-\d\d-\d\d$"], []),
    row!(format::time, [concat!("^", time!(), "$"), r"^\d\d:\d\d:\d\d\S+$"], []),
    row!(format::date_time, [concat!("^", date!(), "T", time!(), "$"), r"^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d\S+$"], []),
    row!(format::duration, [r"^P([1-9]\d?[DWMY]|T[1-9]\d?[HMS])$", r"^[Pp]\w\w+$"], []),
    row!(format::email, [EMAIL, r"[\s\S]@[\s\S]"], []),
    row!(format::idn_email, [EMAIL, r"[\s\S]@[\s\S]"], []),
    row!(format::hostname, [HOST, "^[a-zA-Z0-9.-]+$"], [format::plain_hostname]),
    row!(format::plain_hostname, [HOST, "^[a-zA-Z0-9.-]+$"], []),
    row!(format::idn_hostname, [HOST, SOMETHING], []),
    row!(format::ipv4, [r"^((1\d\d|[1-9]?\d)\.){3}(1\d\d|[1-9]?\d)$", r"^\d{1,3}(\.\d{1,3}){3}$"], []),
    row!(format::ipv6, ["^([0-9a-f]{1,4}(:[0-9a-f]{1,4}){7}|[0-9a-f]{0,4}::[0-9a-f]{0,4})$", "^[0-9a-fA-F:.]{2,45}$"], []),
    row!(format::uri, [URI, SCHEME], [format::uri_reference, format::iri, format::iri_reference]),
    row!(format::uri_reference, [REFERENCE, "^[!-~]*$"], [format::iri_reference]),
    row!(format::iri, [URI, SCHEME], [format::iri_reference]),
    row!(format::iri_reference, [REFERENCE, ""], []),
    row!(format::uri_template, [r"^([\w/:.-]|\{[a-z]+\})*$", ""], []),
    row!(format::json_pointer, ["^(/([^~]|~[01])*)?$", "^(/|$)"], []),
    row!(format::relative_json_pointer, [r"^(0|[1-9]\d?)(#|(/\w*)*)$", r"^\d"], []),
    row!(format::regex, [r"^\^?([\w/ .-][*+]?)*\$?$", ""], []),
    row!(format::uuid, [UUID, UUID], []),

    // The formats of a CustomResourceDefinition, as the API server checks them.
    row!(kubernetes::formats::bsonobjectid, ["^[0-9a-f]{24}$", "^[0-9a-fA-F]{24}$"], []),
    row!(kubernetes::formats::byte, ["^([A-Za-z0-9+/]{4})+$", "^[A-Za-z0-9+/]{2,}=*$"], []),
    row!(kubernetes::formats::cidr, [r"^(1?[1-9]\.){3}0/(8|16|24|32)$", "/"], []),
    row!(kubernetes::formats::creditcard, ["^(4111111111111111|378282246310005)$", r"\d"], []),
    row!(kubernetes::formats::date, [concat!("^", date!(), "$"), r"^\d{4}-\d\d-\d\d$"], []),
    row!(kubernetes::formats::datetime, [concat!("^", date!(), "T", time!(), "$"), r"^\d{4}-\d\d-\d\d[Tt]"], []),
    row!(kubernetes::formats::duration, [r"^([1-9]\d?(h|m|s|ms)){1,3}$", r"\d"], []),
    row!(kubernetes::formats::email, [EMAIL, "@"], []),
    row!(kubernetes::formats::hexcolor, ["^#([0-9a-f]{3}){1,2}$", "^#?([0-9a-fA-F]{3}){1,2}$"], []),
    row!(kubernetes::formats::hostname, [r"^[a-z][a-z0-9]{0,15}(\.[a-z]{2,12}){0,3}$", SOMETHING], []),
    row!(kubernetes::formats::ipv4, [r"^((1\d\d|[1-9]?\d)\.){3}(1\d\d|[1-9]?\d)$", r"^[0-9a-fA-F:]+(\.\d+){3}$"], []),
    row!(kubernetes::formats::ipv6, ["^[0-9a-f]{0,4}::[0-9a-f]{0,4}$", "^[0-9a-fA-F:.]{2,45}$"], []),
    row!(kubernetes::formats::isbn, ["^(0321751043|9780321751041)$", r"\d"], []),
    row!(kubernetes::formats::isbn10, ["^(0321751043|080442957X)$", r"\d"], []),
    row!(kubernetes::formats::isbn13, ["^978-?0321751041$", r"\d"], []),
    row!(kubernetes::formats::mac, ["^[0-9a-f]{2}(:[0-9a-f]{2}){5}$", "^[0-9a-fA-F:.-]+$"], []),
    row!(kubernetes::formats::rgbcolor, [r"^rgb\([1-9]?\d,[1-9]?\d,[1-9]?\d\)$", r"^rgb\("], []),
    row!(kubernetes::formats::ssn, [r"^\d{3}-\d\d-\d{4}$", r"^\d{3}[- ]\d\d[- ]\d{4}$"], []),
    row!(kubernetes::formats::uri, [r"^(https?://[a-z0-9.-]+)?(/[\w.~-]+)+$", SOMETHING], []),
    row!(kubernetes::formats::uuid, [UUID, LOOSE_UUID], []),
    row!(kubernetes::formats::uuid3, ["^[0-9a-f]{8}-[0-9a-f]{4}-3[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], []),
    row!(kubernetes::formats::uuid4, ["^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], []),
    row!(kubernetes::formats::uuid5, ["^[0-9a-f]{8}-[0-9a-f]{4}-5[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], []),
];

/// The position in [`FORMATS`] of the format that `node` asserts.
pub fn position(node: &Node) -> Option<usize> {
    let function = &node.format.as_ref()?.function;
    FORMATS.iter().position(|format| format.name == function)
}
