//! From the syntax of RE2, which CEL uses, to that of the regex crates.

use crate::scan::after_digits;

/// A pattern of RE2 in the syntax of the regex crates. There `\d` and its kin go beyond ASCII,
/// classes nest and have operators, `\Q` is unknown, and a brace that counts nothing is an error.
pub(super) fn translated(pattern: &str) -> String {
    let mut out = String::new();
    // Inside a class: the length of `out` where its first member goes.
    let mut class_start = None;
    let mut rest = pattern;
    while let Some(c) = rest.chars().next() {
        let mut taken = c.len_utf8();
        match (c, class_start) {
            ('\\', _) => taken = push_escape(rest, &mut out),
            ('[', None) => {
                taken = if rest.starts_with("[^") { 2 } else { 1 };
                out += &rest[..taken];
                class_start = Some(out.len());
            }
            ('[', Some(_)) if let Some(length) = posix_class_length(rest) => {
                taken = length;
                out += &rest[..taken];
            }
            (']', Some(start)) if out.len() > start => {
                out.push(c);
                class_start = None;
            }
            ('[' | ']' | '&' | '~', Some(_)) => push_literal(c, &mut out),
            ('-', Some(_)) if out.ends_with('-') => push_literal(c, &mut out),
            ('{', None) if !starts_with_count(rest) => push_literal(c, &mut out),
            _ => out.push(c),
        }
        rest = &rest[taken..];
    }
    out
}

/// The length of the class such as `[:alpha:]` that `rest` starts with.
fn posix_class_length(rest: &str) -> Option<usize> {
    let name = rest.strip_prefix("[:")?;
    // To search for the end instead would take quadratic time where there is none.
    let after_name = name.trim_start_matches(|c: char| c == '^' || c.is_ascii_alphabetic());
    Some(rest.len() - after_name.strip_prefix(":]")?.len())
}

/// Translates the escape at the start of `rest`, and gives its length.
fn push_escape(rest: &str, out: &mut String) -> usize {
    let Some(c) = rest[1..].chars().next() else {
        out.push('\\');
        return 1;
    };
    let mut taken = 1 + c.len_utf8();
    match c {
        'd' => *out += "[0-9]",
        'D' => *out += "[^0-9]",
        'w' => *out += "[0-9A-Za-z_]",
        'W' => *out += "[^0-9A-Za-z_]",
        's' => *out += r"[\t\n\f\r ]",
        'S' => *out += r"[^\t\n\f\r ]",
        'b' => *out += r"(?-u:\b)",
        'B' => *out += r"(?-u:\B)",
        'Q' => {
            let quoted = rest[2..].split(r"\E").next().unwrap_or_default();
            quoted.chars().for_each(|c| push_literal(c, out));
            taken = rest.len().min(quoted.len() + r"\Q\E".len());
        }
        'p' | 'P' | 'x' if rest[2..].starts_with('{') => {
            taken = rest.find('}').map_or(rest.len(), |end| end + 1);
            *out += &rest[..taken];
        }
        _ if c.is_ascii_punctuation() => push_literal(c, out),
        _ => *out += &rest[..taken],
    }
    taken
}

fn push_literal(c: char, out: &mut String) {
    *out += &format!(r"\x{{{:x}}}", u32::from(c));
}

/// Whether `rest` starts with `{2}`, `{2,}` or `{2,5}`.
fn starts_with_count(rest: &str) -> bool {
    let after_least = after_digits(&rest[1..]);
    let end = after_least
        .strip_prefix(',')
        .map_or(after_least, after_digits);
    after_least.len() + 1 < rest.len() && end.starts_with('}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_posix_class_stays_as_it_is() {
        for pattern in ["[[:alpha:]]", "[a[:^digit:]]"] {
            assert_eq!(translated(pattern), pattern);
        }
    }

    /// With a search to the end of the pattern from each `[:`, this would take many minutes.
    #[test]
    fn posix_classes_that_never_end_take_linear_time() {
        let pattern = format!("[{}", "[:".repeat(300_000));
        assert!(translated(&pattern) == format!("[{}", r"\x{5b}:".repeat(300_000)));
    }
}
