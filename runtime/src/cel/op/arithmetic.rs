//! `+`, `-`, `*`, `/` and `%`.

use super::list_types::add_lists;
use super::time::{checked_duration, checked_timestamp};
use crate::Text;
use crate::cel::Dynamic::{Bytes, Double, Duration, Int, Str, Timestamp, Uint};
use crate::cel::{Dynamic, Eval, EvalError, OVERFLOW, budget};

const BY_ZERO: EvalError = EvalError::Other("division by zero");
const MISMATCH: EvalError = EvalError::Other("an operator cannot take the types of its operands");

/// Declares the operators on one native type, which need no look at their operands' types.
macro_rules! native {
    ($type:ty: $($(#[$doc:meta])* $name:ident($($operand:ident),*) = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($operand: $type),*) -> Eval<$type> {
            $body
        }
    )*};
}

native! { i64:
    /// `a + b` on ints.
    add_ints(a, b) = a.checked_add(b).ok_or(OVERFLOW);
    /// `a - b` on ints.
    subtract_ints(a, b) = a.checked_sub(b).ok_or(OVERFLOW);
    /// `a * b` on ints.
    multiply_ints(a, b) = a.checked_mul(b).ok_or(OVERFLOW);
    /// `a / b` on ints.
    divide_ints(a, b) = a.checked_div(b).ok_or(if b == 0 { BY_ZERO } else { OVERFLOW });
    /// `a % b` on ints.
    remainder_ints(a, b) = a.checked_rem(b).ok_or(if b == 0 { BY_ZERO } else { OVERFLOW });
    /// `-a` on an int.
    negate_int(a) = a.checked_neg().ok_or(OVERFLOW);
}

native! { f64:
    /// `a + b` on doubles.
    add_doubles(a, b) = Ok(a + b);
    /// `a - b` on doubles.
    subtract_doubles(a, b) = Ok(a - b);
    /// `a * b` on doubles.
    multiply_doubles(a, b) = Ok(a * b);
    /// `a / b` on doubles.
    divide_doubles(a, b) = Ok(a / b);
    /// `-a` on a double.
    negate_double(a) = Ok(-a);
}

/// `+` on strings. A chain of them is built in one go.
#[inline]
pub fn concatenate(parts: &[&str]) -> Text {
    let bytes = parts.iter().map(|part| part.len()).sum();
    budget::make_room(bytes).map_or_else(|_| Text::default(), |()| parts.iter().copied().collect())
}

/// `a + b` on any types.
pub fn add<'a>(a: &Dynamic<'a>, b: &Dynamic<'a>) -> Eval<Dynamic<'a>> {
    match (a.resolved(), b.resolved()) {
        (Int(a), Int(b)) => add_ints(a, b).map(Int),
        (Uint(a), Uint(b)) => a.checked_add(b).map(Uint).ok_or(OVERFLOW),
        (Double(a), Double(b)) => Ok(Double(a + b)),
        (Str(a), Str(b)) => Ok(concatenate(&[a, b]).into()),
        (Bytes(a), Bytes(b)) => Ok(Bytes([a, b].concat().into())),
        (Duration(a), Duration(b)) => checked_duration(i128::from(a) + i128::from(b)),
        (Timestamp(time, offset), Duration(span)) | (Duration(span), Timestamp(time, offset)) => {
            checked_timestamp(time + i128::from(span), offset)
        }
        _ if a.is_list() => add_lists(a, b),
        _ => Err(MISMATCH),
    }
}

/// `a - b` on any types.
pub fn subtract<'a>(a: &Dynamic, b: &Dynamic) -> Eval<Dynamic<'a>> {
    match (a.resolved(), b.resolved()) {
        (Int(a), Int(b)) => subtract_ints(a, b).map(Int),
        (Uint(a), Uint(b)) => a.checked_sub(b).map(Uint).ok_or(OVERFLOW),
        (Double(a), Double(b)) => Ok(Double(a - b)),
        (Duration(a), Duration(b)) => checked_duration(i128::from(a) - i128::from(b)),
        (Timestamp(a, _), Timestamp(b, _)) => checked_duration(a - b),
        (Timestamp(time, offset), Duration(span)) => {
            checked_timestamp(time - i128::from(span), offset)
        }
        _ => Err(MISMATCH),
    }
}

/// `a * b` on any types.
pub fn multiply<'a>(a: &Dynamic, b: &Dynamic) -> Eval<Dynamic<'a>> {
    match (a.resolved(), b.resolved()) {
        (Int(a), Int(b)) => multiply_ints(a, b).map(Int),
        (Uint(a), Uint(b)) => a.checked_mul(b).map(Uint).ok_or(OVERFLOW),
        (Double(a), Double(b)) => Ok(Double(a * b)),
        _ => Err(MISMATCH),
    }
}

/// `a / b` on any types.
pub fn divide<'a>(a: &Dynamic, b: &Dynamic) -> Eval<Dynamic<'a>> {
    match (a.resolved(), b.resolved()) {
        (Int(a), Int(b)) => divide_ints(a, b).map(Int),
        (Uint(a), Uint(b)) => a.checked_div(b).map(Uint).ok_or(BY_ZERO),
        (Double(a), Double(b)) => Ok(Double(a / b)),
        _ => Err(MISMATCH),
    }
}

/// `a % b` on any types.
pub fn remainder<'a>(a: &Dynamic, b: &Dynamic) -> Eval<Dynamic<'a>> {
    match (a.resolved(), b.resolved()) {
        (Int(a), Int(b)) => remainder_ints(a, b).map(Int),
        (Uint(a), Uint(b)) => a.checked_rem(b).map(Uint).ok_or(BY_ZERO),
        _ => Err(MISMATCH),
    }
}

/// `-a` on any type.
pub fn negate<'a>(a: &Dynamic) -> Eval<Dynamic<'a>> {
    match a.resolved() {
        Int(a) => negate_int(a).map(Int),
        Double(a) => Ok(Double(-a)),
        _ => Err(MISMATCH),
    }
}
