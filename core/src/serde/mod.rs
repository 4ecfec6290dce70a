//! All that needs serde. Only the runtime turns it on, so a build script does not compile serde.

mod errors;
mod numbers;
pub mod raw_json;

pub use numbers::{NUMERAL, NumberVisitor, SERDE_JSON_KEEPS_DIGITS};
