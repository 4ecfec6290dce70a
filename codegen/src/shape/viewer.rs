//! Makes views, and finds the definition whose type can stand for one.

use std::rc::Rc;

use schemabind_model::facts::Facts;
use schemabind_model::graph::{Edge, Graph, Kinds, NodeId};
use schemabind_model::maps::{IndexMap, IndexSet};

use super::foreign::{ForeignTypes, Role};
use super::memo::Memo;
use super::overrides::Overrides;
use super::places::{Places, Union};
use super::types::ValueSet;
use super::view::{Listed, Nodes, View, conditionals, groups, is_loose, is_nullable};

type Branches = Rc<[NodeId]>;

/// Makes views.
pub(super) struct Viewer<'g> {
    pub graph: &'g Graph,
    pub facts: &'g Facts<'g>,
    pub places: &'g Places<'g>,
    foreign: &'g ForeignTypes,
    /// For each node, the kinds to which its own keywords give a shape.
    own: Vec<Kinds>,
    /// For each node, whether its several kinds need an enum of their own.
    needs_enum: Vec<bool>,
    /// The kinds of `own`, with all that it applies in place.
    shaped: Vec<Kinds>,
    closures: Memo<(NodeId, Kinds), Nodes>,
    live: Memo<(Union, Kinds), (Branches, Kinds)>,
}

impl<'g> Viewer<'g> {
    pub fn new(
        facts: &'g Facts<'g>,
        places: &'g Places<'g>,
        overrides: &Overrides,
        foreign: &'g ForeignTypes,
    ) -> Self {
        let graph = facts.graph;
        let none = vec![Kinds::NONE; graph.nodes.len()];
        let mut viewer = Self {
            graph,
            facts,
            places,
            foreign,
            own: none.clone(),
            needs_enum: vec![false; graph.nodes.len()],
            shaped: none,
            closures: Memo::default(),
            live: Memo::default(),
        };
        for &id in &facts.order {
            let node = &graph[id];
            if node.annotations.selects_branch {
                continue;
            }
            let is_special =
                foreign.in_role(id, Role::Whole).is_some() || overrides.type_name(id).is_some();
            let own = if is_special {
                Kinds::ANY
            } else {
                viewer.own_shape(id)
            };
            let parts = node
                .conjuncts()
                .chain(node.any_of.iter().chain(&node.one_of).copied());
            let parts: Kinds = parts.map(|child| viewer.shaped(child)).collect();
            let conditional: Kinds = conditionals(node)
                .map(|child| viewer.shaped(child))
                .collect();
            viewer.own[id.0] = own;
            viewer.needs_enum[id.0] = viewer.needs_enum(id);
            let own = if viewer.needs_enum[id.0] {
                viewer.main_kinds(id)
            } else {
                own
            };
            viewer.shaped[id.0] =
                (own | parts | (conditional & (Kinds::ARRAY | Kinds::OBJECT))) & facts.possible(id);
        }
        viewer
    }

    fn own_shape(&self, id: NodeId) -> Kinds {
        let node = &self.graph[id];
        if let Some(values) = node.listed_values() {
            return values.iter().map(Kinds::of).collect();
        }
        let describes = |child: NodeId| {
            !self.facts.possible(child).is_empty() && self.facts.certain(child) != Kinds::ANY
        };
        let object = !node.properties.is_empty()
            || (node.pattern_properties.iter().map(|(_, child)| *child))
                .chain(node.additional_properties.or(node.unevaluated_properties))
                .any(describes);
        let array = !node.prefix_items.is_empty()
            || node.items.or(node.unevaluated_items).is_some_and(describes);
        let is_text = self.is_definition_of_its_own(id) && self.is_checked_text(id);
        [
            (object, Kinds::OBJECT),
            (array, Kinds::ARRAY),
            (is_text, Kinds::STRING),
        ]
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, kinds)| kinds)
        .collect()
    }

    /// Other places with the same kinds share one enum, which has no name of theirs and no existing type.
    fn needs_enum(&self, id: NodeId) -> bool {
        let kinds = self.main_kinds(id);
        groups(kinds).count() > 1
            && !is_loose(kinds)
            && (self.is_definition_of_its_own(id) || self.foreign.get(id).is_some())
    }

    /// Whether a node is named, and is more than another name for what it refers to.
    fn is_definition_of_its_own(&self, id: NodeId) -> bool {
        self.places.is_named(id) && !self.only_refers(id)
    }

    /// Whether a node is one reference, perhaps as the only item of `allOf` or of a union.
    fn only_refers(&self, id: NodeId) -> bool {
        let mut edges = self.graph[id].edges();
        self.graph[id].constrained_kinds().is_empty()
            && match (edges.next(), edges.next()) {
                (Some((Edge::Reference, _)), None) => true,
                (Some((Edge::AllOf(_) | Edge::AnyOf(_) | Edge::OneOf(_), only)), None) => {
                    self.only_refers(only)
                }
                _ => false,
            }
    }

    /// Whether it is a string that not every text fits.
    pub fn is_checked_text(&self, id: NodeId) -> bool {
        self.main_kinds(id) == Kinds::STRING
            && !(self.facts.certain(id).meets(Kinds::STRING) && self.graph[id].rules.is_empty())
    }

    /// Whether a root or definition gets a declaration.
    pub fn gets_type(&self, id: NodeId) -> bool {
        let role = self.foreign.get(id).map(|foreign| foreign.role);
        if !self.places.is_entry(id) {
            return !matches!(role, Some(Role::Whole | Role::Extern));
        }
        let node = &self.graph[id];
        let only_holds_definitions = self.facts.certain(id) == Kinds::ANY
            && node.edges().next().is_none()
            && node.rules.is_empty()
            && ["$defs", "definitions"]
                .iter()
                .any(|keyword| node.source.get(keyword).is_some());
        !only_holds_definitions || self.places.chosen_name(id).is_some()
    }

    /// The subschemas that a node's own keywords apply to the property `name`.
    pub fn for_key(&self, id: NodeId, name: &str) -> impl Iterator<Item = NodeId> + use<'g> {
        self.graph.for_key(&self.graph[id], name).into_ids()
    }

    /// The kinds to which the node, or what it applies in place, gives a shape.
    pub fn shaped(&self, id: NodeId) -> Kinds {
        self.shaped[id.0]
    }

    /// The kinds that the type named after a node holds. Only a root keeps a null that could be `None`.
    pub fn main_kinds(&self, id: NodeId) -> Kinds {
        let kinds = self.facts.possible(id);
        if is_nullable(kinds) && !self.places.is_entry(id) {
            kinds - Kinds::NULL
        } else {
            kinds
        }
    }

    /// The named node whose very type `values` asks for.
    pub fn named(&self, values: &ValueSet) -> Option<NodeId> {
        let [id] = values.all[..] else { return None };
        (self.places.is_named(id) && values.any.is_empty() && values.kinds == self.main_kinds(id))
            .then_some(id)
    }

    /// The branches that a value of `kinds` can satisfy, and the kinds to which they give a shape.
    pub fn live(&self, union: Union, kinds: Kinds) -> (Branches, Kinds) {
        self.live.get((union, kinds), || {
            let live = union
                .branches(self.graph)
                .iter()
                .copied()
                .filter(|id| self.facts.possible(*id).meets(kinds));
            (
                live.clone().collect(),
                live.map(|id| self.shaped(id) & kinds).collect(),
            )
        })
    }

    /// The node, and all that must hold with it for a value of `kinds`.
    pub fn closure(&self, id: NodeId, kinds: Kinds) -> Nodes {
        self.closures.get((id, kinds), || {
            let node = &self.graph[id];
            let only_branch = |union| {
                if let [only] = self.live(union, kinds).0[..] {
                    Some(only)
                } else {
                    None
                }
            };
            // An `if` that only asks for a kind is decided here.
            let decided = node.condition.and_then(|condition| match kinds {
                _ if kinds.within(self.facts.certain(condition)) => node.then,
                _ if !kinds.meets(self.facts.possible(condition)) => node.otherwise,
                _ => None,
            });
            let mut holding = IndexSet::default();
            for child in node
                .conjuncts()
                .chain(Union::held_by(self.graph, id).filter_map(only_branch))
                .chain(decided)
                .filter(|child| !self.graph[*child].annotations.selects_branch)
            {
                holding.extend(self.closure(child, kinds).iter());
            }
            holding.insert(id);
            Rc::new(holding)
        })
    }

    /// The view of `values`.
    pub fn view(&self, mut values: ValueSet) -> View {
        values.kinds = values.kinds & self.facts.possible_in_all(&values.all);
        if !values.any.is_empty() {
            values.kinds = values.kinds
                & values
                    .any
                    .iter()
                    .map(|id| self.facts.possible(*id))
                    .collect();
            values
                .any
                .retain(|id| self.facts.possible(*id).meets(values.kinds));
            if let [only] = values.any[..] {
                values = values.and(only);
            }
        }
        let kinds = values.kinds;
        let holding = match values.all[..] {
            [only] => self.closure(only, kinds),
            _ => Rc::new(
                values
                    .all
                    .iter()
                    .flat_map(|id| self.closure(*id, kinds).iter().copied().collect::<Vec<_>>())
                    .collect(),
            ),
        };
        let decided = self.decided(&holding);
        let unions = holding
            .iter()
            .flat_map(|id| Union::held_by(self.graph, *id));
        let open: Vec<_> = unions
            .filter(|union| !decided.contains_key(union) && !self.live(*union, kinds).1.is_empty())
            .collect();
        let shapes = |id: &NodeId| {
            self.own[id.0].meets(kinds)
                || (self.needs_enum[id.0] && groups(kinds - Kinds::NULL).count() > 1)
                || open.iter().any(|union| union.holder == *id)
                || conditionals(&self.graph[*id]).any(|child| {
                    !holding.contains(&child)
                        && self
                            .shaped(child)
                            .meets(kinds & (Kinds::OBJECT | Kinds::ARRAY))
                })
        };
        // In a struct, `required` decides which fields are optional.
        let is_struct = kinds.meets(Kinds::OBJECT)
            && (kinds.within(Kinds::OBJECT | Kinds::NULL) || holding.iter().any(shapes));
        let shaping = holding
            .iter()
            .copied()
            .filter(|id| shapes(id) || (is_struct && !self.graph[*id].required.is_empty()))
            .collect();
        View {
            values,
            holding,
            open,
            shaping,
        }
    }

    /// The unions of which a branch is among `holding`, with that branch.
    pub fn decided(&self, holding: &Nodes) -> IndexMap<Union, NodeId> {
        holding
            .iter()
            .flat_map(|id| self.places.unions_of(*id).iter().map(|union| (*union, *id)))
            .collect()
    }

    /// Whether the type of `id` says all that the view does of the shape.
    fn stands_for(&self, id: NodeId, view: &View, decided: &IndexMap<Union, NodeId>) -> bool {
        let closure = self.closure(id, view.kinds());
        let is_as_decided = |(union, branch): (&Union, &NodeId)| {
            !closure.contains(&union.holder) || closure.contains(branch)
        };
        view.shaping.iter().all(|shaping| closure.contains(shaping))
            && decided.iter().all(is_as_decided)
    }

    /// The view of the innermost one node that gives the same shape, so that its type is reused.
    pub fn simplest(&self, view: View) -> View {
        if view.shaping.is_empty() || !view.values.any.is_empty() {
            return view;
        }
        let decided = self.decided(&view.holding);
        let found = view.holding.iter().find(|id| {
            (self.places.is_reusable(**id) || view.values.all.contains(id))
                && self.stands_for(**id, &view, &decided)
        });
        match found {
            Some(&id) if view.values.all != [id] => {
                self.view(ValueSet::of([id]).within(view.kinds()))
            }
            _ => view,
        }
    }

    /// The first definition that the view refers to and whose type holds it, apart from `except`.
    pub fn outermost_definition(&self, view: &View, except: Option<NodeId>) -> Option<NodeId> {
        if view.kinds().is_empty() || !view.values.any.is_empty() {
            return None;
        }
        let decided = self.decided(&view.holding);
        view.holding.iter().copied().rfind(|&id| {
            self.places.is_named(id)
                && Some(id) != except
                && self.main_kinds(id) == view.kinds()
                && (self.gets_type(id) || self.foreign.in_role(id, Role::Extern).is_some())
                && self.stands_for(id, view, &decided)
        })
    }

    /// The only values that the view allows, if one of its nodes lists values.
    pub fn listed(&self, view: &View) -> Option<Vec<Listed<'g>>> {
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
        let listed = values.iter().enumerate().map(|(position, value)| Listed {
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
        Some(listed.filter(is_allowed).collect())
    }
}
