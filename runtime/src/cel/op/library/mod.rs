//! Kubernetes' libraries for URLs, addresses, quantities, versions and formats, on values of expressions.

use std::any::Any;
use std::rc::Rc;

use compact_str::ToCompactString;

use crate::Text;
use crate::cel::dynamic::Opaque;
use crate::cel::{Dynamic, Eval, EvalError};
use crate::kubernetes::{Cidr, Ip, NamedFormat, Url};

/// A type of a library.
trait LibraryType: PartialEq + Sized + 'static {
    /// Its name in CEL.
    const NAME: &str;
    /// What messages call a value of it.
    const DESCRIPTION: &str;

    /// The value that an expression holds.
    fn of<'d>(value: &'d Dynamic) -> Eval<&'d Self> {
        value.to_opaque(Self::DESCRIPTION)
    }
}

impl<T: LibraryType> Opaque for T {
    fn type_name(&self) -> &'static str {
        T::NAME
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

fn wrap<'a, T: LibraryType>(parsed: Option<T>) -> Eval<Dynamic<'a>> {
    Ok(Dynamic::Opaque(Rc::new(
        parsed.ok_or(EvalError::Expected(T::DESCRIPTION))?,
    )))
}

/// Declares a type of a library, and the methods that only pass on what one of its own gives.
macro_rules! library_type {
    ($type:ident, $name:literal, $description:literal $(, $operation:ident = $method:ident -> $result:ty)*) => {
        impl LibraryType for $type {
            const NAME: &str = $name;
            const DESCRIPTION: &str = $description;
        }
        $(
            #[doc = concat!("`", stringify!($method), "` of ", $description, ".")]
            pub fn $operation(value: &Dynamic) -> Eval<$result> {
                Ok($type::of(value)?.$method().into())
            }
        )*
    };
}

library_type! {
    Url, "kubernetes.URL", "a URL",
    url_scheme = get_scheme -> Text,
    url_host = get_host -> Text,
    url_hostname = get_hostname -> Text,
    url_port = get_port -> Text,
    url_escaped_path = get_escaped_path -> Text
}

library_type! {
    Ip, "net.IP", "an IP address",
    ip_family = family -> i64,
    ip_is_unspecified = is_unspecified -> bool,
    ip_is_loopback = is_loopback -> bool,
    ip_is_link_local_multicast = is_link_local_multicast -> bool,
    ip_is_link_local_unicast = is_link_local_unicast -> bool,
    ip_is_global_unicast = is_global_unicast -> bool
}

library_type! { Cidr, "net.CIDR", "a CIDR", cidr_prefix_length = prefix_length -> i64 }
library_type! { NamedFormat, "kubernetes.NamedFormat", "a format" }

/// `url`.
pub fn url<'a>(text: &str) -> Eval<Dynamic<'a>> {
    wrap(Url::parse(text))
}

/// `isURL`.
pub fn is_url(text: &str) -> Eval<bool> {
    Ok(Url::is_valid(text))
}

/// `getQuery`.
pub fn url_query<'a>(url: &Dynamic) -> Eval<Dynamic<'a>> {
    let entry = |(key, values): (String, _)| (Dynamic::Text(key.into()), strings(values));
    Dynamic::map(Url::of(url)?.get_query().into_iter().map(entry))
}

fn strings<'a>(texts: Vec<String>) -> Dynamic<'a> {
    texts
        .into_iter()
        .map(|text| Dynamic::Text(text.into()))
        .collect()
}

/// `ip`.
pub fn ip<'a>(text: &str) -> Eval<Dynamic<'a>> {
    wrap(Ip::parse(text))
}

/// `isIP`.
pub fn is_ip(text: &str) -> Eval<bool> {
    Ok(Ip::parse(text).is_some())
}

/// `ip.isCanonical`.
pub fn ip_is_canonical(text: &str) -> Eval<bool> {
    Ip::is_canonical(text).ok_or(EvalError::Expected(Ip::DESCRIPTION))
}

/// `cidr`.
pub fn cidr<'a>(text: &str) -> Eval<Dynamic<'a>> {
    wrap(Cidr::parse(text))
}

/// `isCIDR`.
pub fn is_cidr(text: &str) -> Eval<bool> {
    Ok(Cidr::parse(text).is_some())
}

/// `containsIP`, of an address or its text.
pub fn cidr_contains_ip(network: &Dynamic, other: &Dynamic) -> Eval<bool> {
    let other = other.to_str().map_or_else(|_| Ok(other.clone()), ip)?;
    Ok(Cidr::of(network)?.contains_ip(Ip::of(&other)?))
}

/// `containsCIDR`, of a network or its text.
pub fn cidr_contains_cidr(network: &Dynamic, other: &Dynamic) -> Eval<bool> {
    let other = other.to_str().map_or_else(|_| Ok(other.clone()), cidr)?;
    Ok(Cidr::of(network)?.contains_cidr(Cidr::of(&other)?))
}

/// `ip` of a CIDR.
pub fn cidr_ip<'a>(network: &Dynamic) -> Eval<Dynamic<'a>> {
    wrap(Some(Cidr::of(network)?.ip()))
}

/// `masked`.
pub fn cidr_masked<'a>(network: &Dynamic) -> Eval<Dynamic<'a>> {
    wrap(Some(Cidr::of(network)?.masked()))
}

/// `string` of an IP address or a CIDR.
pub(super) fn address_text(value: &Dynamic) -> Option<Text> {
    let address = Ip::of(value).map(Ip::to_compact_string);
    address
        .or_else(|_| Cidr::of(value).map(Cidr::to_compact_string))
        .ok()
}

/// `format.named`.
pub fn named_format<'a>(name: &str) -> Eval<Dynamic<'a>> {
    Ok(Dynamic::optional(wrap(NamedFormat::parse(name)).ok()))
}

/// `validate`: what is wrong with `text`, if anything is.
pub fn validate<'a>(format: &Dynamic, text: &str) -> Eval<Dynamic<'a>> {
    Ok(Dynamic::optional(
        NamedFormat::of(format)?.validate(text).map(strings),
    ))
}

/// Declares `compareTo`, `isLessThan` and `isGreaterThan` for a type.
#[cfg(any(feature = "quantity", feature = "semver"))]
macro_rules! comparisons {
    ($type:ident: $compare:ident, $less:ident, $greater:ident) => {
        /// `compareTo`.
        pub fn $compare(a: &Dynamic, b: &Dynamic) -> Eval<i64> {
            Ok($type::of(a)?.cmp($type::of(b)?) as i64)
        }

        /// `isLessThan`.
        pub fn $less(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
            Ok($compare(a, b)? < 0)
        }

        /// `isGreaterThan`.
        pub fn $greater(a: &Dynamic, b: &Dynamic) -> Eval<bool> {
            Ok($compare(a, b)? > 0)
        }
    };
}

// These stand last, since a macro is visible only after its definition.
#[cfg(feature = "quantity")]
mod quantities;
#[cfg(feature = "semver")]
mod versions;

#[cfg(feature = "quantity")]
pub use quantities::*;
#[cfg(feature = "semver")]
pub use versions::*;
