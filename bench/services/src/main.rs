//! Measures a server, a client and a controller beside the alternatives, without sockets.
//!
//! `BENCH_RESOURCE` is read when this program is built. It names a folder with a
//! CustomResourceDefinition in `schema.yaml`, and its documents in `valid.jsonl`.

mod controller;
mod messages;
mod servers;

#[allow(warnings)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));
    include!(concat!(env!("OUT_DIR"), "/modules.rs"));
}

use schemabind_bench::{Outcome, Table};

fn main() -> Outcome {
    let mut table = Table::default();
    messages::measure(&mut table)?;
    controller::measure(&mut table)?;
    print!("{table}");
    Ok(())
}
