//! The values of `format` that the API server checks, each as a function of that name.

use std::net::Ipv6Addr;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use schemabind_core::time::go;

use super::{Url, network};
pub use crate::format::date;
use crate::scan::{GO_SPACES, all_digits};

/// A duration such as `1h30m` or `2 days`.
pub fn duration(text: &str) -> bool {
    go::kube_duration(text).is_some()
}

/// A date with a time and an offset.
pub fn datetime(text: &str) -> bool {
    go::is_date_time(text)
}

/// An absolute URL or an absolute path.
pub fn uri(text: &str) -> bool {
    Url::is_valid(text)
}

/// An email address, which may come with a name.
pub fn email(text: &str) -> bool {
    super::email::is_address(text)
}

/// A host name, in which the letters and symbols of any script may stand.
#[cfg(feature = "idna")]
pub fn hostname(text: &str) -> bool {
    use crate::format::idna::{Characters, contains};

    static LETTERS: Characters = Characters::new(|| regex_syntax::parse(r"\p{L}").ok());
    static PLAIN: Characters = Characters::new(|| regex_syntax::parse(r"[0-9\p{L}\p{S}]").ok());

    let is_letter = |c: char| contains(&LETTERS, c);
    let is_plain = |c: char| contains(&PLAIN, c);
    if text.len() > 255 || text.split('.').any(|label| label.len() > 63) {
        return false;
    }
    let Some((labels, last)) = text.rsplit_once('.') else {
        // A name without dots may have a hyphen only as its second character.
        let rest = text.strip_prefix(is_plain);
        return rest.is_some_and(|it| it.strip_prefix('-').unwrap_or(it).chars().all(is_plain));
    };
    let is_label = |label| super::names::is_word(label, is_plain, &['-']);
    labels.split('.').all(is_label) && last.chars().count() >= 2 && last.chars().all(is_letter)
}

/// An address with dots. It may have leading zeros, and may be the end of an IPv6 address.
pub fn ipv4(text: &str) -> bool {
    text.contains('.') && network::parse_with_zeros(text).is_some()
}

/// An IPv6 address without a zone.
pub fn ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

/// An address and the length of a prefix. Both may have leading zeros.
pub fn cidr(text: &str) -> bool {
    text.split_once('/').is_some_and(|(address, length)| {
        let bits = network::parse_with_zeros(address).map(network::bits);
        all_digits(length)
            && length
                .parse::<u8>()
                .is_ok_and(|length| Some(length) <= bits)
    })
}

/// A hardware address of 6, 8 or 20 bytes.
pub fn mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)]
        .into_iter()
        .any(|(separator, width)| {
            let groups = text.split(separator);
            [12, 16, 40].contains(&(groups.clone().count() * width))
                && groups.into_iter().all(|group| is_hex(group, width))
        })
}

/// The groups of digits in a UUID, each of whose hyphens may be left out.
fn uuid_groups(text: &str) -> Option<[&str; 5]> {
    let mut groups = [""; 5];
    let mut rest = text;
    for (index, length) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        let after_hyphen = rest.strip_prefix('-').filter(|_| index > 0);
        (groups[index], rest) = after_hyphen.unwrap_or(rest).split_at_checked(length)?;
    }
    let is_valid = rest.is_empty() && groups.iter().all(|group| is_hex(group, group.len()));
    is_valid.then_some(groups)
}

/// A UUID of any version.
pub fn uuid(text: &str) -> bool {
    uuid_groups(text).is_some()
}

/// A UUID of version 3, of any variant.
pub fn uuid3(text: &str) -> bool {
    uuid_groups(text).is_some_and(|groups| groups[2].starts_with('3'))
}

/// A UUID of version 4.
pub fn uuid4(text: &str) -> bool {
    is_standard_uuid(text, '4')
}

/// A UUID of version 5.
pub fn uuid5(text: &str) -> bool {
    is_standard_uuid(text, '5')
}

fn is_standard_uuid(text: &str, version: char) -> bool {
    uuid_groups(text).is_some_and(|groups| {
        groups[2].starts_with(version) && groups[3].starts_with(['8', '9', 'a', 'b', 'A', 'B'])
    })
}

/// The 24 hex digits of a MongoDB identifier.
pub fn bsonobjectid(text: &str) -> bool {
    is_hex(text, 24)
}

/// Three or six hex digits, with or without `#`.
pub fn hexcolor(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or(text);
    is_hex(digits, 3) || is_hex(digits, 6)
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A colour such as `rgb(255, 0, 0)`.
pub fn rgbcolor(text: &str) -> bool {
    let is_level = |part: &str| {
        let digits = part.trim_matches(GO_SPACES);
        digits
            .parse::<u8>()
            .is_ok_and(|level| level.to_string() == digits)
    };
    let inner = text
        .strip_prefix("rgb(")
        .and_then(|it| it.strip_suffix(')'));
    inner.is_some_and(|inner| inner.split(',').count() == 3 && inner.split(',').all(is_level))
}

/// A book number of either length.
pub fn isbn(text: &str) -> bool {
    isbn10(text) || isbn13(text)
}

/// A book number of ten digits, the last of which may be `X`.
pub fn isbn10(text: &str) -> bool {
    isbn_sum(text, 10, |index| index + 1).is_some_and(|sum| sum % 11 == 0)
}

/// A book number of thirteen digits.
pub fn isbn13(text: &str) -> bool {
    isbn_sum(text, 13, |index| 1 + index % 2 * 2).is_some_and(|sum| sum % 10 == 0)
}

/// The weighted sum of `length` digits, between which hyphens and white space may stand.
fn isbn_sum(text: &str, length: u32, weight: fn(u32) -> u32) -> Option<u32> {
    let mut digits = text.chars().filter(|c| *c != '-' && !GO_SPACES.contains(c));
    let terms = (0..length).map(|index| match digits.next()? {
        'X' if length == 10 && index == 9 => Some(10 * weight(index)),
        digit => Some(digit.to_digit(10)? * weight(index)),
    });
    let sum = terms.sum::<Option<u32>>();
    sum.filter(|_| digits.next().is_none())
}

/// The number of a card from a large issuer. Only its digits count.
pub fn creditcard(text: &str) -> bool {
    let digits: Vec<u8> = text
        .bytes()
        .filter(u8::is_ascii_digit)
        .map(|it| it - b'0')
        .collect();
    let has_issuer = matches!(
        (digits.len(), &digits[..]),
        (13 | 16, [4, ..])
            | (14, [3, 0, 0..=5, ..] | [3, 6 | 8, ..])
            | (15, [3, 4 | 7, ..] | [2, 1, 3, 1, ..] | [1, 8, 0, 0, ..])
            | (16, [5, 1..=5, ..] | [6, 0, 1, 1, ..] | [6 | 3, 5, ..])
    );
    // Luhn's check doubles every second digit from the right, and adds up all digits.
    let terms = digits.iter().rev().zip([1, 2].into_iter().cycle());
    let terms = terms.map(|(digit, factor)| u32::from(digit * factor));
    has_issuer && terms.map(|term| term / 10 + term % 10).sum::<u32>() % 10 == 0
}

/// A social security number of the United States, such as `123-45-6789`.
pub fn ssn(text: &str) -> bool {
    let groups = text.split(['-', ' ']);
    groups.clone().map(str::len).eq([3, 2, 4]) && groups.into_iter().all(all_digits)
}

/// Padded base64 of at least one byte.
pub fn byte(text: &str) -> bool {
    !text.is_empty() && decoded(text).is_some()
}

/// The bytes of a text in the format `byte`, as a rule sees them.
///
/// The server decodes them with the alphabet for URLs, so a rule fails on `+` and `/`.
pub fn base64(text: &str) -> Option<Vec<u8>> {
    decoded(text).filter(|_| !text.contains(['+', '/']))
}

/// The bytes of padded base64. As in Go, spare bits at the end need not be zero.
fn decoded(text: &str) -> Option<Vec<u8>> {
    const CONFIG: GeneralPurposeConfig =
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true);
    const DECODER: GeneralPurpose = GeneralPurpose::new(&STANDARD, CONFIG);
    DECODER.decode(text).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_takes_one_text_and_refuses_a_similar_one() {
        type Case = (fn(&str) -> bool, &'static str, &'static str);
        let cases: [Case; 13] = [
            (email, "Ann (work) <a.b@example.com>", "a..b@example.com"),
            (ipv4, "010.0.0.1", "256.0.0.1"),
            (ipv6, "::ffff:1.2.3.4", "1.2.3.4"),
            (cidr, "10.0.0.1/08", "10.0.0.1/33"),
            (mac, "0000.5e00.5301", "00:00-5e:00:53:01"),
            (
                uuid,
                "123e4567e89b-12d3a456426614174000",
                "-123e4567e89b12d3a456426614174000",
            ),
            (
                uuid4,
                "123e4567-e89b-42d3-a456-426614174000",
                "123e4567-e89b-42d3-c456-426614174000",
            ),
            (rgbcolor, "rgb(255, 0,10)", "rgb(255,0,010)"),
            (isbn10, "0-8044-2957-X", "0-8044-2957-9"),
            (isbn13, "978-0321751041", "978-0321751042"),
            (creditcard, "4111 1111 1111 1111", "4111 1111 1111 1112"),
            (ssn, "123-45 6789", "123456789"),
            (byte, "YR==", "YQ"),
        ];
        for (holds, valid, invalid) in cases {
            assert!(holds(valid), "{valid}");
            assert!(!holds(invalid), "{invalid}");
        }
    }
}
