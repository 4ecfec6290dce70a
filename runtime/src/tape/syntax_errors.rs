//! Says why text is not JSON. serde_json words the syntax errors.

use serde_core::de::IgnoredAny;

use super::builder::Builder;

impl<'b> Builder<'b> {
    #[cold]
    pub(super) fn refuse_text<T>(&mut self, offset: usize, message: String) -> Option<T> {
        self.refuse_at(0, Some(offset), "json", message);
        None
    }

    #[cold]
    pub(super) fn refuse_encoding(&mut self, bytes: &'b [u8]) {
        let (valid, message) = encoding_error(bytes);
        self.input = valid;
        self.refuse_text::<()>(valid.len(), message);
    }

    #[cold]
    pub(super) fn refuse_syntax(&mut self) {
        let (offset, message) = match serde_json::from_str::<IgnoredAny>(self.input) {
            Err(error) => {
                let lines_before = self
                    .input
                    .split_inclusive('\n')
                    .take(error.line().saturating_sub(1));
                let offset =
                    lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
                common_mistake(self.input.as_bytes(), offset)
                    .unwrap_or_else(|| (offset, without_position(&error)))
            }
            Ok(_) => (0, "the text is not JSON".to_owned()),
        };
        self.refuse_text::<()>(offset, message);
    }
}

/// For bytes that are not UTF-8: the text before the first bad one, and the message.
pub(crate) fn encoding_error(bytes: &[u8]) -> (&str, String) {
    let message = match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "the text is not UTF-8 but UTF-16",
        _ => "the text is not UTF-8",
    };
    (
        bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()),
        message.to_owned(),
    )
}

/// The place and name of what JavaScript allows and JSON does not, if that is what stands at `offset`.
fn common_mistake(text: &[u8], offset: usize) -> Option<(usize, String)> {
    let (before, rest) = text.split_at_checked(offset)?;
    let before = before.trim_ascii_end();
    let (offset, mistake) = match rest {
        [b'/', b'/' | b'*', ..] => (offset, "comments"),
        [b']' | b'}', ..] if before.ends_with(b",") => (before.len() - 1, "trailing commas"),
        _ => return None,
    };
    Some((
        offset,
        format!("the text is not JSON: {mistake} are not allowed"),
    ))
}

pub(super) fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    format!(
        "the text is not JSON: {}",
        message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause)
    )
}
