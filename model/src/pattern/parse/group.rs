//! All that begins with `(`, and the references to groups.

use super::{Group, Parsed, Parser, Regex};

const MAX_DEPTH: usize = 64;
const AROUNDS: [(&str, bool, bool); 4] = [
    ("?=", false, false),
    ("?!", false, true),
    ("?<=", true, false),
    ("?<!", true, true),
];

impl<'a> Parser<'a> {
    pub(super) fn group(&mut self) -> Parsed<Regex> {
        if let Some((_, behind, negated)) =
            AROUNDS.into_iter().find(|(opening, ..)| self.eat(opening))
        {
            return self.around(behind, negated);
        }
        if self.eat("?>") {
            return Ok(Regex::Atomic(Box::new(self.body()?)));
        }
        if self.enclosed("?#", ")").is_some() {
            return Ok(Regex::EMPTY);
        }
        if let Some(name) = self.enclosed("?P=", ")") {
            return self.named_reference(name);
        }
        match self
            .enclosed("?<", ">")
            .or_else(|| self.enclosed("?P<", ">"))
        {
            Some(name) if !is_name(name) => self.fail("a group has no valid name"),
            None if self.eat("?") => self.flagged(),
            name => self.capture(name),
        }
    }

    fn body(&mut self) -> Parsed<Regex> {
        if self.depth == MAX_DEPTH {
            return self.fail(&format!("groups are nested more than {MAX_DEPTH} deep"));
        }
        let flags = self.flags;
        self.depth += 1;
        let regex = self.alternatives()?;
        self.depth -= 1;
        self.flags = flags;
        if self.eat(")") {
            Ok(regex)
        } else {
            self.fail("a group is not closed")
        }
    }

    fn around(&mut self, behind: bool, negated: bool) -> Parsed<Regex> {
        let outer = self.behind_from;
        self.behind_from = outer.or(behind.then_some(self.groups.len()));
        let regex = self.body()?;
        self.behind_from = outer;
        Ok(regex.around(behind, negated))
    }

    fn capture(&mut self, name: Option<&'a str>) -> Parsed<Regex> {
        let index = self.groups.len();
        self.groups.push(Group {
            name,
            closed: false,
        });
        let regex = self.body()?;
        self.groups[index].closed = true;
        // Only a pattern with back-references gets a second pass, and only it needs captures.
        Ok(if self.all_groups.is_some() {
            Regex::Capture {
                regex: Box::new(regex),
                group: index + 1,
            }
        } else {
            regex
        })
    }

    /// `(?i-s:…)`, `(?:…)`, or `(?i)`, which lasts to the end of the enclosing group.
    fn flagged(&mut self) -> Parsed<Regex> {
        let outer = self.flags;
        let mut on = true;
        loop {
            match self.next() {
                Some('i') => self.flags.ignore_case = on,
                Some('m') => self.flags.multi_line = on,
                Some('s') => self.flags.dot_all = on,
                Some('u') if on => {}
                Some('-') if on => on = false,
                Some(')') => return Ok(Regex::EMPTY),
                Some(':') => {
                    let regex = self.body();
                    self.flags = outer;
                    return regex;
                }
                _ => return self.fail("`(?` begins no known kind of group"),
            }
        }
    }

    pub(super) fn named_reference(&mut self, name: &str) -> Parsed<Regex> {
        self.saw_reference = true;
        let Some(groups) = &self.all_groups else {
            return Ok(Regex::EMPTY);
        };
        // Groups that share a name are in different branches, so at most one has matched.
        let named = (1..)
            .zip(groups)
            .filter(|(_, group)| group.name == Some(name));
        let references: Vec<_> = named
            .map(|(number, _)| self.reference(number))
            .collect::<Parsed<_>>()?;
        if references.is_empty() {
            return self.fail("a back-reference names no group");
        }
        Ok(Regex::concat(references))
    }

    pub(super) fn reference(&self, group: usize) -> Parsed<Regex> {
        if self.all_groups.is_some() && self.behind_from.is_some_and(|before| group > before) {
            return self.fail("a back-reference in a look-behind must refer to a group before it");
        }
        // A group that is still open, or yet to come, has captured nothing.
        let closed = self.groups.get(group - 1).is_some_and(|group| group.closed);
        let ignore_case = self.flags.ignore_case;
        Ok(if closed {
            Regex::Reference { group, ignore_case }
        } else {
            Regex::EMPTY
        })
    }
}

fn is_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_$-".contains(c))
}
