//! What all sets of bits have in common.

/// Makes a set of a tuple struct around an integer: `|`, `&`, `-`, tests, and `collect` for the union.
macro_rules! bit_set {
    ($set:ident) => {
        impl $set {
            /// Whether the set has no member.
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether the sets have a member in common.
            pub fn meets(self, other: Self) -> bool {
                !(self & other).is_empty()
            }

            /// Whether every member of this set is in `other`.
            pub fn within(self, other: Self) -> bool {
                (self - other).is_empty()
            }
        }

        impl std::ops::BitOr for $set {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitAnd for $set {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl std::ops::Sub for $set {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl FromIterator<$set> for $set {
            fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
                sets.into_iter().fold(Self(0), |all, one| all | one)
            }
        }
    };
}

pub(crate) use bit_set;
