//! Keeps passwords and `writeOnly` values out of messages.
//!
//! The keyword that fails may stand far from the one that calls the value secret, as in another
//! item of `allOf`. So secrecy goes by the value's place in the document: when a message is made,
//! the way from the root to the value is followed through a table.

use std::collections::BTreeSet;

use crate::tape::{Node, SecretLink, Secrets, SecretsRoot, Spot, Word, kind};

impl<'a> Node<'a> {
    /// Says that the subschemas `entries` of `table` apply to this value. It always holds.
    #[inline]
    pub fn has_secrets(self, table: Secrets, entries: &'static [usize]) -> bool {
        // A `function` rule tries the check of its argument's type on a part of the document.
        // That must not replace what is known about the whole.
        if self.is_reporting() {
            let token = self.spot().token;
            self.tape.progress.secrets.set(Some(SecretsRoot {
                table,
                entries,
                token,
            }));
        }
        true
    }

    /// Whether a message must not show this value. A key never is secret, since the pointer shows it.
    pub fn is_secret(self) -> bool {
        let Spot { token, is_key } = self.spot();
        let Some(root) = self.tape.progress.secrets.get().filter(|_| !is_key) else {
            return false;
        };
        // In a `Vec` of a generated type, each item is a root. They all stand at one depth.
        let mut way = self.way_to(token).skip(self.way_to(root.token).count());
        let mut applying = BTreeSet::from_iter(root.entries.iter().copied());
        // Each round follows the links that stay on one value, and gathers those to its child on the way.
        loop {
            let step = way.next();
            let mut pending = Vec::from_iter(applying.iter().copied());
            let mut inner = BTreeSet::new();
            while let Some(entry) = pending.pop() {
                for link in root.table[entry] {
                    match *link {
                        SecretLink::Secret => return true,
                        SecretLink::InPlace(to) => {
                            pending.extend(applying.insert(to).then_some(to))
                        }
                        link => inner.extend(step.and_then(|step| link.through(step))),
                    }
                }
            }
            if inner.is_empty() {
                return false;
            }
            applying = inner;
        }
    }

    /// Whether it is secret, or is a container in a document that has secrets.
    pub(crate) fn may_hold_secret(self) -> bool {
        self.is_secret() || (self.size() > 1 && self.tape.progress.secrets.get().is_some())
    }

    /// The children that lead from the root of the document to `token`.
    fn way_to(self, token: usize) -> impl Iterator<Item = Child> + use<'a> {
        let mut here = self.tape.node(0);
        std::iter::from_fn(move || {
            let holds_token = |child: &Node| child.tokens().contains(&token);
            let (position, child) = here
                .children()
                .enumerate()
                .find(|(_, child)| holds_token(child))?;
            let is_item = std::mem::replace(&mut here, child).has(kind::ARRAY);
            Some(if is_item {
                Child::Item(position)
            } else {
                Child::Member(child.key_word())
            })
        })
    }
}

#[derive(Clone, Copy)]
enum Child {
    Member(Word),
    Item(usize),
}

impl SecretLink {
    /// The entry that applies to `child` by this link.
    fn through(self, child: Child) -> Option<usize> {
        match (self, child) {
            (Self::Member(name, to), Child::Member(key)) if key == name => Some(to),
            (Self::OtherMembers(declared, to), Child::Member(key)) if !declared.contains(&key) => {
                Some(to)
            }
            (Self::Item(only, to), Child::Item(position)) if position == only => Some(to),
            (Self::ItemsFrom(first, to), Child::Item(position)) if position >= first => Some(to),
            _ => None,
        }
    }
}
