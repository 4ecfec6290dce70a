//! From a text in any format to a tape for each of its documents.

use std::convert::identity;

use schemabind_core::syntax::{Documents, Receiver, SyntaxError};

pub use super::file::{open_path, read_all, read_path};
pub use super::json_lines::{Record, Records};
use crate::contract::binding::{Binding, Input, read, unchecked};
use crate::limits::Limits;
use crate::position::Lines;
use crate::rules::RuleInput;
use crate::scan::without_byte_order_mark;
use crate::tape::{Excused, Node};
use crate::{Contract, Error, Value};
pub use schemabind_core::syntax::{Syntax, YamlVersion};

/// Calls `visit` with the root of each document in `bytes`, or with the reason why it is not
/// well-formed or passes a limit. No check has run on it.
pub fn each_document(
    bytes: &[u8],
    syntax: Syntax,
    binding: &Binding,
    visit: &mut dyn FnMut(Result<Node, Error>),
) {
    match syntax {
        Syntax::Json => unchecked(binding, Input::Text(bytes), visit),
        Syntax::JsonLines => {
            let mut records = Records::new(bytes, binding.limits);
            while let Some(record) = records.next_record() {
                match record {
                    Ok(record) => with_record(record, binding, &mut *visit),
                    Err(error) => visit(Err(error)),
                }
            }
        }
        Syntax::Yaml | Syntax::Toml => {
            if let Err(error) = each_in_text(bytes, syntax, binding, visit) {
                visit(Err(error));
            }
        }
    }
}

fn each_in_text(
    bytes: &[u8],
    syntax: Syntax,
    binding: &Binding,
    visit: &mut dyn FnMut(Result<Node, Error>),
) -> Result<(), Error> {
    let text = decode(bytes, syntax, binding.limits)?;
    let mut documents = documents(text, syntax, binding)?;
    // One count of lines serves all documents, which keeps a long stream linear.
    let mut lines = Lines::new(text, 1);
    while let Some(start) =
        (documents.next_document()).map_err(|error| located(error, &mut lines))?
    {
        // The tape's text begins with the line on which the document starts.
        let before = &text[..text.floor_char_boundary(start)];
        let skipped = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let input = Input::Events {
            documents: &mut *documents,
            text: &text[skipped..],
            skipped,
            line: lines.at(skipped).line,
        };
        unchecked(binding, input, &mut *visit);
    }
    Ok(())
}

/// The same for one record of JSON Lines.
pub fn with_record<T>(
    record: Record,
    binding: &Binding,
    visit: impl FnOnce(Result<Node, Error>) -> T,
) -> T {
    unchecked(binding, Input::Record(record), visit)
}

/// The same for a value.
pub fn with_value<T>(
    value: &Value,
    binding: &Binding,
    visit: impl FnOnce(Result<Node, Error>) -> T,
) -> T {
    unchecked(binding, Input::Filler(&mut |out| out.value(value)), visit)
}

/// What the caller of the functions above can do with a root.
impl Node<'_> {
    /// Runs `check` and the rules of `input` on the document. Each call starts afresh.
    pub fn judge(self, check: &dyn Fn(Node) -> bool, input: &RuleInput) -> Result<(), Error> {
        self.tape.afresh().judge(check, input)
    }

    /// The keys in the document that `check` does not allow, whatever else is wrong with it.
    pub fn unknown_keys(self, check: &dyn Fn(Node) -> bool) -> Result<(), Error> {
        let tape = self.tape.afresh();
        tape.progress.excused.set(Excused::AllButUnknownKeys);
        check(tape.node(self.spot().token));
        tape.verdict()
    }

    /// Gives `look` this value as a document of its own, without its member `ignored`.
    pub fn as_document<T>(self, ignored: Option<Node>, look: impl FnOnce(Node) -> T) -> T {
        let ignored = ignored.map(|member| member.spot().token - self.spot().token);
        if self.spot().token == 0 && ignored.is_none() {
            return look(self);
        }
        self.excerpt(|copy| copy.remove(ignored.as_slice()), look)
    }

    /// Gives `look` the document without the nulls that `check` drops.
    pub fn without_nulls<T>(self, check: &dyn Fn(Node) -> bool, look: impl FnOnce(Node) -> T) -> T {
        if !self.tape.has_null() {
            return look(self);
        }
        self.excerpt(|copy| copy.drop_nulls(check), look)
    }

    /// The document, unless it is past the limit on memory.
    pub fn document(self) -> Result<Value, Error> {
        let value = self.read();
        self.tape.verdict().map(|()| value)
    }

    /// The line on which the document starts.
    pub fn first_line(self) -> usize {
        self.tape.lines().at(self.tape.offset(0)).line
    }
}

/// Reads the one document in `bytes`.
pub(crate) fn read_one<T: Contract>(bytes: &[u8], syntax: Syntax) -> Result<T, Error> {
    if matches!(syntax, Syntax::Json | Syntax::JsonLines) {
        return T::from_json(bytes);
    }
    let text = decode(bytes, syntax, T::BINDING.limits)?;
    let input = Input::Events {
        documents: &mut OnlyDocument(documents(text, syntax, &T::BINDING)?),
        text,
        skipped: 0,
        line: 1,
    };
    read(input, identity)
}

/// Reads a text that must hold exactly one document. Only YAML can hold another number.
struct OnlyDocument<'t>(Box<dyn Documents + 't>);

impl Documents for OnlyDocument<'_> {
    fn next_document(&mut self) -> Result<Option<usize>, SyntaxError> {
        self.0.next_document()
    }

    fn read(&mut self, receiver: Receiver) -> Result<(), SyntaxError> {
        let malformed = |at, message: &str| SyntaxError {
            span: at..at,
            keyword: Syntax::Yaml.keyword(),
            message: message.to_owned(),
        };
        self.next_document()?
            .ok_or_else(|| malformed(0, "the text holds no document"))?;
        self.0.read(receiver)?;
        match self.next_document()? {
            Some(second) => Err(malformed(second, "the text holds more than one document")),
            None => Ok(()),
        }
    }
}

/// The text without its byte-order mark.
fn decode(bytes: &[u8], syntax: Syntax, limits: Limits) -> Result<&str, Error> {
    if bytes.len() > limits.max_bytes {
        return Err(Error::too_large(limits));
    }
    let bytes = without_byte_order_mark(bytes);
    simdutf8::basic::from_utf8(bytes).map_err(|_| {
        let (valid, message) = crate::tape::encoding_error(bytes);
        Error::whole(syntax.keyword(), message).at_position(Lines::new(valid, 1).at(valid.len()))
    })
}

fn documents<'t>(
    text: &'t str,
    syntax: Syntax,
    binding: &Binding,
) -> Result<Box<dyn Documents + 't>, Error> {
    let documents = syntax.documents(text, binding.yaml, binding.limits.max_depth);
    documents.ok_or_else(|| {
        let feature = syntax.keyword();
        let message =
            format!("this format needs the feature `{feature}` of the crate `schemabind`");
        Error::whole(feature, message)
    })
}

fn located(error: SyntaxError, lines: &mut Lines) -> Error {
    Error::whole(error.keyword, error.message).at_position(lines.at(error.span.start))
}
