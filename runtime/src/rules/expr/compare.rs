//! Equality and order of dynamic values.

use std::cmp::Ordering;

use super::{Dynamic, Eval, Fault, op};
use crate::rules::keys::same;
use crate::tape::kind;

impl Dynamic<'_> {
    /// `self == other`. Values of different types differ, and NaN equals nothing.
    #[inline]
    pub fn equals(&self, other: &Dynamic) -> bool {
        match (self, other) {
            (Self::Node(a), Dynamic::Node(b)) => same(*a, *b),
            (Self::Null, Dynamic::Null) => true,
            (Self::Null, Dynamic::Node(node)) | (Self::Node(node), Dynamic::Null) => {
                node.has(kind::NULL)
            }
            (Self::List(_), _) | (_, Dynamic::List(_)) => self.equals_list(other),
            (Self::Map(_), _) | (_, Dynamic::Map(_)) => self.equals_map(other),
            _ => matches!(self.order(other), Ok(Some(Ordering::Equal))),
        }
    }

    fn equals_list(&self, other: &Dynamic) -> bool {
        let (Ok(mine), Ok(theirs)) = (self.items(), other.items()) else {
            return false;
        };
        self.to_size().ok() == other.to_size().ok() && mine.zip(theirs).all(|(a, b)| a.equals(&b))
    }

    fn equals_map(&self, other: &Dynamic) -> bool {
        let agree = |key: Dynamic| matches!((self.index(&key), other.index(&key)), (Ok(a), Ok(b)) if a.equals(&b));
        self.is_map()
            && other.is_map()
            && self.to_size().ok() == other.to_size().ok()
            && self.elements().is_ok_and(|mut keys| keys.all(agree))
    }

    /// The order of two numbers, strings, bools or timestamps. NaN has none.
    #[inline]
    pub fn order(&self, other: &Dynamic) -> Eval<Option<Ordering>> {
        if let (Ok(a), Ok(b)) = (self.to_str(), other.to_str()) {
            return Ok(a.partial_cmp(b));
        }
        if let (Ok(a), Ok(b)) = (self.to_bool(), other.to_bool()) {
            return Ok(a.partial_cmp(&b));
        }
        let order = || match (self, other) {
            (Self::Time(a), Dynamic::Time(b)) => Ok(a.partial_cmp(b)),
            (Self::Double(a), Dynamic::Int(b)) => {
                Ok(op::exact(*b).partial_cmp(a).map(Ordering::reverse))
            }
            (Self::Int(a), Dynamic::Double(b)) => Ok(op::exact(*a).partial_cmp(b)),
            (Self::Double(_), _) | (_, Dynamic::Double(_)) => {
                Ok(self.to_double()?.partial_cmp(&other.to_double()?))
            }
            _ => Ok(self.to_number()?.partial_cmp(&other.to_number()?)),
        };
        order().map_err(|_: Fault| Fault::Other("two values are not of one ordered type"))
    }
}
