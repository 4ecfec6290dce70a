//! A document as one flat list of tokens.
//!
//! JSON text, serde input and typed values all fill a tape. Generated checks and readers see only
//! the tape, so each is written once, and a union can look at a value as often as it needs to.
//!
//! A [`Builder`] appends the tokens. A [`Tape`] is the finished list, and a [`Node`] one value on it.

mod buffers;
mod builder;
mod containers;
mod defaults;
mod errors;
mod excerpt;
mod filled;
mod fingerprint;
mod from_events;
mod from_serde;
mod from_text;
mod literal;
mod marks;
mod node;
mod progress;
mod repeats;
mod scratch;
mod syntax_errors;
mod text_scalars;
mod to_serde;
mod to_text;
mod token;
mod vocabulary;

pub(crate) use buffers::{BorrowedBuffers, Buffers};
pub use builder::Builder;
pub(crate) use builder::Refusal;
pub(crate) use containers::Open;
pub(crate) use defaults::{Defaults, Origins};
pub(crate) use filled::Tape;
pub(crate) use from_serde::Fill;
pub use literal::Literal;
pub(crate) use node::Spot;
pub use node::{Children, Node};
pub(crate) use progress::{Excused, Mode, Progress, RawViolation, SecretsRoot};
pub use progress::{SecretLink, Secrets};
pub(crate) use repeats::first_repeat;
pub(crate) use syntax_errors::encoding_error;
pub use to_text::ALL;
pub(crate) use to_text::Printing;
pub use token::kind;
pub(crate) use vocabulary::OTHER;
pub use vocabulary::{Vocabulary, Word};
