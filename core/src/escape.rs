//! Text as a JSON string.

use std::fmt::{self, Write};

#[inline(always)]
fn is_special(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

/// Whether any of `N` bytes is special. With no early exit, this compiles to a few vector instructions.
#[inline(always)]
fn has_special<const N: usize>(chunk: &[u8; N]) -> bool {
    chunk
        .iter()
        .fold(false, |found, byte| found | is_special(*byte))
}

/// Whether `text` has a character that JSON escapes.
#[inline(always)]
pub fn needs_escapes(text: &str) -> bool {
    // The last chunk overlaps the one before it, so no byte is left for a loop of its own.
    let bytes = text.as_bytes();
    if let Some(last) = bytes.last_chunk::<16>() {
        has_special(last) || bytes.as_chunks::<16>().0.iter().any(has_special)
    } else if let (Some(first), Some(last)) = (bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        has_special(first) | has_special(last)
    } else if let (Some(first), Some(last)) = (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        has_special(first) | has_special(last)
    } else {
        bytes.iter().any(|byte| is_special(*byte))
    }
}

/// Appends `text` as a JSON string, with the escapes that serde_json uses.
pub fn push_escaped(out: &mut impl Write, text: &str) {
    write_escaped(out, text).expect("text in memory takes any more");
}

fn write_escaped(out: &mut impl Write, mut text: &str) -> fmt::Result {
    out.write_str("\"")?;
    loop {
        let chunks = text.as_bytes().as_chunks::<16>().0;
        let plain = 16
            * chunks
                .iter()
                .take_while(|chunk| !has_special(chunk))
                .count();
        let Some(offset) = text.as_bytes()[plain..]
            .iter()
            .position(|byte| is_special(*byte))
        else {
            break;
        };
        let special = plain + offset;
        out.write_str(&text[..special])?;
        match text.as_bytes()[special] {
            b'"' => out.write_str("\\\""),
            b'\\' => out.write_str("\\\\"),
            b'\n' => out.write_str("\\n"),
            b'\r' => out.write_str("\\r"),
            b'\t' => out.write_str("\\t"),
            0x08 => out.write_str("\\b"),
            0x0c => out.write_str("\\f"),
            control => write!(out, "\\u{control:04x}"),
        }?;
        text = &text[special + 1..];
    }
    out.write_str(text)?;
    out.write_str("\"")
}
