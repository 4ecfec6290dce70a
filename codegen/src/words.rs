//! The strings that generated code compares by number: property names and enum members.

use std::cell::RefCell;
use std::collections::HashSet;

use heck::ToShoutySnakeCase;
use indexmap::IndexMap;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

/// The runtime numbers words with 16 bits, and keeps two numbers for itself.
pub(crate) const MAX_WORDS: usize = u16::MAX as usize - 1;

/// The vocabulary of one run. It grows as code is emitted.
#[derive(Default)]
pub(crate) struct Words {
    constants: RefCell<IndexMap<String, Ident>>,
    taken: RefCell<HashSet<String>>,
}

impl Words {
    /// The constant for `text`, such as `word::MIN_PASSES`. It works as a value and as a pattern.
    pub fn word(&self, text: &str) -> TokenStream {
        let mut constants = self.constants.borrow_mut();
        let index = constants
            .get_index_of(text)
            .unwrap_or_else(|| constants.insert_full(text.to_owned(), self.fresh(text)).0);
        let name = &constants[index];
        quote!(word::#name)
    }

    /// `&[word::A, word::B]`.
    pub fn list<T: AsRef<str>>(&self, texts: impl IntoIterator<Item = T>) -> TokenStream {
        let words = texts.into_iter().map(|text| self.word(text.as_ref()));
        quote!(&[#(#words),*])
    }

    fn fresh(&self, text: &str) -> Ident {
        let ascii: String = text.chars().filter(char::is_ascii).take(40).collect();
        let mut name = ascii.to_shouty_snake_case();
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.insert_str(0, "W_");
        }
        let mut taken = self.taken.borrow_mut();
        while taken.contains(&name) {
            name = format!("{name}_{}", taken.len());
        }
        taken.insert(name.clone());
        Ident::new(&name, Span::call_site())
    }

    pub fn count(&self) -> usize {
        self.constants.borrow().len()
    }

    /// The static `WORDS` and the module `word`.
    pub fn emit(&self) -> TokenStream {
        let constants = self.constants.borrow();
        let (texts, names) = (constants.keys(), constants.values());
        let numbers = (1..).map(Literal::usize_unsuffixed);
        quote! {
            static WORDS: Vocabulary = Vocabulary::new(&[#(#texts),*]);
            mod word {
                #(pub const #names: u16 = #numbers;)*
            }
        }
    }
}
