//! What a key or a scalar means in TOML.

use std::borrow::Cow;
use std::ops::Range;

use toml_datetime::Datetime;
use toml_parser::decoder::{Encoding, ScalarKind};
use toml_parser::{ParseError, Raw, Span};

use super::{malformed, not_toml};
use crate::escape::needs_escapes;
use crate::number::Numeral;
use crate::syntax::{Event, Receiver, SyntaxError, numerals};

/// Runs one of the parser's decoders on `written`, which stands at `span`.
fn decoded<'t, T>(
    written: &'t str,
    span: &Range<usize>,
    quotes: Option<Encoding>,
    decode: impl FnOnce(Raw<'t>, &mut Cow<'t, str>, &mut Option<ParseError>) -> T,
) -> Result<(Cow<'t, str>, T), SyntaxError> {
    let raw = Raw::new_unchecked(written, quotes, Span::new_unchecked(span.start, span.end));
    let (mut text, mut error) = (Cow::Borrowed(""), None);
    let outcome = decode(raw, &mut text, &mut error);
    error.map_or(Ok((text, outcome)), |error| Err(not_toml(error)))
}

/// The key at `span` of `text`.
#[inline]
pub(super) fn key(
    text: &str,
    span: Range<usize>,
    quotes: Option<Encoding>,
) -> Result<Cow<'_, str>, SyntaxError> {
    let written = text.get(span.clone()).unwrap_or_default();
    // Most keys and scalars stand for themselves. Not decoding those saves a fifth of the work.
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'_') | (byte == b'-');
    if !written.is_empty() && written.bytes().all(is_bare) {
        return Ok(Cow::Borrowed(written));
    }
    let (key, ()) = decoded(written, &span, quotes, |raw, key, error| {
        raw.decode_key(key, error)
    })?;
    Ok(key)
}

/// A numeral of JSON, or a string without escapes, which means the same in TOML.
#[inline]
fn as_in_json(written: &str) -> Option<Event<'_>> {
    let Some(rest) = written.strip_prefix('"') else {
        return Numeral::whole_text(written)
            .and_then(Numeral::number)
            .ok()
            .map(Event::Number);
    };
    let text = rest.strip_suffix('"')?;
    // Only TOML counts this one among the control characters.
    let has_delete = text
        .bytes()
        .fold(false, |found, byte| found | (byte == 0x7f));
    (!needs_escapes(text) && !has_delete).then_some(Event::String(text))
}

/// Sends the scalar at `span` of `text`. A date or a time is its text, as RFC 3339 spells it.
pub(super) fn send(
    text: &str,
    span: Range<usize>,
    quotes: Option<Encoding>,
    receiver: Receiver,
) -> Result<(), SyntaxError> {
    let decode = |written| {
        decoded(written, &span, quotes, |raw, value, error| {
            raw.decode_scalar(value, error)
        })
    };
    let written = text.get(span.clone()).unwrap_or_default();
    if let Some(event) = as_in_json(written) {
        receiver(event, span);
        return Ok(());
    }
    let (mut value, kind) = decode(written)?;
    let plain;
    let event = match kind {
        ScalarKind::Boolean(value) => Event::Bool(value),
        ScalarKind::String => {
            // A file that is saved with CRLF holds the same strings. An escaped `\r` stays.
            if written.contains('\r') {
                plain = written.replace("\r\n", "\n");
                (value, _) = decode(&plain)?;
            }
            Event::String(&value)
        }
        ScalarKind::DateTime => {
            let time = value.parse::<Datetime>();
            plain = time
                .map_err(|cause| malformed(span.clone(), cause))?
                .to_string();
            Event::String(&plain)
        }
        ScalarKind::Float => numerals::decimal(&value).unwrap_or(numerals::NOT_FINITE),
        ScalarKind::Integer(radix) => {
            let integer = match radix.value() {
                10 => numerals::decimal(&value),
                radix => numerals::integer(&value, radix),
            };
            integer.ok_or_else(|| malformed(span.clone(), "this is no integer"))?
        }
    };
    receiver(event, span);
    Ok(())
}
