//! The source line of a violation, with a mark under its place.

use schemabind::Position;
use schemabind::private::ends_line;
use schemabind_model::report::printable;
use unicode_width::UnicodeWidthStr;

/// How many characters of a long line are shown on each side of the place.
const REACH: usize = 60;

/// Finds places in a text. They mostly come in order, so each search starts at the place before.
pub struct Source<'t> {
    bytes: &'t [u8],
    /// Decoded on first use, since most documents are valid.
    text: Option<&'t str>,
    /// The number of the text's first line.
    first_line: usize,
    position: Position,
    offset: usize,
}

/// One line, or the part of it around a place. It is safe to print.
pub struct Excerpt {
    pub text: String,
    /// The width on screen of what stands before the place.
    pub indent: usize,
}

impl<'t> Source<'t> {
    pub fn new(bytes: &'t [u8], first_line: usize) -> Self {
        Self {
            bytes: bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes),
            text: None,
            first_line,
            position: Position {
                line: first_line,
                column: 1,
            },
            offset: 0,
        }
    }

    /// `None` if the text has no such line.
    pub fn excerpt(&mut self, place: Position) -> Option<Excerpt> {
        // Of a text that is not UTF-8, only the part before the first bad byte is shown.
        let decoded = || {
            self.bytes
                .utf8_chunks()
                .next()
                .map_or("", |chunk| chunk.valid())
        };
        let text = *self.text.get_or_insert_with(decoded);
        let (before, after) = text.split_at(self.seek(text, place)?);
        let is_in_line = |c: &char| !matches!(c, '\n' | '\r');
        let mut left: Vec<_> = before
            .chars()
            .rev()
            .take_while(is_in_line)
            .take(REACH + 1)
            .collect();
        let mut right: Vec<_> = after
            .chars()
            .take_while(is_in_line)
            .take(REACH + 1)
            .collect();
        for side in [&mut left, &mut right] {
            if let Some(beyond) = side.get_mut(REACH) {
                *beyond = '…';
            }
        }
        left.reverse();
        let [left, right] =
            [left, right].map(|side| printable(&String::from_iter(side).replace('\t', " ")));
        Some(Excerpt {
            indent: left.width(),
            text: left + &right,
        })
    }

    fn seek(&mut self, text: &str, place: Position) -> Option<usize> {
        if place < self.position {
            self.position = Position {
                line: self.first_line,
                column: 1,
            };
            self.offset = 0;
        }
        while self.position.line < place.line {
            self.offset = (self.offset..text.len()).find(|at| ends_line(text, *at))? + 1;
            self.position = Position {
                line: self.position.line + 1,
                column: 1,
            };
        }
        let rest = text[self.offset..].chars().take_while(|c| *c != '\n');
        for passed in rest.take(place.column.checked_sub(self.position.column)?) {
            self.offset += passed.len_utf8();
            self.position.column += 1;
        }
        Some(self.offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(source: &mut Source, line: usize, column: usize) -> Option<(String, usize)> {
        let excerpt = source.excerpt(Position { line, column })?;
        Some((excerpt.text, excerpt.indent))
    }

    #[test]
    fn places_are_found_in_any_order() {
        let source = &mut Source::new("\u{feff}a: 1\r\n\t名: \u{1b}2\n".as_bytes(), 5);
        assert_eq!(marked(source, 6, 5), Some((r" 名: \u{1b}2".to_owned(), 5)));
        assert_eq!(marked(source, 5, 4), Some(("a: 1".to_owned(), 3)));
        assert_eq!(marked(source, 9, 1), None);
    }

    #[test]
    fn a_long_line_is_cut_around_the_place() {
        let line = format!("{0}x{0}", "-".repeat(1000));
        let expected = format!("…{}x{}…", "-".repeat(REACH), "-".repeat(REACH - 1));
        assert_eq!(
            marked(&mut Source::new(line.as_bytes(), 1), 1, 1001),
            Some((expected, REACH + 1))
        );
    }
}
