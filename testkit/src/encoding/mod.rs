//! Schemas as formulas.
//!
//! Most questions are asked as in mutation testing. A [`Mutation`] changes what one keyword
//! accepts, and the solver then looks for a document that tells the mutant from the original.
//! So a schema has three formulas, one for each [`Form`].

mod classes;
mod clauses;
mod unevaluated;
mod visit;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use schemabind_model::graph::{Graph, Node, NodeId};

pub use classes::{forwarded, forwarding, is_free};
pub use clauses::{Clause, Part};
pub use visit::{Visit, descents};

use crate::logic::{Formula, Logic};
use crate::solve::Solver;

/// A node of one of the encoding's graphs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    /// The position of its graph. In a comparison, 0 is the old version and 1 the new.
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
pub enum Form {
    /// The schema as it is.
    Original,
    /// With the mutations applied so that it accepts more.
    Weakened,
    /// With the mutations applied so that it accepts less.
    Tightened,
}

impl Form {
    /// The form to take under a negation.
    fn flipped(self) -> Self {
        match self {
            Self::Original => Self::Original,
            Self::Weakened => Self::Tightened,
            Self::Tightened => Self::Weakened,
        }
    }
}

/// A change to a keyword, or to a whole node: weakened it also accepts `gain`, and tightened it
/// refuses `loss`.
#[derive(Debug, Clone)]
pub struct Mutation {
    pub site: Site,
    pub part: Option<Part>,
    pub gain: Formula,
    pub loss: Formula,
}

/// What has been lowered, by class and form.
#[derive(Default)]
struct Lowered {
    formulas: HashMap<(usize, Form), Formula>,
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
    original: Lowered,
    mutant: Lowered,
    mutations: HashMap<Site, Vec<Mutation>>,
    /// The nodes with a mutation in or under them.
    affected: HashSet<Site>,
    /// Slots that are in use and have no meaning yet, each with the node that will give it one.
    unfilled: Vec<(Formula, Site, Form)>,
}

impl<'g> Encoding<'g> {
    pub fn new(graphs: Vec<&'g Graph>, seed: u64) -> Self {
        let mut parents = HashMap::<_, Vec<_>>::default();
        for (side, graph) in graphs.iter().enumerate() {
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
            classes: classes::classes(&graphs),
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

    pub fn is_in_branch(&self, site: Site) -> bool {
        self.in_branch[site.side][site.id.0]
    }

    /// Adds a mutation to those that the weakened and the tightened form apply.
    pub fn mutate(&mut self, mutation: Mutation) {
        self.mutant = Lowered::default();
        let mut pending = vec![mutation.site];
        while let Some(site) = pending.pop() {
            if self.affected.insert(site) {
                let parents = self.parents.get(&site).into_iter().flatten();
                pending.extend(parents.map(|id| site.to(*id)));
            }
        }
        self.mutations
            .entry(mutation.site)
            .or_default()
            .push(mutation);
    }

    /// The documents on which a mutant differs from the original: valid ones that the tightened
    /// form refuses, or else invalid ones that the weakened form accepts.
    pub fn distinguishing(&mut self, root: Site, valid: bool) -> Formula {
        let original = self.formula(root, Form::Original);
        let other = self.formula(
            root,
            if valid {
                Form::Tightened
            } else {
                Form::Weakened
            },
        );
        self.logic()
            .all([original.signed(valid), other.signed(!valid)])
    }

    pub fn clear_mutations(&mut self) {
        self.mutations.clear();
        self.affected.clear();
    }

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

    /// Where no mutation reaches, all forms of all nodes of a class are one formula.
    fn key(&self, site: Site, form: Form) -> (usize, Form) {
        if form != Form::Original && self.affected.contains(&site) {
            (self.number(site), form)
        } else {
            (self.class(site), Form::Original)
        }
    }

    /// A number that no other node of any graph has.
    fn number(&self, site: Site) -> usize {
        site.id.0 * self.graphs.len() + site.side
    }

    fn lowered(&mut self, form: Form) -> &mut Lowered {
        match form {
            Form::Original => &mut self.original,
            _ => &mut self.mutant,
        }
    }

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
        let node = self.node(site.to(forwarded(self.graph(site), site.id)));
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

    /// The formula of a part, or of a whole node, with its mutations applied as `form` says.
    fn mutated(&mut self, site: Site, part: Option<&Part>, sure: Formula, form: Form) -> Formula {
        let logic = &mut self.solver.logic;
        let mutations = self.mutations.get(&site).into_iter().flatten();
        let mutations = mutations.filter(|mutation| mutation.part.as_ref() == part);
        mutations.fold(sure, |formula, mutation| match form {
            Form::Original => formula,
            Form::Weakened => logic.any([formula, mutation.gain]),
            Form::Tightened => logic.all([formula, !mutation.loss]),
        })
    }
}
