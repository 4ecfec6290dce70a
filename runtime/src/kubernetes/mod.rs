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
mod url;

pub use formats::base64;
pub use names::NamedFormat;
pub use network::{Cidr, Ip};
#[cfg(feature = "quantity")]
pub use quantity::Quantity;
pub use schemabind_core::time::go::{go_date_time, go_duration, kube_duration, written_offset};
#[cfg(feature = "semver")]
pub use semver::Semver;
pub use url::Url;
