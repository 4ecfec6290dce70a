//! Takes the text of a value from serde_json, before its parser rounds the numbers.

use std::any::type_name;
use std::borrow::Cow;

use serde_core::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// Whether `D` is serde_json's parser of text, or an adapter around it such as `serde_path_to_error`.
///
/// serde has no way to ask. The error type alone does not tell: `flatten`, `untagged`, the keys of
/// a map and `serde_json::Value` have it too, and none of them has the text.
#[inline]
pub fn has_text<'de, D: Deserializer<'de>>() -> bool {
    typeid::of::<D::Error>() == typeid::of::<serde_json::Error>()
        && type_name::<D>().contains("serde_json::de::Deserializer<")
}

/// The next value of a deserializer that [has its text](has_text).
pub fn next_value<'de, D: Deserializer<'de>>(json: D) -> Result<Cow<'de, RawValue>, D::Error> {
    // A stream has no text to lend.
    if type_name::<D>().contains("IoRead<") {
        Box::deserialize(json).map(Cow::Owned)
    } else {
        Deserialize::deserialize(json).map(Cow::Borrowed)
    }
}
