//! Writes a node of the graph back as a self-contained 2020-12 schema.

use std::collections::BTreeMap;

use schemabind::{Map, Value, json};

use crate::graph::{Draft, Edge, Graph, Kinds, Node, NodeId};
use crate::load::pointer_segments;
use crate::maps::{HashSet, IndexMap, IndexSet};

const ANNOTATIONS: [&str; 8] = [
    "title",
    "description",
    "default",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
    "format",
];

/// Who will read a bundle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// People and tools: annotations stay, and draft 4's `integer` becomes that of 2020-12.
    Tool,
    /// A validator that asserts every `format`: it gets the graph's verdicts exactly.
    Validator,
}

/// The schema of `node`, with all that it refers to under `$defs`.
pub fn bundle(graph: &Graph, node: NodeId, reader: Reader) -> Value {
    let mut bundler = Bundler::new(graph, [], reader, "#/$defs/");
    let (root, mut pending) = bundler.write(node);
    let mut definitions = Map::new();
    while let Some(id) = pending.pop() {
        if !definitions.contains_key(bundler.name(id)) {
            let (schema, referred) = bundler.write(id);
            definitions.insert(bundler.name(id).to_owned(), schema);
            pending.extend(referred);
        }
    }
    let mut whole = json!({"$schema": "https://json-schema.org/draft/2020-12/schema"});
    match root {
        Value::Object(keywords) => keywords
            .into_iter()
            .for_each(|(keyword, value)| whole[keyword] = value),
        Value::Bool(false) => whole["not"] = json!({}),
        _ => {}
    }
    if !definitions.is_empty() {
        definitions.sort_keys();
        whole["$defs"] = definitions.into();
    }
    whole
}

/// Writes nodes one by one. A node that is referred to, or used twice, is written as a reference.
pub struct Bundler<'g> {
    graph: &'g Graph,
    reader: Reader,
    prefix: &'g str,
    names: BTreeMap<NodeId, String>,
    referred: Vec<NodeId>,
    embedded: usize,
}

impl<'g> Bundler<'g> {
    /// `named` are definitions in any case. A reference is `prefix` and then a name.
    pub fn new(
        graph: &'g Graph,
        named: impl IntoIterator<Item = (NodeId, String)>,
        reader: Reader,
        prefix: &'g str,
    ) -> Self {
        let mut uses = vec![0; graph.nodes.len()];
        for node in &graph.nodes {
            for child in node.children().iter().chain(&node.references) {
                uses[child.0] += 1;
            }
        }
        let shared = graph.ids().filter(|id| uses[id.0] > 1);
        let shared = shared.map(|id| (id, plain_name(graph, id)));
        let (mut names, mut taken) = (BTreeMap::new(), HashSet::default());
        for (id, name) in named.into_iter().chain(shared) {
            names.entry(id).or_insert_with(|| {
                let (mut free, mut number) = (name.clone(), 1);
                while !taken.insert(free.clone()) {
                    number += 1;
                    free = format!("{name}{number}");
                }
                free
            });
        }
        Self {
            graph,
            reader,
            prefix,
            names,
            referred: Vec::new(),
            embedded: 0,
        }
    }

    /// The name of a node that is written as a reference.
    pub fn name(&self, id: NodeId) -> &str {
        &self.names[&id]
    }

    /// The schema of a node, and the definitions that it refers to.
    pub fn write(&mut self, id: NodeId) -> (Value, Vec<NodeId>) {
        (self.body(id), std::mem::take(&mut self.referred))
    }

    /// The same for a node inside another schema: a reference to it, if it is a definition.
    pub fn mention(&mut self, id: NodeId) -> (Value, Vec<NodeId>) {
        (self.subschema(id), std::mem::take(&mut self.referred))
    }

    fn address(&mut self, id: NodeId) -> Value {
        self.referred.push(id);
        format!("{}{}", self.prefix, self.name(id)).into()
    }

    fn subschema(&mut self, id: NodeId) -> Value {
        if self.names.contains_key(&id) {
            json!({"$ref": self.address(id)})
        } else {
            self.body(id)
        }
    }

    fn body(&mut self, id: NodeId) -> Value {
        let graph = self.graph;
        let node = &graph[id];
        if node.kinds.is_empty() {
            return false.into();
        }
        let mut keywords = Map::new();
        let annotations = ANNOTATIONS.iter().filter(|_| self.reader == Reader::Tool);
        for &keyword in annotations {
            let written = node.source.get(keyword);
            keywords.extend(written.map(|json| (keyword.to_owned(), json.to_value())));
        }
        for (keyword, value) in assertions(graph, node) {
            keywords.insert(keyword.to_owned(), value);
        }
        for (keyword, value) in self.applicators(node) {
            keywords.insert(keyword.to_owned(), value);
        }
        if keywords.is_empty() {
            true.into()
        } else {
            keywords.into()
        }
    }

    fn applicators(&mut self, node: &Node) -> Vec<(&'static str, Value)> {
        let mut found = Vec::new();
        let mut references = node.references.iter();
        found.extend(references.next().map(|id| ("$ref", self.address(*id))));
        let mut all: Vec<_> = (references.chain(&node.all_of))
            .map(|id| self.subschema(*id))
            .collect();
        if self.reader == Reader::Validator && node.kinds & Kinds::NUMBER == Kinds::PLAIN_INTEGER {
            self.embedded += 1;
            all.push(json!({
                "$schema": "http://json-schema.org/draft-04/schema#",
                "$id": format!("urn:schemabind:draft-4:{}", self.embedded),
                "type": node.kinds.names(),
            }));
        }
        if let Some(contains) = node.contains {
            let mut counted = vec![("contains", self.subschema(contains))];
            let least = Some(node.min_contains).filter(|least| *least != 1);
            counted.extend(least.map(|least| ("minContains", least.into())));
            counted.extend(node.max_contains.map(|most| ("maxContains", most.into())));
            let hides = |node: &Node| node.unevaluated_items.is_some();
            // Only from 2020-12 on does `contains` evaluate items; `not` drops what it evaluated.
            if node.draft < Draft::V2020 && self.graph.nodes.iter().any(hides) {
                all.push(json!({"not": {"not": Value::from_iter(counted)}}));
            } else {
                found.extend(counted);
            }
        }
        found.extend((!all.is_empty()).then(|| ("allOf", all.into())));

        let mut lists = IndexMap::<_, Vec<Value>>::default();
        let mut tables = IndexMap::<_, IndexMap<&str, Value>>::default();
        for (edge, id) in node.edges() {
            let key = match edge {
                Edge::Reference | Edge::AllOf(_) | Edge::Contains => continue,
                Edge::AnyOf(_) | Edge::OneOf(_) | Edge::PrefixItem(_) => {
                    lists
                        .entry(edge.keyword())
                        .or_default()
                        .push(self.subschema(id));
                    continue;
                }
                Edge::Property(name) | Edge::DependentSchema(name) => name,
                Edge::PatternProperty(pattern) => self.graph[pattern].source(),
                _ => {
                    found.push((edge.keyword(), self.subschema(id)));
                    continue;
                }
            };
            let schema = self.subschema(id);
            // `dependencies` and `dependentSchemas` may both name one property.
            let entry = tables.entry(edge.keyword()).or_default().entry(key);
            entry
                .and_modify(|first| *first = json!({"allOf": [first.take(), schema.clone()]}))
                .or_insert(schema);
        }
        found.extend(
            lists
                .into_iter()
                .map(|(keyword, list)| (keyword, list.into())),
        );
        found.extend(
            tables
                .into_iter()
                .map(|(keyword, table)| (keyword, Value::from_iter(table))),
        );
        found
    }
}

/// The keywords of a node that hold no subschema, as 2020-12 writes them.
pub fn assertions(graph: &Graph, node: &Node) -> impl Iterator<Item = (&'static str, Value)> {
    let kinds = (node.kinds != Kinds::ANY).then(|| match node.kinds.names()[..] {
        [name] => json!(name),
        ref names => json!(names),
    });
    let least = |count: u64| (count > 0).then(|| count.into());
    let most = |count: Option<u64>| count.map(Value::from);
    let number = |number: &Option<_>| number.map(Value::Number);
    let mut dependents = BTreeMap::<_, IndexSet<_>>::new();
    for (name, needed) in &node.dependent_required {
        dependents.entry(name).or_default().extend(needed);
    }
    let dependents = (!dependents.is_empty()).then(|| {
        let entries = dependents.into_iter();
        let entries = entries.map(|(name, needed)| (name, json!(Vec::from_iter(needed))));
        Value::from_iter(entries)
    });
    let pattern = node.pattern.map(|pattern| graph[pattern].source().into());
    let required = (!node.required.is_empty()).then(|| json!(node.required));
    [
        ("type", kinds),
        ("const", node.constant.clone()),
        ("enum", node.allowed.clone().map(Value::Array)),
        ("minimum", number(&node.minimum)),
        ("exclusiveMinimum", number(&node.exclusive_minimum)),
        ("maximum", number(&node.maximum)),
        ("exclusiveMaximum", number(&node.exclusive_maximum)),
        ("multipleOf", number(&node.multiple_of)),
        ("minLength", least(node.min_length)),
        ("maxLength", most(node.max_length)),
        ("pattern", pattern),
        ("format", node.format.as_ref().map(Value::from)),
        ("minItems", least(node.min_items)),
        ("maxItems", most(node.max_items)),
        ("uniqueItems", node.unique_items.then_some(true.into())),
        ("required", required),
        ("minProperties", least(node.min_properties)),
        ("maxProperties", most(node.max_properties)),
        ("dependentRequired", dependents),
    ]
    .into_iter()
    .filter_map(|(keyword, value)| Some((keyword, value?)))
}

/// A node's given name or the last segment of its place, in characters that need no escape in a reference.
pub fn plain_name(graph: &Graph, id: NodeId) -> String {
    let place = &graph[id].place;
    let file = graph.documents[place.document.0].split('.').next();
    let last = pointer_segments(&place.pointer).next_back();
    let given = graph[id].annotations.name.as_deref();
    let name = given
        .or(last.as_deref())
        .or(file)
        .filter(|name| !name.is_empty());
    let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.');
    name.unwrap_or("schema").replace(|c| !plain(c), "_")
}
