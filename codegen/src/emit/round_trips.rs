//! The round-trip tests, under the setting `tests`. Each is one call into the test kit.

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::graph::{Kinds, NodeId, Root};
use schemabind_model::maps::HashMap;

use super::Emitter;
use super::values::index;
use crate::names::{Namespace, ident, snake};
use crate::settings::Settings;
use crate::shape::types::operation::{Operation, Part};
use crate::shape::types::{Body, Ty, TypeId};

impl Emitter<'_> {
    /// Adds a module of tests to the machinery of each root that asks for them, and gives what all of them share.
    pub(super) fn round_trips(
        &self,
        settings: &Settings,
        order: &[TypeId],
        machinery: &mut [Vec<TokenStream>],
    ) -> Option<TokenStream> {
        if !settings.schemas.iter().any(|schema| schema.options.tests) {
            return None;
        }
        // Of the types with one origin, the one for all its values comes first.
        let mut types = HashMap::default();
        for &id in order
            .iter()
            .filter(|id| !matches!(self.types[**id].body, Body::Part(_)))
        {
            if let [node] = self.types[id].values.all[..] {
                types.entry(node).or_insert(id);
            }
        }
        let rounds = self.types.holding(|ty| *ty.innermost() == Ty::Float);
        let converts = self.types.holding(Ty::is_foreign);
        let mut count = 0;
        let mut modules = Namespace::default();
        for (position, root) in self.graph.roots.iter().enumerate() {
            let schema = &settings.schemas[root.schema];
            let mut names = Namespace::default();
            let test = |(node, id): (NodeId, TypeId)| {
                let name = ident(&names.claim(&[snake(&self.types[id].name)]));
                let path = self.path(id, None);
                let root = std::iter::once(&schema.module).chain(&root.module);
                let location = self.graph.location(node);
                let lacks_null =
                    (self.facts.possible(node) - self.types[id].values.kinds).meets(Kinds::NULL);
                let flags = [
                    ("tolerant", self.types[id].is_tolerant),
                    ("lacks_null", lacks_null),
                    ("rounds", rounds.contains(&id)),
                    ("converts", converts.contains(&id)),
                ];
                let flags = flags
                    .iter()
                    .filter(|(_, is_set)| *is_set)
                    .map(|(flag, _)| ident(flag));
                quote! {
                    #[test]
                    fn #name() {
                        super::ROUND_TRIPS.test::<super::#path>(::schemabind_testkit::Subject {
                            root: &[#(#root),*],
                            location: #location,
                            #(#flags: true,)*
                            ..Default::default()
                        });
                    }
                }
            };
            let subjects = self.subjects(root, &types).filter(|_| schema.options.tests);
            let mut tests: Vec<_> = subjects.map(test).collect();
            for operation in self
                .operations_in(position)
                .filter(|_| schema.options.tests)
            {
                let name = ident(&names.claim(&[format!("operation_{}", operation.name)]));
                let root = std::iter::once(&schema.module).chain(&root.module);
                let call = self.operation_test(operation, &quote!(&[#(#root),*]));
                tests.push(quote!(#[test] fn #name() { #call }));
            }
            if !tests.is_empty() {
                count += tests.len();
                let path = self.types.modules[position].path.join("_");
                let name = ident(&modules.claim(&[snake(&format!("{path} round trips"))]));
                machinery[position].push(quote!(#[cfg(test)] mod #name { #(#tests)* }));
            }
        }
        let (path, count) = (&settings.path_in_crate, index(count));
        Some(quote! {
            #[cfg(test)]
            static ROUND_TRIPS: ::schemabind_testkit::RoundTrips =
                ::schemabind_testkit::RoundTrips::new(env!("CARGO_MANIFEST_DIR"), #path, #count);
        })
    }

    /// The body of the test of an operation in `root`.
    fn operation_test(&self, operation: &Operation, root: &TokenStream) -> TokenStream {
        let messages = std::iter::once(&operation.request)
            .chain(operation.responses.iter().map(|it| &it.parts));
        let locations = messages.map(|parts| {
            let location = |part: &Part| {
                part.node
                    .map(|node| self.graph.location(node))
                    .unwrap_or_default()
            };
            let locations = parts.iter().map(location);
            quote!(&[#(#locations),*])
        });
        let module = self.operation_path(operation);
        let name = &operation.described.name;
        quote! {
            super::ROUND_TRIPS.test_operation(#root, #name, &|samples| {
                super::round_trip::<super::#module::Request>(&[#(#locations),*], samples)
            });
        }
    }

    /// The nodes to test, with their types: the root, and each definition that it does not use.
    fn subjects(
        &self,
        root: &Root,
        types: &HashMap<NodeId, TypeId>,
    ) -> impl Iterator<Item = (NodeId, TypeId)> {
        let whole = root.node.filter(|node| types.contains_key(node));
        let used = whole.map(|node| self.graph.reachable([node]));
        let definitions = root.definitions.iter().copied();
        let unused = definitions.filter(move |id| used.as_ref().is_none_or(|used| !used[id.0]));
        whole
            .into_iter()
            .chain(unused)
            .filter_map(|node| Some((node, *types.get(&node)?)))
    }
}
