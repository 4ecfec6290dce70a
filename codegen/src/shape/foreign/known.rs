//! What the generator knows of Rust types and derives that it does not make itself.

use schemabind_model::graph::{CoreType, Kinds, Node};

use crate::shape::types::Body;
use sets::{ALL, FLOAT, NO_COPY, NO_DEFAULT, ORDERED};

/// The standard traits that a type can derive only if what it holds has them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::shape) enum Trait {
    Copy,
    Default,
    Eq,
    Hash,
    Ord,
    PartialOrd,
}

impl Trait {
    /// `Ord` comes before the traits that it needs.
    pub const ALL: [Self; 6] = [
        Self::Ord,
        Self::PartialOrd,
        Self::Eq,
        Self::Hash,
        Self::Copy,
        Self::Default,
    ];

    /// The trait that the derive at `path` is for.
    pub fn at(path: &str) -> Option<Self> {
        let ("" | "std" | "core", name) = ends(path) else {
            return None;
        };
        Self::ALL.into_iter().find(|it| format!("{it:?}") == name)
    }
}

/// The sets of those traits that well-known types have.
mod sets {
    use super::Trait::{self, Copy, Default, Eq, Hash, Ord, PartialOrd};

    pub const ALL: &[Trait] = &[Copy, Default, Eq, Hash, Ord, PartialOrd];
    pub const NO_COPY: &[Trait] = &[Default, Eq, Hash, Ord, PartialOrd];
    pub const NO_DEFAULT: &[Trait] = &[Copy, Eq, Hash, Ord, PartialOrd];
    pub const ORDERED: &[Trait] = &[Eq, Hash, Ord, PartialOrd];
    pub const FLOAT: &[Trait] = &[Copy, Default, PartialOrd];
}

/// A well-known type.
pub(in crate::shape) struct KnownType {
    /// The kinds of value that it can be read from.
    pub kinds: Kinds,
    /// The standard traits that it has, if they do not depend on its parameters.
    pub traits: Option<&'static [Trait]>,
}

/// What is known of the type at `path`.
pub(in crate::shape) fn known_type(path: &str) -> Option<KnownType> {
    let (first, last) = ends(path.split('<').next().unwrap_or(path));
    let is_std = matches!(first, "" | "std" | "core" | "alloc");
    // The runtime gives a number type the digits in a string, too.
    let numeric = Kinds::NUMBER | Kinds::STRING;
    let (kinds, traits) = match (first, last) {
        (_, "i8" | "i16" | "i32" | "i64" | "i128" | "isize") if is_std => (numeric, Some(ALL)),
        (_, "u8" | "u16" | "u32" | "u64" | "u128" | "usize") if is_std => (numeric, Some(ALL)),
        (_, "f32" | "f64") if is_std => (numeric, Some(FLOAT)),
        (_, "bool") if is_std => (Kinds::BOOLEAN, Some(ALL)),
        (_, "char") if is_std => (Kinds::STRING, Some(ALL)),
        (_, "String") if is_std => (numeric, Some(NO_COPY)),
        (_, "PathBuf") if is_std => (Kinds::STRING, Some(NO_COPY)),
        (_, "IpAddr" | "Ipv4Addr" | "Ipv6Addr" | "SocketAddr") if is_std => {
            (Kinds::STRING, Some(NO_DEFAULT))
        }
        (_, "Vec" | "VecDeque" | "HashSet" | "BTreeSet") if is_std => (Kinds::ARRAY, None),
        (_, "HashMap" | "BTreeMap") if is_std => (Kinds::OBJECT, None),
        ("schemabind", "Bytes") | ("schemabind_http", "File") => (Kinds::STRING, Some(NO_COPY)),
        ("uuid", "Uuid") | ("jiff", "Timestamp" | "Date" | "Time" | "DateTime") => {
            (Kinds::STRING, Some(ALL))
        }
        ("jiff", "Zoned") => (Kinds::STRING, Some(NO_COPY)),
        ("chrono", "DateTime" | "NaiveDate" | "NaiveTime" | "NaiveDateTime") => {
            (Kinds::STRING, Some(ALL))
        }
        ("url", "Url") => (Kinds::STRING, Some(ORDERED)),
        ("rust_decimal", "Decimal") => (numeric, Some(ALL)),
        _ => return None,
    };
    Some(KnownType { kinds, traits })
}

/// The path of the type of k8s-openapi that `node` is a copy of, if it is one.
pub(super) fn core_type(node: &Node) -> Option<String> {
    let core_type = CoreType::of_format(node.annotations.format.as_deref()?)?;
    let module = match core_type {
        CoreType::IntOrString => "util::intstr",
        CoreType::Quantity => "api::resource",
        CoreType::Condition | CoreType::LabelSelector | CoreType::ObjectMeta => "apis::meta::v1",
    };
    Some(format!(
        "::k8s_openapi::apimachinery::pkg::{module}::{core_type:?}"
    ))
}

/// Whether the derive at `path` can go on a type with `body`. One that we do not know is trusted.
pub(in crate::shape) fn derive_fits(path: &str, body: &Body) -> bool {
    match (ends(path), body) {
        (("clap", "ValueEnum"), Body::Enum(body)) => body.units().is_some(),
        (("clap", "Args" | "Parser"), Body::Struct(_))
        | (("clap", "Subcommand") | ("strum" | "strum_macros", _), Body::Enum(_) | Body::Part(_)) => {
            true
        }
        (("clap" | "strum" | "strum_macros", _), _) => false,
        _ => true,
    }
}

/// The crate and the last segment of a path. A lone name has the crate `""`.
pub(in crate::shape) fn ends(path: &str) -> (&str, &str) {
    let mut segments = path
        .split(':')
        .map(str::trim)
        .filter(|segment| !segment.is_empty());
    let last = segments.next_back().unwrap_or_default();
    (segments.next().unwrap_or_default(), last)
}
