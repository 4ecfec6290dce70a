//! The keys by which rules tell items apart, and how messages show them.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use super::path::{Path, follow, spelled};
use crate::tape::{Node, kind};

/// The order of two strings, two numbers or two booleans.
#[inline]
pub(super) fn order(a: Node, b: Node) -> Option<Ordering> {
    match (a.kind(), b.kind()) {
        (kind::STRING, kind::STRING) => Some(a.text().cmp(b.text())),
        (kind::BOOLEAN, kind::BOOLEAN) => Some(a.is_true().cmp(&b.is_true())),
        _ => Some(a.number()?.cmp(&b.number()?)),
    }
}

#[inline]
pub(super) fn same_keys(a: Node, b: Node, by: &[Path]) -> bool {
    by.iter().all(|key| follow(a, key).same_key(follow(b, key)))
}

/// A hash that agrees with [`same_keys`]. The mixing makes it depend on the order of the keys.
#[inline]
pub(super) fn digest_keys(item: Node, by: &[Path], hasher: &impl BuildHasher) -> u64 {
    by.iter().fold(0, |hash: u64, key| {
        hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23) ^ follow(item, key).digest(hasher)
    })
}

/// `/name "a", /rank 2`.
pub(super) fn shown_keys(item: Node, by: &[Path]) -> String {
    let shown = |key: &Path| match follow(item, key) {
        value if key.is_empty() => value.shown(),
        value if value.exists() => format!("{} {}", spelled(key, item), value.shown()),
        _ => format!("no {}", spelled(key, item)),
    };
    by.iter().map(shown).collect::<Vec<_>>().join(", ")
}

/// The key of a `member` of `object`. The keys of a secret are part of it.
pub(super) fn shown_name(object: Node, member: Node) -> String {
    if object.is_secret() {
        return "(hidden)".to_owned();
    }
    member.with_key(|key| key.shown())
}
