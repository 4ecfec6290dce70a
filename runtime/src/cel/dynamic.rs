//! Values whose Rust type is not settled while generating.

use std::any::Any;
use std::rc::Rc;

use super::collections::{List, Map};
use super::{Eval, EvalError, budget};
use crate::tape::{Node, kind};
use crate::{Number, Text};

/// Any value of an expression. Cloning copies no list or map.
#[derive(Clone)]
#[allow(missing_docs)] // The variants without a comment are CEL's types of the same name.
pub enum Dynamic<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    /// Nanoseconds since 1970, and the minutes east of UTC. Only `string` looks at those.
    Timestamp(i128, i16),
    /// Nanoseconds.
    Duration(i64),
    /// A string of the document or of the expression.
    Str(&'a str),
    /// A computed string.
    Text(Text),
    Bytes(Rc<[u8]>),
    /// A value of a document, of any kind.
    Node(Node<'a>),
    List(Rc<List<'a>>),
    Map(Rc<Map<'a>>),
    Optional(Option<Rc<Dynamic<'a>>>),
    /// The name of a type.
    Type(&'static str),
    Opaque(Rc<dyn Opaque>),
}

/// A value that only the functions of its library look into, such as a URL.
pub trait Opaque: Any {
    /// The name of its type in CEL.
    fn type_name(&self) -> &'static str;

    /// Whether `other` is the same value.
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<'a> Dynamic<'a> {
    /// The value of a document that it is. `what` names the type that the caller wants.
    #[inline]
    pub(super) fn node_or(&self, what: &'static str) -> Eval<Node<'a>> {
        match self {
            Self::Node(node) => Ok(*node),
            _ => Err(EvalError::Expected(what)),
        }
    }

    /// As a value of a document.
    #[inline]
    pub fn to_node(&self) -> Eval<Node<'a>> {
        self.node_or("from the document")
    }

    /// As a `bool`.
    #[inline]
    pub fn to_bool(&self) -> Eval<bool> {
        match self {
            Self::Bool(value) => Ok(*value),
            _ => self.node_or("a bool")?.to_bool(),
        }
    }

    /// As an `int`.
    #[inline]
    pub fn to_int(&self) -> Eval<i64> {
        match self {
            Self::Int(int) => Ok(*int),
            _ => self.node_or("an int")?.to_int(),
        }
    }

    /// As a `double`.
    #[inline]
    pub fn to_double(&self) -> Eval<f64> {
        match self {
            Self::Double(double) => Ok(*double),
            _ => self.node_or("a double")?.to_double(),
        }
    }

    /// As a number that is not computed in doubles, to be compared exactly.
    #[inline]
    pub fn to_number(&self) -> Eval<Number> {
        match self {
            Self::Int(int) => Ok((*int).into()),
            Self::Uint(uint) => Ok((*uint).into()),
            _ => self.node_or("a number")?.to_number(),
        }
    }

    /// As a `string`.
    #[inline]
    pub fn to_str(&self) -> Eval<&str> {
        match self {
            Self::Str(text) => Ok(text),
            Self::Text(text) => Ok(text),
            _ => self.node_or("a string")?.to_str(),
        }
    }

    /// What an optional holds.
    pub fn to_optional(&self) -> Eval<Option<Self>> {
        match self {
            Self::Optional(held) => Ok(held.as_deref().cloned()),
            _ => Err(EvalError::Expected("an optional")),
        }
    }

    /// As a value of a library. `what` names its type.
    pub(super) fn to_opaque<T: Opaque>(&self, what: &'static str) -> Eval<&T> {
        let found = match self {
            Self::Opaque(value) => (&**value as &dyn Any).downcast_ref(),
            _ => None,
        };
        found.ok_or(EvalError::Expected(what))
    }

    /// The bytes that it has, if it is a string or bytes.
    #[inline]
    pub(super) fn text_bytes(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Optional(Some(held)) => held.text_bytes(),
            _ => self.to_str().map_or(0, str::len),
        }
    }

    /// The memory that it takes in a list. A list inside it counts for itself.
    pub(super) fn held_bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::Bytes(bytes) => bytes.len(),
                Self::Optional(Some(held)) => held.held_bytes(),
                _ => 0,
            }
    }

    /// Pays for one visit of it.
    #[inline]
    pub(super) fn visit(&self) -> Eval<()> {
        budget::spend(1)?;
        budget::spend_on_text(self.text_bytes())
    }

    pub(super) fn optional(held: Option<Self>) -> Self {
        Self::Optional(held.map(Rc::new))
    }

    /// The same value, where a scalar is in the variant of its type and a string is a `Str`.
    /// So a caller can `match` on it without minding where it came from.
    pub(super) fn resolved(&self) -> Dynamic<'_> {
        match self {
            Self::Text(text) => Dynamic::Str(text),
            Self::Node(node) if node.has(kind::NULL) => Dynamic::Null,
            Self::Node(node) if node.has(kind::BOOLEAN) => Dynamic::Bool(node.is_true()),
            Self::Node(node) if node.has(kind::STRING) => Dynamic::Str(node.text()),
            Self::Node(node) if let Some(number) = node.number() => {
                let whole = number
                    .as_i64()
                    .map(Dynamic::Int)
                    .or_else(|| number.as_u64().map(Dynamic::Uint));
                whole.unwrap_or_else(|| Dynamic::Double(number.as_f64()))
            }
            _ => self.clone(),
        }
    }
}

macro_rules! from {
    ($($variant:ident($type:ty)),*) => {$(
        impl<'a> From<$type> for Dynamic<'a> {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

from!(
    Bool(bool),
    Int(i64),
    Double(f64),
    Str(&'a str),
    Text(Text),
    Node(Node<'a>)
);
