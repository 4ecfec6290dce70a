//! Finds or declares the type for a set of values. The submodules give each sort of type its body.
//!
//! | Values | Modules |
//! |---|---|
//! | Several kinds, branches or listed values | `unions` finds the alternatives, `variants` makes an enum of them, and `variant_names` names them. `arms` and `best_fit` decide how a reader chooses one. |
//! | Objects | `objects`, with `members` for the fields, `maps` for other properties and `parts` for a union beside the properties |
//! | Others | `arrays`, `scalars` |

mod arms;
mod arrays;
mod best_fit;
mod maps;
mod members;
mod objects;
mod parts;
mod scalars;
mod unions;
mod variant_names;
mod variants;

use schemabind_model::facts::Facts;
use schemabind_model::graph::{Edge, Graph, Kinds, NodeId};
use schemabind_model::maps::HashMap;

use super::foreign::{ForeignTypes, Role};
use super::labels::Labels;
use super::modules::Modules;
use super::overrides::Overrides;
use super::twins::Twins;
use super::types::{Body, Declaration, Extras, Traits, Ty, TypeId, ValueSet};
use super::view::{View, Viewer, groups, is_loose, is_nullable};

/// Past this many types inside each other, the rest is put off, which bounds the stack.
const MAX_NESTING: usize = 500;

/// The budget for merging starts at this, plus two for each node of the graph.
const BASE_BUDGET: usize = 2_000;

/// What a set of values comes to.
enum Shape {
    /// A type that needs no declaration.
    Plain(Ty),
    Declared(Body),
}

pub(super) struct Shaper<'g> {
    graph: &'g Graph,
    facts: &'g Facts<'g>,
    viewer: &'g Viewer<'g>,
    labels: &'g Labels<'g>,
    overrides: &'g Overrides<'g>,
    foreign: &'g ForeignTypes,
    twins: &'g Twins,
    modules: &'g Modules<'g>,
    declarations: Vec<Declaration>,
    /// The type of each set of values that has been asked for; `None` while it is being worked out.
    known: HashMap<ValueSet, Option<Ty>>,
    /// The newtypes of the definitions that have no shape of their own.
    newtypes: HashMap<NodeId, TypeId>,
    /// For each module, the enums that only tell kinds apart, such as `StringOrInteger`.
    of_kinds: HashMap<(usize, Kinds), Ty>,
    /// The declarations that still lack their body.
    put_off: Vec<(TypeId, View)>,
    /// How many types are being worked out, one inside the other.
    nesting: usize,
    /// The fields and variants that merging subschemas may still add. Merged unions multiply, so
    /// a small schema could otherwise give millions.
    budget: usize,
}

impl<'g> Shaper<'g> {
    pub fn new(
        viewer: &'g Viewer<'g>,
        labels: &'g Labels<'g>,
        twins: &'g Twins,
        modules: &'g Modules<'g>,
        overrides: &'g Overrides<'g>,
        foreign: &'g ForeignTypes,
    ) -> Self {
        Self {
            graph: viewer.graph,
            facts: viewer.facts,
            viewer,
            labels,
            overrides,
            foreign,
            twins,
            modules,
            declarations: Vec::new(),
            known: HashMap::default(),
            newtypes: HashMap::default(),
            of_kinds: HashMap::default(),
            put_off: Vec::new(),
            nesting: 0,
            budget: BASE_BUDGET + 2 * viewer.graph.nodes.len(),
        }
    }

    /// Declares the types of all roots and definitions, and returns for each root that of its context.
    pub fn declare_all(&mut self) -> Vec<Option<TypeId>> {
        let mut contexts = Vec::new();
        for root in &self.graph.roots {
            for id in root.node.iter().chain(&root.definitions) {
                if self.viewer.gets_type(*id) {
                    self.own_type(*id);
                }
            }
            contexts.push(root.context.map(|id| self.own_type(id)));
        }
        contexts
    }

    /// The declarations, still without names.
    pub fn into_declarations(mut self) -> Vec<Declaration> {
        self.catch_up();
        self.declarations
    }

    /// Gives their bodies to the declarations that were put off.
    fn catch_up(&mut self) {
        while let Some((id, view)) = self.put_off.pop() {
            let shape = self.shape_of(&view);
            self.complete(id, shape);
        }
    }

    /// Declares the type of a named node, and all that it holds.
    fn own_type(&mut self, id: NodeId) -> TypeId {
        let values = ValueSet::of([id]).within(self.viewer.main_kinds(id));
        let own = match self.type_of(values.clone()) {
            Ty::Declared(own) if self.declarations[own.0].values == values => own,
            inner => self.declare(values, Some(id), Body::Newtype(inner)),
        };
        self.catch_up();
        own
    }

    /// The type of a field, item or variant that holds `values`.
    fn type_of(&mut self, values: ValueSet) -> Ty {
        self.type_inside(values, None)
    }

    /// The same, for the inside of the newtype of `outer`, which must not hold itself.
    fn type_inside(&mut self, values: ValueSet, outer: Option<NodeId>) -> Ty {
        let written = self.viewer.view(values);
        let as_written = written.values.clone();
        let definition = self.viewer.outermost_definition(&written, outer);
        let view = self.affordable(self.viewer.simplest(written));
        if let Some(ty) = self.existing_type(&view, definition) {
            return ty;
        }
        let view = self.with_twins(view);
        let kinds = view.kinds();
        let is_named = view.has_shape() && self.viewer.named(&view.values).is_some();
        // Null becomes an `Option`, except in the type of a root, which has to hold it itself.
        if !is_named && is_nullable(kinds) {
            // The values as they were written still lead through each definition.
            return match self.type_inside(as_written.within(kinds - Kinds::NULL), outer) {
                holds_null @ (Ty::Any | Ty::Nullable(_)) => holds_null,
                inner => Ty::Nullable(Box::new(inner)),
            };
        }
        if !view.has_shape() && groups(kinds).count() > 1 {
            return self.type_of_kinds(&view);
        }
        // An object that may have no properties has no shape, and still becomes a struct. That needs no newtype.
        if let Some(own) = outer.map(|outer| self.newtypes[&outer])
            && self.declarations[own.0].values == view.values
        {
            return match self.shape_of(&view) {
                Shape::Plain(ty) => ty,
                body => self.complete(own, body),
            };
        }
        self.find_or_declare(view, is_named)
    }

    /// The Rust type that the user has chosen for a view, or the newtype of the `definition` that it refers to.
    fn existing_type(&mut self, view: &View, definition: Option<NodeId>) -> Option<Ty> {
        let chosen = self.whole_foreign(view);
        if let Some(id) = definition {
            if let Some(ty) = self.foreign.in_role(id, Role::Extern) {
                return Some(ty.innermost().clone());
            }
            let has_own_shape = view.has_shape() && view.values.all == [id];
            if !has_own_shape || chosen.is_some() {
                return Some(Ty::Declared(self.newtype(id)));
            }
        }
        chosen.cloned()
    }

    fn find_or_declare(&mut self, view: View, is_named: bool) -> Ty {
        match self.known.get(&view.values) {
            Some(Some(ty)) => ty.clone(),
            // It holds itself, so it needs a name.
            Some(None) => Ty::Declared(self.reserve(&view)),
            // A definition is sure to be declared, so its body can wait.
            None if is_named || self.nesting > MAX_NESTING => {
                let id = self.reserve(&view);
                self.put_off.push((id, view));
                Ty::Declared(id)
            }
            None => self.work_out(&view),
        }
    }

    /// The type of a definition that is a plain type, or another definition under a new name.
    fn newtype(&mut self, definition: NodeId) -> TypeId {
        if let Some(id) = self.newtypes.get(&definition) {
            return *id;
        }
        let values = ValueSet::of([definition]).within(self.viewer.main_kinds(definition));
        let id = self.declare(values.clone(), Some(definition), Body::Newtype(Ty::Any));
        self.newtypes.insert(definition, id);
        let inner = self.type_inside(values, Some(definition));
        if inner != Ty::Declared(id) {
            self.complete(id, Shape::Plain(inner));
        }
        id
    }

    /// What is inside the newtypes of definitions.
    fn unwrapped<'t>(&'t self, ty: &'t Ty) -> &'t Ty {
        if let Ty::Declared(id) = ty
            && let Declaration {
                origin: Some(origin),
                body: Body::Newtype(inner),
                ..
            } = &self.declarations[id.0]
            && self.newtypes.get(origin) == Some(id)
        {
            return self.unwrapped(inner);
        }
        ty
    }

    /// The view in which each node has given way to the twin that stands for it.
    fn with_twins(&self, view: View) -> View {
        let ValueSet { all, any, kinds } = &view.values;
        // A branch must stay with the holder of its union, whose twin may have been chosen elsewhere.
        let has_branch = all.len() > 1
            && all
                .iter()
                .any(|id| !self.viewer.places.unions_of(*id).is_empty());
        let twins: Vec<_> = all
            .iter()
            .map(|id| self.twins.representative(*id))
            .collect();
        if !view.has_shape() || has_branch || !any.is_empty() || twins == *all {
            return view;
        }
        self.viewer.view(ValueSet::of(twins).within(*kinds))
    }

    /// The type of a view that has not been asked for yet. It is declared only if it needs to be.
    fn work_out(&mut self, view: &View) -> Ty {
        self.known.insert(view.values.clone(), None);
        self.nesting += 1;
        let shape = self.shape_of(view);
        self.nesting -= 1;
        let ty = match (self.known.get(&view.values), shape) {
            // Something inside it referred back to it.
            (Some(&Some(Ty::Declared(reserved))), shape) => self.complete(reserved, shape),
            (_, Shape::Plain(ty)) => ty,
            (_, Shape::Declared(body)) => {
                Ty::Declared(self.declare(view.values.clone(), self.origin(view), body))
            }
        };
        self.known.insert(view.values.clone(), Some(ty.clone()));
        ty
    }

    fn shape_of(&mut self, view: &View) -> Shape {
        match view.kinds() {
            Kinds::NONE => Shape::Plain(Ty::Any),
            _ if self.has_alternatives(view) => self.union(view),
            Kinds::OBJECT => self.object(view),
            Kinds::ARRAY => self.array(view),
            _ => self.scalar(view),
        }
    }

    /// The type for values of several kinds, of which nothing more is said.
    fn type_of_kinds(&mut self, view: &View) -> Ty {
        if is_loose(self.facts.possible_in_all(&view.values.all)) {
            return Ty::Any;
        }
        let key = (self.modules.of(view.values.all[0]), view.kinds());
        if !self.of_kinds.contains_key(&key) {
            let ty = self.work_out(&self.viewer.view(ValueSet::default().within(view.kinds())));
            if let Ty::Declared(id) = ty {
                self.declarations[id.0].module = key.0;
            }
            self.of_kinds.insert(key, ty);
        }
        self.of_kinds[&key].clone()
    }

    /// The existing Rust type that takes the place of all that the view says.
    fn whole_foreign(&self, view: &View) -> Option<&'g Ty> {
        let mut outermost_first = view.shaping.iter().rev();
        outermost_first.find_map(|id| self.foreign.in_role(*id, Role::Whole))
    }

    /// Over the budget, only the most specific of several nodes gives the shape.
    fn affordable(&self, view: View) -> View {
        let is_merge = view.values.all.len() > 1 && view.has_shape();
        if self.budget > 0 || !is_merge || self.known.contains_key(&view.values) {
            return view;
        }
        let decides = |id: &NodeId| {
            self.viewer.shaped(*id).meets(view.kinds())
                || !self.viewer.places.unions_of(*id).is_empty()
        };
        let kept = ValueSet {
            all: Vec::from_iter(view.values.all.iter().copied().rfind(decides)),
            ..view.values.clone()
        };
        self.viewer.simplest(self.viewer.view(kept))
    }

    /// Takes the fields or variants of a merged type from the budget.
    fn spend(&mut self, view: &View, cost: usize) {
        if view.values.all.len() > 1 {
            self.budget = self.budget.saturating_sub(cost + 1);
        }
    }

    /// The subschema that a type is named and documented after: the most specific that gives it a shape.
    fn origin(&self, view: &View) -> Option<NodeId> {
        let ValueSet { all, any, kinds } = &view.values;
        let shaping = all
            .iter()
            .rfind(|id| self.viewer.shaped(**id).meets(*kinds));
        let origin = if any.is_empty() {
            shaping
        } else {
            // The property that conditions refine, unless only they declare it.
            let is_property = |id: &&NodeId| {
                matches!(
                    self.viewer.places.parent(**id),
                    Some((_, Edge::Property(_)))
                )
            };
            all.iter().find(is_property).or(any.first())
        };
        origin.or(all.last()).copied()
    }

    /// Adds a declaration. Later steps fill in its name, traits and size.
    fn declare(&mut self, values: ValueSet, origin: Option<NodeId>, body: Body) -> TypeId {
        self.declarations.push(Declaration {
            name: String::new(),
            module: origin.map_or(0, |origin| self.modules.of(origin)),
            values,
            origin,
            body,
            traits: Traits::default(),
            size: 0,
            cycle: None,
            is_tolerant: false,
            extras: Extras::default(),
        });
        TypeId(self.declarations.len() - 1)
    }

    /// Declares a type whose body [`Self::complete`] gives later.
    fn reserve(&mut self, view: &View) -> TypeId {
        let id = self.declare(
            view.values.clone(),
            self.origin(view),
            Body::Newtype(Ty::Any),
        );
        self.known
            .insert(view.values.clone(), Some(Ty::Declared(id)));
        id
    }

    fn complete(&mut self, id: TypeId, shape: Shape) -> Ty {
        self.declarations[id.0].body = match shape {
            Shape::Plain(ty) => Body::Newtype(ty),
            Shape::Declared(body) => body,
        };
        Ty::Declared(id)
    }
}
