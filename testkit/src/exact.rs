//! The graph's constants as exact values.

use schemabind::{Number, Value};

pub trait Exact {
    type Output;

    fn exact(&self) -> Self::Output;
}

impl Exact for serde_json::Value {
    type Output = Value;

    fn exact(&self) -> Value {
        self.clone().try_into().unwrap_or_default()
    }
}

impl Exact for serde_json::Number {
    type Output = Number;

    fn exact(&self) -> Number {
        self.try_into().unwrap_or_default()
    }
}

impl<T: Exact> Exact for Option<T> {
    type Output = Option<T::Output>;

    fn exact(&self) -> Self::Output {
        self.as_ref().map(T::exact)
    }
}

impl<T: Exact> Exact for [T] {
    type Output = Vec<T::Output>;

    fn exact(&self) -> Self::Output {
        self.iter().map(T::exact).collect()
    }
}
