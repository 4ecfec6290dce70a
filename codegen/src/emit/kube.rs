//! `kube::Resource` for the types of Kubernetes resources, under the setting `kube`.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::types::plain_type;
use crate::names::ident;
use crate::shape::types::{Body, TypeId, fields};
use schemabind_model::graph::Resource;

impl Emitter<'_> {
    /// The impl that lets `kube::Api` take the type, if it is a resource.
    pub(super) fn kube_resource(&self, id: TypeId) -> Option<TokenStream> {
        let declared = &self.types[id];
        if !self.types.modules[declared.module].kube {
            return None;
        }
        let Resource {
            group,
            version,
            kind,
            plural,
            is_namespaced,
        } = self.graph[declared.origin?].annotations.resource.as_ref()?;
        let Body::Struct(body) = &declared.body else {
            return None;
        };
        let metadata = fields(&body.members).find(|field| field.key == "metadata")?;
        let field = ident(&metadata.name);
        let object_meta = plain_type(metadata.ty.unboxed());
        let scope = if *is_namespaced {
            quote!(NamespaceResourceScope)
        } else {
            quote!(ClusterResourceScope)
        };
        let names = ["group", "version", "kind", "plural"].map(ident);
        let texts = [group, version, kind, plural];
        let path = self.path(id, None);
        Some(quote! {
            impl ::kube::Resource for #path {
                type DynamicType = ();
                type Scope = ::kube::core::#scope;

                #(fn #names(_: &()) -> ::std::borrow::Cow<'_, str> {
                    #texts.into()
                })*

                fn meta(&self) -> &#object_meta {
                    &self.#field
                }

                fn meta_mut(&mut self) -> &mut #object_meta {
                    &mut self.#field
                }
            }
        })
    }
}
