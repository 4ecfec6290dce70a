//! The values of a TOML document, in one list. Each is linked to its parent and its next sibling.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use toml_parser::decoder::Encoding;

use super::scalars;
use crate::syntax::{Event, Receiver, SyntaxError};

/// The position of a value in the list. No text that we read has 4 GiB.
pub(super) type Id = u32;

/// The root table. It is nobody's child, so as a link it stands for none.
pub(super) const ROOT: Id = 0;

/// This many members of a table are searched one by one. Hashing all took a tenth of the work.
const FEW: u32 = 12;

/// How a value came to be, which decides what may be added to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// With its kind of quotes.
    Scalar(Option<Encoding>),
    /// `[1, 2]`.
    Array,
    /// `{a = 1}`.
    InlineTable,
    /// `a` in `[a]`, and an item of `[[a]]`.
    HeaderTable,
    /// `a` in `[a.b]`, until it is defined.
    ImpliedTable,
    /// `a` in `a.b = 1`.
    DottedTable,
    /// `a` in `[[a]]`.
    ArrayOfTables,
}

impl Kind {
    fn is_array(self) -> bool {
        matches!(self, Self::Array | Self::ArrayOfTables)
    }
}

pub(super) struct Value<'t> {
    pub kind: Kind,
    /// Its bytes in the text. A scalar is decoded from them when it is sent.
    pub span: Range<u32>,
    pub last_child: Id,
    first_child: Id,
    next_sibling: Id,
    parent: Id,
    children: u32,
    key: Cow<'t, str>,
    /// That key's bytes in the text.
    key_span: Range<u32>,
}

pub(super) struct Tables<'t> {
    values: Vec<Value<'t>>,
    /// The members of all tables past their first [`FEW`], by their table and key.
    members: HashTable<Id>,
    hasher: RandomState,
}

pub(super) fn narrow(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<'t> Tables<'t> {
    pub fn new() -> Self {
        let mut tables = Self {
            values: Vec::with_capacity(32),
            members: HashTable::new(),
            hasher: RandomState::default(),
        };
        tables.push(ROOT, Kind::HeaderTable, 0..0);
        tables
    }

    pub fn get(&mut self, id: Id) -> &mut Value<'t> {
        &mut self.values[id as usize]
    }

    /// The table and the key of a member.
    fn name<'v>(values: &'v [Value], id: Id) -> (Id, &'v str) {
        let value = &values[id as usize];
        (value.parent, &value.key)
    }

    pub fn member(&self, table: Id, key: &str) -> Option<Id> {
        let Value {
            first_child: mut id,
            children,
            ..
        } = self.values[table as usize];
        for _ in 0..children.min(FEW) {
            let member = &self.values[id as usize];
            if member.key == key {
                return Some(id);
            }
            id = member.next_sibling;
        }
        if children <= FEW {
            return None;
        }
        let is_it = |id: &Id| Self::name(&self.values, *id) == (table, key);
        let found = self.members.find(self.hasher.hash_one((table, key)), is_it);
        found.copied()
    }

    /// Adds the last child of `parent`.
    pub fn push(&mut self, parent: Id, kind: Kind, span: Range<usize>) -> Id {
        let id = self.values.len() as Id;
        self.values.push(Value {
            kind,
            span: narrow(span),
            last_child: ROOT,
            first_child: ROOT,
            next_sibling: ROOT,
            parent,
            children: 0,
            key: Cow::Borrowed(""),
            key_span: 0..0,
        });
        self.get(parent).children += 1;
        match std::mem::replace(&mut self.get(parent).last_child, id) {
            ROOT => self.get(parent).first_child = id,
            previous => self.get(previous).next_sibling = id,
        }
        id
    }

    /// Gives a new child of a table its key, which no other child has.
    pub fn set_key(&mut self, id: Id, key: Cow<'t, str>, span: Range<usize>) {
        let member = self.get(id);
        (member.key, member.key_span) = (key, narrow(span));
        let table = member.parent;
        if self.get(table).children > FEW {
            let hash = |id: &Id| self.hasher.hash_one(Self::name(&self.values, *id));
            self.members.insert_unique(hash(&id), id, hash);
        }
    }

    /// Sends the whole document, depth first.
    pub fn send(&self, text: &str, receiver: Receiver) -> Result<(), SyntaxError> {
        let mut container = &self.values[ROOT as usize];
        let mut open = 1;
        let mut next = container.first_child;
        receiver(Event::StartObject, 0..0);
        while open > 0 {
            if next == ROOT {
                receiver(Event::End, wide(&container.span));
                next = container.next_sibling;
                container = &self.values[container.parent as usize];
                open -= 1;
                continue;
            }
            let value = &self.values[next as usize];
            let span = wide(&value.span);
            if !container.kind.is_array() {
                receiver(Event::Key(&value.key), wide(&value.key_span));
            }
            if let Kind::Scalar(quotes) = value.kind {
                scalars::send(text, span, quotes, receiver)?;
                next = value.next_sibling;
                continue;
            }
            let start = if value.kind.is_array() {
                Event::StartArray
            } else {
                Event::StartObject
            };
            receiver(start, span);
            (container, next) = (value, value.first_child);
            open += 1;
        }
        Ok(())
    }
}
