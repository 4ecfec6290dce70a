//! From a place in an expression to its place in the file, where the text is quoted.

use std::ops::Range;

use crate::report::{Report, Span};
use crate::rules::object::Spanned;

/// The span of `token`, or else that of the whole string.
pub(super) fn locate(expression: Spanned, token: &Range<usize>, report: &Report) -> Span {
    let Spanned { text, span } = expression;
    let spelled = report
        .source(span.source)
        .text
        .get(span.start..span.end)
        .unwrap_or_default();
    let offsets = |offset: &dyn Fn(usize) -> Option<usize>| {
        Some(span.start + offset(token.start)?..span.start + offset(token.end)?)
    };
    // The file may spell the string with JSON's escapes, just as it is, or folded as YAML allows.
    let escaped = |at| Some(1 + spelled_length(text.get(..at)?, spelled.strip_prefix('"')?)?);
    let literal = |at| Some(spelled.find(text)? + at);
    let folded = |at| folded_offset(text, at, at == token.start, spelled);
    offsets(&escaped)
        .or_else(|| offsets(&literal))
        .or_else(|| offsets(&folded))
        .map_or(span, |range| span.source.span(range))
}

/// The offset in a YAML scalar that spells `text` with other white space or doubled quotes.
fn folded_offset(text: &str, at: usize, starts: bool, spelled: &str) -> Option<usize> {
    let mut visible = text.get(..at)?.chars().filter(|c| !c.is_whitespace());
    let rest = visible.try_fold(spelled, |rest, c| Some(rest.split_once(c)?.1))?;
    Some(spelled.len() - if starts { rest.trim_start() } else { rest }.len())
}

/// How many bytes at the start of `quoted` spell `text`.
fn spelled_length(text: &str, quoted: &str) -> Option<usize> {
    text.chars().try_fold(0, |length, c| {
        let rest = quoted.get(length..)?;
        match rest.as_bytes() {
            [b'\\', b'u', ..] => Some(length + 6 * c.len_utf16()),
            [b'\\', ..] => Some(length + 2),
            _ => rest.starts_with(c).then(|| length + c.len_utf8()),
        }
    })
}
