//! Finds, for each value of a document, the value that it replaces in an update.
//!
//! Members are paired by their names, and items by the keys of their list. The items of a list
//! without keys have no partners, since a position says nothing about which item is which.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::keys::{digest_keys, same_keys};
use super::path::Path;
use crate::check::Unchanged;
use crate::tape::{Node, Spot, kind};

/// Values are named by the position of their token on their tape.
#[derive(Default)]
pub(super) struct Pairing {
    list_keys: HashMap<usize, &'static [Path], RandomState>,
    partners: HashMap<usize, usize, RandomState>,
    unchanged: Unchanged,
}

impl Pairing {
    /// Notes the keys of a list. Where several rules give some, the first counts.
    pub fn key_list(&mut self, list: Node, by: &'static [Path]) {
        self.list_keys.entry(list.spot().token).or_insert(by);
    }

    /// Pairs all values of two documents, and returns those that equal their partners.
    pub fn pair_documents(&mut self, new: Node, old: Node) -> Unchanged {
        self.pair(new, old);
        std::mem::take(&mut self.unchanged)
    }

    /// Pairs `new` with `old`, and then all that is inside them. Returns whether they are equal.
    fn pair(&mut self, new: Node, old: Node) -> bool {
        self.partners.insert(new.spot().token, old.spot().token);
        let before = self.unchanged.0.len();
        let is_as_long = new.kind() == old.kind() && new.len() == old.len();
        let is_equal = match self.list_keys.get(&new.spot().token).copied() {
            _ if new.has(kind::OBJECT) => self.pair_members(new, old) && is_as_long,
            // The items of a set are their own keys. To the server, such a list changes as a whole.
            Some(by @ [[]]) => {
                self.pair_items(new, old, by);
                self.unchanged.0.truncate(before);
                new.same(old, false)
            }
            Some(by) => self.pair_items(new, old, by) && is_as_long,
            None => new.same(old, false),
        };
        // The server has no schema for a resource's metadata, and so never finds a whole resource equal.
        let is_resource = || new.members().any(|it| it.key() == "metadata");
        if is_equal && !(new.spot().token == 0 && is_resource()) {
            self.unchanged.0.truncate(before);
            self.unchanged.0.push(new.tokens());
        }
        is_equal
    }

    /// Returns whether each member of `new` has a partner that it equals.
    fn pair_members(&mut self, new: Node, old: Node) -> bool {
        let old_members: HashMap<_, _, RandomState> =
            old.members().map(|member| (member.key(), member)).collect();
        let mut are_equal = true;
        for member in new.members() {
            let partner = old_members.get(member.key());
            are_equal &= partner.is_some_and(|partner| self.pair(member, *partner));
        }
        are_equal
    }

    /// The same for the items of a list with the keys `by`.
    fn pair_items(&mut self, new: Node, old: Node, by: &[Path]) -> bool {
        let hasher = RandomState::default();
        let digest = |item: &Node| digest_keys(*item, by, &hasher);
        let mut old_items = HashTable::with_capacity(old.len());
        // The old document is not checked, so it may repeat a key. The first item counts.
        for item in old.items() {
            old_items
                .entry(digest(&item), |known| same_keys(*known, item, by), digest)
                .or_insert(item);
        }
        let mut are_equal = true;
        for item in new.items() {
            let partner = old_items.find(digest(&item), |known| same_keys(*known, item, by));
            are_equal &= partner.is_some_and(|partner| self.pair(item, *partner));
        }
        are_equal
    }

    /// The partner of a value of the new document. A key has none.
    pub fn partner(&self, new: Node) -> Option<usize> {
        let Spot { token, is_key } = new.spot();
        self.partners.get(&token).copied().filter(|_| !is_key)
    }
}
