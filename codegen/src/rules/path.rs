//! The paths of rules: JSON Pointers with `*`, followed through the schema.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Site;
use super::entry::{Written, listed};
use super::facts::described;
use super::view::{Inside, View, Views};
use schemabind_model::graph::Kinds;
use schemabind_model::load::pointer_segments;
use schemabind_model::report::{Diagnostic, Span};

/// No document is nested deeply enough for a longer path to be meant.
const MAX_SEGMENTS: usize = 256;

/// A path that leads somewhere.
pub(super) struct Path<'j> {
    pub written: Written<'j>,
    /// A `rules::Path` of the runtime.
    pub code: TokenStream,
    pub view: View,
    pub kinds: Kinds,
}

impl Path<'_> {
    /// Refuses a path that cannot lead to one of `kinds`. `need` says who wants them.
    pub fn expecting(self, kinds: Kinds, need: &str) -> Result<Self, Diagnostic> {
        if self.kinds.meets(kinds) {
            return Ok(self);
        }
        let message = format!("{need}, but {} is {}", self.name(), described(self.kinds));
        Err(Diagnostic::error(self.written.span, message))
    }

    /// Refuses a path with `*`.
    pub fn single(self, key: &str) -> Result<Self, Diagnostic> {
        match pointer_segments(self.written.text).any(|segment| segment == "*") {
            true => Err(Diagnostic::error(
                self.written.span,
                format!("`{key}` must lead to one value, so it cannot have `*`"),
            )),
            false => Ok(self),
        }
    }

    /// What messages and summaries call it.
    pub fn name(&self) -> String {
        match self.written.text {
            "" => "the value".to_owned(),
            text => format!("`{text}`"),
        }
    }
}

impl Site<'_, '_> {
    pub fn path<'j>(&mut self, from: View, written: Written<'j>) -> Result<Path<'j>, Diagnostic> {
        let Written { text, span } = written;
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
        let (mut view, mut steps) = (from, Vec::new());
        for segment in pointer_segments(text) {
            let kinds = self.views.facts(view).expected();
            let position = segment
                .parse::<u32>()
                .ok()
                .filter(|position| position.to_string() == segment);
            let (step, next) = match position {
                _ if segment == "*" => (quote!(Each), self.views.children(view)),
                Some(position) if kinds.meets(Kinds::ARRAY) => {
                    let ways = [
                        Inside::Item(position as usize),
                        Inside::Member(segment.to_string()),
                    ];
                    let both = ways.map(|way| self.views.inside(view, &way));
                    let (position, word) =
                        (Literal::u32_unsuffixed(position), self.words.word(&segment));
                    (quote!(Index(#position, #word)), self.views.either(both))
                }
                _ if kinds.meets(Kinds::OBJECT) => {
                    let word = self.words.word(&segment);
                    (
                        quote!(Key(#word)),
                        member(self.views, view, &segment, span)?,
                    )
                }
                _ => (quote!(), View::NOTHING),
            };
            if self.views.facts(next).expected().is_empty() {
                let message = format!(
                    "this path leads nowhere: `{segment}` finds nothing in {}",
                    described(kinds)
                );
                let error = Diagnostic::error(span, message);
                return Err(match step.is_empty() && kinds.meets(Kinds::ARRAY) {
                    true => error.help(format!("`/*/{segment}` leads into every item")),
                    false => error,
                });
            }
            steps.push(step);
            view = next;
        }
        let kinds = self.views.facts(view).expected();
        Ok(Path {
            written,
            code: quote!(&[#(#steps),*]),
            view,
            kinds,
        })
    }
}

/// The view of a property. Where an object declares properties, any other name is taken for a slip.
pub(super) fn member(
    views: &mut Views,
    object: View,
    name: &str,
    span: Span,
) -> Result<View, Diagnostic> {
    let view = views.inside(object, &Inside::Member(name.to_owned()));
    let (holder, facts) = (views.facts(object), views.facts(view));
    let declared = holder.names.contains(name);
    if !facts.kinds.is_empty() || facts.partial && (declared || holder.names.is_empty()) {
        return Ok(view);
    }
    if declared {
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
