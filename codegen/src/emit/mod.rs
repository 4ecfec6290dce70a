//! Turns the types and the graph into Rust source.
//!
//! The output has two halves. The *declarations* are what users read: a module of types for each
//! schema. The *machinery* is one private module with the checks, readers and writers.

mod accessors;
mod api;
mod builders;
mod checks;
mod condition;
mod conversions;
mod declarations;
mod defaults;
mod docs;
mod files;
mod impls;
mod kube;
mod listed;
mod machinery;
mod methods;
mod operations;
mod owners;
pub(crate) mod patterns;
mod prelude;
mod presets;
mod print;
mod read;
mod round_trips;
mod rules;
mod schemars;
mod text;
mod types;
mod values;
mod wide;
mod write;

use proc_macro2::TokenStream;
use quote::quote;

use accessors::CommonByType;
pub use api::{Api, ApiItem};
#[cfg(feature = "typify")]
pub(crate) use files::add_module;
pub use files::is_machinery;
use impls::{Applying, Impl};
use machinery::Machinery;
use prelude::Prelude;
pub(crate) use rules::Functions;

use crate::output::OutputFile;
use crate::settings::Settings;
use crate::shape::types::{Body, Declaration, TypeId, Types};
use crate::words::Words;
use schemabind_model::facts::{Facts, Secrecy};
use schemabind_model::graph::Graph;
use schemabind_model::maps::HashSet;

pub(crate) struct Emitter<'a> {
    pub graph: &'a Graph,
    facts: &'a Facts<'a>,
    pub types: &'a Types,
    functions: &'a Functions,
    is_single_file: bool,
    /// For each node, whether there are rules at or under it.
    reaches_rule: Vec<bool>,
    /// For each module, how it writes `Option` and its like.
    preludes: Vec<Prelude>,
    /// The same for the machinery.
    plain_prelude: Prelude,
    secrecy: Secrecy,
    /// For each type, the subschemas with secrets that other branches of a union apply in its place.
    beside: Vec<Applying>,
    /// For each union, the properties that get an accessor.
    common_properties: CommonByType,
}

impl<'a> Emitter<'a> {
    pub fn new(
        facts: &'a Facts<'a>,
        types: &'a Types,
        functions: &'a Functions,
        is_single_file: bool,
    ) -> Self {
        let declarations = types.declarations.iter();
        let names: HashSet<_> = declarations
            .map(|ty| (ty.module, ty.name.as_str()))
            .collect();
        let prelude = |module| Prelude::new(|name| names.contains(&(module, name)));
        let graph = facts.graph;
        let mut emitter = Self {
            graph,
            facts,
            types,
            functions,
            is_single_file,
            reaches_rule: graph.reaching(graph.ids().filter(|id| !graph[*id].rules.is_empty())),
            preludes: (0..types.modules.len()).map(prelude).collect(),
            plain_prelude: Prelude::plain(),
            secrecy: Secrecy::new(graph),
            beside: Vec::new(),
            common_properties: CommonByType::default(),
        };
        emitter.common_properties = emitter.find_all_common();
        emitter.beside = emitter.find_secrets_beside();
        emitter
    }

    /// The generated files. The words that they use are added to `words`.
    pub fn files(&self, settings: &Settings, words: &mut Words) -> syn::Result<Vec<OutputFile>> {
        let order = self.order();
        let runtime = settings.runtime.as_deref().map(types::from_settings);
        let runtime = runtime.map(|path| quote!(use #path as schemabind;));

        let start = runtime
            .clone()
            .map(|item| print::formatted([item]))
            .transpose()?;
        let mut declarations = vec![Vec::from_iter(start); self.types.modules.len()];
        let Machinery {
            mut shared,
            modules: mut machinery,
        } = self.machinery(&order, words);
        for &id in &order {
            let module = self.types[id].module;
            let impls = self.impls(id);
            // Tokens take twenty times the memory of their text, so each type is printed at once.
            declarations[module].push(print::formatted([self.items(id, &impls)])?);
            machinery[module].extend(impls.into_iter().map(|own| own.tokens));
            machinery[module].extend(self.kube_impls(id));
        }
        for (module, declarations) in declarations.iter_mut().enumerate() {
            declarations.extend(self.operations(module, runtime.as_ref())?);
        }
        if self.types.modules.iter().any(|module| module.schemars) {
            shared.extend(self.json_schemas(&order));
        }
        shared.extend(self.round_trips(settings, &order, &mut machinery));
        let version = env!("CARGO_PKG_VERSION");
        let features = crate::features::of_runtime(self.graph, settings).into_iter();
        let needs = features.map(|name| quote::format_ident!("__needs_{}", name.replace('-', "_")));
        let words = words.declaration();
        let http = (!self.types.operations.is_empty()).then(|| {
            quote!(
                use schemabind_http::private::*;
            )
        });
        let start = quote! {
            #runtime
            schemabind::private::generated_by!(#version);
            #(schemabind::#needs!();)*
            use schemabind::private::*;
            #http
            #words
        };
        shared.insert(0, start);

        let print_machinery = |items| {
            if settings.unformatted_machinery {
                Ok(print::unformatted(items))
            } else {
                print::formatted(items)
            }
        };
        let mut modules = Vec::new();
        for (module, (declarations, machinery)) in
            declarations.into_iter().zip(machinery).enumerate()
        {
            modules.push(files::ModuleText {
                path: self.module_path(module),
                declarations: declarations.join("\n"),
                machinery: print_machinery(machinery)?,
            });
        }
        let shared = print_machinery(shared)?;
        if !self.is_single_file {
            return Ok(files::project(&modules, &shared));
        }
        let root = order.first().map_or("", |root| &self.types[*root].name);
        Ok(vec![files::single(root, &modules, &shared)])
    }

    /// The name and the path, from a sibling of the outermost modules, of the type that stands for all of `node`.
    #[cfg(feature = "typify")]
    pub fn type_of(&self, node: schemabind_model::graph::NodeId) -> Option<(&str, TokenStream)> {
        let mut order = self.order().into_iter();
        let id = order.find(|id| self.types[*id].origin == Some(node))?;
        Some((&self.types[id].name, self.path(id, None)))
    }

    /// Where the subschema of a type stands; empty if it has none.
    fn location(&self, declared: &Declaration) -> String {
        let location = declared.origin.map(|origin| self.graph.location(origin));
        location.unwrap_or_default()
    }

    /// The types in the order of their subschemas, which puts a root first and each type before its inner ones.
    fn order(&self) -> Vec<TypeId> {
        let mut order: Vec<_> = (0..self.types.declarations.len()).map(TypeId).collect();
        order.sort_by_cached_key(|id| {
            let declared = &self.types[*id];
            let span = declared.origin.map(|origin| self.graph[origin].source.span);
            (
                span.is_none(),
                span.map(|span| (span.source, span.start)),
                // Of the types with one origin, the one for all its values comes first.
                declared.values.kinds.bits().count_zeros(),
                matches!(declared.body, Body::Part(_)),
                &declared.name,
            )
        });
        order
    }

    /// All that a module of types holds for one type.
    fn items(&self, id: TypeId, impls: &[Impl]) -> TokenStream {
        let declared = &self.types[id];
        let mut items = self.declaration(declared, impls);
        items.extend(methods::inherent(
            &declared.name,
            self.all_listed(id),
            &self.methods(id),
        ));
        items.extend(self.conversions(id));
        if let Some(builder) = self.builder(id) {
            items.extend(builder.declaration);
            items.extend(methods::inherent(builder.name, None, &builder.methods));
        }
        items
    }
}
