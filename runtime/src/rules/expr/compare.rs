//! Equality and order of dynamic values.

use std::cmp::Ordering;

use super::{Dynamic, Eval, Fault};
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
            _ => self.order(other).is_ok_and(Ordering::is_eq),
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

    /// The order of two numbers, strings, bools or timestamps.
    #[inline]
    pub fn order(&self, other: &Dynamic) -> Eval<Ordering> {
        if let (Ok(a), Ok(b)) = (self.to_str(), other.to_str()) {
            Ok(a.cmp(b))
        } else if let (Ok(a), Ok(b)) = (self.to_number(), other.to_number()) {
            Ok(a.cmp(&b))
        } else if let (Ok(a), Ok(b)) = (self.to_bool(), other.to_bool()) {
            Ok(a.cmp(&b))
        } else if let (Self::Time(a), Dynamic::Time(b)) = (self, other) {
            Ok(a.cmp(b))
        } else {
            Err(Fault::Other("two values have no order"))
        }
    }
}
