//! Addresses and ASCII names of hosts.

use std::net::{Ipv4Addr, Ipv6Addr};

use super::{all_in, alphanumerics_and};

pub(super) const MAX_NAME: usize = 253;
pub(super) const MAX_LABEL: usize = 63;

static NAME: [bool; 256] = alphanumerics_and(b"-.");

/// Four decimal bytes without leading zeros, such as `192.0.2.1`.
pub fn ipv4(text: &str) -> bool {
    text.parse::<Ipv4Addr>().is_ok()
}

/// An address of RFC 4291, such as `2001:db8::1`.
pub fn ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

/// A host name of RFC 1123. This is `hostname` in drafts 4 and 6, which do not look into Punycode.
pub fn plain_hostname(text: &str) -> bool {
    let is_label = |label: &[u8]| {
        (1..=MAX_LABEL).contains(&label.len()) && !label.starts_with(b"-") && !label.ends_with(b"-")
    };
    text.len() <= MAX_NAME
        && all_in(&NAME, text)
        && text.as_bytes().split(|&byte| byte == b'.').all(is_label)
}
