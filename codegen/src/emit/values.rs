//! Values of a schema as code.

use std::fmt::Debug;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use schemabind_core::kind;
use schemabind_model::{Number, Value};

use crate::names::ident;
use crate::words::Words;
use schemabind_model::graph::Kinds;

/// The runtime's constants for kinds. The first two are sets of several.
const KIND_NAMES: [(&str, u8); 10] = [
    ("NUMBER", kind::NUMBER),
    ("INTEGER", kind::INTEGER),
    ("NULL", kind::NULL),
    ("BOOLEAN", kind::BOOLEAN),
    ("PLAIN_INTEGER", kind::PLAIN_INTEGER),
    ("WHOLE_FLOAT", kind::WHOLE_FLOAT),
    ("FRACTION", kind::FRACTION),
    ("STRING", kind::STRING),
    ("ARRAY", kind::ARRAY),
    ("OBJECT", kind::OBJECT),
];

fn kind_names(kinds: Kinds, names: &[(&str, u8)]) -> TokenStream {
    let mut left = kinds.bits();
    let mut chosen = Vec::new();
    for (name, bits) in names {
        if left & bits == *bits {
            left &= !bits;
            chosen.push(ident(name));
        }
    }
    quote!(#(#chosen)|*)
}

/// A set of kinds as a value.
pub(super) fn kinds(kinds: Kinds) -> TokenStream {
    if kinds.is_empty() {
        quote!(0)
    } else {
        kind_names(kinds, &KIND_NAMES)
    }
}

/// A pattern for the kind of a value that is one of `kinds`. A value has one kind, so it names no sets.
pub(super) fn kind_pattern(kinds: Kinds) -> TokenStream {
    kind_names(kinds, &KIND_NAMES[2..])
}

/// An integer without a suffix, so that its place decides its type.
pub(super) fn integer(value: impl Into<i128>) -> Literal {
    Literal::i128_unsuffixed(value.into())
}

/// A length or a position, without a suffix.
pub(super) fn index(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// A bound on a size.
pub(super) fn count(count: u64) -> TokenStream {
    if count == u64::MAX {
        return quote!(u64::MAX);
    }
    let count = integer(count);
    quote!(#count)
}

/// A `Num`. A whole number that `i64` holds is an integer, however it was written.
pub(super) fn number(number: &Number) -> TokenStream {
    if let Some(int) = number.as_i64() {
        let int = integer(int);
        return quote!(Int(#int));
    }
    let (is_negative, digits, exponent) = number.to_parts();
    let digits = Literal::u128_unsuffixed(digits);
    let exponent = integer(exponent);
    quote!(const { Num::decimal(#is_negative, #digits, #exponent) })
}

/// A `Literal` of the runtime.
pub(super) fn literal(value: &Value, words: &mut Words) -> TokenStream {
    match value {
        Value::Null => quote!(Literal::Null),
        Value::Bool(value) => quote!(Literal::Bool(#value)),
        Value::Number(value) => {
            let value = number(value);
            quote!(Literal::Number(#value))
        }
        Value::String(text) => {
            let word = words.word(text);
            quote!(Literal::Word(#word))
        }
        Value::Array(items) => {
            let items = literals(items, words);
            quote!(Literal::Array(#items))
        }
        Value::Object(members) => {
            let members = members.iter().map(|(key, member)| {
                let key = words.word(key);
                let member = literal(member, words);
                quote!((#key, #member))
            });
            quote!(Literal::Object(&[#(#members),*]))
        }
    }
}

/// A slice of `Literal`s.
pub(super) fn literals<'v>(
    values: impl IntoIterator<Item = &'v Value>,
    words: &mut Words,
) -> TokenStream {
    let values = values.into_iter().map(|value| literal(value, words));
    quote!(&[#(#values),*])
}

/// The name of a variant without fields, which the runtime spells as the model does.
pub(super) fn variant(value: impl Debug) -> Ident {
    format_ident!("{}", format!("{value:?}"))
}

/// Compact JSON with sorted keys.
pub(super) fn json_text(value: &Value) -> String {
    let mut value = value.clone();
    value.sort_all_objects();
    value.to_string()
}
