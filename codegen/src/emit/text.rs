//! Text from a schema as a doc comment that stays text: never code to run, a link or HTML.

use proc_macro2::TokenStream;
use quote::quote;

use schemabind_model::report::printable;

/// The doc comment for `lines` of Markdown. None of them holds a line break of its own.
pub(super) fn doc(lines: &[impl AsRef<str>]) -> TokenStream {
    let lines = lines.iter().map(|line| format!(" {}", line.as_ref()));
    quote!(#(#[doc = #lines])*)
}

/// Lines of Markdown that show `text`. Only paragraphs, lists, inline code and web addresses keep a meaning.
pub(super) fn markdown(text: &str) -> Vec<String> {
    let mut lines: Vec<_> = text
        .trim()
        .lines()
        .flat_map(|line| line.split('\r'))
        .map(line)
        .collect();
    lines.dedup_by(|next, last| next.is_empty() && last.is_empty());
    lines
}

/// `text` as inline code.
pub(super) fn ticked(text: &str) -> String {
    let shown = printable(text).replace('`', "'");
    if shown.trim().is_empty() {
        format!("`{shown:?}`")
    } else {
        format!("`{shown}`")
    }
}

fn line(text: &str) -> String {
    // Indentation, even after a list marker, would start a block of code.
    let text = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let (mut shown, text) = match text.strip_prefix("* ") {
        Some(item) => ("- ".to_owned(), item),
        None if text.starts_with("--") || text.starts_with('=') => ("\\".to_owned(), &*text),
        None => (String::new(), &*text),
    };
    if text.contains("``") || text.matches('`').count() % 2 == 1 {
        prose(text, &mut shown);
        return shown;
    }
    for (position, part) in text.split('`').enumerate() {
        if position % 2 == 0 {
            prose(part, &mut shown)
        } else {
            shown.extend(["`", part, "`"])
        }
    }
    shown
}

fn prose(mut text: &str, shown: &mut String) {
    while let Some(scheme) = text.find("://") {
        let start = ["https", "http"]
            .iter()
            .find_map(|name| text[..scheme].strip_suffix(name))
            .map(str::len);
        let address = start.map_or("", |start| {
            let address = text[start..]
                .split([' ', '<', '>', '"', '`', ']', ')'])
                .next()
                .unwrap_or_default();
            address.trim_end_matches(['.', ',', ';', ':', '!', '?', '\''])
        });
        let start = start.unwrap_or(scheme + 3);
        escape(&text[..start], shown);
        if !address.is_empty() {
            shown.extend(["<", address, ">"]);
        }
        text = &text[start + address.len()..];
    }
    escape(text, shown);
}

fn escape(text: &str, shown: &mut String) {
    let is_word = |at: Option<usize>| {
        at.and_then(|at| text.as_bytes().get(at))
            .is_some_and(u8::is_ascii_alphanumeric)
    };
    let mut copied = 0;
    for (at, byte) in text.bytes().enumerate() {
        let is_markup = match byte {
            b'\\' | b'`' | b'*' | b'[' | b']' | b'<' | b'>' | b'~' | b'|' | b'#' => true,
            b'&' => text.as_bytes().get(at + 1) != Some(&b' '),
            b'_' => !(is_word(at.checked_sub(1)) && is_word(Some(at + 1))),
            _ => false,
        };
        if is_markup {
            shown.extend([&text[copied..at], "\\"]);
            copied = at;
        }
    }
    *shown += &text[copied..];
}

#[cfg(test)]
mod tests {
    use super::markdown;

    #[test]
    fn nothing_becomes_a_block_of_code_a_link_or_html() {
        let text = "See [x] at https://example.com/a_b.\r\n\n\n```\n    let a = <b>;\n```\n*     `Vec<u8>` or snake_case \u{202e}";
        let expected = [
            r"See \[x\] at <https://example.com/a_b>.",
            "",
            r"\`\`\`",
            r"let a = \<b\>;",
            r"\`\`\`",
            r"- `Vec<u8>` or snake_case \\u{202e}",
        ];
        assert_eq!(markdown(text), expected);
    }
}
