//! A tape to JSON text.

use super::{Node, kind};
use crate::Number;

/// How JSON text is laid out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// No white space.
    Compact,
    /// A line for each item and member, indented by two spaces a level.
    Pretty,
    /// Compact, and with an exponent wherever that makes a number shorter.
    Shortest,
}

impl Node<'_> {
    /// The value as JSON text.
    pub(crate) fn to_json(self, style: Style) -> String {
        // Enough for most values, whose keys and punctuation take about this much for each token.
        let capacity = self.size() * 16
            + if self.size() > 1 {
                self.tape.copied_bytes()
            } else {
                0
            };
        let mut printer = Printer {
            out: String::with_capacity(capacity),
            style,
            depth: 0,
        };
        printer.value(self);
        printer.out
    }
}

struct Printer {
    out: String,
    style: Style,
    depth: usize,
}

impl Printer {
    #[inline(always)]
    fn value(&mut self, node: Node) {
        match node.kind() {
            kind::STRING => self.string(node.text()),
            kind::ARRAY | kind::OBJECT => self.container(node),
            kind::BOOLEAN if node.is_true() => self.out.push_str("true"),
            kind::BOOLEAN => self.out.push_str("false"),
            _ => match node.number() {
                Some(number) => self.number(number),
                None => self.out.push_str("null"),
            },
        }
    }

    fn container(&mut self, node: Node) {
        let is_object = node.has(kind::OBJECT);
        let is_pretty = self.style == Style::Pretty && node.len() > 0;
        self.out.push(if is_object { '{' } else { '[' });
        self.depth += 1;
        for (position, child) in node.children().enumerate() {
            if position > 0 {
                self.out.push(',');
            }
            if is_pretty {
                self.new_line();
            }
            if is_object {
                self.string(child.key());
                self.out.push(':');
                if is_pretty {
                    self.out.push(' ');
                }
            }
            self.value(child);
        }
        self.depth -= 1;
        if is_pretty {
            self.new_line();
        }
        self.out.push(if is_object { '}' } else { ']' });
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n("  ", self.depth));
    }

    #[inline]
    fn string(&mut self, text: &str) {
        let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
        if text
            .bytes()
            .fold(false, |found, byte| found | is_special(byte))
        {
            return self.string_with_escapes(text);
        }
        self.out.push('"');
        self.out.push_str(text);
        self.out.push('"');
    }

    #[cold]
    fn string_with_escapes(&mut self, text: &str) {
        let escaped = serde_json::to_string(text).expect("every string has a JSON form");
        self.out.push_str(&escaped);
    }

    fn number(&mut self, number: Number) {
        let start = self.out.len();
        number
            .write(&mut self.out)
            .expect("a `String` takes any text");
        if self.style == Style::Shortest {
            let (is_negative, digits, exponent) = number.to_parts();
            let short = format!("{}{digits}e{exponent}", if is_negative { "-" } else { "" });
            if short.len() < self.out.len() - start {
                self.out.replace_range(start.., &short);
            }
        }
    }
}
