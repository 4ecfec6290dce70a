//! Regular expressions, compiled to tables while generating.
//!
//! `parse` or `re2` gives a `tree`, and `plan` picks the cheapest of the runtime's matchers for it. The other
//! modules fill the tables of those matchers.

mod alphabet;
mod automaton;
mod dfa;
mod engine;
mod nfa;
mod parse;
mod plan;
#[cfg(feature = "re2")]
mod re2;
mod run;
mod set;
#[cfg(test)]
mod tests;
mod tree;
#[cfg(feature = "unicode")]
mod unicode;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use automaton::Automaton;
use engine::MAX_SIZE;
pub use engine::{Engine, EngineKind};
pub use nfa::Nfa;
pub use plan::MatchPlan;
pub use schemabind_core::pattern::{Alphabet, Run, State};
use tree::Regex;

/// A regular expression that is searched for anywhere in a text, by code point.
#[derive(Clone)]
pub struct Pattern(Arc<Compiled>);

struct Compiled {
    source: String,
    tree: Regex,
    needs_unicode: bool,
    plan: OnceLock<MatchPlan>,
}

impl Pattern {
    /// Reads an ECMA-262 pattern, as in the keyword `pattern`.
    ///
    /// # Errors
    ///
    /// Says what is wrong with the pattern, or which limit it exceeds.
    pub fn parse(source: &str) -> Result<Self, String> {
        let (tree, needs_unicode) = parse::parse(source)?;
        Self::new(source, tree, needs_unicode)
    }

    /// Reads an RE2 pattern, as in CEL's `matches`.
    ///
    /// # Errors
    ///
    /// Says what is wrong with the pattern, or which limit it exceeds.
    pub fn parse_re2(source: &str) -> Result<Self, String> {
        #[cfg(feature = "re2")]
        return Self::new(source, re2::parse(source)?, true);
        #[cfg(not(feature = "re2"))]
        Err(format!(
            "`{source}` is RE2, which only the features `cel` and `kubernetes` read"
        ))
    }

    fn new(source: &str, tree: Regex, needs_unicode: bool) -> Result<Self, String> {
        let pattern = Self(Arc::new(Compiled {
            source: source.to_owned(),
            tree,
            needs_unicode,
            plan: OnceLock::new(),
        }));
        // Large counts are no fault in themselves: `^.{1,2000000000}$` needs no engine.
        if pattern.0.tree.size() > MAX_SIZE && pattern.plan().is_too_large() {
            return Err(format!(
                "with its repeats written out it has more than {MAX_SIZE} parts"
            ));
        }
        Ok(pattern)
    }

    /// The pattern as it was written.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The verdict of the emitted function on `text`: `None` if the step limit is reached.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        self.plan().is_match(text)
    }

    /// Whether every text is known to match, so that no check is needed.
    pub fn matches_everything(&self) -> bool {
        matches!(self.plan(), MatchPlan::Always)
    }

    /// Whether reading it takes the feature `unicode`.
    pub fn needs_unicode(&self) -> bool {
        self.0.needs_unicode
    }

    /// Whether a part of it goes to the crate `regex-automata`.
    pub fn needs_lazy_dfa(&self) -> bool {
        fn is_in(plan: &MatchPlan) -> bool {
            match plan {
                MatchPlan::Engine(engine) => engine.kind == EngineKind::LazyDfa,
                MatchPlan::Not(inner) => is_in(inner),
                MatchPlan::All(parts) | MatchPlan::Any(parts) => parts.iter().any(is_in),
                _ => false,
            }
        }
        is_in(self.plan())
    }

    /// The cheapest matchers for the pattern.
    pub fn plan(&self) -> &MatchPlan {
        self.0
            .plan
            .get_or_init(|| MatchPlan::new(self.0.tree.clone()))
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Pattern")
            .field(&self.source())
            .finish()
    }
}
