//! What generated readers call.

use super::Wire;
use crate::tape::{Children, Node, OTHER, kind};
use crate::{Map, Maybe, Text, TypedMap};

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
        if let Some(value) = field {
            value.finish(self);
        }
    }

    /// Reads this member into its field, which may be null.
    #[inline]
    pub fn set_maybe<T: Wire>(self, field: &mut Maybe<T>) {
        std::mem::forget(std::mem::replace(field, self.maybe()));
    }

    /// A map, whose values `read` makes.
    pub fn map_with<T>(self, read: impl Fn(Node) -> T) -> Map<T> {
        let mut map = Map::with_capacity(self.grant(size_of::<T>(), self.len()));
        if !self.is_denied(size_of::<T>()) {
            map.add_distinct(|entries| {
                entries.extend(
                    self.members()
                        .map(|member| (member.key().into(), read(member))),
                )
            });
        }
        map
    }

    /// The same with typed keys.
    pub fn typed_map_with<K: Wire, T>(self, read: fn(Node) -> T) -> TypedMap<K, T> {
        TypedMap(self.map_with(|member| (member.with_key(|key| key.read()), read(member))))
    }

    /// Adds this member of `object` to the entries that have no field.
    #[inline(never)]
    pub fn keep<T: Wire>(self, object: Node, entries: &mut Map<T>) {
        if let Some(value) = self.add_to(object, entries, T::begin) {
            value.finish(self);
        }
    }

    /// Adds an entry for this member, unless the memory limit is reached.
    #[inline]
    pub(crate) fn add_to<'m, T>(
        self,
        object: Node,
        entries: &'m mut Map<T>,
        value: impl FnOnce(Node) -> T,
    ) -> Option<&'m mut T> {
        if self.is_denied(size_of::<T>()) {
            return None;
        }
        if entries.is_empty() {
            // A key that is no word of the project has no field.
            let unknown = object.members().filter(|member| member.key_word() == OTHER);
            *entries = Map::with_capacity(self.grant(size_of::<T>(), unknown.count()));
        }
        // The room for a key that is a word has not been asked for yet.
        if self.key_word() != OTHER {
            self.grant(size_of::<T>(), 1);
        }
        Some(entries.push(|| (Text::new(self.key()), value(self))))
    }

    #[cold]
    pub(super) fn out_of_range<T: Default>(self, rust_type: &str) -> T {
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
            Some(first) if first.grant(size_of::<T>(), self.clone().count()) > 0 => {
                self.map(Node::read).collect()
            }
            _ => Vec::new(),
        }
    }
}
