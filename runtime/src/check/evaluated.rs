//! `unevaluatedProperties` and `unevaluatedItems`.

use super::{At, Check, Matcher};
use crate::tape::{Node, Word};

/// Marks the children that a subschema evaluates, given that it holds.
pub type Marker = fn(Node, &mut Evaluated);

/// Which children of one array or object some keyword has evaluated.
pub struct Evaluated {
    children: Vec<bool>,
    /// A subschema that is reached on several ways marks only once.
    markers: Vec<usize>,
}

impl Evaluated {
    /// Adds what a subschema evaluates.
    pub fn by(&mut self, node: Node, marker: Marker) {
        if !self.markers.contains(&(marker as usize)) {
            self.markers.push(marker as usize);
            marker(node, self);
        }
    }

    /// Adds what a subschema evaluates, if it holds.
    pub fn by_fitting(&mut self, node: Node, check: Check, marker: Marker) {
        if node.fits(check) {
            self.by(node, marker);
        }
    }

    /// The marker of a subschema that evaluates every child.
    pub fn everything(_: Node, evaluated: &mut Self) {
        evaluated.first(usize::MAX);
    }

    /// Adds the first `count` children.
    pub fn first(&mut self, count: usize) {
        self.children
            .iter_mut()
            .take(count)
            .for_each(|evaluated| *evaluated = true);
    }

    /// Adds the members with one of `names`.
    pub fn named(&mut self, node: Node, names: &[Word]) {
        self.those(node, |member| names.contains(&member.key_word()));
    }

    /// Adds the members whose keys match.
    pub fn matching(&mut self, node: Node, matcher: Matcher, at: At) {
        self.those(node, |member| member.key_matches(matcher, at));
    }

    /// Adds the items for which `check` holds.
    pub fn fitting(&mut self, node: Node, check: Check) {
        self.those(node, |item| item.fits(check));
    }

    fn those(&mut self, node: Node, chosen: impl Fn(Node) -> bool) {
        for (evaluated, child) in self.children.iter_mut().zip(node.children()) {
            *evaluated = *evaluated || chosen(child);
        }
    }
}

impl Node<'_> {
    /// Checks the children that `marker` leaves unevaluated, if this value is of `kind`.
    pub fn unevaluated(self, kind: u8, marker: Marker, check: Check) -> bool {
        if !self.has(kind) {
            return true;
        }
        let mut evaluated = Evaluated {
            children: vec![false; self.len()],
            markers: Vec::new(),
        };
        marker(self, &mut evaluated);
        self.children()
            .zip(evaluated.children)
            .all(|(child, evaluated)| evaluated || check(child))
    }
}
