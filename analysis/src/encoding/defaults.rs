//! Lets a formula see the defaults that are filled in before a document is checked.
//!
//! The formula of a node is about a value that has its defaults. [`Encoding::accepted`] rewrites
//! it for the value as it is written: "has `a`" becomes true where `a` has a default, and a demand
//! that the default fails becomes a demand for `a` too. The *holders* of a value are the nodes
//! that are sure to apply to it, and so to fill it.

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use schemabind::Value;
use schemabind_model::graph::{Edge, Graph, Kinds, Node, NodeId};

use super::{Encoding, Form, Side, Site};
use crate::document::as_document;
use crate::logic::{Formula, Term};

/// Recursive schemas can have exponentially many sets of holders, so the rewriting has a limit.
const MOST_REWRITTEN: usize = 2_000_000;

#[derive(Default)]
pub struct Defaults {
    /// For each graph and node, whether a default stands in or under it.
    has_any: Vec<Vec<bool>>,
    /// The rewritten terms, by their number and the classes of their holders.
    rewritten: HashMap<(usize, Vec<usize>), Formula>,
    /// The new slots that have no meaning yet, each with what it is to be rewritten from.
    unfilled: Vec<(Formula, Formula, Holders)>,
}

#[derive(Clone)]
struct Holders {
    side: Side,
    ids: Vec<NodeId>,
}

impl Defaults {
    pub fn new(graphs: &[&Graph]) -> Self {
        let has_any = |graph: &&Graph| {
            graph.reaching(
                graph
                    .ids()
                    .filter(|id| !graph[*id].filled_defaults.is_empty()),
            )
        };
        Self {
            has_any: graphs.iter().map(has_any).collect(),
            ..Self::default()
        }
    }
}

/// Whether it is plain from the shape of a value alone that the subschema at `edge` fills it.
fn is_sure(graph: &Graph, node: &Node, edge: Edge) -> bool {
    let is_scalar = |id: &NodeId| !graph[*id].kinds.meets(Kinds::ARRAY | Kinds::OBJECT);
    let is_only =
        |branches: &[NodeId]| branches.iter().filter(|id| !is_scalar(id)).nth(1).is_none();
    match edge {
        Edge::Reference | Edge::AllOf(_) | Edge::Property(_) => true,
        Edge::AnyOf(_) => is_only(&node.any_of),
        Edge::OneOf(_) => is_only(&node.one_of),
        Edge::Items => node.prefix_items.is_empty(),
        Edge::AdditionalProperties => node.pattern_properties.is_empty(),
        _ => false,
    }
}

/// For each node, whether formulas may miss what a default in it does.
pub fn with_unseen_defaults(graph: &Graph) -> Vec<bool> {
    graph.reachable(graph.nodes.iter().flat_map(|node| {
        // No formula says that two items become equal by their defaults.
        let is_seen = |edge| is_sure(graph, node, edge) && !node.unique_items;
        node.edges()
            .filter(move |(edge, _)| !is_seen(*edge))
            .map(|(_, id)| id)
    }))
}

impl<'g> Encoding<'g> {
    /// The documents that a node accepts once it has filled in its defaults, rules aside.
    pub fn accepted(&mut self, site: Site, form: Form) -> Formula {
        let formula = self.formula(site, form);
        let formula = self.rewritten(formula, &self.holders(site.side, [site.id]));
        while let Some((slot, meaning, holders)) = self.defaults.unfilled.pop() {
            let meaning = self.rewritten(meaning, &holders);
            self.logic().fill(slot, meaning);
        }
        formula
    }

    /// Whether [`Self::accepted`] has had to leave defaults out, so that its formulas prove nothing.
    pub fn has_missed_defaults(&self) -> bool {
        self.defaults.rewritten.len() >= MOST_REWRITTEN
    }

    /// `document` with the defaults that [`Self::accepted`] sees.
    pub fn filled(&self, site: Site, document: &Value) -> Value {
        self.filled_by(&self.holders(site.side, [site.id]), document.clone())
    }

    fn filled_by(&self, holders: &Holders, value: Value) -> Value {
        match value {
            _ if holders.ids.is_empty() => value,
            Value::Array(items) => {
                let holders = self.of_items(holders);
                items
                    .into_iter()
                    .map(|it| self.filled_by(&holders, it))
                    .collect()
            }
            Value::Object(mut members) => {
                for (name, default) in self.defaults_of(holders) {
                    if !members.contains_key(name) {
                        members.insert(name, default);
                    }
                }
                let fill = |(key, member): (&str, &Value)| {
                    let holders = self.of_member(holders, Some(key));
                    (key.to_owned(), self.filled_by(&holders, member.clone()))
                };
                members.iter().map(fill).collect()
            }
            _ => value,
        }
    }

    /// `starts` and what is sure to apply with them, without the nodes that lead to no default.
    fn holders(&self, side: Side, starts: impl IntoIterator<Item = NodeId>) -> Holders {
        let graph = self.graphs[side as usize];
        let has_any = |id: &NodeId| self.defaults.has_any[side as usize][id.0];
        let mut ids: IndexSet<_> = starts.into_iter().filter(has_any).collect();
        let mut next = 0;
        while let Some(&id) = ids.get_index(next) {
            let edges = graph[id].edges();
            let edges = edges.filter(|(it, _)| it.is_in_place() && is_sure(graph, &graph[id], *it));
            ids.extend(edges.map(|(_, id)| id).filter(has_any));
            next += 1;
        }
        let ids = ids.into_iter().collect();
        Holders { side, ids }
    }

    fn nodes_of<'h>(&'h self, holders: &'h Holders) -> impl Iterator<Item = &'h Node> {
        (holders.ids.iter()).map(|id| &self.graphs[holders.side as usize][*id])
    }

    fn of_items(&self, holders: &Holders) -> Holders {
        let nodes = self
            .nodes_of(holders)
            .filter(|it| it.prefix_items.is_empty());
        self.holders(holders.side, nodes.filter_map(|it| it.items))
    }

    /// The holders of the member `name`, or of one that no holder declares.
    fn of_member(&self, holders: &Holders, name: Option<&str>) -> Holders {
        let subschemas = self.nodes_of(holders).filter_map(|node| {
            let other = (node.additional_properties).filter(|_| node.pattern_properties.is_empty());
            name.and_then(|it| node.properties.get(it).copied())
                .or(other)
        });
        self.holders(holders.side, subschemas)
    }

    /// Of two defaults for one property, the outer one is filled in.
    fn defaults_of(&self, holders: &Holders) -> IndexMap<&'g str, Value> {
        let graph = self.graphs[holders.side as usize];
        let mut defaults = IndexMap::new();
        for (name, value) in holders
            .ids
            .iter()
            .flat_map(|id| &graph[*id].filled_defaults)
        {
            defaults
                .entry(name.as_str())
                .or_insert_with(|| as_document(value));
        }
        defaults
    }

    fn rewritten(&mut self, formula: Formula, holders: &Holders) -> Formula {
        if holders.ids.is_empty() || self.has_missed_defaults() {
            return formula;
        }
        let side = holders.side;
        let classes = holders.ids.iter().map(|&id| self.class(Site { side, id }));
        let key = (formula.index(), classes.collect());
        let known = self.defaults.rewritten.get(&key).copied();
        let affirmed = known.unwrap_or_else(|| {
            let affirmed = self.rewritten_term(formula.signed(formula.affirms()), holders);
            self.defaults.rewritten.insert(key, affirmed);
            affirmed
        });
        affirmed.signed(formula.affirms())
    }

    fn rewritten_term(&mut self, formula: Formula, holders: &Holders) -> Formula {
        let has_default = |name: &str| {
            self.nodes_of(holders)
                .any(|it| it.filled_defaults.contains_key(name))
        };
        match self.solver.logic.term(formula).clone() {
            Term::All(parts) => {
                let parts = Vec::from_iter(parts.iter().map(|it| self.rewritten(*it, holders)));
                self.logic().all(parts)
            }
            Term::Slot(number) => {
                let (slot, meaning) = (self.logic().slot(), self.logic().meaning(number));
                self.defaults
                    .unfilled
                    .push((slot, meaning, holders.clone()));
                slot
            }
            Term::Item(position, of) => {
                let of = self.rewritten(of, &self.of_items(holders));
                self.logic().atom(Term::Item(position, of))
            }
            Term::Count { from, least, of } => {
                let of = self.rewritten(of, &self.of_items(holders));
                self.logic().atom(Term::Count { from, least, of })
            }
            Term::Has(name) if has_default(&name) => self.logic().kind(Kinds::OBJECT),
            Term::Member(name, of) => self.member(&name, of, holders),
            Term::Every { keys, values } => self.every(keys, values, holders),
            Term::MinProperties(least) => self.at_least(least, holders),
            _ => formula,
        }
    }

    /// The member `name` satisfies `of`, be it written or filled in.
    fn member(&mut self, name: &str, of: Formula, holders: &Holders) -> Formula {
        let inner = self.of_member(holders, Some(name));
        let default = self
            .nodes_of(holders)
            .find_map(|it| it.filled_defaults.get(name));
        let default = default.map(|it| self.filled_by(&inner, as_document(it)));
        let may_be_missing = default.is_none_or(|it| self.solver.logic.holds(of, &it));
        let of = self.rewritten(of, &inner);
        let mut parts = vec![self.logic().atom(Term::Member(name.into(), of))];
        parts.extend((!may_be_missing).then(|| self.logic().atom(Term::Has(name.into()))));
        self.logic().all(parts)
    }

    /// Each declared property has holders of its own, so it is taken out of `keys`.
    fn every(&mut self, keys: Formula, values: Formula, holders: &Holders) -> Formula {
        let nodes = self.nodes_of(holders);
        let names = nodes.flat_map(|it| it.properties.keys().chain(it.filled_defaults.keys()));
        let names = names.filter(|name| self.solver.logic.holds_for_key(keys, name));
        let names: IndexSet<_> = names.cloned().collect();
        let mut parts = Vec::from_iter(names.iter().map(|it| self.member(it, values, holders)));
        let named = self.logic().named(&names);
        let keys = self.logic().all([keys, !named]);
        let values = self.rewritten(values, &self.of_member(holders, None));
        parts.push(self.logic().atom(Term::Every { keys, values }));
        self.logic().all(parts)
    }

    /// The object has `least` members once its defaults are filled in.
    fn at_least(&mut self, least: u64, holders: &Holders) -> Formula {
        let names: Vec<_> = self.defaults_of(holders).into_keys().collect();
        let logic = self.logic();
        // For each count, whether at least so many of the defaults so far are missing.
        let mut missing = vec![Formula::TRUE];
        for name in names {
            let lacks = !logic.atom(Term::Has(name.into()));
            if (missing.len() as u64) <= least {
                missing.push(Formula::FALSE);
            }
            for count in (1..missing.len()).rev() {
                let one_more = logic.all([missing[count - 1], lacks]);
                missing[count] = logic.any([missing[count], one_more]);
            }
        }
        let cases = missing.into_iter().zip(0..).map(|(missing, count)| {
            let written = logic.atom(Term::MinProperties(least - count));
            logic.all([missing, written])
        });
        let cases: Vec<_> = cases.collect();
        logic.any(cases)
    }
}
