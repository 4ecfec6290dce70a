//! A tape to any serde output, JSON text included.

use serde_core::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::{Node, kind};

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.kind() {
            kind::STRING => serializer.serialize_str(self.text()),
            kind::BOOLEAN => serializer.serialize_bool(self.is_true()),
            kind::ARRAY => {
                let mut array = serializer.serialize_seq(Some(self.len()))?;
                self.items()
                    .try_for_each(|item| array.serialize_element(&item))?;
                array.end()
            }
            kind::OBJECT => {
                let mut object = serializer.serialize_map(Some(self.len()))?;
                self.members()
                    .try_for_each(|member| object.serialize_entry(member.key(), &member))?;
                object.end()
            }
            _ => match self.number() {
                Some(number) => number.serialize(serializer),
                None => serializer.serialize_unit(),
            },
        }
    }
}
