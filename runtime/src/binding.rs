//! The one way that every value takes: fill a tape, check it, then use it.
//!
//! What is generic here is thin, since it is compiled once for each generated type that a program uses.

use serde_core::de::{self, DeserializeSeed};
use serde_core::{Deserializer, Serialize, Serializer, ser};

use crate::check::{Check, Occasion, anything};
use crate::tape::{Buffers, Builder, Fill, Node, Tape, Vocabulary};
use crate::wire::Wire;
use crate::{Contract, Error};

/// The limits on a document.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The most bytes of JSON text.
    pub max_bytes: usize,
    /// The most arrays and objects inside each other.
    pub max_depth: usize,
    /// Whether a path must name a regular file.
    pub regular_file: bool,
}

impl Limits {
    /// The limits of a schema that sets none.
    pub const DEFAULT: Self = Self {
        max_bytes: 256 << 20,
        max_depth: 128,
        regular_file: false,
    };

    pub(crate) fn too_large(self) -> String {
        format!("the document is larger than {} bytes", self.max_bytes)
    }

    pub(crate) fn too_deep(self) -> String {
        format!(
            "the document is nested more than {} levels deep",
            self.max_depth
        )
    }
}

/// What ties a Rust type to its schema.
pub struct Binding {
    /// The words that `check` and the type's reader and writer use.
    pub vocabulary: &'static Vocabulary,
    /// The limits of its schema.
    pub limits: Limits,
    /// Its whole schema.
    pub check: Check,
}

impl Binding {
    /// For types that hold any value.
    pub(crate) const ANY: Self = {
        static NO_WORDS: Vocabulary = Vocabulary::new(&[]);
        Self {
            vocabulary: &NO_WORDS,
            limits: Limits::DEFAULT,
            check: anything,
        }
    };
}

/// Where a tape's content comes from.
pub(crate) enum Input<'a, 'f> {
    Text(&'a [u8]),
    Filler(&'f mut dyn FnMut(&mut Builder)),
}

/// The rules that need no context.
pub(crate) const ALONE: Occasion = Occasion {
    context: None,
    warnings: false,
};

/// Fills a tape, and runs the checks and the rules of `occasion` on it.
fn checked<'t, 'b>(
    builder: &'t mut Builder<'b>,
    binding: &Binding,
    input: Input<'b, '_>,
    occasion: Occasion,
) -> Tape<'t> {
    match input {
        Input::Text(bytes) => builder.read_text(bytes),
        Input::Filler(fill) => fill(builder),
    }
    let tape = Tape::new(builder);
    if builder.refusal.is_none() {
        (binding.check)(tape.node(0));
        tape.run_rules(occasion);
    }
    tape
}

/// What `make` makes of a tape that passes. Nothing stands between `make` and the caller that would copy a large value.
#[inline]
fn made_on<T>(
    binding: &Binding,
    input: Input,
    occasion: Occasion,
    make: impl FnOnce(Node) -> T,
) -> Result<T, Error> {
    let mut buffers = Buffers::lend();
    let mut builder = Builder::new(&mut buffers, binding);
    let tape = checked(&mut builder, binding, input, occasion);
    tape.verdict()?;
    let mut made = Ok(make(tape.node(0)));
    if let Err(error) = tape.verdict() {
        made = Err(error);
    }
    made
}

/// The same, with the rules that need no context.
#[inline]
pub(crate) fn made<T>(
    binding: &Binding,
    input: Input,
    make: impl FnOnce(Node) -> T,
) -> Result<T, Error> {
    made_on(binding, input, ALONE, make)
}

/// What `make` makes of `value`, if that is valid.
pub(crate) fn written<T: Contract, U>(value: &T, make: impl FnOnce(Node) -> U) -> Result<U, Error> {
    made(
        &T::BINDING,
        Input::Filler(&mut |out| value.write(out)),
        make,
    )
}

/// Checks `value`, with its rules for `context` if there is one.
pub(crate) fn judged<T: Contract>(
    value: &T,
    context: Option<&T::Context>,
    warnings: bool,
) -> Result<(), Error> {
    let judge = |context: Option<Node>| {
        made_on(
            &T::BINDING,
            Input::Filler(&mut |out| value.write(out)),
            Occasion { context, warnings },
            |_| {},
        )
    };
    match context {
        Some(context) => written(context, |root| judge(Some(root))).map_err(Error::in_context)?,
        None => judge(None),
    }
}

/// Reads a `T` from serde input. The outer error is the input's own.
pub(crate) fn read_serde<'de, T: Contract, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Result<T, Error>, D::Error> {
    let (mut deserializer, mut failure) = (Some(deserializer), None);
    let mut fill = |out: &mut Builder| {
        if let Some(Err(error)) = deserializer
            .take()
            .map(|input| Fill(out).deserialize(input))
            && out.refusal.is_none()
        {
            failure = Some(error);
            out.refuse("json", String::new());
        }
    };
    let outcome = made(&T::BINDING, Input::Filler(&mut fill), T::read);
    failure.map_or(Ok(outcome), Err)
}

/// The `Deserialize` of every generated type.
pub fn deserialize<'de, T: Contract, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    read_serde(deserializer)?.map_err(de::Error::custom)
}

/// The `Serialize` of every generated type.
pub fn serialize<T: Contract, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    written(value, |root| root.serialize(serializer)).map_err(ser::Error::custom)?
}

/// The `FromStr` of every generated type that is a string.
pub fn from_text<T: Contract>(text: &str) -> Result<T, Error> {
    made(
        &T::BINDING,
        Input::Filler(&mut |out| out.text(text)),
        T::read,
    )
}

/// The default of a field of `Owner`, from JSON text that the generator has checked.
pub fn default_of<Owner: Contract, T: Wire>(json: &str) -> T {
    let binding = Binding {
        limits: Limits::DEFAULT,
        ..Owner::BINDING
    };
    let mut buffers = Buffers::lend();
    let mut builder = Builder::new(&mut buffers, &binding);
    builder.read_text(json.as_bytes());
    T::read(Tape::new(&builder).node(0))
}

/// The value of a required field in a builder.
pub fn given<T>(value: Option<T>, key: &str) -> Result<T, Error> {
    value.ok_or_else(|| Error::whole("required", format!("the property {key:?} is missing")))
}
