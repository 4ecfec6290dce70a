//! A property that may be absent or null.

use std::ops::{Deref, DerefMut};

use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

/// A property that is both optional and nullable, so that `{}` and `{"a": null}` stay apart.
///
/// It has the methods of `Option`. Those that give a `Maybe` keep `Absent` and `Null` as they are;
/// to the others, both are `None`.
///
/// ```
/// use schemabind::Maybe;
///
/// let note = Maybe::Value("urgent".to_owned());
/// assert_eq!(note.as_deref().unwrap_or("none"), "urgent");
/// assert_eq!(Maybe::<u8>::Null.map(|n| n + 1), Maybe::Null);
/// assert_eq!(Option::<Option<u8>>::from(Maybe::<u8>::Null), Some(None));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Maybe<T> {
    /// The property is not there.
    #[default]
    Absent,
    /// The property is `null`.
    Null,
    /// The property has a value.
    Value(T),
}

impl<T> Maybe<T> {
    /// The value, or `Null` for `None`.
    pub fn or_null(option: Option<T>) -> Self {
        option.map_or(Self::Null, Self::Value)
    }

    /// The value, or `Absent` for `None`.
    pub fn or_absent(option: Option<T>) -> Self {
        option.map_or(Self::Absent, Self::Value)
    }

    /// Whether the property is not there.
    pub const fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// Whether the property is `null`.
    pub const fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether there is a value.
    pub const fn is_some(&self) -> bool {
        matches!(self, Self::Value(_))
    }

    /// Whether the property is absent or `null`.
    pub const fn is_none(&self) -> bool {
        !self.is_some()
    }

    /// Whether there is a value, and `holds` of it.
    pub fn is_some_and(self, holds: impl FnOnce(T) -> bool) -> bool {
        self.into_value().is_some_and(holds)
    }

    /// Whether there is no value, or `holds` of it.
    pub fn is_none_or(self, holds: impl FnOnce(T) -> bool) -> bool {
        self.into_value().is_none_or(holds)
    }

    /// The value, for code to which absent and null are the same.
    pub fn value(&self) -> Option<&T> {
        self.as_ref().into_value()
    }

    /// The value, to change it.
    pub fn value_mut(&mut self) -> Option<&mut T> {
        self.as_mut().into_value()
    }

    /// The value, taken out.
    pub fn into_value(self) -> Option<T> {
        if let Self::Value(value) = self {
            Some(value)
        } else {
            None
        }
    }

    /// Borrows the value.
    pub const fn as_ref(&self) -> Maybe<&T> {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
            Self::Value(value) => Maybe::Value(value),
        }
    }

    /// Borrows the value, to change it.
    pub const fn as_mut(&mut self) -> Maybe<&mut T> {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
            Self::Value(value) => Maybe::Value(value),
        }
    }

    /// Borrows what the value points to, such as the `str` of a `String`.
    pub fn as_deref(&self) -> Maybe<&T::Target>
    where
        T: Deref,
    {
        self.as_ref().map(Deref::deref)
    }

    /// Borrows what the value points to, to change it.
    pub fn as_deref_mut(&mut self) -> Maybe<&mut T::Target>
    where
        T: DerefMut,
    {
        self.as_mut().map(DerefMut::deref_mut)
    }

    /// Changes the value.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Maybe<U> {
        self.and_then(|value| Maybe::Value(change(value)))
    }

    /// What `change` makes of the value, or else `default`.
    pub fn map_or<U>(self, default: U, change: impl FnOnce(T) -> U) -> U {
        self.into_value().map_or(default, change)
    }

    /// What `change` makes of the value, or else what `default` gives.
    pub fn map_or_else<U>(self, default: impl FnOnce() -> U, change: impl FnOnce(T) -> U) -> U {
        self.into_value().map_or_else(default, change)
    }

    /// What `next` makes of the value.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Maybe<U>) -> Maybe<U> {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
            Self::Value(value) => next(value),
        }
    }

    /// Makes a value absent unless `holds` of it.
    pub fn filter(self, holds: impl FnOnce(&T) -> bool) -> Self {
        self.and_then(|value| Self::or_absent(Some(value).filter(holds)))
    }

    /// Itself if it has a value, or else `other`.
    pub fn or(self, other: Self) -> Self {
        self.or_else(|| other)
    }

    /// Itself if it has a value, or else what `other` gives.
    pub fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if self.is_some() { self } else { other() }
    }

    /// The value, or else `error`.
    pub fn ok_or<E>(self, error: E) -> Result<T, E> {
        self.into_value().ok_or(error)
    }

    /// The value, or else what `error` gives.
    pub fn ok_or_else<E>(self, error: impl FnOnce() -> E) -> Result<T, E> {
        self.into_value().ok_or_else(error)
    }

    /// The value. Panics if there is none.
    #[track_caller]
    pub fn unwrap(self) -> T {
        self.expect("called `Maybe::unwrap()` on `Absent` or `Null`")
    }

    /// The value. Panics with `message` if there is none.
    #[track_caller]
    pub fn expect(self, message: &str) -> T {
        self.into_value().expect(message)
    }

    /// The value, or else `default`.
    pub fn unwrap_or(self, default: T) -> T {
        self.into_value().unwrap_or(default)
    }

    /// The value, or else what `default` gives.
    pub fn unwrap_or_else(self, default: impl FnOnce() -> T) -> T {
        self.into_value().unwrap_or_else(default)
    }

    /// The value, or else `T::default()`.
    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.into_value().unwrap_or_default()
    }

    /// Takes out what is there, and leaves the property absent.
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    /// Sets the value, and returns what was there.
    pub fn replace(&mut self, value: T) -> Self {
        std::mem::replace(self, Self::Value(value))
    }

    /// Sets the value, and borrows it.
    pub fn insert(&mut self, value: T) -> &mut T {
        *self = Self::Value(value);
        self.as_mut().expect("the value has just been set")
    }

    /// The value, which becomes `default` if there is none.
    pub fn get_or_insert(&mut self, default: T) -> &mut T {
        self.get_or_insert_with(|| default)
    }

    /// The value, which `default` makes if there is none.
    pub fn get_or_insert_with(&mut self, default: impl FnOnce() -> T) -> &mut T {
        match self {
            Self::Value(value) => value,
            _ => self.insert(default()),
        }
    }

    /// The value, which becomes `T::default()` if there is none.
    pub fn get_or_insert_default(&mut self) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(T::default)
    }

    /// Yields the value, if there is one.
    pub fn iter(&self) -> std::option::IntoIter<&T> {
        self.as_ref().into_iter()
    }

    /// Yields the value, if there is one, to change it.
    pub fn iter_mut(&mut self) -> std::option::IntoIter<&mut T> {
        self.as_mut().into_iter()
    }
}

impl<T> Maybe<&T> {
    /// Copies the borrowed value.
    pub fn copied(self) -> Maybe<T>
    where
        T: Copy,
    {
        self.cloned()
    }

    /// Clones the borrowed value.
    pub fn cloned(self) -> Maybe<T>
    where
        T: Clone,
    {
        self.map(T::clone)
    }
}

impl<T> IntoIterator for Maybe<T> {
    type Item = T;
    type IntoIter = std::option::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.into_value().into_iter()
    }
}

impl<'m, T> IntoIterator for &'m Maybe<T> {
    type Item = &'m T;
    type IntoIter = std::option::IntoIter<&'m T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T> From<T> for Maybe<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}

/// `None` is `Absent`, as in an optional field. [`Maybe::or_null`] makes it `Null`.
impl<T> From<Option<T>> for Maybe<T> {
    fn from(option: Option<T>) -> Self {
        Self::or_absent(option)
    }
}

/// `None` is `Absent`, and `Some(None)` is `Null`.
impl<T> From<Option<Option<T>>> for Maybe<T> {
    fn from(option: Option<Option<T>>) -> Self {
        option.map_or(Self::Absent, Self::or_null)
    }
}

/// `Absent` and `Null` are both `None`.
impl<T> From<Maybe<T>> for Option<T> {
    fn from(maybe: Maybe<T>) -> Self {
        maybe.into_value()
    }
}

/// `Absent` is `None`, and `Null` is `Some(None)`.
impl<T> From<Maybe<T>> for Option<Option<T>> {
    fn from(maybe: Maybe<T>) -> Self {
        (!maybe.is_absent()).then(|| maybe.into_value())
    }
}

/// In a hand-written struct, add `#[serde(default, skip_serializing_if = "Maybe::is_absent")]`.
impl<T: Serialize> Serialize for Maybe<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Maybe<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Self::or_null)
    }
}
