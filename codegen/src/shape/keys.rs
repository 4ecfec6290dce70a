//! Settles the key types of maps, whose bodies were not yet known when the maps were made.

use super::types::{Body, Ty, TypeId, Types};

/// Leaves a map its key type only if that is a string in Rust too. An alias gives way to what it names.
pub(super) fn keep_textual(types: &mut Types) {
    let ids = (0..types.declarations.len()).map(TypeId);
    let textual: Vec<_> = ids.map(|id| textual(id, types)).collect();
    for declared in &mut types.declarations {
        declared.body.visit(|ty, _, _| settle(ty, &textual));
    }
}

fn textual(id: TypeId, types: &Types) -> Option<TypeId> {
    match &types[id].body {
        Body::Text | Body::Newtype(Ty::String) => Some(id),
        Body::Newtype(Ty::Declared(inner)) => textual(*inner, types),
        Body::Enum(body) if body.is_textual() => Some(id),
        _ => None,
    }
}

fn settle(ty: &mut Ty, textual: &[Option<TypeId>]) {
    if let Ty::Map(_, key) = ty {
        *key = key.and_then(|id| textual[id.0]);
    }
    if let Ty::List(inner) | Ty::Map(inner, _) | Ty::Nullable(inner) | Ty::Boxed(inner) = ty {
        settle(inner, textual);
    }
}
