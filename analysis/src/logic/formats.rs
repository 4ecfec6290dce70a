//! What the solver knows about each format.

use schemabind::{format, kubernetes};
use schemabind_model::graph::FormatKind::{self, Kubernetes, PlainHostname, Standard};
use schemabind_model::graph::Node;

/// A format, between two patterns that automata can work with.
pub struct Format {
    pub kind: FormatKind,
    pub check: fn(&str) -> bool,
    /// Every text that matches this has the format.
    pub inner: &'static str,
    /// Every text of the format matches this.
    pub outer: &'static str,
    /// The formats that every text of this one has too.
    pub within: &'static [FormatKind],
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

/// A row of [`FORMATS`].
const fn row(
    kind: FormatKind,
    check: fn(&str) -> bool,
    [inner, outer]: [&'static str; 2],
    within: &'static [FormatKind],
) -> Format {
    Format {
        kind,
        check,
        inner,
        outer,
        within,
    }
}

#[rustfmt::skip]
pub static FORMATS: [Format; 43] = [
    row(Standard("date"), format::date, [concat!("^", date!(), "$"), r"^\d{4}-\d\d-\d\d$"], &[]),
    row(Standard("time"), format::time, [concat!("^", time!(), "$"), r"^\d\d:\d\d:\d\d\S+$"], &[]),
    row(Standard("date-time"), format::date_time, [concat!("^", date!(), "T", time!(), "$"), r"^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d\S+$"], &[]),
    row(Standard("duration"), format::duration, [r"^P([1-9]\d?[DWMY]|T[1-9]\d?[HMS])$", r"^[Pp]\w\w+$"], &[]),
    row(Standard("email"), format::email, [EMAIL, r"[\s\S]@[\s\S]"], &[]),
    row(Standard("idn-email"), format::idn_email, [EMAIL, r"[\s\S]@[\s\S]"], &[]),
    row(Standard("hostname"), format::hostname, [HOST, "^[a-zA-Z0-9.-]+$"], &[PlainHostname]),
    row(PlainHostname, format::plain_hostname, [HOST, "^[a-zA-Z0-9.-]+$"], &[]),
    row(Standard("idn-hostname"), format::idn_hostname, [HOST, SOMETHING], &[]),
    row(Standard("ipv4"), format::ipv4, [r"^((1\d\d|[1-9]?\d)\.){3}(1\d\d|[1-9]?\d)$", r"^\d{1,3}(\.\d{1,3}){3}$"], &[]),
    row(Standard("ipv6"), format::ipv6, ["^([0-9a-f]{1,4}(:[0-9a-f]{1,4}){7}|[0-9a-f]{0,4}::[0-9a-f]{0,4})$", "^[0-9a-fA-F:.]{2,45}$"], &[]),
    row(Standard("uri"), format::uri, [URI, SCHEME], &[Standard("uri-reference"), Standard("iri"), Standard("iri-reference")]),
    row(Standard("uri-reference"), format::uri_reference, [REFERENCE, "^[!-~]*$"], &[Standard("iri-reference")]),
    row(Standard("iri"), format::iri, [URI, SCHEME], &[Standard("iri-reference")]),
    row(Standard("iri-reference"), format::iri_reference, [REFERENCE, ""], &[]),
    row(Standard("uri-template"), format::uri_template, [r"^([\w/:.-]|\{[a-z]+\})*$", ""], &[]),
    row(Standard("json-pointer"), format::json_pointer, ["^(/([^~]|~[01])*)?$", "^(/|$)"], &[]),
    row(Standard("relative-json-pointer"), format::relative_json_pointer, [r"^(0|[1-9]\d?)(#|(/\w*)*)$", r"^\d"], &[]),
    row(Standard("regex"), format::regex, [r"^\^?([\w/ .-][*+]?)*\$?$", ""], &[]),
    row(Standard("uuid"), format::uuid, [UUID, UUID], &[]),

    // The formats of a CustomResourceDefinition, as the API server checks them.
    row(Kubernetes("bsonobjectid"), kubernetes::formats::bsonobjectid, ["^[0-9a-f]{24}$", "^[0-9a-fA-F]{24}$"], &[]),
    row(Kubernetes("byte"), kubernetes::formats::byte, ["^([A-Za-z0-9+/]{4})+$", "^[A-Za-z0-9+/]{2,}=*$"], &[]),
    row(Kubernetes("cidr"), kubernetes::formats::cidr, [r"^(1?[1-9]\.){3}0/(8|16|24|32)$", "/"], &[]),
    row(Kubernetes("creditcard"), kubernetes::formats::creditcard, ["^(4111111111111111|378282246310005)$", r"\d"], &[]),
    row(Kubernetes("date"), kubernetes::formats::date, [concat!("^", date!(), "$"), r"^\d{4}-\d\d-\d\d$"], &[]),
    row(Kubernetes("datetime"), kubernetes::formats::datetime, [concat!("^", date!(), "T", time!(), "$"), r"^\d{4}-\d\d-\d\d[Tt]"], &[]),
    row(Kubernetes("duration"), kubernetes::formats::duration, [r"^([1-9]\d?(h|m|s|ms)){1,3}$", r"\d"], &[]),
    row(Kubernetes("email"), kubernetes::formats::email, [EMAIL, "@"], &[]),
    row(Kubernetes("hexcolor"), kubernetes::formats::hexcolor, ["^#([0-9a-f]{3}){1,2}$", "^#?([0-9a-fA-F]{3}){1,2}$"], &[]),
    row(Kubernetes("hostname"), kubernetes::formats::hostname, [r"^[a-z][a-z0-9]{0,15}(\.[a-z]{2,12}){0,3}$", SOMETHING], &[]),
    row(Kubernetes("ipv4"), kubernetes::formats::ipv4, [r"^((1\d\d|[1-9]?\d)\.){3}(1\d\d|[1-9]?\d)$", r"^[0-9a-fA-F:]+(\.\d+){3}$"], &[]),
    row(Kubernetes("ipv6"), kubernetes::formats::ipv6, ["^[0-9a-f]{0,4}::[0-9a-f]{0,4}$", "^[0-9a-fA-F:.]{2,45}$"], &[]),
    row(Kubernetes("isbn"), kubernetes::formats::isbn, ["^(0321751043|9780321751041)$", r"\d"], &[]),
    row(Kubernetes("isbn10"), kubernetes::formats::isbn10, ["^(0321751043|080442957X)$", r"\d"], &[]),
    row(Kubernetes("isbn13"), kubernetes::formats::isbn13, ["^978-?0321751041$", r"\d"], &[]),
    row(Kubernetes("mac"), kubernetes::formats::mac, ["^[0-9a-f]{2}(:[0-9a-f]{2}){5}$", "^[0-9a-fA-F:.-]+$"], &[]),
    row(Kubernetes("rgbcolor"), kubernetes::formats::rgbcolor, [r"^rgb\([1-9]?\d,[1-9]?\d,[1-9]?\d\)$", r"^rgb\("], &[]),
    row(Kubernetes("ssn"), kubernetes::formats::ssn, [r"^\d{3}-\d\d-\d{4}$", r"^\d{3}[- ]\d\d[- ]\d{4}$"], &[]),
    row(Kubernetes("uri"), kubernetes::formats::uri, [r"^(https?://[a-z0-9.-]+)?(/[\w.~-]+)+$", SOMETHING], &[]),
    row(Kubernetes("uuid"), kubernetes::formats::uuid, [UUID, LOOSE_UUID], &[]),
    row(Kubernetes("uuid3"), kubernetes::formats::uuid3, ["^[0-9a-f]{8}-[0-9a-f]{4}-3[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], &[]),
    row(Kubernetes("uuid4"), kubernetes::formats::uuid4, ["^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], &[]),
    row(Kubernetes("uuid5"), kubernetes::formats::uuid5, ["^[0-9a-f]{8}-[0-9a-f]{4}-5[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", LOOSE_UUID], &[]),
];

/// The position in [`FORMATS`] of the format that `node` asserts.
pub fn position(node: &Node) -> Option<usize> {
    let kind = node.format.as_ref()?.kind;
    FORMATS.iter().position(|format| format.kind == kind)
}
