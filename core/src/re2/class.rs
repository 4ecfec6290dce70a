//! Classes, and the escapes that may stand in them.

use super::{Checked, Translator};

const CATEGORIES: &str = "Any C Cc Cf Co Cs L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No \
    P Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs";
const POSIX_CLASSES: &str =
    "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";

/// The regex crates have no way to name a surrogate, which no text holds.
const NOTHING: &str = r"\P{Any}";
const SURROGATES: std::ops::RangeInclusive<u32> = 0xD800..=0xDFFF;

/// What a character or an escape stands for.
pub(super) enum Member {
    One(u32),
    /// A class such as `\d`, as the regex crates spell it.
    Many(String),
}

impl Member {
    pub fn spelled(self) -> String {
        match self {
            Self::One(point) => spelled(point),
            Self::Many(class) => class,
        }
    }
}

/// A code point, in a form that means the same inside and outside a class.
pub(super) fn spelled(point: u32) -> String {
    if SURROGATES.contains(&point) {
        return NOTHING.to_owned();
    }
    format!(r"\x{{{point:x}}}")
}

fn spelled_range(low: u32, high: u32) -> String {
    let outside = |point, instead| {
        if SURROGATES.contains(&point) {
            instead
        } else {
            point
        }
    };
    let (low, high) = (
        outside(low, SURROGATES.end() + 1),
        outside(high, SURROGATES.start() - 1),
    );
    if low > high {
        return NOTHING.to_owned();
    }
    format!("{}-{}", spelled(low), spelled(high))
}

impl Translator<'_> {
    /// A class, after its opening bracket.
    pub(super) fn class(&mut self) -> Checked<String> {
        let mut class = if self.eat("^") { "[^" } else { "[" }.to_owned();
        // A leading `]` is a member.
        class += &self.class_item()?;
        while !self.eat("]") {
            class += &self.class_item()?;
        }
        Ok(class + "]")
    }

    fn class_item(&mut self) -> Checked<String> {
        let ends_later = |after| self.rest.len() >= after + "[::]".len();
        if self.after_last_posix_class.is_some_and(ends_later) && self.eat("[:") {
            let is_known =
                |name: &&str| is_listed(POSIX_CLASSES, name.strip_prefix('^').unwrap_or(name));
            let name = self.until(":]").filter(is_known);
            return Ok(format!("[:{}:]", name.ok_or("a POSIX class is unknown")?));
        }
        match self.class_member()? {
            Member::One(low) if !self.rest.starts_with("-]") && self.eat("-") => {
                match self.class_member()? {
                    Member::One(high) if low <= high => Ok(spelled_range(low, high)),
                    _ => Err("a class has an invalid range"),
                }
            }
            member => Ok(member.spelled()),
        }
    }

    fn class_member(&mut self) -> Checked<Member> {
        match self.next().ok_or("a class is not closed")? {
            '\\' => self.escaped(),
            other => Ok(Member::One(other.into())),
        }
    }

    /// What follows a backslash.
    pub(super) fn escaped(&mut self) -> Checked<Member> {
        let letter = self.next().ok_or("the pattern ends in a backslash")?;
        let is_negated = letter.is_ascii_uppercase();
        let class = |members| {
            Ok(Member::Many(format!(
                "[{}{members}]",
                if is_negated { "^" } else { "" }
            )))
        };
        Ok(Member::One(match letter {
            'd' | 'D' => return class("0-9"),
            's' | 'S' => return class(r"\t\n\f\r "),
            'w' | 'W' => return class("0-9A-Za-z_"),
            'p' | 'P' => return class(&self.property()?),
            'a' => 0x07,
            't' => 0x09,
            'n' => 0x0A,
            'v' => 0x0B,
            'f' => 0x0C,
            'r' => 0x0D,
            'x' => (self.hexadecimal()).ok_or("`\\x` is not followed by a code point")?,
            '0'..='9' => self.octal(letter).ok_or("RE2 has no back-references")?,
            _ if letter.is_ascii() && !letter.is_ascii_alphabetic() => letter.into(),
            _ => return Err("an escape is unknown"),
        }))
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
        let point = u32::from_str_radix(digits, 16).ok();
        point.filter(|&point| point <= char::MAX.into())
    }

    /// A Unicode class goes by its exact name: `\p{Lu}` or `\p{Greek}`, but not `\p{lu}`.
    fn property(&mut self) -> Checked<String> {
        let mut letter = [0; 4];
        let written = match self.next() {
            Some('{') => self.until("}").unwrap_or_default(),
            Some(other) => other.encode_utf8(&mut letter),
            None => "",
        };
        let name = written.strip_prefix('^').unwrap_or(written);
        let is_script = unicode_script::Script::from_full_name(name).is_some() && name != "Unknown";
        let class = match name {
            "Cs" => NOTHING.to_owned(),
            _ if is_script || is_listed(CATEGORIES, name) => format!(r"\p{{{name}}}"),
            _ => return Err("a Unicode class is unknown"),
        };
        Ok(if name == written {
            class
        } else {
            format!("[^{class}]")
        })
    }
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}
