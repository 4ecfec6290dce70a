//! What a view says about a value itself, and how that combines.

use std::rc::Rc;

use schemabind_model::graph::{Kinds, Node};
use schemabind_model::maps::IndexSet;

/// What a view says about the value itself.
#[derive(Debug, Clone, Default)]
pub(super) struct Facts {
    /// The declared kinds.
    pub kinds: Kinds,
    /// Whether some alternative declares nothing, so that other kinds may occur.
    pub partial: bool,
    /// The only strings that it can be, if they are listed.
    pub strings: Option<IndexSet<String>>,
    /// The names of the declared properties.
    pub names: IndexSet<String>,
    /// Whether it is declared to be a `date-time`.
    pub date_time: bool,
}

impl Facts {
    /// Whether no alternative says anything about it.
    pub fn is_undeclared(&self) -> bool {
        self.partial && self.kinds.is_empty()
    }

    /// The kinds that a rule may expect.
    pub fn expected(&self) -> Kinds {
        if self.is_undeclared() {
            Kinds::ANY
        } else {
            self.kinds
        }
    }

    pub fn of_node(node: &Node) -> Self {
        let kinds = own_kinds(node);
        let listed = node
            .listed_values()
            .or((!kinds.meets(Kinds::STRING)).then_some(&[]));
        let dependent = node
            .dependent_required
            .iter()
            .flat_map(|(key, others)| others.iter().chain([key]));
        Self {
            kinds,
            partial: false,
            strings: listed.map(|values| {
                values
                    .iter()
                    .filter_map(|value| Some(value.as_str()?.to_owned()))
                    .collect()
            }),
            names: node
                .properties
                .keys()
                .chain(&node.required)
                .chain(dependent)
                .cloned()
                .collect(),
            date_time: node.text("format") == Some("date-time"),
        }
    }

    pub fn of_all(parts: &[Rc<Self>]) -> Self {
        let mut facts = Self::of_either(parts);
        let firm = parts.iter().filter(|part| !part.partial);
        if let Some(kinds) = firm.map(|part| part.kinds).reduce(|a, b| a & b) {
            (facts.kinds, facts.partial) = (kinds, false);
        }
        facts.strings = parts
            .iter()
            .filter_map(|part| part.strings.clone())
            .reduce(|a, b| &a & &b);
        facts
    }

    pub fn of_either(branches: &[Rc<Self>]) -> Self {
        let strings: Option<Vec<_>> = branches
            .iter()
            .map(|branch| branch.strings.as_ref())
            .collect();
        Self {
            kinds: branches.iter().map(|branch| branch.kinds).collect(),
            partial: branches.iter().any(|branch| branch.partial),
            strings: strings.map(|sets| sets.into_iter().flatten().cloned().collect()),
            names: branches
                .iter()
                .flat_map(|branch| &branch.names)
                .cloned()
                .collect(),
            date_time: branches.iter().any(|branch| branch.date_time),
        }
    }

    /// Each fact from the first of `ranked` that has it.
    pub fn of_fallback(ranked: &[Rc<Self>]) -> Self {
        let mut facts = Self::of_all(ranked);
        if let Some(typed) = ranked
            .iter()
            .find(|one| !one.kinds.is_empty() && one.kinds != Kinds::ANY)
        {
            (facts.kinds, facts.partial, facts.strings) =
                (typed.kinds, typed.partial, typed.strings.clone());
        }
        facts
    }
}

/// The kinds that `type`, `const` and `enum` leave.
pub(super) fn own_kinds(node: &Node) -> Kinds {
    let listed = node
        .listed_values()
        .map(|values| values.iter().map(Kinds::of).collect());
    node.kinds & listed.unwrap_or(Kinds::ANY)
}

/// "a string or null".
pub(super) fn described(kinds: Kinds) -> String {
    let with_article = |name| match name {
        "null" => "null".to_owned(),
        "integer" | "array" | "object" => format!("an {name}"),
        _ => format!("a {name}"),
    };
    let named = if kinds.meets(Kinds::FRACTION) {
        kinds | Kinds::NUMBER
    } else {
        kinds
    };
    let names: Vec<_> = named.names().into_iter().rev().map(with_article).collect();
    if names.is_empty() {
        "never present".to_owned()
    } else {
        names.join(" or ")
    }
}
