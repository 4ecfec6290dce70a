//! How the parts of an expression come out in Rust, as far as that needs no names.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use schemabind_model::rules::{Comparison, Constant, Expr, ExprKind, Repr};

pub(super) fn constant(constant: &Constant) -> TokenStream {
    match constant {
        Constant::Null => quote!(Dynamic::Null),
        Constant::Bool(value) => quote!(#value),
        // rustc warns of a comparison with either end of the range, if that is spelled in digits.
        Constant::Int(i64::MAX) => quote!(i64::MAX),
        Constant::Int(i64::MIN) => quote!(i64::MIN),
        Constant::Int(int) => quote!(#int),
        Constant::Uint(uint) => quote!(Dynamic::Uint(#uint)),
        Constant::Double(double) => quote!(#double),
        Constant::String(text) => quote!(#text),
        Constant::Bytes(bytes) => {
            let bytes = Literal::byte_string(bytes);
            quote!(Dynamic::Bytes(#bytes.as_slice().into()))
        }
    }
}

pub(super) fn symbol(comparison: Comparison) -> TokenStream {
    match comparison {
        Comparison::Equal => quote!(==),
        Comparison::NotEqual => quote!(!=),
        Comparison::Less => quote!(<),
        Comparison::LessOrEqual => quote!(<=),
        Comparison::Greater => quote!(>),
        Comparison::GreaterOrEqual => quote!(>=),
    }
}

pub(super) fn can_fail_to_convert(from: Repr, to: Repr) -> bool {
    matches!(from, Repr::Node | Repr::Dynamic) && to != Repr::Dynamic
}

/// Whether the code of `expr` has a `?`.
pub(super) fn can_fail(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Call(..)
        | ExprKind::Lazy(_)
        | ExprKind::Loop(_)
        | ExprKind::Once(..)
        | ExprKind::Map(_)
        | ExprKind::Metered(_)
        | ExprKind::Matches(..)
        | ExprKind::OrElse(_) => true,
        ExprKind::Convert(from) if can_fail_to_convert(from.repr, expr.repr) => true,
        _ => expr.children().into_iter().any(can_fail),
    }
}

/// Whether the code of `expr` binds less tightly than `!` does.
pub(super) fn is_loose(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::And(operands) | ExprKind::Or(operands) => !can_fail(&operands[0]),
        ExprKind::Among(_, texts) => texts.len() == 1,
        ExprKind::Compare(..) | ExprKind::Conditional(_) | ExprKind::OrElse(_) => true,
        _ => false,
    }
}
