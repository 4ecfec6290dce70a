//! YAML text to events. This file has documents, collections and merges.

mod aliases;
mod scalars;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use self::aliases::{Events, Spanned, Written};
use self::scalars::{FOREIGN_TAG, Tag};
use super::{Documents, Event, Receiver, SyntaxError, YamlVersion};

/// The documents of a YAML stream, without the empty ones.
pub(super) struct Reader<'t> {
    events: Events<'t>,
    version: YamlVersion,
    max_depth: usize,
    /// The first event of the document that is to be read.
    first: Option<Spanned<'t>>,
    has_found_document: bool,
    has_failed: bool,
    /// The keys so far of all open mappings. A merge must not repeat them.
    keys: Vec<Cow<'t, str>>,
    /// How many merges each mapping has, by its start, where a merge wins over the keys before it.
    winning_merges: BTreeMap<usize, usize>,
}

/// The keys that a merged mapping must leave out, since they have a value already.
type Overridden<'t> = BTreeSet<Cow<'t, str>>;

fn malformed(span: Range<usize>, message: impl Into<String>) -> SyntaxError {
    SyntaxError {
        span,
        keyword: "yaml",
        message: message.into(),
    }
}

impl Documents for Reader<'_> {
    fn next_document(&mut self) -> Result<Option<usize>, SyntaxError> {
        self.first = None;
        while !self.has_failed && self.first.is_none() {
            match self.events.next().inspect_err(|_| self.has_failed = true)? {
                (Written::Scalar(_, Tag::None), span) if span.is_empty() => {}
                (Written::End, _) if self.has_found_document => break,
                (Written::End, _) if self.version == YamlVersion::V1_1 => break,
                (Written::End, _) => {
                    self.first = Some((Written::Scalar("".into(), Tag::None), 0..0))
                }
                first => self.first = Some(first),
            }
        }
        self.has_found_document = true;
        Ok(self.first.as_ref().map(|(_, span)| span.start))
    }

    fn read(&mut self, receiver: Receiver) -> Result<(), SyntaxError> {
        let Some(first) = self.first.take() else {
            return Ok(());
        };
        self.value(first, 0, receiver)
            .inspect_err(|_| self.has_failed = true)
    }
}

impl<'t> Reader<'t> {
    pub fn new(text: &'t str, version: YamlVersion, max_depth: usize) -> Self {
        // As kubectl reads a mapping, whatever comes later wins. So its merges must be known ahead.
        let looks_ahead = version == YamlVersion::V1_1 && text.contains("<<");
        let winning_merges = looks_ahead.then(|| Events::new(text, max_depth).count_merges());
        Self {
            winning_merges: winning_merges.unwrap_or_default(),
            events: Events::new(text, max_depth),
            version,
            max_depth,
            first: None,
            has_found_document: false,
            has_failed: false,
            keys: Vec::new(),
        }
    }

    /// The first event of the next item or key, or `None` at the end of their collection.
    fn next_child(&mut self) -> Result<Option<Spanned<'t>>, SyntaxError> {
        let event = self.events.next()?;
        Ok((!matches!(event.0, Written::End)).then_some(event))
    }

    /// Reads the value that starts with `first`, inside `depth` collections.
    fn value(
        &mut self,
        first: Spanned<'t>,
        depth: usize,
        receiver: Receiver,
    ) -> Result<(), SyntaxError> {
        let (written, span) = first;
        match written {
            Written::Scalar(text, tag) => receiver(tag.meaning(&text, self.version), span),
            Written::Sequence(Tag::Foreign) | Written::Mapping(Tag::Foreign) => {
                self.events.take(1)?;
                receiver(Event::Invalid(FOREIGN_TAG), span);
            }
            Written::Sequence(_) => {
                let depth = self.descend(depth, &span)?;
                receiver(Event::StartArray, span.clone());
                while let Some(item) = self.next_child()? {
                    self.value(item, depth, receiver)?;
                }
                receiver(Event::End, span);
            }
            Written::Mapping(_) => {
                let depth = self.descend(depth, &span)?;
                receiver(Event::StartObject, span.clone());
                self.members(span.start, depth, &mut Overridden::new(), false, receiver)?;
                receiver(Event::End, span);
            }
            Written::End | Written::Alias(_) => return Err(malformed(span, "a value is missing")),
        }
        Ok(())
    }

    fn descend(&self, depth: usize, span: &Range<usize>) -> Result<usize, SyntaxError> {
        if depth >= self.max_depth {
            return Err(SyntaxError::too_deep(span.clone(), self.max_depth));
        }
        Ok(depth + 1)
    }

    /// Reads the rest of the mapping at `start`. Of equal keys, the one that wins is read first.
    fn members(
        &mut self,
        start: usize,
        depth: usize,
        overridden: &mut Overridden<'t>,
        is_merged: bool,
        receiver: Receiver,
    ) -> Result<(), SyntaxError> {
        let outer_keys = self.keys.len();
        let mut merges = Vec::new();
        let mut merges_ahead = self.winning_merges.get(&start).copied().unwrap_or(0);
        // The members that a merge may still replace. They become a merged mapping themselves.
        let mut held = Vec::new();
        while let Some((key, span)) = self.next_child()? {
            match key {
                Written::Scalar(key, Tag::None) if key == "<<" => {
                    if !held.is_empty() {
                        held.insert(0, (Written::Mapping(Tag::None), span.clone()));
                        held.push((Written::End, span.clone()));
                        merges.push((std::mem::take(&mut held), span.clone()));
                    }
                    merges.push((self.events.take(0)?, span));
                    merges_ahead = merges_ahead.saturating_sub(1);
                }
                Written::Scalar(..) if merges_ahead > 0 => {
                    held.push((key, span));
                    held.extend(self.events.take(0)?);
                }
                Written::Scalar(key, _) if overridden.contains(&key) => drop(self.events.take(0)?),
                Written::Scalar(key, tag) if tag != Tag::Foreign => {
                    receiver(Event::Key(&key), span);
                    self.keys.push(key);
                    let value = self.events.next()?;
                    self.value(value, depth, receiver)?;
                }
                // An unquoted `{{placeholder}}` has such a key, and may stand in a schema's example.
                _ => {
                    if !matches!(key, Written::Scalar(..)) {
                        self.events.take(1)?;
                    }
                    self.events.take(0)?;
                    receiver(Event::InvalidKey, span);
                }
            }
        }
        // The keys count only now, so that a repeat within one merged mapping is still reported.
        if is_merged || !merges.is_empty() {
            overridden.extend(self.keys.drain(outer_keys..));
        }
        self.keys.truncate(outer_keys);
        if self.version == YamlVersion::V1_1 {
            merges.reverse();
        }
        for (value, span) in merges {
            self.events.replay(value, span)?;
            self.merge(depth, overridden, receiver)?;
        }
        Ok(())
    }

    /// Reads the value of `<<`: a mapping, or a list of them in which the earlier ones win.
    fn merge(
        &mut self,
        depth: usize,
        overridden: &mut Overridden<'t>,
        receiver: Receiver,
    ) -> Result<(), SyntaxError> {
        let first = self.events.next()?;
        let is_list = matches!(first.0, Written::Sequence(tag) if tag != Tag::Foreign);
        let mut next = if is_list {
            self.next_child()?
        } else {
            Some(first)
        };
        while let Some((mapping, span)) = next {
            if !matches!(mapping, Written::Mapping(tag) if tag != Tag::Foreign) {
                return Err(malformed(span, "`<<` merges only mappings"));
            }
            // A merge counts as a level, which bounds the recursion through a chain of merges.
            let depth = self.descend(depth, &span)?;
            self.members(span.start, depth, overridden, true, receiver)?;
            next = if is_list { self.next_child()? } else { None };
        }
        Ok(())
    }
}
