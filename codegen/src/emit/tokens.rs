//! Small pieces of code that several emitters need.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use serde_json::{Number, Value};

use crate::graph::{Kinds, values};
use crate::names::ident;
use crate::words::Words;

/// The runtime's constants for kinds, the widest first.
const KIND_NAMES: [(&str, u8); 10] = [
    ("NUMBER", 28),
    ("INTEGER", 12),
    ("NULL", 1),
    ("BOOLEAN", 2),
    ("PLAIN_INTEGER", 4),
    ("WHOLE_FLOAT", 8),
    ("FRACTION", 16),
    ("STRING", 32),
    ("ARRAY", 64),
    ("OBJECT", 128),
];

fn kind_names(kinds: Kinds, names: &[(&str, u8)]) -> Vec<Ident> {
    let mut left = kinds.bits();
    let mut take = |bits: u8| (left & bits == bits).then(|| left &= !bits).is_some();
    names
        .iter()
        .filter(|(_, bits)| take(*bits))
        .map(|(name, _)| ident(name))
        .collect()
}

/// A set of kinds as a value.
pub(super) fn kinds(kinds: Kinds) -> TokenStream {
    let names = kind_names(kinds, &KIND_NAMES);
    if names.is_empty() {
        quote!(0)
    } else {
        quote!(#(#names)|*)
    }
}

/// A pattern for the kind of a value that is one of `kinds`.
pub(super) fn kind_pattern(kinds: Kinds) -> TokenStream {
    let names = kind_names(kinds, &KIND_NAMES[2..]);
    quote!(#(#names)|*)
}

pub(super) fn count(count: u64) -> TokenStream {
    let literal = Literal::u64_unsuffixed(count);
    if count == u64::MAX {
        quote!(u64::MAX)
    } else {
        quote!(#literal)
    }
}

/// A `Num`. A whole number that 64 bits hold is an integer, however it was written.
pub(super) fn number(number: &Number) -> TokenStream {
    match values::whole(number) {
        Some(whole) if (i64::MIN.into()..=u64::MAX.into()).contains(&whole) => {
            let literal = Literal::i128_unsuffixed(whole);
            if whole > i64::MAX.into() {
                quote!(Uint(#literal))
            } else {
                quote!(Int(#literal))
            }
        }
        _ => {
            let literal = Literal::f64_unsuffixed(values::float(number));
            quote!(Float(#literal))
        }
    }
}

/// A `Literal`.
pub(super) fn literal(value: &Value, words: &Words) -> TokenStream {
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
            let items = items.iter().map(|item| literal(item, words));
            quote!(Literal::Array(&[#(#items),*]))
        }
        Value::Object(members) => {
            let (keys, members): (Vec<_>, Vec<_>) = sorted(members)
                .map(|(key, member)| (words.word(key), literal(member, words)))
                .unzip();
            quote!(Literal::Object(&[#((#keys, #members)),*]))
        }
    }
}

/// The order of a `serde_json::Map` depends on a cargo feature, which the output must not.
fn sorted(members: &serde_json::Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    members
        .iter()
        .collect::<std::collections::BTreeMap<_, _>>()
        .into_iter()
}

/// Compact JSON, the same with any feature of serde_json.
pub(super) fn json_text(value: &Value) -> String {
    let mut value = value.clone();
    value.sort_all_objects();
    value.to_string()
}

/// `a && b`, or `true` for none.
pub(super) fn all(terms: Vec<TokenStream>) -> TokenStream {
    chain(terms, &quote!(&&)).unwrap_or_else(|| quote!(true))
}

/// `a || b`, or `false` for none.
pub(super) fn any(terms: Vec<TokenStream>) -> TokenStream {
    chain(terms, &quote!(||)).unwrap_or_else(|| quote!(false))
}

/// Long chains are grouped, since parsers recurse once for each link.
fn chain(mut terms: Vec<TokenStream>, operator: &TokenStream) -> Option<TokenStream> {
    const LONGEST: usize = 32;
    let link = |terms: &[TokenStream]| {
        let (first, rest) = terms.split_first()?;
        Some(quote!(#first #(#operator #rest)*))
    };
    while terms.len() > LONGEST {
        terms = terms
            .chunks(LONGEST)
            .filter_map(link)
            .map(|group| quote!((#group)))
            .collect();
    }
    link(&terms)
}

/// Code from the settings, which has been parsed before.
pub(super) fn checked_code(code: &str) -> TokenStream {
    code.parse().unwrap_or_default()
}
