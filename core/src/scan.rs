//! Small steps over text that several parsers and matchers share.

/// What follows the leading ASCII digits of `text`.
pub fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

/// The leading ASCII digits of `text`, and what follows them.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Whether `text` has only ASCII digits. An empty text does.
pub fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` starts with a minus, and what follows its sign.
pub fn split_sign(text: &str) -> (bool, &str) {
    let rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    (text.starts_with('-'), rest)
}

/// `bytes` without the byte-order mark of UTF-8, which some editors put at the start of a file.
#[inline]
pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

/// Folds `bytes` into `start`, four in a step and with no branch on their values.
/// Adding a byte twice must change nothing, since the last step overlaps the one before.
#[inline]
pub fn fold_bytes<T>(bytes: &[u8], start: T, add: impl Fn(T, u8) -> T) -> T {
    let step = |all, chunk: &[u8]| chunk.iter().copied().fold(all, &add);
    let Some(last) = bytes.last_chunk::<4>() else {
        return step(start, bytes);
    };
    let chunks = bytes.as_chunks::<4>().0.iter();
    chunks.fold(step(start, last), |all, chunk| step(all, chunk))
}

/// The digits before and after the point of a leading decimal number, and what follows them.
pub fn split_decimal(text: &str) -> (&str, &str, &str) {
    let (whole, rest) = split_digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    (whole, fraction, rest)
}

/// The white space of `\s` in Go's regular expressions.
pub const GO_SPACES: [char; 5] = [' ', '\t', '\n', '\x0c', '\r'];
