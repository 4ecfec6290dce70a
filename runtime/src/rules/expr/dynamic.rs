//! Values whose Rust type is not settled while generating.

use std::rc::Rc;

use super::{Eval, Fault, OVERFLOW, op};
use crate::tape::{Children, Node, kind};
use crate::{Number, Text};

/// Any value of an expression.
#[derive(Clone)]
#[allow(missing_docs)]
pub enum Dynamic<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Double(f64),
    /// Nanoseconds since 1970.
    Time(i128),
    Str(&'a str),
    Text(Text),
    Node(Node<'a>),
    List(Rc<[Dynamic<'a>]>),
    Map(Rc<[(&'static str, Dynamic<'a>)]>),
}

/// The items of a list, or the keys of a map.
pub enum Elements<'a> {
    Items(Children<'a>),
    Keys(Children<'a>),
    List(Rc<[Dynamic<'a>]>, usize),
}

impl<'a> Iterator for Elements<'a> {
    type Item = Dynamic<'a>;

    fn next(&mut self) -> Option<Dynamic<'a>> {
        match self {
            Self::Items(items) => items.next().map(Dynamic::Node),
            Self::Keys(members) => members.next().map(|member| Dynamic::Str(member.key())),
            Self::List(items, next) => items.get(std::mem::replace(next, *next + 1)).cloned(),
        }
    }
}

impl<'a> Dynamic<'a> {
    /// A value of the document that is known to be one.
    #[inline]
    pub fn to_node(&self) -> Eval<Node<'a>> {
        self.node_or("from the document")
    }

    #[inline]
    fn node_or(&self, what: &'static str) -> Eval<Node<'a>> {
        if let Self::Node(node) = self {
            Ok(*node)
        } else {
            Err(Fault::Expected(what))
        }
    }

    /// As a `bool`.
    #[inline]
    pub fn to_bool(&self) -> Eval<bool> {
        if let Self::Bool(value) = self {
            Ok(*value)
        } else {
            self.node_or("a bool")?.to_bool()
        }
    }

    /// As an `int`.
    #[inline]
    pub fn to_int(&self) -> Eval<i64> {
        if let Self::Int(int) = self {
            Ok(*int)
        } else {
            self.node_or("an int")?.to_int()
        }
    }

    /// As a `double`.
    #[inline]
    pub fn to_double(&self) -> Eval<f64> {
        if let Self::Double(double) = self {
            Ok(*double)
        } else {
            self.node_or("a double")?.to_double()
        }
    }

    /// As a number that is not computed in doubles, to be compared exactly.
    #[inline]
    pub fn to_number(&self) -> Eval<Number> {
        if let Self::Int(int) = self {
            Ok(op::exact(*int))
        } else {
            self.node_or("a number")?.to_number()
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

    /// As a `timestamp`.
    pub fn to_time(&self) -> Eval<i128> {
        if let Self::Time(time) = self {
            Ok(*time)
        } else {
            op::timestamp(self.to_str()?)
        }
    }

    /// CEL's `size`.
    pub fn to_size(&self) -> Eval<i64> {
        match self {
            Self::Node(node) => node.to_size(),
            Self::List(items) => Ok(items.len() as i64),
            Self::Map(entries) => Ok(entries.len() as i64),
            _ => self.to_str().map(op::length),
        }
    }

    /// What a macro goes through.
    pub fn elements(&self) -> Eval<Elements<'a>> {
        match self {
            Self::Map(entries) => Ok(Elements::List(
                entries.iter().map(|(key, _)| Self::Str(key)).collect(),
                0,
            )),
            Self::Node(node) if node.has(kind::OBJECT) => Ok(Elements::Keys(node.members())),
            _ => self.items(),
        }
    }

    /// The items of a list.
    pub fn items(&self) -> Eval<Elements<'a>> {
        match self {
            Self::List(items) => Ok(Elements::List(items.clone(), 0)),
            _ => self.node_or("a list")?.to_items().map(Elements::Items),
        }
    }

    pub(super) fn is_map(&self) -> bool {
        matches!(self, Self::Map(_)) || self.to_node().is_ok_and(|node| node.has(kind::OBJECT))
    }

    /// The value under `key`, if this is a map that has one.
    pub fn get(&self, key: &str) -> Option<Self> {
        match self {
            Self::Map(entries) => entries
                .iter()
                .find(|entry| entry.0 == key)
                .map(|entry| entry.1.clone()),
            _ => self
                .to_node()
                .ok()?
                .members()
                .find(|member| member.key() == key)
                .map(Self::Node),
        }
    }

    /// `self.name`.
    pub fn field(&self, name: &'static str) -> Eval<Self> {
        self.get(name).ok_or(Fault::Absent(name))
    }

    /// `self[index]`.
    pub fn index(&self, index: &Dynamic) -> Eval<Self> {
        if self.is_map() {
            return self
                .get(index.to_str()?)
                .ok_or(Fault::Other("a map has no such key"));
        }
        let position = usize::try_from(index.to_int()?).unwrap_or(usize::MAX);
        let item = match self {
            Self::List(items) => items.get(position).cloned(),
            _ => self.items()?.nth(position),
        };
        item.ok_or(Fault::Other("an index is out of range"))
    }

    /// `wanted in self`.
    pub fn holds(&self, wanted: &Dynamic) -> Eval<bool> {
        Ok(self.elements()?.any(|element| element.equals(wanted)))
    }

    /// A number of the document as the `double` that its schema makes it; anything else as it is.
    #[inline]
    pub fn rounded(self) -> Self {
        self.to_double().map_or(self, Self::Double)
    }

    /// A number of the document as the `int` that its schema makes it, if it fits; anything else as it is.
    #[inline]
    pub fn whole(self) -> Self {
        self.to_int().map_or(self, Self::Int)
    }

    /// A `date-time` string as a `timestamp`; anything else as it is.
    pub fn dated(self) -> Self {
        self.to_time().map_or(self, Self::Time)
    }

    /// CEL's `int`.
    pub fn cast_int(&self) -> Eval<i64> {
        const BOUND: f64 = i64::MAX as f64;
        match (self, self.to_str(), self.to_int()) {
            (Self::Time(time), _, _) => Ok(time.div_euclid(1_000_000_000) as i64),
            (_, Ok(text), _) => text
                .parse()
                .map_err(|_| Fault::Other("a string does not spell an int")),
            (_, _, Ok(int)) => Ok(int),
            _ => Some(self.to_double()?)
                .filter(|double| double.abs() < BOUND)
                .map(|double| double as i64)
                .ok_or(OVERFLOW),
        }
    }

    /// CEL's `double`.
    #[inline]
    pub fn cast_double(&self) -> Eval<f64> {
        match (self, self.to_str()) {
            (Self::Int(int), _) => Ok(*int as f64),
            (_, Ok(text)) => text
                .parse()
                .map_err(|_| Fault::Other("a string does not spell a double")),
            _ => self.to_double(),
        }
    }

    /// CEL's `string`.
    pub fn cast_string(self) -> Eval<Self> {
        use compact_str::ToCompactString;
        if self.to_str().is_ok() {
            return Ok(self);
        }
        Ok(Self::Text(
            match (self.to_bool(), self.to_int(), self.to_number()) {
                (Ok(value), _, _) => value.to_compact_string(),
                (_, Ok(int), _) => int.to_compact_string(),
                (_, _, Ok(number)) if number.is_integer_literal() => number.to_compact_string(),
                _ => compact_str::format_compact!("{}", self.to_double()?),
            },
        ))
    }
}
