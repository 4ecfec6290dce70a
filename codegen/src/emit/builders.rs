//! The builder of a struct, where the settings ask for one.

use super::Emitter;
use super::methods::Method;
use super::text::{doc, ticked};
use super::types::maybe;
use crate::code::{Code, braced, code};
use crate::names::{Namespace, ident};
use crate::shape::model::{Body, Declaration, Ty, fields};

pub(super) struct Builder<'d> {
    pub name: &'d str,
    pub declaration: Code,
    pub methods: Vec<Method>,
}

/// A field of the struct, as the builder sees it.
struct Slot<'d> {
    name: &'d str,
    key: &'d str,
    required: bool,
    ty: Code,
    /// The type of the setter's `value`, and what the field is set to.
    setter: (Code, Code),
}

impl Emitter<'_> {
    pub(super) fn builder<'d>(&self, declared: &'d Declaration) -> Option<Builder<'d>> {
        let (Body::Struct(body), Some(name), module) =
            (&declared.body, &declared.extras.builder, declared.module)
        else {
            return None;
        };
        let some = |ty: &Ty| {
            let (parameter, value) = self.parameter(ty, &code!("value"), module);
            (parameter, code!("Some({})", value))
        };
        let whole = |ty: &Code| (code!("impl Into<{}>", ty), code!("value.into()"));
        let mut slots = Vec::new();
        for field in fields(&body.members) {
            let ty = self.field_type(field, module);
            let setter = if maybe(field).is_some() {
                whole(&ty)
            } else {
                some(&field.ty)
            };
            slots.push(Slot {
                name: &field.name,
                key: &field.key,
                required: field.required,
                ty,
                setter,
            });
        }
        slots.extend(body.part.iter().map(|(name, ty)| Slot {
            name,
            key: name,
            required: true,
            ty: self.ty(ty, module),
            setter: some(ty),
        }));
        for map in &body.maps {
            let ty = self.ty(&Ty::Map(Box::new(map.ty.clone())), module);
            slots.push(Slot {
                name: &map.name,
                key: &map.name,
                required: false,
                setter: whole(&ty),
                ty,
            });
        }

        let (mut namespace, target) = (Namespace::default(), ident(&declared.name));
        namespace.take("build");
        let (mut held, mut taken, mut methods) = (Vec::new(), Vec::new(), Vec::new());
        for Slot {
            name,
            key,
            required,
            ty,
            setter: (parameter, value),
        } in slots
        {
            let (field, setter) = (
                ident(name),
                namespace.claim(&[name.to_owned(), format!("with_{name}")]),
            );
            held.push(if required {
                code!("{}: Option<{}>,", field, ty)
            } else {
                code!("{}: {},", field, ty)
            });
            taken.push(if required {
                code!(
                    "{0}: schemabind::private::given(self.{0}, {1})?,",
                    field,
                    key
                )
            } else {
                code!("{0}: self.{0},", field)
            });
            let signature = code!("(mut self, value: {}) -> Self", parameter);
            methods.push(Method::new(
                &setter,
                format!("Sets {}.", ticked(key)),
                signature,
                code!("self.{} = {};\nself", field, value),
            ));
        }
        let build = code!(
            "let value = {} {};\nschemabind::Contract::validate(&value).map(|()| value)",
            target,
            braced(&taken)
        );
        methods.push(Method::new(
            "build",
            "The value, if it is complete and valid.",
            code!("(self) -> Result<{}, schemabind::Error>", target),
            build,
        ));
        let (docs, builder) = (
            doc(&[format!("Builds a [`{}`].", target.as_str())]),
            ident(name),
        );
        Some(Builder {
            name,
            declaration: code!(
                "{}#[derive(Debug, Clone, Default)]\npub struct {} {}",
                docs,
                builder,
                braced(&held)
            ),
            methods,
        })
    }
}
