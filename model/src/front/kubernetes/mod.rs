//! The front end for CustomResourceDefinitions. Its verdict is the API server's on `create`.
//!
//! [`outline`] finds the schema of each served version, and has [`resource`] write out what the
//! server takes for granted. [`lower`] then restates the server's own keywords in ordinary nodes.
//! Its validations are type-checked with all other rules, in `rules`.

mod formats;
mod lower;
mod outline;
mod resource;
#[cfg(test)]
mod tests;

pub(crate) use lower::{LIST_TYPE, VALIDATIONS, lower};
pub(crate) use outline::{joined, outline};
