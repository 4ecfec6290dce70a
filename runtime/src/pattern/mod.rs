//! The matchers behind `pattern`. The generator computes their tables.

mod alphabet;
mod class;
mod dfa;
#[cfg(feature = "regex")]
mod engine;
mod run;

pub use alphabet::Alphabet;
pub use class::Class;
pub use dfa::Dfa;
#[cfg(feature = "regex")]
pub use engine::{Backtracker, Linear};
pub use run::Run;
