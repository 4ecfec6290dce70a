//! Regular patterns whose whole DFA would be too large for a table.

use std::sync::OnceLock;

use regex_automata::meta;
use regex_automata::util::syntax;

/// Matches in linear time with `regex-automata`, which builds only the states that a text needs.
#[derive(Debug)]
pub struct LazyDfa {
    source: &'static str,
    compiled: OnceLock<Option<meta::Regex>>,
}

impl LazyDfa {
    /// Takes the library's syntax. The pattern is compiled on first use.
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            compiled: OnceLock::new(),
        }
    }

    /// Whether `text` matches.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        let compiled = self.compiled.get_or_init(|| {
            // The generator has applied its own limits on size and depth.
            meta::Builder::new()
                .configure(meta::Config::new().nfa_size_limit(None))
                .syntax(syntax::Config::new().nest_limit(u32::MAX))
                .build(self.source)
                .ok()
        });
        Some(compiled.as_ref()?.is_match(text))
    }
}
