//! The patterns that have no DFA in a table.

use std::sync::OnceLock;

use schemabind_core::pattern::Look;

use super::nfa::Nfa;
use super::set::Set;
use super::tree::Regex;

/// The limit of [`Regex::size`].
pub(super) const MAX_SIZE: usize = 1_000_000;

/// A pattern that is matched by an engine.
#[derive(Debug)]
pub struct Engine {
    /// Which of the engines.
    pub kind: EngineKind,
    regex: Regex,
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
    pub(super) fn new(regex: Regex) -> Self {
        let kind = if regex.is_regular() {
            EngineKind::LazyDfa
        } else if regex.needs_backtracking() {
            EngineKind::Backtracking
        } else {
            EngineKind::Simulation
        };
        Self {
            kind,
            regex,
            nfa: OnceLock::new(),
        }
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.regex.size() > MAX_SIZE
    }

    /// The pattern's NFA.
    pub fn nfa(&self) -> &Nfa {
        self.nfa.get_or_init(|| Nfa::new(&self.regex))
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
        let source = printed(&self.regex);
        if self
            .regex
            .any(&|regex| *regex == Regex::Look(Look::NoWordEdge))
        {
            // The ASCII `\B` also holds between the bytes of one character, so no match may begin there.
            format!("^(?s:.)*?{source}")
        } else {
            source
        }
    }
}

fn printed(regex: &Regex) -> String {
    match regex {
        Regex::Set(set) => printed_set(set),
        Regex::Look(Look::Start) => "^".into(),
        Regex::Look(Look::End) => "$".into(),
        Regex::Look(Look::LineStart) => "(?m:^)".into(),
        Regex::Look(Look::LineEnd) => "(?m:$)".into(),
        Regex::Look(Look::WordEdge) => r"(?-u:\b)".into(),
        Regex::Look(Look::NoWordEdge) => r"(?-u:\B)".into(),
        Regex::Concat(items) => items.iter().map(printed).collect(),
        Regex::Either(branches) => {
            let branches: Vec<_> = branches.iter().map(printed).collect();
            format!("(?:{})", branches.join("|"))
        }
        // Greed does not change whether a text matches.
        Regex::Repeat {
            regex, min, max, ..
        } => {
            let max = max.map(|max| max.to_string()).unwrap_or_default();
            format!("(?:{}){{{min},{max}}}", printed(regex))
        }
        // A regular pattern has none of these.
        Regex::Around { .. }
        | Regex::Atomic(_)
        | Regex::Capture { .. }
        | Regex::Reference { .. } => String::new(),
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
