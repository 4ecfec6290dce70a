//! The standard values of the keyword `format`, each as a function that says whether a text has it.
//!
//! ```
//! use schemabind::format;
//!
//! assert!(format::date("2024-02-29"));
//! assert!(!format::uri("/relative"));
//! ```

#[cfg(any(
    feature = "chrono",
    feature = "jiff",
    feature = "url",
    feature = "uuid"
))]
mod convert;
#[cfg(feature = "idna")]
mod email;
mod host;
#[cfg(feature = "idna")]
pub(crate) mod idna;
#[cfg(feature = "idna")]
mod punycode;
#[cfg(feature = "regex")]
mod regex;
mod template;
mod uri;

#[cfg(any(
    feature = "chrono",
    feature = "jiff",
    feature = "url",
    feature = "uuid"
))]
pub use convert::Convert;
#[cfg(feature = "idna")]
pub use email::{email, idn_email};
pub use host::{ipv4, ipv6, plain_hostname};
#[cfg(feature = "idna")]
pub use idna::{hostname, idn_hostname};
#[cfg(feature = "regex")]
pub use regex::regex;
pub use schemabind_core::time::rfc3339::{date, date_time, duration, instant, time};
pub use template::uri_template;
pub use uri::{iri, iri_reference, uri, uri_reference};

use crate::scan::{after_digits, fold_bytes};

/// A JSON Pointer of RFC 6901.
pub fn json_pointer(text: &str) -> bool {
    let mut escapes = text.split('~').skip(1);
    (text.is_empty() || text.starts_with('/')) && escapes.all(|rest| rest.starts_with(['0', '1']))
}

/// A number of levels to go up, then a JSON Pointer or `#`.
pub fn relative_json_pointer(text: &str) -> bool {
    let rest = text.strip_prefix('0').unwrap_or_else(|| after_digits(text));
    rest.len() < text.len() && (rest == "#" || json_pointer(rest))
}

/// A hyphenated UUID of RFC 4122, of any version and in either case.
pub fn uuid(text: &str) -> bool {
    const SHAPE: &[u8; 36] = b"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    <&[u8; 36]>::try_from(text.as_bytes()).is_ok_and(|bytes| {
        bytes
            .iter()
            .zip(SHAPE)
            .fold(true, |valid, (&byte, &shape)| {
                valid
                    & if shape == b'-' {
                        byte == b'-'
                    } else {
                        byte.is_ascii_hexdigit()
                    }
            })
    })
}

/// The bytes that are ASCII letters, digits or in `symbols`.
const fn alphanumerics_and(symbols: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    let mut index = 0;
    while index < 128 {
        table[index] = (index as u8).is_ascii_alphanumeric();
        index += 1;
    }
    index = 0;
    while index < symbols.len() {
        table[symbols[index] as usize] = true;
        index += 1;
    }
    table
}

fn all_in(table: &[bool; 256], text: &str) -> bool {
    fold_bytes(text.as_bytes(), true, |all, byte| {
        all & table[usize::from(byte)]
    })
}
