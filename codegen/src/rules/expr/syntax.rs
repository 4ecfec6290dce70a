//! The part of CEL's syntax that rules may use, with the place of each piece.

use std::ops::Range;

/// Bytes of an expression.
pub(super) type Mark = Range<usize>;

pub(super) struct Expr {
    pub kind: Kind,
    /// The token that stands for it: an operator, a name or a literal.
    pub mark: Mark,
}

#[cfg_attr(not(feature = "cel"), allow(dead_code))]
pub(super) enum Kind {
    Null,
    Bool(bool),
    Int(i64),
    Double(f64),
    String(String),
    Name(String),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    Select(Box<Expr>, String),
    /// An operator as it is written, such as `<=`; also `?:` and `[]`.
    Operator(&'static str, Vec<Expr>),
    /// A function or macro. If it is called as a `method`, the receiver is the first argument.
    Call {
        name: String,
        method: bool,
        arguments: Vec<Expr>,
    },
}

/// Why a text is not an expression.
pub(super) struct Refusal {
    pub mark: Mark,
    pub message: String,
    pub help: Option<&'static str>,
}
