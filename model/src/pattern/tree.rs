//! A parsed pattern, with its flags and escapes resolved.

use super::set::Set;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Set(Set),
    Look(Look),
    Concat(Vec<Node>),
    Either(Vec<Node>),
    Repeat {
        node: Box<Node>,
        min: u32,
        max: Option<u32>,
        lazy: bool,
    },
    Around {
        node: Box<Node>,
        behind: bool,
        negated: bool,
    },
    Atomic(Box<Node>),
    /// Only in a pattern with back-references.
    Capture(Box<Node>),
    Reference {
        group: usize,
        ignore_case: bool,
    },
}

/// A condition on the characters on either side of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Look {
    Start,
    End,
    LineStart,
    LineEnd,
    WordEdge,
    NoWordEdge,
}

/// Which end of a match is meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Front,
    Back,
}

impl Node {
    pub const EMPTY: Self = Self::Concat(Vec::new());
    pub const START: Self = Self::Look(Look::Start);
    pub const END: Self = Self::Look(Look::End);

    pub fn concat(nodes: impl IntoIterator<Item = Self>) -> Self {
        let mut items: Vec<_> = nodes.into_iter().flat_map(Self::into_items).collect();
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
        let sets: Option<Vec<&Set>> = branches.iter().map(Self::as_set).collect();
        match sets {
            Some(sets) => Self::Set(Set::new(sets.into_iter().flat_map(Set::ranges))),
            None => Self::Either(branches),
        }
    }

    pub fn repeat(self, min: u32, max: Option<u32>, lazy: bool) -> Self {
        let consumes = self.any(&|node| matches!(node, Self::Set(_) | Self::Reference { .. }));
        let is_idle = !consumes || matches!(self, Self::Around { .. });
        let captures = self.any(&|node| matches!(node, Self::Capture(_)));
        match (min, max) {
            (0, _) if !captures && (is_idle || max == Some(0)) => Self::EMPTY,
            (1, Some(1)) => self,
            (1.., _) if is_idle => self,
            _ => Self::Repeat {
                node: Box::new(self),
                min,
                max,
                lazy,
            },
        }
    }

    pub fn around(self, behind: bool, negated: bool) -> Self {
        Self::Around {
            node: Box::new(self),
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
            Self::Concat(nodes) | Self::Either(nodes) => nodes,
            Self::Repeat { node, .. }
            | Self::Around { node, .. }
            | Self::Atomic(node)
            | Self::Capture(node) => std::slice::from_ref(node),
        }
    }

    /// Whether `test` holds for this node or one within it.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Whether a finite automaton can be built for it.
    pub fn is_regular(&self) -> bool {
        !self.any(&|node| {
            matches!(
                node,
                Self::Around { .. } | Self::Atomic(_) | Self::Capture(_) | Self::Reference { .. }
            )
        })
    }

    pub fn depth(&self) -> usize {
        1 + self.children().iter().map(Self::depth).max().unwrap_or(0)
    }

    /// The number of nodes and character ranges once the repeats are written out.
    pub fn size(&self) -> usize {
        let within = self
            .children()
            .iter()
            .map(Self::size)
            .fold(1, usize::saturating_add);
        match self {
            Self::Set(set) => set.ranges().count().max(1),
            Self::Repeat { min, max, .. } => {
                within.saturating_mul(max.unwrap_or(*min).max(1) as usize)
            }
            _ => within,
        }
    }

    /// Drops the repetitions at one end that a search does not need: `a+b*` is found where `a` is.
    pub fn trimmed(self, side: Side) -> Self {
        match self {
            Self::Repeat { node, min, .. } => match node.repeat(min, Some(min), false) {
                counted @ Self::Repeat { .. } => counted,
                once => once.trimmed(side),
            },
            Self::Either(branches) => {
                let branches: Vec<_> = branches
                    .into_iter()
                    .map(|node| node.trimmed(side))
                    .collect();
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

fn trim_first<'a>(items: impl Iterator<Item = &'a mut Node>, side: Side) {
    for item in items {
        *item = std::mem::replace(item, Node::EMPTY).trimmed(side);
        if *item != Node::EMPTY {
            break;
        }
    }
}
