//! From a place in an expression to its place in the file, where the text is quoted.

use super::syntax::Mark;
use crate::report::{Report, Span};
use crate::rules::entry::Written;

/// The span of `mark`; that of the whole string if its spelling is neither literal nor JSON's.
pub(super) fn locate(expression: Written, mark: &Mark, report: &Report) -> Span {
    let Written { text, span } = expression;
    let spelled = report
        .source(span.source)
        .text
        .get(span.start..span.end)
        .unwrap_or_default();
    let offset = |at: usize| match spelled.strip_prefix('"') {
        Some(quoted) => Some(1 + spelled_length(text.get(..at)?, quoted)?),
        None => Some(spelled.find(text)? + at),
    };
    match (offset(mark.start), offset(mark.end)) {
        (Some(start), Some(end)) => span.source.span(span.start + start..span.start + end),
        _ => span,
    }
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
