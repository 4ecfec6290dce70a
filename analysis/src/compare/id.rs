//! The ids and fingerprints of findings.
//!
//! Files of accepted findings hold both, so neither the hash nor what goes into it may change.

use super::Axis;

/// The id of the finding that `identity` describes.
pub fn id(axis: Axis, identity: &[&str]) -> String {
    format!("{axis}-{}", digest(identity))
}

/// Twelve hexadecimal digits for a list of texts: their 64-bit FNV-1a hash, folded to 48 bits.
pub fn digest(parts: &[impl AsRef<str>]) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    // A zero ends each text, so that `["ab"]` and `["a", "b"]` differ.
    let bytes = parts.iter().flat_map(|it| it.as_ref().bytes().chain([0]));
    let hash = bytes.fold(OFFSET_BASIS, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(PRIME)
    });
    format!("{:012x}", (hash ^ hash >> 48) & 0xffff_ffff_ffff)
}
