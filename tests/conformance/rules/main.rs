//! Tests of generated rules.

#![deny(warnings)]

mod behaviour;
mod differential;
mod documents;
mod editor_schema;
mod functions;
mod interpreter;
mod language;

#[allow(dead_code)]
mod cases {
    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}

#[allow(dead_code)]
mod sample {
    include!(concat!(env!("OUT_DIR"), "/language.rs"));
}

#[allow(dead_code)]
mod random {
    include!(concat!(env!("OUT_DIR"), "/random.rs"));
}
