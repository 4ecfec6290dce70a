//! A CEL expression after type checking: what the emitter prints and the interpreter runs.
//!
//! Every choice is made by now. Overloads are resolved to operations of the runtime, and each
//! conversion is a node of its own, so a back end needs no types.

use super::functions::Builtin;
use crate::pattern::Pattern;

/// A whole expression.
#[derive(Debug, Clone)]
pub struct Program {
    /// What is bound before `value` is evaluated.
    pub bindings: Bindings,
    /// The result.
    pub value: Expr,
    /// A name for each variable, by its id. Names may repeat.
    pub variables: Vec<String>,
    /// The patterns of [`ExprKind::Matches`].
    pub patterns: Vec<Pattern>,
    /// The strings that it compares by their number in the vocabulary.
    pub words: Vec<String>,
}

/// One of the [`Program::variables`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId(pub usize);

impl VariableId {
    /// `self`, the node at the rule's place.
    pub const PLACE: Self = Self(0);
    /// `context`, a node.
    pub const CONTEXT: Self = Self(1);
}

/// How a value is held while the rule runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repr {
    /// A `bool`.
    Bool,
    /// An `int`.
    Int,
    /// A `double`.
    Double,
    /// An exact number of any size, which can only be compared.
    Number,
    /// A borrowed string.
    Str,
    /// A string literal, which an operation may keep. It only occurs as the last parameter.
    Name,
    /// An owned string.
    Text,
    /// A value of a document.
    Node,
    /// Any value.
    Dynamic,
}

/// A part of an expression.
#[derive(Debug, Clone, PartialEq)]
pub struct Expr {
    /// How it is computed.
    pub kind: ExprKind,
    /// How its result is held.
    pub repr: Repr,
}

/// The ways to compute a value. An error in an operand is the result, unless a variant says otherwise.
#[derive(Debug, Clone, PartialEq)]
pub enum ExprKind {
    /// A literal.
    Constant(Constant),
    /// A variable.
    Variable(VariableId),
    /// One of the [`Bindings::lazy`].
    Lazy(VariableId),
    /// The node of the old document that the rule's place replaces. It may be absent.
    Old,
    /// A list of dynamic values.
    List(Vec<Expr>),
    /// A map of dynamic keys and values.
    Map(Vec<(Expr, Expr)>),
    /// Borrowed strings, joined.
    Concatenate(Vec<Expr>),
    /// The same value in this expression's representation. It fails if the value has another type.
    Convert(Box<Expr>),
    /// The same string or dynamic value, whose length counts against the budget.
    Metered(Box<Expr>),
    /// The member of a node, which may be absent.
    Member(Box<Expr>, String),
    /// Whether a node is present.
    Exists(Box<Expr>),
    /// Whether a node is one of these strings.
    Among(Box<Expr>, Vec<String>),
    /// Whether a borrowed string matches one of the [`Program::patterns`].
    Matches(Box<Expr>, usize),
    /// An operation of the runtime.
    Call(Builtin, Vec<Expr>),
    /// A comparison of two bools, ints, doubles, numbers or borrowed strings.
    Compare(Comparison, Box<[Expr; 2]>),
    /// `!`.
    Not(Box<Expr>),
    /// `&&`, which is false if either operand is, whatever the other does.
    And(Box<[Expr; 2]>),
    /// `||`, which is true if either operand is, whatever the other does.
    Or(Box<[Expr; 2]>),
    /// A test, and the two branches of which it picks one.
    Conditional(Box<[Expr; 3]>),
    /// What the first operand, an optional, holds; or else the second.
    OrElse(Box<[Expr; 2]>),
    /// A dynamic value of the context alone. All places of the rule share one evaluation, in which
    /// only these bindings are in scope.
    Once(Box<Bindings>, Box<Expr>),
    /// A macro.
    Loop(Box<Loop>),
}

/// A literal.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Constant {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
}

/// `==`, `!=`, `<`, `<=`, `>` and `>=`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// An expression that is evaluated for each key and value of a collection.
#[derive(Debug, Clone, PartialEq)]
pub struct Loop {
    /// What is made of the results.
    pub kind: LoopKind,
    /// How `over` gives keys and values.
    pub source: LoopSource,
    /// The collection.
    pub over: Expr,
    /// The variable for the key, if it is used.
    pub key: Option<VariableId>,
    /// The variable for the value, if it is used.
    pub value: Option<VariableId>,
    /// What is bound in each turn.
    pub bindings: Bindings,
    /// In a [`LoopKind::Collect`], which turns count.
    pub filter: Option<Expr>,
    /// The result of a turn.
    pub body: Expr,
}

/// The runtime's operations of the same names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum LoopKind {
    All,
    Exists,
    ExistsOne,
    Collect,
    /// Its source is always [`LoopSource::Entries`].
    Rewrite,
}

/// The runtime's operations of the same names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum LoopSource {
    Items,
    Members,
    Elements,
    Entries,
}

impl LoopSource {
    /// The representations of the collection, its keys and its values.
    pub fn reprs(self) -> [Repr; 3] {
        match self {
            Self::Items => [Repr::Node, Repr::Int, Repr::Node],
            Self::Members => [Repr::Node, Repr::Str, Repr::Node],
            Self::Elements => [Repr::Dynamic, Repr::Int, Repr::Dynamic],
            Self::Entries => [Repr::Dynamic; 3],
        }
    }
}

/// The variables that the start of a program or of a loop's turn brings in.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bindings {
    /// For a variable that holds a node, the members that are used. One pass finds them all.
    pub fields: Vec<(VariableId, Vec<(String, VariableId)>)>,
    /// Values that loops further in would compute again and again. Each is computed on first use,
    /// and may use the fields and those before it.
    pub lazy: Vec<(VariableId, Expr)>,
}

/// Lists the children of an [`ExprKind`] once, for shared and for mutable access.
macro_rules! children {
    ($kind:expr, $iter:ident $(, $mut:tt)?) => {
        match $kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Lazy(_) | ExprKind::Old => Vec::new(),
            ExprKind::List(parts) | ExprKind::Concatenate(parts) | ExprKind::Call(_, parts) => {
                parts.$iter().collect()
            }
            ExprKind::Map(entries) => entries.$iter().flat_map(|(key, value)| [key, value]).collect(),
            ExprKind::Convert(only)
            | ExprKind::Metered(only)
            | ExprKind::Member(only, _)
            | ExprKind::Exists(only)
            | ExprKind::Among(only, _)
            | ExprKind::Matches(only, _)
            | ExprKind::Once(_, only)
            | ExprKind::Not(only) => vec![only],
            ExprKind::Compare(_, pair) | ExprKind::And(pair) | ExprKind::Or(pair) | ExprKind::OrElse(pair) => {
                pair.$iter().collect()
            }
            ExprKind::Conditional(parts) => parts.$iter().collect(),
            ExprKind::Loop(each) => {
                let Loop { over, filter, body, .. } = &$($mut)? **each;
                [over].into_iter().chain(filter).chain([body]).collect()
            }
        }
    };
}

impl Program {
    /// The outermost expressions: its value, and those of its bindings.
    pub fn parts(&self) -> Vec<&Expr> {
        let bound = self.bindings.lazy.iter().map(|(_, value)| value);
        bound.chain([&self.value]).collect()
    }
}

impl Expr {
    /// The expressions directly inside it, without those in bindings.
    pub fn children(&self) -> Vec<&Self> {
        children!(&self.kind, iter)
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Self> {
        children!(&mut self.kind, iter_mut, mut)
    }

    pub(crate) fn new(kind: ExprKind, repr: Repr) -> Self {
        Self { kind, repr }
    }

    pub(crate) fn constant(constant: Constant) -> Self {
        let repr = match constant {
            Constant::Bool(_) => Repr::Bool,
            Constant::Int(_) => Repr::Int,
            Constant::Double(_) => Repr::Double,
            Constant::String(_) => Repr::Str,
            Constant::Null | Constant::Uint(_) | Constant::Bytes(_) => Repr::Dynamic,
        };
        Self::new(ExprKind::Constant(constant), repr)
    }

    pub(crate) fn string(text: &str) -> Self {
        Self::constant(Constant::String(text.to_owned()))
    }

    /// A call of `operation`, with each argument converted as it asks.
    pub(crate) fn call(operation: Builtin, arguments: impl IntoIterator<Item = Self>) -> Self {
        let arguments = arguments.into_iter().zip(operation.parameters());
        let arguments = arguments
            .map(|(argument, repr)| argument.to(*repr))
            .collect();
        Self::new(ExprKind::Call(operation, arguments), operation.result())
    }

    /// `operation` on this value alone.
    pub(crate) fn apply(self, operation: Builtin) -> Self {
        Self::call(operation, [self])
    }

    pub(crate) fn negated(self) -> Self {
        Self::new(ExprKind::Not(self.into()), Repr::Bool)
    }

    /// The same value as `repr`.
    pub(crate) fn to(self, repr: Repr) -> Self {
        let converted = |from: Self| Self::new(ExprKind::Convert(from.into()), repr);
        match (self.repr, repr) {
            (have, want) if have == want => self,
            (Repr::Str, Repr::Name) => self,
            (Repr::Node | Repr::Dynamic, _) | (_, Repr::Dynamic) => converted(self),
            (Repr::Text, Repr::Str) | (Repr::Int, Repr::Number) => converted(self),
            // Only `dyn` lets a value of one type get to where another is needed. It fails there.
            _ => converted(self.to(Repr::Dynamic)),
        }
    }
}
