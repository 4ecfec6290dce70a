//! URIs of RFC 3986 and IRIs of RFC 3987.

use super::{all_in, alphanumerics_and, ipv6};
use crate::scan::after_digits;

static SCHEME: [bool; 256] = alphanumerics_and(b"+-.");
static HOST: [bool; 256] = alphanumerics_and(b"-._~!$&'()*+,;=");
/// What may stand both in a host and in a path, and the slash between them.
static HOST_OR_PATH: [bool; 256] = alphanumerics_and(b"-._~!$&'()*+,;=/");
static USER: [bool; 256] = alphanumerics_and(b"-._~!$&'()*+,;=:");
static PATH: [bool; 256] = alphanumerics_and(b"-._~!$&'()*+,;=:@/");
static QUERY: [bool; 256] = alphanumerics_and(b"-._~!$&'()*+,;=:@/?");

/// A URI with a scheme, such as `https://example.com/a?b#c`.
pub fn uri(text: &str) -> bool {
    after_scheme(text).is_some_and(|rest| Repertoire::Ascii.hierarchy(rest))
}

/// A [`uri`] or a relative reference, such as `../a#c`.
pub fn uri_reference(text: &str) -> bool {
    Repertoire::Ascii.reference(text)
}

/// A [`uri`] that may hold characters beyond ASCII.
pub fn iri(text: &str) -> bool {
    after_scheme(text).is_some_and(|rest| Repertoire::Unicode.hierarchy(rest))
}

/// An [`iri`] or a relative reference.
pub fn iri_reference(text: &str) -> bool {
    Repertoire::Unicode.reference(text)
}

fn after_scheme(text: &str) -> Option<&str> {
    let length = text.bytes().position(|byte| !SCHEME[usize::from(byte)])?;
    text[length..]
        .strip_prefix(':')
        .filter(|_| text.as_bytes()[0].is_ascii_alphabetic())
}

/// The characters that may stand unencoded.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repertoire {
    Ascii,
    Unicode,
    /// Those for private use too.
    Private,
}

impl Repertoire {
    fn reference(self, text: &str) -> bool {
        match after_scheme(text) {
            Some(rest) => self.hierarchy(rest),
            None => {
                text.bytes().find(|byte| b":/?#".contains(byte)) != Some(b':')
                    && self.hierarchy(text)
            }
        }
    }

    fn hierarchy(self, text: &str) -> bool {
        // Most are only a host and a path, and then it does not matter where one ends.
        all_in(&HOST_OR_PATH, text) || self.parts(text)
    }

    fn parts(self, text: &str) -> bool {
        let Some(path) = text
            .strip_prefix("//")
            .map_or(Some(text), |text| self.after_authority(text))
        else {
            return false;
        };
        let mut rest = self.skip(&PATH, path);
        if let Some(query) = rest.strip_prefix('?') {
            rest = if self == Self::Unicode {
                Self::Private
            } else {
                self
            }
            .skip(&QUERY, query);
        }
        if let Some(fragment) = rest.strip_prefix('#') {
            rest = self.skip(&QUERY, fragment);
        }
        rest.is_empty()
    }

    fn after_authority(self, text: &str) -> Option<&str> {
        // Few authorities name a user, so look for one only when there is no other reading.
        self.after_host(text)
            .or_else(|| self.after_host(self.skip(&USER, text).strip_prefix('@')?))
    }

    fn after_host(self, text: &str) -> Option<&str> {
        let rest = match text.strip_prefix('[') {
            Some(literal) => {
                literal
                    .split_once(']')
                    .filter(|(address, _)| ipv6(address) || future_address(address))?
                    .1
            }
            None => self.skip(&HOST, text),
        };
        let rest = rest.strip_prefix(':').map_or(rest, after_digits);
        matches!(rest.bytes().next(), None | Some(b'/' | b'?' | b'#')).then_some(rest)
    }

    /// What follows the bytes of `table`, percent-encodings and characters of the repertoire.
    #[inline]
    pub(super) fn skip<'a>(self, table: &[bool; 256], mut text: &'a str) -> &'a str {
        loop {
            let Some(plain) = text.bytes().position(|byte| !table[usize::from(byte)]) else {
                return "";
            };
            text = &text[plain..];
            let length = match text.as_bytes() {
                [b'%', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
                _ => match text.chars().next() {
                    Some(character) if self.holds(character) => character.len_utf8(),
                    _ => return text,
                },
            };
            text = &text[length..];
        }
    }

    fn holds(self, character: char) -> bool {
        match u32::from(character) {
            point if self == Self::Ascii || point & 0xFFFF > 0xFFFD => false,
            0xA0..=0xD7FF
            | 0xF900..=0xFDCF
            | 0xFDF0..=0xFFEF
            | 0x1_0000..=0xD_FFFF
            | 0xE_1000..=0xE_FFFF => true,
            0xE000..=0xF8FF | 0xF_0000.. => self == Self::Private,
            _ => false,
        }
    }
}

fn future_address(text: &str) -> bool {
    let parts = text
        .strip_prefix(['v', 'V'])
        .and_then(|text| text.split_once('.'));
    parts.is_some_and(|(version, address)| {
        !version.is_empty()
            && version.bytes().all(|byte| byte.is_ascii_hexdigit())
            && !address.is_empty()
            && all_in(&USER, address)
    })
}
