//! TOML text to a [`Json`] tree.

use std::sync::Arc;

use serde_json::Number;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Json, JsonValue, Member};
use crate::report::{Diagnostic, SourceId};

pub(super) fn parse(text: &str, source: SourceId) -> Result<Arc<Json>, Diagnostic> {
    let root = DeTable::parse(text).map_err(|error| {
        let span = source.span(error.span().unwrap_or_default());
        Diagnostic::error(span, format!("this is not TOML: {}", error.message()))
    })?;
    convert(
        Spanned::new(root.span(), DeValue::Table(root.into_inner())),
        source,
    )
}

fn convert(node: Spanned<DeValue>, source: SourceId) -> Result<Arc<Json>, Diagnostic> {
    let span = source.span(node.span());
    let number = |number: Option<Number>| {
        let out_of_range = || Diagnostic::error(span, "this number is out of range");
        number.map(JsonValue::Number).ok_or_else(out_of_range)
    };
    let value = match node.into_inner() {
        DeValue::Boolean(value) => JsonValue::Bool(value),
        DeValue::String(text) => JsonValue::String(text.into_owned()),
        DeValue::Datetime(time) => JsonValue::String(time.to_string()),
        DeValue::Integer(literal) => {
            let parsed = i64::from_str_radix(literal.as_str(), literal.radix());
            number(parsed.ok().map(Number::from))?
        }
        DeValue::Float(literal) => {
            number(literal.as_str().parse().ok().and_then(Number::from_f64))?
        }
        DeValue::Array(items) => {
            let items = items.into_iter().map(|item| convert(item, source));
            JsonValue::Array(items.collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => {
            // The file's order, whether or not another crate has turned on `preserve_order`.
            let mut entries: Vec<_> = table.into_iter().collect();
            entries.sort_by_key(|(key, _)| key.span().start);
            let members = entries.into_iter().map(|(key, value)| {
                let (key_span, value) = (source.span(key.span()), convert(value, source)?);
                Ok((key.into_inner().into_owned(), Member { key_span, value }))
            });
            JsonValue::Object(members.collect::<Result<_, _>>()?)
        }
    };
    Ok(Arc::new(Json { span, value }))
}
