//! Prints the table that keeps secrets out of messages.

use proc_macro2::TokenStream;
use quote::quote;

use super::Checks;
use crate::emit::condition::Condition;
use crate::emit::values::index;
use crate::words::Words;
use schemabind_model::checks::SecretLink;
use schemabind_model::graph::NodeId;

impl Checks<'_> {
    /// The call that tells the runtime where the secrets are in a value that any of `nodes` may describe.
    pub(super) fn announce_secrets(
        &self,
        nodes: impl Iterator<Item = NodeId>,
    ) -> Option<Condition> {
        let entries: Vec<_> = nodes
            .filter_map(|id| self.secrets.entry(id))
            .map(index)
            .collect();
        (!entries.is_empty()).then(|| quote!(n.has_secrets(SECRETS, &[#(#entries),*])).into())
    }

    /// The static `SECRETS`, if there are any.
    pub(super) fn secrets_table(&mut self) -> Option<TokenStream> {
        let table = self.secrets.table();
        let entries = table.iter().map(|links| {
            let links = links.iter().map(|each| link(each, &mut self.words));
            quote!(&[#(SecretLink::#links),*])
        });
        (!table.is_empty()).then(|| quote!(static SECRETS: Secrets = &[#(#entries),*];))
    }
}

fn link(link: &SecretLink, words: &mut Words) -> TokenStream {
    let position = |position: &usize| {
        let position = index(*position);
        quote!(#position)
    };
    let (variant, child, to) = match link {
        SecretLink::Secret => return quote!(Secret),
        SecretLink::InPlace(to) => (quote!(InPlace), None, to),
        SecretLink::Member(name, to) => (quote!(Member), Some(words.word(name)), to),
        SecretLink::OtherMembers(names, to) => (quote!(OtherMembers), Some(words.list(names)), to),
        SecretLink::Item(only, to) => (quote!(Item), Some(position(only)), to),
        SecretLink::ItemsFrom(first, to) => (quote!(ItemsFrom), Some(position(first)), to),
    };
    let arguments = child.into_iter().chain([position(to)]);
    quote!(#variant(#(#arguments),*))
}
