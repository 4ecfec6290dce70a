//! A value that knows where each of its parts was written.

use std::ops::Range;
use std::rc::Rc;

use crate::{Number, Text};

/// A value and its bytes in the text.
#[derive(Debug)]
pub struct Tree {
    /// Where it was written. For a YAML alias, that is at its anchor.
    pub span: Range<usize>,
    /// What was written.
    pub content: Content,
}

/// The content of a [`Tree`]. Children are shared, so that an alias costs no copy.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Content {
    Null,
    Bool(bool),
    Number(Number),
    /// A JSON numeral that is past the limits of [`Number`].
    LongNumber(Text),
    String(Text),
    Array(Vec<Rc<Tree>>),
    /// A key may be repeated.
    Object(Vec<Member>),
    /// Why JSON has no form for what was written.
    Invalid(String),
}

/// An entry of an object.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Member {
    pub key: Text,
    pub key_span: Range<usize>,
    pub value: Rc<Tree>,
}

/// Why a text has no tree.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct SyntaxError {
    pub span: Range<usize>,
    /// `yaml`, `toml`, or the limit that is passed.
    pub keyword: &'static str,
    pub message: String,
}
