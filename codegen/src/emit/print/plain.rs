//! Prints the machinery with a line for each statement and arm.
//!
//! The machinery is most of the output, and in a build script, which is not optimised, parsing it
//! for prettyplease would take longer than all other stages together.

use std::fmt::Write;

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

/// Once a line is this long, a list or a chain goes on in the next.
const WIDTH: usize = 110;

/// What has just been printed, as far as it decides the space before the next token.
#[derive(Clone, Copy)]
enum Last {
    /// The start of a line or group, `.`, `::` or a prefix operator.
    Tight,
    /// A name, literal or group: a call or an index may follow.
    Operand,
    /// A keyword or an infix operator.
    Spaced,
    Comma,
    /// A line ends here, unless the expression goes on.
    Block,
    LineEnd,
}

struct Printer {
    text: String,
    line_start: usize,
    indent: usize,
    last: Last,
    /// The lists of generic arguments that are open.
    generics: usize,
}

/// Items with a blank line between them.
pub(in crate::emit) fn plain(items: impl IntoIterator<Item = TokenStream>) -> String {
    let mut printer = Printer {
        text: String::new(),
        line_start: 0,
        indent: 0,
        last: Last::Tight,
        generics: 0,
    };
    for item in items.into_iter().filter(|item| !item.is_empty()) {
        printer.last = if printer.text.is_empty() {
            Last::Tight
        } else {
            Last::LineEnd
        };
        printer.tokens(item, true);
        printer.text.push('\n');
    }
    printer.text
}

impl Printer {
    fn new_line(&mut self, indent: usize) {
        self.text.push('\n');
        self.line_start = self.text.len();
        for _ in 0..indent {
            self.text.push_str("    ");
        }
    }

    fn is_full(&self) -> bool {
        self.text.len() - self.line_start > WIDTH
    }

    /// The gap before a name, a literal or a prefix operator.
    fn gap(&mut self) {
        match self.last {
            Last::Tight => {}
            Last::Comma if self.is_full() => self.new_line(self.indent + 1),
            Last::Block | Last::LineEnd => self.new_line(self.indent),
            Last::Operand | Last::Spaced | Last::Comma => self.text.push(' '),
        }
    }

    fn tokens(&mut self, tokens: TokenStream, in_block: bool) {
        let mut operator = String::new();
        for token in tokens {
            match token {
                TokenTree::Ident(name) => {
                    if matches!(self.last, Last::Block) && name == "else" {
                        self.last = Last::Spaced;
                    }
                    self.gap();
                    let start = self.text.len();
                    let _ = write!(self.text, "{name}");
                    let is_keyword = matches!(
                        &self.text.as_bytes()[start..],
                        b"if" | b"in" | b"let" | b"match" | b"mut" | b"return"
                    );
                    self.last = if is_keyword {
                        Last::Spaced
                    } else {
                        Last::Operand
                    };
                }
                TokenTree::Literal(literal) => {
                    self.gap();
                    let _ = write!(self.text, "{literal}");
                    self.last = Last::Operand;
                }
                TokenTree::Punct(punct) => {
                    operator.push(punct.as_char());
                    if punct.spacing() == Spacing::Alone || punct.as_char() == '\'' {
                        self.operator(&operator, in_block);
                        operator.clear();
                    }
                }
                TokenTree::Group(group) => self.group(group),
            }
        }
    }

    fn operator(&mut self, operator: &str, in_block: bool) {
        let follows_operand = matches!(self.last, Last::Operand);
        let (has_gap, next) = match operator.as_bytes() {
            b";" | b"," if in_block => (false, Last::LineEnd),
            b";" | b"," => (false, Last::Comma),
            b":" => (false, Last::Spaced),
            b"?" => (false, Last::Operand),
            b"." => (false, Last::Tight),
            b"::" | b"!" | b".." | b"..=" => (!follows_operand, Last::Tight),
            b"&" | b"*" | b"-" if !follows_operand => (true, Last::Tight),
            b"<" if self.text.ends_with("::") || self.text.ends_with("Option") => {
                self.generics += 1;
                (false, Last::Tight)
            }
            b">" if self.generics > 0 => {
                self.generics -= 1;
                (false, Last::Operand)
            }
            b"#" | [.., b'\''] => (true, Last::Tight),
            b"&&" | b"||" | b"|" if follows_operand && self.is_full() => {
                self.new_line(self.indent + 1);
                (false, Last::Spaced)
            }
            _ => (true, Last::Spaced),
        };
        if has_gap {
            self.gap();
        }
        self.text.push_str(operator);
        self.last = next;
    }

    fn group(&mut self, group: Group) {
        let (delimiter, tokens) = (group.delimiter(), group.stream());
        // With no other owner, the tokens are moved out and not copied.
        drop(group);
        let (open, close) = match delimiter {
            Delimiter::Brace => return self.block(tokens),
            Delimiter::Bracket => ('[', ']'),
            Delimiter::Parenthesis | Delimiter::None => ('(', ')'),
        };
        if !matches!(self.last, Last::Operand) {
            self.gap();
        }
        self.text.push(open);
        self.last = Last::Tight;
        self.tokens(tokens, false);
        self.text.push(close);
        self.last = Last::Operand;
    }

    fn block(&mut self, tokens: TokenStream) {
        self.gap();
        self.text.push('{');
        if !tokens.is_empty() {
            (self.indent, self.last) = (self.indent + 1, Last::LineEnd);
            self.tokens(tokens, true);
            self.indent -= 1;
            self.new_line(self.indent);
        }
        self.text.push('}');
        self.last = Last::Block;
    }
}

#[cfg(test)]
mod tests {
    use quote::quote;

    #[test]
    fn the_text_reads_back_as_the_same_code() {
        let code = quote! {
            fn f<'a>(n: &'a Node) -> Option<Vec<u8>> {
                let x = if !n.0.is(&[A | B], "a \" b") && *n > -1 { 1..=2 } else { &&x.y::<u8>()?[0] - -1 };
                match x { A => m!(1, 2), _ if a < b || c => {} }
            }
        };
        let printed = super::plain([code.clone()]);
        let pretty = |code| super::super::pretty([code]).unwrap();
        assert_eq!(pretty(printed.parse().unwrap()), pretty(code), "{printed}");
    }
}
