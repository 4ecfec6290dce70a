//! `readOnly` and `writeOnly`: the properties that travel only one way.
//!
//! One type serves both ways, so its checks let such a property be there or not. After the checks, a
//! walk follows a table through the value, and finds what must not travel and what is missing.

use schemabind::private::{Builder, Check, Node, Word, kind};

/// Which way a message travels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// To the owner of the API.
    Request,
    /// From the owner of the API, so also the request of a webhook.
    Response,
}

/// The links of each subschema that has such a property somewhere under it. Its position is its *entry*.
pub type Directions = &'static [&'static [Link]];

/// What a subschema says of the properties that travel one way. The last number is an entry.
pub enum Link {
    /// This property travels only in this direction.
    Only(Word, Direction),
    /// This property must be there if it travels.
    Required(Word),
    /// Another subschema applies to the same value.
    InPlace(usize),
    /// The branches of a union or a condition. Each applies to the values that fit it.
    Branches(&'static [(Check, Option<usize>)]),
    /// To the member with this key.
    Member(Word, usize),
    /// To the members that pass this test.
    Members(Check, usize),
    /// To the items from the first position on, and before the second.
    Items(usize, usize, usize),
}

/// A subschema that applies to a value.
#[derive(Clone, Copy, PartialEq)]
struct Applied {
    entry: usize,
    /// Whether the value must obey it. It need not obey each of several branches that fit.
    is_binding: bool,
}

/// One walk through a value.
pub(crate) struct Walk<'w> {
    pub table: Directions,
    pub direction: Direction,
    /// Whether a missing property is a violation.
    pub requires: bool,
    /// Takes each member that must not travel, in the order of the document.
    pub stray: &'w mut dyn FnMut(Node),
}

impl Walk<'_> {
    /// Goes through `root`, to which the subschema `entry` applies.
    pub fn run(&mut self, root: Node, entry: usize) {
        self.visit(
            root,
            &mut vec![Applied {
                entry,
                is_binding: self.requires,
            }],
            0,
        );
    }

    /// The subschemas of `value` are those of `stack` from `start` on. Each value is visited once,
    /// with all of them, so that recursion through several branches takes no exponential time.
    fn visit(&mut self, value: Node, stack: &mut Vec<Applied>, start: usize) {
        self.add_in_place(value, stack, start);
        let end = stack.len();
        self.require(value, &stack[start..]);
        let is_object = value.has(kind::OBJECT);
        for (position, child) in value.children().enumerate() {
            if is_object && self.is_stray(child.key_word(), &stack[start..]) {
                (self.stray)(child);
                continue;
            }
            if !child.has(kind::OBJECT | kind::ARRAY) {
                continue;
            }
            for holder in start..end {
                let Applied { entry, is_binding } = stack[holder];
                for link in self.table[entry] {
                    let entry = match *link {
                        Link::Member(key, to) if is_object && child.key_word() == key => to,
                        Link::Members(applies, to) if is_object && applies(child) => to,
                        Link::Items(from, until, to)
                            if !is_object && (from..until).contains(&position) =>
                        {
                            to
                        }
                        _ => continue,
                    };
                    add(stack, end, Applied { entry, is_binding });
                }
            }
            if stack.len() > end {
                self.visit(child, stack, end);
                stack.truncate(end);
            }
        }
    }

    /// Adds the subschemas that those from `start` on apply to `value` itself.
    fn add_in_place(&self, value: Node, stack: &mut Vec<Applied>, start: usize) {
        let mut next = start;
        while let Some(&Applied { entry, is_binding }) = stack.get(next) {
            next += 1;
            for link in self.table[entry] {
                match *link {
                    Link::InPlace(entry) => add(stack, start, Applied { entry, is_binding }),
                    Link::Branches(all) => {
                        let fitting: Vec<_> =
                            all.iter().filter(|(check, _)| value.fits(*check)).collect();
                        let is_binding = is_binding && fitting.len() == 1;
                        // A tolerant type may hold what fits no branch. No secret of any may leak from it.
                        let applying = if fitting.is_empty() {
                            all.iter().collect()
                        } else {
                            fitting
                        };
                        for entry in applying.into_iter().filter_map(|(_, entry)| *entry) {
                            add(stack, start, Applied { entry, is_binding });
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    fn is_stray(&self, key: Word, applied: &[Applied]) -> bool {
        let mut links = applied.iter().flat_map(|it| self.table[it.entry]);
        links.any(
            |link| matches!(*link, Link::Only(word, way) if word == key && way != self.direction),
        )
    }

    fn require(&self, value: Node, applied: &[Applied]) {
        let binding = applied
            .iter()
            .filter(|it| it.is_binding && value.has(kind::OBJECT));
        for link in binding.flat_map(|it| self.table[it.entry]) {
            if let Link::Required(key) = *link
                && !value.get(key).exists()
                && !self.is_stray(key, applied)
            {
                let name = value.spelling(key);
                let message = format!("the property {name:?} is missing");
                value.violate_about(Some(name), "required", self.direction.name(), &message);
            }
        }
    }
}

/// Adds a subschema to those from `start` on, unless it is among them.
fn add(stack: &mut Vec<Applied>, start: usize, applied: Applied) {
    if !stack[start..].contains(&applied) {
        stack.push(applied);
    }
}

impl Direction {
    /// What stands for the location of a schema in a violation.
    fn name(self) -> &'static str {
        match self {
            Self::Request => "the request",
            Self::Response => "the response",
        }
    }

    /// Refuses a `member` that must not travel this way.
    pub(crate) fn refuse(self, member: Node) {
        let (keyword, sender) = match self {
            Self::Request => ("readOnly", "the owner of the API"),
            Self::Response => ("writeOnly", "a user of the API"),
        };
        let message = format!("only {sender} may send this property");
        member.violate_about(Some(member.key()), keyword, self.name(), &message);
    }
}

/// Appends `value` without the members whose ids are `left_out`, which rise.
pub(crate) fn copy_without(value: Node, left_out: &[usize], out: &mut Builder) {
    let open = match value.kind() {
        kind::OBJECT => out.object(),
        kind::ARRAY => out.array(),
        kind::STRING => return out.text(value.text()),
        kind::BOOLEAN => return out.bool(value.is_true()),
        _ => match value.number() {
            Some(number) => return out.number(number),
            None => return out.null(),
        },
    };
    let Some(open) = open else { return };
    for child in value.children() {
        if left_out.binary_search(&child.id()).is_err() {
            if value.has(kind::OBJECT) {
                out.key_text(child.key());
            }
            copy_without(child, left_out, out);
        }
    }
    out.close(open);
}
