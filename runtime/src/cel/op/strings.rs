//! The string library. Positions count code points.

use crate::Text;
use crate::cel::{Dynamic, Eval, EvalError, OUT_OF_RANGE, budget};

/// `startsWith`.
#[inline]
pub fn starts_with(text: &str, prefix: &str) -> Eval<bool> {
    Ok(text.starts_with(prefix))
}

/// `endsWith`.
#[inline]
pub fn ends_with(text: &str, suffix: &str) -> Eval<bool> {
    Ok(text.ends_with(suffix))
}

/// `contains`.
#[inline]
pub fn contains(text: &str, part: &str) -> Eval<bool> {
    Ok(text.contains(part))
}

/// `matches`, from the verdict of a pattern that was compiled while generating.
#[inline]
pub fn matched(verdict: Option<bool>) -> Eval<bool> {
    verdict.ok_or(EvalError::Other("a pattern took too many steps"))
}

/// `lowerAscii`.
pub fn lower_ascii(text: &str) -> Eval<Text> {
    Ok(text.to_ascii_lowercase().into())
}

/// `upperAscii`.
pub fn upper_ascii(text: &str) -> Eval<Text> {
    Ok(text.to_ascii_uppercase().into())
}

/// `trim`.
pub fn trim(text: &str) -> Eval<Text> {
    Ok(text.trim().into())
}

/// Where the code point at `position` starts. The end of the text is a position too.
fn offset(text: &str, position: i64) -> Option<usize> {
    let mut starts = text
        .char_indices()
        .map(|(start, _)| start)
        .chain([text.len()]);
    starts.nth(usize::try_from(position).ok()?)
}

fn position(text: &str, offset: Option<usize>) -> i64 {
    offset.map_or(-1, |offset| text[..offset].chars().count() as i64)
}

/// `charAt`.
pub fn char_at(text: &str, position: i64) -> Eval<Text> {
    let start = offset(text, position).ok_or(OUT_OF_RANGE)?;
    Ok(text[start..].chars().take(1).collect())
}

/// `substring(start)`.
pub fn substring_from(text: &str, start: i64) -> Eval<Text> {
    Ok(text[offset(text, start).ok_or(OUT_OF_RANGE)?..].into())
}

/// `substring(start, end)`.
pub fn substring(text: &str, start: i64, end: i64) -> Eval<Text> {
    let bounds = offset(text, start).zip(offset(text, end));
    Ok(bounds
        .and_then(|(start, end)| text.get(start..end))
        .ok_or(OUT_OF_RANGE)?
        .into())
}

/// `indexOf(part)`.
pub fn index_of_text(text: &str, part: &str) -> Eval<i64> {
    Ok(position(text, text.find(part)))
}

/// `indexOf(part, start)`.
pub fn index_of_text_from(text: &str, part: &str, start: i64) -> Eval<i64> {
    search_from(text, part, start, |start| {
        Some(start + text[start..].find(part)?)
    })
}

/// `lastIndexOf(part)`.
pub fn last_index_of_text(text: &str, part: &str) -> Eval<i64> {
    Ok(position(text, text.rfind(part)))
}

/// `lastIndexOf(part, start)`: the last match that begins no later than `start`.
pub fn last_index_of_text_from(text: &str, part: &str, start: i64) -> Eval<i64> {
    search_from(text, part, start, |start| {
        text[..text.floor_char_boundary(start + part.len())].rfind(part)
    })
}

/// The edge cases are Kubernetes': an empty part is found anywhere, and nothing else from the end on.
fn search_from(
    text: &str,
    part: &str,
    start: i64,
    search: impl FnOnce(usize) -> Option<usize>,
) -> Eval<i64> {
    if part.is_empty() {
        return Ok(start);
    }
    if start < 0 {
        return Err(OUT_OF_RANGE);
    }
    let start = offset(text, start).filter(|start| *start < text.len());
    Ok(position(text, start.and_then(search)))
}

/// A limit on a count, where a negative one is none.
pub(super) fn at_most(limit: i64) -> usize {
    usize::try_from(limit).unwrap_or(usize::MAX)
}

/// `replace(old, new)`.
pub fn replace(text: &str, old: &str, new: &str) -> Eval<Text> {
    replace_some(text, old, new, -1)
}

/// `replace(old, new, limit)`.
pub fn replace_some(text: &str, old: &str, new: &str, limit: i64) -> Eval<Text> {
    let count = text.matches(old).take(at_most(limit)).count();
    // Its size is a product of two sizes in the document.
    let bytes = count.saturating_mul(new.len()).saturating_add(text.len());
    budget::make_room(bytes)?;
    budget::spend_on_text(bytes)?;
    Ok(text.replacen(old, new, count).into())
}

/// `split(separator)`.
pub fn split<'a>(text: &str, separator: &str) -> Eval<Dynamic<'a>> {
    split_some(text, separator, -1)
}

/// `split(separator, limit)`.
pub fn split_some<'a>(text: &str, separator: &str, limit: i64) -> Eval<Dynamic<'a>> {
    let piece = |piece: &str| Dynamic::Text(piece.into());
    if !separator.is_empty() {
        return Ok(text.splitn(at_most(limit), separator).map(piece).collect());
    }
    // Rust finds the empty separator at both ends too, and CEL only between code points.
    let pieces = text.splitn(at_most(limit).saturating_add(1), "").skip(1);
    Ok(pieces
        .filter(|piece| !piece.is_empty())
        .map(piece)
        .collect())
}

/// `join()`.
pub fn join(list: &Dynamic) -> Eval<Text> {
    join_with(list, "")
}

/// `join(separator)`.
pub fn join_with(list: &Dynamic, separator: &str) -> Eval<Text> {
    let mut joined = Text::default();
    for (position, item) in list.items()?.enumerate() {
        if position > 0 {
            joined += separator;
        }
        joined += item.to_str()?;
        budget::make_room(joined.len())?;
        budget::spend_on_text(separator.len())?;
    }
    Ok(joined)
}

/// `strings.quote`.
pub fn quote(text: &str) -> Eval<Text> {
    let mut quoted = Text::from("\"");
    for c in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\\\"".find(c) {
            Some(escape) => quoted.extend(["\\", &"abfnrtv\\\""[escape..=escape]]),
            None => quoted.push(c),
        }
    }
    Ok(quoted + "\"")
}
