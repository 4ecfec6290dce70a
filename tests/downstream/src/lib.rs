//! Generated code, as a user's crate has it.

include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));

#[cfg(test)]
mod customised;
#[cfg(test)]
mod formats;
#[cfg(test)]
mod import;
#[cfg(test)]
mod openapi;
#[cfg(test)]
mod settings_schema;
