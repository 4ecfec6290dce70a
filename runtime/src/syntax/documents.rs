//! From a text in any format to a tape for each of its documents.

use std::convert::identity;
use std::rc::Rc;

use super::{Record, Records, Syntax, SyntaxError, Tree};
use crate::binding::{Binding, Input, read, unchecked};
use crate::limits::Limits;
use crate::position::Lines;
use crate::rules::RuleInput;
use crate::scan::without_byte_order_mark;
use crate::tape::Node;
use crate::{Contract, Error, Value};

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
            let text = match decode(bytes, syntax, binding.limits) {
                Ok(text) => text,
                Err(error) => return visit(Err(error)),
            };
            // One count of lines serves all documents, which keeps a long stream linear.
            let mut lines = Lines::new(text, 1);
            for tree in trees(text, syntax, binding.limits) {
                match tree {
                    Ok(tree) => {
                        unchecked(binding, tree_input(&tree, text, &mut lines), &mut *visit)
                    }
                    Err(error) => visit(Err(located(error, &mut lines))),
                }
            }
        }
    }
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
    let (text, tree) = one_tree(bytes, syntax, T::BINDING.limits)?;
    read(tree_input(&tree, text, &mut Lines::new(text, 1)), identity)
}

fn one_tree(bytes: &[u8], syntax: Syntax, limits: Limits) -> Result<(&str, Rc<Tree>), Error> {
    let text = decode(bytes, syntax, limits)?;
    let mut trees = trees(text, syntax, limits);
    let malformed = |span, message: &str| SyntaxError {
        span,
        keyword: syntax.keyword(),
        message: message.to_owned(),
    };
    let error = match (trees.next(), trees.next()) {
        (Some(Ok(tree)), None) => return Ok((text, tree)),
        (Some(Err(error)), _) | (_, Some(Err(error))) => error,
        (_, Some(Ok(second))) => {
            malformed(second.span.clone(), "the text holds more than one document")
        }
        (None, None) => malformed(0..0, "the text holds no document"),
    };
    Err(located(error, &mut Lines::new(text, 1)))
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

type Trees<'t> = Box<dyn Iterator<Item = Result<Rc<Tree>, SyntaxError>> + 't>;

#[cfg_attr(not(feature = "yaml"), allow(unused_variables))]
fn trees(text: &str, syntax: Syntax, limits: Limits) -> Trees<'_> {
    let keyword = syntax.keyword();
    match syntax {
        #[cfg(feature = "yaml")]
        Syntax::Yaml => Box::new(super::yaml::Documents::new(
            text,
            limits.yaml,
            limits.max_depth,
        )),
        #[cfg(feature = "toml")]
        Syntax::Toml => Box::new(std::iter::once(super::toml::parse(text))),
        _ => {
            let message =
                format!("this format needs the feature `{keyword}` of the crate `schemabind`");
            Box::new(std::iter::once(Err(SyntaxError {
                span: 0..0,
                keyword,
                message,
            })))
        }
    }
}

fn located(error: SyntaxError, lines: &mut Lines) -> Error {
    Error::whole(error.keyword, error.message).at_position(lines.at(error.span.start))
}

/// The input for a document, whose text is taken to begin with the line that it starts on.
fn tree_input<'a>(tree: &'a Tree, text: &'a str, lines: &mut Lines) -> Input<'a, 'static> {
    let start = text.floor_char_boundary(tree.span.start);
    let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    Input::Tree {
        tree,
        text: &text[line_start..],
        skipped: line_start,
        line: lines.at(line_start).line,
    }
}
