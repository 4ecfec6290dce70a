//! The iterators of a [`Map`].

use std::iter::FusedIterator;
use std::{slice, vec};

use super::Map;
use crate::Text;

/// Defines an iterator that passes each stored entry through a projection.
macro_rules! iterator {
    ($(#[$attribute:meta])* $name:ident<$($life:lifetime)?>($inner:ty) -> $item:ty, $project:expr) => {
        $(#[$attribute])*
        #[derive(Debug)]
        pub struct $name<$($life,)? V>($inner);

        impl<$($life,)? V> Iterator for $name<$($life,)? V> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.next().map($project)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<$($life,)? V> DoubleEndedIterator for $name<$($life,)? V> {
            fn next_back(&mut self) -> Option<$item> {
                self.0.next_back().map($project)
            }
        }

        impl<$($life,)? V> ExactSizeIterator for $name<$($life,)? V> {}
        impl<$($life,)? V> FusedIterator for $name<$($life,)? V> {}
    };
}

iterator! {
    /// The entries of a [`Map`].
    Iter<'m>(slice::Iter<'m, (Text, V)>) -> (&'m str, &'m V), |(key, value)| (key.as_str(), value)
}
iterator! {
    /// The entries of a [`Map`], to change their values.
    IterMut<'m>(slice::IterMut<'m, (Text, V)>) -> (&'m str, &'m mut V), |(key, value)| (key.as_str(), value)
}
iterator! {
    /// The entries of a [`Map`], taken out.
    IntoIter<>(vec::IntoIter<(Text, V)>) -> (Text, V), |entry| entry
}
iterator! {
    /// The keys of a [`Map`].
    Keys<'m>(slice::Iter<'m, (Text, V)>) -> &'m str, |(key, _)| key.as_str()
}
iterator! {
    /// The keys of a [`Map`], taken out.
    IntoKeys<>(vec::IntoIter<(Text, V)>) -> Text, |(key, _)| key
}
iterator! {
    /// The values of a [`Map`].
    Values<'m>(slice::Iter<'m, (Text, V)>) -> &'m V, |(_, value)| value
}
iterator! {
    /// The values of a [`Map`], to change them.
    ValuesMut<'m>(slice::IterMut<'m, (Text, V)>) -> &'m mut V, |(_, value)| value
}
iterator! {
    /// The values of a [`Map`], taken out.
    IntoValues<>(vec::IntoIter<(Text, V)>) -> V, |(_, value)| value
}

/// `derive` would ask for `V: Clone`, which a borrowing iterator does not need.
macro_rules! clone {
    ($($name:ident)*) => {$(
        impl<V> Clone for $name<'_, V> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    )*};
}
clone!(Iter Keys Values);

impl<V> Map<V> {
    /// The entries, in order.
    pub fn iter(&self) -> Iter<'_, V> {
        Iter(self.entries.iter())
    }

    /// The entries, in order, to change their values.
    pub fn iter_mut(&mut self) -> IterMut<'_, V> {
        IterMut(self.entries.iter_mut())
    }

    /// Takes out all entries, in order.
    pub fn drain(&mut self) -> IntoIter<V> {
        std::mem::take(self).into_iter()
    }

    /// The keys, in order.
    pub fn keys(&self) -> Keys<'_, V> {
        Keys(self.entries.iter())
    }

    /// The keys, in order, taken out.
    pub fn into_keys(self) -> IntoKeys<V> {
        IntoKeys(self.entries.into_iter())
    }

    /// The values, in order.
    pub fn values(&self) -> Values<'_, V> {
        Values(self.entries.iter())
    }

    /// The values, in order, to change them.
    pub fn values_mut(&mut self) -> ValuesMut<'_, V> {
        ValuesMut(self.entries.iter_mut())
    }

    /// The values, in order, taken out.
    pub fn into_values(self) -> IntoValues<V> {
        IntoValues(self.entries.into_iter())
    }
}

impl<V> IntoIterator for Map<V> {
    type Item = (Text, V);
    type IntoIter = IntoIter<V>;

    fn into_iter(self) -> IntoIter<V> {
        IntoIter(self.entries.into_iter())
    }
}

impl<'m, V> IntoIterator for &'m Map<V> {
    type Item = (&'m str, &'m V);
    type IntoIter = Iter<'m, V>;

    fn into_iter(self) -> Iter<'m, V> {
        self.iter()
    }
}

impl<'m, V> IntoIterator for &'m mut Map<V> {
    type Item = (&'m str, &'m mut V);
    type IntoIter = IterMut<'m, V>;

    fn into_iter(self) -> IterMut<'m, V> {
        self.iter_mut()
    }
}
