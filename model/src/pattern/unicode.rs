//! The sets that need the tables of Unicode.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::set::Set;

impl Set {
    /// The characters with a Unicode property such as `Lu` or `Script=Greek`.
    pub fn property(name: &str) -> Option<Self> {
        if matches!(name.rsplit('=').next(), Some("Cs" | "Surrogate")) {
            return Some(Self::new([]));
        }
        match regex_syntax::parse(&format!(r"\p{{{name}}}"))
            .ok()?
            .into_kind()
        {
            HirKind::Class(Class::Unicode(class)) => Some(Self::from_class(&class)),
            HirKind::Literal(text) => Some(Self::one(
                str::from_utf8(&text.0).ok()?.chars().next()?.into(),
            )),
            _ => None,
        }
    }

    pub fn from_class(class: &ClassUnicode) -> Self {
        Self::new(
            class
                .iter()
                .map(|range| (range.start().into(), range.end().into())),
        )
    }

    /// Adds the other cases of every member.
    pub fn case_folded(&self) -> Self {
        let ranges = self
            .char_ranges()
            .map(|(low, high)| ClassUnicodeRange::new(low, high));
        let mut class = ClassUnicode::new(ranges);
        class.case_fold_simple();
        Self::from_class(&class)
    }
}
