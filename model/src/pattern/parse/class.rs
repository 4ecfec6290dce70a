//! Classes in square brackets.

use super::{Parsed, Parser, Set};

const POSIX: [(&str, &str); 14] = [
    ("alnum", "09AZaz"),
    ("alpha", "AZaz"),
    ("ascii", "\0\x7F"),
    ("blank", "\t\t  "),
    ("cntrl", "\0\x1F\x7F\x7F"),
    ("digit", "09"),
    ("graph", "!~"),
    ("lower", "az"),
    ("print", " ~"),
    ("punct", "!/:@[`{~"),
    ("space", "\t\r  "),
    ("upper", "AZ"),
    ("word", "09AZ__az"),
    ("xdigit", "09AFaf"),
];

enum ClassItem {
    One(u32),
    Many(Set),
}

impl ClassItem {
    fn add_to(self, ranges: &mut Vec<(u32, u32)>) {
        match self {
            Self::One(point) => ranges.push((point, point)),
            Self::Many(set) => ranges.extend(set.ranges()),
        }
    }
}

impl Parser<'_> {
    pub(super) fn class(&mut self) -> Parsed<Set> {
        let negated = self.eat("^");
        let mut ranges = Vec::new();
        // RE2 has no empty class: a leading `]` is a member.
        while self.is_re2() && ranges.is_empty() || !self.eat("]") {
            let first = self.member()?;
            let ends_item = self.is_re2() && matches!(first, ClassItem::Many(_));
            if ends_item || self.rest.starts_with("-]") || !self.eat("-") {
                first.add_to(&mut ranges);
                continue;
            }
            match (first, self.member()?) {
                (ClassItem::One(low), ClassItem::One(high)) if low <= high => {
                    ranges.push((low, high))
                }
                (ClassItem::One(_), ClassItem::One(_)) => {
                    return self.fail("a range is out of order");
                }
                _ if self.is_re2() => return self.fail("a range ends in a class"),
                // Beside a class, as in `[\w-.]`, the hyphen is a member.
                (first, second) => {
                    for member in [first, ClassItem::One('-'.into()), second] {
                        member.add_to(&mut ranges);
                    }
                }
            }
        }
        Ok(self.adjusted(Set::new(ranges), negated))
    }

    fn member(&mut self) -> Parsed<ClassItem> {
        if self.is_re2()
            && let Some(name) = self.enclosed("[:", ":]")
        {
            let bare = name.strip_prefix('^').unwrap_or(name);
            return match POSIX.iter().find(|(known, _)| *known == bare) {
                Some((_, bounds)) => Ok(ClassItem::Many(
                    self.adjusted(Set::of(bounds), bare != name),
                )),
                None => self.fail(&format!("{name:?} is no POSIX class")),
            };
        }
        match self.next() {
            None => self.fail("a class is not closed"),
            Some('\\') if !self.is_re2() && self.eat("b") => Ok(ClassItem::One(0x08)),
            Some('\\') => match self.class_escape()? {
                Some(set) => Ok(ClassItem::Many(set)),
                None => self.character_escape().map(ClassItem::One),
            },
            Some(other) => Ok(ClassItem::One(other.into())),
        }
    }
}
