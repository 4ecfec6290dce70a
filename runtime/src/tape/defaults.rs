//! Copies a tape with defaults filled in, for schemas whose checks and rules must see them.
//!
//! Printers keep to the tape as it came. So do readers, unless the setting `defaults` says otherwise.

use super::buffers::{BorrowedBuffers, Buffers};
use super::builder::Builder;
use super::filled::Tape;
use super::literal::Literal;
use super::to_text::Printing;
use super::token::Key;
use super::vocabulary::Word;

/// The properties of one subschema that have defaults.
pub type Defaults = &'static [(Word, Literal)];

/// The tokens of one default in the copy.
struct Insertion {
    start: usize,
    end: usize,
    /// The tokens of this default and of all before it.
    total: usize,
    /// The token of the object that got it, on the original tape.
    object: usize,
    key: Word,
}

/// Where the tokens of a copy come from.
pub(crate) struct Origins(Vec<Insertion>);

impl Origins {
    /// The original of a token. For part of a default, that is the object which lacks it, with the key.
    pub fn of(&self, token: usize) -> (usize, Option<Word>) {
        let started = self.0.partition_point(|it| it.start <= token);
        match self.0[..started].last() {
            Some(last) if token < last.end => (last.object, Some(last.key)),
            Some(last) => (token - last.total, None),
            None => (token, None),
        }
    }
}

impl Tape<'_> {
    /// How many tokens the defaults of `wanted` add, unless that is more than `most`.
    pub(crate) fn tokens_wanted(&self, wanted: &[(usize, Defaults)], most: usize) -> Option<usize> {
        // Of several subschemas that ask for one object, only the first is served.
        let mut objects = wanted.chunk_by(|a, b| a.0 == b.0).map(|asking| asking[0]);
        objects.try_fold(0, |total, (object, defaults)| {
            let missing = defaults
                .iter()
                .filter(|(key, _)| !self.node(object).get(*key).exists());
            let total = total + missing.map(|(_, value)| value.size()).sum::<usize>();
            (total <= most).then_some(total)
        })
    }

    /// The memory that a copy of it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.tokens)
            + size_of_val(self.long_numbers)
            + self.builder.buffers.scratch.len()
    }

    /// Gives `look` a copy in which each object of `wanted` has its missing defaults.
    /// `wanted` is sorted by token, and adds `added` tokens.
    /// The copy is refused if it grows past the size limit.
    pub(crate) fn copy_with<T>(
        &self,
        wanted: &[(usize, Defaults)],
        added: usize,
        look: impl FnOnce(&Tape, &Origins) -> T,
    ) -> T {
        let mut buffers = Buffers::borrow();
        let mut copier = Copier {
            original: self,
            out: self
                .builder
                .sibling(&mut buffers, self.tokens.len() + added),
            wanted,
            insertions: Vec::new(),
        };
        copier.copy(0);
        look(&Tape::new(&copier.out), &Origins(copier.insertions))
    }
}

struct Copier<'c> {
    original: &'c Tape<'c>,
    out: Builder<'c>,
    /// The objects that are still to come.
    wanted: &'c [(usize, Defaults)],
    insertions: Vec<Insertion>,
}

impl Copier<'_> {
    fn copy(&mut self, index: usize) {
        let tokens = self.original.tokens;
        let token = &tokens[index];
        let end = index + token.size();
        if self.wanted.first().is_none_or(|(next, _)| *next >= end) {
            // Tokens hold sizes and no indices, so they can move as they are.
            self.out.push(token.clone());
            self.out
                .buffers
                .tokens
                .extend_from_slice(&tokens[index + 1..end]);
            return;
        }
        let own = self
            .wanted
            .iter()
            .take_while(|(object, _)| *object == index);
        let (own, later) = self.wanted.split_at(own.count());
        self.wanted = later;

        let key = Key::new(token.key_word(), token.key());
        let Some(open) = self.out.open(token.kind, key) else {
            return;
        };
        let mut child = index + 1;
        while child < end {
            self.copy(child);
            child += tokens[child].size();
        }
        // If several subschemas ask, the others do so again on the copy.
        if let Some((_, defaults)) = own.first() {
            self.fill(index, defaults);
        }
        self.out.close(open);
    }

    fn fill(&mut self, object: usize, defaults: Defaults) {
        for &(key, value) in defaults {
            if !self.original.node(object).get(key).exists() && self.out.has_room(0) {
                let start = self.out.buffers.tokens.len();
                value.write(self.out.key(key));
                let end = self.out.buffers.tokens.len();
                let total = self.insertions.last().map_or(0, |it| it.total) + end - start;
                self.insertions.push(Insertion {
                    start,
                    end,
                    total,
                    object,
                    key,
                });
            }
        }
    }
}

impl<'b> Builder<'b> {
    /// A builder without tokens, with room for `tokens` and with the strings and numbers of this one.
    pub(super) fn sibling(&self, buffers: &'b mut BorrowedBuffers, tokens: usize) -> Self {
        let buffers = buffers.get();
        buffers.tokens.reserve_exact(tokens);
        buffers.scratch.push_str(self.buffers.scratch.as_str());
        buffers.long_numbers.clone_from(&self.buffers.long_numbers);
        let mut limits = self.limits;
        // The original has passed this limit, and a default is only as deep as its schema.
        limits.max_depth = usize::MAX;
        Self {
            buffers,
            limits,
            container: usize::MAX,
            count: 0,
            kinds: 0,
            depth: 0,
            refusal: None,
            printing: Printing::Nothing,
            ..*self
        }
    }
}
