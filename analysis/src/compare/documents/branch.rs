//! When a union refuses a witness, finds the branch that was meant to take it.

use foldhash::HashMap;
use indexmap::IndexSet;
use schemabind_model::graph::{Graph, NodeId};

use super::blame::Failure;
use crate::compare::pair::Pair;
use crate::encoding::{Clause, Form, Site};
use crate::logic::{Formula, Memo, kind_of};

/// No branch of a union is meant for a value.
pub struct NoBranch {
    /// The branch of the other version that took it, if this version has dropped that.
    pub dropped: Option<Site>,
    /// The keywords by which the branches refuse it.
    pub keywords: IndexSet<&'static str>,
    /// The values that the branches refuse for the same reasons.
    pub alike: Formula,
}

/// How one branch stands to a value that it refuses.
struct Candidate {
    branch: Site,
    /// Whether it takes any value of that kind.
    takes_kind: bool,
    /// Its own clauses that fail, and those of its references and `allOf`.
    failed: Vec<Clause>,
    /// Its lists of values: for each property that has one, and under `None` for the value itself.
    lists: HashMap<Option<String>, ListedValues>,
}

/// A `const` or an `enum`, which may be a tag.
struct ListedValues {
    keyword: &'static str,
    /// The clause of the branch that applies it.
    clause: Formula,
    is_met: bool,
}

/// A node, and every node that must hold with it through references and `allOf`.
pub fn with_conjuncts(graph: &Graph, id: NodeId) -> IndexSet<NodeId> {
    let mut found = IndexSet::from([id]);
    let mut next = 0;
    while let Some(&id) = found.get_index(next) {
        found.extend(graph[id].conjuncts());
        next += 1;
    }
    found
}

/// The keyword that lists the values of a node, if one does.
fn listing_keyword(graph: &Graph, id: NodeId) -> Option<&'static str> {
    with_conjuncts(graph, id).into_iter().find_map(|id| {
        let constant = graph[id].constant.as_ref().map(|_| "const");
        constant.or(graph[id].allowed.as_ref().map(|_| "enum"))
    })
}

impl Candidate {
    /// A tag that the value lacks. A list is a tag if another branch has a different one.
    fn wrong_tag(&self, all: &[Self]) -> Option<&ListedValues> {
        let is_tag = |name, list: &ListedValues| {
            let mut others = all.iter().filter(|other| other.takes_kind);
            others.any(|other| (other.lists.get(name)).is_some_and(|it| it.clause != list.clause))
        };
        let wrong = (self.lists.iter()).filter(|(name, list)| !list.is_met && is_tag(*name, list));
        wrong.min_by_key(|(name, _)| *name).map(|(_, list)| list)
    }

    fn refusing_keyword(&self, all: &[Self]) -> &'static str {
        let first = || self.failed.first().map(|clause| clause.part.keyword);
        let tag = self.wrong_tag(all).map(|list| list.keyword);
        tag.or_else(first).unwrap_or("type")
    }
}

impl Pair<'_, '_> {
    /// The branch of the union that fails, in which to look for the cause.
    pub(super) fn meant_branch<'v>(
        &mut self,
        failure: &Failure<'v>,
        memo: &mut Memo<'v>,
    ) -> Result<NodeId, NoBranch> {
        let node = self.encoding.node(failure.site);
        let is_any = failure.part.keyword == "anyOf";
        let branches = if is_any { &node.any_of } else { &node.one_of };
        let all: Vec<_> = (branches.iter())
            .map(|id| self.candidate(failure.site.to(*id), failure, memo))
            .collect();
        let of_kind = Vec::from_iter(all.iter().filter(|it| it.takes_kind));
        let mut fitting = of_kind.clone();
        fitting.retain(|it| it.wrong_tag(&all).is_none());

        // A successor is paired with a branch that took the value in the other version.
        let is_successor = |it: &&Candidate| {
            let partners = self.alignment.partners(it.branch);
            partners
                .iter()
                .any(|site| failure.accepted_by.contains(site))
        };
        if let Some(successor) = fitting.iter().copied().find(is_successor) {
            return Ok(successor.branch.id);
        }
        // A branch that is still what it was is not to blame for the loss of another.
        let dropped = self.dropped_branch(failure);
        if dropped.is_some() {
            fitting.retain(|it| !self.is_as_before(it.branch));
        }
        // Failing that, it is the branch with the fewest failures, or the only one of the value's kind.
        let nearest = fitting.into_iter().min_by_key(|it| it.failed.len());
        let only = (of_kind.first().copied()).filter(|_| of_kind.len() == 1 && dropped.is_none());
        if let Some(meant) = nearest.or(only).or(all.iter().find(is_successor)) {
            return Ok(meant.branch.id);
        }

        Err(self.no_branch(&all, dropped))
    }

    fn no_branch(&mut self, all: &[Candidate], dropped: Option<Site>) -> NoBranch {
        let of_kind = || all.iter().filter(|it| it.takes_kind);
        let mut keywords = IndexSet::from_iter(of_kind().map(|it| it.refusing_keyword(all)));
        if keywords.is_empty() {
            keywords.insert("type");
        }
        let wrong_tags = of_kind().filter_map(|it| it.wrong_tag(all));
        NoBranch {
            alike: self.encoding.logic().all(wrong_tags.map(|tag| !tag.clause)),
            dropped,
            keywords,
        }
    }

    fn candidate<'v>(
        &mut self,
        branch: Site,
        failure: &Failure<'v>,
        memo: &mut Memo<'v>,
    ) -> Candidate {
        let graph = self.encoding.graph(branch);
        let whole = self.encoding.formula(branch, Form::Original);
        let for_kind = self
            .encoding
            .logic()
            .restrict(whole, kind_of(failure.value));
        let mut candidate = Candidate {
            branch,
            takes_kind: for_kind != Formula::FALSE,
            failed: Vec::new(),
            lists: HashMap::default(),
        };
        for id in with_conjuncts(graph, branch.id) {
            for clause in self.encoding.clauses(branch.to(id), Form::Weakened).iter() {
                let logic = &self.encoding.solver.logic;
                let is_met = logic.holds_in(clause.formula, failure.value, memo);
                let keyword = match (clause.part.keyword, clause.child) {
                    ("$ref" | "allOf", _) => continue,
                    ("properties", Some(child)) => listing_keyword(graph, child),
                    (keyword @ ("const" | "enum"), _) => Some(keyword),
                    _ => None,
                };
                // The entry of `properties` is a name, and `const` and `enum` have none.
                let name = clause.part.entry.first().cloned();
                // Of two lists for one property, the one that refuses the value counts.
                let is_refused = candidate.lists.get(&name).is_some_and(|it| !it.is_met);
                if let Some(keyword) = keyword.filter(|_| !is_refused) {
                    let clause = clause.formula;
                    candidate.lists.insert(
                        name,
                        ListedValues {
                            keyword,
                            clause,
                            is_met,
                        },
                    );
                }
                candidate.failed.extend((!is_met).then(|| clause.clone()));
            }
        }
        candidate
    }

    /// The branch of the other version's union that took the value and has no partner.
    fn dropped_branch(&self, failure: &Failure) -> Option<Site> {
        let unions = self.alignment.partners(failure.site).iter();
        let branches = unions.flat_map(|union| {
            let node = self.encoding.node(*union);
            node.any_of
                .iter()
                .chain(&node.one_of)
                .map(|id| union.to(*id))
        });
        let mut taken = branches.filter(|site| failure.accepted_by.contains(site));
        taken.find(|site| self.alignment.unpaired.contains(site))
    }

    /// Whether a branch has not changed, or still refers to the same definition.
    fn is_as_before(&self, site: Site) -> bool {
        let target = self.encoding.forwarded(site);
        let pointer = |site: Site| &self.encoding.node(site).place.pointer;
        let is_same_definition = |it: Site| target != site && pointer(it) == pointer(target);
        let mut partners = self.alignment.partners(site).iter();
        partners.any(|it| self.encoding.same(*it, site) || is_same_definition(*it))
    }
}
