//! YAML and TOML to [`Json`], through the readers that documents have too.

use std::sync::Arc;

use schemabind::syntax::{Content, SyntaxError, Tree, YamlVersion, toml, yaml};

use super::{Json, JsonValue, Member, NUMBER_IN_RANGE, add_member};
use crate::maps::IndexMap;
use crate::report::{Diagnostic, Report, SourceId};

/// The JSON parser has the same limit.
const MAX_DEPTH: usize = 512;

/// The documents of a YAML text.
pub(super) fn parse_yaml(
    text: &str,
    source: SourceId,
    report: &mut Report,
) -> Result<Vec<Arc<Json>>, Diagnostic> {
    let mut converter = Converter {
        text,
        source,
        report,
    };
    let trees = yaml::Documents::new(text, YamlVersion::V1_2, MAX_DEPTH);
    trees.map(|tree| converter.document(tree)).collect()
}

pub(super) fn parse_toml(
    text: &str,
    source: SourceId,
    report: &mut Report,
) -> Result<Arc<Json>, Diagnostic> {
    Converter {
        text,
        source,
        report,
    }
    .document(toml::parse(text))
}

struct Converter<'c> {
    text: &'c str,
    source: SourceId,
    report: &'c mut Report,
}

impl Converter<'_> {
    fn document(
        &mut self,
        tree: Result<std::rc::Rc<Tree>, SyntaxError>,
    ) -> Result<Arc<Json>, Diagnostic> {
        match tree {
            Ok(tree) => Ok(self.value(&tree)),
            Err(error) => Err(Diagnostic::error(
                self.source.span(error.span),
                error.message,
            )),
        }
    }

    /// An alias is copied, which the reader's limit on aliases keeps affordable.
    fn value(&mut self, tree: &Tree) -> Arc<Json> {
        let value = match &tree.content {
            Content::Null => JsonValue::Null,
            Content::Bool(value) => JsonValue::Bool(*value),
            Content::Number(number) => JsonValue::Number(*number),
            Content::String(text) => JsonValue::String(text.to_string()),
            Content::Array(items) => {
                JsonValue::Array(items.iter().map(|item| self.value(item)).collect())
            }
            Content::Object(written) => {
                let mut members = IndexMap::default();
                for member in written {
                    let key_span = self.source.span(member.key_span.clone());
                    let value = self.value(&member.value);
                    add_member(
                        &mut members,
                        member.key.to_string(),
                        Member { key_span, value },
                        self.report,
                    );
                }
                JsonValue::Object(members)
            }
            Content::LongNumber(numeral) => JsonValue::Invalid {
                text: numeral.to_string(),
                wanted: NUMBER_IN_RANGE,
            },
            Content::Invalid(_) => JsonValue::Invalid {
                text: self
                    .text
                    .get(tree.span.clone())
                    .unwrap_or_default()
                    .to_owned(),
                wanted: "a value that JSON can hold, which rules out infinity, NaN and YAML tags; a key must be text",
            },
        };
        Arc::new(Json {
            span: self.source.span(tree.span.clone()),
            value,
        })
    }
}
