//! [`Wire`] for the types that are not generated.

use super::{ByWire, Codec, ListCodec, Wire};
use crate::fields::map::append;
use crate::number::NumberError;
use crate::tape::{ALL, Builder, Node, kind};
use crate::{Map, Number, Text, TypedMap, Value};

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
                out.number(Number::from(*self));
            }
        }
    )*};
}
integers!(u8 as_i64 u16 as_i64 u32 as_i64 u64 as_u64 i8 as_i64 i16 as_i64 i32 as_i64 i64 as_i64);

impl Wire for Number {
    #[inline]
    fn begin(node: Node) -> Self {
        node.number().unwrap_or_default()
    }

    #[inline]
    fn write(&self, out: &mut Builder) {
        out.number(*self);
    }
}

/// The nearest double. A whole value is written without a fraction, which more schemas take.
impl Wire for f64 {
    #[inline]
    fn begin(node: Node) -> Self {
        let number = Number::begin(node);
        if !number.survives_double() {
            node.tape.progress.has_rounded.set(true);
        }
        number.as_f64()
    }

    #[inline]
    fn write(&self, out: &mut Builder) {
        let number = Number::from_f64(*self).ok_or(NumberError::NotFinite);
        out.number_or_refusal(number.map(Number::without_needless_fraction));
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
        // Past the memory limit there is no way around this box, but there is around those inside it.
        if node.grant(size_of::<T>(), 1) == 1 {
            T::finish(&mut value, node);
        }
        value
    }

    fn write(&self, out: &mut Builder) {
        T::write(self, out);
    }
}

impl<T: Wire> Wire for Vec<T> {
    #[inline]
    fn begin(node: Node) -> Self {
        ListCodec::<ByWire>::begin(node)
    }

    #[inline]
    fn finish(&mut self, node: Node) {
        ListCodec::<ByWire>::finish(self, node);
    }

    #[inline]
    fn write(&self, out: &mut Builder) {
        ListCodec::<ByWire>::write(self, out);
    }
}

impl<T: Wire> Wire for Map<T> {
    #[inline]
    fn begin(node: Node) -> Self {
        Self::with_capacity(node.grant(size_of::<T>(), node.len()))
    }

    #[inline(never)]
    fn finish(&mut self, node: Node) {
        if node.is_denied(size_of::<T>()) {
            return;
        }
        self.add_distinct(|entries| {
            for member in node.members() {
                let (_, value) = append(entries, || (Text::new(member.key()), T::begin(member)));
                value.finish(member);
            }
        });
    }

    fn write(&self, out: &mut Builder) {
        let Some(object) = out.object() else { return };
        out.entries(self, &[], ALL);
        out.close(object);
    }
}

impl<K: Wire, T: Wire> Wire for TypedMap<K, T> {
    fn begin(node: Node) -> Self {
        node.typed_map_with(|member| member.read())
    }

    fn write(&self, out: &mut Builder) {
        let Some(object) = out.object() else { return };
        for (key, (_, value)) in &self.0 {
            out.entry_key(key, &[]);
            value.write(out);
        }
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
