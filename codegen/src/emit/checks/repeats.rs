//! Finds the inline subschemas whose checks are the same but for their location, so that one is compiled.
//!
//! Large API descriptions write one object out in hundreds of places. For GitHub's, this saves
//! a quarter of rustc's memory.

use std::fmt::Write;

use schemabind_model::checks::{Planner, Step, Test};
use schemabind_model::graph::{DocumentId, Graph, NodeId};
use schemabind_model::maps::{HashMap, HashSet, IndexMap};

/// A check of fewer subschemas is not worth the call that corrects its locations.
const LEAST_SUBSCHEMAS: usize = 3;

/// The nodes with one check.
#[derive(Clone, Copy)]
struct Class {
    /// The first of them that was asked about. Its check is the one that is compiled.
    first: NodeId,
    subschemas: usize,
}

pub(super) struct Repeats<'g> {
    graph: &'g Graph,
    /// The places that a reference leads to or into. Their locations also show up in other checks.
    referred_into: HashSet<(DocumentId, &'g str)>,
    /// By the text of their steps.
    classes: IndexMap<String, Class>,
    /// `None` for a node whose check cannot be shared.
    class_of: HashMap<NodeId, Option<usize>>,
}

impl<'g> Repeats<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let mut referred_into = HashSet::default();
        for target in graph.nodes.iter().flat_map(|node| &node.references) {
            let place = &graph[*target].place;
            let ends = place.pointer.match_indices('/').map(|(end, _)| end);
            let around = ends.chain([place.pointer.len()]);
            referred_into.extend(around.map(|end| (place.document, &place.pointer[..end])));
        }
        Self {
            graph,
            referred_into,
            classes: IndexMap::default(),
            class_of: HashMap::default(),
        }
    }

    /// Another node whose check serves for `id`.
    pub fn original(&mut self, id: NodeId, planner: &Planner) -> Option<NodeId> {
        let class = self.class(id, planner)?;
        let Class { first, subschemas } = self.classes[class];
        (first != id && subschemas >= LEAST_SUBSCHEMAS).then_some(first)
    }

    fn class(&mut self, id: NodeId, planner: &Planner) -> Option<usize> {
        if let Some(class) = self.class_of.get(&id) {
            return *class;
        }
        let class = self.classify(id, planner);
        self.class_of.insert(id, class);
        class
    }

    fn classify(&mut self, id: NodeId, planner: &Planner) -> Option<usize> {
        let place = &self.graph[id].place;
        if self
            .referred_into
            .contains(&(place.document, &*place.pointer))
        {
            return None;
        }
        let mut steps = Step::All(planner.steps(id));
        let mut applied = Vec::new();
        take_subschemas(&mut steps, &mut applied)?;
        // Steps have no `Hash`, so their `Debug` text serves as the key.
        let mut text = format!("{} {steps:?}", planner.usage.is_shared(id));
        let mut subschemas = 1;
        for child in applied {
            let child = planner.usage.target(child);
            let inner = &self.graph[child].place;
            let below = inner.pointer.strip_prefix(&place.pointer);
            // A subschema inside counts by its content, and any other by its identity.
            match below.filter(|below| below.starts_with('/') && inner.document == place.document) {
                Some(below) => {
                    let class = self.class(child, planner)?;
                    subschemas += self.classes[class].subschemas;
                    write!(text, " {below:?}={class}").ok()?;
                }
                None => write!(text, " {child:?}").ok()?,
            }
        }
        let class = self.classes.entry(text);
        let number = class.index();
        class.or_insert(Class {
            first: id,
            subschemas,
        });
        Some(number)
    }
}

/// Moves the subschemas of `step` to `taken`, which leaves what two equal checks have in common.
/// `None` if the step depends on its node in some further way, as rules do.
fn take_subschemas(step: &mut Step, taken: &mut Vec<NodeId>) -> Option<()> {
    let mut take = |id: &mut NodeId| taken.push(std::mem::replace(id, NodeId(0)));
    let mut inner: Vec<&mut Step> = Vec::new();
    match step {
        Step::All(steps) => inner.extend(steps),
        Step::If {
            test,
            then,
            otherwise,
        } => {
            if let Test::Fits(schema) = test {
                take(schema);
            }
            inner.extend([&mut **then, otherwise]);
        }
        Step::Apply(schema)
        | Step::PropertyNames(schema)
        | Step::ItemKinds { schema, .. }
        | Step::Items { schema, .. }
        | Step::Contains { schema, .. }
        | Step::Not { schema, .. } => take(schema),
        Step::PrefixItems(schemas)
        | Step::Union {
            branches: schemas, ..
        } => schemas.iter_mut().for_each(take),
        Step::Property { step, .. } => inner.push(step),
        Step::Members(members) => {
            inner.extend(members.named.iter_mut().map(|(_, step)| step));
            inner.extend(members.patterns.iter_mut().map(|(_, step)| step));
            inner.push(&mut members.additional);
        }
        Step::ByKind { cases, otherwise } => {
            inner.extend(cases.iter_mut().map(|(_, step)| step));
            inner.push(otherwise);
        }
        Step::ByTag {
            cases, otherwise, ..
        } => {
            inner.extend(cases.iter_mut().map(|(_, step)| step));
            inner.push(otherwise);
        }
        Step::Never
        | Step::Kind(_)
        | Step::Strings(_)
        | Step::Values(_)
        | Step::Bound(..)
        | Step::Size(..)
        | Step::Pattern(_)
        | Step::Format { .. }
        | Step::UniqueItems
        | Step::Required(_)
        | Step::Unexpected(_)
        | Step::DependentRequired { .. }
        | Step::WrongTag { .. }
        | Step::RequiredLists { .. } => {}
        _ => return None,
    }
    inner
        .into_iter()
        .try_for_each(|step| take_subschemas(step, taken))
}
