//! Applies a file in the OpenAPI Overlay format, 1.0 or 1.1, to any tree.
//!
//! What an overlay adds keeps its spans, so a later error in it points into the overlay.

use std::sync::Arc;

use schemabind_core::pointer::pointer_to;
use serde_json_path::JsonPath;

use super::{Json, JsonValue};
use crate::maps::IndexSet;
use crate::report::{Diagnostic, Report, Span};

const KEYS: [&str; 4] = ["overlay", "info", "extends", "actions"];
const ACTION_KEYS: [&str; 5] = ["target", "description", "update", "copy", "remove"];

/// A copy shares its parts with its source, so a few actions could double a tree again and again.
const MOST_ADDED_VALUES: usize = 5_000_000;

/// As deep as a file may be. Later stages recurse through a tree.
const MAX_DEPTH: usize = 512;

/// Applies the actions of `overlay` to `tree`, in their order.
pub(crate) fn apply(
    overlay: &Json,
    tree: &mut Arc<Json>,
    report: &mut Report,
) -> Result<(), Diagnostic> {
    check_version(overlay)?;
    check_keys(overlay, "an overlay", &KEYS)?;
    let actions = overlay.get("actions").and_then(|it| it.as_array());
    let actions = actions
        .ok_or_else(|| Diagnostic::error(overlay.span, "an overlay needs a list of `actions`"))?;
    let mut target = Target {
        queried: plain(tree),
        tree,
        added: 0,
    };
    actions
        .iter()
        .try_for_each(|action| target.apply(action, report))
}

fn check_version(overlay: &Json) -> Result<(), Diagnostic> {
    let Some(version) = overlay.get("overlay") else {
        let error = Diagnostic::error(overlay.span, "this is no overlay");
        return Err(error.help("an overlay starts with `overlay: 1.0.0`"));
    };
    // In YAML, a version without quotes may be a number.
    let text = version
        .as_str()
        .map_or_else(|| version.to_value().to_string(), str::to_owned);
    let mut numbers = text.split('.');
    match (numbers.next(), numbers.next()) {
        (Some("1"), None | Some("0" | "1")) => Ok(()),
        _ => Err(Diagnostic::error(
            version.span,
            "the versions of overlays that can be read are 1.0 and 1.1",
        )),
    }
}

fn check_keys(object: &Json, what: &str, known: &[&str]) -> Result<(), Diagnostic> {
    let members = object.as_object();
    let members = members
        .ok_or_else(|| Diagnostic::error(object.span, format!("{what} must be an object")))?;
    let is_unknown = |key: &str| !(known.contains(&key) || key.starts_with("x-"));
    match members.iter().find(|(key, _)| is_unknown(key)) {
        Some((key, member)) => {
            let error = Diagnostic::error(member.key_span, format!("{what} has no key `{key}`"));
            Err(error.suggest(key, known.iter().copied()))
        }
        None => Ok(()),
    }
}

/// The tree that is being changed.
struct Target<'t> {
    tree: &'t mut Arc<Json>,
    /// The same, in the form that queries run on. Each action changes both.
    queried: serde_json::Value,
    /// How many values the actions have added.
    added: usize,
}

impl Target<'_> {
    fn apply(&mut self, action: &Json, report: &mut Report) -> Result<(), Diagnostic> {
        check_keys(action, "an action", &ACTION_KEYS)?;
        let fault = |message: &str| Diagnostic::error(action.span, message);
        let query = action
            .get("target")
            .ok_or_else(|| fault("an action needs a `target`"))?;
        let pointers = self.select(query)?;
        if let Some(flag) = action.get("remove").filter(|it| it.as_bool().is_none()) {
            return Err(Diagnostic::error(
                flag.span,
                "`remove` must be true or false",
            ));
        }
        match (action.get("update"), action.get("copy")) {
            _ if action.is_set("remove") => self.remove(&pointers, query.span)?,
            (Some(update), None) => self.update(&pointers, update, update.span)?,
            (None, Some(source)) => {
                self.update(&pointers, &self.only_match(source)?, source.span)?
            }
            (Some(_), Some(_)) => {
                return Err(fault("an action has `update` or `copy`, but not both"));
            }
            (None, None) => {
                let message = "an action without `update`, `copy` or `remove: true` has no effect";
                report.push(Diagnostic::warning(action.span, message));
            }
        }
        if pointers.is_empty() {
            report.push(Diagnostic::warning(
                query.span,
                "this matches nothing, so its action has no effect",
            ));
        }
        Ok(())
    }

    /// The pointer of each value that a JSONPath matches, once.
    fn select(&self, query: &Json) -> Result<IndexSet<String>, Diagnostic> {
        let text = query
            .as_str()
            .ok_or_else(|| Diagnostic::error(query.span, "expected a JSONPath, as a string"))?;
        let path = JsonPath::parse(text).map_err(|cause| {
            Diagnostic::error(
                query.span,
                format!("this is not a JSONPath of RFC 9535: {cause}"),
            )
            .help("a key with a sign in it needs brackets, as in `$.paths['/pets']`")
        })?;
        let pointer = |path: &serde_json_path::NormalizedPath| {
            path.iter().fold(String::new(), |pointer, step| {
                pointer_to(&pointer, &step.to_string())
            })
        };
        Ok(path
            .query_located(&self.queried)
            .locations()
            .map(pointer)
            .collect())
    }

    fn only_match(&self, query: &Json) -> Result<Arc<Json>, Diagnostic> {
        let pointers = self.select(query)?;
        let only = pointers.first().filter(|_| pointers.len() == 1);
        only.and_then(|pointer| self.tree.at(pointer).cloned())
            .ok_or_else(|| {
                Diagnostic::error(
                    query.span,
                    format!(
                        "`copy` must match one value, but matches {}",
                        pointers.len()
                    ),
                )
            })
    }

    fn update(
        &mut self,
        pointers: &IndexSet<String>,
        update: &Arc<Json>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let (values, depth) = extent(update);
        for pointer in pointers {
            self.added += values;
            if self.added > MOST_ADDED_VALUES || pointer.matches('/').count() + depth > MAX_DEPTH {
                return Err(Diagnostic::error(
                    span,
                    "this makes the document too large or too deep",
                ));
            }
            if let Some(target) = Arc::make_mut(self.tree).at_mut(pointer) {
                match &mut target.value {
                    JsonValue::Array(items) if update.as_array().is_none() => items.push(update.clone()),
                    _ => merge(target, update).map_err(|()| {
                        Diagnostic::error(span, format!("this is of another sort than the value at `{pointer}`"))
                            .help("objects merge with objects, and lists with lists; remove a value to replace it")
                    })?,
                }
            }
            self.refresh(pointer);
        }
        Ok(())
    }

    fn remove(&mut self, pointers: &IndexSet<String>, span: Span) -> Result<(), Diagnostic> {
        let parents = pointers
            .iter()
            .map(|pointer| Some(pointer.rsplit_once('/')?.0));
        let parents: Option<IndexSet<_>> = parents.collect();
        let mut parents = parents
            .ok_or_else(|| Diagnostic::error(span, "the whole document cannot be removed"))?;
        // Removing an item moves those after it, so what is inside them goes first.
        parents.sort_by_cached_key(|parent| std::cmp::Reverse(parent.len()));
        for parent in parents {
            let stays = |segment: &str| !pointers.contains(&pointer_to(parent, segment));
            match Arc::make_mut(self.tree)
                .at_mut(parent)
                .map(|it| &mut it.value)
            {
                Some(JsonValue::Object(members)) => members.retain(|key, _| stays(key)),
                Some(JsonValue::Array(items)) => {
                    let mut positions = 0_usize..;
                    items.retain(|_| positions.next().is_some_and(|at| stays(&at.to_string())));
                }
                _ => {}
            }
            self.refresh(parent);
        }
        Ok(())
    }

    /// Brings the queried form up to date at `pointer`.
    fn refresh(&mut self, pointer: &str) {
        if let (Some(stale), Some(json)) =
            (self.queried.pointer_mut(pointer), self.tree.at(pointer))
        {
            *stale = plain(json);
        }
    }
}

/// Objects are merged, lists are joined, and a scalar replaces a scalar. Other pairs fail.
fn merge(target: &mut Json, update: &Json) -> Result<(), ()> {
    use JsonValue::{Array, Object};
    match (&mut target.value, &update.value) {
        (Object(members), Object(added)) => {
            for (key, member) in added {
                match members.get_mut(key) {
                    Some(own) => merge(Arc::make_mut(&mut own.value), &member.value)?,
                    None => drop(members.insert(key.clone(), member.clone())),
                }
            }
        }
        (Array(items), Array(added)) => items.extend_from_slice(added),
        (Object(_) | Array(_), _) | (_, Object(_) | Array(_)) => return Err(()),
        _ => target.clone_from(update),
    }
    Ok(())
}

/// How many values a tree has, and how deep it is.
fn extent(json: &Json) -> (usize, usize) {
    let children = json.items().iter().chain(json.entries().map(|(_, it)| it));
    children
        .map(|child| extent(child))
        .fold((1, 1), |(values, depth), child| {
            (values + child.0, depth.max(child.1 + 1))
        })
}

/// A filter compares numbers as doubles.
fn plain(json: &Json) -> serde_json::Value {
    match &json.value {
        JsonValue::Null | JsonValue::Invalid { .. } => serde_json::Value::Null,
        JsonValue::Bool(flag) => (*flag).into(),
        JsonValue::Number(number) => number.as_i64().map_or(number.as_f64().into(), Into::into),
        JsonValue::String(text) => text.as_str().into(),
        JsonValue::Array(items) => items.iter().map(|item| plain(item)).collect(),
        JsonValue::Object(_) => json
            .entries()
            .map(|(key, value)| (key, plain(value)))
            .collect(),
    }
}
