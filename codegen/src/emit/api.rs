//! The public interface of the generated code, for comparing two versions of it.

use std::collections::BTreeMap;

use super::Emitter;
use super::declarations::traits;
use super::methods::Method;
use super::print;
use crate::shape::types::{Body, Content, Declaration, Member, Ty, TypeId, Variant, fields};
use schemabind_model::graph::NodeId;

/// Every public item of the generated code.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Api {
    /// By path: `module::Type`, `module::Type.field`, `module::Type::Variant`,
    /// `module::Type::Variant.field`, `module::Type::method()` or `module::Type: Trait`.
    pub items: BTreeMap<String, ApiItem>,
}

/// A type, field, variant, method or trait impl.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ApiItem {
    /// What callers depend on, such as the type of a field.
    pub signature: String,
    /// The subschema that it comes from, such as `order.schema.json#/$defs/item`.
    pub location: String,
    /// Whether adding it to an existing type breaks struct literals or exhaustive matches.
    pub addition_breaks: bool,
}

/// Adds the items of one type to an [`Api`].
struct Lister<'l, 'a> {
    emitter: &'l Emitter<'a>,
    declared: &'l Declaration,
    api: &'l mut Api,
}

impl Emitter<'_> {
    pub fn api(&self) -> Api {
        let mut api = Api::default();
        for (id, declared) in self.types.declarations.iter().enumerate() {
            Lister {
                emitter: self,
                declared,
                api: &mut api,
            }
            .list(TypeId(id));
        }
        self.list_operations(|path, signature, operation, addition_breaks| {
            let location = operation.described.name.clone();
            api.items.insert(
                path,
                ApiItem {
                    signature,
                    location,
                    addition_breaks,
                },
            );
        });
        api
    }
}

impl<'l> Lister<'l, '_> {
    /// Adds an item that comes from `node`, or else from the subschema of the type.
    fn add(
        &mut self,
        path: String,
        signature: String,
        node: Option<NodeId>,
        addition_breaks: bool,
    ) {
        let location = match node {
            Some(id) => self.emitter.graph.location(id),
            None => self.emitter.location(self.declared),
        };
        let path = format!(
            "{}::{path}",
            self.emitter.types.modules[self.declared.module]
        );
        self.api.items.insert(
            path,
            ApiItem {
                signature,
                location,
                addition_breaks,
            },
        );
    }

    fn ty(&self, ty: &Ty) -> String {
        print::ty(&self.emitter.ty(ty, self.declared.module))
    }

    fn list(&mut self, id: TypeId) {
        let Declaration { name, extras, .. } = self.declared;
        let mut signature = self.body();
        if extras.non_exhaustive {
            signature.insert_str(0, "non-exhaustive ");
        }
        self.add(name.clone(), signature, None, false);
        for implemented in self.traits(id) {
            self.add(
                format!("{name}: {implemented}"),
                "impl".to_owned(),
                None,
                false,
            );
        }
        self.methods(name, self.emitter.methods(id));
        if self.emitter.all_listed(id).is_some() {
            self.add(format!("{name}::ALL"), "&[Self]".to_owned(), None, false);
        }
        if let Some(builder) = self.emitter.builder(id) {
            self.add(builder.name.to_owned(), "struct".to_owned(), None, false);
            self.methods(builder.name, builder.methods);
        }
    }

    /// Adds the fields or variants of the type, and gives its own signature.
    fn body(&mut self) -> String {
        let Declaration {
            name,
            module,
            body,
            extras,
            ..
        } = self.declared;
        let is_exhaustive = !extras.non_exhaustive;
        match body {
            Body::Text => "checked string".to_owned(),
            Body::Newtype(inner) => format!("struct({})", self.ty(inner)),
            Body::Tuple(body) => {
                let types = self.emitter.tuple_types(body, *module);
                let types: Vec<_> = types.iter().map(print::ty).collect();
                format!("struct({})", types.join(", "))
            }
            Body::Struct(body) => {
                self.fields(name, &body.members, is_exhaustive);
                let maps = body.maps.iter();
                let maps =
                    maps.map(|map| (map.name.clone(), Ty::Map(Box::new(map.ty.clone()), None)));
                for (field, ty) in body.part.clone().into_iter().chain(maps) {
                    self.add(format!("{name}.{field}"), self.ty(&ty), None, is_exhaustive);
                }
                "struct".to_owned()
            }
            Body::Enum(body) | Body::Part(body) => {
                for variant in &body.variants {
                    self.variant(variant, is_exhaustive);
                }
                "enum".to_owned()
            }
        }
    }

    fn variant(&mut self, variant: &Variant, addition_breaks: bool) {
        let path = format!("{}::{}", self.declared.name, variant.name);
        let signature = match &variant.content {
            Content::Payload(ty) => format!("({})", self.ty(ty)),
            Content::Members(members) if fields(members).next().is_some() => {
                self.fields(&path, members, true);
                "with fields".to_owned()
            }
            _ => "unit".to_owned(),
        };
        self.add(path, signature, variant.described_by, addition_breaks);
    }

    /// Conversions follow from a type's signature and its variants, so they are left out.
    fn traits(&self, id: TypeId) -> Vec<&'l str> {
        let mut traits = traits(self.declared);
        if let Body::Enum(body) | Body::Part(body) = &self.declared.body
            && body.is_textual()
        {
            traits.push("FromStr");
        }
        traits.extend(self.emitter.kube_traits(id).iter().map(|(name, _)| *name));
        if self.emitter.has_json_schema(self.declared) {
            traits.push("JsonSchema");
        }
        traits
    }

    fn fields(&mut self, owner: &str, members: &[Member], addition_breaks: bool) {
        for field in fields(members) {
            let ty = print::ty(&self.emitter.field_type(field, self.declared.module));
            self.add(
                format!("{owner}.{}", field.name),
                ty,
                field.described_by.first().copied(),
                addition_breaks,
            );
        }
    }

    fn methods(&mut self, owner: &str, methods: Vec<Method>) {
        for method in methods {
            self.add(
                format!("{owner}::{}()", method.name),
                print::signature(&method.signature),
                None,
                false,
            );
        }
    }
}
