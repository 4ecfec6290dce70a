//! Semantic versions.

use ::semver::{BuildMetadata, Version};

use crate::scan::all_digits;

/// A version of semver.org. Its build metadata is dropped, since no comparison looks at it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Semver(Version);

impl Semver {
    /// Reads a text such as `1.2.3-rc.1`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut version = Version::parse(text).ok()?;
        version.build = BuildMetadata::EMPTY;
        // The server holds the numbers of a pre-release in 64 bits.
        let is_too_large = |part: &str| all_digits(part) && part.parse::<u64>().is_err();
        let fits = version.pre.is_empty() || !version.pre.split('.').any(is_too_large);
        fits.then_some(Self(version))
    }

    /// Also allows a leading `v`, leading zeros, and a missing minor or patch number.
    pub fn parse_normalized(text: &str) -> Option<Self> {
        let mut parts = ["0"; 3].map(String::from);
        let written = text.strip_prefix('v').unwrap_or(text).splitn(3, '.');
        for (part, written) in parts.iter_mut().zip(written) {
            let rest = written.trim_start_matches('0');
            let has_number = rest.starts_with(|c: char| c.is_ascii_digit());
            *part = if has_number || written.is_empty() || (written.len() == 1 && written != "0") {
                rest.to_owned()
            } else {
                format!("0{rest}")
            };
        }
        Self::parse(&parts.join("."))
    }

    /// The first number. As on the server, one beyond CEL's integers wraps around.
    pub fn major(&self) -> i64 {
        self.0.major.cast_signed()
    }

    /// The second number.
    pub fn minor(&self) -> i64 {
        self.0.minor.cast_signed()
    }

    /// The third number.
    pub fn patch(&self) -> i64 {
        self.0.patch.cast_signed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalising_fills_in_numbers_and_drops_zeros() {
        assert_eq!(Semver::parse("v1.2"), None);
        assert_eq!(
            Semver::parse_normalized("v01.2"),
            Some(Semver::parse("1.2.0+b").unwrap())
        );
        assert_eq!(Semver::parse_normalized("1.2-rc"), None);
        assert!(Semver::parse_normalized("1.0.00-rc").unwrap() < Semver::parse("1.0.0").unwrap());
    }
}
