//! The steps that a check is made of.

use crate::{Number, Value};

use crate::graph::{Format, Kinds, NodeId, PatternId};

/// One part of a check, on one value. Most are one call of the runtime, which words the violation.
///
/// A step reports at the location of the node whose check it belongs to.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[allow(missing_docs)] // A variant without a comment is the keyword of the same name.
pub enum Step<'g> {
    /// All of the steps, in order. Without any, it always holds.
    All(Vec<Step<'g>>),
    /// The check of a subschema.
    Apply(NodeId),
    /// One of two steps, by a test that reports nothing.
    If {
        test: Test<'g>,
        then: Box<Step<'g>>,
        otherwise: Box<Step<'g>>,
    },

    /// The schema `false`.
    Never,
    /// `type`.
    Kind(Kinds),
    /// `const` or `enum`, of strings only.
    Strings(Vec<&'g str>),
    /// Any other `const` or `enum`.
    Values(Vec<&'g Value>),
    Bound(Bound, &'g Number),
    Size(Size, u64),
    Pattern(PatternId),
    Format(&'g Format),

    PrefixItems(Vec<NodeId>),
    /// `items`, where `schema` restricts nothing but their kinds.
    ItemKinds {
        kinds: Kinds,
        schema: NodeId,
    },
    /// `items`, after the first `skip`.
    Items {
        skip: usize,
        schema: NodeId,
    },
    UniqueItems,
    Contains {
        schema: NodeId,
        least: u64,
        most: u64,
        has_rules: bool,
    },

    /// Has the checks and rules see these values for the properties that are missing.
    Defaults(Vec<(&'g String, &'g Value)>),
    /// Has a null under one of these names dropped, or under any name.
    DropsNulls(Option<Vec<&'g str>>),
    Required(Vec<&'g str>),
    /// Looks up one property, and runs `step` on it.
    Property {
        name: &'g str,
        is_required: bool,
        step: Box<Step<'g>>,
    },
    /// Goes through all members of an object.
    Members(Box<Members<'g>>),
    /// Fails a member that `keyword` does not allow. Its key may be a slip for one of `declared`.
    Unexpected {
        keyword: &'static str,
        declared: Vec<&'g str>,
    },
    DependentRequired {
        trigger: &'g str,
        names: Vec<&'g str>,
    },
    PropertyNames(NodeId),

    /// If an update has changed the value, the steps after this one excuse nothing inside it.
    EndsRatchet,
    /// Runs the case for the value's kind, or else `otherwise`.
    ByKind {
        cases: Vec<(Kinds, Step<'g>)>,
        otherwise: Box<Step<'g>>,
    },
    /// Runs the case for the string in the property `tag`, or else `otherwise`.
    ByTag {
        tag: &'g str,
        cases: Vec<(Vec<&'g str>, Step<'g>)>,
        otherwise: Box<Step<'g>>,
    },
    /// Fails because the property `tag` is missing or is none of `known`.
    WrongTag {
        tag: &'g str,
        known: Vec<&'g str>,
    },
    /// Tries the branches of an `anyOf`, or of a `oneOf` if it is `exclusive`.
    Union {
        branches: Vec<NodeId>,
        exclusive: bool,
        has_rules: bool,
    },
    /// A union whose branches only require properties.
    RequiredLists {
        lists: Vec<Vec<&'g str>>,
        exclusive: bool,
    },
    /// `not`. `what` describes the subschema, to follow "must not".
    Not {
        schema: NodeId,
        what: String,
    },

    /// `unevaluatedItems` or `unevaluatedProperties`, by `kind`. The node's own [`Mark`]s say what is
    /// evaluated. Without a `schema`, no other property is allowed.
    Unevaluated {
        kind: Kinds,
        schema: Option<NodeId>,
    },
    /// Checks that the value converts to the Rust type that the user has chosen for it.
    Convert,
    /// Queues the node's rules.
    Rules,
}

impl Step<'_> {
    /// The step that always holds.
    pub const PASS: Self = Self::All(Vec::new());

    /// Whether it is [`Self::PASS`].
    pub fn is_pass(&self) -> bool {
        matches!(self, Self::All(steps) if steps.is_empty())
    }

    /// All of `steps`, without those that always hold.
    pub(super) fn all(steps: impl IntoIterator<Item = Self>) -> Self {
        let mut steps: Vec<_> = steps.into_iter().filter(|step| !step.is_pass()).collect();
        if steps.len() == 1 {
            steps.remove(0)
        } else {
            Self::All(steps)
        }
    }
}

/// A question about a value that reports nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Test<'g> {
    /// It satisfies a subschema.
    Fits(NodeId),
    /// It has a property.
    Has(&'g str),
    /// Its key matches a pattern.
    KeyMatches(PatternId),
}

impl<'g> Test<'g> {
    pub(super) fn choose(self, then: Step<'g>, otherwise: Step<'g>) -> Step<'g> {
        if then.is_pass() && otherwise.is_pass() {
            return Step::PASS;
        }
        Step::If {
            test: self,
            then: then.into(),
            otherwise: otherwise.into(),
        }
    }
}

/// A keyword that compares a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)] // The variants are the keywords of the same name.
pub enum Bound {
    Minimum,
    ExclusiveMinimum,
    Maximum,
    ExclusiveMaximum,
    MultipleOf,
}

/// A keyword that limits a size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)] // The variants are the keywords of the same name.
pub enum Size {
    MinLength,
    MaxLength,
    MinItems,
    MaxItems,
    MinProperties,
    MaxProperties,
}

/// What to do with each member of an object.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Members<'g> {
    /// The keys that the node names, each with its step. Patterns are matched against them ahead of time.
    pub named: Vec<(&'g str, Step<'g>)>,
    /// The required ones among them, which are counted on the way and checked after the last member.
    pub counted: Vec<&'g str>,
    /// For any other key: the step of each pattern that it matches.
    pub patterns: Vec<(PatternId, Step<'g>)>,
    /// The step for a key that matches none of those.
    pub additional: Step<'g>,
}

/// The marker of a subschema: its [`Mark`]s, or `None` if it evaluates every child.
pub type Marker = Option<NodeId>;

/// One part of finding the children of a value that a subschema evaluates.
#[derive(Debug, Clone)]
#[allow(missing_docs)] // The fields are as in `Step::If`.
pub enum Mark<'g> {
    /// The members with these keys.
    Named(Vec<&'g str>),
    /// The members whose keys match.
    Matching(PatternId),
    /// So many items from the start.
    First(usize),
    /// The items that satisfy a subschema.
    Fitting(NodeId),
    /// What a subschema evaluates.
    By(Marker),
    /// What the fitting branches of a union evaluate.
    Branches(Vec<(NodeId, Marker)>),
    /// What one of two lists of subschemas evaluates.
    If {
        test: Test<'g>,
        then: Vec<Marker>,
        otherwise: Vec<Marker>,
    },
}
