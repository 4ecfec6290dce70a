//! The formats that each draft knows.

use crate::code::{Code, code};

/// The path of the runtime's `fn(&str) -> bool` for a format, or `None` if the draft has no such format.
///
/// `year` names the draft: 4, 6, 7, 2019 or 2020.
pub(crate) fn checker(name: &str, year: u16) -> Option<Code> {
    let since = match name {
        "hostname" if year < 7 => return Some(code!("schemabind::format::plain_hostname")),
        "date" | "date-time" | "email" | "hostname" | "idn-email" | "ipv4" | "ipv6" | "regex"
        | "time" | "uri" => 4,
        "json-pointer" | "uri-reference" | "uri-template" => 6,
        "idn-hostname" | "iri" | "iri-reference" | "relative-json-pointer" => 7,
        "duration" | "uuid" => 2019,
        _ => return None,
    };
    let function = Code::verbatim(name.replace('-', "_"));
    (year >= since).then(|| code!("schemabind::format::{}", function))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_draft_knows_only_its_own_formats() {
        let path = |name, year| super::checker(name, year).map(String::from);
        assert_eq!(
            path("date-time", 4).as_deref(),
            Some("schemabind::format::date_time")
        );
        assert_eq!(
            path("hostname", 6).as_deref(),
            Some("schemabind::format::plain_hostname")
        );
        assert_eq!(
            path("hostname", 7).as_deref(),
            Some("schemabind::format::hostname")
        );
        assert_eq!(
            path("uuid", 2019).as_deref(),
            Some("schemabind::format::uuid")
        );
        assert_eq!(path("uuid", 7), None);
        assert_eq!(path("color", 2020), None);
    }
}
