//! What the schemas say about one place in a document.
//!
//! A view is a formula over subschemas. It is followed only as far as a rule looks, so recursive
//! schemas need no special care. Generated rules check each value's kind as they use it, so a view
//! decides what is refused while generating, but never makes a running rule unsound.

use std::rc::Rc;

use super::declared::{Declared, own_kinds};
use crate::facts::Secrecy;
use crate::graph::{Edge, Graph, Kinds, Node, NodeId};
use crate::maps::{HashMap, IndexSet};

/// One of the formulas in [`Views`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct View(usize);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Term {
    Anything,
    Nothing,
    /// A member that an object allows but does not declare.
    Undeclared,
    /// The keywords of a subschema, without those that apply others in place.
    Own(NodeId),
    All(Rc<[View]>),
    Either(Rc<[View]>),
    /// The first view, and the second for what the first leaves open.
    Fallback(View, View),
}

/// A way from a value to values inside it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Inside {
    Member(String),
    Members,
    Keys,
    Item(usize),
    Items,
}

pub(super) struct Views<'g> {
    graph: &'g Graph,
    secrecy: Secrecy,
    terms: IndexSet<Term>,
    wholes: HashMap<NodeId, View>,
    insides: HashMap<(View, Inside), View>,
    declared: HashMap<View, Rc<Declared>>,
}

impl View {
    pub const ANYTHING: Self = Self(0);
    pub const NOTHING: Self = Self(1);
    const UNDECLARED: Self = Self(2);
}

impl<'g> Views<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self {
            graph,
            secrecy: Secrecy::new(graph),
            terms: IndexSet::from_iter([Term::Anything, Term::Nothing, Term::Undeclared]),
            wholes: HashMap::default(),
            insides: HashMap::default(),
            declared: HashMap::default(),
        }
    }

    fn intern(&mut self, term: Term) -> View {
        View(self.terms.insert_full(term).0)
    }

    pub fn all(&mut self, views: impl IntoIterator<Item = View>) -> View {
        self.joined(views, View::UNDECLARED, Term::All)
    }

    pub fn either(&mut self, views: impl IntoIterator<Item = View>) -> View {
        self.joined(views, View::NOTHING, Term::Either)
    }

    pub fn fallback(&mut self, first: View, second: View) -> View {
        if first == second {
            first
        } else {
            self.intern(Term::Fallback(first, second))
        }
    }

    /// The term that `join` makes of the views other than `neutral`, which would not change it.
    fn joined(
        &mut self,
        views: impl IntoIterator<Item = View>,
        neutral: View,
        join: fn(Rc<[View]>) -> Term,
    ) -> View {
        let distinct: IndexSet<_> = views.into_iter().filter(|view| *view != neutral).collect();
        match distinct.len() {
            0 => neutral,
            1 => distinct[0],
            _ => self.intern(join(distinct.into_iter().collect())),
        }
    }

    /// The view of a subschema with all that it applies in place.
    pub fn whole(&mut self, id: NodeId) -> View {
        if let Some(view) = self.wholes.get(&id) {
            return *view;
        }
        let node = &self.graph[id];
        let mut parts = vec![self.intern(Term::Own(id))];
        parts.extend(node.conjuncts().map(|part| self.whole(part)));
        // Each choice lists alternatives, of which `None` says nothing about the value.
        let mut choices: Vec<Vec<Option<NodeId>>> = Vec::new();
        for branches in [&node.any_of, &node.one_of]
            .into_iter()
            .filter(|branches| !branches.is_empty())
        {
            choices.push(branches.iter().copied().map(Some).collect());
        }
        choices.extend(node.condition.map(|_| vec![node.then, node.otherwise]));
        choices.extend(
            node.dependent_schemas
                .iter()
                .map(|(_, schema)| vec![Some(*schema), None]),
        );
        for choice in choices {
            let branches: Vec<_> = choice
                .into_iter()
                .map(|branch| self.whole_or(branch, View::ANYTHING))
                .collect();
            parts.push(self.either(branches));
        }
        let view = self.all(parts);
        self.wholes.insert(id, view);
        view
    }

    fn whole_or(&mut self, id: Option<NodeId>, otherwise: View) -> View {
        id.map_or(otherwise, |id| self.whole(id))
    }

    /// The view of the values that `way` leads to.
    pub fn inside(&mut self, view: View, way: &Inside) -> View {
        if let Some(found) = self.insides.get(&(view, way.clone())) {
            return *found;
        }
        let found = match self.terms[view.0].clone() {
            Term::Nothing => View::NOTHING,
            Term::Anything | Term::Undeclared => View::UNDECLARED,
            Term::Own(id) => self.inside_own(&self.graph[id], way),
            Term::All(parts) => {
                let parts = self.inside_each(&parts, way);
                self.all(parts)
            }
            Term::Either(branches) => {
                let branches = self.inside_each(&branches, way);
                self.either(branches)
            }
            Term::Fallback(first, second) => {
                let first = self.inside(first, way);
                let second = self.inside(second, way);
                self.fallback(first, second)
            }
        };
        self.insides.insert((view, way.clone()), found);
        found
    }

    fn inside_each(&mut self, views: &[View], way: &Inside) -> Vec<View> {
        views.iter().map(|view| self.inside(*view, way)).collect()
    }

    fn inside_own(&mut self, node: &Node, way: &Inside) -> View {
        let (holder, rest, unevaluated) = match way {
            Inside::Item(_) | Inside::Items => (Kinds::ARRAY, node.items, node.unevaluated_items),
            _ => (
                Kinds::OBJECT,
                node.additional_properties,
                node.unevaluated_properties,
            ),
        };
        if !own_kinds(node).meets(holder) {
            return View::NOTHING;
        }
        let graph = self.graph;
        let says_something = |id: &NodeId| !graph[*id].is_blank();
        // What applies to the items or members that the node does not name.
        let rest = match rest.filter(says_something) {
            Some(rest) => self.whole(rest),
            None => {
                let unevaluated = self.whole_or(unevaluated.filter(says_something), View::NOTHING);
                self.either([unevaluated, View::UNDECLARED])
            }
        };
        let patterned = node.pattern_properties.iter();
        let declared: Vec<NodeId> = match way {
            Inside::Keys => return self.whole_or(node.property_names, View::UNDECLARED),
            Inside::Item(position) => {
                return self.whole_or(node.prefix_items.get(*position).copied(), rest);
            }
            Inside::Items => node.prefix_items.clone(),
            Inside::Members => node
                .properties
                .values()
                .chain(patterned.map(|(_, id)| id))
                .copied()
                .collect(),
            Inside::Member(name) => {
                let applied = graph.for_key(node, name).edges.into_iter();
                applied
                    .filter(|(edge, _)| !matches!(edge, Edge::AdditionalProperties))
                    .map(|(_, id)| id)
                    .collect()
            }
        };
        let declared: Vec<_> = declared.into_iter().map(|id| self.whole(id)).collect();
        match way {
            Inside::Member(_) if !declared.is_empty() => self.all(declared),
            _ => self.either(declared.into_iter().chain([rest])),
        }
    }

    /// Whether the property `name` is declared, and nothing requires it or fills it in.
    pub fn is_optional(&mut self, object: View, name: &str) -> bool {
        let object = self.declared(object);
        object.names.contains(name) && !object.required.contains(name)
    }

    /// The view of the items and members alike.
    pub fn children(&mut self, view: View) -> View {
        let both = [
            self.inside(view, &Inside::Items),
            self.inside(view, &Inside::Members),
        ];
        self.either(both)
    }

    pub fn declared(&mut self, view: View) -> Rc<Declared> {
        if let Some(declared) = self.declared.get(&view) {
            return declared.clone();
        }
        let term = self.terms[view.0].clone();
        let mut each =
            |views: &[View]| -> Vec<_> { views.iter().map(|view| self.declared(*view)).collect() };
        let declared = Rc::new(match term {
            Term::Anything => Declared::default(),
            Term::Nothing => Declared::of_either(&[]),
            Term::Undeclared => Declared {
                kinds: Kinds::NONE,
                partial: true,
                ..Declared::default()
            },
            Term::All(parts) => Declared::of_all(&each(&parts)),
            Term::Either(branches) => Declared::of_either(&each(&branches)),
            Term::Fallback(first, second) => Declared::of_fallback(&each(&[first, second])),
            Term::Own(id) => Declared {
                secret: self.secrecy.may_be_secret(id),
                holds_secret: self.secrecy.may_hold_secret(id),
                ..Declared::of_node(&self.graph[id])
            },
        });
        self.declared.insert(view, declared.clone());
        declared
    }
}
