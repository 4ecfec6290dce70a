//! From RE2, as Go's `regexp` package reads it, to the syntax of the regex crates.
//!
//! The two look alike, but there `\d` goes beyond ASCII, classes nest, `\Q` is unknown, and much
//! passes that Go refuses. So each operand is spelled out with the flags that apply to it:
//!
//! ```text
//! a(?i)\Q.\E+     \x{61}(?i:\x{2e}){1,}
//! ```
//!
//! Go's limits on the size and depth of a compiled pattern are not checked.

mod class;

const MAX_COUNT: u32 = 1000;

/// The same pattern for the crates `regex-syntax` and `regex-automata`. It has no capture groups.
///
/// # Errors
///
/// Names the first fault and the character at which its construct begins.
pub fn translate(pattern: &str) -> Result<String, String> {
    let mut translator = Translator {
        rest: pattern,
        after_last_posix_class: pattern.rsplit_once(":]").map(|(_, after)| after.len()),
        ..Translator::default()
    };
    while !translator.rest.is_empty() {
        let before = &pattern[..pattern.len() - translator.rest.len()];
        (translator.construct())
            .map_err(|fault| format!("{fault} at character {}", before.chars().count() + 1))?;
    }
    if !translator.enclosing.is_empty() {
        return Err("a group is not closed".to_owned());
    }
    Ok(translator.out)
}

type Checked<T> = Result<T, &'static str>;

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    multi_line: bool,
    dot_all: bool,
    swap_greed: bool,
}

/// RE2 limits the product of nested repeat counts, as in `(a{10}){100}`. The *weight* of a part is
/// the greatest such product inside it.
#[derive(Default)]
struct Translator<'a> {
    rest: &'a str,
    out: String,
    flags: Flags,
    /// The weight of what a repeat would apply to.
    last: Option<u32>,
    /// The weight of the current group, without `last`.
    earlier: u32,
    /// The weights and flags of the open groups around the current one.
    enclosing: Vec<(u32, Flags)>,
    just_repeated: bool,
    /// The bytes after the last `:]`. To search for one from each `[:` would take quadratic time.
    after_last_posix_class: Option<usize>,
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        characters
            .next()
            .inspect(|_| self.rest = characters.as_str())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    /// Consumes the text up to and with `end`, and gives it without that. This is the only search ahead.
    fn until(&mut self, end: &str) -> Option<&'a str> {
        let found = self.rest.split_once(end);
        #[cfg(test)]
        tests::SEARCHED.set(tests::SEARCHED.get() + found.map_or(self.rest.len(), |it| it.0.len()));
        let (text, rest) = found?;
        self.rest = rest;
        Some(text)
    }

    /// Ends the last operand, and gives the weight of the group so far.
    fn settle(&mut self) -> u32 {
        self.earlier = self.earlier.max(self.last.take().unwrap_or(1));
        self.earlier
    }

    /// Adds something that a repeat can apply to.
    fn operand(&mut self, spelling: &str) {
        self.settle();
        self.last = Some(1);
        if self.flags.ignore_case {
            self.out.extend(["(?i:", spelling, ")"]);
        } else {
            self.out.push_str(spelling);
        }
    }

    fn literal(&mut self, point: u32) {
        self.operand(&class::spelled(point));
    }

    fn construct(&mut self) -> Checked<()> {
        let just_repeated = std::mem::take(&mut self.just_repeated);
        match self.next().unwrap_or_default() {
            '*' => self.repeat(0, None, just_repeated)?,
            '+' => self.repeat(1, None, just_repeated)?,
            '?' => self.repeat(0, Some(1), just_repeated)?,
            '{' if let Some((min, max, rest)) = counts(self.rest) => {
                self.rest = rest;
                self.repeat(min, max, just_repeated)?;
            }
            '(' => self.open()?,
            ')' => {
                self.last = Some(self.settle());
                (self.earlier, self.flags) = self.enclosing.pop().ok_or("`)` closes no group")?;
                self.out.push(')');
            }
            '|' => {
                self.settle();
                self.out.push('|');
            }
            '[' => {
                let class = self.class()?;
                self.operand(&class);
            }
            '\\' => self.escape()?,
            '.' => self.operand(if self.flags.dot_all { "(?s:.)" } else { "." }),
            '^' => self.operand(if self.flags.multi_line { "(?m:^)" } else { "^" }),
            '$' => self.operand(if self.flags.multi_line { "(?m:$)" } else { "$" }),
            other => self.literal(other.into()),
        }
        Ok(())
    }

    fn repeat(&mut self, min: u32, max: Option<u32>, just_repeated: bool) -> Checked<()> {
        let count = max.unwrap_or(min.max(1));
        let weight = match self.last {
            None => return Err("nothing to repeat"),
            _ if just_repeated => return Err("a repeat of a repeat needs parentheses"),
            _ if count < min => return Err("the counts of a repeat are out of order"),
            _ if count > MAX_COUNT => return Err("a repeat count is above 1000"),
            Some(weight) => (weight * count).max(1),
        };
        if weight > MAX_COUNT {
            return Err("nested repeat counts multiply to more than 1000");
        }
        let max = max.map(|max| max.to_string()).unwrap_or_default();
        let lazy = if self.eat("?") == self.flags.swap_greed {
            ""
        } else {
            "?"
        };
        self.out += &format!("{{{min},{max}}}{lazy}");
        self.last = Some(weight);
        self.just_repeated = true;
        Ok(())
    }

    /// A group, or flags that last to the end of the current one.
    fn open(&mut self) -> Checked<()> {
        let outer = self.flags;
        if ["?=", "?!", "?<=", "?<!"]
            .iter()
            .any(|opening| self.rest.starts_with(opening))
        {
            return Err("RE2 has no look-around");
        }
        if self.eat("?P<") || self.eat("?<") {
            let is_name = |name: &&str| {
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            self.until(">")
                .filter(is_name)
                .ok_or("a group has no valid name")?;
        } else if self.eat("?") {
            self.set_flags(true);
            let is_complete = !self.eat("-") || self.set_flags(false);
            match self.next() {
                Some(')') if is_complete => return Ok(()),
                Some(':') if is_complete => {}
                _ => return Err("`(?` begins no known kind of group"),
            }
        }
        let weight = self.settle();
        self.enclosing.push((weight, outer));
        self.earlier = 1;
        self.out.push_str("(?:");
        Ok(())
    }

    /// Turns the flags that follow on or off, and returns whether there were any.
    fn set_flags(&mut self, on: bool) -> bool {
        let length = self.rest.len();
        loop {
            match self.rest.chars().next() {
                Some('i') => self.flags.ignore_case = on,
                Some('m') => self.flags.multi_line = on,
                Some('s') => self.flags.dot_all = on,
                Some('U') => self.flags.swap_greed = on,
                _ => return self.rest.len() < length,
            }
            self.next();
        }
    }

    /// An escape outside a class.
    fn escape(&mut self) -> Checked<()> {
        let looks = [
            ("A", "^"),
            ("z", "$"),
            ("b", r"(?-u:\b)"),
            ("B", r"(?-u:\B)"),
        ];
        if self.eat("Q") {
            let quoted = self
                .until(r"\E")
                .unwrap_or_else(|| std::mem::take(&mut self.rest));
            quoted.chars().for_each(|c| self.literal(c.into()));
        } else if let Some((_, look)) = looks.iter().find(|(letter, _)| self.eat(letter)) {
            self.operand(look);
        } else {
            let member = self.escaped()?;
            self.operand(&member.spelled());
        }
        Ok(())
    }
}

/// Reads `2}`, `2,}` or `2,5}`. After any other `{` comes ordinary text.
fn counts(text: &str) -> Option<(u32, Option<u32>, &str)> {
    let (min, rest) = count(text)?;
    let (max, rest) = match rest.strip_prefix(',') {
        Some(rest) => count(rest).map_or((None, rest), |(max, rest)| (Some(max), rest)),
        None => (Some(min), rest),
    };
    Some((min, max, rest.strip_prefix('}')?))
}

fn count(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = crate::scan::split_digits(text);
    let is_count = digits == "0" || digits.starts_with(|first| first != '0');
    is_count.then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local! {
        /// The bytes that searches have passed.
        pub static SEARCHED: Cell<usize> = const { Cell::new(0) };
    }

    #[test]
    fn flags_and_greed_are_spelled_out() {
        for (pattern, translation) in [
            (r"a(?i)\Q.\E+", r"\x{61}(?i:\x{2e}){1,}"),
            ("((?U).*.+?|(?s).)..??", "(?:.{0,}?.{1,}|(?s:.))..{0,1}?"),
            (r"[]\d-z[:^word:]]", r"[\x{5d}[0-9]\x{2d}\x{7a}[:^word:]]"),
        ] {
            assert_eq!(translate(pattern).as_deref(), Ok(translation));
        }
    }

    #[test]
    fn posix_classes_that_never_end_take_linear_work() {
        let pattern = format!("[[:alpha:]{}]", "[:a".repeat(1000));
        assert!(translate(&pattern).is_ok());
        // A search to the end from each of them would pass 1,500,000 bytes.
        assert_eq!(SEARCHED.get(), "alpha".len());
    }
}
