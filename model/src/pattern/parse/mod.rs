//! Parses a pattern of ECMA-262 by code point, with the leniency of its Annex B and some habits of other engines.

mod class;
mod escape;
mod group;

use std::cell::Cell;

use super::set::Set;
use super::tree::{Look, Regex};

const LINE_TERMINATORS: &str = "\n\n\r\r\u{2028}\u{2029}";

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    multi_line: bool,
    dot_all: bool,
}

struct Group<'a> {
    name: Option<&'a str>,
    closed: bool,
}

struct Parser<'a> {
    source: &'a str,
    rest: &'a str,
    flags: Flags,
    depth: usize,
    /// The capture groups opened so far.
    groups: Vec<Group<'a>>,
    /// All capture groups, in the second pass.
    all_groups: Option<Vec<Group<'a>>>,
    saw_reference: bool,
    /// Whether it has met a class such as `\p{Print}`, which only Java has.
    is_java: bool,
    needs_unicode: Cell<bool>,
    /// The number of groups before the enclosing look-behind.
    behind_from: Option<usize>,
}

type Parsed<T> = Result<T, String>;

/// The tree of a pattern, and whether it has needed the tables of Unicode.
pub(super) fn parse(source: &str) -> Parsed<(Regex, bool)> {
    let pass = |all_groups| {
        let mut parser = Parser {
            source,
            rest: source,
            flags: Flags::default(),
            depth: 0,
            groups: Vec::new(),
            all_groups,
            saw_reference: false,
            is_java: false,
            needs_unicode: Cell::new(false),
            behind_from: None,
        };
        let regex = parser.alternatives()?;
        if parser.eat(")") {
            return parser.fail("`)` closes no group");
        }
        Ok((regex, parser))
    };
    let (regex, first) = pass(None)?;
    let needs_unicode = first.needs_unicode.get();
    if needs_unicode && !cfg!(feature = "unicode") {
        return Err(
            "it needs the generator's cargo feature `unicode`; run `schemabind init` again"
                .to_owned(),
        );
    }
    // What `\1` and `\k` mean depends on groups that may come after them.
    if first.saw_reference {
        Ok((pass(Some(first.groups))?.0, needs_unicode))
    } else {
        Ok((regex, needs_unicode))
    }
}

impl<'a> Parser<'a> {
    fn fail<T>(&self, cause: &str) -> Parsed<T> {
        let read = &self.source[..self.source.len() - self.rest.len()];
        Err(format!("{cause} (at character {})", read.chars().count()))
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// Consumes `open`, a text and `close`, and gives the text.
    fn enclosed(&mut self, open: &str, close: &str) -> Option<&'a str> {
        let (text, rest) = self.rest.strip_prefix(open)?.split_once(close)?;
        self.rest = rest;
        Some(text)
    }

    /// Runs `read`, and consumes nothing if it gives `None`.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.rest;
        let result = read(self);
        if result.is_none() {
            self.rest = before;
        }
        result
    }

    /// Consumes `least` to `most` digits. The value saturates.
    fn number(&mut self, radix: u32, least: usize, most: usize) -> Option<u32> {
        let digits = self
            .rest
            .chars()
            .map_while(|c| c.to_digit(radix))
            .take(most);
        let (length, value) = digits.fold((0, 0u32), |(length, value), digit| {
            (
                length + 1,
                value.saturating_mul(radix).saturating_add(digit),
            )
        });
        (length >= least).then(|| {
            self.rest = &self.rest[length..];
            value
        })
    }

    fn alternatives(&mut self) -> Parsed<Regex> {
        let mut branches = vec![self.sequence()?];
        while self.eat("|") {
            branches.push(self.sequence()?);
        }
        Ok(Regex::either(branches))
    }

    fn sequence(&mut self) -> Parsed<Regex> {
        let mut items = Vec::new();
        let mut repeatable = false;
        while !self.rest.starts_with(['|', ')']) {
            if let Some(counts) = self.counts() {
                let Some(regex) = items.pop().filter(|_| repeatable) else {
                    return self.fail("nothing to repeat");
                };
                items.push(self.repeated(regex, counts)?);
                repeatable = false;
            } else if let Some(first) = self.next() {
                let is_directive = first == '(' && is_flag_directive(self.rest);
                let atom = self.atom(first)?;
                items.extend((!is_directive).then_some(atom));
                repeatable = true;
            } else {
                break;
            }
        }
        Ok(Regex::concat(items))
    }

    /// A `{` that begins no count is an ordinary character.
    fn counts(&mut self) -> Option<(u32, Option<u32>)> {
        self.attempt(|parser| match parser.next()? {
            '*' => Some((0, None)),
            '+' => Some((1, None)),
            '?' => Some((0, Some(1))),
            '{' => {
                let min = parser.count()?;
                let max = if parser.eat(",") {
                    parser.count()
                } else {
                    Some(min)
                };
                parser.eat("}").then_some((min, max))
            }
            _ => None,
        })
    }

    fn count(&mut self) -> Option<u32> {
        self.number(10, 1, usize::MAX)
    }

    fn repeated(&mut self, regex: Regex, (min, max): (u32, Option<u32>)) -> Parsed<Regex> {
        if max.is_some_and(|max| max < min) {
            return self.fail("the counts of a repeat are out of order");
        }
        // A possessive repeat is an atomic group.
        if self.eat("+") {
            return Ok(Regex::Atomic(Box::new(regex.repeat(min, max, false))));
        }
        Ok(regex.repeat(min, max, self.eat("?")))
    }

    fn atom(&mut self, first: char) -> Parsed<Regex> {
        Ok(match first {
            '(' => self.group()?,
            '[' => Regex::Set(self.class()?),
            '\\' => self.escape()?,
            '.' if self.flags.dot_all => Regex::Set(Set::all()),
            '.' => Regex::Set(within_line()),
            '^' if !self.flags.multi_line => Regex::START,
            '$' if !self.flags.multi_line => Regex::END,
            // ECMA-262 has more line terminators than `Look` knows.
            '^' | '$' => Regex::Set(within_line()).around(first == '^', true),
            other => self.literal(other.into()),
        })
    }

    fn literal(&self, point: u32) -> Regex {
        Regex::Set(self.adjusted(Set::one(point), false))
    }

    /// Applies the case flag, and after it the negation.
    fn adjusted(&self, set: Set, negated: bool) -> Set {
        let set = if self.flags.ignore_case {
            self.needs_unicode.set(true);
            set.case_folded()
        } else {
            set
        };
        if negated { set.complement() } else { set }
    }
}

fn within_line() -> Set {
    Set::of(LINE_TERMINATORS).complement()
}

/// Whether the text after a `(` only sets flags, and so is nothing that could be repeated.
fn is_flag_directive(text: &str) -> bool {
    let is_flag = |c: char| c.is_ascii_alphabetic() || c == '-';
    text.strip_prefix('?')
        .is_some_and(|flags| flags.trim_start_matches(is_flag).starts_with(')'))
}
