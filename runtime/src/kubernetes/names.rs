//! The formats of CEL's `format` library, most of which are kinds of Kubernetes names.

use super::formats;

const MAX_LABEL: usize = 63;
const MAX_SUBDOMAIN: usize = 253;

/// Gives a sentence for each way in which a text fails.
type Validator = fn(&str) -> Vec<String>;

const FORMATS: [(&str, Validator); 13] = [
    ("dns1123Label", label),
    ("dns1123Subdomain", subdomain),
    ("dns1035Label", letter_label),
    ("dns1123LabelPrefix", |text| label(&completed(text))),
    ("dns1123SubdomainPrefix", |text| subdomain(&completed(text))),
    ("dns1035LabelPrefix", |text| letter_label(&completed(text))),
    ("qualifiedName", qualified_name),
    ("labelValue", label_value),
    ("uri", |text| demand(formats::uri(text), "must be a URI")),
    ("uuid", |text| demand(formats::uuid(text), "must be a UUID")),
    ("byte", |text| demand(formats::byte(text), "must be base64")),
    ("date", |text| demand(formats::date(text), "must be a date")),
    ("datetime", |text| {
        demand(formats::datetime(text), "must be a date-time")
    }),
];

/// One of the formats, such as `dns1123Label`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NamedFormat(usize);

impl NamedFormat {
    /// The format of that name.
    pub fn parse(name: &str) -> Option<Self> {
        FORMATS
            .iter()
            .position(|(known, _)| *known == name)
            .map(Self)
    }

    /// What is wrong with `text`, or `None` if it has the format. The wording is not the server's.
    pub fn validate(&self, text: &str) -> Option<Vec<String>> {
        Some(FORMATS[self.0].1(text)).filter(|errors| !errors.is_empty())
    }
}

fn demand(holds: bool, message: &str) -> Vec<String> {
    if holds {
        Vec::new()
    } else {
        vec![message.to_owned()]
    }
}

fn limited(text: &str, limit: usize, mut errors: Vec<String>) -> Vec<String> {
    if text.len() > limit {
        errors.insert(0, format!("must have at most {limit} bytes"));
    }
    errors
}

/// Whether `text` starts and ends with a character for which `is_edge` holds, and has only such
/// characters and `symbols` in between.
pub(super) fn is_word(text: &str, is_edge: fn(char) -> bool, symbols: &[char]) -> bool {
    text.starts_with(is_edge)
        && text.ends_with(is_edge)
        && text.chars().all(|c| is_edge(c) || symbols.contains(&c))
}

fn is_label(text: &str) -> bool {
    is_word(
        text,
        |c| c.is_ascii_lowercase() || c.is_ascii_digit(),
        &['-'],
    )
}

fn label(text: &str) -> Vec<String> {
    let message = "must be lower-case letters and digits, with hyphens only inside";
    limited(text, MAX_LABEL, demand(is_label(text), message))
}

fn letter_label(text: &str) -> Vec<String> {
    let holds = is_label(text) && text.starts_with(|c: char| c.is_ascii_lowercase());
    let message =
        "must start with a letter, and be lower-case letters and digits, with hyphens only inside";
    limited(text, MAX_LABEL, demand(holds, message))
}

fn subdomain(text: &str) -> Vec<String> {
    let message = "must be lower-case letters and digits, with hyphens and single dots only inside";
    limited(
        text,
        MAX_SUBDOMAIN,
        demand(text.split('.').all(is_label), message),
    )
}

/// A prefix may end in a hyphen. The server puts one letter for it and for the byte before it.
fn completed(prefix: &str) -> String {
    match prefix.as_bytes() {
        [start @ .., _, b'-'] => format!("{}a", String::from_utf8_lossy(start)),
        _ => prefix.to_owned(),
    }
}

fn name_part(text: &str) -> Vec<String> {
    let holds = is_word(text, |c| c.is_ascii_alphanumeric(), &['-', '_', '.']);
    let message = "must be letters and digits, with `-`, `_` and `.` only inside";
    limited(text, MAX_LABEL, demand(holds, message))
}

fn label_value(text: &str) -> Vec<String> {
    if text.is_empty() {
        Vec::new()
    } else {
        name_part(text)
    }
}

/// A name with an optional prefix, such as `example.com/Name`.
fn qualified_name(text: &str) -> Vec<String> {
    let (mut errors, name) = match text.split_once('/') {
        Some((_, name)) if name.contains('/') => {
            return demand(false, "must have at most one slash");
        }
        Some((prefix, name)) => (subdomain(prefix), name),
        None => (Vec::new(), text),
    };
    errors.extend(demand(!name.is_empty(), "must have a name"));
    errors.extend(name_part(name));
    errors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_name_has_its_own_rules() {
        for (name, valid, invalid) in [
            ("dns1123Label", "1-a", "a.b"),
            ("dns1035Label", "a-1", "1-a"),
            ("dns1123Subdomain", "a.b-c", "a..b"),
            ("dns1123LabelPrefix", "web-", "-"),
            ("qualifiedName", "example.com/My_name", "Example.com/name"),
            ("labelValue", "", "a/b"),
        ] {
            let format = NamedFormat::parse(name).unwrap();
            assert_eq!(format.validate(valid), None, "{name}");
            assert!(format.validate(invalid).is_some(), "{name}");
        }
        assert_eq!(NamedFormat::parse("email"), None);
    }
}
