//! Rewrites the holder of each discriminator as a union, and its children to build on its base.

use std::mem::take;

use super::guards::{Branch, add_guarded};
use super::{Discriminator, Discriminators};
use crate::graph::order::in_place_components;
use crate::graph::stated::{closure, conjunction, reference_chain};
use crate::graph::{Node, NodeId};
use crate::maps::{HashSet, IndexMap};
use crate::report::Diagnostic;

/// For each parent, its *base*: a copy of it without its union, which its children build on.
type Bases = IndexMap<NodeId, NodeId>;

impl Discriminators {
    /// Rewrites the holder of each discriminator.
    pub fn lower(mut self, nodes: &mut Vec<Node>, diagnostics: &mut Vec<Diagnostic>) {
        let mut found = take(&mut self.found);
        let mut seen = HashSet::default();
        found.retain(|one| seen.insert(one.holder));
        found.iter_mut().for_each(|one| drop_wrappers(nodes, one));
        // Parents are split first, since a child's tags are those that it does not inherit.
        let parents = || found.iter().filter(|one| !one.children.is_empty());
        let bases: Bases = parents()
            .map(|one| (one.holder, self.add_base(nodes, one.holder)))
            .collect();
        for parent in parents() {
            inherit_from_base(nodes, parent, &bases);
        }
        // The tags of a union within a union are those of its branches, so inner ones come first.
        let component = in_place_components(nodes);
        found.sort_by_key(|one| component[one.holder.0]);
        for one in &found {
            if nodes[one.holder.0].unions().next().is_none() && one.children.is_empty() {
                let message = "a discriminator without `oneOf`, `anyOf` or children has no effect";
                diagnostics.push(Diagnostic::warning(one.span, message));
            } else {
                let branches = self.take_branches(nodes, one, &bases);
                let branches = add_guarded(nodes, one, branches);
                set_union(nodes, one.holder, branches, &bases);
            }
        }
    }

    fn add_base(&self, nodes: &mut Vec<Node>, parent: NodeId) -> NodeId {
        let mut base = nodes[parent.0].clone();
        base.annotations.name = Some(format!("{} Base", self.name(&base.place)));
        base.place = base.place.child("discriminator");
        base.one_of.clear();
        base.any_of.clear();
        base.add_to(nodes)
    }

    /// The branches that a discriminator chooses among. Those that its holder lists are taken out of it.
    fn take_branches(&self, nodes: &mut [Node], one: &Discriminator, bases: &Bases) -> Vec<Branch> {
        let holder = &mut nodes[one.holder.0];
        let listed = if holder.one_of.is_empty() {
            take(&mut holder.any_of)
        } else {
            take(&mut holder.one_of)
        };
        // Without a union of its own, the holder is a parent, which stands for its family.
        let family = one.children.iter().copied().chain([one.holder]);
        let family = family.filter(|_| listed.is_empty());
        // The specification wants each of these to be a branch or a child, but the mapping says what is meant.
        let mapped = one.mapping.iter().map(|(_, id)| *id).chain(one.default);
        let unlisted = family.chain(mapped.filter(|id| *id != one.holder));
        let mut branches: Vec<_> = listed
            .iter()
            .map(|id| self.listed_branch(nodes, *id))
            .collect();
        let mut known: HashSet<_> = branches
            .iter()
            .flat_map(|branch| branch.schemas.clone())
            .collect();
        let unlisted = unlisted.filter(|target| known.insert(*target));
        branches.extend(unlisted.map(|target| self.unlisted_branch(nodes, one, target, bases)));
        branches
    }

    fn listed_branch(&self, nodes: &[Node], id: NodeId) -> Branch {
        // A mapping may name any schema along a chain of references.
        let schemas = Vec::from_iter(reference_chain(nodes, id));
        let name = schemas
            .get(1)
            .map(|target| self.name(&nodes[target.0].place));
        // It is copied, since a reference to the branch must not get its guard.
        Branch {
            node: nodes[id.0].clone(),
            name,
            schemas,
            is_parent: false,
        }
    }

    /// A new branch that refers to `target`.
    fn unlisted_branch(
        &self,
        nodes: &[Node],
        one: &Discriminator,
        target: NodeId,
        bases: &Bases,
    ) -> Branch {
        let name = self.name(&nodes[target.0].place);
        let mut node = nodes[one.holder.0].derived("discriminator");
        node.place = node.place.child(&name);
        // The descendants of a child are branches here already, so it stands for itself alone.
        let is_parent = target == one.holder;
        let is_family = is_parent || one.children.contains(&target);
        let base = bases.get(&target).filter(|_| is_family);
        node.references.push(*base.unwrap_or(&target));
        Branch {
            node,
            name: Some(name),
            schemas: vec![target],
            is_parent,
        }
    }
}

/// Makes `branches` the `anyOf` of the node `id`.
fn set_union(nodes: &mut Vec<Node>, id: NodeId, branches: Vec<NodeId>, bases: &Bases) {
    let inherits = |branch: &NodeId| {
        bases
            .get(&id)
            .is_some_and(|base| conjunction(nodes, *branch).contains(base))
    };
    let holder = &nodes[id.0];
    if branches.iter().all(inherits) {
        // Every branch says all that the parent does, so the parent is just their union.
        let source = holder.source.edited(|keywords| {
            keywords.retain(|key, _| !matches!(key.as_str(), "x-rules" | "properties"));
        });
        let mut union = Node::new(holder.place.clone(), source, holder.draft);
        union.annotations = holder.annotations.clone();
        union.kinds = holder.kinds;
        nodes[id.0] = union;
    } else if !holder.any_of.is_empty() {
        // The discriminator belongs to the `oneOf`, so the `anyOf` beside it must make room.
        let mut other = holder.derived("anyOf");
        other.any_of.clone_from(&holder.any_of);
        let other = other.add_to(nodes);
        nodes[id.0].all_of.push(other);
    }
    nodes[id.0].any_of = branches;
}

/// Where the holder lists its branches, a schema that has it in its `allOf` may only wrap the union.
/// It is a child if it is a branch, descends from one, or stands between a branch and the holder.
fn drop_wrappers(nodes: &[Node], one: &mut Discriminator) {
    let holder = &nodes[one.holder.0];
    if holder.unions().next().is_none() || one.children.is_empty() {
        return;
    }
    let mapped = one.mapping.iter().map(|(_, id)| *id).chain(one.default);
    let branches: Vec<_> = holder.branches().chain(mapped).collect();
    let under_branches = closure(one.holder, |id| match &nodes[id.0] {
        _ if id == one.holder => branches.clone(),
        node => node.conjuncts().chain(node.branches()).collect(),
    });
    let mut family = &under_branches & &one.children;
    family.extend(branches.iter().flat_map(|id| reference_chain(nodes, *id)));
    // A mapping may name the holder itself.
    family.swap_remove(&one.holder);
    one.children
        .retain(|child| !conjunction(nodes, *child).is_disjoint(&family));
}

/// Makes the `allOf` of each child of `parent` refer to its base, and not to its union.
fn inherit_from_base(nodes: &mut [Node], parent: &Discriminator, bases: &Bases) {
    let parts = |child: &NodeId| {
        closure(*child, |id| nodes[id.0].all_of.clone())
            .into_iter()
            .skip(1)
    };
    let refers_to_parent = |part: &NodeId| {
        let mut targets = reference_chain(nodes, *part).into_iter().skip(1);
        targets.find(|id| bases.contains_key(id)) == Some(parent.holder)
    };
    let parts = parent.children.iter().flat_map(parts);
    for part in Vec::from_iter(parts.filter(refers_to_parent)) {
        nodes[part.0].references = vec![bases[&parent.holder]];
    }
}
