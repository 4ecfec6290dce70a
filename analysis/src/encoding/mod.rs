//! Schemas as formulas. To *lower* a node is to make its formula.
//!
//! Most questions are asked as in mutation testing. A [`Mutation`] changes what one keyword
//! accepts, and the solver then looks for a document that tells the mutant from the original.
//! So a schema has three formulas, one for each [`Form`].

mod classes;
mod clauses;
mod defaults;
mod mutation;
mod part;
mod site;
mod unevaluated;
mod visit;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use schemabind::Value;
use schemabind_model::bundle::assertions;
use schemabind_model::graph::{Graph, Node, NodeId};

pub use classes::{accepts_anything, classes, forwarded, forwarding};
pub use clauses::Clause;
pub use defaults::with_unseen_defaults;
pub use mutation::{Form, Mutation};
pub use part::Part;
pub use site::{Side, Site};
pub use visit::{Visit, descents};

use crate::document::as_document;
use crate::logic::{Formula, Logic};
use crate::solve::Solver;

/// What has been lowered. A number is a class or a node, as [`Encoding::key`] decides.
#[derive(Default)]
struct Lowered {
    formulas: HashMap<(usize, Form), Formula>,
    /// The slots that stand for subschemas which may be their own ancestors.
    slots: HashMap<(usize, Form), Formula>,
    covers: HashMap<(usize, Form), Rc<unevaluated::Covers>>,
    clauses: HashMap<(Site, Form), Rc<[Clause]>>,
}

/// One or two graphs, and a solver for questions about them.
pub struct Encoding<'g> {
    pub solver: Solver,
    graphs: Vec<&'g Graph>,
    /// For each graph and node, its class: nodes of one class accept the same values.
    classes: Vec<Vec<usize>>,
    parents: HashMap<Site, Vec<NodeId>>,
    /// For each graph and node, whether it stands somewhere under a union.
    in_branch: Vec<Vec<bool>>,
    defaults: defaults::Defaults,
    original: Lowered,
    /// Each new mutation makes all of this out of date.
    mutant: Lowered,
    mutations: HashMap<Site, Vec<Mutation>>,
    /// The nodes with a mutation in or under them.
    affected: HashSet<Site>,
    /// Slots that are in use and have no meaning yet, each with the node that will give it one.
    unfilled: Vec<(Formula, Site, Form)>,
}

impl<'g> Encoding<'g> {
    /// For questions about one schema. The seed chooses the solver's random values.
    pub fn of_graph(graph: &'g Graph, seed: u64) -> Self {
        Self::new(vec![graph], seed)
    }

    pub fn of_versions(old: &'g Graph, new: &'g Graph) -> Self {
        Self::new(vec![old, new], 0)
    }

    fn new(graphs: Vec<&'g Graph>, seed: u64) -> Self {
        let mut parents = HashMap::<_, Vec<_>>::default();
        for (side, graph) in Side::BOTH.into_iter().zip(&graphs) {
            for parent in graph.ids() {
                for id in graph[parent].children() {
                    parents.entry(Site { side, id }).or_default().push(parent);
                }
            }
        }
        let in_branch = |graph: &&Graph| {
            let branches = graph
                .nodes
                .iter()
                .flat_map(|node| node.any_of.iter().chain(&node.one_of));
            graph.reachable(branches.copied())
        };
        Self {
            solver: Solver::new(seed),
            in_branch: graphs.iter().map(in_branch).collect(),
            classes: classes(&graphs, |_, _| ()),
            defaults: defaults::Defaults::new(&graphs),
            graphs,
            parents,
            original: Lowered::default(),
            mutant: Lowered::default(),
            mutations: HashMap::default(),
            affected: HashSet::default(),
            unfilled: Vec::new(),
        }
    }

    pub fn logic(&mut self) -> &mut Logic {
        &mut self.solver.logic
    }

    pub fn graph(&self, site: Site) -> &'g Graph {
        self.graphs[site.side as usize]
    }

    pub fn node(&self, site: Site) -> &'g Node {
        &self.graph(site)[site.id]
    }

    /// The first node on the way from `site` that is more than a reference to another.
    pub fn forwarded(&self, site: Site) -> Site {
        site.to(classes::forwarded(self.graph(site), site.id))
    }

    /// The value of a keyword that holds no subschema, as 2020-12 would write it.
    pub fn assertion(&self, site: Site, keyword: &str) -> Option<Value> {
        let mut all = assertions(self.graph(site), self.node(site));
        Some(as_document(&all.find(|(name, _)| *name == keyword)?.1))
    }

    /// Whether two nodes are known to accept the same values.
    pub fn same(&self, one: Site, other: Site) -> bool {
        self.class(one) == self.class(other)
    }

    pub fn class(&self, site: Site) -> usize {
        self.classes[site.side as usize][site.id.0]
    }

    pub fn is_in_branch(&self, site: Site) -> bool {
        self.in_branch[site.side as usize][site.id.0]
    }

    /// The values that a node accepts, rules aside.
    pub fn formula(&mut self, site: Site, form: Form) -> Formula {
        let formula = self.lower(site, form);
        self.fill_slots();
        formula
    }

    /// The formula of each keyword of a node.
    pub fn clauses(&mut self, site: Site, form: Form) -> Rc<[Clause]> {
        let form = self.key(site, form).1;
        if let Some(known) = self.lowered(form).clauses.get(&(site, form)) {
            return known.clone();
        }
        let clauses: Rc<[Clause]> = self.lower_clauses(site, form).into();
        self.fill_slots();
        let lowered = self.lowered(form);
        lowered.clauses.insert((site, form), clauses.clone());
        clauses
    }

    fn fill_slots(&mut self) {
        while let Some((slot, site, form)) = self.unfilled.pop() {
            let meaning = self.lower(site, form);
            self.logic().fill(slot, meaning);
        }
    }

    /// What the formula of a node is stored under. Where no mutation reaches, all forms of all nodes
    /// of a class are one formula.
    fn key(&self, site: Site, form: Form) -> (usize, Form) {
        if form != Form::Original && self.affected.contains(&site) {
            (self.number(site), form)
        } else {
            (self.class(site), Form::Original)
        }
    }

    /// A number that no other node of any graph has.
    fn number(&self, site: Site) -> usize {
        site.id.0 * self.graphs.len() + site.side as usize
    }

    fn lowered(&mut self, form: Form) -> &mut Lowered {
        match form {
            Form::Original => &mut self.original,
            _ => &mut self.mutant,
        }
    }

    /// The formula of a node, in which some slots may still be unfilled.
    fn lower(&mut self, site: Site, form: Form) -> Formula {
        let key @ (_, form) = self.key(site, form);
        if let Some(known) = self.lowered(form).formulas.get(&key) {
            return *known;
        }
        let clauses = self.lower_clauses(site, form);
        self.solver.spend(clauses.len());
        let whole = self.logic().all(clauses.iter().map(|it| it.formula));
        let whole = self.mutated(site, None, whole, form);
        self.lowered(form).formulas.insert(key, whole);
        whole
    }

    /// The formula of a subschema for an item, a member or a key, which may be its own ancestor.
    fn below(&mut self, site: Site, form: Form) -> Formula {
        let key @ (_, form) = self.key(site, form);
        let node = self.node(self.forwarded(site));
        if node.children().is_empty() {
            return self.lower(site, form);
        }
        if let Some(known) = self.lowered(form).slots.get(&key) {
            return *known;
        }
        // Lowering it here could recurse for ever, so a slot stands in until `fill_slots` runs.
        let slot = self.logic().slot();
        self.lowered(form).slots.insert(key, slot);
        self.unfilled.push((slot, site, form));
        slot
    }
}
