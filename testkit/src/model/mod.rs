//! Schemas as formulas.
//!
//! Besides its exact formula, a schema has two that leave some keywords in [`Doubt`]: an upper one
//! for the documents that may then be valid, and a lower one for those that surely are.

mod classes;
mod clauses;
mod unevaluated;
mod visit;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use schemabind_model::graph::{Graph, Node, NodeId};

pub use classes::{forwarded, forwarding, is_free};
pub use clauses::{Clause, Part};
pub use visit::{Visit, steps};

use crate::logic::{Formula, Logic};
use crate::solve::Solver;

/// A node of one of the model's graphs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    pub side: usize,
    pub id: NodeId,
}

impl Site {
    /// Another node of the same graph.
    pub fn to(self, id: NodeId) -> Self {
        Self { id, ..self }
    }
}

/// Which of a schema's three formulas is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    Exact,
    Upper,
    Lower,
}

impl View {
    /// The view to take under a negation.
    fn flipped(self) -> Self {
        match self {
            Self::Exact => Self::Exact,
            Self::Upper => Self::Lower,
            Self::Lower => Self::Upper,
        }
    }
}

/// A keyword, or a whole node, that may also accept `gain` and may refuse `loss`.
#[derive(Debug, Clone)]
pub struct Doubt {
    pub site: Site,
    pub part: Option<Part>,
    pub gain: Formula,
    pub loss: Formula,
}

/// What has been lowered, by class and view.
#[derive(Default)]
struct Lowered {
    formulas: HashMap<(usize, View), Formula>,
    slots: HashMap<(usize, View), Formula>,
    covers: HashMap<(usize, View), Rc<unevaluated::Covers>>,
    clauses: HashMap<(Site, View), Rc<[Clause]>>,
}

/// One or two graphs, and a solver for questions about them.
pub struct Model<'g> {
    pub solver: Solver,
    graphs: Vec<&'g Graph>,
    classes: Vec<Vec<usize>>,
    parents: HashMap<Site, Vec<NodeId>>,
    exact: Lowered,
    doubted: Lowered,
    doubts: HashMap<Site, Vec<Doubt>>,
    /// The nodes with a doubt in or under them.
    uncertain: HashSet<Site>,
    unfilled: Vec<(Formula, Site, View)>,
}

impl<'g> Model<'g> {
    pub fn new(graphs: Vec<&'g Graph>, seed: u64) -> Self {
        let mut parents = HashMap::<_, Vec<_>>::default();
        for (side, graph) in graphs.iter().enumerate() {
            for parent in graph.ids() {
                for id in graph[parent].children() {
                    parents.entry(Site { side, id }).or_default().push(parent);
                }
            }
        }
        Self {
            solver: Solver::new(seed),
            classes: classes::classes(&graphs),
            graphs,
            parents,
            exact: Lowered::default(),
            doubted: Lowered::default(),
            doubts: HashMap::default(),
            uncertain: HashSet::default(),
            unfilled: Vec::new(),
        }
    }

    pub fn logic(&mut self) -> &mut Logic {
        &mut self.solver.logic
    }

    pub fn graph(&self, site: Site) -> &'g Graph {
        self.graphs[site.side]
    }

    pub fn node(&self, site: Site) -> &'g Node {
        &self.graph(site)[site.id]
    }

    /// Whether two nodes are known to accept the same values.
    pub fn same(&self, one: Site, other: Site) -> bool {
        self.class(one) == self.class(other)
    }

    pub fn class(&self, site: Site) -> usize {
        self.classes[site.side][site.id.0]
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        self.doubted = Lowered::default();
        let mut pending = vec![doubt.site];
        while let Some(site) = pending.pop() {
            if self.uncertain.insert(site) {
                let parents = self.parents.get(&site).into_iter().flatten();
                pending.extend(parents.map(|id| site.to(*id)));
            }
        }
        self.doubts.entry(doubt.site).or_default().push(doubt);
    }

    /// The documents whose validity hangs on the doubts: valid ones, or else invalid ones.
    pub fn hinging(&mut self, root: Site, valid: bool) -> Formula {
        let exact = self.formula(root, View::Exact);
        let other = self.formula(root, if valid { View::Lower } else { View::Upper });
        self.logic()
            .all([exact.signed(valid), other.signed(!valid)])
    }

    pub fn forget_doubts(&mut self) {
        self.doubts.clear();
        self.uncertain.clear();
    }

    pub fn formula(&mut self, site: Site, view: View) -> Formula {
        let formula = self.lower(site, view);
        self.fill_slots();
        formula
    }

    /// The formula of each keyword of a node.
    pub fn clauses(&mut self, site: Site, view: View) -> Rc<[Clause]> {
        let view = self.key(site, view).1;
        if let Some(known) = self.lowered(view).clauses.get(&(site, view)) {
            return known.clone();
        }
        let clauses: Rc<[Clause]> = self.lower_clauses(site, view).into();
        self.fill_slots();
        let lowered = self.lowered(view);
        lowered.clauses.insert((site, view), clauses.clone());
        clauses
    }

    fn fill_slots(&mut self) {
        while let Some((slot, site, view)) = self.unfilled.pop() {
            let meaning = self.lower(site, view);
            self.logic().fill(slot, meaning);
        }
    }

    /// Where no doubt reaches, all views of all nodes of a class are one formula.
    fn key(&self, site: Site, view: View) -> (usize, View) {
        match view != View::Exact && self.uncertain.contains(&site) {
            true => (site.id.0 * self.graphs.len() + site.side, view),
            false => (self.class(site), View::Exact),
        }
    }

    fn lowered(&mut self, view: View) -> &mut Lowered {
        match view {
            View::Exact => &mut self.exact,
            _ => &mut self.doubted,
        }
    }

    fn lower(&mut self, site: Site, view: View) -> Formula {
        let key @ (_, view) = self.key(site, view);
        if let Some(known) = self.lowered(view).formulas.get(&key) {
            return *known;
        }
        let clauses = self.lower_clauses(site, view);
        self.solver.spend(clauses.len());
        let whole = self.logic().all(clauses.iter().map(|it| it.formula));
        let whole = self.in_doubt(site, None, whole, view);
        self.lowered(view).formulas.insert(key, whole);
        whole
    }

    /// The formula of a subschema for an item, a member or a key, which may be its own ancestor.
    fn below(&mut self, site: Site, view: View) -> Formula {
        let key @ (_, view) = self.key(site, view);
        let node = self.node(site.to(forwarded(self.graph(site), site.id)));
        if node.children().is_empty() {
            return self.lower(site, view);
        }
        if let Some(known) = self.lowered(view).slots.get(&key) {
            return *known;
        }
        let slot = self.logic().slot();
        self.lowered(view).slots.insert(key, slot);
        self.unfilled.push((slot, site, view));
        slot
    }

    fn in_doubt(&mut self, site: Site, part: Option<&Part>, sure: Formula, view: View) -> Formula {
        let logic = &mut self.solver.logic;
        let doubts = self.doubts.get(&site).into_iter().flatten();
        let doubts = doubts.filter(|doubt| doubt.part.as_ref() == part);
        doubts.fold(sure, |formula, doubt| match view {
            View::Exact => formula,
            View::Upper => logic.any([formula, doubt.gain]),
            View::Lower => logic.all([formula, !doubt.loss]),
        })
    }
}
