//! The syntax check behind the rule `pattern-compiles`.

const MAX_COUNT: u32 = 1000;
const CATEGORIES: &str = "Any C Cc Cf Co Cs L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No \
    P Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs";
const POSIX_CLASSES: &str =
    "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";

/// Checks that `pattern` is RE2 syntax, as Go's `regexp` package reads it.
///
/// It builds no matcher. Go's limits on the size and depth of a compiled pattern are not checked:
/// the 1,024 bytes that the contract allows cannot reach them. Unicode classes go by their exact
/// names, as in RE2 itself: `\p{Lu}` or `\p{Greek}`, but not `\p{lu}`.
///
/// ```
/// use schemabind_contracts::re2::compiles;
///
/// assert!(compiles(r"(?i)\Qa+b\E\d{1,1000}").is_ok());
/// assert!(compiles("(?=a)").is_err());
/// ```
///
/// # Errors
///
/// Names the first fault and the character at which its construct begins.
pub fn compiles(pattern: &str) -> Result<(), String> {
    let mut checker = Checker {
        rest: pattern,
        ..Checker::default()
    };
    while let Some(plain) = checker.rest.bytes().position(is_special) {
        if plain > 0 {
            checker.rest = &checker.rest[plain..];
            checker.operand(1);
        }
        let before = &pattern[..pattern.len() - checker.rest.len()];
        checker
            .construct()
            .map_err(|fault| format!("{fault} at character {}", before.chars().count() + 1))?;
    }
    if checker.enclosing.is_empty() {
        Ok(())
    } else {
        Err("a group is not closed".to_owned())
    }
}

fn is_special(byte: u8) -> bool {
    matches!(
        byte,
        b'(' | b')' | b'|' | b'[' | b'\\' | b'*' | b'+' | b'?' | b'{'
    )
}

type Checked<T> = Result<T, &'static str>;

/// The state while a pattern is read. RE2 limits the product of nested repeat counts, as in
/// `(a{10}){100}`. The *weight* of a part is the greatest such product inside it.
#[derive(Default)]
struct Checker<'a> {
    rest: &'a str,
    /// The weight of what a repeat would apply to.
    last: Option<u32>,
    /// The weight of the current group, without `last`.
    earlier: u32,
    /// The weights of the open groups around the current one.
    enclosing: Vec<u32>,
    just_repeated: bool,
}

impl<'a> Checker<'a> {
    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        characters
            .next()
            .inspect(|_| self.rest = characters.as_str())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .inspect(|rest| self.rest = rest)
            .is_some()
    }

    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (text, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(text)
    }

    /// Ends the last operand, and gives the weight of the group so far.
    fn settle(&mut self) -> u32 {
        self.earlier = self.earlier.max(self.last.take().unwrap_or(1));
        self.earlier
    }

    fn operand(&mut self, weight: u32) {
        self.settle();
        self.last = Some(weight);
        self.just_repeated = false;
    }

    /// Reads what starts at a special character.
    fn construct(&mut self) -> Checked<()> {
        match self.next() {
            Some('*' | '+' | '?') => return self.repeat(0, None),
            Some('{') => match counts(self.rest) {
                Some((min, max, rest)) => {
                    self.rest = rest;
                    return self.repeat(min, max);
                }
                None => self.operand(1),
            },
            Some('(') => self.open()?,
            Some(')') => {
                let weight = self.settle();
                self.earlier = self.enclosing.pop().ok_or("`)` closes no group")?;
                self.operand(weight);
            }
            Some('[') => self.class()?,
            Some('\\') => self.escape()?,
            // What is left is `|`, after which there is nothing to repeat.
            _ => _ = self.settle(),
        }
        self.just_repeated = false;
        Ok(())
    }

    fn repeat(&mut self, min: u32, max: Option<u32>) -> Checked<()> {
        let count = max.unwrap_or(min.max(1));
        let weight = match self.last {
            None => return Err("nothing to repeat"),
            _ if self.just_repeated => return Err("a repeat of a repeat needs parentheses"),
            _ if count < min => return Err("the counts of a repeat are out of order"),
            _ if count > MAX_COUNT => return Err("a repeat count is above 1000"),
            Some(weight) => (weight * count).max(1),
        };
        if weight > MAX_COUNT {
            return Err("nested repeat counts multiply to more than 1000");
        }
        self.eat("?");
        self.last = Some(weight);
        self.just_repeated = true;
        Ok(())
    }

    fn open(&mut self) -> Checked<()> {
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
            self.flags();
            let is_complete = !self.eat("-") || self.flags();
            match self.next() {
                Some(')') if is_complete => return Ok(()),
                Some(':') if is_complete => {}
                _ => return Err("`(?` begins no known kind of group"),
            }
        }
        let weight = self.settle();
        self.enclosing.push(weight);
        self.earlier = 1;
        Ok(())
    }

    /// Whether there were any.
    fn flags(&mut self) -> bool {
        let length = self.rest.len();
        self.rest = self.rest.trim_start_matches(['i', 'm', 's', 'U']);
        self.rest.len() < length
    }

    fn escape(&mut self) -> Checked<()> {
        if self.eat("Q") {
            if self
                .until(r"\E")
                .unwrap_or_else(|| std::mem::take(&mut self.rest))
                .is_empty()
            {
                return Ok(());
            }
        } else if let Some(rest) = self.rest.strip_prefix(['A', 'b', 'B', 'z']) {
            self.rest = rest;
        } else {
            self.escaped()?;
        }
        self.operand(1);
        Ok(())
    }

    /// Gives the code point, or `None` for a class such as `\d`.
    fn escaped(&mut self) -> Checked<Option<u32>> {
        let point = match self.next().ok_or("the pattern ends in a backslash")? {
            'd' | 'D' | 's' | 'S' | 'w' | 'W' => return Ok(None),
            'p' | 'P' => return self.property().map(|()| None),
            'a' => 0x07,
            't' => 0x09,
            'n' => 0x0A,
            'v' => 0x0B,
            'f' => 0x0C,
            'r' => 0x0D,
            'x' => self
                .hexadecimal()
                .ok_or("`\\x` is not followed by a code point")?,
            first @ '0'..='9' => self.octal(first).ok_or("RE2 has no back-references")?,
            other if other.is_ascii() && !other.is_ascii_alphabetic() => other.into(),
            _ => return Err("an escape is unknown"),
        };
        Ok(Some(point))
    }

    fn octal(&mut self, first: char) -> Option<u32> {
        let mut point = first.to_digit(8)?;
        let length = self.rest.len();
        for digit in self.rest.chars().take(2).map_while(|c| c.to_digit(8)) {
            point = point * 8 + digit;
            self.next();
        }
        (first == '0' || self.rest.len() < length).then_some(point)
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        if !self.eat("{") {
            return Some(self.next()?.to_digit(16)? * 16 + self.next()?.to_digit(16)?);
        }
        let digits = self.until("}").filter(|digits| !digits.starts_with('+'))?;
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|&point| point <= char::MAX.into())
    }

    fn property(&mut self) -> Checked<()> {
        let mut letter = [0; 4];
        let name = match self.next() {
            Some('{') => self.until("}").unwrap_or_default(),
            Some(other) => other.encode_utf8(&mut letter),
            None => "",
        };
        let name = name.strip_prefix('^').unwrap_or(name);
        let is_script = unicode_script::Script::from_full_name(name).is_some() && name != "Unknown";
        if is_script || is_listed(CATEGORIES, name) {
            Ok(())
        } else {
            Err("a Unicode class is unknown")
        }
    }

    fn class(&mut self) -> Checked<()> {
        self.eat("^");
        // A leading `]` is a member.
        self.class_item()?;
        while !self.eat("]") {
            self.class_item()?;
        }
        self.operand(1);
        Ok(())
    }

    fn class_item(&mut self) -> Checked<()> {
        if let Some((name, rest)) = self
            .rest
            .strip_prefix("[:")
            .and_then(|rest| rest.split_once(":]"))
        {
            self.rest = rest;
            let is_known = is_listed(POSIX_CLASSES, name.strip_prefix('^').unwrap_or(name));
            return if is_known {
                Ok(())
            } else {
                Err("a POSIX class is unknown")
            };
        }
        if let Some(low) = self.class_member()?
            && !self.rest.starts_with("-]")
            && self.eat("-")
        {
            self.class_member()?
                .filter(|&high| low <= high)
                .ok_or("a class has an invalid range")?;
        }
        Ok(())
    }

    fn class_member(&mut self) -> Checked<Option<u32>> {
        match self.next().ok_or("a class is not closed")? {
            '\\' => self.escaped(),
            other => Ok(Some(other.into())),
        }
    }
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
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
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let is_count = digits == "0" || digits.starts_with(|first| first != '0');
    is_count.then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}
