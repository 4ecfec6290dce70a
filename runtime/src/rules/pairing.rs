//! Finds, for each value of a document, the value that it replaces in an update.
//!
//! Members are paired by their names, and items by the keys of their list. The items of a list
//! without keys have no partners, since a position says nothing about which item is which.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::keys::{digest_keys, same_keys};
use super::path::Path;
use crate::tape::{Node, Spot};

/// Values are named by the position of their token on their tape.
#[derive(Default)]
pub(super) struct Pairing {
    list_keys: HashMap<usize, &'static [Path], RandomState>,
    partners: HashMap<usize, usize, RandomState>,
}

impl Pairing {
    /// Notes the keys of a list. Where several rules give some, the first counts.
    pub fn key_list(&mut self, list: Node, by: &'static [Path]) {
        self.list_keys.entry(list.spot().token).or_insert(by);
    }

    /// Pairs `new` with `old`, and then all that is inside them.
    pub fn pair(&mut self, new: Node, old: Node) {
        self.partners.insert(new.spot().token, old.spot().token);
        let old_members: HashMap<_, _, RandomState> =
            old.members().map(|member| (member.key(), member)).collect();
        for member in new.members() {
            if let Some(partner) = old_members.get(member.key()) {
                self.pair(member, *partner);
            }
        }
        if let Some(by) = self.list_keys.get(&new.spot().token) {
            self.pair_items(new, old, by);
        }
    }

    fn pair_items(&mut self, new: Node, old: Node, by: &[Path]) {
        let hasher = RandomState::default();
        let digest = |item: &Node| digest_keys(*item, by, &hasher);
        let mut old_items = HashTable::with_capacity(old.len());
        // The old document is not checked, so it may repeat a key. The first item counts.
        for item in old.items() {
            old_items
                .entry(digest(&item), |known| same_keys(*known, item, by), digest)
                .or_insert(item);
        }
        for item in new.items() {
            if let Some(partner) =
                old_items.find(digest(&item), |known| same_keys(*known, item, by))
            {
                self.pair(item, *partner);
            }
        }
    }

    /// The partner of a value of the new document. A key has none.
    pub fn partner(&self, new: Node) -> Option<usize> {
        let Spot { token, is_key } = new.spot();
        self.partners.get(&token).copied().filter(|_| !is_key)
    }
}
