//! Finds or declares the type for a set of values. The sibling modules give each sort of type its body.

use schemabind_model::facts::Facts;
use schemabind_model::graph::{Edge, Graph, Kinds, NodeId};
use schemabind_model::maps::HashMap;

use super::foreign::{ForeignTypes, Role};
use super::labels::Labels;
use super::modules::Modules;
use super::overrides::Overrides;
use super::twins::Twins;
use super::types::{Body, Declaration, Extras, Traits, Ty, TypeId, ValueSet};
use super::view::{View, groups, is_loose, is_nullable};
use super::viewer::Viewer;

/// Types inside each other before the rest is put off, to bound the stack.
const MAX_NESTING: usize = 500;

/// What a set of values comes to.
pub(super) enum Form {
    /// A type that needs no declaration.
    Plain(Ty),
    Declared(Body),
}

pub(super) struct Shaper<'g> {
    pub graph: &'g Graph,
    pub facts: &'g Facts<'g>,
    pub viewer: &'g Viewer<'g>,
    pub labels: &'g Labels<'g>,
    pub overrides: &'g Overrides<'g>,
    pub foreign: &'g ForeignTypes,
    twins: &'g Twins,
    pub modules: &'g Modules<'g>,
    pub declarations: Vec<Declaration>,
    /// The type of each set of values that has been asked for; `None` while it is being worked out.
    known: HashMap<ValueSet, Option<Ty>>,
    /// The newtypes of the definitions that have no shape of their own.
    newtypes: HashMap<NodeId, TypeId>,
    /// For each module, the enums that only tell kinds apart, such as `StringOrInteger`.
    of_kinds: HashMap<(usize, Kinds), Ty>,
    /// The declarations that still lack their body.
    put_off: Vec<(TypeId, View)>,
    nesting: usize,
    /// The fields and variants that merging subschemas may still add. Merged unions multiply, so
    /// a small schema could otherwise give millions.
    pub budget: usize,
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
            budget: 2_000 + 2 * viewer.graph.nodes.len(),
        }
    }

    /// The declarations, still without names, and for each root the type of its context.
    pub fn declare_all(mut self) -> (Vec<Declaration>, Vec<Option<TypeId>>) {
        let mut contexts = Vec::new();
        for root in &self.graph.roots {
            for id in root.node.iter().chain(&root.definitions) {
                if self.viewer.gets_type(*id) {
                    self.own_type(*id);
                }
            }
            contexts.push(root.context.map(|id| self.own_type(id)));
        }
        (self.declarations, contexts)
    }

    /// Declares the type of a named node, and all that it holds.
    fn own_type(&mut self, id: NodeId) -> TypeId {
        let values = ValueSet::of([id]).within(self.viewer.main_kinds(id));
        let own = match self.type_of(values.clone()) {
            Ty::Declared(own) if self.declarations[own.0].values == values => own,
            inner => self.declare(values, Some(id), Body::Newtype(inner)),
        };
        while let Some((id, view)) = self.put_off.pop() {
            let form = self.form(&view);
            self.complete(id, form);
        }
        own
    }

    /// The type of a field, item or variant that holds `values`.
    pub fn type_of(&mut self, values: ValueSet) -> Ty {
        self.type_inside(values, None)
    }

    /// The same, for the inside of the newtype of `outer`, which must not hold itself.
    fn type_inside(&mut self, values: ValueSet, outer: Option<NodeId>) -> Ty {
        let written = self.viewer.view(values);
        let as_written = written.values.clone();
        let definition = self.viewer.outermost_definition(&written, outer);
        let view = self.affordable(self.viewer.simplest(written));
        if let Some(id) = definition {
            if let Some(ty) = self.foreign.in_role(id, Role::Extern) {
                return ty.innermost().clone();
            }
            let has_own_shape = view.has_shape() && view.values.all == [id];
            if !has_own_shape || self.whole_foreign(&view).is_some() {
                return Ty::Declared(self.newtype(id));
            }
        }
        if let Some(ty) = self.whole_foreign(&view) {
            return ty.clone();
        }
        let view = self.with_twins(view);
        let kinds = view.kinds();
        let is_named = view.has_shape() && self.viewer.named(&view.values).is_some();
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
            return match self.form(&view) {
                Form::Plain(ty) => ty,
                body => self.complete(own, body),
            };
        }
        match self.known.get(&view.values) {
            Some(Some(ty)) => ty.clone(),
            // It holds itself, so it needs a name.
            Some(None) => Ty::Declared(self.reserve(&view)),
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
            self.complete(id, Form::Plain(inner));
        }
        id
    }

    /// What is inside the newtypes of definitions.
    pub fn unwrapped<'t>(&'t self, ty: &'t Ty) -> &'t Ty {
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

    fn work_out(&mut self, view: &View) -> Ty {
        self.known.insert(view.values.clone(), None);
        self.nesting += 1;
        let form = self.form(view);
        self.nesting -= 1;
        let ty = match (self.known.get(&view.values), form) {
            // Something inside it referred back to it.
            (Some(&Some(Ty::Declared(reserved))), form) => self.complete(reserved, form),
            (_, Form::Plain(ty)) => ty,
            (_, Form::Declared(body)) => {
                Ty::Declared(self.declare(view.values.clone(), self.origin(view), body))
            }
        };
        self.known.insert(view.values.clone(), Some(ty.clone()));
        ty
    }

    fn form(&mut self, view: &View) -> Form {
        match view.kinds() {
            Kinds::NONE => Form::Plain(Ty::Any),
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
    pub fn whole_foreign(&self, view: &View) -> Option<&'g Ty> {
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
    pub fn spend(&mut self, view: &View, cost: usize) {
        if view.values.all.len() > 1 {
            self.budget = self.budget.saturating_sub(cost + 1);
        }
    }

    /// The subschema that a type is named and documented after: the most specific that gives it a shape.
    pub fn origin(&self, view: &View) -> Option<NodeId> {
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

    pub fn declare(&mut self, values: ValueSet, origin: Option<NodeId>, body: Body) -> TypeId {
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

    fn complete(&mut self, id: TypeId, form: Form) -> Ty {
        self.declarations[id.0].body = match form {
            Form::Plain(ty) => Body::Newtype(ty),
            Form::Declared(body) => body,
        };
        Ty::Declared(id)
    }
}
