//! The Rust code that the settings bind to the names in `function` rules.

use proc_macro2::TokenStream;
use quote::quote;

use crate::settings::Settings;
use schemabind_model::graph::Graph;
use schemabind_model::maps::HashMap;
use schemabind_model::report::{Diagnostic, Report, Span};
use schemabind_model::rules::RuleKind;

/// The path of each function that a rule calls, in a form that means the same in every module.
pub(crate) struct Functions(HashMap<String, TokenStream>);

impl Functions {
    /// Reports the rules whose function is not bound, or not to a full path.
    pub fn new(graph: &Graph, settings: &Settings, report: &mut Report) -> Self {
        let mut paths = HashMap::default();
        for rule in graph.nodes.iter().flat_map(|node| &node.rules) {
            if let RuleKind::Function { name, .. } = &rule.kind {
                let span = rule
                    .written
                    .get("function")
                    .map_or(rule.span, |name| name.span);
                match bound(name, span, settings) {
                    Ok(path) => drop(paths.insert(name.clone(), path)),
                    Err(error) => report.push(error),
                }
            }
        }
        Self(paths)
    }

    /// Nothing is emitted after an error, so every name that is asked for has a path.
    pub(super) fn path(&self, name: &str) -> Option<&TokenStream> {
        self.0.get(name)
    }
}

fn bound(name: &str, span: Span, settings: &Settings) -> Result<TokenStream, Diagnostic> {
    let written = settings.functions.get(name).ok_or_else(|| {
        Diagnostic::error(
            span,
            format!("the function `{name}` is not bound to a Rust path"),
        )
        .help(format!(
            "add `{name} = \"crate::path::to::function\"` under `[functions]` in schemabind.toml"
        ))
        .suggest(name, settings.functions.keys().map(String::as_str))
    })?;
    // The path of another crate needs two segments: the crate and the function.
    let (start, rest, least) = match written.strip_prefix("crate::") {
        Some(rest) => (quote!(crate), rest, 1),
        None => (quote!(), written.strip_prefix("::").unwrap_or(written), 2),
    };
    let segments: Result<Vec<syn::Ident>, _> = rest.split("::").map(syn::parse_str).collect();
    match segments {
        Ok(segments) if segments.len() >= least => Ok(quote!(#start #(::#segments)*)),
        _ => {
            let message = format!(
                "`{name}` is bound to `{written}`, which is not the full path of a function"
            );
            Err(Diagnostic::error(span, message)
                .help("start it with `crate::` or with the name of a crate"))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Generator;

    #[test]
    fn a_function_must_be_bound_to_a_full_path() {
        let files = [(
            "a.json",
            r#"{"x-rules": [{"id": "r", "function": "luhn"}]}"#,
        )];
        let messages = |name, path| {
            let generated = Generator::for_schema("a.json")
                .function(name, path)
                .generate_from(&files);
            generated.err().map(|error| {
                error
                    .report()
                    .diagnostics()
                    .iter()
                    .map(|one| one.message.clone())
                    .collect::<Vec<_>>()
                    .join("; ")
            })
        };
        assert_eq!(messages("luhn", "crate::luhn"), None);
        assert!(
            messages("lunh", "crate::luhn")
                .unwrap()
                .contains("the function `luhn` is not bound")
        );
        for relative in ["super::luhn", "luhn"] {
            assert!(
                messages("luhn", relative)
                    .unwrap()
                    .contains("not the full path")
            );
        }
    }
}
