//! Chooses the Rust type for each subschema.
//!
//! The one invariant: a subject's type holds every value of that subject without loss. A type may
//! hold more, since the checks come from the graph and not from here. So leaving a keyword out of
//! account is always safe, and that is what happens when merging goes over its budget.

mod arms;
mod arrays;
mod custom;
mod labels;
mod maps;
pub(crate) mod model;
mod naming;
mod objects;
mod parts;
mod places;
mod scalars;
#[cfg(test)]
mod tests;
mod traits;
mod unions;
mod view;

use std::rc::Rc;

pub(crate) use custom::Custom;
use labels::Labels;
use model::{Body, Declaration, Model, Subject, Ty, TypeId};
use places::Places;
use view::{View, Viewer, groups, is_loose, is_nullable};

use crate::settings::Settings;
use schemabind_model::facts::Facts;
use schemabind_model::graph::{Graph, Kinds, NodeId};
use schemabind_model::maps::HashMap;
use schemabind_model::report::Report;

/// Types inside each other before the rest is put off, to bound the stack.
const MAX_NESTING: usize = 500;

/// What a subject comes to.
enum Form {
    /// A type that needs no declaration.
    Plain(Ty),
    Declared(Body),
}

struct Shaper<'g> {
    graph: &'g Graph,
    facts: &'g Facts<'g>,
    custom: &'g Custom<'g>,
    viewer: Rc<Viewer<'g>>,
    labels: Labels<'g>,
    types: Vec<Declaration>,
    /// `None` while the subject is being worked out.
    known: HashMap<Subject, Option<Ty>>,
    /// For each module, the enums that only tell kinds apart.
    of_kinds: HashMap<(usize, Kinds), Ty>,
    put_off: Vec<(TypeId, View)>,
    nesting: usize,
    /// The fields and variants that merging subschemas may still add.
    budget: usize,
}

/// The types of all roots and definitions.
pub(crate) fn shape<'g>(
    facts: &'g Facts<'g>,
    settings: &Settings,
    custom: &'g Custom<'g>,
    report: &mut Report,
) -> Model {
    let graph = facts.graph;
    let viewer = Rc::new(Viewer::new(
        facts,
        Places::new(graph, settings, custom.named()),
        custom,
    ));
    let mut shaper = Shaper {
        graph,
        facts,
        custom,
        viewer: viewer.clone(),
        labels: Labels::new(viewer.clone(), custom),
        types: Vec::new(),
        known: HashMap::default(),
        of_kinds: HashMap::default(),
        put_off: Vec::new(),
        nesting: 0,
        budget: 2_000 + 2 * graph.nodes.len(),
    };
    let mut contexts = Vec::new();
    for root in &graph.roots {
        let definitions = root
            .definitions
            .iter()
            .copied()
            .filter(|id| custom.foreign(*id).is_none());
        root.node
            .into_iter()
            .chain(definitions)
            .for_each(|id| _ = shaper.own_type(id));
        contexts.push(root.context.map(|id| shaper.own_type(id)));
    }
    let mut model = Model {
        modules: viewer.places.modules.clone(),
        types: shaper.types,
        contexts,
    };
    custom.apply(&mut model, settings);
    naming::name_types(&mut model, &viewer, &shaper.labels, custom, report);
    traits::box_and_derive(&mut model, facts);
    custom.report_unused(report);
    model
}

impl Shaper<'_> {
    /// The declaration of a root or definition, which has one even if references to it use a plain type.
    fn own_type(&mut self, id: NodeId) -> TypeId {
        let subject = Subject::of([id]).within(self.viewer.main_kinds(id));
        let own = match self.type_of(subject.clone()) {
            Ty::Declared(own) if self.types[own.0].subject == subject => own,
            inner => self.declare(subject, Some(id), Body::Newtype(inner)),
        };
        while let Some((id, view)) = self.put_off.pop() {
            let form = self.form(&view);
            self.complete(id, form);
        }
        own
    }

    fn type_of(&mut self, subject: Subject) -> Ty {
        let view = self.affordable(self.viewer.simplest(self.viewer.view(subject)));
        let (subject, kinds) = (&view.subject, view.kinds());
        if let Some(foreign) = self.foreign(&view) {
            return foreign;
        }
        let is_named = view.has_shape() && self.viewer.named(subject).is_some();
        if !is_named && is_nullable(kinds) {
            return match self.type_of(subject.within(kinds - Kinds::NULL)) {
                holds_null @ (Ty::Any | Ty::Nullable(_)) => holds_null,
                inner => Ty::Nullable(Box::new(inner)),
            };
        }
        if !view.has_shape() && groups(kinds).count() > 1 {
            return self.type_of_kinds(&view);
        }
        match self.known.get(subject) {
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

    fn work_out(&mut self, view: &View) -> Ty {
        self.known.insert(view.subject.clone(), None);
        self.nesting += 1;
        let form = self.form(view);
        self.nesting -= 1;
        let ty = match (self.known.get(&view.subject), form) {
            (Some(&Some(Ty::Declared(reserved))), form) => self.complete(reserved, form),
            (_, Form::Plain(ty)) => ty,
            (_, Form::Declared(body)) => {
                Ty::Declared(self.declare(view.subject.clone(), self.home(view), body))
            }
        };
        self.known.insert(view.subject.clone(), Some(ty.clone()));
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

    fn type_of_kinds(&mut self, view: &View) -> Ty {
        if is_loose(self.facts.possible_in_all(&view.subject.all)) {
            return Ty::Any;
        }
        let module = self.viewer.places.module(view.subject.all[0]);
        if !self.of_kinds.contains_key(&(module, view.kinds())) {
            let ty = self.work_out(&self.viewer.view(Subject::default().within(view.kinds())));
            if let Ty::Declared(id) = ty {
                self.types[id.0].module = module;
            }
            self.of_kinds.insert((module, view.kinds()), ty);
        }
        self.of_kinds[&(module, view.kinds())].clone()
    }

    fn foreign(&self, view: &View) -> Option<Ty> {
        view.shaping
            .iter()
            .rev()
            .find_map(|id| self.custom.foreign_type(*id, self.facts))
    }

    /// Over the budget, only the most specific of several nodes gives the shape.
    fn affordable(&self, view: View) -> View {
        let is_new_merge = view.subject.all.len() > 1
            && view.has_shape()
            && !self.known.contains_key(&view.subject);
        let decides = |id: &&NodeId| {
            self.viewer.shaped(**id).meets(view.kinds())
                || !self.viewer.places.unions_of(**id).is_empty()
        };
        if self.budget > 0 || !is_new_merge {
            return view;
        }
        let kept = Subject {
            all: view
                .subject
                .all
                .iter()
                .rev()
                .find(decides)
                .into_iter()
                .copied()
                .collect(),
            ..view.subject.clone()
        };
        self.viewer.simplest(self.viewer.view(kept))
    }

    fn spend(&mut self, view: &View, cost: usize) {
        if view.subject.all.len() > 1 {
            self.budget = self.budget.saturating_sub(cost + 1);
        }
    }

    fn home(&self, view: &View) -> Option<NodeId> {
        let Subject { all, any, kinds } = &view.subject;
        let shaping = all
            .iter()
            .rev()
            .find(|id| self.viewer.shaped(**id).meets(*kinds));
        any.first().or(shaping).or(all.last()).copied()
    }

    fn declare(&mut self, subject: Subject, home: Option<NodeId>, body: Body) -> TypeId {
        let module = home.map_or(0, |home| self.viewer.places.module(home));
        let (name, traits, extras) = Default::default();
        self.types.push(Declaration {
            name,
            module,
            subject,
            home,
            body,
            traits,
            extras,
        });
        TypeId(self.types.len() - 1)
    }

    /// Declares a type whose body [`Self::complete`] gives later.
    fn reserve(&mut self, view: &View) -> TypeId {
        let id = self.declare(
            view.subject.clone(),
            self.home(view),
            Body::Newtype(Ty::Any),
        );
        self.known
            .insert(view.subject.clone(), Some(Ty::Declared(id)));
        id
    }

    fn complete(&mut self, id: TypeId, form: Form) -> Ty {
        self.types[id.0].body = match form {
            Form::Plain(ty) => Body::Newtype(ty),
            Form::Declared(body) => body,
        };
        Ty::Declared(id)
    }
}
