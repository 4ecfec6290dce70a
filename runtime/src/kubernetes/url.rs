//! URLs, as Go's `net/url` reads them.

use std::net::Ipv6Addr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::scan::all_digits;

/// The symbols that every part may have unescaped. Each part allows a few more.
const SYMBOLS: &[u8] = b"-_.~!$&'()*+,;=:";
const HOST_SYMBOLS: &[u8] = b"[]<>\"";

/// What is escaped when a path is written anew.
const ESCAPED_IN_PATH: &AsciiSet = &{
    let kept = b"-_.~$&+,/:;=@";
    let mut set = NON_ALPHANUMERIC.union(AsciiSet::EMPTY);
    let mut index = 0;
    while index < kept.len() {
        set = set.remove(kept[index]);
        index += 1;
    }
    set
};

/// An absolute URL or an absolute path. Only its scheme and its escapes are normalised.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Url {
    scheme: String,
    /// What follows a scheme without a slash, as in `mailto:a@example.com`.
    opaque: String,
    user: Option<String>,
    host: String,
    path: String,
    query: Option<String>,
    fragment: String,
}

impl Url {
    /// Whether `text` could be the target of an HTTP request, where `#` has no special meaning.
    ///
    /// This is `isURL` and the format `uri`. A few such texts still fail [`Self::parse`].
    pub fn is_valid(text: &str) -> bool {
        Self::read(text, true).is_some()
    }

    /// Reads a text that is [valid](Self::is_valid) once more, now with a fragment.
    pub fn parse(text: &str) -> Option<Self> {
        Self::read(text, true)?;
        let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
        Some(Self {
            fragment: decoded(fragment)?,
            ..Self::read(rest, false)?
        })
    }

    fn read(text: &str, is_request: bool) -> Option<Self> {
        let mut url = Self::default();
        if text == "*" {
            url.path = text.to_owned();
            return Some(url);
        }
        if text.bytes().any(|byte| byte.is_ascii_control()) {
            return None;
        }
        let (scheme, mut rest) = split_scheme(text);
        url.scheme = scheme.to_ascii_lowercase();
        if let Some((before, query)) = rest.split_once('?') {
            url.query = Some(query.to_owned());
            rest = before;
        }
        if !rest.starts_with('/') {
            url.opaque = rest.to_owned();
            return (!scheme.is_empty()).then_some(url);
        }
        // In a request, `//a/b` is a path.
        let may_have_host = !scheme.is_empty() || !(is_request || rest.starts_with("///"));
        if let Some(after) = rest.strip_prefix("//").filter(|_| may_have_host) {
            let (mut host, path) = after.split_at(after.find('/').unwrap_or(after.len()));
            if let Some((user, after)) = host.rsplit_once('@') {
                url.user = Some(decoded(user).filter(|_| is_plain(user, b"%@"))?);
                host = after;
            }
            url.host = read_host(host)?;
            rest = path;
        }
        url.path = escaped_path(rest)?;
        Some(url)
    }

    /// The scheme in lower case, or nothing.
    pub fn get_scheme(&self) -> String {
        self.scheme.clone()
    }

    /// The host with its port.
    pub fn get_host(&self) -> String {
        self.host.clone()
    }

    /// The host without its port, and without the brackets of an IPv6 address.
    pub fn get_hostname(&self) -> String {
        let name = split_port(&self.host).0;
        let inner = name.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        inner.unwrap_or(name).to_owned()
    }

    /// The digits of the port, or nothing.
    pub fn get_port(&self) -> String {
        split_port(&self.host).1.to_owned()
    }

    /// The path, with percent escapes.
    pub fn get_escaped_path(&self) -> String {
        self.path.clone()
    }

    /// The values of each key, in the order of the keys. Pairs that are not well-formed are left out.
    pub fn get_query(&self) -> Vec<(String, Vec<String>)> {
        let mut values = std::collections::BTreeMap::<_, Vec<_>>::new();
        let query = self.query.as_deref().unwrap_or_default().replace('+', " ");
        for pair in query.split('&') {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            if let Some((key, value)) = decoded(key).zip(decoded(value))
                && !pair.is_empty()
                && !pair.contains(';')
            {
                values.entry(key).or_default().push(value);
            }
        }
        values.into_iter().collect()
    }
}

/// The scheme, which is empty if there is none, and what follows its colon.
fn split_scheme(text: &str) -> (&str, &str) {
    let is_scheme = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name
                .bytes()
                .all(|it| it.is_ascii_alphanumeric() || b"+-.".contains(&it))
    };
    let split = text.split_once(':').filter(|(name, _)| is_scheme(name));
    split.unwrap_or(("", text))
}

fn split_port(host: &str) -> (&str, &str) {
    let split = host.rsplit_once(':').filter(|(_, port)| all_digits(port));
    split.unwrap_or((host, ""))
}

/// The host and its port, without escapes.
fn read_host(text: &str) -> Option<String> {
    let Some((_, bracketed)) = text.rsplit_once('[') else {
        let port = text.rsplit_once(':').map_or("", |(_, port)| port);
        // Only the percent sign and bytes beyond ASCII may be escaped in a name.
        return decoded_host(text, |byte| !byte.is_ascii()).filter(|_| all_digits(port));
    };
    let (inner, port) = bracketed.rsplit_once(']')?;
    if !port.is_empty() && !port.strip_prefix(':').is_some_and(all_digits) {
        return None;
    }
    let (address, zone) = inner.split_at(inner.find("%25").unwrap_or(inner.len()));
    let zone = decoded_host(zone, |byte| {
        byte == b' ' || is_plain_byte(byte, HOST_SYMBOLS)
    })?;
    let is_valid = address.parse::<Ipv6Addr>().is_ok() && zone != "%";
    is_valid.then(|| format!("[{address}{zone}]{port}"))
}

fn decoded_host(text: &str, may_be_escaped: fn(u8) -> bool) -> Option<String> {
    let is_allowed =
        |byte: u8| byte == b'%' || !byte.is_ascii() || is_plain_byte(byte, HOST_SYMBOLS);
    let is_valid = text.bytes().all(is_allowed)
        && escapes(text).all(|byte| byte.is_some_and(|it| it == b'%' || may_be_escaped(it)));
    decoded(text).filter(|_| is_valid)
}

/// A path stays as it was written, unless it holds something that needs an escape.
fn escaped_path(path: &str) -> Option<String> {
    decoded(path)?;
    if is_plain(path, b"%@/[]") {
        return Some(path.to_owned());
    }
    let bytes: Vec<u8> = percent_decode_str(path).collect();
    Some(percent_encode(&bytes, ESCAPED_IN_PATH).to_string())
}

fn is_plain(text: &str, further: &[u8]) -> bool {
    text.bytes().all(|byte| is_plain_byte(byte, further))
}

fn is_plain_byte(byte: u8, further: &[u8]) -> bool {
    byte.is_ascii_alphanumeric() || SYMBOLS.contains(&byte) || further.contains(&byte)
}

/// The byte that each percent sign stands for, or `None` where two hex digits do not follow it.
fn escapes(text: &str) -> impl Iterator<Item = Option<u8>> {
    text.split('%').skip(1).map(|after| {
        let digits = after.get(..2).filter(|digits| !digits.starts_with('+'))?;
        u8::from_str_radix(digits, 16).ok()
    })
}

fn decoded(text: &str) -> Option<String> {
    let is_valid = escapes(text).all(|byte| byte.is_some());
    is_valid.then(|| percent_decode_str(text).decode_utf8_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_are_not_normalised() {
        let url = Url::parse("HTTPS://me@[::1]:443/a b/../c?k=1+2&k=%41&x;y#end").unwrap();
        assert_eq!(
            [
                url.get_scheme(),
                url.get_host(),
                url.get_hostname(),
                url.get_port(),
                url.get_escaped_path()
            ],
            ["https", "[::1]:443", "::1", "443", "/a%20b/../c"]
        );
        assert_eq!(
            url.get_query(),
            [("k".into(), vec!["1 2".into(), "A".into()])]
        );
    }

    #[test]
    fn a_url_is_absolute_and_well_escaped() {
        for text in [
            "",
            "../a",
            "example.com",
            "http://a b/",
            "http://a:b/",
            "/%zz",
            "http://a#b",
        ] {
            assert!(!Url::is_valid(text), "{text}");
        }
        assert!(Url::is_valid("/a") && Url::is_valid("mailto:a@example.com"));
    }
}
