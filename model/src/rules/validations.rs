//! The rules of a CustomResourceDefinition: its validations, and the uniqueness that list types imply.

use std::sync::Arc;

use super::object::{Fields, Spanned};
use super::reader::{Body, RuleReader};
use super::reader::{Conventions, WrittenExpression};
use super::rule::{Path, Rule, RuleKind, Segment};
use crate::front::{LIST_TYPE, VALIDATIONS};
use crate::graph::{ListType, Node};
use crate::load::Json;
use crate::report::Diagnostic;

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
    node.list_type.is_some() || !node.validations.is_empty()
}

pub(super) fn rules(node: &Node, reader: &mut RuleReader) -> Vec<Result<Rule, Diagnostic>> {
    let implied = node
        .list_type
        .iter()
        .map(|list_type| Ok(uniqueness(list_type).into_rule(LIST_TYPE, &node.source)));
    let written = node.validations.iter().map(|json| validation(json, reader));
    implied.chain(written).collect()
}

fn uniqueness(list_type: &ListType) -> Body {
    let unique = |by| RuleKind::Unique {
        items: Path::default(),
        by,
    };
    let ListType::Map(keys) = list_type else {
        return Body::new(
            unique(vec![Path::default()]),
            "The items are unique.".to_owned(),
        );
    };
    let by = keys.iter().map(|key| Path(vec![Segment::Key(key.clone())]));
    let summary = format!("The items are unique by `{}`.", keys.join("` and `"));
    Body::new(unique(by.collect()), summary)
}

fn validation(json: &Arc<Json>, reader: &mut RuleReader) -> Result<Rule, Diagnostic> {
    let object = Fields::new(json, "a validation", &VALIDATION_KEYS)?;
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
        .expression(written, Conventions::Server)?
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
