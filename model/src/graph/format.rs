//! The formats that a node can assert.

use super::Draft;

/// A `format` with its meaning settled. One name means different things in different dialects.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Format {
    /// The name as written, which messages show.
    pub name: String,
    /// What it means.
    pub kind: FormatKind,
}

/// The strings that a format accepts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FormatKind {
    /// Those of this format in 2020-12.
    Standard(&'static str),
    /// Those of `hostname` before draft 7, which knows no internationalised names.
    PlainHostname,
    /// Those of this format on a Kubernetes API server.
    Kubernetes(&'static str),
}

/// The formats that each draft has added.
#[rustfmt::skip]
const ADDED: [(Draft, &[&str]); 4] = [
    (Draft::V4, &["date", "date-time", "email", "hostname", "idn-email", "ipv4", "ipv6", "regex", "time", "uri"]),
    (Draft::V6, &["json-pointer", "uri-reference", "uri-template"]),
    (Draft::V7, &["idn-hostname", "iri", "iri-reference", "relative-json-pointer"]),
    (Draft::V2019, &["duration", "uuid"]),
];

impl Format {
    /// The format `name` as `draft` defines it, if it does.
    pub fn in_draft(name: &str, draft: Draft) -> Option<Self> {
        let added = ADDED.iter().filter(|(since, _)| *since <= draft);
        let kind = match *added
            .flat_map(|(_, names)| *names)
            .find(|known| **known == name)?
        {
            "hostname" if draft < Draft::V7 => FormatKind::PlainHostname,
            known => FormatKind::Standard(known),
        };
        Some(Self {
            name: name.to_owned(),
            kind,
        })
    }

    /// Whether it means what 2020-12 means by its name.
    pub fn is_standard(&self) -> bool {
        matches!(self.kind, FormatKind::Standard(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_knows_only_its_own_formats() {
        let is_known = |name, draft| Format::in_draft(name, draft).is_some();
        assert!(is_known("date-time", Draft::V4));
        assert!(is_known("uuid", Draft::V2019));
        assert!(!is_known("uuid", Draft::V7));
        assert!(!is_known("color", Draft::V2020));
    }

    #[test]
    fn a_hostname_has_its_present_meaning_from_draft_7_on() {
        let is_standard = |draft| Format::in_draft("hostname", draft).unwrap().is_standard();
        assert!(is_standard(Draft::V7) && !is_standard(Draft::V6));
    }
}
