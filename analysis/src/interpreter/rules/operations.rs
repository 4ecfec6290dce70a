//! Calls the runtime's operations by the model's table, which rustc thereby checks against them.

use schemabind::rules::{Dynamic, Eval, EvalError, op};
use schemabind_model::rules::Builtin;

/// A dynamic value as the parameter of an operation.
macro_rules! argument {
    (Dynamic, $value:expr, $name:expr) => {
        $value
    };
    (Bool, $value:expr, $name:expr) => {
        $value.to_bool()?
    };
    (Int, $value:expr, $name:expr) => {
        $value.to_int()?
    };
    (Double, $value:expr, $name:expr) => {
        $value.to_double()?
    };
    (Node, $value:expr, $name:expr) => {
        $value.to_node()?
    };
    (Str, $value:expr, $name:expr) => {
        $value.to_str()?
    };
    (Name, $value:expr, $name:expr) => {
        $name?
    };
}

/// The result of an operation as a dynamic value.
macro_rules! result {
    (Dynamic, $value:expr) => {
        $value
    };
    ($variant:ident, $value:expr) => {
        Dynamic::$variant($value)
    };
}

macro_rules! define_call {
    ($($name:ident($($parameter:ident),*) -> $result:ident [$($signature:literal),*];)*) => {
        /// `literal` is the last argument again, for the operations that take a [`Name`](schemabind_model::rules::Repr::Name).
        pub(super) fn call<'a>(
            operation: Builtin,
            arguments: &[Dynamic<'a>],
            literal: Option<&'static str>,
        ) -> Eval<Dynamic<'a>> {
            let mut arguments = arguments.iter();
            let mut next = || arguments.next().ok_or(MISSING);
            let literal = literal.ok_or(MISSING);
            Ok(match operation {
                $(Builtin::$name => result!($result, op::$name($(argument!($parameter, next()?, literal)),*)?),)*
            })
        }
    };
}

/// The checker gives each operation its arguments, so this is never the outcome.
const MISSING: EvalError = EvalError::Other("an operation lacks an argument");

schemabind_model::with_operations!(define_call);
