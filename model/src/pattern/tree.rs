//! A parsed pattern, with its flags and escapes resolved.

pub(super) use schemabind_core::pattern::Look;

use super::set::Set;

/// A regular expression, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Regex {
    Set(Set),
    Look(Look),
    Concat(Vec<Regex>),
    Either(Vec<Regex>),
    Repeat {
        regex: Box<Regex>,
        min: u32,
        max: Option<u32>,
        lazy: bool,
    },
    /// Look-ahead or look-behind.
    Around {
        regex: Box<Regex>,
        behind: bool,
        negated: bool,
    },
    Atomic(Box<Regex>),
    /// Only in a pattern with back-references.
    Capture {
        regex: Box<Regex>,
        group: usize,
    },
    Reference {
        group: usize,
        ignore_case: bool,
    },
}

/// Which end of a match is meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Front,
    Back,
}

impl Regex {
    pub const EMPTY: Self = Self::Concat(Vec::new());
    pub const START: Self = Self::Look(Look::Start);
    pub const END: Self = Self::Look(Look::End);

    pub fn concat(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut items: Vec<_> = parts.into_iter().flat_map(Self::into_items).collect();
        if items.len() == 1 {
            items.remove(0)
        } else {
            Self::Concat(items)
        }
    }

    pub fn either(mut branches: Vec<Self>) -> Self {
        if branches.len() == 1 {
            return branches.remove(0);
        }
        // `a|[0-9]` is one set, which the faster matchers can use.
        let sets: Option<Vec<&Set>> = branches.iter().map(Self::as_set).collect();
        match sets {
            Some(sets) => Self::Set(Set::new(sets.into_iter().flat_map(Set::ranges))),
            None => Self::Either(branches),
        }
    }

    pub fn repeat(self, min: u32, max: Option<u32>, lazy: bool) -> Self {
        // What reads no text does the same in every round, so one round or none will do.
        let consumes = self.any(&|regex| matches!(regex, Self::Set(_) | Self::Reference { .. }));
        let is_idle = !consumes || matches!(self, Self::Around { .. });
        let captures = self.any(&|regex| matches!(regex, Self::Capture { .. }));
        match (min, max) {
            (0, _) if !captures && (is_idle || max == Some(0)) => Self::EMPTY,
            (1, Some(1)) => self,
            (1.., _) if is_idle => self,
            _ => Self::Repeat {
                regex: Box::new(self),
                min,
                max,
                lazy,
            },
        }
    }

    pub fn around(self, behind: bool, negated: bool) -> Self {
        Self::Around {
            regex: Box::new(self),
            behind,
            negated,
        }
    }

    pub fn as_set(&self) -> Option<&Set> {
        match self {
            Self::Set(set) => Some(set),
            _ => None,
        }
    }

    pub fn into_items(self) -> Vec<Self> {
        match self {
            Self::Concat(items) => items,
            other => vec![other],
        }
    }

    fn children(&self) -> &[Self] {
        match self {
            Self::Set(_) | Self::Look(_) | Self::Reference { .. } => &[],
            Self::Concat(parts) | Self::Either(parts) => parts,
            Self::Repeat { regex, .. }
            | Self::Around { regex, .. }
            | Self::Atomic(regex)
            | Self::Capture { regex, .. } => std::slice::from_ref(regex),
        }
    }

    /// Whether `test` holds for this expression or one within it.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Whether a finite automaton can be built for it.
    pub fn is_regular(&self) -> bool {
        !self.any(&|regex| {
            matches!(
                regex,
                Self::Around { .. }
                    | Self::Atomic(_)
                    | Self::Capture { .. }
                    | Self::Reference { .. }
            )
        })
    }

    /// Whether a match depends on the way that it took, and not just on the positions that it passed.
    pub fn needs_backtracking(&self) -> bool {
        self.any(&|regex| {
            matches!(
                regex,
                Self::Atomic(_) | Self::Capture { .. } | Self::Reference { .. }
            )
        })
    }

    /// The numbers of the capture groups within it, in ascending order.
    pub fn groups(&self) -> Vec<usize> {
        let own = match self {
            Self::Capture { group, .. } => Some(*group),
            _ => None,
        };
        own.into_iter()
            .chain(self.children().iter().flat_map(Self::groups))
            .collect()
    }

    /// The number of expressions once the repeats are written out.
    pub fn parts(&self) -> usize {
        self.weight(&|_| 1)
    }

    /// The same, with each range of a set counted.
    pub fn size(&self) -> usize {
        self.weight(&|set| set.ranges().count().max(1))
    }

    fn weight(&self, of_set: &dyn Fn(&Set) -> usize) -> usize {
        let children = self.children().iter().map(|child| child.weight(of_set));
        let within = children.fold(0, usize::saturating_add);
        match self {
            Self::Set(set) => of_set(set),
            Self::Repeat { min, max, .. } => {
                let rounds = max.unwrap_or(*min).max(1);
                within.saturating_add(1).saturating_mul(rounds as usize)
            }
            _ => within.saturating_add(1),
        }
    }

    /// Drops the repetitions at one end that a search does not need: `a+b*` is found where `a` is.
    pub fn trimmed(self, side: Side) -> Self {
        match self {
            Self::Repeat { regex, min, .. } => match regex.repeat(min, Some(min), false) {
                counted @ Self::Repeat { .. } => counted,
                once => once.trimmed(side),
            },
            Self::Either(branches) => {
                let branches: Vec<_> = branches
                    .into_iter()
                    .map(|regex| regex.trimmed(side))
                    .collect();
                // An empty branch is found everywhere.
                if branches.contains(&Self::EMPTY) {
                    Self::EMPTY
                } else {
                    Self::either(branches)
                }
            }
            Self::Concat(mut items) => {
                if side == Side::Back {
                    trim_first(items.iter_mut().rev(), side);
                } else {
                    trim_first(items.iter_mut(), side);
                }
                Self::concat(items)
            }
            other => other,
        }
    }
}

/// Trims the first of `items`, and the next one too if nothing is left of it.
fn trim_first<'a>(items: impl Iterator<Item = &'a mut Regex>, side: Side) {
    for item in items {
        *item = std::mem::replace(item, Regex::EMPTY).trimmed(side);
        if *item != Regex::EMPTY {
            break;
        }
    }
}
