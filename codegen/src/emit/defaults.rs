//! The accessors that give a field's value or its default.

use serde_json::Value;

use super::Emitter;
use super::methods::Method;
use super::text::ticked;
use super::types::maybe;
use super::values::json_text;
use crate::code::{Code, code};
use crate::names::ident;
use crate::shape::model::{Body, Field, Ty, Variant};
use schemabind_model::graph::values;

/// The type that an accessor returns, and its expressions for a present `value` and for the default.
struct Returned {
    ty: Code,
    present: Code,
    absent: Code,
}

impl Emitter<'_> {
    pub(super) fn default_accessor(&self, field: &Field, module: usize) -> Option<Method> {
        let default = field
            .default
            .as_ref()
            .filter(|default| !default.is_null() && !field.ty.is_foreign())?;
        let Returned {
            ty,
            present,
            absent,
        } = self.returned(maybe(field).unwrap_or(&field.ty), default, module)?;
        let (ty, arms) = match maybe(field) {
            None => (
                ty,
                code!("Some(value) => {},\nNone => {},", present, absent),
            ),
            Some(_) => (
                code!("Option<{}>", ty),
                code!(
                    "schemabind::Maybe::Value(value) => Some({}),\n\
                     schemabind::Maybe::Null => None,\n\
                     schemabind::Maybe::Absent => Some({}),",
                    present,
                    absent
                ),
            ),
        };
        Some(Method::new(
            &format!("{}_or_default", field.name),
            format!("{}, or its default if it is absent.", ticked(&field.key)),
            code!("(&self) -> {}", ty),
            code!("match &self.{} {{\n{}\n}}", ident(&field.name), arms),
        ))
    }

    /// `None` if the type cannot hold the default.
    fn returned(&self, held: &Ty, default: &Value, module: usize) -> Option<Returned> {
        let (held, borrowed) = match held {
            Ty::Boxed(inner) => (&**inner, code!("&**value")),
            _ => (held, code!("value")),
        };
        let ty = self.ty(held, module);
        let parsed = || {
            code!(
                "schemabind::private::default_of::<Self, _>({})",
                json_text(default)
            )
        };
        let is_text = *held == Ty::String
            || matches!(held, Ty::Declared(id) if matches!(self.model[*id].body, Body::Text));
        let copied = match (held, default, self.copied_unit(held, default)) {
            (Ty::Bool, Value::Bool(flag), _) => code!("{}", flag),
            (Ty::Integer(width), ..) => {
                let whole =
                    values::whole(default.as_number()?).filter(|whole| width.holds(*whole))?;
                code!("{}", whole)
            }
            (Ty::Number, ..) => parsed(),
            (.., Some(unit)) => code!("{}::{}", ty, ident(&unit.name)),
            (_, Value::String(text), _) if is_text => {
                return Some(Returned {
                    ty: code!("&str"),
                    present: code!("value.as_str()"),
                    absent: code!("{}", text),
                });
            }
            _ => {
                return Some(Returned {
                    ty: code!("::std::borrow::Cow<'_, {}>", ty),
                    present: code!("::std::borrow::Cow::Borrowed({})", borrowed),
                    absent: code!("::std::borrow::Cow::Owned(\n{},\n)", parsed()),
                });
            }
        };
        Some(Returned {
            ty,
            present: code!("*value"),
            absent: copied,
        })
    }

    /// The variant that stands for `value`, if `ty` is an enum that is `Copy`.
    fn copied_unit(&self, ty: &Ty, value: &Value) -> Option<&Variant> {
        let Ty::Declared(id) = ty else { return None };
        match &self.model[*id].body {
            Body::Enum(body) if self.model[*id].traits.copy => {
                let stands_for = |unit| values::equal(unit, value);
                body.variants
                    .iter()
                    .find(|variant| variant.unit().is_some_and(stands_for))
            }
            _ => None,
        }
    }
}
