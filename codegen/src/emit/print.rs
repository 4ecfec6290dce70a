//! Tokens as text.

use proc_macro2::TokenStream;

/// Items with a blank line between them.
pub(super) fn print(items: impl IntoIterator<Item = TokenStream>) -> Result<String, syn::Error> {
    let printed = items
        .into_iter()
        .filter(|item| !item.is_empty())
        .map(|item| Ok(prettyplease::unparse(&syn::parse2(item)?)));
    Ok(printed.collect::<Result<Vec<_>, syn::Error>>()?.join("\n"))
}
