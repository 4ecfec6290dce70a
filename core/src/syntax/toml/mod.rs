//! TOML text to events.
//!
//! A later line may add to an earlier table, so the statements are first sorted into [`Tables`].

mod scalars;
mod statements;
mod tables;

use std::cell::OnceCell;
use std::ops::Range;

use toml_parser::lexer::TokenKind;
use toml_parser::parser::{ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source};

use self::statements::Statements;
use self::tables::Tables;
use super::{Documents, Receiver, SyntaxError};

/// The parser gets whole lines with about this many tokens at a time. All the tokens of a text
/// would take more memory than its values do.
const TOKENS_AT_ONCE: usize = 1024;

/// The one document of a TOML text.
pub(super) struct Reader<'t> {
    text: &'t str,
    max_depth: usize,
    has_found_document: bool,
}

impl<'t> Reader<'t> {
    pub fn new(text: &'t str, max_depth: usize) -> Self {
        Self {
            text,
            max_depth,
            has_found_document: false,
        }
    }

    fn tables(&self) -> Result<Tables<'t>, SyntaxError> {
        let source = Source::new(self.text);
        // The parser goes on after an error, and only the first one counts.
        let first_error = OnceCell::new();
        let mut report = |error| drop(first_error.set(not_toml(error)));
        let mut statements = Statements::new(self.text, self.max_depth, &first_error);
        let mut receiver = ValidateWhitespace::new(&mut statements, source);
        let mut tokens = Vec::with_capacity(TOKENS_AT_ONCE.min(self.text.len()) + 1);
        let mut open_brackets = 0_usize;
        for token in source.lex() {
            tokens.push(token);
            match token.kind() {
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open_brackets += 1,
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    open_brackets = open_brackets.saturating_sub(1);
                }
                _ => {}
            }
            let ends_statement = token.kind() == TokenKind::Newline && open_brackets == 0;
            // Too many brackets are refused at once, without reading to their end.
            let is_too_deep = open_brackets > self.max_depth + "[[".len();
            if (ends_statement && tokens.len() >= TOKENS_AT_ONCE)
                || is_too_deep
                || token.kind() == TokenKind::Eof
            {
                parse_document(&tokens, &mut receiver, &mut report);
                tokens.clear();
                if first_error.get().is_some() {
                    break;
                }
            }
        }
        let tables = statements.finish();
        first_error.into_inner().map_or(Ok(tables), Err)
    }
}

impl Documents for Reader<'_> {
    fn next_document(&mut self) -> Result<Option<usize>, SyntaxError> {
        let is_first = !std::mem::replace(&mut self.has_found_document, true);
        Ok(is_first.then_some(0))
    }

    fn read(&mut self, receiver: Receiver) -> Result<(), SyntaxError> {
        self.tables()?.send(self.text, receiver)
    }
}

fn malformed(span: Range<usize>, cause: impl std::fmt::Display) -> SyntaxError {
    SyntaxError {
        span,
        keyword: "toml",
        message: format!("this is not TOML: {cause}"),
    }
}

fn not_toml(error: ParseError) -> SyntaxError {
    let expected = error.expected().unwrap_or_default().iter();
    let expected: Vec<_> = expected
        .filter_map(|expected| match expected {
            Expected::Literal("\n") => Some("a line break".to_owned()),
            Expected::Literal(text) => Some(format!("`{text}`")),
            Expected::Description(text) => Some((*text).to_owned()),
            _ => None,
        })
        .collect();
    let mut cause = error.description().to_owned();
    if !expected.is_empty() {
        cause = format!("{cause}, expected {}", expected.join(" or "));
    }
    let span = error.unexpected().or(error.context()).unwrap_or_default();
    malformed(span.start()..span.end(), cause)
}
