//! Keywords on arrays. Each passes a value of another kind.

use super::At;
use super::messages::counted;
use crate::tape::{Node, first_repeat, kind};

impl Node<'_> {
    /// `minItems`.
    #[inline]
    pub fn min_items(self, limit: u64, at: At) -> bool {
        !self.has(kind::ARRAY)
            || self.len() as u64 >= limit
            || self.wrong_size("minItems", limit, at)
    }

    /// `maxItems`.
    #[inline]
    pub fn max_items(self, limit: u64, at: At) -> bool {
        !self.has(kind::ARRAY)
            || self.len() as u64 <= limit
            || self.wrong_size("maxItems", limit, at)
    }

    #[cold]
    pub(super) fn wrong_size(self, keyword: &'static str, limit: u64, at: At) -> bool {
        self.fail(keyword, at, || {
            let has = if self.has(kind::ARRAY) {
                counted(self.len(), "item", "items")
            } else {
                counted(self.len(), "property", "properties")
            };
            if (self.len() as u64) < limit {
                format!("has {has}; at least {limit} wanted")
            } else {
                format!("has {has}; at most {limit} allowed")
            }
        })
    }

    /// `items`, where every item only has to be of one of `kinds`.
    #[inline]
    pub fn items_are(self, kinds: u8, at: At) -> bool {
        // The tape knows the kinds of an array's items, so none needs a visit.
        self.item_kinds() & !kinds == 0 || self.wrong_items(kinds, at)
    }

    #[cold]
    fn wrong_items(self, kinds: u8, at: At) -> bool {
        self.items().all(|item| item.is(kinds, at))
    }

    /// `prefixItems`.
    #[inline]
    pub fn prefix_items<C: Fn(Node) -> bool>(self, checks: &[C]) -> bool {
        self.items().zip(checks).all(|(item, check)| check(item))
    }

    /// `uniqueItems`.
    #[inline]
    pub fn unique_items(self, at: At) -> bool {
        !self.has(kind::ARRAY) || self.len() < 2 || self.has_no_repeat(at)
    }

    fn has_no_repeat(self, at: At) -> bool {
        let hasher = foldhash::fast::RandomState::default();
        let repeat = first_repeat(
            self.items(),
            self.len(),
            |item| item.digest(&hasher),
            |a, b| a.len() == b.len() && a.same(b, false),
        );
        repeat.is_none_or(|(earlier, repeat)| {
            repeat.fail("uniqueItems", at, || {
                let before = self
                    .items()
                    .take_while(|item| item.spot() != earlier.spot());
                format!("repeats item {}", before.count())
            })
        })
    }

    /// `contains`, with `minContains` and `maxContains`. `has_rules` says whether there are rules under it.
    pub fn contains<C: Fn(Node) -> bool>(
        self,
        check: C,
        least: u64,
        most: u64,
        has_rules: bool,
        at: At,
    ) -> bool {
        let mut found = 0;
        for item in self.items() {
            // Further items matter only to an upper bound, and to their own rules.
            if found >= least && most == u64::MAX && !has_rules {
                break;
            }
            found += u64::from(item.passes(&check) && (!has_rules || item.rules_under(&check)));
        }
        if !self.has(kind::ARRAY) {
            return true;
        }
        let has = || {
            let items = counted(found as usize, "item", "items");
            format!("has {items} that `contains` describes")
        };
        let too_few = || format!("{}; at least {least} wanted", has());
        let too_many = || format!("{}; at most {most} allowed", has());
        (found >= least || self.fail("contains", at, too_few))
            && (found <= most || self.fail("maxContains", at, too_many))
    }
}
