//! The strings that generated code compares by number: property names and enum members.

use std::cell::RefCell;

use crate::code::{Code, braced, chain, code, list};
use crate::names::{Namespace, shouted};
use schemabind_model::maps::IndexMap;

/// The runtime numbers words with 16 bits, and keeps two numbers for itself.
pub(crate) const MAX_WORDS: usize = u16::MAX as usize - 1;

/// The vocabulary of one run. It grows as code is emitted.
#[derive(Default)]
pub(crate) struct Words {
    constants: RefCell<IndexMap<String, Code>>,
    names: RefCell<Namespace>,
}

impl Words {
    /// The constant for `text`, such as `word::MIN_PASSES`. It works as a value and as a pattern.
    pub fn word(&self, text: &str) -> Code {
        let mut constants = self.constants.borrow_mut();
        let index = constants
            .get_index_of(text)
            .unwrap_or_else(|| constants.insert_full(text.to_owned(), self.fresh(text)).0);
        code!("word::{}", constants[index])
    }

    /// `&[word::A, word::B]`.
    pub fn list<T: AsRef<str>>(&self, texts: impl IntoIterator<Item = T>) -> Code {
        code!("&[{}]", list(&self.each(texts)))
    }

    /// `word::A | word::B`.
    pub fn pattern<T: AsRef<str>>(&self, texts: impl IntoIterator<Item = T>) -> Code {
        chain(&self.each(texts), "|")
    }

    fn each<T: AsRef<str>>(&self, texts: impl IntoIterator<Item = T>) -> Vec<Code> {
        texts
            .into_iter()
            .map(|text| self.word(text.as_ref()))
            .collect()
    }

    fn fresh(&self, text: &str) -> Code {
        Code::verbatim(self.names.borrow_mut().claim(&[shouted(text)]))
    }

    pub fn count(&self) -> usize {
        self.constants.borrow().len()
    }

    /// The static `WORDS` and the module `word`.
    pub fn emit(&self) -> Code {
        let (mut texts, mut constants) = (Vec::new(), Vec::new());
        for (text, name) in &*self.constants.borrow() {
            texts.push(code!("{}", text));
            constants.push(code!("pub const {}: u16 = {};", name, texts.len()));
        }
        code!(
            "static WORDS: Vocabulary = Vocabulary::new(&[{}]);\n\nmod word {}",
            list(&texts),
            braced(&constants)
        )
    }
}
