//! What the solver knows about each format.

use schemabind::format;
use schemabind::library::formats as server;
use schemabind_model::graph::{Draft, Node};

/// A format, between two patterns that automata can work with.
pub struct Format {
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
/// The hostnames of drafts 4 and 6, in which `xn--` means nothing.
const PLAIN_HOSTNAME: &str = "plain hostname";

const fn format(
    name: &'static str,
    check: fn(&str) -> bool,
    [inner, outer]: [&'static str; 2],
    within: &'static [&'static str],
) -> Format {
    Format {
        name,
        check,
        inner,
        outer,
        within,
    }
}

#[rustfmt::skip]
pub static FORMATS: [Format; 43] = [
    format("date", format::date, [concat!("^", date!(), "$"), r"^\d{4}-\d\d-\d\d$"], &[]),
    format("time", format::time, [concat!("^", time!(), "$"), r"^\d\d:\d\d:\d\d\S+$"], &[]),
    format("date-time", format::date_time, [concat!("^", date!(), "T", time!(), "$"), r"^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d\S+$"], &[]),
    format("duration", format::duration, [r"^P([1-9]\d?[DWMY]|T[1-9]\d?[HMS])$", r"^[Pp]\w\w+$"], &[]),
    format("email", format::email, [EMAIL, r"[\s\S]@[\s\S]"], &[]),
    format("idn-email", format::idn_email, [EMAIL, r"[\s\S]@[\s\S]"], &[]),
    format("hostname", format::hostname, [HOST, "^[a-zA-Z0-9.-]+$"], &[PLAIN_HOSTNAME]),
    format(PLAIN_HOSTNAME, format::plain_hostname, [HOST, "^[a-zA-Z0-9.-]+$"], &[]),
    format("idn-hostname", format::idn_hostname, [HOST, SOMETHING], &[]),
    format("ipv4", format::ipv4, [r"^((1\d\d|[1-9]?\d)\.){3}(1\d\d|[1-9]?\d)$", r"^\d{1,3}(\.\d{1,3}){3}$"], &[]),
    format("ipv6", format::ipv6, ["^([0-9a-f]{1,4}(:[0-9a-f]{1,4}){7}|[0-9a-f]{0,4}::[0-9a-f]{0,4})$", "^[0-9a-fA-F:.]{2,45}$"], &[]),
    format("uri", format::uri, [URI, SCHEME], &["uri-reference", "iri", "iri-reference"]),
    format("uri-reference", format::uri_reference, [REFERENCE, "^[!-~]*$"], &["iri-reference"]),
    format("iri", format::iri, [URI, SCHEME], &["iri-reference"]),
    format("iri-reference", format::iri_reference, [REFERENCE, ""], &[]),
    format("uri-template", format::uri_template, [r"^([\w/:.-]|\{[a-z]+\})*$", ""], &[]),
    format("json-pointer", format::json_pointer, ["^(/([^~]|~[01])*)?$", "^(/|$)"], &[]),
    format("relative-json-pointer", format::relative_json_pointer, [r"^(0|[1-9]\d?)(#|(/\w*)*)$", r"^\d"], &[]),
    format("regex", format::regex, [r"^\^?([\w/ .-][*+]?)*\$?$", ""], &[]),
    format("uuid", format::uuid, [UUID, UUID], &[]),

    // The formats of a CustomResourceDefinition, as the API server checks them.
    format("server bsonobjectid", server::bsonobjectid, ["^[0-9a-f]{24}$", "^[0-9a-fA-F]{24}$"], &[]),
    format("server byte", server::byte, ["^([A-Za-z0-9+/]{4})+$", "^[A-Za-z0-9+/]{2,}=*$"], &[]),
    format("server cidr", server::cidr, [r"^(1?[1-9]\.){3}0/(8|16|24|32)$", "/"], &[]),
    format("server creditcard", server::creditcard, ["^(4111111111111111|378282246310005)$", r"\d"], &[]),
    format("server date", server::date, [concat!("^", date!(), "$"), r"^\d{4}-\d\d-\d\d$"], &[]),
    format("server datetime", server::datetime, [concat!("^", date!(), "T", time!(), "$"), r"^\d{4}-\d\d-\d\d[Tt]"], &[]),
    format("server duration", server::duration, [r"^([1-9]\d?(h|m|s|ms)){1,3}$", r"\d"], &[]),
    format("server email", server::email, [EMAIL, "@"], &[]),
    format("server hexcolor", server::hexcolor, ["^#([0-9a-f]{3}){1,2}$", "^#?([0-9a-fA-F]{3}){1,2}$"], &[]),
    format("server hostname", server::hostname, [r"^[a-z][a-z0-9]{0,15}(\.[a-z]{2,12}){0,3}$", SOMETHING], &[]),
    format("server ipv4", server::ipv4, [r"^((1\d\d|[1-9]?\d)\.){3}(1\d\d|[1-9]?\d)$", r"^[0-9a-fA-F:]+(\.\d+){3}$"], &[]),
    format("server ipv6", server::ipv6, ["^[0-9a-f]{0,4}::[0-9a-f]{0,4}$", "^[0-9a-fA-F:.]{2,45}$"], &[]),
    format("server isbn", server::isbn, ["^(0321751043|9780321751041)$", r"\d"], &[]),
    format("server isbn10", server::isbn10, ["^(0321751043|080442957X)$", r"\d"], &[]),
    format("server isbn13", server::isbn13, ["^978-?0321751041$", r"\d"], &[]),
    format("server mac", server::mac, ["^[0-9a-f]{2}(:[0-9a-f]{2}){5}$", "^[0-9a-fA-F:.-]+$"], &[]),
    format("server rgbcolor", server::rgbcolor, [r"^rgb\([1-9]?\d,[1-9]?\d,[1-9]?\d\)$", r"^rgb\("], &[]),
    format("server ssn", server::ssn, [r"^\d{3}-\d\d-\d{4}$", r"^\d{3}[- ]\d\d[- ]\d{4}$"], &[]),
    format("server uri", server::uri, [r"^(https?://[a-z0-9.-]+)?(/[\w.~-]+)+$", SOMETHING], &[]),
    format("server uuid", server::uuid, [UUID, LOOSE_UUID], &[]),
    format("server uuid3", server::uuid3, ["^[0-9a-f]{8}-[0-9a-f]{4}-3[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], &[]),
    format("server uuid4", server::uuid4, ["^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], &[]),
    format("server uuid5", server::uuid5, ["^[0-9a-f]{8}-[0-9a-f]{4}-5[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], &[]),
];

/// The position in [`FORMATS`] of the format that `node` asserts.
pub fn position(node: &Node) -> Option<usize> {
    let name = match node.format.as_deref()? {
        name if node.annotations.kubernetes => format!("server {}", name.replace('-', "")),
        "hostname" if node.draft < Draft::V7 => PLAIN_HOSTNAME.to_owned(),
        name => name.to_owned(),
    };
    FORMATS.iter().position(|format| format.name == name)
}
