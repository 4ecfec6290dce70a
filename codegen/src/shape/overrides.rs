//! What the settings ask of single places in a schema, and whether each request had an effect.

use std::cell::{LazyCell, RefCell};
use std::collections::BTreeMap;

use schemabind_model::graph::{DocumentId, Graph, NodeId, Place};
use schemabind_model::load::pointer_segments;
use schemabind_model::maps::{HashMap, HashSet};
use schemabind_model::report::{Diagnostic, Report};

use super::modules::Modules;
use super::twins::Twins;
use crate::names::Namespace;
use crate::settings::{Override, OverrideKeys, Settings};

/// A node, or the item of its `enum` at a position.
type Target = (NodeId, Option<usize>);

/// A priority, and the names that something could have, best first. The priority is `None` for a
/// name from the settings, which comes first and must be given.
pub(super) type Claim<P> = (Option<P>, Vec<String>);

/// The overrides of all schemas. Asking for a name also notes that its key has had an effect.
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
        let nodes = LazyCell::new(|| nodes_by_place(graph));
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
                        .is_some_and(|other| other.keys != setting.keys)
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
        self.get(id)?.keys.name.as_deref()
    }

    /// The name for the field of the property `key`, if `id` is that property's own subschema.
    pub fn field_name(&self, id: NodeId, key: &str) -> Option<&'a str> {
        let last = pointer_segments(&self.get(id)?.pointer).next_back()?;
        if last == key { self.map_name(id) } else { None }
    }

    /// The name for the map of the properties that `id` describes.
    pub fn map_name(&self, id: NodeId) -> Option<&'a str> {
        self.mark_used(id, "field");
        self.get(id)?.keys.field.as_deref()
    }

    pub fn variant_name(&self, branch: NodeId) -> Option<&'a str> {
        self.mark_used(branch, "variant");
        self.get(branch)?.keys.variant.as_deref()
    }

    /// The name for the variant of the item at `position` in the `enum` of `id`.
    pub fn value_name(&self, id: NodeId, position: usize) -> Option<&'a str> {
        let target = (id, Some(position));
        let setting = self.targets.get(&target)?;
        self.used.borrow_mut().insert((target, "variant"));
        setting.keys.variant.as_deref()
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
            let keys = &setting.keys;
            for name in keys.field.iter().chain(&keys.variant) {
                if self.repeated.borrow().contains(name) {
                    let message = format!("`{name}` is given twice in one type");
                    report.push(Diagnostic::error(setting.span, message));
                }
            }
            for (key, needed) in keys_to_serve(keys, target.1.is_some()) {
                if !used.contains(&class((*target, key))) {
                    let message = format!(
                        "`{key}` has no effect: `{setting}` does not become a {needed} of its own"
                    );
                    report.push(Diagnostic::error(setting.span, message));
                }
            }
        }
    }
}

/// The keys that are set, each with what its place must become for it to have an effect.
fn keys_to_serve(
    keys: &OverrideKeys,
    is_enum_item: bool,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    // A `rust-type` always has its effect on a node, and never on an item of `enum`.
    let is_stray_type = keys.rust_type.is_some() && is_enum_item;
    let can_grow = keys.non_exhaustive.is_some();
    let all = [
        ("rust-type", is_stray_type, "type"),
        ("name", keys.name.is_some(), "type"),
        ("field", keys.field.is_some(), "field"),
        ("variant", keys.variant.is_some(), "variant"),
        ("boxed", keys.boxed.is_some(), "field or variant"),
        ("derives", !keys.derives.is_empty(), "type"),
        ("attributes", !keys.attributes.is_empty(), "type"),
        ("from-text", keys.from_text.is_some(), "object"),
        ("builder", keys.builder.is_some(), "struct"),
        ("non-exhaustive", can_grow, "struct or enum"),
    ];
    all.into_iter()
        .filter_map(|(key, is_set, needed)| is_set.then_some((key, needed)))
}

/// Of several nodes at one place, the first is the one that its file gives by itself.
fn nodes_by_place(graph: &Graph) -> HashMap<(DocumentId, &str), NodeId> {
    let mut nodes = HashMap::default();
    for id in graph.ids() {
        let Place { document, pointer } = &graph[id].place;
        nodes.entry((*document, pointer.as_str())).or_insert(id);
    }
    nodes
}

/// The node at `pointer`, or the item of an `enum` there.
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
