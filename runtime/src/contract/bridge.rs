//! Conversions between generated types and those of typify.

use serde_core::Serialize;
use serde_core::de::DeserializeOwned;
use serde_json::Value;

use crate::pointer::pointer_to;
use crate::{Contract, Error};

const KEYWORD: &str = "typify";

/// Our value for one of typify's, if the schema and its rules accept that.
pub fn from_typify<T: Contract>(theirs: &impl Serialize) -> Result<T, Error> {
    T::from_value(serde_json::to_value(theirs).map_err(unfit)?)
}

/// typify's value for one of ours, if that is valid and typify's type keeps all of it.
pub fn to_typify<T: Serialize + DeserializeOwned>(ours: &impl Contract) -> Result<T, Error> {
    let given = ours.to_value()?;
    let theirs = T::deserialize(&given).map_err(unfit)?;
    match first_loss(&given, &serde_json::to_value(&theirs).map_err(unfit)?) {
        None => Ok(theirs),
        Some(pointer) => Err(Error::at(
            pointer,
            KEYWORD,
            "typify's type would lose this value".to_owned(),
        )),
    }
}

/// serde's message is left out, since it quotes the value, which may be secret.
fn unfit(_: serde_json::Error) -> Error {
    Error::whole(KEYWORD, "typify's type does not fit the value".to_owned())
}

/// The pointer to the first value of `given` that is not in `kept`. To typify, an absent property
/// is the same as one that is null or empty, and `1` the same as `1.0`.
fn first_loss(given: &Value, kept: &Value) -> Option<String> {
    let below = |key: &str, rest: String| pointer_to("", key) + &rest;
    match (given, kept) {
        (Value::Object(members), Value::Object(_) | Value::Null) => members
            .iter()
            .find_map(|(key, member)| Some(below(key, first_loss(member, &kept[key])?))),
        (Value::Array(items), Value::Array(_) | Value::Null) => {
            items.iter().enumerate().find_map(|(index, item)| {
                Some(below(&index.to_string(), first_loss(item, &kept[index])?))
            })
        }
        _ => (crate::Value::from_value(given).ok() != crate::Value::from_value(kept).ok())
            .then(String::new),
    }
}
