//! YAML text to a [`Tree`] for each of its documents.

use std::ops::Range;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use granit_parser::{Event, Options, Parser, ScalarStyle, StrInput, Tag};

use super::yaml_scalars::by_spelling;
use super::{Content, Member, SyntaxError, Tree, YamlVersion};
use crate::Text;
use crate::limits::Limits;

/// The [`Parsed::weight`] that aliases may add to any text. Aliases of aliases grow exponentially.
const ALIAS_BUDGET: usize = 4 << 20;
/// What each byte of the text adds to that budget.
const ALIAS_BUDGET_PER_BYTE: usize = 16;
/// What a value weighs besides its text.
const VALUE_WEIGHT: usize = 16;

/// The documents of a YAML stream, without the empty ones. An error is the last item.
pub struct Documents<'t> {
    events: Parser<'t, StrInput<'t>>,
    version: YamlVersion,
    max_depth: usize,
    anchors: HashMap<usize, Parsed>,
    alias_budget: usize,
    has_failed: bool,
}

/// A value, with what an alias or a key needs to know of it.
#[derive(Clone)]
struct Parsed {
    tree: Rc<Tree>,
    /// A scalar as it was written, which is what it means as a key.
    spelling: Option<Text>,
    /// Whether this is `<<`, unquoted, which as a key merges mappings.
    merges: bool,
    /// Roughly its size as text, with aliases written out.
    weight: usize,
    depth: usize,
}

fn malformed(span: Range<usize>, message: impl Into<String>) -> SyntaxError {
    SyntaxError {
        span,
        keyword: "yaml",
        message: message.into(),
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Rc<Tree>, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_failed {
            // No alias reaches into an earlier document.
            self.anchors.clear();
            let root = self.value(0).transpose()?.map(|parsed| parsed.tree);
            self.has_failed = root.is_err();
            let is_empty =
                |tree: &Rc<Tree>| matches!(tree.content, Content::Null) && tree.span.is_empty();
            if !root.as_ref().is_ok_and(is_empty) {
                return Some(root);
            }
        }
        None
    }
}

impl<'t> Documents<'t> {
    /// Reads `text`, whose values may be nested `max_depth` levels deep.
    pub fn new(text: &'t str, version: YamlVersion, max_depth: usize) -> Self {
        let mut options = Options::default();
        // Our own limit is met first. It counts both styles together, and aliases.
        options.flow_nesting_limit = 2 * max_depth + 2;
        options.block_nesting_limit = 2 * max_depth + 2;
        Self {
            events: Parser::new_from_str_with_options(text, options),
            version,
            max_depth,
            anchors: HashMap::default(),
            alias_budget: text
                .len()
                .saturating_mul(ALIAS_BUDGET_PER_BYTE)
                .saturating_add(ALIAS_BUDGET),
            has_failed: false,
        }
    }

    /// The next value, or `None` at the end of a collection or of the text. `level` collections are open.
    fn value(&mut self, level: usize) -> Result<Option<Parsed>, SyntaxError> {
        while let Some(event) = self.events.next() {
            let (event, marks) = event.map_err(|error| {
                let at = error.marker().byte_offset().unwrap_or_default();
                malformed(at..at, format!("this is not YAML: {}", error.info()))
            })?;
            let span = marks.byte_range().unwrap_or_default();
            let mut parsed = match &event {
                Event::Scalar {
                    value, style, tag, ..
                } => scalar(value, *style, tag.as_deref(), self.version, span),
                Event::SequenceStart { .. } => self.collection(false, span, level)?,
                Event::MappingStart { .. } => self.collection(true, span, level)?,
                Event::Alias { anchor_id, .. } => self.alias(*anchor_id, span, level)?,
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => break,
                _ => continue,
            };
            if let Some(tag) = event
                .tag()
                .filter(|tag| tag.core_suffix().is_none() && tag.original() != "!")
            {
                let content = Content::Invalid(format!(
                    "the tag `{}` has no meaning in JSON",
                    tag.original()
                ));
                parsed.tree = Rc::new(Tree {
                    span: parsed.tree.span.clone(),
                    content,
                });
                parsed.spelling = None;
            }
            self.anchors
                .extend(event.anchor_id().map(|id| (id, parsed.clone())));
            return Ok(Some(parsed));
        }
        Ok(None)
    }

    fn alias(
        &mut self,
        anchor: usize,
        span: Range<usize>,
        level: usize,
    ) -> Result<Parsed, SyntaxError> {
        // The parser has seen the anchor, but it is only noted here once its value is complete.
        let Some(target) = self.anchors.get(&anchor) else {
            return Err(malformed(
                span,
                "this alias stands inside its own anchor, or in another document",
            ));
        };
        self.check_depth(level + target.depth, &span)?;
        self.alias_budget = self.alias_budget.checked_sub(target.weight).ok_or_else(|| {
            let mebibytes = ALIAS_BUDGET >> 20;
            let message = format!("the aliases expand to more than {mebibytes} MiB plus {ALIAS_BUDGET_PER_BYTE} times the size of the text");
            malformed(span, message)
        })?;
        Ok(target.clone())
    }

    fn collection(
        &mut self,
        is_mapping: bool,
        mut span: Range<usize>,
        level: usize,
    ) -> Result<Parsed, SyntaxError> {
        self.check_depth(level + 1, &span)?;
        let mut children = Vec::new();
        while let Some(child) = self.value(level + 1)? {
            span.end = span.end.max(child.tree.span.end);
            children.push(child);
        }
        let weight = VALUE_WEIGHT + children.iter().map(|child| child.weight).sum::<usize>();
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        let mut keys = children.iter().step_by(2);
        let content = if is_mapping && keys.any(|key| key.spelling.is_none()) {
            // An unquoted `{{placeholder}}` is such a mapping, and may stand in a schema's example.
            Content::Invalid("a key must be text".to_owned())
        } else if is_mapping {
            Content::Object(members(&children)?)
        } else {
            Content::Array(children.into_iter().map(|child| child.tree).collect())
        };
        Ok(Parsed {
            tree: Rc::new(Tree { span, content }),
            spelling: None,
            merges: false,
            weight,
            depth,
        })
    }

    fn check_depth(&self, depth: usize, span: &Range<usize>) -> Result<(), SyntaxError> {
        if depth <= self.max_depth {
            return Ok(());
        }
        let limits = Limits {
            max_depth: self.max_depth,
            ..Limits::DEFAULT
        };
        Err(SyntaxError {
            span: span.clone(),
            keyword: "maxDepth",
            message: limits.too_deep(),
        })
    }
}

/// The members of a mapping, from its keys and values in turn. Every key is a scalar.
fn members(children: &[Parsed]) -> Result<Vec<Member>, SyntaxError> {
    let mut members = Vec::with_capacity(children.len() / 2);
    let mut merged = Vec::new();
    for [key, value] in children.as_chunks().0 {
        let key_span = key.tree.span.clone();
        match (&key.spelling, &value.tree.content) {
            (None, _) => {}
            (_, Content::Array(mappings)) if key.merges => merged.extend(mappings),
            _ if key.merges => merged.push(&value.tree),
            (Some(key), _) => members.push(Member {
                key: key.clone(),
                key_span,
                value: value.tree.clone(),
            }),
        }
    }
    if merged.is_empty() {
        return Ok(members);
    }
    // The mapping's own keys win over merged ones, and earlier merged ones over later.
    let mut known: HashSet<Text> = members.iter().map(|member| member.key.clone()).collect();
    for mapping in merged {
        let Content::Object(inherited) = &mapping.content else {
            return Err(malformed(mapping.span.clone(), "`<<` merges only mappings"));
        };
        let start = members.len();
        // A key that is repeated within one merged mapping stays so, and is reported.
        members.extend(
            inherited
                .iter()
                .filter(|member| !known.contains(&member.key))
                .cloned(),
        );
        known.extend(members[start..].iter().map(|member| member.key.clone()));
    }
    Ok(members)
}

fn scalar(
    text: &str,
    style: ScalarStyle,
    tag: Option<&Tag>,
    version: YamlVersion,
    span: Range<usize>,
) -> Parsed {
    let is_plain = tag.is_none() && matches!(style, ScalarStyle::Plain { .. });
    let content = match tag.and_then(Tag::core_suffix) {
        None if is_plain => by_spelling(text, version),
        None | Some("str") => Content::String(text.into()),
        Some(name) => match (name, by_spelling(text, version)) {
            ("null", content @ Content::Null)
            | ("bool", content @ Content::Bool(_))
            | (
                "int" | "float",
                content @ (Content::Number(_) | Content::LongNumber(_) | Content::Invalid(_)),
            ) => content,
            _ => Content::Invalid(format!("this does not fit its tag `!!{name}`")),
        },
    };
    Parsed {
        tree: Rc::new(Tree { span, content }),
        spelling: Some(text.into()),
        merges: is_plain && text == "<<",
        weight: VALUE_WEIGHT + text.len(),
        depth: 0,
    }
}
