//! The traits of the crate `kube` for the types of Kubernetes resources, under the setting `kube`.

use std::sync::Arc;

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::types::{maybe, plain_type};
use crate::names::ident;
use crate::shape::types::{Body, Field, TypeId, fields};
use schemabind_model::graph::Resource;

impl Emitter<'_> {
    /// Each trait that the type has if it is a resource: its path, and the items of its impl.
    pub(super) fn kube_traits(&self, id: TypeId) -> Vec<(&'static str, TokenStream)> {
        let Some(resource) = self.resource(id) else {
            return Vec::new();
        };
        let Body::Struct(body) = &self.types[id].body else {
            return Vec::new();
        };
        let field = |key| fields(&body.members).find(|field| field.key == key);
        let Some(metadata) = field("metadata") else {
            return Vec::new();
        };
        let mut traits = vec![
            ("kube::Resource", identity(resource, metadata)),
            ("kube::CustomResourceExt", self.definition(id, resource)),
        ];
        traits.extend(field("spec").map(|it| ("kube::core::object::HasSpec", self.spec(it))));
        // The trait can only lend an `Option`.
        let status = field("status").filter(|it| !it.required && maybe(it).is_none());
        traits.extend(status.map(|it| ("kube::core::object::HasStatus", self.status(it))));
        traits
    }

    /// The impls of those traits.
    pub(super) fn kube_impls(&self, id: TypeId) -> impl Iterator<Item = TokenStream> {
        self.kube_traits(id).into_iter().map(move |(name, items)| {
            let name = name.split("::").map(ident);
            let path = self.path(id, None);
            quote!(impl #(::#name)* for #path { #items })
        })
    }

    fn resource(&self, id: TypeId) -> Option<&Resource> {
        let declared = &self.types[id];
        let resource = self.graph[declared.origin?].annotations.resource.as_ref();
        resource.filter(|_| self.types.modules[declared.module].kube)
    }

    fn definition(&self, id: TypeId, resource: &Resource) -> TokenStream {
        let is_version = |other: &TypeId| {
            let other = self.resource(*other);
            other.is_some_and(|it| Arc::ptr_eq(&it.definition, &resource.definition))
        };
        let crd_type = quote!(::k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition);
        // The text stands once for all versions.
        let crd = match (0..id.0).map(TypeId).find(is_version) {
            Some(first) => {
                let first = self.path(first, None);
                quote!(<#first as ::kube::CustomResourceExt>::crd())
            }
            None => {
                let text = resource.definition.to_string();
                quote! {
                    ::k8s_openapi::serde_json::from_str(#text).unwrap_or_else(|error| {
                        // This method cannot fail. A server refuses such a name, and quotes it.
                        let mut crd = #crd_type::default();
                        crd.metadata.name = Some(format!("malformed definition: {error}"));
                        crd
                    })
                }
            }
        };
        let name = format!("{}.{}", resource.plural, resource.group);
        let short_names = resource.short_names();
        quote! {
            fn crd() -> #crd_type {
                #crd
            }

            fn crd_name() -> &'static str {
                #name
            }

            fn api_resource() -> ::kube::core::ApiResource {
                ::kube::core::ApiResource::erase::<Self>(&())
            }

            fn shortnames() -> &'static [&'static str] {
                &[#(#short_names),*]
            }
        }
    }

    fn spec(&self, field: &Field) -> TokenStream {
        let name = ident(&field.name);
        let ty = self.field_type_in(field, None);
        quote! {
            type Spec = #ty;

            fn spec(&self) -> &Self::Spec {
                &self.#name
            }

            fn spec_mut(&mut self) -> &mut Self::Spec {
                &mut self.#name
            }
        }
    }

    fn status(&self, field: &Field) -> TokenStream {
        let name = ident(&field.name);
        let ty = self.ty_in(&field.ty, None);
        quote! {
            type Status = #ty;

            fn status(&self) -> Option<&Self::Status> {
                self.#name.as_ref()
            }

            fn status_mut(&mut self) -> &mut Option<Self::Status> {
                &mut self.#name
            }
        }
    }
}

fn identity(resource: &Resource, metadata: &Field) -> TokenStream {
    let field = ident(&metadata.name);
    let object_meta = plain_type(metadata.ty.unboxed());
    let scope = if resource.is_namespaced {
        quote!(NamespaceResourceScope)
    } else {
        quote!(ClusterResourceScope)
    };
    let names = ["group", "version", "kind", "plural"].map(ident);
    let texts = [
        &resource.group,
        &resource.version,
        &resource.kind,
        &resource.plural,
    ];
    quote! {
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
}
