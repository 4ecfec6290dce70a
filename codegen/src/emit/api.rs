//! The public interface of the generated code, for comparing two versions of it.

use std::collections::BTreeMap;

use super::Emitter;
use super::declarations::traits;
use super::listed::is_textual;
use super::methods::Method;
use super::print;
use crate::shape::types::{Body, Content, Declaration, Member, Ty, TypeId, fields};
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
        api
    }
}

impl Lister<'_, '_> {
    fn add(
        &mut self,
        path: String,
        signature: String,
        node: Option<NodeId>,
        addition_breaks: bool,
    ) {
        let location = node
            .or(self.declared.origin)
            .map(|id| self.emitter.graph.location(id))
            .unwrap_or_default();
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
        let Declaration {
            name,
            module,
            body,
            extras,
            ..
        } = self.declared;
        let is_exhaustive = !extras.non_exhaustive;
        // Conversions follow from a type's signature and its variants, so they need no items of their own.
        let mut traits = traits(self.declared);
        traits.extend(self.emitter.kube_resource(id).map(|_| "kube::Resource"));
        let signature = match body {
            Body::Text => "checked string".to_owned(),
            Body::Newtype(inner) => format!("struct({})", self.ty(inner)),
            Body::Tuple(body) => format!(
                "struct({})",
                self.emitter
                    .tuple_types(body, *module)
                    .iter()
                    .map(print::ty)
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            Body::Struct(body) => {
                self.fields(name, &body.members, is_exhaustive);
                let maps = body
                    .maps
                    .iter()
                    .map(|map| (map.name.clone(), Ty::Map(Box::new(map.ty.clone()))));
                for (field, ty) in body.part.clone().into_iter().chain(maps) {
                    self.add(format!("{name}.{field}"), self.ty(&ty), None, is_exhaustive);
                }
                "struct".to_owned()
            }
            Body::Enum(body) | Body::Part(body) => {
                traits.extend(is_textual(body).then_some("FromStr"));
                for variant in &body.variants {
                    let path = format!("{name}::{}", variant.name);
                    let signature = match &variant.content {
                        Content::Payload(ty) => format!("({})", self.ty(ty)),
                        Content::Members(members) if fields(members).next().is_some() => {
                            self.fields(&path, members, true);
                            "with fields".to_owned()
                        }
                        _ => "unit".to_owned(),
                    };
                    self.add(path, signature, variant.described_by, is_exhaustive);
                }
                "enum".to_owned()
            }
        };
        self.add(
            name.clone(),
            if is_exhaustive {
                signature
            } else {
                format!("non-exhaustive {signature}")
            },
            None,
            false,
        );
        for implemented in traits {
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
        if let Some(builder) = self.emitter.builder(self.declared) {
            self.add(builder.name.to_owned(), "struct".to_owned(), None, false);
            self.methods(builder.name, builder.methods);
        }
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
