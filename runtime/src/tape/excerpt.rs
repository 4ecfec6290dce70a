//! Makes a document of less than was read: one value of it, or all but some members.
//!
//! Keys and offsets still point into the text, so a violation keeps its line.

use super::buffers::Buffers;
use super::builder::Builder;
use super::filled::Tape;
use super::node::Node;
use super::token::kind;

impl Tape<'_> {
    /// Whether any value is null.
    pub(crate) fn has_null(&self) -> bool {
        self.tokens.iter().any(|token| token.kind == kind::NULL)
    }
}

impl Builder<'_> {
    /// Takes out the members whose tokens are `members`, which rise.
    pub(crate) fn remove(&mut self, members: &[usize]) {
        if members.is_empty() {
            return;
        }
        let mut is_kept = vec![true; self.buffers.tokens.len()];
        self.buffers.shrink(0, members, &mut is_kept);
        self.buffers.retain(&is_kept);
    }
}

impl Node<'_> {
    /// Gives `look` this value as the root of a tape of its own, after `edit` has changed that.
    pub(crate) fn excerpt<T>(
        self,
        edit: impl FnOnce(&mut Builder),
        look: impl FnOnce(Node) -> T,
    ) -> T {
        let own = self.tokens();
        let from = &*self.tape.builder.buffers;
        let mut buffers = Buffers::borrow();
        let mut copy = self.tape.builder.sibling(&mut buffers, own.len());
        let to = &mut *copy.buffers;
        to.tokens.extend_from_slice(&from.tokens[own.clone()]);
        to.offsets
            .extend_from_slice(from.offsets.get(own.clone()).unwrap_or_default());
        let [first, end] =
            [own.start, own.end].map(|token| from.escaped_keys.partition_point(|it| it.0 < token));
        let escaped = from.escaped_keys[first..end].iter();
        to.escaped_keys
            .extend(escaped.map(|&(token, offset)| (token - own.start, offset)));
        edit(&mut copy);
        look(Tape::new(&copy).node(0))
    }
}

impl Buffers {
    /// Gives the container at `index` the size that it has without `members`, and returns that.
    /// It clears their entries in `is_kept`.
    fn shrink(&mut self, index: usize, members: &[usize], is_kept: &mut [bool]) -> usize {
        let end = index + self.tokens[index].size();
        let next = members.partition_point(|member| *member <= index);
        if members.get(next).is_none_or(|member| *member >= end) {
            return end - index;
        }
        let (mut size, mut count, mut kinds) = (1, 0, 0);
        let mut child = index + 1;
        while child < end {
            let after = child + self.tokens[child].size();
            if members.binary_search(&child).is_ok() {
                is_kept[child..after].fill(false);
            } else {
                size += self.shrink(child, members, is_kept);
                count += 1;
                kinds |= self.tokens[child].kind;
            }
            child = after;
        }
        self.tokens[index].replace_halves(size, count);
        self.tokens[index].replace_kinds(kinds);
        size
    }

    /// Keeps the tokens that `is_kept` marks, and what is noted by their positions.
    fn retain(&mut self, is_kept: &[bool]) {
        fn retain<T>(list: &mut Vec<T>, is_kept: &[bool]) {
            let mut is_kept = is_kept.iter();
            list.retain(|_| is_kept.next() == Some(&true));
        }
        retain(&mut self.tokens, is_kept);
        retain(&mut self.offsets, is_kept);
        let gone: Vec<_> = (0..is_kept.len()).filter(|it| !is_kept[*it]).collect();
        let renumber = |token: &mut usize| {
            let before = gone.binary_search(token).err();
            before.inspect(|before| *token -= before).is_some()
        };
        self.escaped_keys.retain_mut(|it| renumber(&mut it.0));
        self.variants.retain_mut(|it| renumber(&mut it.0));
    }
}
