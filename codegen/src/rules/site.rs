//! One rule at one place: what all kinds of rule share.

use proc_macro2::TokenStream;
use quote::quote;

use super::Summary;
use super::Words;
use super::entry::{Entry, Written};
use super::view::{View, Views};
use crate::settings::Settings;
use schemabind_model::graph::RULE_KINDS;
use schemabind_model::load::Json;
use schemabind_model::report::{Diagnostic, Report, Span};

const COMMON: [&str; 6] = [
    "id",
    "message",
    "severity",
    "description",
    "at",
    "withContext",
];

/// What a rule is compiled with. In its code, `n` is its place and `context` the context.
pub(super) struct Site<'a, 'g> {
    pub place: View,
    pub context: Option<View>,
    pub needs_context: bool,
    pub views: &'a mut Views<'g>,
    pub settings: &'a Settings,
    pub words: &'a Words,
    pub report: &'a Report,
}

/// What is particular to a rule.
pub(super) struct Body {
    /// Items that `call` uses.
    pub items: TokenStream,
    /// A call of a method of the runtime's `Rule`.
    call: TokenStream,
    /// One sentence.
    summary: String,
}

impl Body {
    pub fn new(call: TokenStream, summary: String) -> Self {
        Self {
            items: TokenStream::new(),
            call,
            summary,
        }
    }
}

pub(super) struct Compiled {
    pub statement: TokenStream,
    pub summary: Summary,
}

impl Site<'_, '_> {
    pub fn compile(mut self, json: &Json) -> Result<Compiled, Diagnostic> {
        let rule = Entry::new(json, "a rule", &[COMMON.as_slice(), &RULE_KINDS].concat())?;
        let Written { text: id, span } = rule.required_text("id")?;
        if id.is_empty() {
            return Err(Diagnostic::error(span, "`id` cannot be empty"));
        }
        let warning = is_warning(&rule)?;
        let description = rule.text("description")?;
        let message = match rule.text("message")? {
            Some(Written { text, .. }) => quote!(Some(#text)),
            None => quote!(None),
        };
        let Body {
            items,
            call,
            summary,
        } = self.body(&rule)?;
        let statement = quote! {
         let rule = &Rule { id: #id, at: AT, message: #message };
         rule.#call;
        };
        Ok(Compiled {
            statement: if items.is_empty() {
                statement
            } else {
                quote!({ #items #statement })
            },
            summary: Summary {
                id: id.to_owned(),
                text: description.map_or(summary, |description| description.text.to_owned()),
                needs_context: self.needs_context,
                warning,
            },
        })
    }

    fn body(&mut self, rule: &Entry) -> Result<Body, Diagnostic> {
        let kind = rule.one_of(&RULE_KINDS)?;
        for (key, users) in [
            ("at", ["expr", "function"].as_slice()),
            ("withContext", &["function"]),
        ] {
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
            _ => self.expr(rule),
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

fn is_warning(rule: &Entry) -> Result<bool, Diagnostic> {
    match rule.text("severity")? {
        None | Some(Written { text: "error", .. }) => Ok(false),
        Some(Written {
            text: "warning", ..
        }) => Ok(true),
        Some(Written { span, .. }) => Err(Diagnostic::error(
            span,
            "`severity` is \"error\" or \"warning\"",
        )),
    }
}
