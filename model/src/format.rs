//! The formats that each draft knows.

use crate::graph::Draft;

/// Whether `draft` defines the format `name`.
pub fn is_known(name: &str, draft: Draft) -> bool {
    let since = match name {
        "date" | "date-time" | "email" | "hostname" | "idn-email" | "ipv4" | "ipv6" | "regex"
        | "time" | "uri" => Draft::V4,
        "json-pointer" | "uri-reference" | "uri-template" => Draft::V6,
        "idn-hostname" | "iri" | "iri-reference" | "relative-json-pointer" => Draft::V7,
        "duration" | "uuid" => Draft::V2019,
        _ => return false,
    };
    draft >= since
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_knows_only_its_own_formats() {
        assert!(is_known("date-time", Draft::V4));
        assert!(is_known("uuid", Draft::V2019));
        assert!(!is_known("uuid", Draft::V7));
        assert!(!is_known("color", Draft::V2020));
    }
}
