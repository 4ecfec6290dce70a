//! The parser's events, with each alias replaced by the events of its anchor.
//!
//! Only the events under an anchor are kept, so a text without anchors needs no memory here.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use granit_parser::{ErrorKind, Event, Options, Parser, ScalarStyle, ScanError, StrInput};

use super::malformed;
use super::scalars::Tag;
use crate::syntax::SyntaxError;

/// The weight that aliases may add to any text. Aliases of aliases grow exponentially.
const BUDGET: usize = 4 << 20;
/// What each byte of the text adds to that budget.
const BUDGET_PER_BYTE: usize = 16;
/// What a value weighs besides its text.
const VALUE_WEIGHT: usize = 16;

/// An event that is part of a value, as it was written.
#[derive(Clone)]
pub(super) enum Written<'t> {
    Scalar(Cow<'t, str>, Tag),
    Sequence(Tag),
    Mapping(Tag),
    End,
    /// Where the events of its anchor stand among the recorded ones.
    Alias(Range<usize>),
}

/// An event and its bytes in the text.
pub(super) type Spanned<'t> = (Written<'t>, Range<usize>);

/// An anchor whose value is still being read.
struct OpenAnchor {
    id: usize,
    first_event: usize,
    depth: usize,
}

pub(super) struct Events<'t> {
    parser: Parser<'t, StrInput<'t>>,
    /// The parser's open collections.
    depth: usize,
    recorded: Vec<Spanned<'t>>,
    anchors: BTreeMap<usize, Range<usize>>,
    open_anchors: Vec<OpenAnchor>,
    /// The events that come before the parser's next one, last first.
    pending: Vec<Spanned<'t>>,
    budget: usize,
}

impl Written<'_> {
    /// How many collections are open after it, if `depth` are before it.
    pub fn depth_after(&self, depth: usize) -> usize {
        match self {
            Self::Sequence(_) | Self::Mapping(_) => depth + 1,
            Self::End => depth.saturating_sub(1),
            Self::Scalar(..) | Self::Alias(_) => depth,
        }
    }

    fn weight(&self) -> usize {
        match self {
            Self::Scalar(text, _) => VALUE_WEIGHT + text.len(),
            Self::End => 0,
            _ => VALUE_WEIGHT,
        }
    }
}

impl<'t> Events<'t> {
    pub fn new(text: &'t str, max_depth: usize) -> Self {
        let mut options = Options::default();
        // Our own limit is met first. It counts both styles together, and aliases.
        options.flow_nesting_limit = 2 * max_depth + 2;
        options.block_nesting_limit = 2 * max_depth + 2;
        Self {
            parser: Parser::new_from_str_with_options(text, options),
            depth: 0,
            recorded: Vec::new(),
            anchors: BTreeMap::new(),
            open_anchors: Vec::new(),
            pending: Vec::new(),
            budget: text
                .len()
                .saturating_mul(BUDGET_PER_BYTE)
                .saturating_add(BUDGET),
        }
    }

    /// The next event, which is no alias. The end of the text counts as the end of a collection.
    pub fn next(&mut self) -> Result<Spanned<'t>, SyntaxError> {
        loop {
            match self.next_written()? {
                (Written::Alias(anchor), span) => {
                    let events = self.recorded[anchor].to_vec();
                    self.replay(events, span)?;
                }
                event => return Ok(event),
            }
        }
    }

    /// The events up to the end of `depth` open collections, or those of the next value if none is
    /// open. Aliases stay as they are.
    pub fn take(&mut self, mut depth: usize) -> Result<Vec<Spanned<'t>>, SyntaxError> {
        let mut events = Vec::new();
        while depth > 0 || events.is_empty() {
            let event = self.next_written()?;
            depth = event.0.depth_after(depth);
            events.push(event);
        }
        Ok(events)
    }

    /// Makes `events` the next ones, on behalf of the alias or merge at `span`.
    pub fn replay(
        &mut self,
        events: Vec<Spanned<'t>>,
        span: Range<usize>,
    ) -> Result<(), SyntaxError> {
        let weight = events.iter().map(|(event, _)| event.weight()).sum();
        self.budget = self.budget.checked_sub(weight).ok_or_else(|| {
            let mebibytes = BUDGET >> 20;
            let message = format!("the aliases expand to more than {mebibytes} MiB plus {BUDGET_PER_BYTE} times the size of the text");
            malformed(span, message)
        })?;
        self.pending.extend(events.into_iter().rev());
        Ok(())
    }

    /// How many keys `<<` each mapping has, by its start. It ends at the first error, as reading will.
    pub fn count_merges(mut self) -> BTreeMap<usize, usize> {
        let mut counts = BTreeMap::new();
        // For each open collection: its start if it is a mapping, and its children so far.
        let mut open: Vec<(Option<usize>, usize)> = Vec::new();
        while let Ok((event, span)) = self.next_written() {
            if let Some((start, children)) = open.last_mut() {
                if let Some(start) = start.filter(|_| *children % 2 == 0)
                    && matches!(&event, Written::Scalar(key, Tag::None) if key == "<<")
                {
                    *counts.entry(start).or_default() += 1;
                }
                *children += 1;
            }
            match event {
                Written::Mapping(_) => open.push((Some(span.start), 0)),
                Written::Sequence(_) => open.push((None, 0)),
                Written::End if open.pop().is_none() => break,
                _ => {}
            }
        }
        counts
    }

    fn next_written(&mut self) -> Result<Spanned<'t>, SyntaxError> {
        if let Some(event) = self.pending.pop() {
            return Ok(event);
        }
        while let Some(parsed) = self.parser.next() {
            let (event, marks) = parsed.map_err(not_yaml)?;
            let span = marks.byte_range().unwrap_or_default();
            let anchor = event.anchor_id();
            let tag = event.tag().map(Tag::of);
            let written = match event {
                Event::Scalar { value, style, .. } => {
                    let is_plain = matches!(style, ScalarStyle::Plain { .. });
                    let implied = if is_plain { Tag::None } else { Tag::String };
                    Written::Scalar(value, tag.unwrap_or(implied))
                }
                Event::SequenceStart { .. } => Written::Sequence(tag.unwrap_or(Tag::None)),
                Event::MappingStart { .. } => Written::Mapping(tag.unwrap_or(Tag::None)),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => Written::End,
                Event::Alias { anchor_id, .. } => Written::Alias(self.anchor(anchor_id, &span)?),
                Event::DocumentStart { .. } => {
                    // No alias reaches into an earlier document.
                    self.anchors.clear();
                    self.recorded.clear();
                    continue;
                }
                _ => continue,
            };
            let event = (written, span);
            self.record(&event, anchor);
            return Ok(event);
        }
        Ok((Written::End, 0..0))
    }

    fn anchor(&self, id: usize, alias: &Range<usize>) -> Result<Range<usize>, SyntaxError> {
        // The parser has seen the anchor, but it is only noted here once its value is complete.
        self.anchors.get(&id).cloned().ok_or_else(|| {
            let message = "this alias stands inside its own anchor, or in another document";
            malformed(alias.clone(), message)
        })
    }

    /// Keeps an event if it is part of an anchor's value. `anchor` is the one that it starts.
    #[inline]
    fn record(&mut self, event: &Spanned<'t>, anchor: Option<usize>) {
        self.open_anchors.extend(anchor.map(|id| OpenAnchor {
            id,
            first_event: self.recorded.len(),
            depth: self.depth,
        }));
        self.depth = event.0.depth_after(self.depth);
        if self.open_anchors.is_empty() {
            return;
        }
        self.recorded.push(event.clone());
        if let Some(ended) = self.open_anchors.pop_if(|open| open.depth == self.depth) {
            let events = ended.first_event..self.recorded.len();
            self.anchors.insert(ended.id, events);
        }
    }
}

fn not_yaml(error: ScanError) -> SyntaxError {
    let at = error.marker().byte_offset().unwrap_or_default();
    let cause = match error.kind() {
        // The parser would quote the character, which may be part of a password.
        ErrorKind::UnexpectedCharacter { .. } => {
            "this character cannot stand here; put the value in quotes".to_owned()
        }
        _ => error.info().to_string(),
    };
    malformed(at..at, format!("this is not YAML: {cause}"))
}
