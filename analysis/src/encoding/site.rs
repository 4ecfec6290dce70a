//! Names a node among the graphs of an encoding.

use std::ops::{Index, IndexMut};

use schemabind_model::graph::NodeId;

/// One of the two versions in a comparison. It indexes any pair that has the old one first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    Old,
    New,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Old, Self::New];

    pub fn other(self) -> Self {
        [Self::New, Self::Old][self]
    }

    /// A pair with the old one first, from the value for this side and that for the other.
    pub fn pair<T>(self, own: T, other: T) -> [T; 2] {
        match self {
            Self::Old => [own, other],
            Self::New => [other, own],
        }
    }

    /// What messages call it. The ids of findings hold this too.
    pub fn name(self) -> &'static str {
        ["old", "new"][self]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// A node, and the graph that it belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    pub side: Side,
    pub id: NodeId,
}

impl Site {
    /// A node of an encoding that has only one graph.
    pub fn in_only_graph(id: NodeId) -> Self {
        let side = Side::Old;
        Self { side, id }
    }

    /// Another node of the same graph.
    pub fn to(self, id: NodeId) -> Self {
        Self { id, ..self }
    }
}
