//! A document as one flat list of tokens.
//!
//! JSON text, serde input and typed values all fill a tape. Generated checks and readers see only
//! the tape, so each is written once, and a union can look at a value as often as it needs to.

mod buffers;
mod builder;
mod containers;
mod filled;
mod from_serde;
mod from_text;
mod marks;
mod node;
mod print;
mod repeats;
mod text_faults;
mod text_scalars;
mod to_serde;
mod token;
mod vocabulary;

pub(crate) use buffers::Buffers;
pub use builder::Builder;
pub(crate) use builder::Refusal;
pub(crate) use filled::Tape;
pub(crate) use from_serde::Fill;
pub use node::{Children, Node};
pub(crate) use repeats::first_repeat;
pub use token::kind;
pub(crate) use vocabulary::OTHER;
pub use vocabulary::{Vocabulary, Word};
