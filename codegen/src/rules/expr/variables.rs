//! The names that an expression can use, and the Rust locals behind them.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::value::Value;
use crate::names::snake;
use crate::rules::Words;
use schemabind_model::maps::{HashSet, IndexMap};

pub(super) struct Variable {
    pub name: String,
    pub value: Value,
    pub used: bool,
    /// The fields that are selected from it. They are looked up together, once.
    pub fields: IndexMap<String, Ident>,
    /// For a key of a map: the code of that map, and the local that holds the key's member.
    pub member: Option<(String, Ident)>,
}

impl Variable {
    pub fn new(name: &str, value: Value) -> Self {
        Self {
            name: name.to_owned(),
            value,
            used: false,
            fields: IndexMap::default(),
            member: None,
        }
    }

    /// The statement that looks up its fields.
    pub fn lookup(&self, words: &Words) -> Option<TokenStream> {
        let (object, locals) = (self.value.code.receiver(), self.fields.values());
        let keys = self.fields.keys().map(|name| words.word(name));
        (!self.fields.is_empty())
            .then(|| quote!(let [#(#locals),*] = #object.fields([#(#keys),*]);))
    }
}

/// The locals of one expression.
pub(super) struct Locals(HashSet<String>);

impl Locals {
    pub fn new() -> Self {
        // `gen` is a keyword only from edition 2024 on, so `syn` lets it pass.
        Self(HashSet::from_iter(
            ["n", "context", "occasion", "gen"].map(str::to_owned),
        ))
    }

    pub fn fresh(&mut self, hint: &str) -> Ident {
        let base = snake(hint);
        let mut name = base.clone();
        loop {
            if self.0.insert(name.clone())
                && let Ok(ident) = syn::parse_str(&name)
            {
                return ident;
            }
            name = format!("{base}_{}", self.0.len());
        }
    }
}
