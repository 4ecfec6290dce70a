//! What a view says about a value itself, and how that combines.

use std::rc::Rc;

use crate::graph::{FormatKind, Kinds, ListType, Node};
use crate::maps::IndexSet;

/// What a view says about the value itself.
#[derive(Debug, Clone, Default)]
pub(super) struct Declared {
    /// The declared kinds.
    pub kinds: Kinds,
    /// Whether some alternative declares nothing, so that other kinds may occur.
    pub partial: bool,
    /// The only strings that it can be, if they are listed.
    pub strings: Option<IndexSet<String>>,
    /// The names of the declared properties.
    pub names: IndexSet<String>,
    /// The properties that are filled in, or required if only by some alternative or beside another property.
    pub required: IndexSet<String>,
    /// The format that gives its strings another type.
    pub format: Option<TypedFormat>,
    /// What tells its items apart, if it is a list whose order does not count.
    pub list_type: Option<ListType>,
    /// Whether it has a default.
    pub has_default: bool,
    /// Whether it may be a secret, or part of one.
    pub secret: bool,
    /// Whether a secret may stand inside it.
    pub holds_secret: bool,
}

/// A format under which a string stands for a timestamp, a duration or bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TypedFormat {
    DateTime,
    Date,
    Duration,
    KubernetesDateTime,
    KubernetesDate,
    KubernetesDuration,
    KubernetesByte,
}

impl TypedFormat {
    fn of(node: &Node) -> Option<Self> {
        use FormatKind::Kubernetes;
        let kind = node.format.as_ref().map(|format| format.kind);
        Some(match (node.annotations.format.as_deref()?, kind) {
            ("date-time", Some(Kubernetes(_))) => Self::KubernetesDateTime,
            ("date", Some(Kubernetes(_))) => Self::KubernetesDate,
            ("duration", Some(Kubernetes(_))) => Self::KubernetesDuration,
            ("byte", Some(Kubernetes(_))) => Self::KubernetesByte,
            ("date-time", _) => Self::DateTime,
            ("date", _) => Self::Date,
            ("duration", _) => Self::Duration,
            _ => return None,
        })
    }
}

impl Declared {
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
            required: node
                .dependent_required
                .iter()
                .flat_map(|(_, others)| others)
                .chain(&node.required)
                .chain(node.filled_defaults.keys())
                .cloned()
                .collect(),
            format: TypedFormat::of(node),
            list_type: node.list_type.clone(),
            has_default: node.default().is_some(),
            ..Self::default()
        }
    }

    /// What holds of a value that has to satisfy all `parts`.
    pub fn of_all(parts: &[Rc<Self>]) -> Self {
        let mut declared = Self::of_either(parts);
        // A part that does not declare the value leaves its kinds to the others.
        let firm = parts.iter().filter(|part| !part.partial);
        if let Some(kinds) = firm.map(|part| part.kinds).reduce(|a, b| a & b) {
            declared.kinds = kinds;
            declared.partial = false;
        }
        declared.strings = parts
            .iter()
            .filter_map(|part| part.strings.clone())
            .reduce(|a, b| &a & &b);
        declared
    }

    /// What may hold of a value that satisfies one of `branches`.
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
            required: branches
                .iter()
                .flat_map(|branch| &branch.required)
                .cloned()
                .collect(),
            format: branches.iter().find_map(|branch| branch.format),
            list_type: branches.iter().find_map(|branch| branch.list_type.clone()),
            has_default: branches.iter().any(|branch| branch.has_default),
            secret: branches.iter().any(|branch| branch.secret),
            holds_secret: branches.iter().any(|branch| branch.holds_secret),
        }
    }

    /// Each fact from the first of `ranked` that has it.
    pub fn of_fallback(ranked: &[Rc<Self>]) -> Self {
        let mut declared = Self::of_all(ranked);
        if let Some(typed) = ranked
            .iter()
            .find(|one| !one.kinds.is_empty() && one.kinds != Kinds::ANY)
        {
            declared.kinds = typed.kinds;
            declared.partial = typed.partial;
            declared.strings.clone_from(&typed.strings);
        }
        declared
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
