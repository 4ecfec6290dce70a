//! The machinery: what ties each type to its checks. Users need not read it, but they review its changes.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use schemabind_model::graph::{Limits, NodeId};

use super::Emitter;
use super::checks::Checks;
use super::condition::Condition;
use super::owners::Owners;
use super::read::{self, Reader, Reading};
use super::values::integer;
use super::write::{self, CheckedDepths, Writer};
use crate::names::Namespace;
use crate::shape::types::{Body, Enum, Ty, TypeId};
use crate::words::Words;
use schemabind_model::maps::{HashMap, HashSet};

/// The items of the private module `machinery`.
pub(super) struct Machinery {
    /// What belongs to no one type.
    pub shared: Vec<TokenStream>,
    /// For each module of types: each type's impls, followed by the functions of its subschemas.
    pub modules: Vec<Vec<TokenStream>>,
}

impl<'a> Emitter<'a> {
    pub(super) fn machinery(&self, order: &[TypeId], words: &mut Words) -> Machinery {
        let owners = Owners::new(self.graph, self.types, order);
        let mut checks = Checks::new(self, owners, std::mem::take(words));
        let mut modules = vec![Vec::new(); self.types.modules.len()];
        let bindings: Vec<_> = modules
            .iter_mut()
            .enumerate()
            .map(|(module, items)| self.module_binding(module, items))
            .collect();
        let needs_context = self.needs_context();
        let beside_maps = self.parts_beside_maps();
        let depths = CheckedDepths::new(self.graph, self.types, &checks.planner);

        let mut of_type = vec![Vec::new(); self.types.declarations.len()];
        for &id in order {
            let declared = &self.types[id];
            if !matches!(declared.body, Body::Part(_)) {
                let binding = &bindings[declared.module];
                let context = self.context(id, &needs_context);
                of_type[id.0] = self.contract(id, binding, &context, &mut checks);
            }
            of_type[id.0].extend(self.reader_and_writer(id, &mut checks, &depths, &beside_maps));
        }

        let mut table_names = Namespace::default();
        let of_operations = bindings.iter().enumerate();
        let of_operations = of_operations.map(|(module, binding)| {
            self.operation_machinery(module, binding, &mut checks, &mut table_names)
        });
        let of_operations: Vec<_> = of_operations.collect();

        // Only now is it known which functions are needed. Each stands after the type that it belongs to.
        let mut shared = vec![self.shared_binding()];
        for (owner, function) in checks.finish() {
            match owner {
                Some(id) => of_type[id.0].push(function),
                None => shared.push(function),
            }
        }
        *words = checks.words;
        for id in order {
            modules[self.types[*id].module].append(&mut of_type[id.0]);
        }
        for (items, more) in modules.iter_mut().zip(of_operations) {
            items.extend(more);
        }
        Machinery { shared, modules }
    }

    /// The impl of `Contract`, after the items that it names.
    fn contract(
        &self,
        id: TypeId,
        binding: &TokenStream,
        context: &TokenStream,
        checks: &mut Checks<'a>,
    ) -> Vec<TokenStream> {
        let declared = &self.types[id];
        let path = self.path(id, None);
        let mut items = Vec::new();
        let mut check = checks.document_check(&declared.values, declared.origin);
        if declared.is_tolerant {
            items.push(self.can_hold(id, checks));
            let secrets = checks.secrets_of(&declared.values, declared.origin);
            let holds = secrets
                .into_iter()
                .chain([quote!(#path::can_hold(n)).into()]);
            let holds = Condition::all(holds.collect());
            // The macro takes the check for reading and writing, and after `=>` that for `validate`.
            check = quote!(|n| #holds => #check);
        }
        let form = declared.extras.from_text.then(|| {
            let form = checks.form(&declared.values);
            quote!(, #form)
        });
        items.push(quote!(contract!(#path, #check, #binding, #context #form);));
        items
    }

    /// The function that checks whether a tolerant type can hold a value.
    fn can_hold(&self, id: TypeId, checks: &mut Checks<'a>) -> TokenStream {
        let declared = &self.types[id];
        let mut reader = Reader {
            emitter: self,
            checks,
            declared,
        };
        let holds = reader.can_hold_check();
        let at = self.location(declared);
        // Each variant of a recursive union may look at the same values again.
        let body = if declared.cycle.is_some() {
            quote!(n.shared(|n| #holds))
        } else {
            quote!(#holds)
        };
        let path = self.path(id, None);
        quote! {
            impl #path {
                fn can_hold(n: Node) -> bool {
                    const AT: &str = #at;
                    #body
                }
            }
        }
    }

    fn reader_and_writer(
        &self,
        id: TypeId,
        checks: &mut Checks<'a>,
        depths: &CheckedDepths,
        beside_maps: &HashSet<TypeId>,
    ) -> Option<TokenStream> {
        let declared = &self.types[id];
        let path = self.path(id, None);
        let mut reader = Reader {
            emitter: self,
            checks,
            declared,
        };
        let branches = match &declared.body {
            Body::Enum(body) | Body::Part(body) => reader.branch_checks(body),
            _ => HashMap::default(),
        };
        let mut writer = Writer {
            id,
            depths,
            words: &mut reader.checks.words,
        };
        let write = match &declared.body {
            // Its field is private, so its impl stands beside its declaration.
            Body::Text => return None,
            Body::Newtype(inner) => writer.newtype(inner),
            Body::Struct(body) => writer.object(body, declared.is_tolerant),
            Body::Tuple(body) => write::tuple(body),
            Body::Enum(body) | Body::Part(body) => writer.variants(body, &branches),
        };
        let reading = match &declared.body {
            Body::Text => return None,
            Body::Part(body) => {
                let is_beside_maps = beside_maps.contains(&id);
                return Some(part(&path, body, &mut reader, &write, is_beside_maps));
            }
            Body::Newtype(inner) => read::newtype(inner),
            Body::Struct(body) => reader.object(body, declared.origin),
            Body::Tuple(body) => read::tuple(body),
            Body::Enum(body) => reader.variants(body).into(),
        };
        Some(wire(&path, reading, &write))
    }

    /// The parts whose struct must tell their members from the undeclared ones.
    fn parts_beside_maps(&self) -> HashSet<TypeId> {
        let mut parts = HashSet::default();
        for declared in &self.types.declarations {
            if let Body::Struct(body) = &declared.body
                && let Some((_, Ty::Declared(part))) = &body.part
                && !body.maps.is_empty()
            {
                parts.insert(*part);
            }
        }
        parts
    }

    /// What the bindings of all types share.
    fn shared_binding(&self) -> TokenStream {
        let mut held = self
            .types
            .declarations
            .iter()
            .flat_map(|it| it.body.held_types())
            .chain(
                self.types
                    .operations
                    .iter()
                    .flat_map(|it| it.parts().map(|part| &part.field.ty)),
            );
        let has_floats = held.any(|ty| *ty.innermost() == Ty::Float);
        let has_floats = has_floats.then(|| quote!(has_floats: true,));
        let fills = self
            .graph
            .nodes
            .iter()
            .any(|node| node.annotations.fills_fields);
        let fills = fills.then(|| quote!(fills_defaults: true,));
        quote! {
            const BINDING: Binding = Binding { vocabulary: &WORDS, #has_floats #fills ..Binding::ANY };
        }
    }

    /// The name of what the bindings of a module share. One of its own is added to `items`.
    fn module_binding(&self, module: usize, items: &mut Vec<TokenStream>) -> TokenStream {
        let Some(root) = self.graph.roots.get(module) else {
            return quote!(BINDING);
        };
        let limits = (root.limits != Limits::default()).then(|| {
            let max_bytes = root.limits.max_bytes.map(integer).into_iter();
            let max_depth = root.limits.max_depth.map(integer).into_iter();
            let regular_file = root
                .limits
                .regular_file
                .then(|| quote!(regular_file: true,));
            quote! {
                limits: Limits {
                    #(max_bytes: #max_bytes,)*
                    #(max_depth: #max_depth,)*
                    #regular_file
                    ..Limits::DEFAULT
                },
            }
        });
        let kubernetes = root
            .is_kubernetes
            .then(|| quote!(yaml: YamlVersion::V1_1, is_kubernetes: true,));
        if limits.is_none() && kubernetes.is_none() {
            return quote!(BINDING);
        }
        let path = self.types.modules[module].path.join("__");
        let name = format_ident!("BINDING_OF_{}", path.to_uppercase());
        items.push(quote!(const #name: Binding = Binding { #limits #kubernetes ..BINDING };));
        quote!(#name)
    }

    /// For each node, whether a rule at or under it needs the context.
    fn needs_context(&self) -> Vec<bool> {
        let needs_it = |id: &NodeId| self.graph[*id].rules.iter().any(|rule| rule.needs_context);
        self.graph.reaching(self.graph.ids().filter(needs_it))
    }

    /// The type of a type's context. A root has its context even if no rule uses it yet.
    fn context(&self, id: TypeId, needs_context: &[bool]) -> TokenStream {
        let declared = &self.types[id];
        let root = self.graph.roots.get(declared.module);
        let root = root.and_then(|root| root.node);
        let mut nodes = declared.values.all.iter();
        let uses_it = nodes.any(|node| needs_context[node.0] || Some(*node) == root);
        match self.types.contexts.get(declared.module) {
            Some(Some(context)) if uses_it && *context != id => self.path(*context, None),
            _ => quote!(()),
        }
    }
}

fn wire(path: &TokenStream, reading: Reading, write: &TokenStream) -> TokenStream {
    let Reading { begin, finish } = reading;
    // Inlined, `begin` writes a value with empty fields straight to where it stays.
    let inline = finish.is_some().then(|| quote!(#[inline]));
    let finish = finish.map(|body| quote!(fn finish(&mut self, n: Node) { #body }));
    quote! {
        impl Wire for #path {
            #inline
            fn begin(n: Node) -> Self { #begin }
            #finish
            fn write(&self, out: &mut Builder) { #write }
        }
    }
}

/// A part is no JSON value of its own: it reads and writes members of its struct's object.
fn part(
    path: &TokenStream,
    body: &Enum,
    reader: &mut Reader,
    write: &TokenStream,
    is_beside_maps: bool,
) -> TokenStream {
    let read = reader.variants(body);
    let holds = is_beside_maps.then(|| reader.holds(body)).into_iter();
    quote! {
        impl #path {
            fn read_part(n: Node) -> Self { #read }
            fn write_part(&self, out: &mut Builder) { #write }
            #(fn holds(&self, v: Node) -> bool { #holds })*
        }
    }
}
