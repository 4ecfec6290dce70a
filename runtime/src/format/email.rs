//! Mailboxes of RFC 5321 and RFC 6531.

use super::{alphanumerics_and, hostname, idn_hostname, ipv4, ipv6};

const MAX_LOCAL_PART: usize = 64;

static ATOM: [bool; 256] = alphanumerics_and(b"!#$%&'*+-/=?^_`{|}~");

/// A mailbox, such as `joe@example.com` or `"joe b"@[192.0.2.1]`.
pub fn email(text: &str) -> bool {
    text.is_ascii() && mailbox(text, hostname)
}

/// An [`email`] address that may hold characters beyond ASCII.
pub fn idn_email(text: &str) -> bool {
    mailbox(text, idn_hostname)
}

fn mailbox(text: &str, is_name: fn(&str) -> bool) -> bool {
    let Some(at) = text.bytes().rposition(|byte| byte == b'@') else {
        return false;
    };
    let domain = &text[at + 1..];
    let literal = domain
        .strip_prefix('[')
        .and_then(|domain| domain.strip_suffix(']'));
    at <= MAX_LOCAL_PART
        && local_part(&text.as_bytes()[..at])
        && literal.map_or_else(|| is_name(domain), address)
}

fn address(text: &str) -> bool {
    match text.split_once(':') {
        Some((tag, address)) => tag.eq_ignore_ascii_case("IPv6") && ipv6(address),
        None => ipv4(text),
    }
}

fn local_part(bytes: &[u8]) -> bool {
    if let [b'"', quoted @ .., b'"'] = bytes {
        return quoted_text(quoted);
    }
    let is_atom = |atom: &[u8]| {
        !atom.is_empty()
            && atom
                .iter()
                .all(|&byte| ATOM[usize::from(byte)] || !byte.is_ascii())
    };
    bytes.split(|&byte| byte == b'.').all(is_atom)
}

fn quoted_text(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match bytes {
            [] => return true,
            [b'\\', b' '..=b'~', rest @ ..] => rest,
            [b'\\' | b'"' | ..b' ' | 0x7F, ..] => return false,
            [_, rest @ ..] => rest,
        };
    }
}
