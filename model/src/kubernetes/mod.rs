//! The front end for CustomResourceDefinitions. Its verdict is the API server's on `create`.
//!
//! [`outline`] finds the schema of each served version, and has [`resource`] write out what the
//! server takes for granted. [`lower`] then restates the server's own keywords in ordinary nodes.
//! The rules of a definition are read with all others, in `rules`.

mod formats;
mod lower;
mod outline;
mod resource;
#[cfg(test)]
mod tests;

pub(crate) use formats::format_function;
pub(crate) use lower::lower;
pub(crate) use outline::{joined, outline};
