//! What the settings ask of single places in a schema, and whether each request had an effect.

use std::cell::RefCell;
use std::collections::BTreeMap;

use schemabind_model::graph::{DocumentId, Graph, NodeId};
use schemabind_model::load::pointer_segments;
use schemabind_model::maps::{HashMap, HashSet};
use schemabind_model::report::{Diagnostic, Report};

use super::modules::Modules;
use super::twins::Twins;
use crate::names::Namespace;
use crate::settings::{Override, Settings};

/// A node, or the item of its `enum` at a position.
type Target = (NodeId, Option<usize>);

/// The priority of a name: `None` for one from the settings, which comes first and must be given.
pub(super) type Claim<P> = (Option<P>, Vec<String>);

pub(super) struct Overrides<'a> {
    targets: BTreeMap<Target, &'a Override>,
    /// The keys that have had an effect.
    used: RefCell<HashSet<(Target, &'static str)>>,
    /// The names that the settings give to two fields of one struct, or two variants of one enum.
    repeated: RefCell<HashSet<String>>,
}

impl<'a> Overrides<'a> {
    /// Finds the subschema of each override. One that names none is an error.
    pub fn new(
        graph: &Graph,
        settings: &'a Settings,
        modules: &Modules,
        report: &mut Report,
    ) -> Self {
        let mut nodes = HashMap::default();
        if settings
            .schemas
            .iter()
            .any(|schema| !schema.overrides.is_empty())
        {
            // Of several nodes at one place, the first is the one that its file gives by itself.
            for id in graph.ids() {
                let place = &graph[id].place;
                nodes
                    .entry((place.document, place.pointer.as_str()))
                    .or_insert(id);
            }
        }
        let mut targets = BTreeMap::new();
        for (position, schema) in settings.schemas.iter().enumerate() {
            let roots = graph.roots.iter().filter(|root| root.schema == position);
            let own: Vec<_> = roots.map(|root| root.document).collect();
            for setting in &schema.overrides {
                let documents = match &setting.file {
                    Some(file) => &modules.documents_called(position, file),
                    None => &own,
                };
                let found = documents
                    .iter()
                    .filter_map(|document| find(graph, &nodes, *document, &setting.pointer));
                let found: Vec<_> = found.collect();
                if found.is_empty() {
                    report.push(not_found(graph, setting, documents));
                }
                for target in found {
                    if targets
                        .insert(target, setting)
                        .is_some_and(|other| other.changes != setting.changes)
                    {
                        let message = format!("`{setting}` has another override, which differs");
                        report.push(Diagnostic::error(setting.span, message));
                    }
                }
            }
        }
        Self {
            targets,
            used: RefCell::default(),
            repeated: RefCell::default(),
        }
    }

    /// The override of a node.
    pub fn get(&self, id: NodeId) -> Option<&'a Override> {
        self.targets.get(&(id, None)).copied()
    }

    /// The overrides of the items of a node's `enum`, with their positions.
    pub fn of_values(&self, id: NodeId) -> impl Iterator<Item = (Option<usize>, &'a Override)> {
        let targets = self.targets.range((id, Some(0))..=(id, Some(usize::MAX)));
        targets.map(|((_, position), setting)| (*position, *setting))
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// Notes that `key` of a node's override has had its effect.
    pub fn mark_used(&self, id: NodeId, key: &'static str) {
        if self.targets.contains_key(&(id, None)) {
            self.used.borrow_mut().insert(((id, None), key));
        }
    }

    pub fn type_name(&self, id: NodeId) -> Option<&'a str> {
        self.get(id)?.changes.name.as_deref()
    }

    /// The name for the field of the property `key`, if `id` is that property's own subschema.
    pub fn field_name(&self, id: NodeId, key: &str) -> Option<&'a str> {
        let last = pointer_segments(&self.get(id)?.pointer).next_back()?;
        if last == key { self.map_name(id) } else { None }
    }

    /// The name for the map of the properties that `id` describes.
    pub fn map_name(&self, id: NodeId) -> Option<&'a str> {
        self.mark_used(id, "field");
        self.get(id)?.changes.field.as_deref()
    }

    pub fn variant_name(&self, branch: NodeId) -> Option<&'a str> {
        self.mark_used(branch, "variant");
        self.get(branch)?.changes.variant.as_deref()
    }

    /// The name for the variant of the item at `position` in the `enum` of `id`.
    pub fn value_name(&self, id: NodeId, position: usize) -> Option<&'a str> {
        let target = (id, Some(position));
        let setting = self.targets.get(&target)?;
        self.used.borrow_mut().insert((target, "variant"));
        setting.changes.variant.as_deref()
    }

    /// [`Namespace::claim_all`], which notes each name from the settings that could not be given.
    pub fn claim_all<P: Ord>(&self, namespace: &mut Namespace, claims: &[Claim<P>]) -> Vec<String> {
        let names = namespace.claim_all(claims);
        for ((priority, candidates), name) in claims.iter().zip(&names) {
            if priority.is_none() && !candidates.contains(name) {
                self.repeated
                    .borrow_mut()
                    .extend(candidates.iter().cloned());
            }
        }
        names
    }

    /// Reports each key that has had no effect, and each name that was given twice.
    pub fn report_unused(&self, twins: &Twins, report: &mut Report) {
        // Only one of several twins is ever looked at, and it stands for all that have the same overrides.
        let class =
            |((id, position), key): (Target, &'static str)| (twins.class(id), position, key);
        let used: HashSet<_> = self.used.borrow().iter().copied().map(class).collect();
        for (target, setting) in &self.targets {
            let changes = &setting.changes;
            for name in changes.field.iter().chain(&changes.variant) {
                if self.repeated.borrow().contains(name) {
                    let message = format!("`{name}` is given twice in one type");
                    report.push(Diagnostic::error(setting.span, message));
                }
            }
            let keys = [
                (
                    "rust-type",
                    changes.rust_type.is_some() && target.1.is_some(),
                    "type",
                ),
                ("name", changes.name.is_some(), "type"),
                ("field", changes.field.is_some(), "field"),
                ("variant", changes.variant.is_some(), "variant"),
                ("boxed", changes.boxed.is_some(), "field or variant"),
                ("derives", !changes.derives.is_empty(), "type"),
                ("attributes", !changes.attributes.is_empty(), "type"),
                ("from-text", changes.from_text.is_some(), "flat struct"),
                ("builder", changes.builder.is_some(), "struct"),
                (
                    "non-exhaustive",
                    changes.non_exhaustive.is_some(),
                    "struct or enum",
                ),
            ];
            for (key, is_set, needed) in keys {
                if is_set && !used.contains(&class((*target, key))) {
                    let message = format!(
                        "`{key}` has no effect: `{setting}` does not become a {needed} of its own"
                    );
                    report.push(Diagnostic::error(setting.span, message));
                }
            }
        }
    }
}

fn find(
    graph: &Graph,
    nodes: &HashMap<(DocumentId, &str), NodeId>,
    document: DocumentId,
    pointer: &str,
) -> Option<Target> {
    if let Some(id) = nodes.get(&(document, pointer)) {
        return Some((*id, None));
    }
    let (holder, position) = pointer.rsplit_once("/enum/")?;
    let id = *nodes.get(&(document, holder))?;
    let position = position.parse().ok()?;
    (position < graph[id].allowed.as_ref()?.len()).then_some((id, Some(position)))
}

fn not_found(graph: &Graph, setting: &Override, documents: &[DocumentId]) -> Diagnostic {
    if let (Some(file), []) = (&setting.file, documents) {
        return Diagnostic::error(
            setting.span,
            format!("the schema does not refer to `{file}`"),
        );
    }
    let places = graph.nodes.iter().map(|node| &node.place);
    let pointers = places.filter(|place| documents.contains(&place.document));
    Diagnostic::error(
        setting.span,
        format!("the schema has no subschema at `{setting}`"),
    )
    .suggest(
        &setting.pointer,
        pointers.map(|place| place.pointer.as_str()),
    )
}
