//! Pairs the subschemas of two versions, and lists the keywords that differ.
//!
//! The pairs word the findings and match the rules. No verdict on documents rests on them.

mod branches;

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use schemabind_model::graph::{Graph, Node, NodeId};

use super::documents::annotations_as_text;
use crate::encoding::{Clause, Encoding, Form, Part, Side, Site, classes, forwarding};
use branches::take_pairs;

/// A part that only one of two paired nodes has, or that they have with different values.
pub struct Edit {
    /// The old node and the new.
    pub sites: [Site; 2],
    pub part: Part,
    /// Whether the old node has the part, and whether the new one does.
    pub present: [bool; 2],
}

/// Two paired subschemas, and the paired nodes that hold them under the same keyword.
pub struct PairedEdge {
    pub parents: [Site; 2],
    pub keyword: &'static str,
    pub children: [Site; 2],
}

/// What tells subschemas apart beyond their formulas: their rules and their annotations.
#[derive(Default)]
pub struct Notable {
    /// For each version and node, whether a rule stands in or under it.
    has_rules: [Vec<bool>; 2],
    /// For each version and node, its own annotations as text.
    annotations: [Vec<String>; 2],
    /// Classes for which those count too.
    classes: Vec<Vec<usize>>,
}

impl Notable {
    pub fn new(old: &Graph, new: &Graph) -> Self {
        let graphs = [old, new];
        let annotations = graphs
            .map(|graph| Vec::from_iter(graph.ids().map(|id| annotations_as_text(graph, id))));
        Self {
            has_rules: graphs
                .map(|graph| graph.reaching(graph.ids().filter(|id| !graph[*id].rules.is_empty()))),
            classes: classes(&graphs, |graph, id| &annotations[graph][id.0]),
            annotations,
        }
    }

    /// Whether a comparison of an old and a new node could find anything.
    pub fn may_differ(&self, encoding: &Encoding, sites @ [old, new]: [Site; 2]) -> bool {
        let class = |site: Site| self.classes.get(site.side as usize)?.get(site.id.0);
        let has_rules = |site: Site| self.has_rules[site.side].get(site.id.0) == Some(&true);
        !encoding.same(old, new) || class(old) != class(new) || sites.into_iter().any(has_rules)
    }

    fn differ_in_annotations(&self, sites: [Site; 2]) -> bool {
        let [old, new] = sites.map(|site| self.annotations[site.side].get(site.id.0));
        old != new
    }
}

/// Every pair in it has the old node first.
#[derive(Default)]
pub struct Alignment {
    /// The nodes that stand in the same place, before references are followed.
    pub pairs: Vec<[Site; 2]>,
    /// Those among them whose annotations differ.
    pub annotated: IndexSet<[Site; 2]>,
    /// How the subschemas among those pairs hang under their parents.
    pub edges: Vec<PairedEdge>,
    pub edits: Vec<Edit>,
    /// The subschemas without a partner, apart from those of properties. They apply to values that
    /// the other version describes in some other way.
    pub unpaired: HashSet<Site>,
    partners: HashMap<Site, Vec<Site>>,
}

impl Alignment {
    /// Starts from the pairs `roots`, and goes down wherever two nodes may differ.
    pub fn new(encoding: &mut Encoding, roots: Vec<[Site; 2]>, notable: &Notable) -> Self {
        let mut alignment = Self::default();
        let mut pending = roots;
        let mut seen = HashSet::default();
        while let Some(pair) = pending.pop() {
            let targets = pair.map(|site| encoding.forwarded(site));
            // Each node on the way through the references is a partner of the other side's target.
            for site in pair {
                for id in forwarding(encoding.graph(site), site.id) {
                    let partners = alignment.partners.entry(site.to(id)).or_default();
                    partners.push(targets[site.side.other()]);
                }
            }
            alignment.pairs.push(pair);
            if notable.differ_in_annotations(pair) {
                alignment.annotated.insert(pair);
            }
            if notable.may_differ(encoding, targets) && seen.insert(targets) {
                let known = alignment.edges.len();
                alignment.add_keywords(encoding, targets);
                alignment.add_branches(encoding, targets);
                pending.extend(alignment.edges[known..].iter().map(|edge| edge.children));
            }
        }
        alignment
    }

    /// The nodes of the other version that a node was paired with, references followed.
    pub fn partners(&self, site: Site) -> &[Site] {
        self.partners.get(&site).map_or(&[], Vec::as_slice)
    }

    /// Compares two nodes part by part, apart from their lists of subschemas.
    fn add_keywords(&mut self, encoding: &mut Encoding, sites: [Site; 2]) {
        let mut parts = IndexMap::<Part, [Option<Clause>; 2]>::new();
        for site in sites {
            for clause in encoding.clauses(site, Form::Original).iter() {
                parts.entry(clause.part.clone()).or_default()[site.side] = Some(clause.clone());
            }
        }
        parts.retain(|part, _| !matches!(part.keyword, "$ref" | "allOf" | "anyOf" | "oneOf"));
        for (part, clauses) in parts {
            let children = sites.map(|site| {
                let id = subschema(encoding.node(site), clauses[site.side].as_ref()?)?;
                Some(site.to(id))
            });
            let [old, new] = clauses.map(|clause| clause.map(|clause| clause.formula));
            if let [Some(old), Some(new)] = children {
                self.add_edge(sites, part.keyword, [old, new]);
            } else if old != new {
                if part.keyword != "properties" {
                    self.unpaired.extend(children.into_iter().flatten());
                }
                let present = [old.is_some(), new.is_some()];
                self.edits.push(Edit {
                    sites,
                    part,
                    present,
                });
            }
        }
        // `if` demands nothing by itself, so it has no clause.
        let conditions = sites.map(|site| Some(site.to(encoding.node(site).condition?)));
        if let [Some(old), Some(new)] = conditions {
            self.add_edge(sites, "if", [old, new]);
        }
    }

    /// Pairs the subschemas in the lists of two nodes, whatever their order.
    fn add_branches(&mut self, encoding: &mut Encoding, sites: [Site; 2]) {
        let nodes = sites.map(|site| encoding.node(site));
        for (keyword, lists) in [
            ("allOf", nodes.map(|node| node.conjuncts().collect())),
            ("anyOf", nodes.map(|node| node.any_of.clone())),
            ("oneOf", nodes.map(|node| node.one_of.clone())),
        ] {
            let mut left = sites.map(|it| lists[it.side].iter().map(|id| it.to(*id)).collect());
            for children in take_pairs(encoding, &mut left) {
                self.add_edge(sites, keyword, children);
            }
            for site in left.into_iter().flatten() {
                self.edits.push(Edit {
                    sites,
                    part: Part::new(keyword, &[&encoding.node(site).place.pointer]),
                    present: Side::BOTH.map(|side| side == site.side),
                });
                self.unpaired.insert(site);
            }
        }
    }

    fn add_edge(&mut self, parents: [Site; 2], keyword: &'static str, children: [Site; 2]) {
        self.edges.push(PairedEdge {
            parents,
            keyword,
            children,
        });
    }
}

/// The subschema of a clause. One that does more than pass a value on, such as `not`, names no child.
fn subschema(node: &Node, clause: &Clause) -> Option<NodeId> {
    clause.child.or_else(|| {
        let mut edges = node.edges();
        Some(
            edges
                .find(|(edge, _)| edge.keyword() == clause.part.keyword)?
                .1,
        )
    })
}
