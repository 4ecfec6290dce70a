//! Pairs the items of an `allOf`, `anyOf` or `oneOf`, which an edit may have reordered.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use crate::encoding::{Encoding, Form, Site};

/// Beyond so many changed branches in one list, they are paired in order.
const MOST_COMPARED: usize = 64;

/// Takes out of an old and a new list the branches that are the same, then those that are most alike.
pub fn take_pairs(encoding: &mut Encoding, lists: &mut [Vec<Site>; 2]) -> Vec<[Site; 2]> {
    let mut pairs = same(encoding, lists);
    remove(lists, &pairs);
    let alike = most_alike(encoding, lists);
    remove(lists, &alike);
    pairs.extend(alike);
    pairs
}

fn remove(lists: &mut [Vec<Site>; 2], pairs: &[[Site; 2]]) {
    let taken: HashSet<_> = pairs.iter().flatten().collect();
    for list in lists {
        list.retain(|site| !taken.contains(site));
    }
}

fn same(encoding: &Encoding, [old, new]: &[Vec<Site>; 2]) -> Vec<[Site; 2]> {
    let mut by_class = HashMap::<_, Vec<_>>::default();
    // They are stacked in reverse, so that equal branches are paired in their order.
    for site in old.iter().rev() {
        let class = encoding.class(*site);
        by_class.entry(class).or_default().push(*site);
    }
    let pair = |site: &Site| Some([by_class.get_mut(&encoding.class(*site))?.pop()?, *site]);
    new.iter().filter_map(pair).collect()
}

fn most_alike(encoding: &mut Encoding, [old, new]: &[Vec<Site>; 2]) -> Vec<[Site; 2]> {
    // The pairs in order come first, and the sort is stable, so they win a tie.
    let mut candidates: Vec<_> = old.iter().zip(new).map(|(old, new)| [*old, *new]).collect();
    if old.len().max(new.len()) <= MOST_COMPARED {
        for old in old {
            candidates.extend(new.iter().map(|new| [*old, *new]));
        }
        candidates.sort_by_cached_key(|pair| Reverse(likeness(encoding, *pair)));
    }
    let mut taken = HashSet::default();
    candidates.retain(|pair| {
        let is_free = !pair.iter().any(|site| taken.contains(site));
        if is_free {
            taken.extend(*pair);
        }
        is_free
    });
    candidates
}

/// Whether two branches refer to the same definition, and how many keywords they share.
fn likeness(encoding: &mut Encoding, pair: [Site; 2]) -> (bool, usize) {
    let targets = pair.map(|site| encoding.forwarded(site));
    let [old_place, new_place] = targets.map(|site| &encoding.node(site).place.pointer);
    let is_same_definition = targets[0] != pair[0] && old_place == new_place;
    let [old, new] = targets.map(|site| encoding.clauses(site, Form::Original));
    let known: HashSet<_> = old.iter().map(|clause| clause.formula).collect();
    let shared = new.iter().filter(|clause| known.contains(&clause.formula));
    (is_same_definition, shared.count())
}
