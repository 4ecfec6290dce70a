//! Runs typify, and turns its panics into errors.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use proc_macro2::{Group, TokenStream, TokenTree};
use schemabind_model::maps::HashSet;
use serde_json::Value;
use typify_impl::{TypeSpace, TypeSpaceSettings};

use crate::settings::Options;

pub(super) struct Types {
    pub code: syn::File,
    /// The type of the schema itself.
    pub root: Option<TokenStream>,
}

/// typify's types for a draft 7 schema, or what it said against it.
pub(super) fn types(schema: Value, settings: &Options) -> Result<Types, String> {
    let mut options = TypeSpaceSettings::default();
    options.with_struct_builder(settings.builders);
    for derive in &settings.derives {
        options.with_derive(derive.clone());
    }
    quietly(|| -> Result<_, Box<dyn std::error::Error>> {
        let mut space = TypeSpace::new(&options);
        let root = space.add_root_schema(serde_json::from_value(schema)?)?;
        let root = root
            .map(|id| space.get_type(&id).map(|root| root.ident()))
            .transpose()?;
        let code = syn::parse2(without_docs(space.to_stream()))?;
        match repeated_type(&code) {
            Some(name) => Err(format!("it gives two types the name `{name}`").into()),
            None => Ok(Types { code, root }),
        }
    })?
    .map_err(|error| first_line(&error.to_string()))
}

fn repeated_type(code: &syn::File) -> Option<&syn::Ident> {
    let mut seen = HashSet::default();
    let mut names = code.items.iter().filter_map(|item| match item {
        syn::Item::Struct(item) => Some(&item.ident),
        syn::Item::Enum(item) => Some(&item.ident),
        _ => None,
    });
    names.find(|name| !seen.insert(*name))
}

/// typify copies the schema's text into doc comments, where it could become a doctest.
fn without_docs(tokens: TokenStream) -> TokenStream {
    let mut kept = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = token else {
            kept.push(token);
            continue;
        };
        let in_attribute =
            matches!(kept.last(), Some(TokenTree::Punct(mark)) if mark.as_char() == '#');
        match group.stream().into_iter().next() {
            Some(TokenTree::Ident(name)) if in_attribute && name == "doc" => drop(kept.pop()),
            _ => kept.push(Group::new(group.delimiter(), without_docs(group.stream())).into()),
        }
    }
    kept.into_iter().collect()
}

/// The result of `work`, or the first line of its panic, which is not printed.
fn quietly<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    thread_local! {
        static QUIET: Cell<bool> = const { Cell::new(false) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !QUIET.get() {
                usual(info);
            }
        }));
    });
    QUIET.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    QUIET.set(false);
    outcome.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        format!("it panicked: {}", first_line(text.unwrap_or_default()))
    })
}

/// The lines after it are a dump of the schema.
fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().to_owned()
}
