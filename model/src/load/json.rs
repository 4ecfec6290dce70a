//! JSON text to a [`Json`] tree.

use std::sync::Arc;

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use super::{Json, JsonValue, Member, NUMBER_IN_RANGE, add_member};
use crate::maps::IndexMap;
use crate::report::{Diagnostic, Report, SourceId, Span};

/// JSON as editors save it: with comments and trailing commas, but nothing else of JavaScript.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_loose_object_property_names: false,
    allow_trailing_commas: true,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn parse(
    text: &str,
    source: SourceId,
    report: &mut Report,
) -> Result<Arc<Json>, Diagnostic> {
    let parsed =
        jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &SYNTAX).map_err(|error| {
            let span = source.span(error.range().start..error.range().end);
            Diagnostic::error(span, format!("this is not JSON: {}", error.kind()))
        })?;
    let root = parsed
        .value
        .ok_or_else(|| Diagnostic::error(source.span(0..0), "the file is empty"))?;
    Ok(convert(root, source, report))
}

fn span_of(node: &impl Ranged, source: SourceId) -> Span {
    source.span(node.start()..node.end())
}

fn convert(node: ast::Value, source: SourceId, report: &mut Report) -> Arc<Json> {
    let span = span_of(&node, source);
    let value = match node {
        ast::Value::NullKeyword(_) => JsonValue::Null,
        ast::Value::BooleanLit(literal) => JsonValue::Bool(literal.value),
        ast::Value::StringLit(literal) => JsonValue::String(literal.value.into_owned()),
        ast::Value::NumberLit(literal) => match literal.value.parse() {
            Ok(number) => JsonValue::Number(number),
            Err(_) => JsonValue::Invalid {
                text: literal.value.to_owned(),
                wanted: NUMBER_IN_RANGE,
            },
        },
        ast::Value::Array(array) => JsonValue::Array(
            array
                .elements
                .into_iter()
                .map(|item| convert(item, source, report))
                .collect(),
        ),
        ast::Value::Object(object) => {
            let mut members =
                IndexMap::with_capacity_and_hasher(object.properties.len(), Default::default());
            for property in object.properties {
                let key_span = span_of(&property.name, source);
                let member = Member {
                    key_span,
                    value: convert(property.value, source, report),
                };
                add_member(&mut members, property.name.into_string(), member, report);
            }
            JsonValue::Object(members)
        }
    };
    Arc::new(Json { span, value })
}
