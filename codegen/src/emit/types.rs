//! Types as they are written in code.

use super::Emitter;
use crate::code::{Code, code};
use crate::names::ident;
use crate::shape::model::{Field, Ty, TypeId, Width};

impl Emitter<'_> {
    /// The path of a declared type from the module `from`, or from the machinery.
    pub(super) fn path(&self, id: TypeId, from: Option<usize>) -> Code {
        let declared = &self.model[id];
        let name = ident(&declared.name);
        match from {
            Some(from) if from == declared.module => name,
            None if self.is_single_file => code!("super::{}", name),
            _ => code!(
                "super::{}::{}",
                ident(&self.model.modules[declared.module]),
                name
            ),
        }
    }

    pub(super) fn ty(&self, ty: &Ty, from: usize) -> Code {
        written(ty, &|id| self.path(id, Some(from)))
    }

    pub(super) fn field_type(&self, field: &Field, from: usize) -> Code {
        let ty = self.ty(maybe(field).unwrap_or(&field.ty), from);
        match maybe(field) {
            Some(_) => code!("schemabind::Maybe<{}>", ty),
            None if field.required => ty,
            None => code!("Option<{}>", ty),
        }
    }
}

/// What the `Maybe` of an optional, nullable field holds.
pub(super) fn maybe(field: &Field) -> Option<&Ty> {
    match &field.ty {
        Ty::Nullable(inner) if !field.required => Some(inner),
        _ => None,
    }
}

/// What the runtime's methods for an existing Rust type add to their names.
pub(super) fn foreign_suffix(ty: &Ty) -> Option<Code> {
    ty.is_foreign().then(|| code!("_foreign"))
}

/// A type with no declared type inside.
pub(super) fn plain_type(ty: &Ty) -> Code {
    written(ty, &|_| Code::default())
}

fn written(ty: &Ty, path: &dyn Fn(TypeId) -> Code) -> Code {
    match ty {
        Ty::Any => code!("schemabind::Value"),
        Ty::Null => code!("()"),
        Ty::Bool => code!("bool"),
        Ty::Integer(Width::U8) => code!("u8"),
        Ty::Integer(Width::U16) => code!("u16"),
        Ty::Integer(Width::U32) => code!("u32"),
        Ty::Integer(Width::U64) => code!("u64"),
        Ty::Integer(Width::I32) => code!("i32"),
        Ty::Integer(Width::I64) => code!("i64"),
        Ty::Number => code!("schemabind::Number"),
        Ty::String => code!("String"),
        Ty::Foreign(checked) => Code::verbatim(checked),
        Ty::Declared(id) => path(*id),
        Ty::List(item) => code!("Vec<{}>", written(item, path)),
        Ty::Map(value) => code!("schemabind::Map<{}>", written(value, path)),
        Ty::Nullable(inner) => code!("Option<{}>", written(inner, path)),
        Ty::Boxed(inner) => code!("Box<{}>", written(inner, path)),
    }
}
