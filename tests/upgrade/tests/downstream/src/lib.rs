//! Generated code, as a user's crate has it. The tests and the manual's examples use it.

include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));

/// With typify's types.
pub mod bridged {
    schemabind_macros::import_schema!("bridged.toml");
}

#[cfg(test)]
mod customised;
#[cfg(test)]
mod formats;
#[cfg(test)]
mod import;
mod manual;
#[cfg(test)]
mod openapi;
#[cfg(test)]
mod settings_schema;
