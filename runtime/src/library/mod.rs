//! The parsers behind CEL's Kubernetes libraries, and the string formats of the API server.
//!
//! Each gives the server's answer, also where that departs from a standard. So the usual crates for
//! URLs and addresses cannot decide here: they accept other texts, and normalise what they accept.
//! `tests/api_server` compares everything in this module with a real server.

mod email;
pub mod formats;
mod names;
mod network;
#[cfg(feature = "quantity")]
mod quantity;
#[cfg(feature = "semver")]
mod semver;
mod time;
mod url;

pub use formats::base64;
pub use names::NamedFormat;
pub use network::{Cidr, Ip};
#[cfg(feature = "quantity")]
pub use quantity::Quantity;
#[cfg(feature = "semver")]
pub use semver::Semver;
pub use time::{go_date_time, go_duration, kube_duration, written_offset};
pub use url::Url;

use crate::scan::split_digits;

/// The digits before and after the point of a leading decimal number, and what follows them.
fn split_decimal(text: &str) -> (&str, &str, &str) {
    let (whole, rest) = split_digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    (whole, fraction, rest)
}

/// The white space of `\s` in Go's regular expressions.
const SPACES: [char; 5] = [' ', '\t', '\n', '\x0c', '\r'];
