//! YAML 1.2 text to a [`Json`] tree.

use std::sync::Arc;

use granit_parser::{Event, Options, Parser, ScalarStyle, StrInput, Tag};
use serde_json::Number;

use super::{Json, JsonValue, Member, NUMBER_IN_RANGE, Stream, add_member};
use crate::maps::{HashMap, IndexMap};
use crate::report::{Diagnostic, Report, SourceId, Span};

/// Aliases of aliases grow exponentially; this bounds the [`Node::weight`] that they add.
const MAX_ALIASED: usize = 4 << 20;
/// What a value weighs besides its text.
const VALUE_WEIGHT: usize = 16;
/// As for JSON.
const MAX_DEPTH: usize = 512;

pub(super) fn parse(
    text: &str,
    source: SourceId,
    report: &mut Report,
) -> Result<Stream, Diagnostic> {
    let mut options = Options::default();
    // Our own check comes first; it counts both styles, and aliases.
    (options.flow_nesting_limit, options.block_nesting_limit) = (2 * MAX_DEPTH, 2 * MAX_DEPTH);
    let mut reader = Reader {
        events: Parser::new_from_str_with_options(text, options),
        source,
        report,
        anchors: HashMap::default(),
        aliased: 0,
    };
    let mut documents = Vec::new();
    while let Some(next) = reader.node(0)? {
        // A stray `---` starts a document that holds nothing.
        if !matches!(next.json.value, JsonValue::Null) {
            documents.push(next.json);
        }
    }
    Ok(Stream { source, documents })
}

#[derive(Clone)]
struct Node {
    json: Arc<Json>,
    /// A scalar as it was written, which is what it means as a key.
    spelling: Option<String>,
    /// Whether this is the key `<<`, unquoted.
    merges: bool,
    /// Roughly its size as text, with aliases written out.
    weight: usize,
    depth: usize,
}

struct Reader<'a> {
    events: Parser<'a, StrInput<'a>>,
    source: SourceId,
    report: &'a mut Report,
    anchors: HashMap<usize, Node>,
    aliased: usize,
}

impl Reader<'_> {
    /// The next value, or `None` at the end of a collection or of the file.
    fn node(&mut self, level: usize) -> Result<Option<Node>, Diagnostic> {
        while let Some(event) = self.events.next() {
            let (event, marks) = event.map_err(|error| {
                let at = error.marker().byte_offset().unwrap_or_default();
                let message = format!("this is not YAML: {}", error.info());
                Diagnostic::error(self.source.span(at..at), message)
            })?;
            let span = self.source.span(marks.byte_range().unwrap_or_default());
            let is_foreign = event.tag().is_some_and(is_foreign);
            let anchor = event.anchor_id();
            let mut node = match event {
                Event::Scalar {
                    value, style, tag, ..
                } => scalar(&value, style, tag.as_deref(), span),
                Event::SequenceStart { .. } => self.collection(false, span, level)?,
                Event::MappingStart { .. } => self.collection(true, span, level)?,
                Event::Alias { anchor_id, .. } => self.alias(anchor_id, span, level)?,
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => break,
                _ => continue,
            };
            if is_foreign {
                let text = node.spelling.clone().unwrap_or_default();
                let value = JsonValue::Invalid {
                    text,
                    wanted: "free of YAML tags that have no meaning in JSON",
                };
                node.json = Arc::new(Json {
                    span: node.json.span,
                    value,
                });
            }
            self.anchors.extend(anchor.map(|id| (id, node.clone())));
            return Ok(Some(node));
        }
        Ok(None)
    }

    fn alias(&mut self, anchor: usize, span: Span, level: usize) -> Result<Node, Diagnostic> {
        let node = self.anchors.get(&anchor).ok_or_else(|| {
            Diagnostic::error(span, "this alias stands inside its own anchor").help("use `$ref`")
        })?;
        check_depth(level + node.depth, span)?;
        self.aliased += node.weight;
        if self.aliased > MAX_ALIASED {
            let message = format!("the aliases expand to more than {} MiB", MAX_ALIASED >> 20);
            return Err(Diagnostic::error(span, message).help("use `$ref`"));
        }
        Ok(node.clone())
    }

    fn collection(
        &mut self,
        keyed: bool,
        mut span: Span,
        level: usize,
    ) -> Result<Node, Diagnostic> {
        check_depth(level + 1, span)?;
        let mut children = Vec::new();
        while let Some(child) = self.node(level + 1)? {
            span.end = span.end.max(child.json.span.end);
            children.push(child);
        }
        let weight = VALUE_WEIGHT + children.iter().map(|child| child.weight).sum::<usize>();
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        let value = if !keyed {
            JsonValue::Array(children.into_iter().map(|child| child.json).collect())
        } else if children.iter().step_by(2).all(|key| key.spelling.is_some()) {
            JsonValue::Object(self.members(&children)?)
        } else {
            JsonValue::Invalid {
                text: String::new(),
                wanted: "a mapping whose keys are text",
            }
        };
        Ok(Node {
            json: Arc::new(Json { span, value }),
            spelling: None,
            merges: false,
            weight,
            depth,
        })
    }

    fn members(&mut self, children: &[Node]) -> Result<IndexMap<String, Member>, Diagnostic> {
        let (mut members, mut merged) = (IndexMap::default(), Vec::new());
        for [key, value] in children.as_chunks().0 {
            let (key_span, value) = (key.json.span, value.json.clone());
            if key.merges {
                merged.extend_from_slice(value.as_array().unwrap_or(std::slice::from_ref(&value)));
            } else if let Some(name) = &key.spelling {
                add_member(
                    &mut members,
                    name.clone(),
                    Member { key_span, value },
                    self.report,
                );
            }
        }
        for mapping in merged {
            let inherited = mapping
                .as_object()
                .ok_or_else(|| Diagnostic::error(mapping.span, "`<<` merges only mappings"))?;
            for (key, member) in inherited {
                members.entry(key.clone()).or_insert_with(|| member.clone());
            }
        }
        Ok(members)
    }
}

fn check_depth(depth: usize, span: Span) -> Result<(), Diagnostic> {
    if depth > MAX_DEPTH {
        let message = format!("this is nested more than {MAX_DEPTH} levels deep");
        return Err(Diagnostic::error(span, message));
    }
    Ok(())
}

/// Whether a tag is outside YAML's core schema.
fn is_foreign(tag: &Tag) -> bool {
    tag.core_suffix().is_none() && tag.original() != "!"
}

fn scalar(text: &str, style: ScalarStyle, tag: Option<&Tag>, span: Span) -> Node {
    let typed = match tag {
        Some(tag) => tag.core_suffix().is_some_and(|name| name != "str"),
        None => matches!(style, ScalarStyle::Plain { .. }),
    };
    let value = if typed {
        by_spelling(text).unwrap_or_else(|| JsonValue::Invalid {
            text: text.to_owned(),
            wanted: NUMBER_IN_RANGE,
        })
    } else {
        JsonValue::String(text.to_owned())
    };
    Node {
        json: Arc::new(Json { span, value }),
        spelling: Some(text.to_owned()),
        merges: typed && text == "<<",
        weight: VALUE_WEIGHT + text.len(),
        depth: 0,
    }
}

/// YAML's core schema. `None` for a number that is too large or not finite.
fn by_spelling(text: &str) -> Option<JsonValue> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    for (prefix, radix) in [("0x", 16), ("0o", 8)] {
        if let Some(digits) = text.strip_prefix(prefix)
            && !digits.is_empty()
            && digits.chars().all(|digit| digit.is_digit(radix))
        {
            return Some(JsonValue::Number(
                u64::from_str_radix(digits, radix).ok()?.into(),
            ));
        }
    }
    // Rust's syntax for floats is YAML's, apart from the words `inf` and `nan`.
    let float = text
        .parse::<f64>()
        .ok()
        .filter(|_| !unsigned.starts_with(char::is_alphabetic));
    Some(match (text, float) {
        ("" | "~" | "null" | "Null" | "NULL", _) => JsonValue::Null,
        ("true" | "True" | "TRUE", _) => JsonValue::Bool(true),
        ("false" | "False" | "FALSE", _) => JsonValue::Bool(false),
        (".nan" | ".NaN" | ".NAN", _) => return None,
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF") => return None,
        (_, Some(float)) => {
            let whole = text.parse().ok().and_then(|whole: i128| {
                let unsigned = u64::try_from(whole).map(Number::from);
                unsigned.or(i64::try_from(whole).map(Number::from)).ok()
            });
            JsonValue::Number(whole.or(Number::from_f64(float))?)
        }
        (_, None) => JsonValue::String(text.to_owned()),
    })
}
