//! The formats that a node can assert.

use super::Draft;

/// A `format` with its meaning settled. One name means different things in different dialects.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Format {
    /// The name as written, which messages show.
    pub name: String,
    /// The path in the runtime of the function that checks it, such as `format::date_time`.
    pub function: String,
}

impl Format {
    /// The format `name` as `draft` defines it, if it does.
    pub(crate) fn in_draft(name: &str, draft: Draft) -> Option<Self> {
        let since = match name {
            "date" | "date-time" | "email" | "hostname" | "idn-email" | "ipv4" | "ipv6"
            | "regex" | "time" | "uri" => Draft::V4,
            "json-pointer" | "uri-reference" | "uri-template" => Draft::V6,
            "idn-hostname" | "iri" | "iri-reference" | "relative-json-pointer" => Draft::V7,
            "duration" | "uuid" => Draft::V2019,
            _ => return None,
        };
        // Host names may be internationalised only from draft 7 on.
        let function = if name == "hostname" && draft < Draft::V7 {
            "format::plain_hostname".to_owned()
        } else {
            format!("format::{}", name.replace('-', "_"))
        };
        (draft >= since).then(|| Self {
            name: name.to_owned(),
            function,
        })
    }

    /// Whether it means what 2020-12 means by its name.
    pub fn is_standard(&self) -> bool {
        Self::in_draft(&self.name, Draft::V2020).as_ref() == Some(self)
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
