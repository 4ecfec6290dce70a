//! TOML text to a [`Tree`].

use std::rc::Rc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Content, Member, SyntaxError, Tree, numerals};
use crate::Text;

/// The one document of `text`. A date or a time is its text, as RFC 3339 spells it.
pub fn parse(text: &str) -> Result<Rc<Tree>, SyntaxError> {
    let root = DeTable::parse(text).map_err(|error| SyntaxError {
        span: error.span().unwrap_or_default(),
        keyword: "toml",
        message: format!("this is not TOML: {}", error.message()),
    })?;
    Ok(convert(
        Spanned::new(0..0, DeValue::Table(root.into_inner())),
        text,
    ))
}

/// The string that `literal` would be in a file saved without CRLF, if it has any. An escaped `\r` stays.
fn with_plain_line_breaks(literal: &str) -> Option<Text> {
    let plain = literal
        .contains('\r')
        .then(|| literal.replace("\r\n", "\n"))?;
    DeValue::parse(&plain)
        .ok()?
        .get_ref()
        .as_str()
        .map(Text::from)
}

/// The parser limits the nesting, and so this recursion.
fn convert(value: Spanned<DeValue>, source: &str) -> Rc<Tree> {
    let span = value.span();
    let content = match value.into_inner() {
        DeValue::Boolean(value) => Content::Bool(value),
        DeValue::String(text) => {
            let literal = source.get(span.clone()).unwrap_or_default();
            Content::String(with_plain_line_breaks(literal).unwrap_or_else(|| text.into()))
        }
        DeValue::Datetime(time) => Content::String(time.to_string().into()),
        DeValue::Integer(int) => {
            let number = match int.radix() {
                10 => numerals::decimal(int.as_str()),
                radix => numerals::integer(int.as_str(), radix),
            };
            number.unwrap_or_else(|| Content::Invalid("this is no integer".to_owned()))
        }
        DeValue::Float(float) => {
            numerals::decimal(float.as_str()).unwrap_or_else(numerals::not_finite)
        }
        DeValue::Array(items) => Content::Array(
            items
                .into_iter()
                .map(|item| convert(item, source))
                .collect(),
        ),
        DeValue::Table(table) => {
            let member = |(key, value): (Spanned<std::borrow::Cow<str>>, _)| Member {
                key_span: key.span(),
                key: key.into_inner().into(),
                value: convert(value, source),
            };
            let mut members: Vec<_> = table.into_iter().map(member).collect();
            // The file's order, whether or not another crate has turned on `preserve_order`.
            members.sort_by_key(|member| member.key_span.start);
            Content::Object(members)
        }
    };
    Rc::new(Tree { span, content })
}
