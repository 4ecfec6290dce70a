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
        self.input = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        self.refuse_text::<()>(self.input.len(), "the text is not UTF-8".to_owned());
    }

    #[cold]
    pub(super) fn refuse_syntax(&mut self) {
        let (offset, message) = match serde_json::from_str::<IgnoredAny>(self.input) {
            Err(error) => {
                let lines = self
                    .input
                    .split_inclusive('\n')
                    .take(error.line().saturating_sub(1));
                (
                    lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1),
                    without_position(&error),
                )
            }
            Ok(_) => (0, "the text is not JSON".to_owned()),
        };
        self.refuse_text::<()>(offset, message);
    }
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
