//! How a [`Contract`](crate::Contract) is read and written.
//!
//! With [`Wire`] as a supertrait, its methods would be in scope wherever a user writes
//! `T: Contract`, and clash with the user's own `write`. Behind an associated type they are not.

use std::marker::PhantomData;

use super::Wire;
use crate::fields::map::append;
use crate::tape::{Builder, Node};

/// The methods of [`Wire`], for a `T` that need not be known to have them.
#[allow(missing_docs)]
pub trait Codec<T> {
    fn begin(node: Node) -> T;
    fn finish(value: &mut T, node: Node);
    fn write(value: &T, out: &mut Builder);
}

/// The codec of every type that has [`Wire`].
pub struct ByWire;

impl<T: Wire> Codec<T> for ByWire {
    #[inline(always)]
    fn begin(node: Node) -> T {
        T::begin(node)
    }

    #[inline(always)]
    fn finish(value: &mut T, node: Node) {
        value.finish(node);
    }

    #[inline(always)]
    fn write(value: &T, out: &mut Builder) {
        value.write(out);
    }
}

/// The codec of a list whose items have the codec `C`.
pub struct ListCodec<C>(PhantomData<C>);

impl<T, C: Codec<T>> Codec<Vec<T>> for ListCodec<C> {
    #[inline]
    fn begin(node: Node) -> Vec<T> {
        Vec::with_capacity(node.grant(size_of::<T>(), node.len()))
    }

    #[inline(never)]
    fn finish(list: &mut Vec<T>, node: Node) {
        if node.is_denied(size_of::<T>()) {
            return;
        }
        for item in node.items() {
            C::finish(append(list, || C::begin(item)), item);
        }
    }

    fn write(list: &Vec<T>, out: &mut Builder) {
        let Some(array) = out.array() else { return };
        // An iterator would be compiled again for each type of item.
        let mut items: &[T] = list;
        while let [item, rest @ ..] = items {
            C::write(item, out);
            items = rest;
        }
        out.close(array);
    }
}
