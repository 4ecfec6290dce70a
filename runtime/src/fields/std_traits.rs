//! What generated impls of standard traits call.

use std::fmt;

use crate::{Map, Maybe, Text};

/// What `Debug` shows in place of a secret.
pub struct Secret;

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<secret>")
    }
}

/// `clone` in two steps, for large recursive types.
///
/// A derived `clone` keeps several copies of its value on the stack while it recurses, which in a
/// debug build overflows. [`Self::start_clone`] recurses with every large value on the heap, and
/// [`Self::finish_clone`] moves it into place afterwards.
pub trait CloneInSteps {
    /// The copy in a form that is small.
    type Started;

    /// Copies all that is inside.
    fn start_clone(&self) -> Self::Started;

    /// Makes the value from its small form. It does not recurse into generated types.
    fn finish_clone(started: Self::Started) -> Self;
}

/// Boxes what `make` gives. The value is only ever in this frame, which ends before the caller goes on.
#[inline(never)]
pub fn boxed<T>(make: impl FnOnce() -> T) -> Box<T> {
    Box::new(make())
}

impl<T: CloneInSteps> CloneInSteps for Box<T> {
    type Started = T::Started;

    fn start_clone(&self) -> T::Started {
        T::start_clone(self)
    }

    fn finish_clone(started: T::Started) -> Self {
        Self::new(T::finish_clone(started))
    }
}

impl<T: CloneInSteps> CloneInSteps for Option<T> {
    type Started = Option<T::Started>;

    fn start_clone(&self) -> Self::Started {
        self.as_ref().map(T::start_clone)
    }

    fn finish_clone(started: Self::Started) -> Self {
        started.map(T::finish_clone)
    }
}

impl<T: CloneInSteps> CloneInSteps for Maybe<T> {
    type Started = Maybe<T::Started>;

    fn start_clone(&self) -> Self::Started {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
            Self::Value(value) => Maybe::Value(value.start_clone()),
        }
    }

    fn finish_clone(started: Self::Started) -> Self {
        started.map(T::finish_clone)
    }
}

impl<T: CloneInSteps> CloneInSteps for Vec<T> {
    type Started = Vec<T::Started>;

    fn start_clone(&self) -> Self::Started {
        // Unoptimised, `collect` would put a dozen frames into each level of the recursion.
        let mut started = Vec::with_capacity(self.len());
        for item in self {
            started.push(item.start_clone());
        }
        started
    }

    fn finish_clone(started: Self::Started) -> Self {
        started.into_iter().map(T::finish_clone).collect()
    }
}

impl<T: CloneInSteps> CloneInSteps for Map<T> {
    type Started = Vec<(Text, T::Started)>;

    fn start_clone(&self) -> Self::Started {
        let mut started = Vec::with_capacity(self.len());
        for (key, value) in self {
            started.push((key.into(), value.start_clone()));
        }
        started
    }

    fn finish_clone(started: Self::Started) -> Self {
        let entries = started.into_iter();
        entries
            .map(|(key, value)| (key, T::finish_clone(value)))
            .collect()
    }
}
