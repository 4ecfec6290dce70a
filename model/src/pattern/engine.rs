//! Hands a pattern to a library, in syntax that leaves nothing to the library's own dialect.

use std::sync::OnceLock;

use regex_automata::meta;

use super::set::Set;
use super::tree::{Look, Node};

/// The limit of the backtracker for one text.
pub const STEPS: usize = 1_000_000;
/// The limit of [`Node::size`].
const MAX_SIZE: usize = 1_000_000;
/// A tree of this depth is well within the nesting that the libraries allow.
const SAFE_DEPTH: usize = 32;

const NOTHING: &str = r"[^\x00-\x{10FFFF}]";
const WORD: &str = "[0-9A-Z_a-z]";

#[derive(Debug)]
pub struct Engine {
    pub source: String,
    pub backtracks: bool,
    size: usize,
    compiled: OnceLock<Result<Compiled, String>>,
}

#[derive(Debug)]
enum Compiled {
    Linear(meta::Regex),
    Backtracker(fancy_regex::Regex),
}

/// Whether an engine could refuse the pattern, which then has to be tried.
pub(super) fn may_refuse(node: &Node) -> bool {
    !node.is_regular() || node.size() > MAX_SIZE || node.depth() > SAFE_DEPTH
}

impl Engine {
    pub(super) fn new(node: &Node) -> Self {
        let backtracks = !node.is_regular();
        let mut printer = Printer {
            text: String::new(),
            backtracks,
            counts_steps: backtracks,
        };
        if node.any(&|node| *node == Node::Look(Look::NoWordEdge)) && !backtracks {
            // The ASCII `\B` also holds between the bytes of one character.
            printer.text.push_str("^(?s:.)*?");
        }
        printer.node(node);
        Self {
            source: printer.text,
            backtracks,
            size: node.size(),
            compiled: OnceLock::new(),
        }
    }

    pub fn check(&self) -> Result<(), String> {
        self.compiled().as_ref().map(|_| ()).map_err(String::clone)
    }

    pub fn is_match(&self, text: &str) -> Option<bool> {
        match self.compiled().as_ref().ok()? {
            Compiled::Linear(regex) => Some(regex.is_match(text)),
            Compiled::Backtracker(regex) => regex.is_match(text).ok(),
        }
    }

    fn compiled(&self) -> &Result<Compiled, String> {
        self.compiled.get_or_init(|| {
            let refused =
                |error: &dyn std::error::Error| format!("the matching engine refuses it: {error}");
            if self.size > MAX_SIZE {
                Err(format!(
                    "with its repeats written out it has more than {MAX_SIZE} parts"
                ))
            } else if self.backtracks {
                let built = fancy_regex::RegexBuilder::new(&self.source)
                    .backtrack_limit(STEPS)
                    .build();
                built
                    .map(Compiled::Backtracker)
                    .map_err(|error| refused(&error))
            } else {
                let built = meta::Builder::new()
                    .configure(meta::Config::new().nfa_size_limit(None))
                    .build(&self.source);
                built.map(Compiled::Linear).map_err(|error| refused(&error))
            }
        })
    }
}

struct Printer {
    text: String,
    backtracks: bool,
    /// Off within a look-behind, which the library can only match with an automaton.
    counts_steps: bool,
}

impl Printer {
    fn node(&mut self, node: &Node) {
        match node {
            Node::Set(set) => self.set(set),
            Node::Look(look) => self.look(*look),
            Node::Concat(items) => items.iter().for_each(|item| self.node(item)),
            Node::Either(branches) => {
                for (index, branch) in branches.iter().enumerate() {
                    self.text += if index == 0 { "(?:" } else { "|" };
                    self.node(branch);
                }
                self.text += ")";
            }
            Node::Repeat {
                node,
                min,
                max,
                lazy,
            } => self.repeat(node, *min, *max, *lazy),
            Node::Around {
                node,
                behind,
                negated,
            } => {
                let counts_steps = self.counts_steps;
                self.counts_steps &= !behind;
                self.group(
                    &format!(
                        "(?{}{}",
                        if *behind { "<" } else { "" },
                        if *negated { '!' } else { '=' }
                    ),
                    node,
                );
                self.counts_steps = counts_steps;
            }
            Node::Atomic(node) => self.group("(?>", node),
            Node::Capture(node) => self.group("(", node),
            // In ECMA-262 a group that took no part in the match stands for the empty text.
            Node::Reference { group, ignore_case } => {
                self.text += &format!(
                    r"(?({group})(?{}:\{group}))",
                    if *ignore_case { "i" } else { "" }
                );
            }
        }
    }

    fn group(&mut self, opening: &str, node: &Node) {
        self.text += opening;
        self.node(node);
        self.text += ")";
    }

    fn repeat(&mut self, node: &Node, min: u32, max: Option<u32>, lazy: bool) {
        self.text += "(?:";
        self.node(node);
        if self.counts_steps && max.is_none_or(|max| max > 1) {
            // The library counts only failures. With one in every round, `(?=.*x)` cannot
            // scan the rest of the text from each position for free.
            self.text += &format!("(?!{NOTHING})");
        }
        let max = max.map(|max| max.to_string()).unwrap_or_default();
        self.text += &format!("){{{min},{max}}}{}", if lazy { "?" } else { "" });
    }

    fn look(&mut self, look: Look) {
        let word_edge = |inside, outside| {
            format!("(?:(?<={WORD})(?{inside}{WORD})|(?<!{WORD})(?{outside}{WORD}))")
        };
        match look {
            Look::Start => self.text += "^",
            Look::End => self.text += "$",
            Look::LineStart => self.text += "(?m:^)",
            Look::LineEnd => self.text += "(?m:$)",
            Look::WordEdge if self.backtracks => self.text += &word_edge('!', '='),
            Look::NoWordEdge if self.backtracks => self.text += &word_edge('=', '!'),
            Look::WordEdge => self.text += r"(?-u:\b)",
            Look::NoWordEdge => self.text += r"(?-u:\B)",
        }
    }

    fn set(&mut self, set: &Set) {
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
        self.text += &match &set.char_ranges().collect::<Vec<_>>()[..] {
            [] => NOTHING.to_owned(),
            [(low, high)] if low == high => escaped(*low),
            ranges => format!("[{}]", ranges.iter().map(range).collect::<String>()),
        };
    }
}
