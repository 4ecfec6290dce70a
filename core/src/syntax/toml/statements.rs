//! Puts each header and each key with its value into the tables, by the rules of the TOML specification.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use toml_parser::decoder::Encoding;
use toml_parser::parser::EventReceiver;
use toml_parser::{ErrorSink, Span};

use super::tables::{Id, Kind, ROOT, Tables, narrow};
use super::{malformed, scalars};
use crate::syntax::SyntaxError;

/// A table or an array, and how many hold it, itself included.
#[derive(Clone, Copy)]
struct Container {
    id: Id,
    depth: usize,
}

const TOP: Container = Container { id: ROOT, depth: 1 };

pub(super) struct Statements<'t, 'e> {
    text: &'t str,
    max_depth: usize,
    first_error: &'e OnceCell<SyntaxError>,
    tables: Tables<'t>,
    /// The table of the last header.
    section: Container,
    /// The arrays and inline tables that are open.
    open: Vec<Container>,
    /// Where the header that is being read starts.
    header: Option<usize>,
    /// The table to which the parts of a key before its last dot have led.
    path: Option<Container>,
    /// The part after that dot.
    key: Option<(Cow<'t, str>, Range<usize>)>,
}

type Outcome<T> = Result<T, SyntaxError>;

fn range(span: Span) -> Range<usize> {
    span.start()..span.end()
}

impl<'t, 'e> Statements<'t, 'e> {
    pub fn new(text: &'t str, max_depth: usize, first_error: &'e OnceCell<SyntaxError>) -> Self {
        Self {
            text,
            max_depth,
            first_error,
            tables: Tables::new(),
            section: TOP,
            open: Vec::new(),
            header: None,
            path: None,
            key: None,
        }
    }

    pub fn finish(self) -> Tables<'t> {
        self.tables
    }

    /// Takes a step unless there has been an error, after which the parser's events are guesses.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Outcome<()>) -> bool {
        self.first_error.get().is_none()
            && step(self)
                .map_err(|error| self.first_error.set(error))
                .is_ok()
    }

    /// The container that a value or the next part of a key goes into.
    fn current(&mut self) -> Container {
        let inline = self.open.last().copied();
        self.path.take().or(inline).unwrap_or(self.section)
    }

    /// The existing member that the last part of the key names.
    fn existing(&mut self, table: Container) -> Option<(Container, Kind)> {
        let id = self.tables.member(table.id, &self.key.as_ref()?.0)?;
        let depth = table.depth + 1;
        Some((Container { id, depth }, self.tables.get(id).kind))
    }

    fn repeated_key(&self) -> SyntaxError {
        let span = self.key.as_ref().map(|(_, span)| span.clone());
        malformed(span.unwrap_or_default(), "this key already has a value")
    }

    /// Adds a child to `parent`, under the last part of the key if there is one.
    fn add(&mut self, parent: Container, kind: Kind, span: Range<usize>) -> Outcome<Container> {
        if parent.depth >= self.max_depth && !matches!(kind, Kind::Scalar(_)) {
            return Err(SyntaxError::too_deep(span, self.max_depth));
        }
        let id = self.tables.push(parent.id, kind, span);
        if let Some((key, span)) = self.key.take() {
            self.tables.set_key(id, key, span);
        }
        let depth = parent.depth + 1;
        Ok(Container { id, depth })
    }

    /// Goes into the table that the part before a dot names.
    fn follow_dot(&mut self) -> Outcome<()> {
        let table = self.current();
        let in_header = self.header.is_some();
        let made = if in_header {
            Kind::ImpliedTable
        } else {
            Kind::DottedTable
        };
        self.path = Some(match self.existing(table) {
            None => {
                let span = self.key.as_ref().map(|(_, span)| span.clone());
                self.add(table, made, span.unwrap_or_default())?
            }
            Some((found, Kind::DottedTable)) => found,
            Some((found, Kind::ImpliedTable)) => {
                // A dotted key defines the table, so no header may do so later.
                self.tables.get(found.id).kind = made;
                found
            }
            Some((found, Kind::HeaderTable)) if in_header => found,
            Some((array, Kind::ArrayOfTables)) if in_header => Container {
                id: self.tables.get(array.id).last_child,
                depth: array.depth + 1,
            },
            Some(_) => return Err(self.repeated_key()),
        });
        self.key = None;
        Ok(())
    }

    fn start_header(&mut self, bracket: Span) {
        self.header = Some(bracket.start());
        self.path = Some(TOP);
    }

    /// Starts the section of the header that ends at `bracket`, and defines a value of this `kind`.
    fn end_header(&mut self, kind: Kind, bracket: Span) -> Outcome<()> {
        let span = self.header.take().unwrap_or_default()..bracket.end();
        let table = self.current();
        self.section = match (self.existing(table), kind) {
            (None, _) => self.add(table, kind, span.clone())?,
            (Some((found, Kind::ArrayOfTables)), Kind::ArrayOfTables) => found,
            (Some((found, Kind::ImpliedTable)), Kind::HeaderTable) => {
                let value = self.tables.get(found.id);
                (value.kind, value.span) = (kind, narrow(span.clone()));
                found
            }
            _ => return Err(self.repeated_key()),
        };
        self.key = None;
        if kind == Kind::ArrayOfTables {
            self.section = self.add(self.section, Kind::HeaderTable, span)?;
        }
        Ok(())
    }

    /// Adds an item, or the value after an equals sign.
    fn value(&mut self, kind: Kind, span: Span) -> Outcome<()> {
        let parent = self.current();
        if self.existing(parent).is_some() {
            return Err(self.repeated_key());
        }
        let added = self.add(parent, kind, range(span))?;
        if !matches!(kind, Kind::Scalar(_)) {
            self.open.push(added);
        }
        Ok(())
    }

    fn close(&mut self, bracket: Span) {
        if let Some(closed) = self.open.pop() {
            self.tables.get(closed.id).span.end = bracket.end() as u32;
        }
    }
}

impl EventReceiver for Statements<'_, '_> {
    fn std_table_open(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.start_header(span);
    }

    fn array_table_open(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.start_header(span);
    }

    fn std_table_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.attempt(|this| this.end_header(Kind::HeaderTable, span));
    }

    fn array_table_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.attempt(|this| this.end_header(Kind::ArrayOfTables, span));
    }

    fn simple_key(&mut self, span: Span, quotes: Option<Encoding>, _: &mut dyn ErrorSink) {
        self.attempt(|this| {
            this.key = Some((scalars::key(this.text, range(span), quotes)?, range(span)));
            Ok(())
        });
    }

    fn key_sep(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.attempt(Self::follow_dot);
    }

    fn scalar(&mut self, span: Span, quotes: Option<Encoding>, _: &mut dyn ErrorSink) {
        self.attempt(|this| this.value(Kind::Scalar(quotes), span));
    }

    /// The parser recurses only into a container for which this is true.
    fn array_open(&mut self, span: Span, _: &mut dyn ErrorSink) -> bool {
        self.attempt(|this| this.value(Kind::Array, span))
    }

    fn inline_table_open(&mut self, span: Span, _: &mut dyn ErrorSink) -> bool {
        self.attempt(|this| this.value(Kind::InlineTable, span))
    }

    fn array_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.close(span);
    }

    fn inline_table_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.close(span);
    }
}
