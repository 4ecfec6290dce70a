//! Null, booleans, numbers and strings.

use serde_json::Number;

use super::model::{Body, Ty, Width};
use super::view::View;
use super::{Form, Shaper};
use schemabind_model::graph::{Kinds, values};

impl Shaper<'_> {
    pub(super) fn scalar(&self, view: &View) -> Form {
        Form::Plain(match view.kinds() {
            Kinds::NULL => Ty::Null,
            Kinds::BOOLEAN => Ty::Bool,
            Kinds::STRING
                if self
                    .viewer
                    .named(&view.subject)
                    .is_some_and(|id| self.viewer.is_checked_text(id)) =>
            {
                return Form::Declared(Body::Text);
            }
            Kinds::STRING => Ty::String,
            kinds if kinds.within(Kinds::INTEGER) && kinds.meets(Kinds::PLAIN_INTEGER) => {
                Ty::Integer(self.width(view))
            }
            _ => Ty::Number,
        })
    }

    fn width(&self, view: &View) -> Width {
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        let float = |bound: &Option<Number>| bound.as_ref().map_or(f64::NAN, values::float);
        // `max` and `min` ignore NaN.
        for node in view.nodes(self.graph) {
            least = least
                .max(float(&node.minimum).ceil())
                .max(float(&node.exclusive_minimum).floor() + 1.0);
            most = most
                .min(float(&node.maximum).floor())
                .min(float(&node.exclusive_maximum).ceil() - 1.0);
        }
        match least >= 0.0 {
            true if most <= u8::MAX.into() => Width::U8,
            true if most <= u16::MAX.into() => Width::U16,
            true if most <= u32::MAX.into() => Width::U32,
            true => Width::U64,
            false if least >= i32::MIN.into() && most <= i32::MAX.into() => Width::I32,
            false => Width::I64,
        }
    }
}

/// The one type for the values of two, if both are numbers.
pub(super) fn joined(a: &Ty, b: &Ty) -> Option<Ty> {
    match (a, b) {
        (Ty::Integer(a), Ty::Integer(b)) => Some(Ty::Integer(match (*a.min(b), *a.max(b)) {
            (Width::U32 | Width::U64, Width::I32) => Width::I64,
            (_, wider) => wider,
        })),
        (Ty::Integer(_) | Ty::Number, Ty::Integer(_) | Ty::Number) => Some(Ty::Number),
        _ => None,
    }
}
