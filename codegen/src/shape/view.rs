//! A subject seen as the flat list of subschemas that are known to hold.

use std::rc::Rc;

use serde_json::Value;

use super::custom::Custom;
use super::model::Subject;
use super::places::{Places, Union};
use schemabind_model::facts::{Facts, Memo};
use schemabind_model::graph::{Graph, Kinds, Node, NodeId};
use schemabind_model::maps::{IndexMap, IndexSet};

/// The sets of kinds that share a Rust type.
const GROUPS: [Kinds; 6] = [
    Kinds::NULL,
    Kinds::BOOLEAN,
    Kinds::NUMBER,
    Kinds::STRING,
    Kinds::ARRAY,
    Kinds::OBJECT,
];

pub(super) fn groups(kinds: Kinds) -> impl Iterator<Item = Kinds> {
    GROUPS
        .into_iter()
        .map(move |group| group & kinds)
        .filter(|group| !group.is_empty())
}

/// Whether these kinds come from a schema that says nothing, or next to nothing, of the type.
pub(super) fn is_loose(kinds: Kinds) -> bool {
    groups(kinds).count() >= 5 && (Kinds::ARRAY | Kinds::OBJECT).within(kinds)
}

/// Whether null becomes `None`. Beside every other scalar it is a value like them.
pub(super) fn is_nullable(kinds: Kinds) -> bool {
    kinds.meets(Kinds::NULL)
        && kinds != Kinds::NULL
        && !GROUPS[..4].iter().all(|group| group.meets(kinds))
}

type Branches = Rc<[NodeId]>;
pub(super) type Leaves = Rc<IndexSet<NodeId>>;

#[derive(Clone)]
pub(super) struct View {
    /// With only the kinds that are possible.
    pub subject: Subject,
    /// Each node after those that it builds on.
    pub leaves: Leaves,
    /// The unions that give a shape, and of which no branch is known to hold.
    pub open: Vec<Union>,
    /// The leaves that decide what the type looks like.
    pub shaping: Vec<NodeId>,
}

impl View {
    pub fn kinds(&self) -> Kinds {
        self.subject.kinds
    }

    pub fn has_shape(&self) -> bool {
        !(self.shaping.is_empty() && self.subject.any.is_empty())
    }

    pub fn nodes<'g>(&self, graph: &'g Graph) -> impl Iterator<Item = &'g Node> + Clone {
        self.leaves.iter().map(|id| &graph[*id])
    }
}

/// Makes views.
pub(super) struct Viewer<'g> {
    pub graph: &'g Graph,
    pub facts: &'g Facts<'g>,
    pub places: Places<'g>,
    /// For each node, the kinds to which its own keywords give a shape.
    own: Vec<Kinds>,
    /// The same, with all that it applies in place.
    shaped: Vec<Kinds>,
    closures: Memo<(NodeId, Kinds), Leaves>,
    live: Memo<(Union, Kinds), (Branches, Kinds)>,
}

impl<'g> Viewer<'g> {
    pub fn new(facts: &'g Facts<'g>, places: Places<'g>, custom: &Custom) -> Self {
        let (graph, none) = (facts.graph, vec![Kinds::NONE; facts.graph.nodes.len()]);
        let mut viewer = Self {
            graph,
            facts,
            places,
            own: none.clone(),
            shaped: none,
            closures: Memo::default(),
            live: Memo::default(),
        };
        for &id in &facts.order {
            let node = &graph[id];
            let own = if custom.needs_own_type(id) {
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
        let kinds = self.main_kinds(id);
        let is_alias = node.constrained_kinds().is_empty()
            && node.in_place().count() == 1
            && node.references.len() == 1;
        let keeps_name = self.places.is_named(id)
            && !is_alias
            && (self.is_checked_text(id) || (groups(kinds).count() > 1 && !is_loose(kinds)));
        [
            (object, Kinds::OBJECT),
            (array, Kinds::ARRAY),
            (keeps_name, kinds),
        ]
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, kinds)| kinds)
        .collect()
    }

    /// Whether it is a string that not every text fits.
    pub fn is_checked_text(&self, id: NodeId) -> bool {
        self.main_kinds(id) == Kinds::STRING
            && !(self.facts.certain(id).meets(Kinds::STRING) && self.graph[id].rules().is_empty())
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

    /// The named node whose very type `subject` asks for.
    pub fn named(&self, subject: &Subject) -> Option<NodeId> {
        let [id] = subject.all[..] else { return None };
        (self.places.is_named(id) && subject.any.is_empty() && subject.kinds == self.main_kinds(id))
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
    pub fn closure(&self, id: NodeId, kinds: Kinds) -> Leaves {
        self.closures.get((id, kinds), || {
            let node = &self.graph[id];
            let only_branch = |union| {
                if let [only] = self.live(union, kinds).0[..] {
                    Some(only)
                } else {
                    None
                }
            };
            let decided = node.condition.and_then(|condition| match kinds {
                _ if kinds.within(self.facts.certain(condition)) => node.then,
                _ if !kinds.meets(self.facts.possible(condition)) => node.otherwise,
                _ => None,
            });
            let mut leaves = IndexSet::default();
            for child in node
                .conjuncts()
                .chain(Union::held_by(self.graph, id).filter_map(only_branch))
                .chain(decided)
            {
                leaves.extend(self.closure(child, kinds).iter());
            }
            leaves.insert(id);
            Rc::new(leaves)
        })
    }

    pub fn view(&self, mut subject: Subject) -> View {
        subject.kinds = subject.kinds & self.facts.possible_in_all(&subject.all);
        if !subject.any.is_empty() {
            subject.kinds = subject.kinds
                & subject
                    .any
                    .iter()
                    .map(|id| self.facts.possible(*id))
                    .collect();
            subject
                .any
                .retain(|id| self.facts.possible(*id).meets(subject.kinds));
            if let [only] = subject.any[..] {
                subject = subject.and(only);
            }
        }
        let kinds = subject.kinds;
        let leaves = match subject.all[..] {
            [only] => self.closure(only, kinds),
            _ => Rc::new(
                subject
                    .all
                    .iter()
                    .flat_map(|id| self.closure(*id, kinds).iter().copied().collect::<Vec<_>>())
                    .collect(),
            ),
        };
        let decided = self.decided(&leaves);
        let unions = leaves.iter().flat_map(|id| Union::held_by(self.graph, *id));
        let open: Vec<_> = unions
            .filter(|union| !decided.contains_key(union) && !self.live(*union, kinds).1.is_empty())
            .collect();
        let shapes = |id: &NodeId| {
            self.own[id.0].meets(kinds)
                || open.iter().any(|union| union.holder == *id)
                || conditionals(&self.graph[*id]).any(|child| {
                    !leaves.contains(&child)
                        && self
                            .shaped(child)
                            .meets(kinds & (Kinds::OBJECT | Kinds::ARRAY))
                })
        };
        let is_struct = kinds.meets(Kinds::OBJECT)
            && (kinds.within(Kinds::OBJECT | Kinds::NULL) || leaves.iter().any(shapes));
        let shaping = leaves
            .iter()
            .copied()
            .filter(|id| shapes(id) || (is_struct && !self.graph[*id].required.is_empty()))
            .collect();
        View {
            subject,
            leaves,
            open,
            shaping,
        }
    }

    /// The unions of which a branch is among `leaves`, with that branch.
    pub fn decided(&self, leaves: &Leaves) -> IndexMap<Union, NodeId> {
        leaves
            .iter()
            .flat_map(|id| self.places.unions_of(*id).iter().map(|union| (*union, *id)))
            .collect()
    }

    /// The view of the innermost one node that gives the same shape, so that its type is reused.
    pub fn simplest(&self, view: View) -> View {
        if view.shaping.is_empty() || !view.subject.any.is_empty() {
            return view;
        }
        let decided = self.decided(&view.leaves);
        let stands_for_all = |id: &&NodeId| {
            (self.places.is_reusable(**id) || view.subject.all.contains(id)) && {
                let closure = self.closure(**id, view.kinds());
                view.shaping.iter().all(|leaf| closure.contains(leaf))
                    && decided.iter().all(|(union, branch)| {
                        !closure.contains(&union.holder) || closure.contains(branch)
                    })
            }
        };
        match view.leaves.iter().find(stands_for_all) {
            Some(&id) if view.subject.all != [id] => {
                self.view(Subject::of([id]).within(view.kinds()))
            }
            _ => view,
        }
    }

    /// The only values that the view allows, and the node that lists them.
    pub fn listed(&self, view: &View) -> Option<(NodeId, Vec<&'g Value>)> {
        let lists = view
            .leaves
            .iter()
            .filter_map(|id| Some((*id, self.graph[*id].listed_values()?)));
        let (id, values) = lists.min_by_key(|(_, values)| values.len())?;
        let admitted = |value: &&Value| {
            Kinds::of(value).meets(view.kinds())
                && !view
                    .leaves
                    .iter()
                    .any(|leaf| self.facts.refuses_alone(*leaf, value))
        };
        // A whole number is written without a point, which draft 4 can forbid.
        let writable =
            !view.kinds().meets(Kinds::INTEGER) || view.kinds().meets(Kinds::PLAIN_INTEGER);
        writable.then(|| (id, values.iter().filter(admitted).collect()))
    }
}

/// The subschemas that apply to some objects only.
pub(super) fn conditionals(node: &Node) -> impl Iterator<Item = NodeId> {
    node.then
        .into_iter()
        .chain(node.otherwise)
        .chain(node.dependent_schemas.iter().map(|(_, id)| *id))
}
