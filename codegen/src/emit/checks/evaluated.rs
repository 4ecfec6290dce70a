//! `unevaluatedProperties` and `unevaluatedItems`.

use super::{Checks, Function};
use crate::code::{Code, Condition, braced, code};
use crate::emit::values::kinds;
use schemabind_model::graph::{Draft, Kinds, Node, NodeId};

fn unevaluated(node: &Node, kind: Kinds) -> Option<NodeId> {
    if kind == Kinds::OBJECT {
        node.unevaluated_properties
    } else {
        node.unevaluated_items
    }
}

impl Checks<'_> {
    pub(super) fn unevaluated_terms(&mut self, id: NodeId) -> Vec<Condition> {
        let term = |kind: Kinds| {
            let schema = unevaluated(&self.graph[id], kind)
                .filter(|schema| !self.uses.is_trivial(*schema))?;
            let (marker, at) = (
                self.name(Function::Marker(id, kind), "evaluated", id),
                self.graph.location(id),
            );
            let check = match kind == Kinds::OBJECT && self.graph[schema].kinds.is_empty() {
                true => code!("|v| v.unexpected(\"unevaluatedProperties\", {})", at),
                false => self.check(schema),
            };
            Some(code!("n.unevaluated({}, {}, {})", kinds(kind), marker, check).into())
        };
        [Kinds::ARRAY, Kinds::OBJECT]
            .into_iter()
            .filter_map(term)
            .collect()
    }

    /// A marker leaves out its own node's `unevaluated*`, which only those around it see.
    fn marker(&mut self, id: NodeId, kind: Kinds) -> Code {
        let id = self.uses.target(id);
        if unevaluated(&self.graph[id], kind).is_some() {
            return code!("Evaluated::everything");
        }
        self.name(Function::Marker(id, kind), "evaluated", id)
    }

    pub(super) fn marker_function(&mut self, id: NodeId, kind: Kinds, name: &Code) -> Code {
        let node = &self.graph[id];
        let mut marks = if kind == Kinds::OBJECT {
            self.own_properties(id)
        } else {
            self.own_items(id)
        };
        marks.extend(node.conjuncts().map(|child| self.by(Some(child), kind)));
        for branch in node
            .any_of
            .iter()
            .chain(&node.one_of)
            .filter(|branch| self.facts.possible(**branch).meets(kind))
        {
            let (check, marker) = (self.check(*branch), self.marker(*branch, kind));
            marks.push(code!("e.by_fitting(n, {}, {});", check, marker));
        }
        if let Some(condition) = node.condition {
            let holds = self.fits(condition, &code!("n"));
            let [condition, then, otherwise] =
                [node.condition, node.then, node.otherwise].map(|child| self.by(child, kind));
            marks.push(code!(
                "if {} {} else {}",
                holds,
                braced(&[condition, then]),
                braced(&[otherwise])
            ));
        }
        for (trigger, schema) in node
            .dependent_schemas
            .iter()
            .filter(|_| kind == Kinds::OBJECT)
        {
            let (trigger, marks_of_schema) =
                (self.words.word(trigger), self.by(Some(*schema), kind));
            marks.push(code!(
                "if n.get({}).exists() {}",
                trigger,
                braced(&[marks_of_schema])
            ));
        }
        code!("fn {}(n: Node, e: &mut Evaluated) {}", name, braced(&marks))
    }

    fn by(&mut self, id: Option<NodeId>, kind: Kinds) -> Code {
        id.map(|id| code!("e.by(n, {});", self.marker(id, kind)))
            .unwrap_or_default()
    }

    fn own_properties(&mut self, id: NodeId) -> Vec<Code> {
        let (node, at) = (&self.graph[id], self.graph.location(id));
        if node.additional_properties.is_some() {
            return vec![code!("Evaluated::everything(n, e);")];
        }
        let names = (!node.properties.is_empty()).then(|| self.words.list(node.properties.keys()));
        let matchers = node
            .pattern_properties
            .iter()
            .map(|(pattern, _)| self.matcher(*pattern, id));
        names
            .map(|names| code!("e.named(n, {});", names))
            .into_iter()
            .chain(matchers.map(|matcher| code!("e.matching(n, {}, {});", matcher, at)))
            .collect()
    }

    fn own_items(&mut self, id: NodeId) -> Vec<Code> {
        let node = &self.graph[id];
        if node.items.is_some() {
            return vec![code!("Evaluated::everything(n, e);")];
        }
        let prefix = Some(node.prefix_items.len()).filter(|count| *count > 0);
        let contained = node
            .contains
            .filter(|_| node.draft >= Draft::V2020)
            .map(|contained| self.check(contained));
        prefix
            .map(|count| code!("e.first({});", count))
            .into_iter()
            .chain(contained.map(|check| code!("e.fitting(n, {});", check)))
            .collect()
    }
}
