//! What users need not read: the impls that tie each type to its checks.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::checks::Checks;
use super::read::{self, Reader};
use super::{Emitter, write};
use crate::graph::Limits;
use crate::names::ident;
use crate::shape::model::{Body, TypeId};

impl<'a> Emitter<'a> {
    /// The items of the machinery module.
    pub(super) fn machinery(&self, order: &[TypeId], mut checks: Checks<'a>) -> Vec<TokenStream> {
        let needing = self
            .rules
            .by_node
            .iter()
            .filter(|(_, rules)| rules.summaries.iter().any(|rule| rule.needs_context));
        let needs_context = self.graph.reaching(needing.map(|(id, _)| *id));
        let version = env!("CARGO_PKG_VERSION");
        let mut items = vec![
            quote!(schemabind::private::generated_by!(#version);),
            quote!(
                use schemabind::private::*;
            ),
        ];
        let limits: Vec<_> = (0..self.model.modules.len())
            .map(|module| self.limits(module, &mut items))
            .collect();
        for &id in order {
            let (declared, path) = (&self.model[id], self.path(id, None));
            let mut reader = Reader {
                emitter: self,
                checks: &mut checks,
            };
            let mut fill = None;
            let (read, write) = match &declared.body {
                Body::Text => Default::default(),
                Body::Newtype(inner) => {
                    let (read, write) = (
                        read::value(inner, &quote!(n)),
                        write::value(inner, &quote!(&self.0)),
                    );
                    (quote!(Self(#read)), quote!(#write;))
                }
                Body::Struct(body) => (
                    {
                        let read;
                        (read, fill) = reader.object(declared, body);
                        read
                    },
                    write::object(body, self.words),
                ),
                Body::Tuple(body) => (Reader::tuple(body), write::tuple(body)),
                Body::Enum(body) => (reader.variants(body), write::variants(body, self.words)),
                Body::Part(body) => {
                    let (read, holds, write) = (
                        reader.variants(body),
                        reader.holds(body),
                        write::variants(body, self.words),
                    );
                    items.push(quote! {
                        impl #path {
                            fn read_part(n: Node) -> Self { #read }
                            fn holds(&self, v: Node) -> bool { #holds }
                            fn write_part(&self, out: &mut Builder) { #write }
                        }
                    });
                    continue;
                }
            };
            let inline = fill.is_some().then(|| quote!(#[inline]));
            let fill = fill.map(|fill| quote!(fn finish(&mut self, n: Node) { #fill }));
            let check = checks.subject(&declared.subject, declared.home);
            let (limits, context) = (&limits[declared.module], self.context(id, &needs_context));
            items.push(quote!(contract!(#path, #check, WORDS, #limits, #context);));
            items.extend((!read.is_empty()).then(|| {
                quote! {
                                   impl Wire for #path {
                                       #inline fn begin(n: Node) -> Self { #read }
                #fill
                                       fn write(&self, out: &mut Builder) { #write }
                                   }
                               }
            }));
        }
        items.extend(checks.finish());
        items.extend([self.rules.code.clone(), self.words.emit()]);
        items
    }

    /// Limits of its own are added to `items` as a constant.
    fn limits(&self, module: usize, items: &mut Vec<TokenStream>) -> TokenStream {
        let Some(limits) = self
            .graph
            .roots
            .get(module)
            .map(|root| root.limits)
            .filter(|limits| *limits != Limits::default())
        else {
            return quote!(Limits::DEFAULT);
        };
        let [bytes, depth] = [limits.max_bytes, limits.max_depth]
            .map(|limit| limit.map(Literal::u64_unsuffixed).into_iter());
        let regular_file = limits.regular_file;
        let name = ident(&format!(
            "LIMITS_OF_{}",
            self.model.modules[module].to_uppercase()
        ));
        items.push(quote!(const #name: Limits = Limits { #(max_bytes: #bytes,)* #(max_depth: #depth,)* regular_file: #regular_file, ..Limits::DEFAULT };));
        quote!(#name)
    }

    /// A root has its context even if no rule uses it yet.
    fn context(&self, id: TypeId, needs_context: &[bool]) -> TokenStream {
        let declared = &self.model[id];
        let root = self
            .graph
            .roots
            .get(declared.module)
            .and_then(|root| root.node);
        let uses_it = declared
            .subject
            .all
            .iter()
            .any(|node| needs_context[node.0] || Some(*node) == root);
        let context = self
            .model
            .contexts
            .get(declared.module)
            .copied()
            .flatten()
            .filter(|context| uses_it && *context != id);
        context.map_or(quote!(()), |context| self.path(context, None))
    }
}
