//! Joins pieces of code, breaks the long ones, and indents the result.

use super::Code;

/// The most that a list or a chain takes of one line.
const WIDTH: usize = 80;

fn joined(pieces: &[Code], separator: &str) -> String {
    let mut text = String::with_capacity(WIDTH * pieces.len());
    for Code(piece) in pieces {
        if !piece.is_empty() {
            if !text.is_empty() {
                text.push_str(separator);
            }
            text.push_str(piece);
        }
    }
    text
}

fn fits_a_line(text: &str) -> bool {
    text.len() <= WIDTH && !text.contains('\n')
}

/// With a blank line between the pieces. Here and below, empty pieces are left out.
pub(crate) fn paragraphs(pieces: &[Code]) -> Code {
    Code(joined(pieces, "\n\n"))
}

/// Each piece on a line of its own, between braces.
pub(crate) fn braced(pieces: &[Code]) -> Code {
    Code(match joined(pieces, "\n") {
        inside if inside.is_empty() => "{}".to_owned(),
        inside => format!("{{\n{inside}\n}}"),
    })
}

/// With commas, to stand between brackets. A long list fills lines of its own.
pub(crate) fn list(pieces: &[Code]) -> Code {
    let short = joined(pieces, ", ");
    if fits_a_line(&short) {
        return Code(short);
    }
    let (mut text, mut width) = (String::new(), WIDTH);
    for Code(piece) in pieces {
        if width + piece.len() > WIDTH {
            text.push('\n');
            width = 0;
        } else {
            text.push(' ');
        }
        text.push_str(piece);
        text.push(',');
        width += piece.len() + 2;
    }
    Code(text + "\n")
}

/// With `operator` between the pieces. In a long chain, it starts each further line.
pub(crate) fn chain(pieces: &[Code], operator: &str) -> Code {
    if let [only] = pieces {
        return only.clone();
    }
    Code(match joined(pieces, &format!(" {operator} ")) {
        short if fits_a_line(&short) => short,
        _ => joined(pieces, &format!("\n{operator} ")),
    })
}

/// The text of a file. A bracket at the end of a line indents the lines up to the one that starts with its partner.
pub(crate) fn indented(Code(code): &Code) -> String {
    let mut text = String::with_capacity(code.len() * 3 / 2);
    // The indentation of the line of each open bracket, and of the lines inside the innermost.
    let (mut open, mut inside) = (Vec::new(), 0);
    for line in code.split('\n') {
        let mut indent = inside;
        match line.as_bytes() {
            [] => indent = 0,
            [b'}' | b']' | b')', ..] => (indent, inside) = open.pop().unwrap_or_default(),
            [b'&', b'&', b' ', ..] | [b'|', b'|' | b' ', ..] => indent += 4,
            _ => {}
        }
        // A comment may end in anything.
        if let [first, .., b'{' | b'[' | b'('] | [first @ b'{'] = line.as_bytes()
            && *first != b'/'
        {
            open.push((indent, inside));
            inside = indent + 4;
        }
        const SPACES: &str = "                                                                ";
        text.push_str(&SPACES[..indent.min(SPACES.len())]);
        text.push_str(line);
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::code;

    #[test]
    fn long_lists_and_chains_break_and_indent() {
        let numbers: Vec<_> = (1_000_000..1_000_012_u32).map(|n| code!("{}", n)).collect();
        let terms = [
            code!("a"),
            code!("b(&[{}])", list(&numbers)),
            code!("c([{}])", list(&numbers[..2])),
        ];
        let function = code!("/// Ends in (\nfn f() {}", braced(&[chain(&terms, "&&")]));
        expect_test::expect![[r#"
            /// Ends in (
            fn f() {
                a
                    && b(&[
                        1000000, 1000001, 1000002, 1000003, 1000004, 1000005, 1000006, 1000007, 1000008,
                        1000009, 1000010, 1000011,
                    ])
                    && c([1000000, 1000001])
            }

            enum E {}
        "#]].assert_eq(&indented(&paragraphs(&[
            function,
            Code::default(),
            code!("enum E {}", braced(&[])),
        ])));
    }
}
