//! `defaults = "fill"`, and maps with typed keys.

mod defaults;
mod keys;

schemabind_macros::import_schema!("tests/configuration/schemabind.toml");
