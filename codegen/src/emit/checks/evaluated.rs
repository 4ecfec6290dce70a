//! Prints `unevaluatedProperties` and `unevaluatedItems`, and the markers that they call.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Checks, Function, Site};
use crate::emit::values::{index, kinds};
use schemabind_model::checks::{Mark, Marker};
use schemabind_model::graph::{Kinds, NodeId};

impl Checks<'_> {
    /// The call for `Step::Unevaluated`.
    pub(super) fn unevaluated(
        &mut self,
        id: NodeId,
        kind: Kinds,
        schema: Option<NodeId>,
    ) -> TokenStream {
        let marker = self.marker(Some(id), kind);
        // A closure that is to be a `Check` cannot capture the variable `at`.
        let at = self.graph.location(id);
        let check = schema.map_or_else(
            || quote!(|v| v.unexpected("unevaluatedProperties", &[], #at)),
            |schema| self.check(schema),
        );
        let kind = kinds(kind);
        quote!(unevaluated::<Marker, Check>(#kind, #marker, #check))
    }

    fn marker(&mut self, marker: Marker, kind: Kinds) -> TokenStream {
        match marker {
            Some(id) => self.name(Function::Marker(id, kind), "evaluated", id),
            None => quote!(Evaluated::everything),
        }
    }

    pub(super) fn marker_function(&mut self, id: NodeId, kind: Kinds, name: &Ident) -> TokenStream {
        let at = self.graph.location(id);
        let site = Site {
            node: id,
            value: quote!(n),
            at: quote!(#at),
        };
        let marks = self.planner.marks(id, kind);
        let marks = marks.iter().map(|mark| self.mark(mark, kind, &site));
        quote!(fn #name(n: Node, e: &mut Evaluated) { #(#marks)* })
    }

    fn mark(&mut self, mark: &Mark, kind: Kinds, site: &Site) -> TokenStream {
        match mark {
            Mark::Named(names) => {
                let names = self.words.list(names);
                quote!(e.named(n, #names);)
            }
            Mark::Matching(pattern) => {
                let matcher = self.matcher(*pattern, site.node);
                let at = &site.at;
                quote!(e.matching::<Matcher>(n, #matcher, #at);)
            }
            Mark::First(count) => {
                let count = index(*count);
                quote!(e.first(#count);)
            }
            Mark::Fitting(schema) => {
                let check = self.check(*schema);
                quote!(e.fitting::<Check>(n, #check);)
            }
            Mark::By(marker) => self.by(&[*marker], kind),
            Mark::Branches(branches) => {
                let pairs = branches.iter().map(|(branch, marker)| {
                    let check = self.check(*branch);
                    let marker = self.marker(*marker, kind);
                    quote!((#check, #marker))
                });
                quote!(e.by_branches::<Check, Marker>(n, &[#(#pairs),*]);)
            }
            Mark::If {
                test,
                then,
                otherwise,
            } => {
                let holds = self.test(*test, site);
                let then = self.by(then, kind);
                let otherwise = (!otherwise.is_empty())
                    .then(|| self.by(otherwise, kind))
                    .into_iter();
                quote!(if #holds { #then } #(else { #otherwise })*)
            }
        }
    }

    fn by(&mut self, markers: &[Marker], kind: Kinds) -> TokenStream {
        let markers = markers.iter().map(|marker| self.marker(*marker, kind));
        quote!(#(e.by::<Marker>(n, #markers);)*)
    }
}
