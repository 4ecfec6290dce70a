//! IP addresses and networks.

use std::fmt;
use std::net::IpAddr;

use crate::scan::all_digits;

/// An IPv4 or IPv6 address.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ip(IpAddr);

impl Ip {
    /// Refuses a zone, leading zeros in IPv4, and IPv4 that is mapped into IPv6.
    pub fn parse(text: &str) -> Option<Self> {
        let address: IpAddr = text.parse().ok()?;
        (address.to_canonical() == address).then_some(Self(address))
    }

    /// Whether `text` is the one spelling of RFC 5952. `None` if it is no address.
    pub fn is_canonical(text: &str) -> Option<bool> {
        Some(Self::parse(text)?.to_string() == text)
    }

    /// 4 or 6.
    pub fn family(&self) -> i64 {
        if self.0.is_ipv4() { 4 } else { 6 }
    }

    /// Whether every bit is zero.
    pub fn is_unspecified(&self) -> bool {
        self.0.is_unspecified()
    }

    /// Whether it is in `127.0.0.0/8`, or is `::1`.
    pub fn is_loopback(&self) -> bool {
        self.0.is_loopback()
    }

    /// Whether it is in `224.0.0.0/24`, or is an IPv6 multicast address with the scope of a link.
    pub fn is_link_local_multicast(&self) -> bool {
        match self.0 {
            IpAddr::V4(address) => address.octets().starts_with(&[224, 0, 0]),
            IpAddr::V6(address) => address.segments()[0] & 0xff0f == 0xff02,
        }
    }

    /// Whether it is in `169.254.0.0/16` or `fe80::/10`.
    pub fn is_link_local_unicast(&self) -> bool {
        match self.0 {
            IpAddr::V4(address) => address.is_link_local(),
            IpAddr::V6(address) => address.is_unicast_link_local(),
        }
    }

    /// Whether it is of none of the special kinds. A private address counts as global.
    pub fn is_global_unicast(&self) -> bool {
        let is_broadcast = matches!(self.0, IpAddr::V4(address) if address.is_broadcast());
        !(is_broadcast
            || self.is_unspecified()
            || self.is_loopback()
            || self.0.is_multicast()
            || self.is_link_local_unicast())
    }
}

impl fmt::Display for Ip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An address with the length of its network's prefix. The other bits need not be zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cidr {
    ip: Ip,
    length: u8,
}

impl Cidr {
    /// Reads a text such as `10.0.0.0/8`.
    pub fn parse(text: &str) -> Option<Self> {
        let (ip, digits) = text.split_once('/')?;
        let ip = Ip::parse(ip)?;
        let length = digits.parse().ok()?;
        let is_plain = all_digits(digits) && (digits == "0" || !digits.starts_with('0'));
        (is_plain && length <= bits(ip.0)).then_some(Self { ip, length })
    }

    /// Whether `ip` is in the network.
    pub fn contains_ip(&self, ip: &Ip) -> bool {
        Self { ip: *ip, ..*self }.masked() == self.masked()
    }

    /// Whether all of `other` is in the network.
    pub fn contains_cidr(&self, other: &Self) -> bool {
        self.length <= other.length && self.contains_ip(&other.ip)
    }

    /// The address, as it was written.
    pub fn ip(&self) -> Ip {
        self.ip
    }

    /// The same network, with every bit after the prefix cleared.
    pub fn masked(&self) -> Self {
        let host_bits = u32::from(bits(self.ip.0).saturating_sub(self.length));
        let address = match self.ip.0 {
            IpAddr::V4(it) => IpAddr::V4((it.to_bits() & u32::MAX.unbounded_shl(host_bits)).into()),
            IpAddr::V6(it) => {
                IpAddr::V6((it.to_bits() & u128::MAX.unbounded_shl(host_bits)).into())
            }
        };
        Self {
            ip: Ip(address),
            ..*self
        }
    }

    /// The number after the slash.
    pub fn prefix_length(&self) -> i64 {
        self.length.into()
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.ip, self.length)
    }
}

pub(super) fn bits(address: IpAddr) -> u8 {
    if address.is_ipv4() { 32 } else { 128 }
}

/// Reads an address whose numbers may have leading zeros, as two of the server's formats do.
pub(super) fn parse_with_zeros(text: &str) -> Option<IpAddr> {
    let numbers = text.split_inclusive(['.', ':']).map(|mut number| {
        while let [b'0', next, ..] = number.as_bytes()
            && next.is_ascii_hexdigit()
        {
            number = &number[1..];
        }
        number
    });
    numbers.collect::<String>().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ambiguous_spellings_are_refused() {
        for text in ["01.2.3.4", "::ffff:1.2.3.4", "fe80::1%eth0"] {
            assert_eq!(Ip::parse(text), None, "{text}");
        }
        for text in ["1.2.3.4/08", "1.2.3.4/+8", "1.2.3.4/33", "1.2.3.4"] {
            assert_eq!(Cidr::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_network_holds_only_its_own_family_and_narrower_networks() {
        let cidr = |text| Cidr::parse(text).unwrap();
        assert_eq!(cidr("10.1.2.3/9").masked().to_string(), "10.0.0.0/9");
        assert!(cidr("10.1.2.3/8").contains_cidr(&cidr("10.200.0.0/16")));
        assert!(!cidr("10.0.0.0/16").contains_cidr(&cidr("10.0.0.0/8")));
        assert!(!cidr("::/0").contains_cidr(&cidr("0.0.0.0/0")));
    }
}
