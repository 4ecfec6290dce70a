//! The matchers behind `pattern`.
//!
//! The model computes their tables. Generated code holds them in statics, and the model and the
//! interpreter hold them on the heap, so a table is a `Cow` and each matcher is written once.

mod alphabet;
mod backtrack;
mod class;
mod dfa;
mod nfa;
mod run;
mod simulate;

pub use alphabet::Alphabet;
pub use class::Class;
pub use dfa::Dfa;
pub use nfa::{Look, Nfa, State};
pub use run::Run;

/// The bytes of a table.
pub type TableBytes = std::borrow::Cow<'static, [u8]>;
