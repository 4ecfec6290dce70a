//! Writes a node of the graph back as a self-contained 2020-12 schema.

use std::collections::BTreeMap;

use crate::value::Members;
use crate::{Value, json};

use crate::graph::{Draft, Edge, Graph, Kinds, Node, NodeId};
use crate::maps::{HashMap, HashSet, IndexMap, IndexSet};

/// The keywords that are copied from the source for [`Reader::Tool`].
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

type Keywords = Vec<(&'static str, Value)>;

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
    let mut definitions = Members::default();
    while let Some(id) = pending.pop() {
        if !definitions.contains_key(bundler.name(id)) {
            let (schema, referred) = bundler.write(id);
            definitions.insert(bundler.name(id).to_owned(), schema);
            pending.extend(referred);
        }
    }
    let draft = json!("https://json-schema.org/draft/2020-12/schema");
    let mut whole = Members::from_iter([("$schema".to_owned(), draft)]);
    match root {
        Value::Object(keywords) => whole.extend(keywords),
        Value::Bool(false) => whole.extend([("not".to_owned(), json!({}))]),
        _ => {}
    }
    if !definitions.is_empty() {
        definitions.sort_keys();
        whole.insert("$defs".to_owned(), definitions.into());
    }
    whole.into()
}

/// Writes nodes one by one. A node that is referred to, or used twice, is written as a reference.
pub struct Bundler<'g> {
    graph: &'g Graph,
    reader: Reader,
    prefix: &'g str,
    /// The nodes that are written as references.
    names: BTreeMap<NodeId, String>,
    /// Those among them that the schema being written refers to.
    referred: Vec<NodeId>,
    /// How many draft 4 schemas have been embedded. Each needs an `$id` of its own.
    embedded: usize,
    has_unevaluated_items: bool,
}

impl<'g> Bundler<'g> {
    /// `named` are definitions in any case. A reference is `prefix` and then a name.
    pub fn new(
        graph: &'g Graph,
        named: impl IntoIterator<Item = (NodeId, String)>,
        reader: Reader,
        prefix: &'g str,
    ) -> Self {
        let shared = shared_nodes(graph).map(|id| (id, plain_name(graph, id)));
        Self {
            graph,
            reader,
            prefix,
            names: unique_names(named.into_iter().chain(shared)),
            referred: Vec::new(),
            embedded: 0,
            has_unevaluated_items: graph
                .nodes
                .iter()
                .any(|node| node.unevaluated_items.is_some()),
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
            json!({"$ref": (self.address(id))})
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
        let mut keywords = Members::default();
        let annotations = ANNOTATIONS.iter().filter(|_| self.reader == Reader::Tool);
        for &keyword in annotations {
            let written = node.source.get(keyword);
            keywords.extend(written.map(|json| (keyword.to_owned(), json.to_value())));
        }
        let judging = assertions(graph, node).chain(self.applicators(node));
        keywords.extend(judging.map(|(keyword, value)| (keyword.to_owned(), value)));
        if keywords.is_empty() {
            true.into()
        } else {
            keywords.into()
        }
    }

    /// The keywords of a node that hold subschemas.
    fn applicators(&mut self, node: &Node) -> Keywords {
        let mut found = Vec::new();
        // A schema has one `$ref`, so any further reference becomes a part of `allOf`.
        let mut references = node.references.iter();
        found.extend(references.next().map(|id| ("$ref", self.address(*id))));
        let parts = references.chain(&node.all_of);
        let mut all_of: Vec<_> = parts.map(|id| self.subschema(*id)).collect();
        all_of.extend(self.draft_4_integer(node));
        let contains = self.contains(node);
        if !contains.is_empty() && node.draft < Draft::V2020 && self.has_unevaluated_items {
            // Only from 2020-12 on does `contains` evaluate items; `not` drops what it evaluated.
            all_of.push(json!({"not": {"not": (Value::from_iter(contains))}}));
        } else {
            found.extend(contains);
        }
        found.extend((!all_of.is_empty()).then(|| ("allOf", all_of.into())));
        found.extend(self.other_applicators(node));
        found
    }

    /// 2020-12 cannot refuse `2.0` as an integer, so a validator gets a draft 4 schema that does.
    fn draft_4_integer(&mut self, node: &Node) -> Option<Value> {
        if self.reader != Reader::Validator || node.kinds & Kinds::NUMBER != Kinds::PLAIN_INTEGER {
            return None;
        }
        self.embedded += 1;
        Some(json!({
            "$schema": "http://json-schema.org/draft-04/schema#",
            "$id": (format!("urn:schemabind:draft-4:{}", self.embedded)),
            "type": (node.kinds.names()),
        }))
    }

    /// `contains` with its two limits.
    fn contains(&mut self, node: &Node) -> Keywords {
        let Some(contains) = node.contains else {
            return Vec::new();
        };
        let mut found = vec![("contains", self.subschema(contains))];
        found.extend((node.min_contains != 1).then(|| ("minContains", node.min_contains.into())));
        found.extend(node.max_contains.map(|most| ("maxContains", most.into())));
        found
    }

    /// The keywords that are written just as their edges are.
    fn other_applicators(&mut self, node: &Node) -> Keywords {
        let mut found = Vec::new();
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
                .and_modify(|first| {
                    *first = json!({"allOf": [(std::mem::take(first)), (schema.clone())]})
                })
                .or_insert(schema);
        }
        for (keyword, list) in lists {
            found.push((keyword, list.into()));
        }
        for (keyword, table) in tables {
            found.push((keyword, Value::from_iter(table)));
        }
        found
    }
}

/// The nodes that are referred to, or that have two holders.
fn shared_nodes(graph: &Graph) -> impl Iterator<Item = NodeId> {
    let mut uses = vec![0; graph.nodes.len()];
    for (edge, child) in graph.nodes.iter().flat_map(Node::edges) {
        uses[child.0] += if edge == Edge::Reference { 2 } else { 1 };
    }
    graph.ids().filter(move |id| uses[id.0] > 1)
}

/// The first name that each node asks for, with a number after it if another node has it already.
fn unique_names(wanted: impl Iterator<Item = (NodeId, String)>) -> BTreeMap<NodeId, String> {
    let mut names = BTreeMap::new();
    let mut taken = HashSet::default();
    let mut last_number: HashMap<String, usize> = HashMap::default();
    for (id, name) in wanted {
        names.entry(id).or_insert_with(|| {
            let number = last_number.entry(name.clone()).or_insert(1);
            let mut free = name.clone();
            while !taken.insert(free.clone()) {
                *number += 1;
                free = format!("{name}{number}");
            }
            free
        });
    }
    names
}

/// The keywords of a node that hold no subschema, as 2020-12 writes them.
pub fn assertions(graph: &Graph, node: &Node) -> impl Iterator<Item = (&'static str, Value)> {
    let kinds = (node.kinds != Kinds::ANY).then(|| match node.kinds.names()[..] {
        [name] => json!(name),
        ref names => json!(names.to_vec()),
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
    let required = (!node.required.is_empty()).then(|| json!(Vec::from_iter(&node.required)));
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
        ("format", node.format.as_ref().map(|it| json!(&it.name))),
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
    let last = place.key();
    let given = graph[id].annotations.name.as_deref();
    let name = given
        .or(last.as_deref())
        .or(file)
        .filter(|name| !name.is_empty());
    let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.');
    name.unwrap_or("schema").replace(|c| !plain(c), "_")
}
