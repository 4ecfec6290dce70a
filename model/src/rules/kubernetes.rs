//! The rules of a CustomResourceDefinition: its validations, and the uniqueness that list types imply.

use std::sync::Arc;

use super::expr::{Dialect, WrittenExpression};
use super::object::{Object, Spanned};
use super::reader::{Body, RuleReader};
use super::rule::{Path, Rule, RuleKind, Segment};
use crate::graph::Node;
use crate::load::Json;
use crate::report::Diagnostic;

const VALIDATIONS: &str = "x-kubernetes-validations";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";

/// `reason` picks the kind of error in the server's reply, and decides no verdict.
const VALIDATION_KEYS: [&str; 6] = [
    "rule",
    "message",
    "messageExpression",
    "reason",
    "fieldPath",
    "optionalOldSelf",
];

pub(super) fn has_rules(node: &Node) -> bool {
    is_unordered(node) || node.annotations.kubernetes && node.source.get(VALIDATIONS).is_some()
}

/// Whether the node is a set or a map list, whose items are unique and in no order.
pub(super) fn is_unordered(node: &Node) -> bool {
    node.annotations.kubernetes && matches!(node.text(LIST_TYPE), Some("set" | "map"))
}

pub(super) fn rules(node: &Node, reader: &mut RuleReader) -> Vec<Result<Rule, Diagnostic>> {
    let mut rules = Vec::from_iter(is_unordered(node).then(|| uniqueness(node)));
    if let Some(list) = node
        .source
        .get(VALIDATIONS)
        .filter(|_| node.annotations.kubernetes)
    {
        match list.as_array() {
            Some(entries) => rules.extend(entries.iter().map(|entry| validation(entry, reader))),
            None => rules.push(Err(Diagnostic::error(
                list.span,
                format!("`{VALIDATIONS}` must be a list"),
            ))),
        }
    }
    rules
}

fn uniqueness(list: &Node) -> Result<Rule, Diagnostic> {
    let span = list.source.get(LIST_TYPE).unwrap_or(&list.source).span;
    let mut by = vec![Path::default()];
    let mut summary = "The items are unique.".to_owned();
    if list.text(LIST_TYPE) == Some("map") {
        let keys = list
            .source
            .get(LIST_MAP_KEYS)
            .and_then(|keys| keys.as_array())
            .filter(|keys| !keys.is_empty());
        let keys = keys.ok_or_else(|| {
            Diagnostic::error(
                span,
                format!("a list of type `map` needs `{LIST_MAP_KEYS}`"),
            )
        })?;
        let keys = keys.iter().map(|key| Ok(Spanned::of(key, "a key")?.text));
        let keys: Vec<_> = keys.collect::<Result<_, Diagnostic>>()?;
        by = keys
            .iter()
            .map(|key| Path(vec![Segment::Key((*key).to_owned())]))
            .collect();
        summary = format!("The items are unique by `{}`.", keys.join("` and `"));
    }
    let kind = RuleKind::Unique {
        items: Path::default(),
        by,
    };
    Ok(Body::new(kind, summary).into_rule(LIST_TYPE, &list.source))
}

fn validation(json: &Arc<Json>, reader: &mut RuleReader) -> Result<Rule, Diagnostic> {
    let object = Object::new(json, "a validation", &VALIDATION_KEYS)?;
    // The server takes an empty string for none.
    let text = |key| {
        Ok::<_, Diagnostic>(
            object
                .text(key)?
                .filter(|found| !found.text.trim().is_empty()),
        )
    };
    let written = WrittenExpression {
        test: object.required_text("rule")?,
        message: text("messageExpression")?,
        at: text("fieldPath")?
            .map(field_path)
            .transpose()?
            .unwrap_or_default(),
        optional_old: object.flag("optionalOldSelf")?,
    };
    let mut rule = reader
        .expression(written, Dialect::Kubernetes)?
        .into_rule(VALIDATIONS, json);
    rule.message = text("message")?.map(|message| message.text.trim().to_owned());
    Ok(rule)
}

/// Reads a path such as `.spec.labels['app.example.com/name']`.
fn field_path(written: Spanned) -> Result<Path, Diagnostic> {
    let mut segments = Vec::new();
    let mut rest = written.text;
    while !rest.is_empty() {
        let (key, after) = first_key(rest).ok_or_else(|| {
            Diagnostic::error(
                written.span,
                "`fieldPath` is a chain of `.name` and `['name']`",
            )
        })?;
        segments.push(Segment::Key(key));
        rest = after;
    }
    Ok(Path(segments))
}

/// The key at the start of a field path, and what follows it.
fn first_key(path: &str) -> Option<(String, &str)> {
    if let Some(plain) = path.strip_prefix('.') {
        let (key, rest) = plain.split_at(plain.find(['.', '[']).unwrap_or(plain.len()));
        return (!key.is_empty()).then(|| (key.to_owned(), rest));
    }
    let mut chars = path.strip_prefix("['")?.chars();
    let mut key = String::new();
    loop {
        match chars.next()? {
            '\'' => return Some((key, chars.as_str().strip_prefix(']')?)),
            '\\' => key.push(chars.next()?),
            c => key.push(c),
        }
    }
}
