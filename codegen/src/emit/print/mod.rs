//! Tokens as text.

mod plain;

pub(super) use plain::plain;
use proc_macro2::TokenStream;

/// Items as rustfmt would have them, with a blank line between them.
pub(super) fn pretty(items: impl IntoIterator<Item = TokenStream>) -> Result<String, syn::Error> {
    let printed = items
        .into_iter()
        .map(|item| Ok(prettyplease::unparse(&syn::parse2(item)?)));
    Ok(printed.collect::<Result<Vec<_>, syn::Error>>()?.join("\n"))
}
