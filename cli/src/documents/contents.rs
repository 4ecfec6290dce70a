//! The bytes of a file of documents, and the format in which they are read.

use std::path::Path;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use schemabind::Error;
use schemabind::documents::{Syntax, read_all, read_path};
use schemabind::private::Limits;

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

pub struct Contents {
    /// As they were saved, for showing a line.
    pub bytes: Vec<u8>,
    pub syntax: Syntax,
    /// For a `.jsonc` file, the JSON in it.
    without_comments: Option<String>,
}

impl Contents {
    /// Reads a file or standard input, up to the size that `limits` allow.
    pub fn read(file: &Path, limits: Limits) -> Result<Self, Error> {
        if file != STANDARD_INPUT {
            return Ok(Self::of_file(file, read_path(file, limits)?));
        }
        let bytes = read_all(std::io::stdin().lock(), 0, limits)?;
        let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
        // YAML would read most JSON too, but not its surrogate pairs, and YAML 1.1 has other numbers.
        let syntax = match serde_json::from_slice::<&serde_json::value::RawValue>(text) {
            Ok(_) => Syntax::Json,
            // A command that has failed pipes nothing, which must not pass for the document null.
            Err(_) if text.trim_ascii().is_empty() => Syntax::JsonLines,
            Err(_) => Syntax::Yaml,
        };
        Ok(Self {
            bytes,
            syntax,
            without_comments: None,
        })
    }

    pub fn of_file(file: &Path, bytes: Vec<u8>) -> Self {
        // What is not UTF-8 is left for the JSON reader to report.
        let text = is_jsonc(file).then(|| str::from_utf8(&bytes).ok());
        Self {
            without_comments: text.flatten().map(without_comments),
            syntax: syntax_of(file),
            bytes,
        }
    }

    /// What is to be read in [`Self::syntax`]. Its lines and columns are those of the file.
    pub fn text(&self) -> &[u8] {
        self.without_comments
            .as_ref()
            .map_or(&self.bytes, String::as_bytes)
    }
}

/// The format of a file. One without a known extension is JSON.
pub fn syntax_of(file: &Path) -> Syntax {
    Syntax::of(file).unwrap_or(Syntax::Json)
}

/// Whether a folder search takes `file` for a file of documents.
pub fn has_known_extension(file: &Path) -> bool {
    Syntax::of(file).is_some() || is_jsonc(file)
}

fn is_jsonc(file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("jsonc"))
}

/// Puts spaces in place of comments and trailing commas. All other faults are left to the JSON reader.
fn without_comments(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut json = String::with_capacity(text.len());
    let mut copied = 0;
    // The offset in `json` of the last token, if that is a comma after a value.
    let mut comma = None;
    let mut is_after_value = false;
    while let Ok(Some(token)) = scanner.scan() {
        let (start, end) = (scanner.token_start(), scanner.token_end());
        json += &text[copied..start];
        copied = start;
        if let Token::CommentLine(_) | Token::CommentBlock(_) = token {
            let blank = |c| if matches!(c, '\n' | '\r') { c } else { ' ' };
            json.extend(text[start..end].chars().map(blank));
            copied = end;
            continue;
        }
        if let (Token::CloseBrace | Token::CloseBracket, Some(at)) = (&token, comma) {
            json.replace_range(at..=at, " ");
        }
        comma = (token == Token::Comma && is_after_value).then_some(json.len());
        is_after_value = !matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma);
    }
    json + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::without_comments;

    #[test]
    fn comments_and_trailing_commas_become_spaces() {
        let cases = [
            ("[1, /* é\r\n */ 2,] // x", "[1,     \r\n    2 ]     "),
            ("{\"a//\": \"/*\", // b\n}", "{\"a//\": \"/*\"      \n}"),
            ("\u{feff}[[1,],]", "[[1 ] ]"),
        ];
        for (jsonc, json) in cases {
            assert_eq!(without_comments(jsonc), json);
        }
    }

    #[test]
    fn other_faults_stay() {
        for text in ["[,]", "[1,,]", "1 /* open", "# a\n1", "{a: 'b'}", "[1] /"] {
            assert_eq!(without_comments(text), text);
        }
    }
}
