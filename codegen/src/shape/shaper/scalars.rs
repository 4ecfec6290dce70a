//! Null, booleans, numbers and strings.

use schemabind_model::Number;
use schemabind_model::graph::{Kinds, NumberFormat};

use super::{Shape, Shaper};
use crate::shape::foreign::Role;
use crate::shape::tolerant::is_tolerant;
use crate::shape::types::{Body, Ty, Width};
use crate::shape::view::View;

impl Shaper<'_> {
    pub(super) fn scalar(&self, view: &View) -> Shape {
        let kinds = view.kinds();
        let outermost_first = || view.holding.iter().copied().rev();
        let chosen = outermost_first().filter_map(|id| self.foreign.get(id)).find(|foreign| {
            matches!(foreign.role, Role::Scalar(converted) if kinds.within(converted))
        });
        if let Some(chosen) = chosen {
            return Shape::Plain(chosen.ty.clone());
        }
        let named = self.viewer.named(&view.values);
        if kinds == Kinds::STRING && named.is_some_and(|id| self.viewer.is_checked_text(id)) {
            return Shape::Declared(Body::Text);
        }
        // Draft 4 can demand a point, as in `2.0`, which an integer type would not write.
        let is_integer = kinds.within(Kinds::INTEGER) && kinds.meets(Kinds::PLAIN_INTEGER);
        let format = outermost_first().find_map(|id| self.graph[id].annotations.number);
        Shape::Plain(match (kinds, format) {
            (Kinds::NULL, _) => Ty::Null,
            (Kinds::BOOLEAN, _) => Ty::Bool,
            (Kinds::STRING, _) => Ty::String,
            _ if is_integer && is_tolerant(&view.values, self.modules) => {
                Ty::Integer(self.widest(view))
            }
            (_, Some(NumberFormat::Integer { signed, bits })) if is_integer => {
                Ty::Integer(width_of(signed, bits))
            }
            _ if is_integer => Ty::Integer(self.width(view)),
            (_, Some(NumberFormat::Double)) => Ty::Float,
            _ => Ty::Number,
        })
    }

    /// A tolerant integer leaves room for bounds that move. It is unsigned only if its `maximum` needs that.
    fn widest(&self, view: &View) -> Width {
        let mut maxima = view.nodes(self.graph).filter_map(|node| node.maximum);
        let is_huge = maxima.any(|most| most.as_i64().is_none() && most.as_u64().is_some());
        if is_huge { Width::U64 } else { Width::I64 }
    }

    /// The narrowest of the usual types that holds what the bounds allow.
    fn width(&self, view: &View) -> Width {
        let mut least = i128::MIN;
        let mut most = i128::MAX;
        for node in view.nodes(self.graph) {
            let lower = [
                node.minimum.map(ceiling),
                node.exclusive_minimum.map(|bound| floor(bound) + 1),
            ];
            let upper = [
                node.maximum.map(floor),
                node.exclusive_maximum.map(|bound| ceiling(bound) - 1),
            ];
            least = lower.into_iter().flatten().fold(least, i128::max);
            most = upper.into_iter().flatten().fold(most, i128::min);
        }
        narrowest(least, most)
    }
}

/// The largest integer that is not above `bound`. It is exact as far as the narrow types reach.
fn floor(bound: Number) -> i128 {
    // The cast saturates. Rounding to a double may have gone up to an integer.
    let rounded = i128::from(bound.as_f64().floor() as i64);
    rounded - i128::from(Number::from(rounded) > bound)
}

fn ceiling(bound: Number) -> i128 {
    floor(bound) + i128::from(!bound.is_integer())
}

/// Integers beyond the widest type are refused when they are read.
fn narrowest(least: i128, most: i128) -> Width {
    let (narrow, widest) = if least >= 0 {
        (&[Width::U8, Width::U16, Width::U32][..], Width::U64)
    } else {
        (&[Width::I32][..], Width::I64)
    };
    let fits = |width: &Width| width.holds(least) && width.holds(most);
    narrow.iter().copied().find(fits).unwrap_or(widest)
}

fn width_of(signed: bool, bits: u8) -> Width {
    match (signed, bits) {
        (false, 8) => Width::U8,
        (false, 16) => Width::U16,
        (false, 32) => Width::U32,
        (false, _) => Width::U64,
        (true, 8) => Width::I8,
        (true, 16) => Width::I16,
        (true, 32) => Width::I32,
        (true, _) => Width::I64,
    }
}

/// The one type for the values of two, if both are numbers.
pub(super) fn common_number_type(a: &Ty, b: &Ty) -> Option<Ty> {
    let is_number = |ty: &Ty| matches!(ty, Ty::Integer(_) | Ty::Number | Ty::Float);
    match (a, b) {
        _ if !(is_number(a) && is_number(b)) => None,
        _ if a == b => Some(a.clone()),
        (Ty::Integer(a), Ty::Integer(b)) => {
            let [(a_least, a_most), (b_least, b_most)] = [a.range(), b.range()];
            Some(Ty::Integer(narrowest(
                a_least.min(b_least),
                a_most.max(b_most),
            )))
        }
        _ => Some(Ty::Number),
    }
}
