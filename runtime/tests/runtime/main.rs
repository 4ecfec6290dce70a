//! The runtime on its own, with no generated code.

mod formats;
mod layers;
mod numbers;
mod reading;
#[cfg(all(feature = "yaml", feature = "toml"))]
mod syntaxes;
#[cfg(feature = "toml")]
mod toml_tables;
mod values;
