//! `find`, `findAll`, and `matches` with a pattern that is not a literal.
//!
//! The tables that other patterns are compiled to only say whether a text matches, and not where.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex_automata::meta::Regex;
use schemabind_core::re2;

use super::strings::at_most;
use crate::Text;
use crate::cel::{Dynamic, Eval, EvalError, budget};

/// A document may supply patterns, so a thread keeps only this many, each of a bounded size.
const MAX_KEPT: usize = 64;
const MAX_AUTOMATON_BYTES: usize = 2 << 20;

thread_local! {
    static COMPILED: RefCell<HashMap<Text, Option<Rc<Regex>>>> = RefCell::default();
}

/// The automaton of `pattern`, once the budget has paid for a search of `text` with it.
fn compiled(pattern: &str, text: &str) -> Eval<Rc<Regex>> {
    // At worst, a search follows every part of the pattern through the whole text.
    budget::spend_on_text(text.len().saturating_mul(pattern.len() / 16))?;
    let found = COMPILED.with_borrow_mut(|kept| {
        if kept.len() >= MAX_KEPT && !kept.contains_key(pattern) {
            kept.clear();
        }
        let compile = || {
            let config = Regex::config().nfa_size_limit(Some(MAX_AUTOMATON_BYTES));
            let built = Regex::builder()
                .configure(config)
                .build(&re2::translate(pattern).ok()?);
            let bytes = match &built {
                Ok(regex) => regex.memory_usage(),
                Err(error) => error.size_limit().unwrap_or(0),
            };
            // A short pattern can take long to compile. An overrun fails the next step.
            _ = budget::spend_on_text(bytes);
            built.ok().map(Rc::new)
        };
        kept.entry(pattern.into()).or_insert_with(compile).clone()
    });
    found.ok_or(EvalError::Expected("a pattern of RE2"))
}

/// `matches`.
pub fn matches(text: &str, pattern: &str) -> Eval<bool> {
    Ok(compiled(pattern, text)?.is_match(text))
}

/// `find`: the first match, or the empty string.
pub fn find(text: &str, pattern: &str) -> Eval<Text> {
    Ok(compiled(pattern, text)?
        .find(text)
        .map_or("", |found| &text[found.range()])
        .into())
}

/// `findAll(pattern)`.
pub fn find_all<'a>(text: &str, pattern: &str) -> Eval<Dynamic<'a>> {
    find_some(text, pattern, -1)
}

/// `findAll(pattern, limit)`.
pub fn find_some<'a>(text: &str, pattern: &str, limit: i64) -> Eval<Dynamic<'a>> {
    let regex = compiled(pattern, text)?;
    let found = regex.find_iter(text).take(at_most(limit));
    Ok(found
        .map(|found| Dynamic::Text(text[found.range()].into()))
        .collect())
}
