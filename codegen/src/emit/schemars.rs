//! `schemars::JsonSchema` for every type: each gives back the subschemas that it stands for.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use schemabind_model::{Value, json};

use super::Emitter;
use super::values::json_text;
use crate::shape::types::{Body, Declaration, TypeId, ValueSet};
use schemabind_model::bundle::{Bundler, Reader};
use schemabind_model::graph::{Kinds, NodeId};

/// The runtime turns a reference that starts with this into one that the user's generator made.
const REFERENCE: &str = "schemabind:";

/// A schema, and the nodes that it refers to.
type Written = (Value, Vec<NodeId>);

impl Emitter<'_> {
    /// The impls, and a private type for each definition that has no type of its own.
    pub(super) fn json_schemas(&self, order: &[TypeId]) -> Vec<TokenStream> {
        let mut types = order.to_vec();
        types.retain(|id| self.has_json_schema(&self.types[*id]));
        let mut printer = SchemaPrinter::new(self, &types);
        for id in types {
            printer.declared_type(id);
        }
        while let Some(node) = printer.pending.pop() {
            printer.private_type(node);
        }
        printer.items
    }

    pub(super) fn has_json_schema(&self, declared: &Declaration) -> bool {
        self.types.modules[declared.module].schemars && !matches!(declared.body, Body::Part(_))
    }

    /// The node whose values are exactly those of `values`.
    fn sole_node(&self, values: &ValueSet) -> Option<NodeId> {
        let narrows = !self.facts.possible_in_all(&values.all).within(values.kinds);
        match (&values.all[..], &values.any[..], narrows) {
            ([only], [], false) => Some(*only),
            _ => None,
        }
    }

    /// The schema of `values` that no one node stands for.
    fn composed(&self, bundler: &mut Bundler, values: &ValueSet) -> Written {
        let mut referred = Vec::new();
        let kinds = values.kinds & self.facts.possible_in_all(&values.all);
        let mut schema = match kinds.names()[..] {
            _ if kinds == Kinds::ANY => json!({}),
            [] => json!({"not": {}}),
            [name] => json!({"type": name}),
            ref names => json!({"type": (names.to_vec())}),
        };
        for (keyword, nodes) in [("allOf", &values.all), ("anyOf", &values.any)] {
            let (schemas, more): (Vec<_>, Vec<_>) =
                nodes.iter().map(|id| bundler.mention(*id)).unzip();
            referred.extend(more.into_iter().flatten());
            if !schemas.is_empty() {
                schema = schema.with(keyword, schemas);
            }
        }
        (schema, referred)
    }
}

struct SchemaPrinter<'p> {
    emitter: &'p Emitter<'p>,
    bundler: Bundler<'p>,
    /// The type that stands for exactly the values of a node.
    typed: BTreeMap<NodeId, TypeId>,
    /// The other nodes that a schema refers to. schemars refers only to types, so each gets a private one.
    untyped: BTreeSet<NodeId>,
    /// Those of them whose type is not printed yet.
    pending: Vec<NodeId>,
    items: Vec<TokenStream>,
}

impl<'p> SchemaPrinter<'p> {
    fn new(emitter: &'p Emitter<'p>, types: &[TypeId]) -> Self {
        let mut typed = BTreeMap::new();
        for &id in types {
            if let Some(node) = emitter.sole_node(&emitter.types[id].values) {
                typed.entry(node).or_insert(id);
            }
        }
        let named = typed
            .iter()
            .map(|(node, id)| (*node, emitter.types[*id].name.clone()));
        Self {
            emitter,
            bundler: Bundler::new(emitter.graph, named, Reader::Tool, REFERENCE),
            typed,
            untyped: BTreeSet::new(),
            pending: Vec::new(),
            items: Vec::new(),
        }
    }

    fn declared_type(&mut self, id: TypeId) {
        let emitter = self.emitter;
        let declared = &emitter.types[id];
        let written = match emitter.sole_node(&declared.values) {
            Some(node) => self.bundler.write(node),
            None => emitter.composed(&mut self.bundler, &declared.values),
        };
        self.implement(&emitter.path(id, None), &declared.name, written);
    }

    fn private_type(&mut self, node: NodeId) {
        let written = self.bundler.write(node);
        let ty = self.path(node);
        let name = self.bundler.name(node).to_owned();
        self.items.push(quote!(enum #ty {}));
        self.implement(&ty, &name, written);
    }

    fn implement(&mut self, ty: &TokenStream, name: &str, (schema, referred): Written) {
        let referred = BTreeSet::from_iter(referred);
        for &node in &referred {
            if !self.typed.contains_key(&node) && self.untyped.insert(node) {
                self.pending.push(node);
            }
        }
        let names = referred.iter().map(|node| self.bundler.name(*node));
        let paths = referred.iter().map(|node| self.path(*node));
        let text = json_text(&schema);
        let item = quote!(json_schema!(#ty, #name, #text, [#((#names, #paths)),*]););
        self.items.push(item);
    }

    /// The type through which a schema refers to `node`.
    fn path(&self, node: NodeId) -> TokenStream {
        match self.typed.get(&node) {
            Some(id) => self.emitter.path(*id, None),
            None => format_ident!("Definition{}", node.0).into_token_stream(),
        }
    }
}
