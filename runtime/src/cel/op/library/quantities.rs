//! The functions on quantities, such as `1.5Gi`.

use super::{Dynamic, Eval, EvalError, LibraryType, wrap};
use crate::kubernetes::Quantity;

const TOO_LONG: EvalError = EvalError::Other("a quantity has more than 10,000 digits");

library_type! {
    Quantity, "kubernetes.Quantity", "a quantity",
    quantity_sign = sign -> i64,
    quantity_as_float = as_approximate_float -> f64
}
comparisons!(Quantity: quantity_compare, quantity_is_less, quantity_is_greater);

/// `quantity`.
pub fn quantity<'a>(text: &str) -> Eval<Dynamic<'a>> {
    wrap(parse(text)?)
}

/// `isQuantity`.
pub fn is_quantity(text: &str) -> Eval<bool> {
    Ok(parse(text)?.is_some())
}

/// A long text that starts like a number may be a quantity to the server, so it gets no verdict.
fn parse(text: &str) -> Eval<Option<Quantity>> {
    let number = text
        .bytes()
        .take_while(|byte| b"+-.0123456789".contains(byte));
    if number.count() > Quantity::MAX_DIGITS {
        return Err(TOO_LONG);
    }
    Ok(Quantity::parse(text))
}

/// `isInteger`.
pub fn quantity_is_integer(value: &Dynamic) -> Eval<bool> {
    Ok(Quantity::of(value)?.as_integer().is_some())
}

/// `asInteger`.
pub fn quantity_as_integer(value: &Dynamic) -> Eval<i64> {
    Quantity::of(value)?
        .as_integer()
        .ok_or(EvalError::Other("a quantity is not an int"))
}

/// `add`, of a quantity or an int.
pub fn quantity_add<'a>(a: &Dynamic, b: &Dynamic) -> Eval<Dynamic<'a>> {
    wrap(Some(Quantity::of(a)?.add(&operand(b)?).ok_or(TOO_LONG)?))
}

/// `sub`, likewise.
pub fn quantity_subtract<'a>(a: &Dynamic, b: &Dynamic) -> Eval<Dynamic<'a>> {
    wrap(Some(Quantity::of(a)?.sub(&operand(b)?).ok_or(TOO_LONG)?))
}

fn operand(value: &Dynamic) -> Eval<Quantity> {
    value
        .to_int()
        .map(Quantity::from)
        .or_else(|_| Quantity::of(value).cloned())
}
