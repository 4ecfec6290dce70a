//! A CEL expression as it was parsed, with the place of each piece.

use std::fmt;
use std::ops::Range;

use super::program::Constant;

/// An expression, before its names and types are known.
#[derive(Debug, Clone)]
pub struct Syntax {
    /// What it is.
    pub kind: SyntaxKind,
    /// The bytes of the token that stands for it: an operator, a name or a literal.
    pub token: Range<usize>,
}

/// The forms of CEL's grammar.
#[derive(Debug, Clone)]
pub enum SyntaxKind {
    /// A literal that is no list or map.
    Constant(Constant),
    /// `[items]`.
    List(Vec<Syntax>),
    /// `{key: value}`.
    Map(Vec<(Syntax, Syntax)>),
    /// An item `?item` of a list, or the value of an entry `?key: value` of a map.
    IfPresent(Box<Syntax>),
    /// A variable, or the name of a type.
    Name(String),
    /// `object.name`. The name may be escaped, as `__namespace__` is.
    Select(Box<Syntax>, String),
    /// An operator as it is written, such as `<=` or `in`; also `?:`, `[]`, `[?]` and `.?`.
    Operator(&'static str, Vec<Syntax>),
    /// The call of a function or macro.
    Call {
        /// What is called.
        name: String,
        /// Whether it is called as a method.
        method: bool,
        /// A method's receiver is the first.
        arguments: Vec<Syntax>,
    },
}

impl Syntax {
    /// Its text, if it is a string literal.
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            SyntaxKind::Constant(Constant::String(text)) => Some(text),
            _ => None,
        }
    }

    /// The expressions directly inside it.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            SyntaxKind::List(parts)
            | SyntaxKind::Operator(_, parts)
            | SyntaxKind::Call {
                arguments: parts, ..
            } => parts.iter().collect(),
            SyntaxKind::Map(entries) => entries
                .iter()
                .flat_map(|(key, value)| [key, value])
                .collect(),
            SyntaxKind::IfPresent(inner) | SyntaxKind::Select(inner, _) => vec![inner],
            _ => Vec::new(),
        }
    }
}

/// Prefix notation, which is the same for two expressions that differ only in layout.
///
/// The ids of findings are made from it, so it must not change.
impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let head = match &self.kind {
            SyntaxKind::Name(name) => return f.write_str(name),
            SyntaxKind::Select(object, name) => return write!(f, "{object}.{name}"),
            SyntaxKind::List(_) => "list",
            SyntaxKind::Map(_) => "entries",
            SyntaxKind::IfPresent(_) => "?",
            SyntaxKind::Operator(symbol, _) => symbol,
            SyntaxKind::Call { name, .. } => name,
            SyntaxKind::Constant(constant) => return write!(f, "{constant:?}"),
        };
        write!(f, "({head}")?;
        self.children()
            .iter()
            .try_for_each(|child| write!(f, " {child}"))?;
        f.write_str(")")
    }
}
