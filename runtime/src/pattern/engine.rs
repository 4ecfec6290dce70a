//! Engines for the patterns that have no table, each compiled on first use.
//!
//! The generator writes the source in the engine's own syntax and makes sure that it compiles.

use std::sync::OnceLock;

use regex_automata::meta;

/// Matches in linear time where a whole automaton would be too large.
#[derive(Debug)]
pub struct Linear {
    source: &'static str,
    compiled: OnceLock<Option<meta::Regex>>,
}

impl Linear {
    /// Takes `regex-automata` syntax.
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            compiled: OnceLock::new(),
        }
    }

    /// Whether `text` matches.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        let compiled = self.compiled.get_or_init(|| {
            let config = meta::Config::new().nfa_size_limit(None);
            meta::Builder::new()
                .configure(config)
                .build(self.source)
                .ok()
        });
        Some(compiled.as_ref()?.is_match(text))
    }
}

/// Matches look-around and back-references, within a limit of steps.
#[derive(Debug)]
pub struct Backtracker {
    source: &'static str,
    steps: usize,
    compiled: OnceLock<Option<fancy_regex::Regex>>,
}

impl Backtracker {
    /// Takes `fancy-regex` syntax.
    pub const fn new(source: &'static str, steps: usize) -> Self {
        Self {
            source,
            steps,
            compiled: OnceLock::new(),
        }
    }

    /// Whether `text` matches, or `None` when the steps ran out.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        let compiled = self.compiled.get_or_init(|| {
            fancy_regex::RegexBuilder::new(self.source)
                .backtrack_limit(self.steps)
                .build()
                .ok()
        });
        compiled.as_ref()?.is_match(text).ok()
    }
}
