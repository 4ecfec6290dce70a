//! Doc comments, and text from a schema as inline code.

use proc_macro2::TokenStream;
use quote::quote;

use schemabind_model::report::printable;

/// The doc comment for `lines` of Markdown. None of them holds a line break of its own.
pub(super) fn doc(lines: &[impl AsRef<str>]) -> TokenStream {
    let lines = lines.iter().map(|line| format!(" {}", line.as_ref()));
    quote!(#(#[doc = #lines])*)
}

/// `text` as inline code.
pub(super) fn inline_code(text: &str) -> String {
    let shown = printable(text).replace('`', "'");
    if shown.trim().is_empty() {
        format!("`{shown:?}`")
    } else {
        format!("`{shown}`")
    }
}
