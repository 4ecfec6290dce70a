//! Between a checked tape and Rust values.

mod impls;
mod read;
mod write;

use crate::tape::{Builder, Node};

/// A Rust type for JSON values.
///
/// [`Node::read`] reads one in two steps. In between, the value can move to where it stays, so
/// that a large one is filled in place and not copied.
pub trait Wire: Sized {
    /// Starts on the value at `node`, which has passed this type's check. So it cannot fail, except
    /// that a huge integer may be out of range; that refuses the document through [`Node::violate`].
    fn begin(node: Node) -> Self;

    /// Adds what `begin` has left out. It is called once, with the same node.
    #[inline]
    fn finish(&mut self, _: Node) {}

    /// Appends the value to a tape, valid or not.
    fn write(&self, out: &mut Builder);
}
