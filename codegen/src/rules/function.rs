//! The rule `function`, which calls Rust code that the settings name.

use proc_macro2::TokenStream;
use quote::quote;

use super::entry::{Entry, Written};
use super::named::subject;
use super::{Body, Site};
use schemabind_model::report::Diagnostic;

impl Site<'_, '_> {
    pub fn function(&mut self, rule: &Entry) -> Result<Body, Diagnostic> {
        let name = rule.required_text("function")?;
        let function = self.bound(name)?;
        let at = self.path(self.place, rule.path("at")?)?;
        let path = &at.code;
        let call = if rule.flag("withContext")? {
            self.context(name.span)?;
            quote!(function_in(n, #path, context, #function))
        } else {
            quote!(function(n, #path, #function))
        };
        Ok(Body::new(
            call,
            format!("{} passes the function `{}`.", subject(&at), name.text),
        ))
    }

    /// The function's path, in a form that means the same in every module.
    fn bound(&self, Written { text: name, span }: Written) -> Result<TokenStream, Diagnostic> {
        let functions = &self.settings.functions;
        let written = functions.get(name).ok_or_else(|| {
            Diagnostic::error(span, format!("the function `{name}` is not bound to a Rust path"))
                .help(format!("add `{name} = \"crate::path::to::function\"` under `[functions]` in schemabind.toml"))
                .suggest(name, functions.keys().map(String::as_str))
        })?;
        let (start, rest) = match written.strip_prefix("crate::") {
            Some(rest) => (quote!(crate), rest),
            None => (quote!(), written.strip_prefix("::").unwrap_or(written)),
        };
        let segments: Result<Vec<syn::Ident>, _> = rest.split("::").map(syn::parse_str).collect();
        match segments {
            Ok(segments) if segments.len() > usize::from(start.is_empty()) => {
                Ok(quote!(#start #(::#segments)*))
            }
            _ => Err(Diagnostic::error(
                span,
                format!(
                    "`{name}` is bound to `{written}`, which is not the full path of a function"
                ),
            )
            .help("start it with `crate::` or with the name of a crate")),
        }
    }
}
