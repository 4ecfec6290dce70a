//! Words: the strings that generated code compares by number, such as property names and enum members.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use schemabind_model::maps::IndexMap;

use crate::names::{Namespace, ident, shouted};

/// The runtime numbers words with 16 bits, and keeps two numbers for itself.
pub(crate) const MAX_WORDS: usize = u16::MAX as usize - 1;

/// The words that the code emitted so far uses, each with the name of its constant.
#[derive(Default)]
pub(crate) struct Words {
    /// In the order of first use, so that the keys of one struct make a dense `match`.
    constants: IndexMap<String, Ident>,
    names: Namespace,
}

impl Words {
    /// The constant for `text`, such as `word::MIN_PASSES`. It works as a value and as a pattern.
    pub fn word(&mut self, text: &str) -> TokenStream {
        let fresh = || ident(&self.names.claim(&[shouted(text)]));
        let name = self.constants.entry(text.to_owned()).or_insert_with(fresh);
        quote!(word::#name)
    }

    /// `&[word::A, word::B]`.
    pub fn list<T: AsRef<str>>(&mut self, texts: impl IntoIterator<Item = T>) -> TokenStream {
        let words = texts.into_iter().map(|text| self.word(text.as_ref()));
        quote!(&[#(#words),*])
    }

    /// `word::A | word::B`.
    pub fn pattern<T: AsRef<str>>(&mut self, texts: impl IntoIterator<Item = T>) -> TokenStream {
        let words = texts.into_iter().map(|text| self.word(text.as_ref()));
        quote!(#(#words)|*)
    }

    pub fn count(&self) -> usize {
        self.constants.len()
    }

    /// The static `WORDS` and the module `word`. The compiler numbers them, so a new word is one new line.
    pub fn declaration(&self) -> TokenStream {
        let texts = self.constants.keys();
        let names = self.constants.values();
        quote!(words!(#(#names = #texts,)*);)
    }
}
