//! What the solver knows about each standard format.

use schemabind::format;
use schemabind_model::graph::Draft;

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
pub static FORMATS: [Format; 20] = [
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
];

/// The position in [`FORMATS`] of what `name` means in `draft`.
pub fn position(name: &str, draft: Draft) -> Option<usize> {
    let is_plain = name == "hostname" && draft < Draft::V7;
    let name = if is_plain { PLAIN_HOSTNAME } else { name };
    FORMATS.iter().position(|format| format.name == name)
}
