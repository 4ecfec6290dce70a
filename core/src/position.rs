//! Lines and columns in a text.

/// A place in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// From 1.
    pub line: usize,
    /// From 1, in code points.
    pub column: usize,
}

/// Whether the byte at `offset` is the last of its line. LF, CRLF and CR all end a line.
pub fn ends_line(text: &str, offset: usize) -> bool {
    match text.as_bytes().get(offset..) {
        Some([b'\r', b'\n', ..]) => false,
        rest => matches!(rest, Some([b'\r' | b'\n', ..])),
    }
}

/// Turns offsets into positions. Rising ones take one pass together.
pub struct Lines<'t> {
    text: &'t str,
    first_line: usize,
    offset: usize,
    position: Position,
}

impl<'t> Lines<'t> {
    /// For a `text` whose first line has this number.
    pub fn new(text: &'t str, first_line: usize) -> Self {
        Self {
            text,
            first_line,
            offset: 0,
            position: Position {
                line: first_line,
                column: 1,
            },
        }
    }

    /// The position of a byte. An offset before the last one starts the count again.
    pub fn at(&mut self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        if offset < self.offset {
            *self = Self::new(self.text, self.first_line);
        }
        for end in (self.offset..offset).filter(|at| ends_line(self.text, *at)) {
            self.position = Position {
                line: self.position.line + 1,
                column: 1,
            };
            self.offset = end + 1;
        }
        self.position.column += self.text[self.offset..offset].chars().count();
        self.offset = offset;
        self.position
    }
}
