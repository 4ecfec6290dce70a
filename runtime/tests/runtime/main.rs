//! The runtime on its own, with no generated code.

mod formats;
mod numbers;
mod reading;
#[cfg(all(feature = "yaml", feature = "toml"))]
mod syntaxes;
mod values;
