//! Which media type a body has, and its text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use http::HeaderValue;
use mime::Mime;
use schemabind::Error;

use crate::error::{MEDIA_TYPE, malformed};
use crate::table::{Media, Syntax};

/// A `Content-Type` with its parameters.
pub(crate) fn parsed(content_type: Option<&HeaderValue>) -> Option<Mime> {
    content_type?.to_str().ok()?.parse().ok()
}

/// The one of `declared` that a `Content-Type` names. If `is_lenient`, any sort of JSON stands for any other.
pub(crate) fn choose(
    declared: &'static [Media],
    content_type: Option<&HeaderValue>,
    is_lenient: bool,
) -> Result<&'static Media, Error> {
    // Most messages have just the text that we would write, which needs no parsing.
    let is_written = |media: &&Media| content_type.is_some_and(|it| it == media.written);
    let found = declared.iter().find(is_written).or_else(|| {
        let sent = parsed(content_type)?;
        let essence = sent.essence_str();
        let is_in_range = |media: &&Media| {
            let ends = media.range.split_once('*');
            media.range == "*/*"
                || ends.is_some_and(|(start, end)| {
                    essence.starts_with(start) && essence.ends_with(end)
                })
        };
        let is_json = |media: &&Media| {
            is_lenient && matches!(media.syntax, Syntax::Json) && essence.ends_with("json")
        };
        let named = declared.iter().find(|media| media.range == essence);
        named.or_else(|| {
            declared
                .iter()
                .find(|media| is_in_range(media) || is_json(media))
        })
    });
    found.ok_or_else(|| {
        let ranges: Vec<_> = declared.iter().map(|media| media.range).collect();
        Error::whole(
            MEDIA_TYPE,
            format!("the media type must be {}", ranges.join(" or ")),
        )
    })
}

/// The text in `bytes`, in the `charset` of their media type, or else in UTF-8.
pub(crate) fn text<'b>(bytes: &'b [u8], media_type: Option<&Mime>) -> Result<Cow<'b, str>, Error> {
    let charset = media_type.and_then(|it| it.get_param(mime::CHARSET));
    let encoding = charset.map_or(Some(UTF_8), |name| {
        Encoding::for_label(name.as_str().as_bytes())
    });
    let encoding =
        encoding.ok_or_else(|| Error::whole(MEDIA_TYPE, "the charset is unknown".to_owned()))?;
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((encoding, 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    text.ok_or_else(|| malformed(&format!("the text is not {}", encoding.name())))
}
