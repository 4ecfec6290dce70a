//! The patterns that have no DFA in a table.

use std::sync::OnceLock;

use schemabind::pattern::Look;

use super::nfa::Nfa;
use super::set::Set;
use super::tree::Expr;

/// The limit of [`Expr::size`].
pub(super) const MAX_SIZE: usize = 1_000_000;

/// A pattern that is matched by an engine.
#[derive(Debug)]
pub struct Engine {
    pub kind: EngineKind,
    expr: Expr,
    nfa: OnceLock<Nfa>,
}

/// How generated code matches such a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EngineKind {
    /// The runtime's `LazyDfa`, for a regular pattern.
    LazyDfa,
    /// `Nfa::simulate`, for look-around.
    Simulation,
    /// `Nfa::backtrack`, for back-references and atomic groups.
    Backtracking,
}

impl Engine {
    pub(super) fn new(expr: Expr) -> Self {
        let kind = if expr.is_regular() {
            EngineKind::LazyDfa
        } else if expr.needs_backtracking() {
            EngineKind::Backtracking
        } else {
            EngineKind::Simulation
        };
        Self {
            kind,
            expr,
            nfa: OnceLock::new(),
        }
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.expr.size() > MAX_SIZE
    }

    /// The pattern's NFA.
    pub fn nfa(&self) -> &Nfa {
        self.nfa.get_or_init(|| Nfa::new(&self.expr))
    }

    /// The verdict on `text`, or `None` if the step limit is reached.
    ///
    /// A simulation stands in for the lazy DFA, so that no build script has to compile that library.
    pub(super) fn is_match(&self, text: &str) -> Option<bool> {
        self.nfa().with(|nfa| match self.kind {
            EngineKind::Backtracking => nfa.backtrack(text),
            EngineKind::LazyDfa | EngineKind::Simulation => Some(nfa.simulate(text)),
        })
    }

    /// A regular pattern in the syntax of `regex-automata`, with nothing left to that library's dialect.
    pub fn source(&self) -> String {
        let source = printed(&self.expr);
        if self.expr.any(&|expr| *expr == Expr::Look(Look::NoWordEdge)) {
            // The ASCII `\B` also holds between the bytes of one character, so no match may begin there.
            format!("^(?s:.)*?{source}")
        } else {
            source
        }
    }
}

fn printed(expr: &Expr) -> String {
    match expr {
        Expr::Set(set) => printed_set(set),
        Expr::Look(Look::Start) => "^".into(),
        Expr::Look(Look::End) => "$".into(),
        Expr::Look(Look::LineStart) => "(?m:^)".into(),
        Expr::Look(Look::LineEnd) => "(?m:$)".into(),
        Expr::Look(Look::WordEdge) => r"(?-u:\b)".into(),
        Expr::Look(Look::NoWordEdge) => r"(?-u:\B)".into(),
        Expr::Concat(items) => items.iter().map(printed).collect(),
        Expr::Either(branches) => {
            let branches: Vec<_> = branches.iter().map(printed).collect();
            format!("(?:{})", branches.join("|"))
        }
        // Greed does not change whether a text matches.
        Expr::Repeat { expr, min, max, .. } => {
            let max = max.map(|max| max.to_string()).unwrap_or_default();
            format!("(?:{}){{{min},{max}}}", printed(expr))
        }
        // A regular pattern has none of these.
        Expr::Around { .. } | Expr::Atomic(_) | Expr::Capture { .. } | Expr::Reference { .. } => {
            String::new()
        }
    }
}

fn printed_set(set: &Set) -> String {
    let escaped = |c: char| {
        if c.is_ascii_alphanumeric() {
            c.to_string()
        } else {
            format!(r"\x{{{:X}}}", u32::from(c))
        }
    };
    let range = |&(low, high): &(char, char)| {
        if low == high {
            escaped(low)
        } else {
            format!("{}-{}", escaped(low), escaped(high))
        }
    };
    match &set.char_ranges().collect::<Vec<_>>()[..] {
        [] => r"[^\x00-\x{10FFFF}]".to_owned(),
        [(low, high)] if low == high => escaped(*low),
        ranges => format!("[{}]", ranges.iter().map(range).collect::<String>()),
    }
}
