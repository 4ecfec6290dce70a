//! `unevaluatedProperties` and `unevaluatedItems`.
//!
//! Checks do not track what they evaluate. A separate function, a *marker*, finds that out for the
//! few subschemas that need it.

use super::At;
use crate::tape::{Node, Word};

/// Marks the children that a subschema evaluates, given that it holds.
pub trait MarkEvaluated {
    /// Markers with one id must be the same marker.
    fn id(&self) -> usize;

    /// Adds to `evaluated` the children of `node` that the subschema evaluates.
    fn mark(&self, node: Node, evaluated: &mut Evaluated);
}

/// A marker in generated code.
pub type Marker = fn(Node, &mut Evaluated);

impl MarkEvaluated for Marker {
    fn id(&self) -> usize {
        *self as usize
    }

    fn mark(&self, node: Node, evaluated: &mut Evaluated) {
        self(node, evaluated);
    }
}

/// Which children of one array or object some keyword has evaluated.
pub struct Evaluated {
    children: Vec<bool>,
    /// A subschema that is reached on several ways marks only once.
    markers: Vec<usize>,
}

impl Evaluated {
    /// Adds what a subschema evaluates.
    pub fn by<M: MarkEvaluated>(&mut self, node: Node, marker: M) {
        if !self.markers.contains(&marker.id()) {
            self.markers.push(marker.id());
            marker.mark(node, self);
        }
    }

    /// Adds what the fitting branches of a union evaluate.
    pub fn by_branches<C: Fn(Node) -> bool, M: MarkEvaluated + Copy>(
        &mut self,
        node: Node,
        branches: &[(C, M)],
    ) {
        let mut any_fits = false;
        for (_, marker) in branches.iter().filter(|(check, _)| node.passes(check)) {
            any_fits = true;
            self.by(node, *marker);
        }
        // The union has then refused the value already. To call all that its branches declare
        // unevaluated would only bury that one violation under misleading ones.
        if !any_fits {
            branches
                .iter()
                .for_each(|(_, marker)| self.by(node, *marker));
        }
    }

    /// The marker of a subschema that evaluates every child.
    pub fn everything(_: Node, evaluated: &mut Self) {
        evaluated.children.fill(true);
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
    pub fn matching<M: Fn(&str) -> Option<bool>>(&mut self, node: Node, matcher: M, at: At) {
        self.those(node, |member| member.key_matches(&matcher, at));
    }

    /// Adds the items for which `check` holds.
    pub fn fitting<C: Fn(Node) -> bool>(&mut self, node: Node, check: C) {
        self.those(node, |item| item.passes(&check));
    }

    fn those(&mut self, node: Node, chosen: impl Fn(Node) -> bool) {
        for (evaluated, child) in self.children.iter_mut().zip(node.children()) {
            *evaluated = *evaluated || chosen(child);
        }
    }
}

impl Node<'_> {
    /// Checks the children that `marker` leaves unevaluated, if this value is of `kind`.
    pub fn unevaluated<M: MarkEvaluated, C: Fn(Node) -> bool>(
        self,
        kind: u8,
        marker: M,
        check: C,
    ) -> bool {
        if !self.has(kind) {
            return true;
        }
        let mut evaluated = Evaluated {
            children: vec![false; self.len()],
            markers: Vec::new(),
        };
        marker.mark(self, &mut evaluated);
        self.children()
            .zip(evaluated.children)
            .all(|(child, evaluated)| evaluated || check(child))
    }
}
