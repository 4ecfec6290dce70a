//! The module of each operation, as users read it. `machinery` ties its types to their tables.

mod directions;
mod machinery;
mod tables;

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::graph::operation::{Location, Status};

use super::Emitter;
use super::docs::markdown;
use super::text::{doc, inline_code};
use crate::names::ident;
use crate::shape::types::Ty;
use crate::shape::types::operation::{Answer, Carrier, Operation, Part, Place};

impl Emitter<'_> {
    /// The operations whose modules stand in `module`.
    pub(super) fn operations_in(&self, module: usize) -> impl Iterator<Item = &Operation> {
        self.types
            .operations
            .iter()
            .filter(move |it| it.module == module)
    }

    /// The path of an operation's module, from the machinery.
    pub(super) fn operation_path(&self, operation: &Operation) -> TokenStream {
        let modules = self
            .module_path(operation.module)
            .iter()
            .map(|name| ident(name));
        let name = ident(&operation.name);
        quote!(super::#(#modules::)* operations::#name)
    }

    /// The text of the module `operations` in `module`, if it has any. `start` goes into each operation's module.
    pub(super) fn operations(
        &self,
        module: usize,
        start: Option<&TokenStream>,
    ) -> syn::Result<Option<String>> {
        if self.operations_in(module).next().is_none() {
            return Ok(None);
        }
        let routes = self.operations_in(module).filter_map(|it| {
            let (method, path) = (&it.described.method, it.described.path.as_ref()?);
            Some(quote!((#method, #path)))
        });
        let all = quote! {
            /// The method and the path of each operation, apart from webhooks and callbacks.
            pub const ALL: &[(&str, &str)] = &[#(#routes),*];
        };
        let modules = self
            .operations_in(module)
            .map(|it| self.operation(it, start));
        let items = super::print::formatted([all].into_iter().chain(modules))?;
        let items = super::files::indented(&items);
        Ok(Some(format!(
            "/// A module for each operation, with its `Request` and its `Response`.\npub mod operations {{\n{items}}}\n"
        )))
    }

    fn operation(&self, operation: &Operation, start: Option<&TokenStream>) -> TokenStream {
        let source = &operation.described.source;
        let mut paragraphs = Vec::from_iter(
            ["summary", "description"]
                .iter()
                .filter_map(|key| source.text(key))
                .map(markdown),
        );
        paragraphs.dedup();
        paragraphs.insert(0, vec![inline_code(&operation.described.name)]);
        let docs = self.documented(paragraphs, &[]);
        let name = ident(&operation.name);
        let module = operation.module;
        let fields = operation
            .request
            .iter()
            .map(|part| self.part_field(part, module, &quote!(pub)));
        let variants = operation
            .responses
            .iter()
            .map(|answer| self.answer(answer, module));
        let [request_derives, response_derives] = self.derives(operation).map(|names| {
            let names = names.into_iter().map(ident);
            quote!(#[derive(#(#names),*)])
        });
        let deprecated = source.is_set("deprecated").then(|| quote!(#[deprecated]));
        quote! {
            #docs
            pub mod #name {
                #start
                /// What the caller sends.
                #request_derives
                #deprecated
                pub struct Request { #(#fields,)* }
                /// What it gets back.
                #response_derives
                pub enum Response { #(#variants,)* }
            }
        }
    }

    /// What the request and the response derive. Where a derived `Debug` would show a secret, the machinery has one.
    fn derives(&self, operation: &Operation) -> [Vec<&'static str>; 2] {
        let has_default = |part: &Part| {
            !part.field.required
                || matches!((&part.place, &part.field.ty), (Place::Query { .. }, Ty::Declared(id)) if self.types[*id].traits.default)
        };
        let of_responses = Vec::from_iter(operation.responses.iter().flat_map(|it| &it.parts));
        let request = Vec::from_iter(&operation.request);
        [
            (operation.request.iter().all(has_default), request),
            (false, of_responses),
        ]
        .map(|(default, parts)| {
            let debug = !parts.iter().any(|part| self.is_hidden(part));
            let all = [
                ("Debug", debug),
                ("Clone", true),
                ("Default", default),
                ("PartialEq", true),
            ];
            all.into_iter()
                .filter_map(|(name, has)| has.then_some(name))
                .collect()
        })
    }

    /// Whether the `Debug` of its type would show a secret.
    fn is_hidden(&self, part: &Part) -> bool {
        part.node
            .is_some_and(|node| self.leaks_value_of(&part.field.ty, node))
    }

    fn answer(&self, answer: &Answer, module: usize) -> TokenStream {
        let statuses = match answer.status {
            Status::Code(code) => format!("Status {code}."),
            Status::Class(class) => format!("Any other status from {class}00 to {class}99."),
            Status::Default => "Any other status.".to_owned(),
        };
        let description = answer
            .description
            .as_deref()
            .map(markdown)
            .unwrap_or_default();
        let docs = self.documented(vec![description, vec![statuses]], &[]);
        let name = ident(&answer.name);
        let status = answer
            .holds_status()
            .then(|| quote!(schemabind_http::http::StatusCode))
            .into_iter();
        if answer.has_names() {
            let fields = answer
                .parts
                .iter()
                .map(|part| self.part_field(part, module, &TokenStream::new()));
            return quote!(#docs #name { #(status: #status,)* #(#fields,)* });
        }
        let types: Vec<_> = status
            .chain(answer.parts.iter().map(|part| self.part_type(part, module)))
            .collect();
        if types.is_empty() {
            quote!(#docs #name)
        } else {
            quote!(#docs #name(#(#types),*))
        }
    }

    fn part_field(&self, part: &Part, module: usize, visibility: &TokenStream) -> TokenStream {
        let place = match &part.place {
            Place::Parameter(parameter) => {
                let place = match parameter.location {
                    Location::Path | Location::Query => "path parameter",
                    Location::Header => "header",
                    Location::Cookie => "cookie",
                };
                format!("The {place} {}.", inline_code(&parameter.name))
            }
            Place::Query { .. } => "The query.".to_owned(),
            Place::Body(media) => format!("The body, as {}.", inline_code(&media[0].0.media_type)),
        };
        let more = self.field_docs(&part.field);
        let place = if more.is_empty() {
            doc(&[place])
        } else {
            doc(&[place, String::new()])
        };
        let name = ident(&part.field.name);
        let ty = self.part_type(part, module);
        quote!(#place #more #visibility #name: #ty)
    }

    /// The type of a part, as the module of its operation writes it.
    fn part_type(&self, part: &Part, module: usize) -> TokenStream {
        let ty = match part.carrier() {
            Some(Carrier::Bytes) => quote!(Vec<u8>),
            _ => self.ty_below(&part.field.ty, module, &quote!(super::super)),
        };
        if part.field.required {
            ty
        } else {
            quote!(Option<#ty>)
        }
    }

    /// Calls `add` with the path and the signature of each public item, its operation, and whether adding it is a break.
    pub(super) fn list_operations(&self, mut add: impl FnMut(String, String, &Operation, bool)) {
        for operation in &self.types.operations {
            let module = operation.module;
            let start = format!(
                "{}::operations::{}",
                self.types.modules[module], operation.name
            );
            let signature = |part: &Part| {
                super::print::ty(&self.part_type(part, module)).replace("super::", "")
            };
            add(
                format!("{start}::Request"),
                "struct".to_owned(),
                operation,
                false,
            );
            add(
                format!("{start}::Response"),
                "enum".to_owned(),
                operation,
                false,
            );
            for part in &operation.request {
                add(
                    format!("{start}::Request.{}", part.field.name),
                    signature(part),
                    operation,
                    true,
                );
            }
            for answer in &operation.responses {
                let field = |part: &Part| {
                    let name = answer.has_names().then(|| format!("{}: ", part.field.name));
                    name.unwrap_or_default() + &signature(part)
                };
                let fields = answer.parts.iter().map(field);
                add(
                    format!("{start}::Response::{}", answer.name),
                    format!("({})", Vec::from_iter(fields).join(", ")),
                    operation,
                    true,
                );
            }
        }
    }
}
