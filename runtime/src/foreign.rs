//! Fields of a Rust type that the user names. They are converted through serde, after the schema's checks.

use serde_core::Serialize;
use serde_core::de::{DeserializeOwned, DeserializeSeed};

use crate::check::At;
use crate::tape::{Builder, Fill, Node, Word, kind};
use crate::{Map, Maybe};

impl Node<'_> {
    fn convert<T: DeserializeOwned>(self) -> serde_json::Result<T> {
        serde_json::from_value(serde_json::to_value(self)?)
    }

    /// Checks that the value can be a `T`.
    pub fn converts<T: DeserializeOwned>(self, at: At) -> bool {
        let message = |cause| {
            format!(
                "{} is no {}: {cause}",
                self.shown(),
                std::any::type_name::<T>()
            )
        };
        self.convert::<T>()
            .err()
            .is_none_or(|cause| self.fail("x-rust-type", at, || message(cause)))
    }

    /// The value as a `T`, which [`Self::converts`] has accepted.
    pub fn foreign<T: DeserializeOwned>(self) -> T {
        self.convert()
            .expect("`Deserialize` gives the same answer each time")
    }

    /// The value of an optional property.
    pub fn optional_foreign<T: DeserializeOwned>(self) -> Option<T> {
        self.exists().then(|| self.foreign())
    }

    /// The value of an optional property that may be null.
    pub fn maybe_foreign<T: DeserializeOwned>(self) -> Maybe<T> {
        match self.has(kind::NULL) {
            true => Maybe::Null,
            false => self.optional_foreign().map_or(Maybe::Absent, Maybe::Value),
        }
    }

    /// Adds this member to the entries that have no field.
    pub fn keep_foreign<T: DeserializeOwned>(self, object: Node, entries: &mut Map<T>) {
        self.add_to(object, entries, |member| member.foreign());
    }
}

impl Builder<'_> {
    /// Appends a value.
    pub fn foreign<T: Serialize>(&mut self, value: &T) {
        if let Err(cause) =
            serde_json::to_value(value).and_then(|json| Fill(self).deserialize(json))
        {
            self.refuse("x-rust-type", cause.to_string());
        }
    }

    /// Appends a required property.
    pub fn field_foreign<T: Serialize>(&mut self, name: Word, value: &T) {
        self.key(name).foreign(value);
    }

    /// Appends an optional property.
    pub fn optional_foreign<T: Serialize>(&mut self, name: Word, value: &Option<T>) {
        value
            .iter()
            .for_each(|value| self.field_foreign(name, value));
    }

    /// Appends an optional property that may be null.
    pub fn maybe_foreign<T: Serialize>(&mut self, name: Word, value: &Maybe<T>) {
        if !value.is_absent() {
            self.field_foreign(name, &value.value());
        }
    }

    /// Appends entries to the open object, as [`Self::entries`] does.
    pub fn entries_foreign<T: Serialize>(&mut self, entries: &Map<T>, declared: &[Word]) {
        for (key, value) in entries {
            if self.entry_key(key, declared) {
                self.foreign(value);
            }
        }
    }
}
