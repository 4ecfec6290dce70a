//! Makes views.

use std::rc::Rc;

use schemabind_model::Value;
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Graph, Kinds, NodeId};
use schemabind_model::maps::{IndexMap, IndexSet};

use super::shapes::Shapes;
use super::{Listed, Nodes, View, conditionals, groups};
use crate::shape::foreign::ForeignTypes;
use crate::shape::memo::Memo;
use crate::shape::overrides::Overrides;
use crate::shape::places::{Places, Union};
use crate::shape::types::ValueSet;

/// The branches of a union that a value of some kinds can satisfy.
#[derive(Clone)]
pub(in crate::shape) struct Live {
    pub branches: Rc<[NodeId]>,
    /// Those of the kinds to which they give a shape.
    shaped: Kinds,
}

/// Makes views, and answers what they depend on.
pub(in crate::shape) struct Viewer<'g> {
    pub graph: &'g Graph,
    pub facts: &'g Facts<'g>,
    pub places: &'g Places<'g>,
    pub foreign: &'g ForeignTypes,
    /// For each node, the kinds to which it gives a shape.
    pub shapes: Vec<Shapes>,
    holding: Memo<(NodeId, Kinds), Nodes>,
    live: Memo<(Union, Kinds), Live>,
}

impl<'g> Viewer<'g> {
    pub fn new(
        facts: &'g Facts<'g>,
        places: &'g Places<'g>,
        overrides: &Overrides,
        foreign: &'g ForeignTypes,
    ) -> Self {
        let mut viewer = Self {
            graph: facts.graph,
            facts,
            places,
            foreign,
            shapes: vec![Shapes::NONE; facts.graph.nodes.len()],
            holding: Memo::default(),
            live: Memo::default(),
        };
        // In this order, the subschemas in place of each node are done before it.
        for &id in &facts.order {
            viewer.shapes[id.0] = viewer.find_shapes(id, overrides);
        }
        viewer
    }

    /// The subschemas that a node's own keywords apply to the property `name`.
    pub fn for_key(&self, id: NodeId, name: &str) -> impl Iterator<Item = NodeId> + use<'g> {
        self.graph.for_key(&self.graph[id], name).into_ids()
    }

    /// The branches that a value of `kinds` can satisfy.
    pub fn live(&self, union: Union, kinds: Kinds) -> Live {
        self.live.get((union, kinds), || {
            let all = union.branches(self.graph).iter().copied();
            let branches: Rc<[_]> = all
                .filter(|id| self.facts.possible(*id).meets(kinds))
                .collect();
            let shaped = self.shaped_by_any(&branches) & kinds;
            Live { branches, shaped }
        })
    }

    /// The node, after all that must hold with it for a value of `kinds`.
    pub fn holding(&self, id: NodeId, kinds: Kinds) -> Nodes {
        self.holding.get((id, kinds), || {
            let node = &self.graph[id];
            let only_branch = |union| match self.live(union, kinds).branches[..] {
                [only] => Some(only),
                _ => None,
            };
            // An `if` that only asks for a kind is decided here.
            let decided = node.condition.and_then(|condition| match kinds {
                _ if kinds.within(self.facts.certain(condition)) => node.then,
                _ if !kinds.meets(self.facts.possible(condition)) => node.otherwise,
                _ => None,
            });
            let only_branches = Union::held_by(self.graph, id).filter_map(only_branch);
            let parts = node.conjuncts().chain(only_branches).chain(decided);
            let parts = parts.filter(|part| !self.graph[*part].annotations.selects_branch);
            let mut holding = self.holding_all(parts, kinds);
            holding.insert(id);
            Rc::new(holding)
        })
    }

    /// The same for several nodes that all hold.
    pub fn holding_all(
        &self,
        ids: impl IntoIterator<Item = NodeId>,
        kinds: Kinds,
    ) -> IndexSet<NodeId> {
        let mut all = IndexSet::default();
        for id in ids {
            all.extend(self.holding(id, kinds).iter());
        }
        all
    }

    /// The view of `values`.
    pub fn view(&self, values: ValueSet) -> View {
        let values = self.only_possible(values);
        let kinds = values.kinds;
        let holding = match values.all[..] {
            [only] => self.holding(only, kinds),
            _ => Rc::new(self.holding_all(values.all.iter().copied(), kinds)),
        };
        let decided = self.decided(&holding);
        let unions = holding
            .iter()
            .flat_map(|id| Union::held_by(self.graph, *id));
        let is_open = |union: &Union| {
            !decided.contains_key(union) && !self.live(*union, kinds).shaped.is_empty()
        };
        let mut view = View {
            open: unions.filter(is_open).collect(),
            values,
            holding,
            shaping: Vec::new(),
        };
        view.shaping = self.shaping(&view);
        view
    }

    /// The same values, without the kinds and the alternatives that none of them can have.
    fn only_possible(&self, mut values: ValueSet) -> ValueSet {
        values.kinds = values.kinds & self.facts.possible_in_all(&values.all);
        if values.any.is_empty() {
            return values;
        }
        let possible = |id: &NodeId| self.facts.possible(*id);
        values.kinds = values.kinds & values.any.iter().map(possible).collect();
        values.any.retain(|id| possible(id).meets(values.kinds));
        match values.any[..] {
            [only] => values.and(only),
            _ => values,
        }
    }

    /// The nodes of a view that decide what its type looks like.
    fn shaping(&self, view: &View) -> Vec<NodeId> {
        let kinds = view.kinds();
        let containers = kinds & (Kinds::OBJECT | Kinds::ARRAY);
        let adds_shape =
            |arm: NodeId| !view.holding.contains(&arm) && self.shaped(arm).meets(containers);
        let gives_shape = |id: &NodeId| {
            let shapes = self.shapes[id.0];
            shapes.own.meets(kinds)
                || (shapes.needs_enum && groups(kinds - Kinds::NULL).count() > 1)
                || view.open.iter().any(|union| union.holder == *id)
                || conditionals(&self.graph[*id]).any(adds_shape)
        };
        // In a struct, `required` decides which fields are optional.
        let is_struct = kinds.meets(Kinds::OBJECT)
            && (kinds.within(Kinds::OBJECT | Kinds::NULL) || view.holding.iter().any(gives_shape));
        let decides =
            |id: &NodeId| gives_shape(id) || (is_struct && !self.graph[*id].required.is_empty());
        view.holding.iter().copied().filter(decides).collect()
    }

    /// The unions of which a branch is among `holding`, with that branch.
    pub fn decided(&self, holding: &Nodes) -> IndexMap<Union, NodeId> {
        holding
            .iter()
            .flat_map(|id| self.places.unions_of(*id).iter().map(|union| (*union, *id)))
            .collect()
    }

    /// The only values that the view allows, if one of its nodes lists values.
    ///
    /// They are judged one by one, since most callers look at no more than two of a long list.
    pub fn listed(&self, view: &View) -> Option<impl Iterator<Item = Listed<'g>>> {
        let lists = view
            .holding
            .iter()
            .filter_map(|id| Some((*id, self.graph[*id].listed_values()?)));
        let (node, values) = lists.min_by_key(|(_, values)| values.len())?;
        // A whole number is written without a point, which draft 4 can forbid.
        if view.kinds().meets(Kinds::INTEGER) && !view.kinds().meets(Kinds::PLAIN_INTEGER) {
            return None;
        }
        let is_enum = self.graph[node].constant.is_none();
        let listed = values
            .iter()
            .enumerate()
            .map(move |(position, value)| Listed {
                value,
                node,
                position: is_enum.then_some(position),
            });
        let is_allowed = |Listed { value, .. }: &Listed| {
            Kinds::of(value).meets(view.kinds())
                && !view
                    .holding
                    .iter()
                    .any(|id| self.facts.refuses_alone(*id, value))
        };
        Some(listed.filter(is_allowed))
    }

    /// The value that the view allows, if it allows just one.
    pub fn only_value(&self, view: &View) -> Option<&'g Value> {
        let mut listed = self.listed(view)?;
        let first = listed.next()?;
        listed.next().is_none().then_some(first.value)
    }
}
