//! JSON Lines: one document on each line.

use std::io::{self, BufRead, BufReader, Read};
use std::iter::FusedIterator;
use std::marker::PhantomData;

use crate::contract::binding::{Input, read};
use crate::limits::Limits;
use crate::scan::without_byte_order_mark;
use crate::{Contract, Error, Position};

/// The documents of a JSON Lines text, from [`Contract::from_json_lines`].
#[derive(Debug)]
#[must_use = "nothing is read until it is iterated"]
pub struct JsonLines<T, R> {
    records: Records<R>,
    item: PhantomData<fn() -> T>,
}

impl<T: Contract, R: Read> JsonLines<T, R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            records: Records::new(reader, T::BINDING.limits),
            item: PhantomData,
        }
    }
}

impl<T: Contract, R: Read> Iterator for JsonLines<T, R> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Result<T, Error>> {
        let record = self.records.next_record()?;
        Some(record.and_then(|record| read(Input::Record(record), |error| error)))
    }
}

impl<T: Contract, R: Read> FusedIterator for JsonLines<T, R> {}

/// One line that is not blank.
#[derive(Debug, Clone, Copy)]
pub struct Record<'r> {
    /// Its text, without the line break.
    pub json: &'r [u8],
    /// Its number, from 1.
    pub line: usize,
}

/// Splits a text into records, and holds only one at a time.
#[derive(Debug)]
pub struct Records<R> {
    reader: BufReader<R>,
    limits: Limits,
    buffer: Vec<u8>,
    line: usize,
    /// Whether the rest of a line that is too long is still unread. It is skipped only when the
    /// next record is asked for, so that a line without end is refused at once.
    is_inside_line: bool,
    has_ended: bool,
}

impl<R: Read> Records<R> {
    /// `limits` hold for each record.
    pub fn new(reader: R, limits: Limits) -> Self {
        Self {
            reader: BufReader::with_capacity(64 << 10, reader),
            limits,
            buffer: Vec::new(),
            line: 0,
            is_inside_line: false,
            has_ended: false,
        }
    }

    /// The next record. One that is too long is an error, and so is a failed read, which is the last item.
    pub fn next_record(&mut self) -> Option<Result<Record<'_>, Error>> {
        while !self.has_ended {
            if let Err(cause) = self.read_line() {
                self.has_ended = true;
                return Some(Err(cause.into()));
            }
            if self.buffer.len() > self.limits.max_bytes {
                let start = Position {
                    line: self.line,
                    column: 1,
                };
                return Some(Err(Error::too_large(self.limits).at_position(start)));
            }
            let text = without_byte_order_mark(&self.buffer);
            if !text.trim_ascii_start().is_empty() {
                return Some(Ok(Record {
                    json: &self.buffer,
                    line: self.line,
                }));
            }
        }
        None
    }

    /// Puts the next line in the buffer, or enough of it to tell that it is too long.
    fn read_line(&mut self) -> io::Result<()> {
        if self.is_inside_line {
            self.reader.skip_until(b'\n')?;
        }
        self.buffer.clear();
        self.line += 1;
        let most = self.limits.max_bytes + "\r\n".len();
        let count = (&mut self.reader)
            .take(most as u64)
            .read_until(b'\n', &mut self.buffer)?;
        let is_complete = self.buffer.pop_if(|last| *last == b'\n').is_some();
        self.buffer.pop_if(|last| *last == b'\r');
        self.is_inside_line = !is_complete && count == most;
        self.has_ended = !is_complete && count < most;
        Ok(())
    }
}
