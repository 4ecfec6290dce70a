//! From the syntax of RE2, which CEL uses, to that of the regex crates.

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
    let after_name = look_past(name, |c| c == '^' || c.is_ascii_alphabetic());
    Some(rest.len() - after_name.strip_prefix(":]")?.len())
}

/// What follows the run of `wanted` characters at the start of `text`. The translation may come by them again.
fn look_past(text: &str, wanted: impl Fn(char) -> bool) -> &str {
    let rest = text.trim_start_matches(wanted);
    #[cfg(test)]
    tests::LOOKED_AT.set(tests::LOOKED_AT.get() + 1 + text.len() - rest.len());
    rest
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
    let after_digits = |text| look_past(text, |c| c.is_ascii_digit());
    let after_least = after_digits(&rest[1..]);
    let end = after_least
        .strip_prefix(',')
        .map_or(after_least, after_digits);
    after_least.len() + 1 < rest.len() && end.starts_with('}')
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local! {
        /// The bytes that the translation has looked at ahead of its position.
        pub static LOOKED_AT: Cell<usize> = const { Cell::new(0) };
    }

    #[test]
    fn a_posix_class_stays_as_it_is() {
        for pattern in ["[[:alpha:]]", "[a[:^digit:]]"] {
            assert_eq!(translated(pattern), pattern);
        }
    }

    #[test]
    fn classes_and_counts_that_never_end_take_linear_work() {
        for (start, piece, translation) in [("[", "[:a", r"\x{5b}:a"), ("", "{1,", r"\x{7b}1,")] {
            let pattern = format!("{start}{}", piece.repeat(1000));
            LOOKED_AT.set(0);
            assert!(translated(&pattern) == format!("{start}{}", translation.repeat(1000)));
            // Each piece needs a look, and a search to the end from each would cost 1,500,000.
            let looked_at = LOOKED_AT.get();
            assert!((1000..=pattern.len()).contains(&looked_at), "{looked_at}");
        }
    }
}
