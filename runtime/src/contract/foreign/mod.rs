//! Fields of a Rust type that the user names. They are converted through serde, after the schema's checks.

mod deserializer;
mod digits;
mod known;
mod loss;
mod serializer;

use serde_core::Serialize;
use serde_core::de::DeserializeOwned;

use self::deserializer::{Rounded, View, deserialize_field};
use self::loss::loses_digits;
pub(super) use self::serializer::Append;
use crate::check::At;
use crate::tape::{Builder, Node, Word, kind};
use crate::{Error, Map, Maybe, Value};

/// The values of one type that the checks have converted, by rising token. A reader need not do so again.
struct Converted<T> {
    values: Vec<(usize, Option<T>)>,
    /// Readers mostly go forward. Looking here first saves them a tenth of their time.
    next: usize,
}

impl<T> Default for Converted<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            next: 0,
        }
    }
}

impl<T> Converted<T> {
    /// Where the value of `token` is, or else would be.
    fn position(&self, token: usize) -> Result<usize, usize> {
        match self.values.get(self.next) {
            Some((next, _)) if *next == token => Ok(self.next),
            _ => self.values.binary_search_by_key(&token, |it| it.0),
        }
    }
}

impl Node<'_> {
    #[inline]
    fn convert<T: Serialize + DeserializeOwned>(self) -> Result<T, Error> {
        let whole: Value;
        let view = if self.has(kind::STRING) {
            View::Text(self.text())
        } else if let Some(number) = self.number() {
            View::Number(number)
        } else {
            whole = self.read();
            whole.view()
        };
        let rounded = Rounded::default();
        let value = deserialize_field(view, &rounded)?;
        if !rounded.borrow().is_empty() {
            self.tape.progress.has_rounded.set(true);
        }
        if loses_digits(view, &value, &rounded) {
            return Err(Error::whole(
                "x-rust-type",
                "it would lose a digit".to_owned(),
            ));
        }
        Ok(value)
    }

    /// Checks that the value can be a `T`, and keeps that `T` for [`Self::foreign`].
    pub fn converts<T: Serialize + DeserializeOwned + 'static>(self, at: At) -> bool {
        if self.source() != 0 && self.source() == known::number_of::<T>() {
            return true;
        }
        match self.convert::<T>() {
            Ok(value) => {
                // A key has the token of its member's value, and is never read as a `T`.
                let spot = self.spot();
                if !spot.is_key {
                    let kept = &mut self.tape.progress.notes::<Converted<T>>().values;
                    // Checks go forward, except where a union looks again.
                    if kept.last().is_none_or(|(last, _)| *last < spot.token) {
                        kept.push((spot.token, Some(value)));
                    }
                }
                true
            }
            Err(cause) => self.fail_conversion(&cause, at),
        }
    }

    #[cold]
    fn fail_conversion(self, cause: &Error, at: At) -> bool {
        // The schema has already said what is wrong, and in better words.
        if self.has_reported_violation() {
            return !self.has_enough_violations();
        }
        self.fail("x-rust-type", at, || {
            let unfit = format!("{} does not fit the type of its field", self.shown());
            // The cause may quote any part of the value.
            if self.may_hold_secret() {
                unfit
            } else {
                format!("{unfit}: {}", cause.first_message())
            }
        })
    }

    /// Has this value read as `value`, for which it only stands in.
    pub fn stand_for<T: 'static>(self, value: T) {
        let mut kept = self.tape.progress.notes::<Converted<T>>();
        let token = self.spot().token;
        match kept.position(token) {
            Ok(found) => kept.values[found].1 = Some(value),
            Err(place) => kept.values.insert(place, (token, Some(value))),
        }
    }

    /// The value as a `T`, which [`Self::converts`] has accepted.
    pub fn foreign<T: Serialize + DeserializeOwned + 'static>(self) -> T {
        let all = self.tape.progress.existing_notes::<Converted<T>>();
        let kept = all.and_then(|mut all| {
            let found = all.position(self.spot().token).ok()?;
            all.next = found + 1;
            all.values[found].1.take()
        });
        kept.unwrap_or_else(|| {
            self.convert()
                .expect("`Deserialize` gives the same answer each time")
        })
    }
}

/// The containers around a user's type, which has no `Wire`. In each, `read` reads what is inside.
impl Node<'_> {
    /// The value of an optional property.
    pub fn optional_with<T>(self, read: fn(Node) -> T) -> Option<T> {
        self.exists().then(|| read(self))
    }

    /// A value that may be null.
    pub fn nullable_with<T>(self, read: fn(Node) -> T) -> Option<T> {
        (!self.has(kind::NULL)).then(|| read(self))
    }

    /// The value of an optional property that may be null.
    pub fn maybe_with<T>(self, read: fn(Node) -> T) -> Maybe<T> {
        self.exists().then(|| self.nullable_with(read)).into()
    }

    /// A list.
    pub fn list_with<T>(self, read: fn(Node) -> T) -> Vec<T> {
        let mut list = Vec::with_capacity(self.grant(size_of::<T>(), self.len()));
        if !self.is_denied(size_of::<T>()) {
            list.extend(self.items().map(read));
        }
        list
    }

    /// Adds this member of `object` to the entries that have no field.
    pub fn keep_with<T>(self, object: Node, entries: &mut Map<T>, read: fn(Node) -> T) {
        self.add_to(object, entries, read);
    }
}

/// In each of these, `kinds` are those that the schema takes for the scalars in the value.
impl Builder<'_> {
    /// Appends a value.
    pub fn foreign<T: Serialize>(&mut self, value: &T, kinds: u8) {
        let append = Append {
            out: self,
            field_kinds: Some(kinds),
        };
        if let Err(cause) = append.value(value) {
            self.refuse("x-rust-type", cause.first_message().to_owned());
        }
    }

    /// Appends a required property.
    pub fn field_foreign<T: Serialize>(&mut self, name: Word, value: &T, kinds: u8) {
        self.key(name).foreign(value, kinds);
    }

    /// Appends an optional property.
    pub fn optional_foreign<T: Serialize>(&mut self, name: Word, value: &Option<T>, kinds: u8) {
        if let Some(value) = value {
            self.field_foreign(name, value, kinds);
        }
    }

    /// Appends an optional property that may be null.
    pub fn maybe_foreign<T: Serialize>(&mut self, name: Word, value: &Maybe<T>, kinds: u8) {
        match value {
            Maybe::Absent => {}
            Maybe::Null => self.key(name).null(),
            Maybe::Value(value) => self.field_foreign(name, value, kinds),
        }
    }

    /// Appends entries to the open object, as [`Self::entries`] does.
    pub fn entries_foreign<T: Serialize>(
        &mut self,
        entries: &Map<T>,
        declared: &[Word],
        kinds: u8,
    ) {
        for (key, value) in entries {
            if self.entry_key(key, declared) {
                self.foreign(value, kinds);
            }
        }
    }
}
