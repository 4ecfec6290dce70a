//! [`Wire`] for the types that are not generated.

use super::Wire;
use crate::map::append;
use crate::number::Num;
use crate::tape::{Builder, Node, kind};
use crate::{Map, Number, Text, Value};

impl Wire for () {
    fn begin(_: Node) {}

    fn write(&self, out: &mut Builder) {
        out.null();
    }
}

impl Wire for bool {
    #[inline]
    fn begin(node: Node) -> Self {
        node.is_true()
    }

    #[inline]
    fn write(&self, out: &mut Builder) {
        out.bool(*self);
    }
}

macro_rules! integers {
    ($($int:ident $through:ident)*) => {$(
        impl Wire for $int {
            #[inline]
            fn begin(node: Node) -> Self {
                let exact = node.number().and_then(Number::$through).and_then(|int| int.try_into().ok());
                exact.unwrap_or_else(|| node.out_of_range(stringify!($int)))
            }

            #[inline]
            fn write(&self, out: &mut Builder) {
                out.number(Number::from(*self).0);
            }
        }
    )*};
}
integers!(u8 as_i64 u16 as_i64 u32 as_i64 u64 as_u64 i32 as_i64 i64 as_i64);

impl Wire for Number {
    #[inline]
    fn begin(node: Node) -> Self {
        node.number().unwrap_or(Self(Num::Int(0)))
    }

    #[inline]
    fn write(&self, out: &mut Builder) {
        out.number(self.0);
    }
}

macro_rules! strings {
    ($($string:ident)*) => {$(
        impl Wire for $string {
            #[inline]
            fn begin(node: Node) -> Self {
                node.text().into()
            }

            #[inline]
            fn write(&self, out: &mut Builder) {
                out.text(self);
            }
        }
    )*};
}
strings!(String Text);

/// `None` is `null`.
impl<T: Wire> Wire for Option<T> {
    #[inline]
    fn begin(node: Node) -> Self {
        if node.has(kind::NULL) {
            None
        } else {
            Some(T::begin(node))
        }
    }

    #[inline]
    fn finish(&mut self, node: Node) {
        if let Some(value) = self {
            value.finish(node);
        }
    }

    fn write(&self, out: &mut Builder) {
        match self {
            Some(value) => value.write(out),
            None => out.null(),
        }
    }
}

impl<T: Wire> Wire for Box<T> {
    fn begin(node: Node) -> Self {
        // Allocating first lets the value be built on the heap.
        let mut value = Box::write(Box::new_uninit(), T::begin(node));
        T::finish(&mut value, node);
        value
    }

    fn write(&self, out: &mut Builder) {
        T::write(self, out);
    }
}

impl<T: Wire> Wire for Vec<T> {
    #[inline]
    fn begin(node: Node) -> Self {
        Self::with_capacity(node.len())
    }

    #[inline(never)]
    fn finish(&mut self, node: Node) {
        for item in node.items() {
            append(self, || T::begin(item)).finish(item);
        }
    }

    fn write(&self, out: &mut Builder) {
        let Some(array) = out.array() else { return };
        for item in self {
            item.write(out);
        }
        out.close(array);
    }
}

impl<T: Wire> Wire for Map<T> {
    #[inline]
    fn begin(node: Node) -> Self {
        Self::with_capacity(node.len())
    }

    #[inline(never)]
    fn finish(&mut self, node: Node) {
        self.add_distinct(|entries| {
            for member in node.members() {
                let (_, value) = append(entries, || (Text::new(member.key()), T::begin(member)));
                value.finish(member);
            }
        });
    }

    fn write(&self, out: &mut Builder) {
        let Some(object) = out.object() else { return };
        out.entries(self, &[]);
        out.close(object);
    }
}

impl Wire for Value {
    #[inline(always)]
    fn begin(node: Node) -> Self {
        if node.has(kind::STRING) {
            Self::String(Text::new(node.text()))
        } else if node.has(kind::BOOLEAN) {
            Self::Bool(node.is_true())
        } else if node.has(kind::OBJECT) {
            Self::Object(Map::begin(node))
        } else if node.has(kind::ARRAY) {
            Self::Array(Vec::begin(node))
        } else if let Some(number) = node.number() {
            Self::Number(number)
        } else {
            Self::Null
        }
    }

    #[inline(always)]
    fn finish(&mut self, node: Node) {
        match self {
            _ if !node.has(kind::ARRAY | kind::OBJECT) => {}
            Self::Array(items) => items.finish(node),
            Self::Object(entries) => entries.finish(node),
            _ => {}
        }
    }

    fn write(&self, out: &mut Builder) {
        match self {
            Self::Null => out.null(),
            Self::Bool(value) => out.value(value),
            Self::Number(number) => out.value(number),
            Self::String(text) => out.value(text),
            Self::Array(items) => out.value(items),
            Self::Object(entries) => out.value(entries),
        }
    }
}
