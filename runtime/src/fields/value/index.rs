//! `value["key"]` and `value[0]`.

use std::ops::{Index, IndexMut};

use crate::{Map, Text, Value};

/// Nobody outside can name it, and so nobody can implement [`ValueIndex`].
pub trait Sealed {}

/// A key of an object or a position in an array: a string or a `usize`.
pub trait ValueIndex: Sealed {
    #[doc(hidden)]
    fn find<'v>(&self, value: &'v Value) -> Option<&'v Value>;

    #[doc(hidden)]
    fn find_mut<'v>(&self, value: &'v mut Value) -> Option<&'v mut Value>;

    #[doc(hidden)]
    fn find_or_insert<'v>(&self, value: &'v mut Value) -> &'v mut Value;
}

impl Sealed for usize {}

impl ValueIndex for usize {
    fn find<'v>(&self, value: &'v Value) -> Option<&'v Value> {
        value.as_array()?.get(*self)
    }

    fn find_mut<'v>(&self, value: &'v mut Value) -> Option<&'v mut Value> {
        value.as_array_mut()?.get_mut(*self)
    }

    #[track_caller]
    fn find_or_insert<'v>(&self, value: &'v mut Value) -> &'v mut Value {
        self.find_mut(value)
            .expect("the value is no array, or has no item at this position")
    }
}

macro_rules! keys {
    ($($key:ty)*) => {$(
        impl Sealed for $key {}

        impl ValueIndex for $key {
            fn find<'v>(&self, value: &'v Value) -> Option<&'v Value> {
                value.as_object()?.get(self)
            }

            fn find_mut<'v>(&self, value: &'v mut Value) -> Option<&'v mut Value> {
                value.as_object_mut()?.get_mut(self)
            }

            #[track_caller]
            fn find_or_insert<'v>(&self, value: &'v mut Value) -> &'v mut Value {
                if value.is_null() {
                    *value = Value::Object(Map::new());
                }
                let entries = value.as_object_mut().expect("the value is no object");
                entries.entry(&self[..]).or_default()
            }
        }
    )*};
}
keys!(str String Text std::borrow::Cow<'_, str> Box<str>);

impl<I: ValueIndex + ?Sized> Sealed for &I {}

impl<I: ValueIndex + ?Sized> ValueIndex for &I {
    fn find<'v>(&self, value: &'v Value) -> Option<&'v Value> {
        I::find(self, value)
    }

    fn find_mut<'v>(&self, value: &'v mut Value) -> Option<&'v mut Value> {
        I::find_mut(self, value)
    }

    #[track_caller]
    fn find_or_insert<'v>(&self, value: &'v mut Value) -> &'v mut Value {
        I::find_or_insert(self, value)
    }
}

/// `null` where there is no such entry or item.
impl<I: ValueIndex> Index<I> for Value {
    type Output = Value;

    fn index(&self, index: I) -> &Value {
        self.get(index).unwrap_or(&Value::Null)
    }
}

/// A missing key is added, and `null` becomes an object first. Panics, as serde_json does, on any
/// other value that has no such key or position.
impl<I: ValueIndex> IndexMut<I> for Value {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut Value {
        index.find_or_insert(self)
    }
}
