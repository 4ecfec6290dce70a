//! Reads an entry of `x-rules`: what all kinds of rule share.

use std::sync::Arc;

use super::object::{Fields, Spanned};
use super::rule::{Path, Rule, RuleKind};
use super::view::{View, Views};
use crate::load::Json;
use crate::report::{Diagnostic, Report, Span};

const COMMON_KEYS: [&str; 4] = ["id", "message", "severity", "description"];

/// The keys that say what kind of rule an entry is.
const KINDS: [&str; 7] = [
    "sorted",
    "unique",
    "references",
    "equals",
    "maxBytes",
    "expr",
    "function",
];

/// The keys that stand beside only some kinds.
const OPTIONS: [(&str, &[&str]); 4] = [
    ("at", &["expr", "function"]),
    ("withContext", &["function"]),
    ("messageExpression", &["expr"]),
    ("optionalOldSelf", &["expr"]),
];

/// Reads rules at one place.
pub(super) struct RuleReader<'a, 'g> {
    pub place: View,
    /// Whether one document may have many values at the place.
    pub has_many_places: bool,
    pub context: Option<View>,
    /// Whether the rule that is being read has used the context.
    pub needs_context: bool,
    pub views: &'a mut Views<'g>,
    /// Takes warnings. Errors are returned.
    pub report: &'a mut Report,
}

/// What is particular to a rule's kind.
pub(super) struct Body {
    pub kind: RuleKind,
    /// One sentence.
    pub summary: String,
    pub needs_old: bool,
}

impl Body {
    pub fn new(kind: RuleKind, summary: String) -> Self {
        Self {
            kind,
            summary,
            needs_old: false,
        }
    }

    /// The rule with this body and nothing optional.
    pub fn into_rule(self, id: &str, written: &Arc<Json>) -> Rule {
        Rule {
            id: id.to_owned(),
            span: written.span,
            written: written.clone(),
            kind: self.kind,
            message: None,
            summary: self.summary,
            is_warning: false,
            needs_context: false,
            needs_old: self.needs_old,
        }
    }
}

impl RuleReader<'_, '_> {
    pub fn read(mut self, json: &Arc<Json>) -> Result<Rule, Diagnostic> {
        let keys = [COMMON_KEYS.as_slice(), &KINDS, &OPTIONS.map(|(key, _)| key)].concat();
        let object = Fields::new(json, "a rule", &keys)?;
        let id = object.required_text("id")?;
        if id.text.is_empty() {
            return Err(Diagnostic::error(id.span, "`id` cannot be empty"));
        }
        let is_warning = is_warning(&object)?;
        let description = object.text("description")?;
        let message = object.text("message")?;
        let mut rule = self.body(&object)?.into_rule(id.text, json);
        if is_warning && rule.reads_old() {
            let error = Diagnostic::error(
                object.key_span("severity"),
                "a rule with `oldSelf` cannot be a warning",
            );
            return Err(error.help("it runs in `validate_update`, which gives only errors"));
        }
        rule.is_warning = is_warning;
        rule.needs_context = self.needs_context;
        rule.message = message.map(|message| message.text.to_owned());
        if let Some(description) = description {
            description.text.clone_into(&mut rule.summary);
        }
        Ok(rule)
    }

    fn body(&mut self, rule: &Fields) -> Result<Body, Diagnostic> {
        let kind = rule.one_of(&KINDS)?;
        for (key, users) in OPTIONS {
            if let Some(span) = rule.key_span(key).filter(|_| !users.contains(&kind)) {
                let error =
                    Diagnostic::error(span, format!("`{key}` has no meaning beside `{kind}`"));
                return Err(match (key, kind) {
                    ("at", "equals" | "maxBytes") => error.help(format!("move it inside `{kind}`")),
                    _ => error,
                });
            }
        }
        let json = rule.required(kind)?;
        match kind {
            "sorted" => self.sorted(json),
            "unique" => self.unique(json),
            "references" => self.references(json),
            "equals" => self.equals(json),
            "maxBytes" => self.max_bytes(json),
            "function" => self.function(rule),
            _ => {
                let written = WrittenExpression {
                    test: rule.required_text("expr")?,
                    message: rule.text("messageExpression")?,
                    at: self.path(self.place, rule.path("at")?)?.single("at")?.path,
                    optional_old: rule.flag("optionalOldSelf")?,
                };
                self.expression(written, Conventions::Rules)
            }
        }
    }

    /// The view of the context, which the text at `span` asks for.
    pub fn context(&mut self, span: Span) -> Result<View, Diagnostic> {
        self.needs_context = true;
        self.context.ok_or_else(|| {
            Diagnostic::error(span, "the rule needs a context, but the schema has none")
                .help("give its schema as `context` in the rules file, or as `x-context` at the schema's root")
        })
    }
}

fn is_warning(rule: &Fields) -> Result<bool, Diagnostic> {
    match rule.text("severity")? {
        None | Some(Spanned { text: "error", .. }) => Ok(false),
        Some(Spanned {
            text: "warning", ..
        }) => Ok(true),
        Some(Spanned { span, .. }) => Err(Diagnostic::error(
            span,
            "`severity` is \"error\" or \"warning\"",
        )),
    }
}

/// The parts of an `expr` rule, or of a CRD's validation.
pub(super) struct WrittenExpression<'j> {
    pub test: Spanned<'j>,
    pub message: Option<Spanned<'j>>,
    pub at: Path,
    pub optional_old: bool,
}

/// Whose conventions an expression follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Conventions {
    /// Those of `x-rules`, which refuse what is most likely a slip.
    Rules,
    /// Those of the API server: whatever it takes is taken, and a null field is absent.
    Server,
}

#[cfg(not(feature = "cel"))]
impl RuleReader<'_, '_> {
    pub fn expression(
        &mut self,
        written: WrittenExpression,
        _: Conventions,
    ) -> Result<Body, Diagnostic> {
        Err(crate::feature::Feature::Cel.missing(written.test.span))
    }
}
