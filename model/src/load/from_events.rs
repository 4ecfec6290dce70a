//! YAML and TOML to [`Json`], through the readers that documents have too.

use std::ops::Range;
use std::sync::Arc;

use schemabind_core::syntax::{Event, Syntax, SyntaxError, YamlVersion};

use super::{Json, JsonValue, Member, NUMBER_IN_RANGE, add_member};
use crate::feature::Feature;
use crate::maps::IndexMap;
use crate::report::{Diagnostic, Report, SourceId, Span};

/// The JSON parser has the same limit.
const MAX_DEPTH: usize = 512;

/// The documents of a YAML or TOML text.
pub(super) fn parse(
    text: &str,
    syntax: Syntax,
    yaml: YamlVersion,
    source: SourceId,
    report: &mut Report,
) -> Result<Vec<Arc<Json>>, Diagnostic> {
    if syntax == Syntax::Yaml {
        report.need(Feature::Yaml, source.span(0..0))?;
    }
    // TOML is always there, since the settings are written in it.
    let mut documents = (syntax.documents(text, yaml, MAX_DEPTH))
        .ok_or_else(|| Feature::Yaml.missing(source.span(0..0)))?;
    let mut builder = TreeBuilder {
        text,
        source,
        report,
        open: Vec::new(),
        documents: Vec::new(),
    };
    let located = |error: SyntaxError| Diagnostic::error(source.span(error.span), error.message);
    while documents.next_document().map_err(located)?.is_some() {
        documents
            .read(&mut |event, span| builder.event(event, span))
            .map_err(located)?;
    }
    // An empty text reads as null, which is no schema.
    (builder.documents).retain(|it| it.value != JsonValue::Null || it.span != source.span(0..0));
    Ok(builder.documents)
}

struct TreeBuilder<'b> {
    text: &'b str,
    source: SourceId,
    report: &'b mut Report,
    open: Vec<Container>,
    documents: Vec<Arc<Json>>,
}

/// An array or object that is being read.
struct Container {
    value: JsonValue,
    span: Range<usize>,
    /// The key of its next member.
    key: Option<(String, Span)>,
    has_invalid_key: bool,
}

impl TreeBuilder<'_> {
    fn event(&mut self, event: Event, span: Range<usize>) {
        match event {
            Event::Null => self.add(JsonValue::Null, span),
            Event::Bool(value) => self.add(JsonValue::Bool(value), span),
            Event::Number(number) => self.add(JsonValue::Number(number), span),
            Event::String(text) => self.add(JsonValue::String(text.to_owned()), span),
            Event::LongNumber(text) => {
                let wanted = NUMBER_IN_RANGE;
                self.add(JsonValue::Invalid { text, wanted }, span);
            }
            Event::Invalid(_) => self.add_invalid(span),
            Event::StartArray => self.start(JsonValue::Array(Vec::new()), span),
            Event::StartObject => self.start(JsonValue::Object(IndexMap::default()), span),
            Event::Key(key) => {
                if let Some(object) = self.open.last_mut() {
                    object.key = Some((key.to_owned(), self.source.span(span)));
                }
            }
            Event::InvalidKey => {
                if let Some(object) = self.open.last_mut() {
                    object.has_invalid_key = true;
                    object.span.end = object.span.end.max(span.end);
                }
            }
            Event::End => match self.open.pop() {
                Some(ended) if ended.has_invalid_key => self.add_invalid(ended.span),
                Some(ended) => self.add(ended.value, ended.span),
                None => {}
            },
        }
    }

    fn start(&mut self, value: JsonValue, span: Range<usize>) {
        self.open.push(Container {
            value,
            span,
            key: None,
            has_invalid_key: false,
        });
    }

    fn add_invalid(&mut self, span: Range<usize>) {
        let invalid = JsonValue::Invalid {
            text: self.text.get(span.clone()).unwrap_or_default().to_owned(),
            wanted: "a value that JSON can hold, which rules out infinity, NaN and YAML tags; a key must be text",
        };
        self.add(invalid, span);
    }

    fn add(&mut self, value: JsonValue, span: Range<usize>) {
        let end = span.end;
        let span = self.source.span(span);
        let value = Arc::new(Json { span, value });
        let Some(parent) = self.open.last_mut() else {
            return self.documents.push(value);
        };
        parent.span.end = parent.span.end.max(end);
        match (&mut parent.value, parent.key.take()) {
            (JsonValue::Object(members), Some((key, key_span))) => {
                add_member(members, key, Member { key_span, value }, self.report);
            }
            (JsonValue::Array(items), _) => items.push(value),
            _ => {}
        }
    }
}
