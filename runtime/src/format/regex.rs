//! The format `regex`.
//!
//! The library's check compares each group name with all the others, which is quadratic. So names
//! are checked here, and the library gets the pattern without them.

use std::collections::{HashMap, HashSet};

use jsonschema_regex::is_valid_ecma_regex;

/// An ECMA-262 regular expression.
pub fn regex(text: &str) -> bool {
    if text.contains('<') {
        without_names(text).is_some_and(|nameless| is_valid_ecma_regex(&nameless))
    } else {
        is_valid_ecma_regex(text)
    }
}

/// A group that is not closed yet, by offsets in the pattern.
struct OpenGroup {
    start: usize,
    /// Where its current alternative starts.
    alternative: usize,
}

/// The pattern with `(` for each `(?<name>` and `.` for each `\k<name>`, if the names are in order.
fn without_names(pattern: &str) -> Option<String> {
    let mut nameless = String::with_capacity(pattern.len());
    let mut open = vec![OpenGroup {
        start: 0,
        alternative: 0,
    }];
    let mut declared = HashMap::new();
    let mut referred = HashSet::new();
    let mut in_class = false;
    let mut rest = pattern.chars();
    while let Some(character) = rest.next() {
        let after = rest.as_str();
        let offset = pattern.len() - after.len();
        match character {
            '\\' if !in_class && after.starts_with("k<") => {
                let (name, after) = after[2..].split_once('>')?;
                referred.insert(decoded(name)?);
                rest = after.chars();
                nameless.push('.');
                continue;
            }
            '\\' => {
                nameless.extend(['\\', rest.next()?]);
                continue;
            }
            '[' => in_class = true,
            ']' => in_class = false,
            _ if in_class => {}
            '(' => {
                if let Some(named) = after
                    .strip_prefix("?<")
                    .filter(|named| !named.starts_with(['=', '!']))
                {
                    let (name, after) = named.split_once('>')?;
                    // Groups may share a name only from different alternatives of the innermost
                    // group that holds both. If any earlier one clashes, so does the latest.
                    if let Some(earlier) = declared.insert(decoded(name)?, offset) {
                        let holder = open.partition_point(|group| group.start < earlier);
                        if open.get(holder.checked_sub(1)?)?.alternative < earlier {
                            return None;
                        }
                    }
                    // A repeat with nothing before it must not pass for the `?` of another kind of group.
                    if after.starts_with('?') {
                        return None;
                    }
                    rest = after.chars();
                }
                open.push(OpenGroup {
                    start: offset,
                    alternative: offset,
                });
            }
            ')' => drop(open.pop()),
            '|' => open.last_mut()?.alternative = offset,
            _ => {}
        }
        nameless.push(character);
    }
    referred
        .iter()
        .all(|name| declared.contains_key(name))
        .then_some(nameless)
}

/// The UTF-16 of a valid group name, in which any character may be a `\u` escape.
fn decoded(name: &str) -> Option<Vec<u16>> {
    // Without the first test, `=a` would pass as the start of a look-behind.
    if name.starts_with(['=', '!']) || !is_valid_ecma_regex(&format!("(?<{name}>)")) {
        return None;
    }
    let mut pieces = name.split("\\u");
    let mut units: Vec<u16> = pieces.next()?.encode_utf16().collect();
    for piece in pieces {
        let plain = if let Some(braced) = piece.strip_prefix('{') {
            let (digits, plain) = braced.split_once('}')?;
            let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            plain
        } else {
            let (digits, plain) = piece.split_at_checked(4)?;
            units.push(u16::from_str_radix(digits, 16).ok()?);
            plain
        };
        units.extend(plain.encode_utf16());
    }
    Some(units)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_is_that_of_the_library() {
        let pieces: Vec<_> = r"(?<a> (?<a>x) (?<a>x) |(?<a>x) (?<\u0061> (?<\u{62}> (?<b> (?<1> (?< \k<a> \k<b> \k< ( (?: (?<= ) ) ) ) | | [ ] \ \1 ? > x".split(' ').collect();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut valid = 0;
        for _ in 0..100_000 {
            let mut pattern: String = (0..rng.u8(..9))
                .map(|_| pieces[rng.usize(..pieces.len())])
                .collect();
            let unclosed = pattern
                .matches('(')
                .count()
                .saturating_sub(pattern.matches(')').count());
            pattern += &")".repeat(unclosed);
            assert_eq!(regex(&pattern), is_valid_ecma_regex(&pattern), "{pattern}");
            valid += usize::from(regex(&pattern) && pattern.matches("(?<a>").count() > 1);
        }
        assert!(valid > 10, "too few patterns share a name: {valid}");
    }

    #[test]
    fn no_name_is_left_for_the_library_to_compare() {
        let pattern: String = (0..1000).map(|n| format!(r"(?<g{n}>x)\k<g{n}>")).collect();
        assert_eq!(without_names(&pattern), Some("(x).".repeat(1000)));
    }
}
