//! Code for types with thousands of fields or variants.
//!
//! rustc's memory grows with the square of a function's length, and it recurses once for each `let`.
//! A debug build's stack frame grows with the length too. So long functions are cut into closures.

use proc_macro2::TokenStream;
use quote::quote;

use super::values::index;

/// The most fields that one function compares or prints. These functions recurse, so their frames add up.
pub(super) const FIELDS_PER_VISIT: usize = 64;

/// The most fields that one function makes.
pub(super) const FIELDS_PER_LITERAL: usize = 256;

/// The most variants for which each arm of a `match` may have a string of its own. Past it, the arms
/// give a position in a table: 12,000 strings took 4 GB to borrow-check.
pub(super) const MOST_STRING_ARMS: usize = 256;

/// Some fields of a struct literal: the statements that prepare them, and each name with its value.
pub(super) struct FieldGroup {
    pub statements: TokenStream,
    pub values: Vec<(TokenStream, TokenStream)>,
}

/// The statements that make a value from `groups`, and from the `other` initialisers.
pub(super) fn struct_literal(
    constructor: &TokenStream,
    groups: &[FieldGroup],
    other: &[TokenStream],
) -> TokenStream {
    if groups.len() < 2 {
        let statements = groups.iter().map(|group| &group.statements);
        let values = groups.iter().flat_map(|group| &group.values);
        let values = values.map(|(name, value)| quote!(#name: #value));
        return quote!(#(#statements)* #constructor { #(#values,)* #(#other,)* });
    }
    let mut calls = Vec::new();
    let mut moves = Vec::new();
    for (number, FieldGroup { statements, values }) in groups.iter().enumerate() {
        let expressions = values.iter().map(|(_, value)| value);
        calls.push(quote!((|| { #statements (#(#expressions,)*) })()));
        for (position, (name, _)) in values.iter().enumerate() {
            let [number, position] = [number, position].map(index);
            moves.push(quote!(#name: (groups.#number).#position));
        }
    }
    quote! {
        let groups = (#(#calls,)*);
        #constructor { #(#moves,)* #(#other,)* }
    }
}
