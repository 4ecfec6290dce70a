//! Reading the objects that a rule is written as.

use crate::load::{Json, Member};
use crate::maps::IndexMap;
use crate::report::{Diagnostic, Span};

/// A string of a rule, and where it was written.
#[derive(Clone, Copy)]
pub(super) struct Spanned<'j> {
    pub text: &'j str,
    pub span: Span,
}

impl<'j> Spanned<'j> {
    pub fn of(json: &'j Json, what: &str) -> Result<Self, Diagnostic> {
        let text = json
            .as_str()
            .ok_or_else(|| Diagnostic::error(json.span, format!("{what} must be a string")))?;
        Ok(Self {
            text,
            span: json.span,
        })
    }
}

/// An object whose keys are all known.
#[derive(Clone, Copy)]
pub(super) struct Fields<'j> {
    pub span: Span,
    what: &'j str,
    members: &'j IndexMap<String, Member>,
}

impl<'j> Fields<'j> {
    /// `what` is how messages name the object.
    pub fn new(json: &'j Json, what: &'j str, keys: &[&str]) -> Result<Self, Diagnostic> {
        let members = json
            .as_object()
            .ok_or_else(|| Diagnostic::error(json.span, format!("{what} must be an object")))?;
        match members
            .iter()
            .find(|(key, _)| !keys.contains(&key.as_str()))
        {
            Some((key, member)) => Err(Diagnostic::error(
                member.key_span,
                format!("{what} has no key `{key}`"),
            )
            .help(format!("its keys are {}", listed(keys)))
            .suggest(key, keys.iter().copied())),
            None => Ok(Self {
                span: json.span,
                what,
                members,
            }),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'j Json> {
        self.members.get(key).map(|member| &*member.value)
    }

    pub fn key_span(&self, key: &str) -> Option<Span> {
        self.members.get(key).map(|member| member.key_span)
    }

    pub fn required(&self, key: &str) -> Result<&'j Json, Diagnostic> {
        self.get(key)
            .ok_or_else(|| Diagnostic::error(self.span, format!("{} needs `{key}`", self.what)))
    }

    pub fn text(&self, key: &str) -> Result<Option<Spanned<'j>>, Diagnostic> {
        self.get(key)
            .map(|json| Spanned::of(json, &format!("`{key}`")))
            .transpose()
    }

    pub fn required_text(&self, key: &str) -> Result<Spanned<'j>, Diagnostic> {
        Spanned::of(self.required(key)?, &format!("`{key}`"))
    }

    /// The path under `key`; the rule's own place if there is none.
    pub fn path(&self, key: &str) -> Result<Spanned<'j>, Diagnostic> {
        Ok(self.text(key)?.unwrap_or(Spanned {
            text: "",
            span: self.span,
        }))
    }

    pub fn flag(&self, key: &str) -> Result<bool, Diagnostic> {
        let read = |json: &Json| {
            json.as_bool().ok_or_else(|| {
                Diagnostic::error(json.span, format!("`{key}` must be true or false"))
            })
        };
        self.get(key).map_or(Ok(false), read)
    }

    /// The only one of `keys` that it has.
    pub fn one_of(&self, keys: &[&'static str]) -> Result<&'static str, Diagnostic> {
        let mut present = keys.iter().filter(|key| self.members.contains_key(**key));
        match (present.next(), present.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => Err(Diagnostic::error(
                self.key_span(second),
                format!("{} cannot have both `{first}` and `{second}`", self.what),
            )),
            (None, _) => Err(Diagnostic::error(
                self.span,
                format!("{} needs one of {}", self.what, listed(keys)),
            )),
        }
    }
}

/// "`a`, `b`, `c`", cut short if there are many.
pub(super) fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 12;
    let mut names = names.into_iter().map(|name| format!("`{}`", name.as_ref()));
    let shown = names.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
