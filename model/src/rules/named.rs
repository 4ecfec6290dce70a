//! Reads the rules `sorted`, `unique`, `references`, `equals`, `maxBytes` and `function`.

use super::declared::described;
use super::object::{Fields, Spanned};
use super::path::CheckedPath;
use super::reader::{Body, RuleReader};
use super::rule::{Path, RuleKind, Sorted, Target};
use super::view::{Inside, View};
use crate::graph::Kinds;
use crate::load::Json;
use crate::report::Diagnostic;

/// The other side of `references` or `equals`.
struct CheckedTarget<'j> {
    /// `to` or `toContext`.
    key: &'static str,
    /// What messages and summaries call it.
    name: String,
    path: CheckedPath<'j>,
}

impl CheckedTarget<'_> {
    fn to_target(&self) -> Target {
        Target {
            in_context: self.key == "toContext",
            path: self.path.path.clone(),
        }
    }
}

impl RuleReader<'_, '_> {
    pub fn sorted(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let object = Fields::new(json, "`sorted`", &["items", "by", "strict", "descending"])?;
        let items = self.path(self.place, object.path("items")?)?;
        items.expect(Kinds::ARRAY, "`sorted` needs an array")?;
        let item = self.views.inside(items.view, &Inside::Items);
        let keys = self.keys(&object, item)?;
        for key in &keys {
            let ordered = Kinds::STRING | Kinds::NUMBER | Kinds::BOOLEAN;
            key.expect(ordered, "only strings, numbers and booleans have an order")?;
        }
        let strict = object.flag("strict")?;
        let descending = object.flag("descending")?;
        let order = if descending {
            "descending"
        } else {
            "ascending"
        };
        let summary = format!(
            "The items of {} are in {}{order} order{}.",
            items.name(),
            if strict { "strictly " } else { "" },
            by_clause(&keys)
        );
        let sorted = Sorted {
            items: items.path,
            by: paths(keys),
            descending,
            strict,
        };
        Ok(Body::new(RuleKind::Sorted(sorted), summary))
    }

    pub fn unique(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let object = Fields::new(json, "`unique`", &["items", "by"])?;
        let items = self.path(self.place, object.path("items")?)?;
        items.expect(
            Kinds::ARRAY | Kinds::OBJECT,
            "`unique` needs an array or an object",
        )?;
        let item = self.views.children(items.view);
        let keys = self.keys(&object, item)?;
        let summary = format!(
            "The items of {} are unique{}.",
            items.name(),
            by_clause(&keys)
        );
        Ok(Body::new(
            RuleKind::Unique {
                items: items.path,
                by: paths(keys),
            },
            summary,
        ))
    }

    pub fn references(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let object = Fields::new(json, "`references`", &["from", "to", "toContext", "exact"])?;
        let from = self.path(self.place, object.required_text("from")?)?;
        let target = self.target(&object, &from)?;
        let exact = object.flag("exact")?;
        let each = if from.path.0.is_empty() {
            ""
        } else {
            "Each value at "
        };
        let conversely = if exact {
            ", and the other way round"
        } else {
            ""
        };
        let summary = format!(
            "{each}{} is among those at {}{conversely}.",
            opening(&from),
            target.name
        );
        Ok(Body::new(
            RuleKind::References {
                from: from.path,
                to: target.to_target(),
                exact,
            },
            summary,
        ))
    }

    pub fn equals(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let object = Fields::new(
            json,
            "`equals`",
            &["at", "to", "toContext", "strictNumbers"],
        )?;
        let at = self.path(self.place, object.path("at")?)?;
        let target = self.target(&object, &at)?;
        let to = target.to_target();
        let strict_numbers = object.flag("strictNumbers")?;
        target.path.single(target.key)?;
        let numbers = if strict_numbers {
            ", where `1` differs from `1.0`"
        } else {
            ""
        };
        let summary = format!("{} equals {}{numbers}.", opening(&at), target.name);
        Ok(Body::new(
            RuleKind::Equals {
                at: at.path,
                to,
                strict_numbers,
            },
            summary,
        ))
    }

    pub fn max_bytes(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let object = Fields::new(json, "`maxBytes`", &["at", "limit"])?;
        let at = self.path(self.place, object.path("at")?)?;
        at.expect(Kinds::STRING, "`maxBytes` needs a string")?;
        let limit = object.required("limit")?;
        let limit = limit.as_count().ok_or_else(|| {
            Diagnostic::error(limit.span, "`limit` must be a whole number from 0 up")
        })?;
        let summary = format!("{} has at most {limit} bytes in UTF-8.", opening(&at));
        Ok(Body::new(
            RuleKind::MaxBytes { at: at.path, limit },
            summary,
        ))
    }

    pub fn function(&mut self, rule: &Fields) -> Result<Body, Diagnostic> {
        let name = rule.required_text("function")?;
        let at = self.path(self.place, rule.path("at")?)?;
        if rule.flag("withContext")? {
            self.context(name.span)?;
        }
        let summary = format!("{} passes the function `{}`.", opening(&at), name.text);
        Ok(Body::new(
            RuleKind::Function {
                name: name.text.to_owned(),
                at: at.path,
            },
            summary,
        ))
    }

    /// The paths under `by`; the item itself if there are none.
    fn keys<'j>(
        &mut self,
        object: &Fields<'j>,
        item: View,
    ) -> Result<Vec<CheckedPath<'j>>, Diagnostic> {
        let Some(by) = object.get("by") else {
            return Ok(vec![self.path(item, object.path("by")?)?]);
        };
        let keys = by.as_array().filter(|keys| !keys.is_empty());
        let keys = keys.ok_or_else(|| {
            Diagnostic::error(
                by.span,
                "`by` must be a list of one or more paths, such as [\"/name\"]",
            )
        })?;
        keys.iter()
            .map(|key| self.path(item, Spanned::of(key, "a path")?)?.single("by"))
            .collect()
    }

    fn target<'j>(
        &mut self,
        object: &Fields<'j>,
        source: &CheckedPath,
    ) -> Result<CheckedTarget<'j>, Diagnostic> {
        let key = object.one_of(&["to", "toContext"])?;
        let written = object.required_text(key)?;
        let (from, owner) = if key == "to" {
            (self.place, "")
        } else {
            (self.context(written.span)?, " of the context")
        };
        let path = self.path(from, written)?;
        let name = path.name() + owner;
        // Two nullable values of different kinds could only ever agree on null, which is surely a slip.
        let either = source.kinds | path.kinds;
        if (source.kinds - Kinds::NULL).meets(path.kinds) || either.within(Kinds::NULL) {
            return Ok(CheckedTarget { key, name, path });
        }
        let message = format!(
            "{} is {}, but {name} is {}",
            source.name(),
            described(source.kinds),
            described(path.kinds)
        );
        let mut error = Diagnostic::error(written.span, message);
        if either.meets(Kinds::ARRAY) {
            error = error.help("`/*` at the end of a path leads to every item of an array");
        }
        Err(error)
    }
}

fn paths(keys: Vec<CheckedPath>) -> Vec<Path> {
    keys.into_iter().map(|key| key.path).collect()
}

/// The path at the start of a sentence.
fn opening(path: &CheckedPath) -> String {
    if path.path.0.is_empty() {
        "The value".to_owned()
    } else {
        path.name()
    }
}

fn by_clause(keys: &[CheckedPath]) -> String {
    match keys {
        [only] if only.path.0.is_empty() => String::new(),
        _ => format!(
            " by {}",
            keys.iter()
                .map(CheckedPath::name)
                .collect::<Vec<_>>()
                .join(" and ")
        ),
    }
}
