//! What every generated type can do.

mod arguments;
pub(crate) mod binding;
pub(crate) mod bridge;
pub mod documents;
mod features;
mod file;
mod foreign;
pub(crate) mod form;
pub(crate) mod json_lines;
mod json_macro;
#[cfg(feature = "schemars")]
pub(crate) mod json_schema;
mod macros;
pub(crate) mod part;
#[cfg(feature = "regular-file")]
mod regular_file;
pub(crate) mod values;
mod version;

use std::convert::identity;
use std::io::{Read, Write};
use std::path::Path;

use self::binding::{
    Binding, Input, check, check_fields, judged, judged_as_update, printed, read, warnings, written,
};
use self::documents::{Syntax, read_one};
use crate::limits::Limits;
use crate::tape::{Node, Printing, kind};
use crate::wire::{ByWire, Codec, ListCodec};
use crate::{Error, JsonLines, JsonValue, Value, Violation};

/// Seals [`Contract`]: only generated code may name it.
pub trait Generated {}

impl<T: Contract> Generated for Vec<T> {}
impl Generated for Value {}
impl Generated for () {}

/// A type that agrees with a schema: it reads and writes exactly the documents that the schema
/// and its rules accept, and loses nothing of them.
///
/// Only generated code implements it.
pub trait Contract: Sized + Generated {
    /// What the rules that need context compare a value with; `()` if the schema has no context.
    type Context: Contract;

    #[doc(hidden)]
    type Codec: Codec<Self>;

    #[doc(hidden)]
    const BINDING: Binding;

    /// Reads one JSON document. A leading byte-order mark is skipped.
    #[inline]
    fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        read(Input::Text(json.as_ref()), identity)
    }

    /// Gives the verdict of [`Self::from_json`] in less time. It makes no value, so the limit on a
    /// value's memory is not checked.
    fn check_json(json: impl AsRef<[u8]>) -> Result<(), Error> {
        check(&Self::BINDING, json.as_ref(), check_fields::<Self>)
    }

    /// Reads one YAML 1.2 document. It needs the feature `yaml`.
    #[cfg(feature = "yaml")]
    fn from_yaml(yaml: impl AsRef<[u8]>) -> Result<Self, Error> {
        read_one(yaml.as_ref(), Syntax::Yaml)
    }

    /// Reads a TOML document, in which a date or time counts as its text. It needs the feature `toml`.
    #[cfg(feature = "toml")]
    fn from_toml(toml: impl AsRef<[u8]>) -> Result<Self, Error> {
        read_one(toml.as_ref(), Syntax::Toml)
    }

    /// Reads one JSON document from each line that is not blank, as they are asked for.
    ///
    /// The size limit holds for each line. A bad line is an `Err`, and the next is still read.
    /// Positions count the lines of the whole text. The reader need not be buffered.
    fn from_json_lines<R: Read>(reader: R) -> JsonLines<Self, R> {
        JsonLines::new(reader)
    }

    /// Reads the document in a file: YAML for `.yaml` and `.yml`, TOML for `.toml`, and else JSON.
    /// Errors name the file.
    fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        file::read_path(path, Self::BINDING.limits)
            .and_then(|bytes| read_one(&bytes, Syntax::of(path).unwrap_or(Syntax::Json)))
            .map_err(|error| error.in_file(path))
    }

    /// Reads one JSON document to the end of `reader`, or up to the size limit.
    fn from_reader(reader: impl Read) -> Result<Self, Error> {
        Self::from_json(file::read_all(reader, 0, Self::BINDING.limits)?)
    }

    /// Reads a [`Value`], a `serde_json::Value`, or a reference to either.
    fn from_value(value: impl JsonValue) -> Result<Self, Error> {
        read(Input::Filler(&mut |out| value.append_to(out)), identity)
    }

    /// Checks the value against its schema and the rules that need no context.
    fn validate(&self) -> Result<(), Error> {
        judged(self, None)
    }

    /// Checks the value against its schema and all its rules. An invalid context is an error too.
    fn validate_in(&self, context: &Self::Context) -> Result<(), Error> {
        judged(self, Some(context))
    }

    /// Checks the value as the successor of `old`: as [`validate`](Self::validate) does, and with the
    /// rules that use `oldSelf`. `old` itself need not be valid.
    fn validate_update(&self, old: &Self) -> Result<(), Error> {
        judged_as_update(self, old, None)
    }

    /// The same, with the rules that need a context too.
    fn validate_update_in(&self, old: &Self, context: &Self::Context) -> Result<(), Error> {
        judged_as_update(self, old, Some(context))
    }

    /// The breaches of the rules with severity `warning` that need no context. Errors are never
    /// among them: [`validate`](Self::validate) gives those.
    fn warnings(&self) -> Vec<Violation> {
        warnings(self, None)
    }

    /// The breaches of all rules with severity `warning`. An invalid context counts as none.
    fn warnings_in(&self, context: &Self::Context) -> Vec<Violation> {
        warnings(self, Some(context))
    }

    /// Compact JSON. An invalid value is refused.
    fn to_json(&self) -> Result<String, Error> {
        printed(self, Printing::Compact)
    }

    /// Indented JSON. An invalid value is refused.
    fn to_json_pretty(&self) -> Result<String, Error> {
        printed(self, Printing::Indented)
    }

    /// Writes compact JSON. Nothing is written for an invalid value.
    fn to_writer(&self, mut writer: impl Write) -> Result<(), Error> {
        Ok(writer.write_all(self.to_json()?.as_bytes())?)
    }

    /// The value as a `serde_json::Value`, in which a fraction is the nearest double. An invalid
    /// value is refused, and so is an integer that would be rounded. [`to_value`](crate::to_value) is exact.
    fn to_value(&self) -> Result<serde_json::Value, Error> {
        written(self, |root| serde_json::to_value(root))?.map_err(json_error)
    }
}

fn json_error(error: serde_json::Error) -> Error {
    Error::whole("json", error.to_string())
}

/// An array of documents. `T`'s size limit holds for all of them together.
impl<T: Contract> Contract for Vec<T> {
    type Context = T::Context;
    type Codec = ListCodec<T::Codec>;
    const BINDING: Binding = Binding {
        check: |node: Node| node.is(kind::ARRAY, "") && node.items().all(T::BINDING.check),
        strict: Some(|node: Node| {
            node.is(kind::ARRAY, "") && node.items().all(T::BINDING.strict_check())
        }),
        // The array itself must not cost its items a level.
        limits: Limits {
            max_depth: T::BINDING.limits.max_depth + 1,
            ..T::BINDING.limits
        },
        ..T::BINDING
    };
}

/// Any document within the default limits.
impl Contract for Value {
    type Context = ();
    type Codec = ByWire;
    const BINDING: Binding = Binding::ANY;
}

/// `null`.
impl Contract for () {
    type Context = ();
    type Codec = ByWire;
    const BINDING: Binding = Binding {
        check: |node: Node| node.is(kind::NULL, ""),
        ..Binding::ANY
    };
}
