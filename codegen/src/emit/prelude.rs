//! The names of the standard prelude, which a module's own types may hide.

use proc_macro2::TokenStream;
use quote::quote;

use crate::names::ident;

/// How one module writes each of them: `Option`, or its whole path where a type of the module has that name.
pub(super) struct Prelude {
    pub boxed: TokenStream,
    pub default: TokenStream,
    pub into: TokenStream,
    pub none: TokenStream,
    pub option: TokenStream,
    pub result: TokenStream,
    pub some: TokenStream,
    pub string: TokenStream,
    pub vec: TokenStream,
}

impl Prelude {
    pub fn new(is_hidden: impl Fn(&str) -> bool) -> Self {
        let path = |text| {
            let name = ident(text);
            if is_hidden(text) {
                quote!(::std::prelude::v1::#name)
            } else {
                quote!(#name)
            }
        };
        Self {
            boxed: path("Box"),
            default: path("Default"),
            into: path("Into"),
            none: path("None"),
            option: path("Option"),
            result: path("Result"),
            some: path("Some"),
            string: path("String"),
            vec: path("Vec"),
        }
    }

    /// For the machinery, which declares no type of the user's.
    pub fn plain() -> Self {
        Self::new(|_| false)
    }
}
