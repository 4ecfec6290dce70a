//! Equality, order and hashes of dynamic values.

use std::any::Any;
use std::cmp::Ordering;
use std::hash::BuildHasher;

use super::{Dynamic, Eval, EvalError, op};

impl Dynamic<'_> {
    /// `self == other`. Values of different types differ, and NaN equals nothing.
    ///
    /// As on the API server, only `self` decides whether the order of a list counts.
    pub(super) fn equals(&self, other: &Dynamic) -> bool {
        match (self, other) {
            (Self::Node(a), Dynamic::Node(b)) => op::same(*a, *b) == Ok(true),
            (Self::List(_), _) | (_, Dynamic::List(_)) => self.equals_list(other) == Ok(true),
            (Self::Map(_), _) | (_, Dynamic::Map(_)) => self.equals_map(other) == Ok(true),
            (Self::Optional(Some(a)), Dynamic::Optional(Some(b))) => a.equals(b),
            (Self::Optional(None), Dynamic::Optional(None)) => true,
            (Self::Type(a), Dynamic::Type(b)) => a == b,
            (Self::Opaque(a), Dynamic::Opaque(b)) => a.equals(&**b as &dyn Any),
            (Self::Null, _) => matches!(other.resolved(), Dynamic::Null),
            (_, Dynamic::Null) => matches!(self.resolved(), Dynamic::Null),
            _ => self.order(other) == Ok(Some(Ordering::Equal)),
        }
    }

    fn equals_list(&self, other: &Dynamic) -> Eval<bool> {
        if self.count() != other.count() {
            return Ok(false);
        }
        if self.is_unordered() {
            return op::sets_contains(self, other);
        }
        Ok(self.items()?.zip(other.items()?).all(|(a, b)| a.equals(&b)))
    }

    fn equals_map(&self, other: &Dynamic) -> Eval<bool> {
        if !self.is_map() || self.count() != other.count() {
            return Ok(false);
        }
        // A key is found at once in a computed map, and by a scan in a document's.
        if let Dynamic::Map(_) = other {
            let (keys, values) = self.keys_and_values()?;
            let mut entries = keys.zip(values);
            return Ok(entries.all(|(key, own)| other.get(&key).is_some_and(|it| own.equals(&it))));
        }
        let (keys, values) = other.keys_and_values()?;
        let mut entries = keys.zip(values);
        Ok(entries.all(|(key, theirs)| self.get(&key).is_some_and(|it| it.equals(&theirs))))
    }

    /// The order of two values of one ordered type, or of two numbers. NaN has none.
    pub(super) fn order(&self, other: &Dynamic) -> Eval<Option<Ordering>> {
        use Dynamic::{Bool, Bytes, Double, Duration, Int, Str, Timestamp, Uint};
        if let (Ok(a), Ok(b)) = (self.to_number(), other.to_number()) {
            return Ok(Some(a.cmp(&b)));
        }
        Ok(match (self.resolved(), other.resolved()) {
            (Str(a), Str(b)) => a.partial_cmp(b),
            (Bool(a), Bool(b)) => a.partial_cmp(&b),
            (Bytes(a), Bytes(b)) => a.partial_cmp(&b),
            (Timestamp(a, _), Timestamp(b, _)) => a.partial_cmp(&b),
            (Duration(a), Duration(b)) => a.partial_cmp(&b),
            (Double(a), Double(b)) => a.partial_cmp(&b),
            (Int(a), Double(b)) => order_exactly(a.into(), b),
            (Uint(a), Double(b)) => order_exactly(a.into(), b),
            (Double(a), Int(b)) => order_exactly(b.into(), a).map(Ordering::reverse),
            (Double(a), Uint(b)) => order_exactly(b.into(), a).map(Ordering::reverse),
            _ => return Err(EvalError::Other("two values are not of one ordered type")),
        })
    }

    /// A hash that agrees with [`Self::equals`], among lists that are all ordered or all unordered.
    pub(super) fn digest(&self, hasher: &impl BuildHasher) -> u64 {
        if let Ok(items) = self.items() {
            let digests = items.map(|item| item.digest(hasher));
            if self.is_unordered() {
                return digests.fold(0, u64::wrapping_add);
            }
            return digests.fold(1, |hash, item| hasher.hash_one((hash, item)));
        }
        if let Ok((keys, values)) = self.keys_and_values() {
            let digest = |(key, value): (Dynamic, Dynamic)| {
                hasher.hash_one((key.digest(hasher), value.digest(hasher)))
            };
            return keys.zip(values).map(digest).fold(2, u64::wrapping_add);
        }
        // Equal numbers of any types round to one double. Adding zero makes -0.0 into 0.0.
        let of_number = |double: f64| hasher.hash_one((double + 0.0).to_bits());
        match self.resolved() {
            Dynamic::Int(int) => of_number(int as f64),
            Dynamic::Uint(uint) => of_number(uint as f64),
            Dynamic::Double(double) => of_number(double),
            Dynamic::Str(text) => hasher.hash_one(text),
            Dynamic::Bytes(bytes) => hasher.hash_one(bytes),
            Dynamic::Bool(value) => hasher.hash_one(value),
            Dynamic::Timestamp(nanos, _) => hasher.hash_one(nanos),
            Dynamic::Duration(nanos) => hasher.hash_one(nanos),
            Dynamic::Optional(Some(held)) => held.digest(hasher),
            _ => 0,
        }
    }
}

/// Rounding keeps the order, so only a tie needs a second look, and then the double is whole.
fn order_exactly(int: i128, double: f64) -> Option<Ordering> {
    Some(
        (int as f64)
            .partial_cmp(&double)?
            .then(int.cmp(&(double as i128))),
    )
}
