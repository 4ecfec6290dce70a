//! `schemars::JsonSchema` for every type: each gives back the subschemas that it stands for.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use schemabind::{Value, json};

use super::values::json_text;
use super::{Api, ApiItem, Emitter};
use crate::shape::types::{Body, Declaration, TypeId, ValueSet};
use schemabind_model::bundle::{Bundler, Reader};
use schemabind_model::graph::{Kinds, NodeId};

/// The runtime turns a reference that starts with this into one that the user's generator made.
const REFERENCE: &str = "schemabind:";

impl Emitter<'_> {
    /// The impls, and a private type for each definition that has no type of its own.
    pub(super) fn json_schemas(&self, order: &[TypeId]) -> Vec<TokenStream> {
        let types = || (order.iter().copied()).filter(|id| self.has_json_schema(&self.types[*id]));
        let mut typed = BTreeMap::new();
        for id in types() {
            if let Some(node) = self.sole_node(&self.types[id].values) {
                typed.entry(node).or_insert(id);
            }
        }
        let named = typed
            .iter()
            .map(|(node, id)| (*node, self.types[*id].name.clone()));
        let mut bundler = Bundler::new(self.graph, named, Reader::Tool, REFERENCE);
        let path = |node: NodeId| match typed.get(&node) {
            Some(id) => self.path(*id, None),
            None => {
                let name = format_ident!("Definition{}", node.0);
                quote!(#name)
            }
        };
        let mut untyped = BTreeSet::new();
        let mut implement = |bundler: &Bundler,
                             ty: TokenStream,
                             name: &str,
                             (schema, referred): (Value, Vec<NodeId>)| {
            let referred = BTreeSet::from_iter(referred);
            let fresh = referred
                .iter()
                .filter(|node| !typed.contains_key(node) && untyped.insert(**node));
            let fresh: Vec<_> = fresh.copied().collect();
            let names = referred.iter().map(|node| bundler.name(*node));
            let paths = referred.iter().map(|node| path(*node));
            let text = json_text(&schema);
            let item = quote!(json_schema!(#ty, #name, #text, [#((#names, #paths)),*]););
            (item, fresh)
        };

        let (mut items, mut pending) = (Vec::new(), Vec::new());
        for id in types() {
            let declared = &self.types[id];
            let written = match self.sole_node(&declared.values) {
                Some(node) => bundler.write(node),
                None => self.composed(&mut bundler, &declared.values),
            };
            let (item, fresh) = implement(&bundler, self.path(id, None), &declared.name, written);
            items.push(item);
            pending.extend(fresh);
        }
        while let Some(node) = pending.pop() {
            let (written, ty) = (bundler.write(node), path(node));
            items.push(quote!(enum #ty {}));
            let (item, fresh) = implement(&bundler, ty, bundler.name(node), written);
            items.push(item);
            pending.extend(fresh);
        }
        items
    }

    fn has_json_schema(&self, declared: &Declaration) -> bool {
        self.types.modules[declared.module].schemars && !matches!(declared.body, Body::Part(_))
    }

    /// Adds the impls to the listing of the public interface.
    pub fn list_json_schemas(&self, api: &mut Api) {
        let types = self.types.declarations.iter();
        for declared in types.filter(|declared| self.has_json_schema(declared)) {
            let path = format!(
                "{}::{}: JsonSchema",
                self.types.modules[declared.module], declared.name
            );
            let item = ApiItem {
                signature: "impl".to_owned(),
                location: declared
                    .origin
                    .map(|id| self.graph.location(id))
                    .unwrap_or_default(),
                addition_breaks: false,
            };
            api.items.insert(path, item);
        }
    }

    /// The node whose values are exactly those of `subject`.
    fn sole_node(&self, subject: &ValueSet) -> Option<NodeId> {
        let narrows = !self
            .facts
            .possible_in_all(&subject.all)
            .within(subject.kinds);
        match (&subject.all[..], &subject.any[..], narrows) {
            ([only], [], false) => Some(*only),
            _ => None,
        }
    }

    fn composed(&self, bundler: &mut Bundler, subject: &ValueSet) -> (Value, Vec<NodeId>) {
        let (mut schema, mut referred) = (json!({}), Vec::new());
        let kinds = subject.kinds & self.facts.possible_in_all(&subject.all);
        match kinds.names()[..] {
            _ if kinds == Kinds::ANY => {}
            [] => schema["not"] = json!({}),
            [name] => schema["type"] = json!(name),
            ref names => schema["type"] = json!(names),
        }
        for (keyword, nodes) in [("allOf", &subject.all), ("anyOf", &subject.any)] {
            let (schemas, more): (Vec<_>, Vec<_>) =
                nodes.iter().map(|id| bundler.mention(*id)).unzip();
            referred.extend(more.into_iter().flatten());
            if !schemas.is_empty() {
                schema[keyword] = schemas.into();
            }
        }
        (schema, referred)
    }
}
