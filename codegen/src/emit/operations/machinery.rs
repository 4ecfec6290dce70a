//! The impls that tie a request and a response to their tables. They only list the fields.

use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::graph::operation::Status;

use super::tables::Tables;
use crate::emit::checks::Checks;
use crate::emit::read::{self, local};
use crate::emit::values::{index, integer, variant};
use crate::emit::{Emitter, write};
use crate::names::{Namespace, ident};
use crate::shape::types::operation::{Answer, Carrier, Operation, Part};

impl<'a> Emitter<'a> {
    /// The machinery of the operations in `module`, whose types share `binding`. `names` are those of all tables.
    pub(in crate::emit) fn operation_machinery(
        &self,
        module: usize,
        binding: &TokenStream,
        checks: &mut Checks<'a>,
        names: &mut Namespace,
    ) -> Vec<TokenStream> {
        if self.operations_in(module).next().is_none() {
            return Vec::new();
        }
        let mut tables = Tables::new(self, module, checks, names);
        let mut items = Vec::new();
        for operation in self.operations_in(module) {
            let path = self.operation_path(operation);
            items.push(self.request_impls(operation, &path, &mut tables));
            items.push(self.response_impls(operation, &path, &mut tables));
        }
        items.extend(tables.finish(binding));
        items
    }

    fn request_impls(
        &self,
        operation: &Operation,
        module: &TokenStream,
        tables: &mut Tables,
    ) -> TokenStream {
        let api = tables.api.clone();
        let direction = variant(operation.described.direction);
        let method = &operation.described.method;
        let path = operation.described.path.as_deref().unwrap_or_default();
        let parts = tables.parts(&operation.request, operation.described.direction);
        let names: Vec<_> = operation
            .request
            .iter()
            .map(|part| ident(&part.field.name))
            .collect();
        let reads = operation.request.iter().map(read_part);
        let references: Vec<_> = names.iter().map(|name| quote!(&self.#name)).collect();
        let writes = operation
            .request
            .iter()
            .zip(&references)
            .map(|(part, value)| write_part(part, value));
        let ty = quote!(#module::Request);
        let debug = operation
            .request
            .iter()
            .any(|part| self.is_hidden(part))
            .then(|| {
                let fields = self.debug_fields(&operation.request, true, &references);
                debug_impl(&ty, &quote!(f.debug_struct("Request") #fields .finish()))
            });
        // Inline functions and constants are compiled only where they are used.
        quote! {
            impl Operation for #ty {
                type Response = #module::Response;
                const ENDPOINT: &Endpoint = &Endpoint {
                    api: &#api,
                    direction: Direction::#direction,
                    method: #method,
                    path: #path,
                    parts: #parts,
                };
                #[inline]
                fn read_parts(from: &mut Reader) -> Result<Self, HttpError> {
                    Ok(Self { #(#names: #reads?),* })
                }
                #[inline]
                fn write_parts(&self, to: &mut Writer) {
                    #(#writes;)*
                }
            }
            #debug
        }
    }

    fn response_impls(
        &self,
        operation: &Operation,
        module: &TokenStream,
        tables: &mut Tables,
    ) -> TokenStream {
        let api = tables.api.clone();
        let direction = operation.described.direction.reversed();
        let (mut rows, mut reads, mut writes, mut shown) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (position, answer) in operation.responses.iter().enumerate() {
            let (statuses, parts) = (
                statuses(answer.status),
                tables.parts(&answer.parts, direction),
            );
            rows.push(quote!((#statuses, #parts)));

            let is_last = position + 1 == operation.responses.len();
            let position = index(position);
            let arm = if is_last {
                quote!(_)
            } else {
                quote!(#position)
            };
            let calls: Vec<_> = answer.parts.iter().map(read_part).collect();
            // Most variants have just a body. Without a `?` for those, a large description compiles in much less memory.
            let value = if let ([body], false) =
                (&calls[..], answer.has_names() || answer.holds_status())
            {
                let name = ident(&answer.name);
                quote!(#body.map(Self::#name))
            } else {
                let value = variant_of(answer, calls.iter().map(|call| quote!(#call?)));
                quote!(Ok(#value))
            };
            reads.push(quote!(#arm => #value));

            let locals: Vec<_> = answer.parts.iter().map(|part| local(&part.field)).collect();
            let pattern = variant_of(answer, locals.iter().cloned());
            let status = if answer.holds_status() {
                quote!(Some(*status))
            } else {
                quote!(None)
            };
            let calls = answer
                .parts
                .iter()
                .zip(&locals)
                .map(|(part, value)| write_part(part, value));
            writes.push(quote!(#pattern => { to.start(#position, #status); #(#calls;)* }));

            let name = &answer.name;
            let (start, key) = if answer.has_names() {
                (quote!(debug_struct), quote!("status",))
            } else {
                (quote!(debug_tuple), quote!())
            };
            let status = answer.holds_status().then(|| quote!(.field(#key status)));
            let fields = self.debug_fields(&answer.parts, answer.has_names(), &locals);
            shown.push(quote!(#pattern => f.#start(#name) #status #fields .finish()));
        }
        let ty = quote!(#module::Response);
        let hides = operation
            .responses
            .iter()
            .flat_map(|it| &it.parts)
            .any(|part| self.is_hidden(part));
        let debug = hides.then(|| debug_impl(&ty, &quote!(match self { #(#shown,)* })));
        let direction = variant(direction);
        quote! {
            impl Reply for #ty {
                const ANSWERS: &Answers = &Answers { api: &#api, direction: Direction::#direction, variants: &[#(#rows),*] };
                #[inline]
                fn read_parts(variant: usize, status: StatusCode, from: &mut Reader) -> Result<Self, HttpError> {
                    match variant { #(#reads,)* }
                }
                #[inline]
                fn write_parts(&self, to: &mut Writer) {
                    match self { #(#writes)* }
                }
            }
            #debug
        }
    }

    /// The calls that show `parts`, which `references` borrow.
    fn debug_fields(
        &self,
        parts: &[Part],
        has_names: bool,
        references: &[TokenStream],
    ) -> TokenStream {
        let call = |(part, reference): (&Part, &TokenStream)| {
            let name = has_names.then_some(&part.field.name).into_iter();
            let value = if self.is_hidden(part) {
                quote!(&Secret)
            } else {
                reference.clone()
            };
            quote!(.field(#(#name,)* #value))
        };
        parts.iter().zip(references).map(call).collect()
    }
}

fn debug_impl(ty: &TokenStream, body: &TokenStream) -> TokenStream {
    quote! {
        impl ::core::fmt::Debug for #ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result { #body }
        }
    }
}

fn statuses(status: Status) -> TokenStream {
    match status {
        Status::Code(code) => {
            let code = integer(code);
            quote!(Status::Code(#code))
        }
        Status::Class(class) => {
            let class = integer(class);
            quote!(Status::Class(#class))
        }
        Status::Default => quote!(Status::Default),
    }
}

/// A variant with `values` for its parts, as an expression or a pattern. Its status is the local `status`.
fn variant_of(answer: &Answer, values: impl Iterator<Item = TokenStream>) -> TokenStream {
    let name = ident(&answer.name);
    let status = answer.holds_status().then(|| quote!(status,));
    if answer.has_names() {
        let names = answer.parts.iter().map(|part| ident(&part.field.name));
        quote!(Self::#name { #status #(#names: #values),* })
    } else if status.is_some() || !answer.parts.is_empty() {
        quote!(Self::#name(#status #(#values),*))
    } else {
        quote!(Self::#name)
    }
}

/// The call that gives the value of a part, or an error.
fn read_part(part: &Part) -> TokenStream {
    let ty = &part.field.ty;
    let call = match part.carrier() {
        Some(Carrier::Text) => quote!(text()),
        Some(Carrier::Bytes) => quote!(bytes()),
        _ => read::call("value", ty, &[]),
    };
    match (
        part.field.required,
        part.carrier().is_none_or(Carrier::is_typed) && !ty.is_foreign(),
    ) {
        (false, _) => quote!(from.#call),
        (true, true) => quote!(from.required()),
        (true, false) => quote!(Reader::present(from.#call)),
    }
}

/// The call that writes the part that `reference` borrows.
fn write_part(part: &Part, reference: &TokenStream) -> TokenStream {
    let value = if part.field.required {
        quote!(Some(#reference))
    } else {
        quote!(Option::as_ref(#reference))
    };
    match part.carrier() {
        Some(Carrier::Text) => quote!(to.text(#value)),
        Some(Carrier::Bytes) => quote!(to.bytes(#value)),
        _ if part.field.ty.is_foreign() => {
            let append = write::append(&part.field.ty, quote!(value));
            quote!(to.value_with(#value, |value, out| out.#append))
        }
        _ => quote!(to.value(#value)),
    }
}
