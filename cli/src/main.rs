//! The `schemabind` command.

fn main() {}
