//! The rules `sorted`, `unique`, `references`, `equals` and `maxBytes`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::entry::{Entry, Written};
use super::facts::described;
use super::path::Path;
use super::view::{Inside, View};
use super::{Body, Site};
use schemabind_model::graph::Kinds;
use schemabind_model::load::Json;
use schemabind_model::report::Diagnostic;

/// The other side of `references` or `equals`.
struct Target<'j> {
    key: &'static str,
    /// The variable that the path starts at.
    start: TokenStream,
    name: String,
    path: Path<'j>,
}

impl Site<'_, '_> {
    pub fn sorted(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let entry = Entry::new(json, "`sorted`", &["items", "by", "strict", "descending"])?;
        let items = self
            .path(self.place, entry.path("items")?)?
            .expecting(Kinds::ARRAY, "`sorted` needs an array")?;
        let item = self.views.inside(items.view, &Inside::Items);
        let ordered = |key: Path<'_>| {
            let key = key.expecting(
                Kinds::STRING | Kinds::NUMBER | Kinds::BOOLEAN,
                "only strings, numbers and booleans have an order",
            )?;
            Ok(key.code)
        };
        let keys = self.keys(&entry, item)?;
        let by = by_clause(&keys);
        let keys = keys
            .into_iter()
            .map(ordered)
            .collect::<Result<Vec<_>, Diagnostic>>()?;
        let (strict, path) = (entry.flag("strict")?, &items.code);
        let (direction, order) = match entry.flag("descending")? {
            true => (quote!(Descending), "descending"),
            false => (quote!(Ascending), "ascending"),
        };
        let strictly = if strict { "strictly " } else { "" };
        Ok(Body::new(
            quote!(sorted(n, #path, &[#(#keys),*], #direction, #strict)),
            format!(
                "The items of {} are in {strictly}{order} order{by}.",
                items.name()
            ),
        ))
    }

    pub fn unique(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let entry = Entry::new(json, "`unique`", &["items", "by"])?;
        let items = self.path(self.place, entry.path("items")?)?;
        let items = items.expecting(
            Kinds::ARRAY | Kinds::OBJECT,
            "`unique` needs an array or an object",
        )?;
        let item = self.views.children(items.view);
        let keys = self.keys(&entry, item)?;
        let (path, codes) = (&items.code, keys.iter().map(|key| &key.code));
        Ok(Body::new(
            quote!(unique(n, #path, &[#(#codes),*])),
            format!(
                "The items of {} are unique{}.",
                items.name(),
                by_clause(&keys)
            ),
        ))
    }

    pub fn references(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let entry = Entry::new(json, "`references`", &["from", "to", "toContext", "exact"])?;
        let from = self.path(self.place, entry.required_text("from")?)?;
        let Target {
            start, name, path, ..
        } = self.target(&entry, &from)?;
        let (exact, source, to) = (entry.flag("exact")?, &from.code, &path.code);
        let conversely = if exact {
            ", and the other way round"
        } else {
            ""
        };
        let subject = if from.written.text.is_empty() {
            "The value".to_owned()
        } else {
            format!("Each value at {}", from.name())
        };
        Ok(Body::new(
            quote!(references(n, #source, #start, #to, #exact)),
            format!("{subject} is among those at {name}{conversely}."),
        ))
    }

    pub fn equals(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let entry = Entry::new(
            json,
            "`equals`",
            &["at", "to", "toContext", "strictNumbers"],
        )?;
        let at = self.path(self.place, entry.path("at")?)?;
        let Target {
            key,
            start,
            name,
            path,
        } = self.target(&entry, &at)?;
        let (strict, source, to) = (
            entry.flag("strictNumbers")?,
            &at.code,
            path.single(key)?.code,
        );
        let numbers = if strict {
            ", where `1` differs from `1.0`"
        } else {
            ""
        };
        Ok(Body::new(
            quote!(equals(n, #source, #start, #to, #strict)),
            format!("{} equals {name}{numbers}.", subject(&at)),
        ))
    }

    pub fn max_bytes(&mut self, json: &Json) -> Result<Body, Diagnostic> {
        let entry = Entry::new(json, "`maxBytes`", &["at", "limit"])?;
        let at = self
            .path(self.place, entry.path("at")?)?
            .expecting(Kinds::STRING, "`maxBytes` needs a string")?;
        let limit = entry.required("limit")?;
        let limit = limit.as_count().ok_or_else(|| {
            Diagnostic::error(limit.span, "`limit` must be a whole number from 0 up")
        })?;
        let (path, literal) = (&at.code, Literal::u64_unsuffixed(limit));
        Ok(Body::new(
            quote!(max_bytes(n, #path, #literal)),
            format!("{} has at most {limit} bytes in UTF-8.", subject(&at)),
        ))
    }

    /// The paths under `by`; the item itself if there are none.
    fn keys<'j>(&mut self, entry: &Entry<'j>, item: View) -> Result<Vec<Path<'j>>, Diagnostic> {
        let Some(by) = entry.get("by") else {
            return Ok(vec![self.path(item, entry.path("by")?)?]);
        };
        let keys = by.as_array().filter(|keys| !keys.is_empty());
        let keys = keys.ok_or_else(|| {
            Diagnostic::error(
                by.span,
                "`by` must be a list of one or more paths, such as [\"/name\"]",
            )
        })?;
        keys.iter()
            .map(|key| self.path(item, Written::of(key, "a path")?)?.single("by"))
            .collect()
    }

    fn target<'j>(&mut self, entry: &Entry<'j>, source: &Path) -> Result<Target<'j>, Diagnostic> {
        let key = entry.one_of(&["to", "toContext"])?;
        let written = entry.required_text(key)?;
        let (from, start, owner) = match key {
            "to" => (self.place, quote!(n), ""),
            _ => (
                self.context(written.span)?,
                quote!(context),
                " of the context",
            ),
        };
        let path = self.path(from, written)?;
        let name = path.name() + owner;
        if !(source.kinds - Kinds::NULL).meets(path.kinds)
            && !(source.kinds | path.kinds).within(Kinds::NULL)
        {
            let (this, that) = (described(source.kinds), described(path.kinds));
            let error = Diagnostic::error(
                written.span,
                format!("{} is {this}, but {name} is {that}", source.name()),
            );
            return Err(match (source.kinds | path.kinds).meets(Kinds::ARRAY) {
                true => error.help("`/*` at the end of a path leads to every item of an array"),
                false => error,
            });
        }
        Ok(Target {
            key,
            start,
            name,
            path,
        })
    }
}

/// The path at the start of a sentence.
pub(super) fn subject(path: &Path) -> String {
    if path.written.text.is_empty() {
        "The value".to_owned()
    } else {
        path.name()
    }
}

fn by_clause(keys: &[Path]) -> String {
    match keys {
        [only] if only.written.text.is_empty() => String::new(),
        _ => format!(
            " by {}",
            keys.iter()
                .map(Path::name)
                .collect::<Vec<_>>()
                .join(" and ")
        ),
    }
}
