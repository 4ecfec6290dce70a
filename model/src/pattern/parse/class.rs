//! Classes in square brackets.

use super::{Parsed, Parser, Set};

const INTERSECTION: &str = "&&[";

/// The characters of `\p{name}` in Java, for the names that are no Unicode property. The patterns of
/// an API are often those of its Java server.
pub(super) fn java_class(name: &str) -> Option<Set> {
    match name {
        "all" => Some(Set::all()),
        "LD" => Some(Set::new(
            Set::property("L")?
                .ranges()
                .chain(Set::property("Nd")?.ranges()),
        )),
        "Alnum" => Some(Set::of("09AZaz")),
        "Blank" => Some(Set::of("\t\t  ")),
        "Graph" => Some(Set::of("!~")),
        "Print" => Some(Set::of(" ~")),
        "XDigit" => Some(Set::of("09AFaf")),
        _ => None,
    }
}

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
    /// A class, after its opening bracket.
    pub(super) fn class(&mut self) -> Parsed<Set> {
        let negated = self.eat("^");
        let mut set = self.members()?;
        // As in `[\p{Print}&&[^/]]`.
        while self.eat(INTERSECTION) {
            let excludes = self.eat("^");
            let other = self.members()?;
            if !self.eat("]") {
                return self.fail("an intersection stands inside another");
            }
            let outside = if excludes { other } else { other.complement() };
            set = Set::new(set.complement().ranges().chain(outside.ranges())).complement();
        }
        if !self.eat("]") {
            return self.fail("a class goes on after an intersection");
        }
        Ok(if negated { set.complement() } else { set })
    }

    fn ends_members(&self) -> bool {
        // Anywhere but in Java, `&` and `[` are members.
        self.rest.starts_with(']') || (self.is_java && self.rest.starts_with(INTERSECTION))
    }

    /// The members up to a closing bracket or an intersection.
    fn members(&mut self) -> Parsed<Set> {
        let mut ranges = Vec::new();
        while !self.ends_members() {
            let first = self.member()?;
            if self.rest.starts_with("-]") || !self.eat("-") {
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
                // Beside a class, as in `[\w-.]`, the hyphen is a member.
                (first, second) => {
                    for member in [first, ClassItem::One('-'.into()), second] {
                        member.add_to(&mut ranges);
                    }
                }
            }
        }
        Ok(self.adjusted(Set::new(ranges), false))
    }

    fn member(&mut self) -> Parsed<ClassItem> {
        match self.next() {
            None => self.fail("a class is not closed"),
            Some('\\') if self.eat("b") => Ok(ClassItem::One(0x08)),
            Some('\\') => match self.class_escape()? {
                Some(set) => Ok(ClassItem::Many(set)),
                None => self.character_escape().map(ClassItem::One),
            },
            Some(other) => Ok(ClassItem::One(other.into())),
        }
    }
}
