//! The functions on semantic versions.

use super::{Dynamic, Eval, LibraryType, wrap};
use crate::kubernetes::Semver;

library_type! {
    Semver, "kubernetes.Semver", "a semantic version",
    semver_major = major -> i64,
    semver_minor = minor -> i64,
    semver_patch = patch -> i64
}
comparisons!(Semver: semver_compare, semver_is_less, semver_is_greater);

/// `semver(text)`.
pub fn semver<'a>(text: &str) -> Eval<Dynamic<'a>> {
    wrap(Semver::parse(text))
}

/// `semver(text, normalize)`.
pub fn semver_with<'a>(text: &str, normalize: bool) -> Eval<Dynamic<'a>> {
    if normalize {
        wrap(Semver::parse_normalized(text))
    } else {
        semver(text)
    }
}

/// `isSemver(text)`.
pub fn is_semver(text: &str) -> Eval<bool> {
    is_semver_with(text, false)
}

/// `isSemver(text, normalize)`.
pub fn is_semver_with(text: &str, normalize: bool) -> Eval<bool> {
    Ok(semver_with(text, normalize).is_ok())
}
