//! Changes to what a keyword accepts, which leave the graph as it is.

use super::{Encoding, Lowered, Part, Site};
use crate::logic::Formula;

/// Which of a schema's three formulas is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    /// The schema as it is.
    Original,
    /// With the mutations applied so that it accepts more.
    Weakened,
    /// With the mutations applied so that it accepts less.
    Tightened,
}

impl Form {
    /// The form to take under a negation.
    pub(super) fn flipped(self) -> Self {
        match self {
            Self::Original => Self::Original,
            Self::Weakened => Self::Tightened,
            Self::Tightened => Self::Weakened,
        }
    }
}

/// A change to a keyword, or to a whole node: weakened it also accepts `admitted`, and tightened it
/// refuses `excluded`.
#[derive(Debug, Clone)]
pub struct Mutation {
    pub site: Site,
    pub part: Option<Part>,
    pub admitted: Formula,
    pub excluded: Formula,
}

impl Mutation {
    /// Lets `admitted` past one part of a node in the weakened form.
    pub fn waiver(site: Site, part: Part, admitted: Formula) -> Self {
        Self {
            site,
            part: Some(part),
            admitted,
            excluded: Formula::FALSE,
        }
    }
}

impl Encoding<'_> {
    /// Adds a mutation to those that the weakened and the tightened form apply.
    pub fn mutate(&mut self, mutation: Mutation) {
        self.mutant = Lowered::default();
        let mut pending = vec![mutation.site];
        while let Some(site) = pending.pop() {
            if self.affected.insert(site) {
                let parents = self.parents.get(&site).into_iter().flatten();
                pending.extend(parents.map(|id| site.to(*id)));
            }
        }
        let mutations = self.mutations.entry(mutation.site).or_default();
        mutations.push(mutation);
    }

    pub fn clear_mutations(&mut self) {
        self.mutations.clear();
        self.affected.clear();
    }

    /// The documents on which a mutant differs from the original: `valid` ones that the tightened
    /// form refuses, or else invalid ones that the weakened form accepts.
    pub fn distinguishing(&mut self, root: Site, valid: bool) -> Formula {
        let form = if valid {
            Form::Tightened
        } else {
            Form::Weakened
        };
        let original = self.formula(root, Form::Original);
        let mutant = self.formula(root, form);
        self.logic()
            .all([original.signed(valid), mutant.signed(!valid)])
    }

    /// The keys that mutations exempt from `additionalProperties`, one by one.
    pub fn waived_keys(&mut self, site: Site) -> Formula {
        let mutations = self.mutations.get(&site).into_iter().flatten();
        let keys = mutations
            .filter_map(|mutation| mutation.part.as_ref())
            .filter(|part| part.keyword == "additionalProperties")
            .flat_map(|part| &part.entry);
        self.solver.logic.named(keys)
    }

    /// The `original` formula of a part, or of a whole node, with its mutations applied as `form` says.
    pub(super) fn mutated(
        &mut self,
        site: Site,
        part: Option<&Part>,
        original: Formula,
        form: Form,
    ) -> Formula {
        let logic = &mut self.solver.logic;
        let mutations = self.mutations.get(&site).into_iter().flatten();
        let mutations = mutations.filter(|mutation| mutation.part.as_ref() == part);
        mutations.fold(original, |formula, mutation| match form {
            Form::Original => formula,
            Form::Weakened => logic.any([formula, mutation.admitted]),
            Form::Tightened => logic.all([formula, !mutation.excluded]),
        })
    }
}
