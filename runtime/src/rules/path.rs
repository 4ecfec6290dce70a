//! The paths of rules: JSON Pointers that may have `*`, with each key as a [`Word`].

use crate::tape::{Node, Word, kind};

/// One segment of a [`Path`].
#[derive(Debug, Clone, Copy)]
pub enum Segment {
    /// A member.
    Key(Word),
    /// An item, or the member whose key is the same digits.
    Index(usize, Word),
    /// Every item or member.
    Each,
}

/// The way from a rule's place to some values.
pub type Path = &'static [Segment];

impl Segment {
    /// The key of the member that it leads to, unless it is `*`.
    fn word(self) -> Option<Word> {
        match self {
            Self::Key(word) | Self::Index(_, word) => Some(word),
            Self::Each => None,
        }
    }

    #[inline]
    fn take(self, from: Node) -> Node {
        match self {
            Self::Index(position, _) if from.has(kind::ARRAY) => {
                from.items().nth(position).unwrap_or(from.absent())
            }
            Self::Key(word) | Self::Index(_, word) => from.get(word),
            Self::Each => from.absent(),
        }
    }
}

/// The one value that a path without `*` leads to.
#[inline]
pub(super) fn follow(from: Node, path: Path) -> Node {
    path.iter().fold(from, |node, segment| segment.take(node))
}

/// The last value that exists on the way, up to the first `*`, and the key that it lacks, if it is an object.
pub(super) fn nearest(from: Node, path: Path) -> (Node, Option<Word>) {
    let mut node = from;
    for segment in path {
        let next = segment.take(node);
        if !next.exists() {
            return (node, segment.word().filter(|_| node.has(kind::OBJECT)));
        }
        node = next;
    }
    (node, None)
}

/// Calls `visit` with each place that `path` leads to, absent or not, and the last value that exists on its way.
pub(super) fn places<'a>(from: Node<'a>, path: Path, visit: &mut impl FnMut(Node<'a>, Node<'a>)) {
    let mut node = from;
    let mut holder = from;
    for (taken, segment) in path.iter().enumerate() {
        if matches!(segment, Segment::Each) {
            let rest = &path[taken + 1..];
            return node.children().for_each(|child| places(child, rest, visit));
        }
        node = segment.take(node);
        if node.exists() {
            holder = node;
        }
    }
    visit(node, holder);
}

/// Calls `visit` with each value that `path` leads to.
#[inline]
pub(super) fn values<'a>(from: Node<'a>, path: Path, mut visit: impl FnMut(Node<'a>)) {
    places(from, path, &mut |node, _| {
        if node.exists() {
            visit(node);
        }
    });
}

/// The path as it was written.
pub(super) fn spelled(path: Path, on_tape: Node) -> String {
    let spelling = |segment: &Segment| segment.word().map_or("*", |word| on_tape.spelling(word));
    path.iter()
        .map(|segment| crate::pointer::pointer_to("", spelling(segment)))
        .collect()
}

/// What a message calls the path `to` from `start`, which is a rule's `place` or the context.
pub(super) fn described(place: Node, start: Node, to: Path) -> String {
    let path = spelled(to, start);
    match (is_in_context(place, start), path.as_str()) {
        (true, "") => "the context".to_owned(),
        (true, _) => format!("the context's {path}"),
        (false, "") => "the enclosing value".to_owned(),
        (false, _) => path,
    }
}

/// Whether `value` stands in the context, and not in the document that has the rule's `place`.
pub(super) fn is_in_context(place: Node, value: Node) -> bool {
    !std::ptr::addr_eq(place.tape, value.tape)
}
