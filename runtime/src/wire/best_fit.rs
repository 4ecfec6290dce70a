//! Chooses among the branches of an `anyOf` that a value fits.

use std::cell::OnceCell;
use std::cmp::Reverse;

use crate::tape::{Node, Word};

/// One way for a value to belong to a variant.
pub struct Candidate {
    /// The position of the variant.
    pub variant: usize,
    /// The properties that it declares.
    pub keys: &'static [Word],
    /// Whether the value fits it.
    pub fits: fn(Node) -> bool,
}

/// The best of some candidates for one value. It is sought when first asked for, since a tag often decides sooner.
pub struct BestFit<'a> {
    value: Node<'a>,
    candidates: &'static [Candidate],
    best: OnceCell<Option<usize>>,
}

impl<'a> BestFit<'a> {
    /// The best of `candidates` for `value`.
    #[inline]
    pub fn new(value: Node<'a>, candidates: &'static [Candidate]) -> Self {
        Self {
            value,
            candidates,
            best: OnceCell::new(),
        }
    }

    /// Whether `variant` has the fitting candidate that declares most of the value's keys, or the first of several.
    pub fn is(&self, variant: usize) -> bool {
        *self.best.get_or_init(|| self.find()) == Some(variant)
    }

    /// The variant of the best candidate, if any fits.
    ///
    /// Counting is cheaper than trying, so candidates are tried in the order of their counts.
    pub fn find(&self) -> Option<usize> {
        let declared = |candidate: &Candidate| {
            let keys = self.value.members().map(Node::key_word);
            keys.filter(|key| candidate.keys.contains(key)).count()
        };
        let ranked = self.candidates.iter();
        let mut ranked: Vec<_> = ranked
            .map(|candidate| (declared(candidate), candidate))
            .collect();
        ranked.sort_by_key(|(count, _)| Reverse(*count));
        let (_, best) = ranked
            .iter()
            .find(|(_, candidate)| (candidate.fits)(self.value))?;
        Some(best.variant)
    }
}
