//! Sets and map lists, for which `==` and `+` mean something else than for other lists.
//!
//! As on the API server, such a list carries its type while the rule runs, so it keeps that type
//! through `?:`, `orValue`, `dyn` and `+`.

use super::types::{Type, TypeSet};
use super::{Checker, Typed};
use crate::graph::ListType;
use crate::rules::functions::Builtin;
use crate::rules::program::{Expr, ExprKind, Repr};

impl Checker<'_, '_, '_> {
    /// The type that the schema gives a list of the document, unless the list carries that already.
    pub(super) fn pending_list_type(&mut self, ty: &Type) -> Option<ListType> {
        let declared = self.reader.views.declared(ty.view);
        let list_type = declared.list_type.clone();
        list_type.filter(|_| !ty.computed.meets(TypeSet::LIST))
    }

    /// Has a list of the document, or one in an optional, carry its type.
    pub(super) fn with_list_type(&mut self, mut value: Typed) -> Typed {
        let is_optional = value.ty.types == TypeSet::OPTIONAL;
        let mut list = if is_optional {
            value.ty.items(self.reader.views)
        } else {
            value.ty.clone()
        };
        value.expr = match self.pending_list_type(&list) {
            None => return value,
            Some(ListType::Set) => value.expr.apply(Builtin::as_set),
            Some(ListType::Map(names)) => {
                let names = names
                    .iter()
                    .map(|name| Expr::string(name).to(Repr::Dynamic));
                let names = Expr::new(ExprKind::List(names.collect()), Repr::Dynamic);
                Expr::call(Builtin::as_map_list, [value.expr, names])
            }
        };
        list.computed = list.computed | TypeSet::LIST;
        value.ty = if is_optional {
            Type::holding(TypeSet::OPTIONAL, list)
        } else {
            list
        };
        value
    }
}

impl Typed {
    /// Undoes [`Checker::with_list_type`], which copies the list, for a user that only goes through it.
    pub fn without_list_type(mut self) -> Self {
        if let ExprKind::Call(Builtin::as_set | Builtin::as_map_list, arguments) = &self.expr.kind {
            self.expr = match &arguments[0].kind {
                ExprKind::Convert(node) => (**node).clone(),
                _ => arguments[0].clone(),
            };
        }
        self
    }
}
