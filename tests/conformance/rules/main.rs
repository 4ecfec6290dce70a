//! Tests of generated rules.

#![deny(warnings)]

mod behaviour;
mod differential;
mod documents;
mod editor_schema;
mod functions;

#[allow(dead_code)]
mod cases {
    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}

#[allow(dead_code)]
mod random {
    include!(concat!(env!("OUT_DIR"), "/random.rs"));
}
