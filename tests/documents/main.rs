//! Generated types read from each text format, and the limit on their memory.

schemabind_macros::import_schema!("tests/documents/schemabind.toml");

mod memory;
mod positions;
