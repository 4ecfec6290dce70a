//! The paths of rules: JSON Pointers with `*`, followed through the schema.

use schemabind_core::pointer::pointer_segments;

use super::declared::described;
use super::object::{Spanned, listed};
use super::reader::RuleReader;
use super::rule::{Path, Segment};
use super::view::{Inside, View, Views};
use crate::graph::Kinds;
use crate::report::{Diagnostic, Span};

/// No document is nested deeply enough for a longer path to be meant.
const MAX_SEGMENTS: usize = 256;

/// A path that leads somewhere, with what the schemas say about its end.
pub(super) struct CheckedPath<'j> {
    written: Spanned<'j>,
    pub path: Path,
    pub view: View,
    pub kinds: Kinds,
}

impl CheckedPath<'_> {
    /// Refuses a path that cannot lead to one of `kinds`. `need` says who wants them.
    pub fn expect(&self, kinds: Kinds, need: &str) -> Result<(), Diagnostic> {
        if self.kinds.meets(kinds) {
            return Ok(());
        }
        let message = format!("{need}, but {} is {}", self.name(), described(self.kinds));
        Err(Diagnostic::error(self.written.span, message))
    }

    /// Refuses a path with `*`.
    pub fn single(self, key: &str) -> Result<Self, Diagnostic> {
        if self.path.0.contains(&Segment::Each) {
            let message = format!("`{key}` must lead to one value, so it cannot have `*`");
            return Err(Diagnostic::error(self.written.span, message));
        }
        Ok(self)
    }

    /// What messages and summaries call it.
    pub fn name(&self) -> String {
        match self.written.text {
            "" => "the value".to_owned(),
            text => format!("`{text}`"),
        }
    }
}

impl RuleReader<'_, '_> {
    pub fn path<'j>(
        &mut self,
        from: View,
        written: Spanned<'j>,
    ) -> Result<CheckedPath<'j>, Diagnostic> {
        check_spelling(written)?;
        let mut view = from;
        let mut path = Path::default();
        for key in pointer_segments(written.text) {
            let (segment, next) = self.segment(view, &key, written.span)?;
            path.0.push(segment);
            view = next;
        }
        let kinds = self.views.declared(view).expected();
        Ok(CheckedPath {
            written,
            path,
            view,
            kinds,
        })
    }

    /// What `key` means in a value of the view `from`, and the view of what it leads to.
    fn segment(
        &mut self,
        from: View,
        key: &str,
        span: Span,
    ) -> Result<(Segment, View), Diagnostic> {
        let kinds = self.views.declared(from).expected();
        let nowhere = || {
            let message = format!(
                "this path leads nowhere: `{key}` finds nothing in {}",
                described(kinds)
            );
            Diagnostic::error(span, message)
        };
        // `01` and `+1` parse as numbers, but are only keys.
        let position = key
            .parse::<u32>()
            .ok()
            .filter(|position| position.to_string() == key);
        let (segment, next) = match position {
            _ if key == "*" => (Segment::Each, self.views.children(from)),
            Some(position) if kinds.meets(Kinds::ARRAY) => {
                let ways = [
                    Inside::Item(position as usize),
                    Inside::Member(key.to_owned()),
                ];
                let both = ways.map(|way| self.views.inside(from, &way));
                (Segment::Index(position), self.views.either(both))
            }
            _ if kinds.meets(Kinds::OBJECT) => (
                Segment::Key(key.to_owned()),
                member(self.views, from, key, span)?,
            ),
            _ if kinds.meets(Kinds::ARRAY) => {
                return Err(nowhere().help(format!("`/*/{key}` leads into every item")));
            }
            _ => return Err(nowhere()),
        };
        if self.views.declared(next).expected().is_empty() {
            return Err(nowhere());
        }
        Ok((segment, next))
    }
}

fn check_spelling(Spanned { text, span }: Spanned) -> Result<(), Diagnostic> {
    if !text.is_empty() && !text.starts_with('/') {
        let meant = text.trim_start_matches(['#', '/']);
        return Err(
            Diagnostic::error(span, "a path is empty or starts with `/`")
                .help(format!("did you mean `/{meant}`?")),
        );
    }
    if text
        .split('~')
        .skip(1)
        .any(|rest| !rest.starts_with(['0', '1']))
    {
        return Err(Diagnostic::error(
            span,
            "in a path, `~` is written `~0`, and a `/` inside a key `~1`",
        ));
    }
    if text.matches('/').count() > MAX_SEGMENTS {
        return Err(Diagnostic::error(
            span,
            format!("a path has at most {MAX_SEGMENTS} segments"),
        ));
    }
    Ok(())
}

/// The view of a property. Where an object declares properties, any other name is taken for a slip.
pub(super) fn member(
    views: &mut Views,
    object: View,
    name: &str,
    span: Span,
) -> Result<View, Diagnostic> {
    let view = views.inside(object, &Inside::Member(name.to_owned()));
    let holder = views.declared(object);
    let found = views.declared(view);
    let is_declared = holder.names.contains(name);
    if !found.kinds.is_empty() || found.partial && (is_declared || holder.names.is_empty()) {
        return Ok(view);
    }
    if is_declared {
        return Err(Diagnostic::error(
            span,
            format!("the schema never allows `{name}` here"),
        ));
    }
    let mut error = Diagnostic::error(
        span,
        format!("the schema declares no property `{name}` here"),
    );
    if !holder.names.is_empty() {
        error = error.help(format!("it declares {}", listed(&holder.names)));
    }
    Err(error.suggest(name, holder.names.iter().map(String::as_str)))
}
