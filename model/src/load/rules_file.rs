//! A rules file is merged into its schema, so that later stages know only inline rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Json, JsonValue, Member};
use crate::maps::IndexMap;
use crate::report::{Diagnostic, Report, Span};

const KEYS: [&str; 4] = ["$schema", "context", "limits", "rules"];

/// The rules file of a schema: `NAME.rules.json` for `NAME.schema.json` and for `NAME.json`.
pub fn rules_path(schema: &Path) -> PathBuf {
    schema.with_file_name(format!("{}.rules.json", schema_stem(schema)))
}

/// The name of a schema file without its extension, and without `.schema` before that.
pub fn schema_stem(schema: &Path) -> String {
    let stem = schema.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".schema").unwrap_or(&stem).to_owned()
}

/// Merges the rules `file` into `schema`. Returns the pointers that received rules, each with the
/// place that named it.
pub(crate) fn graft_rules(
    schema: &mut Arc<Json>,
    file: &Json,
    report: &mut Report,
) -> Vec<(String, Span)> {
    let Some(members) = file.as_object() else {
        let message = "a rules file is an object with `rules`, `context` and `limits`";
        report.push(Diagnostic::error(file.span, message));
        return Vec::new();
    };
    let mut ruled = Vec::new();
    for (key, member) in members {
        match key.as_str() {
            "$schema" => {}
            "context" | "limits" => graft_at_root(schema, &format!("x-{key}"), member, report),
            "rules" => ruled = graft_each(schema, &member.value, report),
            _ => {
                let message = format!("a rules file has no key `{key}`");
                report.push(Diagnostic::error(member.key_span, message).suggest(key, KEYS));
            }
        }
    }
    ruled
}

fn graft_at_root(schema: &mut Arc<Json>, keyword: &str, member: &Member, report: &mut Report) {
    if let Some(root) = keywords_at(schema, "")
        && root.insert(keyword.to_owned(), member.clone()).is_some()
    {
        let message = format!("the schema already has `{keyword}`");
        report.push(Diagnostic::error(member.key_span, message));
    }
}

/// Merges the table under `rules`.
fn graft_each(schema: &mut Arc<Json>, table: &Json, report: &mut Report) -> Vec<(String, Span)> {
    let Some(places) = table.as_object() else {
        let message = "`rules` must be an object that maps places, \
            such as \"#/$defs/item\", to lists of rules";
        report.push(Diagnostic::error(table.span, message));
        return Vec::new();
    };
    let mut ruled = Vec::new();
    for (place, rules) in places {
        match graft_at(schema, place, rules) {
            Ok(pointer) => ruled.push((pointer, rules.key_span)),
            Err(diagnostic) => report.push(diagnostic),
        }
    }
    ruled
}

/// Adds `rules` to the `x-rules` of the subschema at `place`, and returns its pointer.
fn graft_at(schema: &mut Arc<Json>, place: &str, rules: &Member) -> Result<String, Diagnostic> {
    let added = rules
        .value
        .as_array()
        .ok_or_else(|| Diagnostic::error(rules.value.span, "expected a list of rules"))?;
    let nowhere = || {
        Diagnostic::error(
            rules.key_span,
            format!("the schema has no subschema at `{place}`"),
        )
    };
    let pointer = place
        .strip_prefix('#')
        .filter(|pointer| pointer.is_empty() || pointer.starts_with('/'))
        .ok_or_else(|| nowhere().help("a place is `#` or starts with `#/`"))?;
    let keywords = keywords_at(schema, pointer).ok_or_else(nowhere)?;
    match keywords.get_mut("x-rules") {
        Some(inline) => {
            if let JsonValue::Array(list) = &mut Arc::make_mut(&mut inline.value).value {
                list.extend_from_slice(added);
            }
        }
        None => drop(keywords.insert("x-rules".to_owned(), rules.clone())),
    }
    Ok(pointer.to_owned())
}

/// The keywords of the subschema at `pointer`. The schema `true` becomes `{}` to have some.
fn keywords_at<'j>(
    root: &'j mut Arc<Json>,
    pointer: &str,
) -> Option<&'j mut IndexMap<String, Member>> {
    let here = &mut Arc::make_mut(root).at_mut(pointer)?.value;
    if matches!(here, JsonValue::Bool(true)) {
        *here = JsonValue::Object(IndexMap::default());
    }
    if let JsonValue::Object(keywords) = here {
        Some(keywords)
    } else {
        None
    }
}
