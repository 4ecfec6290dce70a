//! What every generated type can do.

use std::borrow::Borrow;
use std::io::{Read, Write};
use std::path::Path;

use crate::binding::{Binding, Input, judged, read, read_serde, written};
use crate::tape::{Node, kind};
use crate::wire::Wire;
use crate::{Error, Value, Violation, file};

/// A type that agrees with a schema: it reads and writes exactly the documents that the schema
/// and its rules accept, and loses nothing of them.
///
/// Generated code implements it; it is not meant to be implemented by hand.
pub trait Contract: Wire {
    /// What the rules that need context compare a value with; `()` if the schema has no context.
    type Context: Contract;

    #[doc(hidden)]
    const BINDING: Binding;

    /// Reads one JSON document. A leading byte-order mark is skipped.
    #[inline]
    fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        read(Input::Text(json.as_ref()), |error| error)
    }

    /// Reads the JSON document in a file. Errors name the file.
    fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        file::read_path(path, Self::BINDING.limits)
            .and_then(Self::from_json)
            .map_err(|error| error.in_file(path))
    }

    /// Reads one JSON document to the end of `reader`, or up to the size limit.
    fn from_reader(reader: impl Read) -> Result<Self, Error> {
        Self::from_json(file::read_all(reader, 0, Self::BINDING.limits)?)
    }

    /// Reads a `serde_json::Value`, or a reference to one.
    fn from_value(value: impl Borrow<serde_json::Value>) -> Result<Self, Error> {
        read_serde(value.borrow(), |error, _| error)
    }

    /// Checks the value against its schema and the rules that need no context.
    fn validate(&self) -> Result<(), Error> {
        judged(self, None, false)
    }

    /// Checks the value against its schema and all its rules. An invalid context is an error too.
    fn validate_in(&self, context: &Self::Context) -> Result<(), Error> {
        judged(self, Some(context), false)
    }

    /// The breaches of the rules with severity `warning` that need no context.
    fn warnings(&self) -> Vec<Violation> {
        judged(self, None, true)
            .err()
            .map_or_else(Vec::new, Error::into_violations)
    }

    /// The breaches of all rules with severity `warning`.
    fn warnings_in(&self, context: &Self::Context) -> Vec<Violation> {
        judged(self, Some(context), true)
            .err()
            .map_or_else(Vec::new, Error::into_violations)
    }

    /// Compact JSON. An invalid value is refused.
    fn to_json(&self) -> Result<String, Error> {
        within_size::<Self>(written(self, |root| serde_json::to_string(&root))?)
    }

    /// Indented JSON. An invalid value is refused.
    fn to_json_pretty(&self) -> Result<String, Error> {
        within_size::<Self>(written(self, |root| serde_json::to_string_pretty(&root))?)
    }

    /// Writes compact JSON. Nothing is written for an invalid value.
    fn to_writer(&self, mut writer: impl Write) -> Result<(), Error> {
        Ok(writer.write_all(self.to_json()?.as_bytes())?)
    }

    /// The value as a `serde_json::Value`. An invalid value is refused.
    fn to_value(&self) -> Result<serde_json::Value, Error> {
        written(self, |root| serde_json::to_value(root))?.map_err(json_error)
    }
}

fn json_error(error: serde_json::Error) -> Error {
    Error::whole("json", error.to_string())
}

/// Text that `from_json` would refuse is not written.
fn within_size<T: Contract>(json: serde_json::Result<String>) -> Result<String, Error> {
    let (json, limits) = (json.map_err(json_error)?, T::BINDING.limits);
    if json.len() > limits.max_bytes {
        Err(Error::whole("maxBytes", limits.too_large()))
    } else {
        Ok(json)
    }
}

/// Any document within the default limits.
impl Contract for Value {
    type Context = ();
    const BINDING: Binding = Binding::ANY;
}

/// `null`.
impl Contract for () {
    type Context = ();
    const BINDING: Binding = Binding {
        check: |node: Node| node.is(kind::NULL, ""),
        ..Binding::ANY
    };
}
