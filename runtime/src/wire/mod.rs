//! Between a checked tape and Rust values.

mod best_fit;
mod codec;
mod impls;
mod read;
mod write;

pub use best_fit::{BestFit, Candidate};
pub use codec::{ByWire, Codec, ListCodec};

use crate::tape::{Builder, Node};

/// A Rust type for JSON values.
///
/// [`Node::read`] reads one in two steps. In between, the value can move to where it stays, so
/// that a large one is filled in place and not copied.
pub trait Wire: Sized {
    /// Starts on the value at `node`, which has passed this type's check.
    ///
    /// It always gives a value. If a huge integer is out of range or the memory limit is reached,
    /// it refuses the document through [`Node::violate`] and gives a stand-in that nobody sees.
    fn begin(node: Node) -> Self;

    /// Adds what `begin` has left out. It is called at most once, with the same node.
    #[inline]
    fn finish(&mut self, _: Node) {}

    /// Appends the value to a tape, valid or not.
    fn write(&self, out: &mut Builder);
}
