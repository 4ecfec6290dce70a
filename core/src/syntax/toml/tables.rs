//! The values of a TOML document, in one list. Each is linked to its parent and its next sibling.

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

pub(super) struct Value {
    pub kind: Kind,
    /// Its bytes in the text. A scalar is decoded from them when it is sent.
    pub span: Range<u32>,
    pub last_child: Id,
    first_child: Id,
    next_sibling: Id,
    parent: Id,
    /// Its key in [`Tables::keys`], and that key's bytes in the text.
    key: Range<u32>,
    key_span: Range<u32>,
}

pub(super) struct Tables {
    values: Vec<Value>,
    keys: String,
    /// The members of all tables, by their table and key.
    members: HashTable<Id>,
    hasher: RandomState,
}

pub(super) fn narrow(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Tables {
    pub fn new() -> Self {
        let mut tables = Self {
            values: Vec::new(),
            keys: String::new(),
            members: HashTable::new(),
            hasher: RandomState::default(),
        };
        tables.push(ROOT, Kind::HeaderTable, 0..0);
        tables
    }

    pub fn get(&mut self, id: Id) -> &mut Value {
        &mut self.values[id as usize]
    }

    /// The table and the key of a member.
    fn name<'k>(values: &[Value], keys: &'k str, id: Id) -> (Id, &'k str) {
        let value = &values[id as usize];
        (value.parent, &keys[wide(&value.key)])
    }

    pub fn member(&self, table: Id, key: &str) -> Option<Id> {
        let is_it = |id: &Id| Self::name(&self.values, &self.keys, *id) == (table, key);
        self.members
            .find(self.hasher.hash_one((table, key)), is_it)
            .copied()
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
            key: 0..0,
            key_span: 0..0,
        });
        match std::mem::replace(&mut self.get(parent).last_child, id) {
            ROOT => self.get(parent).first_child = id,
            previous => self.get(previous).next_sibling = id,
        }
        id
    }

    /// Gives a new child of a table its key, which no other child has.
    pub fn set_key(&mut self, id: Id, key: &str, span: Range<usize>) {
        let start = self.keys.len();
        self.keys.push_str(key);
        self.get(id).key = narrow(start..start + key.len());
        self.get(id).key_span = narrow(span);
        let hash = |id: &Id| {
            self.hasher
                .hash_one(Self::name(&self.values, &self.keys, *id))
        };
        self.members.insert_unique(hash(&id), id, hash);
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
                receiver(
                    Event::Key(&self.keys[wide(&value.key)]),
                    wide(&value.key_span),
                );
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
