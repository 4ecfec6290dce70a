//! The one way that every value takes: fill a tape, check it, then use it.
//!
//! What is generic here is thin, since each program compiles it again. The rest takes the type's
//! part as a `dyn` function, which saves a small module a fifth of its build.

use std::cell::Cell;
use std::convert::identity;

use schemabind_core::serde::raw_json;
use schemabind_core::syntax::{Documents, YamlVersion};
use serde_core::de::{self, DeserializeSeed};
use serde_core::{Deserializer, Serialize, Serializer, ser};

use super::json_lines::Record;
use crate::check::{Check, anything};
use crate::limits::Limits;
use crate::pointer::pointer_segments;
use crate::rules::{Phase, RuleInput};
use crate::tape::{BorrowedBuffers, Buffers, Builder, Fill, Node, Printing, Tape, Vocabulary};
use crate::wire::{Codec, Wire};
use crate::{Contract, Error, ErrorKind, Violation};

/// What ties a Rust type to its schema.
pub struct Binding {
    /// The words that `check` and the type's reader and writer use.
    pub vocabulary: &'static Vocabulary,
    /// The limits of its schema.
    pub limits: Limits,
    /// How its YAML documents are read.
    pub yaml: YamlVersion,
    /// Whether its schema is a CRD, under which nulls are dropped and updates ratchet.
    pub is_kubernetes: bool,
    /// Whether any type with this vocabulary has an `f64`, which rounds.
    pub has_floats: bool,
    /// Whether any type with this vocabulary gets its defaults when it is read.
    pub fills_defaults: bool,
    /// What reading and writing demand: its whole schema, unless it is tolerant.
    pub check: Check,
    /// The whole schema of a tolerant type, for `validate`.
    pub strict: Option<Check>,
}

impl Binding {
    /// For types that hold any value.
    pub const ANY: Self = {
        static NO_WORDS: Vocabulary = Vocabulary::new(&[]);
        Self {
            vocabulary: &NO_WORDS,
            limits: Limits::DEFAULT,
            yaml: YamlVersion::V1_2,
            is_kubernetes: false,
            has_floats: false,
            fills_defaults: false,
            check: anything,
            strict: None,
        }
    };

    /// The check of the whole schema, whether or not the type is tolerant.
    pub(crate) fn strict_check(&self) -> Check {
        self.strict.unwrap_or(self.check)
    }
}

/// Where a tape's content comes from.
#[allow(missing_docs)]
pub enum Input<'a, 'f> {
    /// One JSON document.
    Text(&'a [u8]),
    /// A line of JSON Lines.
    Record(Record<'a>),
    /// A YAML or TOML document in `text`, which starts `skipped` bytes into its file, on `line`.
    Events {
        documents: &'f mut dyn Documents,
        text: &'a str,
        skipped: usize,
        line: usize,
    },
    /// A function that appends one value.
    Filler(&'f mut dyn FnMut(&mut Builder)),
}

impl<'b> Builder<'b> {
    fn filled(buffers: &'b mut BorrowedBuffers, binding: &Binding, input: Input<'b, '_>) -> Self {
        let mut out = Self::new(
            buffers,
            binding.vocabulary,
            binding.limits,
            binding.has_floats,
        );
        match input {
            Input::Text(bytes) => out.read_text(bytes),
            Input::Record(record) => {
                out.first_line = record.line;
                out.read_text(record.json);
            }
            Input::Events {
                documents,
                text,
                skipped,
                line,
            } => {
                out.first_line = line;
                out.read_events(documents, text, skipped);
            }
            Input::Filler(fill) => fill(&mut out),
        }
        out.leave_all();
        out
    }
}

/// Takes the root of a tape that has passed. The violations that it notes count too.
type Visit<'v> = &'v mut dyn FnMut(Node);

/// Calls `visit` if the tape passes. A reader gets it `with_defaults`, if fields lack those.
fn on_tape(
    binding: &Binding,
    input: Input,
    rules: &RuleInput,
    with_defaults: bool,
    visit: Visit,
) -> Result<(), Error> {
    let mut buffers = Buffers::borrow();
    let mut builder = Builder::filled(&mut buffers, binding, input);
    if binding.is_kubernetes {
        builder.drop_nulls(&binding.strict_check());
    }
    let tape = Tape::new(&builder);
    // One of the defaults may be the tag that chooses a variant.
    let needs_copy = || with_defaults && tape.node(0).lacks_fields();
    tape.judge_and_look(binding.check, rules, &mut |copy| {
        if needs_copy() && copy.progress.is_clean() {
            visit(copy.node(0));
        }
    })?;
    if !needs_copy() {
        visit(tape.node(0));
    }
    tape.verdict()
}

/// Calls `visit` if the tape passes its checks, and the rules that need no context.
pub fn visit_valid(binding: &Binding, input: Input, visit: Visit) -> Result<(), Error> {
    on_tape(binding, input, &RuleInput::alone(), false, visit)
}

/// What `visit` makes of a tape on which no check has run, or of the reason why there is none.
pub(crate) fn unchecked<T>(
    binding: &Binding,
    input: Input,
    visit: impl FnOnce(Result<Node, Error>) -> T,
) -> T {
    let mut buffers = Buffers::borrow();
    let builder = Builder::filled(&mut buffers, binding, input);
    let tape = Tape::new(&builder);
    visit(tape.refusal().map(|()| tape.node(0)))
}

/// Reads a `T`, with the rules that need no context.
#[inline]
pub(crate) fn read<T: Contract, E>(input: Input, refuse: impl FnOnce(Error) -> E) -> Result<T, E> {
    let mut read = None;
    let verdict = on_tape(&T::BINDING, input, &RuleInput::alone(), true, &mut |root| {
        let value = read.insert(T::Codec::begin(root));
        T::Codec::finish(value, root);
        check_rounded(value, root);
    });
    match (verdict, read) {
        (Ok(()), Some(value)) => Ok(value),
        (verdict, _) => Err(refuse(verdict.expect_err("a tape that passes is visited"))),
    }
}

/// The verdict of [`read`], apart from its memory limit.
pub(crate) fn check(binding: &Binding, json: &[u8], check_fields: fn(Node)) -> Result<(), Error> {
    visit_valid(binding, Input::Text(json), &mut |root| {
        if root.tape.progress.has_rounded.get() || root.tape.has_awkward_number() {
            check_fields(root);
        }
    })
}

/// Refuses the numbers under `root` that the fields of a `T` cannot hold. Only its reader knows their types.
#[cold]
pub(crate) fn check_fields<T: Contract>(root: Node) {
    check_rounded(&root.read_contract::<T>(), root);
}

/// Refuses a `value` that was read from `root` if rounding has made it invalid, as onto an exclusive bound.
#[inline]
fn check_rounded<T: Contract>(value: &T, root: Node) {
    if root.tape.progress.has_rounded.get() {
        refuse_rounded(&T::BINDING, &mut |out| T::Codec::write(value, out), root);
    }
}

#[cold]
pub(super) fn refuse_rounded(binding: &Binding, write: &mut dyn FnMut(&mut Builder), root: Node) {
    // After a violation, the value holds stand-ins.
    if !root.tape.progress.is_clean() {
        return;
    }
    let error = visit_valid(binding, Input::Filler(write), &mut |_| {}).err();
    for violation in error.iter().flat_map(Error::violations) {
        let place = pointer_segments(&violation.pointer).try_fold(root, |node, segment| {
            let by_position = || node.items().nth(segment.parse().ok()?);
            node.members()
                .find(|it| it.key() == segment)
                .or_else(by_position)
        });
        let message = format!("when it is rounded to a float, {}", violation.message);
        place.unwrap_or(root).violate("range", "", message);
    }
}

/// What `make` makes of `value`, if that satisfies `check` and `rules`.
fn written_under<T: Contract, U>(
    value: &T,
    check: Check,
    rules: &RuleInput,
    make: impl FnOnce(Node) -> U,
) -> Result<U, Error> {
    let input = Input::Filler(&mut |out| T::Codec::write(value, out));
    let binding = Binding {
        check,
        ..T::BINDING
    };
    // A visitor is an `FnMut`, though it is called once.
    let (mut make, mut made) = (Some(make), None);
    on_tape(&binding, input, rules, false, &mut |root| {
        // Reading may fail on a number that a `Value` holds under the key of a narrower field.
        // But a reader runs no rule of severity `warning`.
        if rules.phase() == Phase::Errors && root.tape.was_given_awkward_number() {
            check_fields::<T>(root);
        }
        if root.tape.progress.is_clean() {
            made = make.take().map(|make| make(root));
        }
    })?;
    Ok(made.expect("a tape that passes is visited"))
}

/// What `make` makes of `value`, if that satisfies its whole schema and `rules`.
fn written_on<T: Contract, U>(
    value: &T,
    rules: &RuleInput,
    make: impl FnOnce(Node) -> U,
) -> Result<U, Error> {
    written_under(value, T::BINDING.strict_check(), rules, make)
}

/// What `make` makes of `value`, if that may be written.
pub(crate) fn written<T: Contract, U>(value: &T, make: impl FnOnce(Node) -> U) -> Result<U, Error> {
    written_under(value, T::BINDING.check, &RuleInput::alone(), make)
}

/// The JSON text of `value`, if that is valid without context.
#[inline]
pub(crate) fn printed<T: Contract>(value: &T, printing: Printing) -> Result<String, Error> {
    let write = &|out: &mut Builder| T::Codec::write(value, out);
    print(&T::BINDING, printing, write, check_fields::<T>)
}

fn print(
    binding: &Binding,
    printing: Printing,
    write: &dyn Fn(&mut Builder),
    check_fields: fn(Node),
) -> Result<String, Error> {
    let attempt = |printing, is_abridged| {
        let input = Input::Filler(&mut |out| {
            out.start_printing(printing, is_abridged);
            write(out);
        });
        let mut json = String::new();
        visit_valid(binding, input, &mut |root| {
            match root.tape.was_given_awkward_number() {
                true if is_abridged => {
                    root.violate("range", "", "a reader needs a whole tape".to_owned())
                }
                true => check_fields(root),
                false => {}
            }
            json = root.tape.printed();
        })?;
        // Text that `from_json` would refuse is not written.
        if json.len() > binding.limits.max_bytes {
            return Err(Error::too_large(binding.limits));
        }
        Ok(json)
    };
    let spelled = |printing| attempt(printing, true).or_else(|_| attempt(printing, false));
    spelled(printing).or_else(|error| {
        if error.kind() != ErrorKind::TooLarge || printing != Printing::Compact {
            return Err(error);
        }
        // An integer field writes `1e9` in full, so a document can grow past the limit that it
        // was read under. Draft 4 takes no exponent in an integer, hence the check.
        let json = spelled(Printing::Shortest)?;
        let verdict = check(binding, json.as_bytes(), check_fields);
        verdict.map(|()| json).map_err(|_| error)
    })
}

/// Checks `value`, and runs its rules of severity `error`.
pub(crate) fn judged<T: Contract>(value: &T, context: Option<&T::Context>) -> Result<(), Error> {
    in_context(context, |context| {
        written_on(value, &RuleInput::new(context, None, Phase::Errors), |_| {})
    })?
}

/// What the rules of severity `warning` report. They run only on what is valid, and a context that
/// is not counts as none.
pub(crate) fn warnings<T: Contract>(value: &T, context: Option<&T::Context>) -> Vec<Violation> {
    let run = |context: Option<Node>| {
        let error = written_on(
            value,
            &RuleInput::new(context, None, Phase::Warnings),
            |_| {},
        )
        .err();
        let mut found = error.map_or_else(Vec::new, Error::into_violations);
        // A rule has a place in its schema. What has none is an error of the value, unless it says that a rule gave up.
        found.retain(|it| !it.schema_location.is_empty() || it.keyword == "budget");
        found
    };
    in_context(context, run).unwrap_or_else(|_| run(None))
}

/// Checks `value` as the successor of `old`.
pub(crate) fn judged_as_update<T: Contract>(
    value: &T,
    old: &T,
    context: Option<&T::Context>,
) -> Result<(), Error> {
    in_context(context, |context| {
        // The old value may break rules that the update mends, so it is not judged.
        let input = Input::Filler(&mut |out| T::Codec::write(old, out));
        unchecked(&T::BINDING, input, |old| {
            old?.with_defaults(&T::BINDING.strict_check(), |old| {
                let rules = RuleInput::new(context, Some(old), Phase::Errors);
                written_on(value, &rules.ratcheting(T::BINDING.is_kubernetes), |_| {})
            })
        })
    })?
}

/// Calls `judge` with the context on a tape, if there is one. It must satisfy its own schema.
fn in_context<C: Contract, U>(
    context: Option<&C>,
    judge: impl FnOnce(Option<Node>) -> U,
) -> Result<U, Error> {
    match context {
        Some(context) => written_on(context, &RuleInput::alone(), |root| judge(Some(root)))
            .map_err(Error::in_context),
        None => Ok(judge(None)),
    }
}

/// The `Deserialize` of every generated type.
#[inline]
pub fn deserialize<'de, T: Contract, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    if raw_json::has_text::<D>() {
        let json = raw_json::next_value(deserializer)?;
        // The value may stand anywhere in its text, and serde_json adds where it ends.
        let refuse = |error: Error| de::Error::custom(error.without_positions());
        return read(Input::Text(json.get().as_bytes()), refuse);
    }
    // A filler is an `FnMut`, though it is called once.
    let mut deserializer = Some(deserializer);
    // The format's own error says more than its text does, so it is passed on as it is.
    let own_error = Cell::new(None);
    let mut fill = |out: &mut Builder| {
        if let Some(Err(error)) = deserializer
            .take()
            .map(|input| Fill(out).deserialize(input))
            && out.refusal.is_none()
        {
            out.refuse("json", error.to_string());
            own_error.set(Some(error));
        }
    };
    read(Input::Filler(&mut fill), |error| {
        own_error.take().unwrap_or_else(|| de::Error::custom(error))
    })
}

/// The `Serialize` of every generated type.
pub fn serialize<T: Contract, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    written(value, |root| root.serialize(serializer)).map_err(ser::Error::custom)?
}

/// The `FromStr` of every generated type that is a string.
pub fn from_text<T: Contract>(text: &str) -> Result<T, Error> {
    read(Input::Filler(&mut |out| out.text(text)), identity)
}

/// The default of a field of `Owner`, from JSON text that the generator has checked.
pub fn default_of<Owner: Contract, T: Wire>(json: &str) -> T {
    default_with::<Owner, T>(json, |node| node.read())
}

/// The same for a field with a type of the user's, which `read` makes.
pub fn default_with<Owner: Contract, T>(json: &str, read: fn(Node) -> T) -> T {
    let binding = Binding {
        // A schema may nest its defaults deeper than its documents.
        limits: Limits {
            max_depth: usize::MAX,
            ..Limits::DEFAULT
        },
        ..Owner::BINDING
    };
    unchecked(&binding, Input::Text(json.as_bytes()), |root| {
        read(root.expect("the generator has read this default"))
    })
}

/// The value of a required field in a builder.
pub fn given<T>(value: Option<T>, key: &str) -> Result<T, Error> {
    value.ok_or_else(|| Error::whole("required", format!("the property {key:?} is missing")))
}

impl Node<'_> {
    /// The value as a `T`, whose check it has passed.
    pub(crate) fn read_contract<T: Contract>(self) -> T {
        let mut value = T::Codec::begin(self);
        T::Codec::finish(&mut value, self);
        value
    }
}
