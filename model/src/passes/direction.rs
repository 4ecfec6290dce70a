//! `direction`: what `readOnly` and `writeOnly` mean for a document that travels one way.
//!
//! A property is *marked* if it may be missing because of one of those keywords.

use crate::graph::order::inner_first;
use crate::graph::stated::{closure, conjunction};
use crate::graph::{Direction, Edge, Kinds, Node, NodeId};
use crate::maps::{HashMap, HashSet};

/// With a direction, refuses the properties that travel only the other way. Without one, makes
/// both sorts optional where `is_openapi` holds, since one type then serves both ways.
pub(crate) fn direct(
    nodes: &mut Vec<Node>,
    direction: Option<Direction>,
    is_openapi: impl Fn(&Node) -> bool,
) {
    let applies = |node: &Node| direction.is_some() || is_openapi(node);
    if !nodes
        .iter()
        .any(|node| has_mark(node, direction) && applies(node))
    {
        return;
    }
    let marked_in = |node: &Node, direction| {
        // A parameter travels one way in any case.
        if applies(node) && !node.annotations.holds_parameters {
            marked_properties(nodes, node, direction)
        } else {
            Vec::new()
        }
    };
    let marked = nodes
        .iter()
        .map(|node| marked_in(node, direction))
        .collect();
    if direction.is_none() {
        let by_direction =
            |node| [Direction::Request, Direction::Response].map(|way| marked_in(node, Some(way)));
        let found: Vec<_> = nodes.iter().map(by_direction).collect();
        for (node, [read_only, write_only]) in nodes.iter_mut().zip(found) {
            node.annotations.one_way.read_only = read_only;
            node.annotations.one_way.write_only = write_only;
        }
    }
    let mut pass = Pass { nodes, marked };
    // A base is done before the schemas that build on it, which then find it as it will stay.
    for id in inner_first(pass.nodes) {
        pass.make_optional(id);
    }
    if let Some(direction) = direction {
        pass.refuse(direction);
    }
}

fn has_mark(node: &Node, direction: Option<Direction>) -> bool {
    match direction {
        Some(Direction::Request) => node.annotations.read_only,
        Some(Direction::Response) => node.annotations.write_only,
        None => node.annotations.read_only || node.annotations.write_only,
    }
}

fn marked_properties(nodes: &[Node], node: &Node, direction: Option<Direction>) -> Vec<String> {
    // The mark may stand behind a reference.
    let is_marked = |id: NodeId| {
        conjunction(nodes, id)
            .iter()
            .any(|id| has_mark(&nodes[id.0], direction))
    };
    let marked = node.properties.iter().filter(|(_, id)| is_marked(**id));
    marked.map(|(name, _)| name.clone()).collect()
}

fn lift_required(node: &mut Node, names: &HashSet<String>) {
    let lifted = node.required.extract_if(.., |name| names.contains(name));
    node.annotations.one_way.required.extend(lifted);
}

struct Pass<'n> {
    nodes: &'n mut Vec<Node>,
    /// For each node, the marked ones among its own `properties`.
    marked: Vec<Vec<String>>,
}

impl Pass<'_> {
    /// Lifts `required` for each property that `id`, or a schema that holds with it, has marked.
    fn make_optional(&mut self, id: NodeId) {
        let node = &self.nodes[id.0];
        // A mere reference has nothing that its target has not had.
        let adds_nothing = node.required.is_empty() && node.properties.is_empty();
        if adds_nothing && node.conjuncts().count() == 1 && node.unions().next().is_none() {
            return;
        }
        let together = conjunction(self.nodes, id);
        let names: HashSet<_> = together
            .iter()
            .flat_map(|id| &self.marked[id.0])
            .cloned()
            .collect();
        if !names.is_empty() {
            self.relax_inline_parts(id, &names);
            self.relax_copies_of_bases(id, &names);
        }
    }

    /// `allOf` often has the properties in one part and `required` in another.
    fn relax_inline_parts(&mut self, id: NodeId, names: &HashSet<String>) {
        let relaxable = |id: NodeId| {
            let node = &self.nodes[id.0];
            let branches = node
                .unions()
                .flat_map(|branches| self.relaxable_branches(branches, names));
            node.all_of.iter().copied().chain(branches).collect()
        };
        for part in closure(id, relaxable) {
            let node = &self.nodes[part.0];
            // Where every choice may be missing, there is nothing left to choose.
            let is_void = |branches| self.relaxable_branches(branches, names).is_empty();
            let [void_any_of, void_one_of] = [&node.any_of[..], &node.one_of].map(is_void);
            let node = &mut self.nodes[part.0];
            lift_required(node, names);
            node.any_of.retain(|_| !void_any_of);
            node.one_of.retain(|_| !void_one_of);
        }
    }

    /// In a choice between properties, such as `oneOf: [{required: [id]}, {required: [name]}]`, a
    /// branch must not be left empty. It would then fit every object, also those of other branches.
    fn relaxable_branches(&self, branches: &[NodeId], names: &HashSet<String>) -> Vec<NodeId> {
        let node = |id: &NodeId| &self.nodes[id.0];
        let only_requires = |node: &Node| !node.required.is_empty() && node.children().is_empty();
        let is_choice = branches.iter().map(node).all(only_requires);
        let keeps_a_name = |id: &NodeId| node(id).required.iter().any(|name| !names.contains(name));
        let branches = branches.iter().copied();
        branches
            .filter(|id| !is_choice || keeps_a_name(id))
            .collect()
    }

    /// A base that is referred to has other users, which still require the property. So `id` gets
    /// a copy of it, and of each schema on the way there.
    fn relax_copies_of_bases(&mut self, id: NodeId, names: &HashSet<String>) {
        let requires = |id: &NodeId| {
            self.nodes[id.0]
                .required
                .iter()
                .any(|name| names.contains(name))
        };
        let leads_there = |part: &NodeId| conjunction(self.nodes, *part).iter().any(requires);
        if !leads_there(&id) {
            return;
        }
        let parts = conjunction(self.nodes, id).into_iter().skip(1);
        let originals: Vec<_> = parts.filter(leads_there).collect();
        let mut copies = HashMap::default();
        for original in originals {
            let mut copy = self.nodes[original.0].clone();
            lift_required(&mut copy, names);
            copies.insert(original, copy.add_to(self.nodes));
            self.marked.push(self.marked[original.0].clone());
        }
        for holder in copies.values().chain([&id]) {
            self.nodes[holder.0].redirect(|edge, part| match edge {
                Edge::Reference | Edge::AllOf(_) => *copies.get(&part).unwrap_or(&part),
                _ => part,
            });
        }
    }

    /// Replaces the schema of each marked property by `false`.
    fn refuse(self, direction: Direction) {
        let keyword = match direction {
            Direction::Request => "readOnly",
            Direction::Response => "writeOnly",
        };
        for (holder, names) in self.marked.iter().enumerate() {
            for name in names {
                let property = self.nodes[holder].properties[name];
                let mut refusal = self.nodes[property.0].derived(keyword);
                refusal.kinds = Kinds::NONE;
                refusal.annotations.read_only = direction == Direction::Request;
                refusal.annotations.write_only = direction == Direction::Response;
                self.nodes[holder].properties[name] = refusal.add_to(self.nodes);
            }
        }
    }
}
