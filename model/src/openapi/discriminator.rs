//! Restates a `discriminator` as an `anyOf` in which each branch demands its own tags.
//!
//! ```text
//! Pet: {properties, discriminator}        Pet:      anyOf [Cat if kind = Cat, Pet Base if kind = Pet]
//! Cat: {allOf: [Pet, ...]}           ->   Cat:      allOf [Pet Base, ...]
//!                                         Pet Base: {properties}
//! ```

use std::mem::take;
use std::sync::Arc;

use super::hierarchy::{Hierarchy, unalias};
use super::tags::{self, Branch};
use crate::components::components;
use crate::dialect::Flavor;
use crate::front::Resolver;
use crate::graph::stated::{closure, conjunction};
use crate::graph::{DocumentId, Node, NodeId, Place};
use crate::load::Json;
use crate::maps::{HashMap, HashSet, IndexMap, IndexSet};
use crate::report::{Diagnostic, Span};

/// One `discriminator`, with the schemas that it leads to.
pub(super) struct Discriminator {
    holder: NodeId,
    span: Span,
    /// The property that holds the tag.
    pub property: String,
    /// Each tag of `mapping`, with its schema.
    pub mapping: Vec<(String, NodeId)>,
    /// `defaultMapping`: the schema for a missing or unknown tag.
    pub default: Option<NodeId>,
    /// The schemas that have the holder in their `allOf`, at any depth.
    children: IndexSet<NodeId>,
}

/// The discriminators of a graph that is being built.
pub(crate) struct Discriminators {
    /// The schema's own document, which may have children of a parent in another file.
    own: Option<DocumentId>,
    hierarchy: Hierarchy,
    found: Vec<Discriminator>,
    /// How many nodes have been searched.
    searched: usize,
    /// The file name of each document.
    file_names: Vec<String>,
}

impl Discriminators {
    pub fn new(own: Option<DocumentId>) -> Self {
        Self {
            own,
            hierarchy: Hierarchy::default(),
            found: Vec::new(),
            searched: 0,
            file_names: Vec::new(),
        }
    }

    /// Asks for the schemas that the discriminators of new nodes lead to. Returns whether there
    /// were new nodes. `documents` has the flavor and the file name of each document.
    pub fn collect(
        &mut self,
        resolver: &mut dyn Resolver,
        documents: Vec<(Flavor, String)>,
    ) -> bool {
        let new = self.searched..resolver.nodes().len();
        self.searched = new.end;
        let (flavors, file_names): (Vec<_>, _) = documents.into_iter().unzip();
        self.file_names = file_names;
        for id in new.clone().map(NodeId) {
            let node = &resolver.nodes()[id.0];
            if matches!(flavors[node.place.document.0], Flavor::OpenApi(_))
                && let Some(json) = node.source.get("discriminator").cloned()
            {
                let found = self.read(resolver, id, &json);
                self.found.extend(found);
            }
        }
        !new.is_empty()
    }

    fn read(
        &mut self,
        resolver: &mut dyn Resolver,
        mut holder: NodeId,
        json: &Arc<Json>,
    ) -> Option<Discriminator> {
        // In Swagger 2.0, the discriminator is the property's name.
        let Some(property) = json.as_str().or(json.text("propertyName")) else {
            resolver.report(Diagnostic::warning(
                json.span,
                "a discriminator without `propertyName` has no effect",
            ));
            return None;
        };
        let node = &resolver.nodes()[holder.0];
        let has_union = !(node.one_of.is_empty() && node.any_of.is_empty());
        let mut place = node.place.clone();
        // A parent that is itself a child often has the discriminator in its own part of `allOf`.
        let list = place
            .parent()
            .filter(|list| !has_union && list.key().is_some_and(|key| key == "allOf"));
        if let Some(whole) = list.and_then(|list| list.parent()) {
            holder = resolver.schema(whole.clone(), resolver.json(&whole)?);
            place = whole;
        }

        for document in [place.document].into_iter().chain(self.own) {
            self.hierarchy.scan(resolver, document);
        }
        let entries = json
            .get("mapping")
            .into_iter()
            .flat_map(|mapping| mapping.entries());
        let mapping = entries
            .filter_map(|(tag, target)| {
                Some((tag.to_owned(), self.target(resolver, &place, target)?))
            })
            .collect();
        let default = json
            .get("defaultMapping")
            .and_then(|target| self.target(resolver, &place, target));
        let children = self.hierarchy.descendants(&place).into_iter();
        let children = children
            .filter_map(|child| Some(resolver.schema(child.clone(), resolver.json(&child)?)))
            .collect();
        Some(Discriminator {
            holder,
            span: json.span,
            property: property.to_owned(),
            mapping,
            default,
            children,
        })
    }

    /// The schema that a value of `mapping` names: by its key among the components, or by a reference.
    fn target(
        &mut self,
        resolver: &mut dyn Resolver,
        from: &Place,
        value: &Json,
    ) -> Option<NodeId> {
        let text = value.as_str().unwrap_or_default();
        let documents = self.own.into_iter().chain([from.document]);
        let mut tables = documents.flat_map(|document| {
            ["/components/schemas", "/definitions"].map(|table| Place::root(document).join(table))
        });
        let by_name =
            tables.find_map(|table| resolver.json(&table)?.get(text).map(|_| table.child(text)));
        let found = by_name.or_else(|| {
            resolver
                .follow(from, text, value.span)
                .ok()
                .filter(|_| !text.is_empty())
        });
        let Some(place) = found.map(|place| unalias(resolver, place)) else {
            resolver.report(Diagnostic::warning(
                value.span,
                "this entry of the mapping leads nowhere and has no effect",
            ));
            return None;
        };
        // A child in a file of its own may be known through the mapping alone.
        self.hierarchy.add(resolver, &place);
        Some(resolver.schema(place.clone(), resolver.json(&place)?))
    }

    /// The name of a schema: its key among the components, or else in its file, or else its file's.
    fn name(&self, place: &Place) -> String {
        let file = || {
            self.file_names
                .get(place.document.0)?
                .split('.')
                .next()
                .map(str::to_owned)
        };
        let listed = self.hierarchy.names.get(place).cloned();
        listed
            .or(place.key().map(String::from))
            .or_else(file)
            .unwrap_or_default()
    }

    /// Rewrites the holder of each discriminator.
    pub fn lower(mut self, nodes: &mut Vec<Node>, diagnostics: &mut Vec<Diagnostic>) {
        let mut found = take(&mut self.found);
        let mut seen = HashSet::default();
        found.retain(|one| seen.insert(one.holder));
        // Parents are split first, since a child's tags are those that it does not inherit.
        let parents = found.iter().filter(|one| !one.children.is_empty());
        let bases: IndexMap<_, _> = parents
            .map(|one| (one.holder, self.add_base(nodes, one.holder)))
            .collect();
        for one in found.iter().filter(|one| !one.children.is_empty()) {
            inherit_from_bases(nodes, &one.children, &bases);
        }
        // The tags of a union within a union are those of its branches, so inner ones come first.
        let rank = components(nodes.len(), |id| {
            nodes[id].in_place().map(|child| child.0).collect()
        });
        found.sort_by_key(|one| rank[one.holder.0]);
        for one in &found {
            let holder = &nodes[one.holder.0];
            if holder.one_of.is_empty() && holder.any_of.is_empty() && one.children.is_empty() {
                let message = "a discriminator without `oneOf`, `anyOf` or children has no effect";
                diagnostics.push(Diagnostic::warning(one.span, message));
            } else {
                self.lower_one(nodes, one, &bases);
            }
        }
    }

    /// Adds a copy of a parent without its union: what its children build on.
    fn add_base(&self, nodes: &mut Vec<Node>, parent: NodeId) -> NodeId {
        let mut base = nodes[parent.0].clone();
        base.annotations.name = Some(format!("{} Base", self.name(&base.place)));
        base.place = base.place.child("discriminator");
        base.one_of.clear();
        base.any_of.clear();
        base.add_to(nodes)
    }

    fn lower_one(
        &self,
        nodes: &mut Vec<Node>,
        one: &Discriminator,
        bases: &IndexMap<NodeId, NodeId>,
    ) {
        let holder = &mut nodes[one.holder.0];
        let listed = if holder.one_of.is_empty() {
            take(&mut holder.any_of)
        } else {
            take(&mut holder.one_of)
        };
        let holder = holder.clone();
        let mut branches: Vec<_> = listed
            .iter()
            .map(|id| self.listed_branch(nodes, *id))
            .collect();
        let targets: Vec<_> = if listed.is_empty() {
            one.children.iter().copied().chain([one.holder]).collect()
        } else {
            // The specification wants each of these listed, but the mapping says what is meant.
            one.mapping
                .iter()
                .map(|(_, id)| *id)
                .chain(one.default)
                .filter(|id| *id != one.holder)
                .collect()
        };
        let mut known: HashSet<_> = branches
            .iter()
            .flat_map(|branch| branch.schemas.clone())
            .collect();
        for target in targets.into_iter().filter(|target| known.insert(*target)) {
            let name = self.name(&nodes[target.0].place);
            let mut node = holder.derived("discriminator");
            node.place = node.place.child(&name);
            // The descendants of a child are branches here already, so it stands for itself alone.
            let is_family = target == one.holder || one.children.contains(&target);
            node.references
                .push(*bases.get(&target).filter(|_| is_family).unwrap_or(&target));
            branches.push(Branch {
                node,
                name: Some(name),
                schemas: vec![target],
                is_parent: target == one.holder,
            });
        }

        let branches = tags::select(nodes, one, &holder, branches);
        let inherits = |branch: &NodeId| {
            bases
                .get(&one.holder)
                .is_some_and(|base| conjunction(nodes, *branch).contains(base))
        };
        if branches.iter().all(inherits) {
            // Every branch says all that the parent does, so the parent is just their union.
            let source = holder.source.edited(|keywords| {
                keywords.retain(|key, _| !matches!(key.as_str(), "x-rules" | "properties"))
            });
            let mut union = Node::new(holder.place, source, holder.draft);
            union.annotations = holder.annotations;
            union.kinds = holder.kinds;
            nodes[one.holder.0] = union;
        } else if !holder.any_of.is_empty() {
            let mut other = holder.derived("anyOf");
            other.any_of = holder.any_of;
            let other = other.add_to(nodes);
            nodes[one.holder.0].all_of.push(other);
        }
        nodes[one.holder.0].any_of = branches;
    }

    fn listed_branch(&self, nodes: &[Node], id: NodeId) -> Branch {
        // A mapping may name any schema along a chain of references.
        let next = |id: NodeId| nodes[id.0].references.clone();
        let schemas = Vec::from_iter(closure(id, next));
        let name = schemas
            .get(1)
            .map(|target| self.name(&nodes[target.0].place));
        // It is copied, since a reference to the branch must not get its guard.
        Branch {
            node: nodes[id.0].clone(),
            name,
            schemas,
            is_parent: false,
        }
    }
}

/// Makes the `allOf` of each child refer to the base of a parent, and not to its union.
fn inherit_from_bases(
    nodes: &mut [Node],
    children: &IndexSet<NodeId>,
    bases: &IndexMap<NodeId, NodeId>,
) {
    let mut targets = HashMap::default();
    for part in children.iter().flat_map(|child| &nodes[child.0].all_of) {
        let chain = closure(*part, |id| nodes[id.0].references.clone());
        if let Some(base) = chain.iter().skip(1).find_map(|id| bases.get(id)) {
            targets.insert(*part, *base);
        }
    }
    for (part, base) in targets {
        nodes[part.0].references = vec![base];
    }
}
