//! What generated code uses. It changes with the generator and is no part of the public interface.

pub use crate::fields::std_traits::{CloneInSteps, Secret, boxed};
#[cfg(feature = "schemars")]
pub use schemars;
pub use serde_core as serde;

pub use crate::check::{At, Check, Evaluated, MarkEvaluated, Marker, Matcher, anything};
pub use crate::contract::Generated;
pub use crate::contract::binding::{
    Binding, Input, default_of, default_with, deserialize, from_text, given, serialize, visit_valid,
};
pub use crate::contract::bridge::{from_typify, to_typify};
pub use crate::contract::form::{
    Escaping, Field, Form, Pairs, Separators, Style, deserialize_form, serialize_form,
    takes_string, write_pairs,
};
#[cfg(feature = "schemars")]
pub use crate::contract::json_schema::linked_schema;
pub use crate::documents::YamlVersion;
pub use crate::limits::Limits;
pub use crate::number::Num::{self, Float, Int};
pub use crate::pointer::pointer_to;
pub use crate::position::ends_line;
pub use crate::printable::{printable, steers_display};
pub use crate::rules::{InterpretedRules, RuleInput, Rules};
pub use crate::tape::kind::*;
pub use crate::tape::{
    ALL, Builder, Children, Literal, Node, SecretLink, Secrets, Vocabulary, Word, kind,
};
pub use crate::wire::{BestFit, ByWire, Candidate, Wire};
pub use crate::{
    __checked_text as checked_text, __collection as collection, __contract as contract,
    __generated_by as generated_by, __json_schema as json_schema, __literal as literal,
    __newtype as newtype, __plain_text as plain_text, __scalar as scalar, __textual as textual,
    __variants_from as variants_from, __words as words,
};
