//! Errors as data, and as those of a serde format.

use std::fmt;

use serde_core::ser::{Serialize, SerializeStruct, Serializer};

use crate::error::Violation;
use crate::{Error, Position};

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Position", 2)?;
        fields.serialize_field("line", &self.line)?;
        fields.serialize_field("column", &self.column)?;
        fields.end()
    }
}

impl Serialize for Violation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = 4 + usize::from(self.property.is_some()) + usize::from(self.position.is_some());
        let mut fields = serializer.serialize_struct("Violation", count)?;
        fields.serialize_field("pointer", &self.pointer)?;
        fields.serialize_field("keyword", self.keyword)?;
        fields.serialize_field("schema_location", self.schema_location)?;
        fields.serialize_field("message", &self.message)?;
        if let Some(property) = &self.property {
            fields.serialize_field("property", property)?;
        }
        if let Some(position) = &self.position {
            fields.serialize_field("position", position)?;
        }
        fields.end()
    }
}

impl serde_core::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::whole("serde", message.to_string())
    }
}

impl serde_core::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        serde_core::de::Error::custom(message)
    }
}
