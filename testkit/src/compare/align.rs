//! Pairs the subschemas of two versions, and lists the keywords that differ.
//!
//! The pairing only shapes what is said about a change. No verdict on documents rests on it.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use schemabind_model::graph::{Graph, NodeId};

use super::notes::annotated_differently;
use crate::encoding::{Clause, Encoding, Form, Part, Site, forwarded, forwarding};

/// Beyond so many changed branches in one list, they are paired in order.
const MOST_COMPARED: usize = 64;

/// A part that only one of two paired nodes has, or that they have with different values.
pub struct Change {
    /// The old node and the new.
    pub sites: [Site; 2],
    pub part: Part,
    /// Whether the old node has the part, and whether the new one does.
    pub present: [bool; 2],
}

/// For each version and node, whether a rule or a changed annotation stands in or under it.
/// Neither is part of the node's formula.
#[derive(Default)]
pub struct Notable([Vec<bool>; 2]);

impl Notable {
    pub fn new(old: &Graph, new: &Graph) -> Self {
        Self([(old, new), (new, old)].map(|(graph, other)| {
            let ruled = graph.ids().filter(|id| !graph[*id].rules.is_empty());
            graph.reaching(ruled.chain(annotated_differently(graph, other)))
        }))
    }

    pub fn is_under(&self, sites: [Site; 2]) -> bool {
        sites
            .iter()
            .any(|site| self.0[site.side].get(site.id.0) == Some(&true))
    }
}

#[derive(Default)]
pub struct Alignment {
    /// Old and new nodes that apply to the same values, before references are followed.
    pub pairs: Vec<[Site; 2]>,
    pub changes: Vec<Change>,
    /// Subschemas without a partner that apply to values which the other version has too.
    pub overlaid: Vec<Site>,
    partners: HashMap<Site, Vec<Site>>,
}

impl Alignment {
    /// Starts from `roots`, each an old and a new node. Subschemas that accept the same values are
    /// paired further down only where `notable` says so.
    pub fn new(encoding: &mut Encoding, roots: Vec<[Site; 2]>, notable: &Notable) -> Self {
        let mut alignment = Self::default();
        let mut pending = roots;
        let mut seen = HashSet::default();
        while let Some(pair) = pending.pop() {
            let ends = pair.map(|site| site.to(forwarded(encoding.graph(site), site.id)));
            for (site, partner) in [(pair[0], ends[1]), (pair[1], ends[0])] {
                for id in forwarding(encoding.graph(site), site.id) {
                    alignment
                        .partners
                        .entry(site.to(id))
                        .or_default()
                        .push(partner);
                }
            }
            alignment.pairs.push(pair);
            let differs = notable.is_under(ends) || !encoding.same(ends[0], ends[1]);
            if differs && seen.insert(ends) {
                pending.extend(alignment.compare(encoding, ends));
            }
        }
        alignment
    }

    /// The nodes of the other version that a node was paired with, references followed.
    pub fn partners(&self, site: Site) -> &[Site] {
        self.partners.get(&site).map_or(&[], Vec::as_slice)
    }

    /// Records how two nodes differ, and returns their paired subschemas.
    fn compare(&mut self, encoding: &mut Encoding, sites: [Site; 2]) -> Vec<[Site; 2]> {
        let nodes = sites.map(|site| encoding.node(site));
        let both = |ids: [NodeId; 2]| [0, 1].map(|side| sites[side].to(ids[side]));
        let mut parts = IndexMap::<Part, [Option<Clause>; 2]>::new();
        for (side, site) in sites.into_iter().enumerate() {
            for clause in encoding.clauses(site, Form::Original).iter() {
                parts.entry(clause.part.clone()).or_default()[side] = Some(clause.clone());
            }
        }
        let mut pairs = Vec::new();
        for (part, clauses) in parts {
            let children = [0, 1].map(|side| {
                // A keyword that does more than pass a value on has no child in its clause.
                let inner = || {
                    Some(
                        nodes[side]
                            .edges()
                            .find(|(edge, _)| edge.keyword() == part.keyword)?
                            .1,
                    )
                };
                clauses[side]
                    .as_ref()
                    .and_then(|clause| clause.child.or_else(inner))
            });
            let [old, new] = clauses.map(|clause| clause.map(|clause| clause.formula));
            match (part.keyword, children) {
                ("$ref" | "allOf" | "anyOf" | "oneOf", _) => {}
                (_, [Some(old), Some(new)]) => pairs.push(both([old, new])),
                _ if old == new => {}
                (keyword, children) => {
                    let alone = (0..2).filter_map(|side| Some(sites[side].to(children[side]?)));
                    self.overlaid
                        .extend(alone.filter(|_| keyword != "properties"));
                    let present = [old.is_some(), new.is_some()];
                    self.changes.push(Change {
                        sites,
                        part,
                        present,
                    });
                }
            }
        }
        pairs.extend(
            nodes[0]
                .condition
                .zip(nodes[1].condition)
                .map(|ids| both(ids.into())),
        );

        let conjuncts = nodes.map(|node| Vec::from_iter(node.conjuncts()));
        for (keyword, lists) in [
            ("allOf", [&conjuncts[0], &conjuncts[1]]),
            ("anyOf", nodes.map(|node| &node.any_of)),
            ("oneOf", nodes.map(|node| &node.one_of)),
        ] {
            let mut left =
                [0, 1].map(|side| Vec::from_iter(lists[side].iter().map(|id| sites[side].to(*id))));
            pairs.extend(pair_branches(encoding, &mut left));
            for site in left.into_iter().flatten() {
                let pointer = &encoding.node(site).place.pointer;
                let present = [site.side == 0, site.side == 1];
                let part = Part::new(keyword, &[pointer]);
                self.changes.push(Change {
                    sites,
                    part,
                    present,
                });
                self.overlaid.push(site);
            }
        }
        pairs
    }
}

/// Takes out of two lists the branches that are the same, then those that are most alike.
fn pair_branches(encoding: &mut Encoding, [old, new]: &mut [Vec<Site>; 2]) -> Vec<[Site; 2]> {
    let mut by_class = HashMap::<_, Vec<_>>::default();
    for site in old.iter().rev() {
        by_class
            .entry(encoding.class(*site))
            .or_default()
            .push(*site);
    }
    let same = |site: &Site| Some([by_class.get_mut(&encoding.class(*site))?.pop()?, *site]);
    let mut pairs: Vec<_> = new.iter().filter_map(same).collect();
    let mut taken: HashSet<_> = pairs.iter().flatten().copied().collect();
    let left =
        |list: &[Site]| Vec::from_iter(list.iter().filter(|it| !taken.contains(it)).copied());
    let old_left = left(old);
    let new_left = left(new);

    let mut candidates: Vec<_> = old_left
        .iter()
        .zip(&new_left)
        .map(|(old, new)| [*old, *new])
        .collect();
    if old_left.len().max(new_left.len()) <= MOST_COMPARED {
        let with_each = |old: &Site| Vec::from_iter(new_left.iter().map(|new| [*old, *new]));
        candidates.extend(old_left.iter().flat_map(with_each));
        candidates.sort_by_cached_key(|pair| std::cmp::Reverse(likeness(encoding, *pair)));
    }
    for pair in candidates {
        if !pair.iter().any(|site| taken.contains(site)) {
            taken.extend(pair);
            pairs.push(pair);
        }
    }
    old.retain(|site| !taken.contains(site));
    new.retain(|site| !taken.contains(site));
    pairs
}

/// Whether two branches refer to the same definition, and how many keywords they share.
fn likeness(encoding: &mut Encoding, pair: [Site; 2]) -> (bool, usize) {
    let ends = pair.map(|site| site.to(forwarded(encoding.graph(site), site.id)));
    let [old, new] = ends.map(|site| encoding.clauses(site, Form::Original));
    let known: HashSet<_> = old.iter().map(|clause| clause.formula).collect();
    let [old_place, new_place] = ends.map(|site| &encoding.node(site).place.pointer);
    let shared = new.iter().filter(|clause| known.contains(&clause.formula));
    (ends[0] != pair[0] && old_place == new_place, shared.count())
}
