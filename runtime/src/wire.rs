//! Between a checked tape and Rust values.

use crate::number::Num;
use crate::tape::{Builder, Children, Node, Word, kind};
use crate::{Map, Maybe, Number, Text, Value};

/// A Rust type for JSON values.
pub trait Wire: Sized {
    /// Starts on the value at `node`, which has passed this type's check. So it cannot fail, except
    /// that a huge integer may be out of range; that refuses the document through [`Node::violate`].
    fn begin(node: Node) -> Self;

    /// Adds what `begin` has left out. A large struct is put where it stays and is then filled, which spares copying it.
    #[inline]
    fn finish(&mut self, _: Node) {}

    /// Appends the value to a tape, valid or not.
    fn write(&self, out: &mut Builder);
}

impl Node<'_> {
    /// The value as a `T`.
    #[inline]
    pub fn read<T: Wire>(self) -> T {
        let mut value = T::begin(self);
        value.finish(self);
        value
    }

    /// The value of an optional property.
    #[inline]
    pub fn optional<T: Wire>(self) -> Option<T> {
        let mut value = None;
        if self.exists() {
            self.set(&mut value);
        }
        value
    }

    /// The value of an optional property that may be null.
    #[inline]
    pub fn maybe<T: Wire>(self) -> Maybe<T> {
        match self.kind() {
            0 => Maybe::Absent,
            kind::NULL => Maybe::Null,
            _ => Maybe::Value(self.read()),
        }
    }

    /// Reads this member into its field.
    #[inline]
    pub fn set<T: Wire>(self, field: &mut Option<T>) {
        // No key is repeated, so the field is still empty; forgetting spares the code to drop it.
        std::mem::forget(field.replace(T::begin(self)));
        field.finish(self);
    }

    /// Reads this member into its field, which may be null.
    #[inline]
    pub fn set_maybe<T: Wire>(self, field: &mut Maybe<T>) {
        std::mem::forget(std::mem::replace(field, self.maybe()));
    }

    /// Adds this member to the entries that have no field.
    #[inline(never)]
    pub fn keep<T: Wire>(self, entries: &mut Map<T>) {
        entries
            .push(|| (Text::new(self.key()), T::begin(self)))
            .finish(self);
    }

    #[cold]
    fn out_of_range<T: Default>(self, rust_type: &str) -> T {
        self.violate(
            "range",
            "",
            format!(
                "{} cannot be held exactly by the field's type, {rust_type}",
                self.shown()
            ),
        );
        T::default()
    }
}

impl Children<'_> {
    /// The items that are left.
    pub fn rest<T: Wire>(self) -> Vec<T> {
        match self.clone().next() {
            Some(_) => self.map(Node::read).collect(),
            None => Vec::new(),
        }
    }
}

impl Builder<'_> {
    /// Appends a value.
    #[inline]
    pub fn value<T: Wire>(&mut self, value: &T) {
        value.write(self);
    }

    /// Appends a required property.
    #[inline]
    pub fn field<T: Wire>(&mut self, name: Word, value: &T) {
        value.write(self.key(name));
    }

    /// Appends an optional property.
    #[inline]
    pub fn optional<T: Wire>(&mut self, name: Word, value: &Option<T>) {
        if let Some(value) = value {
            self.field(name, value);
        }
    }

    /// Appends an optional property that may be null.
    #[inline]
    pub fn maybe<T: Wire>(&mut self, name: Word, value: &Maybe<T>) {
        match value {
            Maybe::Absent => {}
            Maybe::Null => self.key(name).null(),
            Maybe::Value(value) => self.field(name, value),
        }
    }

    /// Appends entries to the open object. None may have one of the `declared` names, which belong in fields.
    pub fn entries<T: Wire>(&mut self, entries: &Map<T>, declared: &[Word]) {
        for (key, value) in entries {
            if self.entry_key(key, declared) {
                value.write(self);
            }
        }
    }

    pub(crate) fn entry_key(&mut self, key: &str, declared: &[Word]) -> bool {
        let word = self.key_text(key);
        if word != 0 {
            self.doubt_keys();
            if declared.contains(&word) {
                self.refuse(
                    "properties",
                    "this property is declared, so it belongs in its field, not in the map"
                        .to_owned(),
                );
                return false;
            }
        }
        true
    }

    /// Appends optional items to a tuple, and returns whether more may follow.
    /// `open` is whether all before them were there.
    pub fn tuple_items<T>(&mut self, open: bool, items: &[T], write: fn(&mut Self, &T)) -> bool {
        match open || items.is_empty() {
            true => items.iter().for_each(|item| write(self, item)),
            false => self.refuse(
                "prefixItems",
                "this item is absent, but a later one is not".to_owned(),
            ),
        }
        open && !items.is_empty()
    }
}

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

/// Once it is known that there is room, the item is built in the list and not beside it.
#[inline(always)]
pub(crate) fn append<T>(list: &mut Vec<T>, make: impl FnOnce() -> T) -> &mut T {
    assert!(
        list.len() < list.capacity(),
        "a container counts its children"
    );
    list.push_mut(make())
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
                append(entries, || (Text::new(member.key()), T::begin(member)))
                    .1
                    .finish(member);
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
