//! Finds the keyword that refuses a witness.

use schemabind_model::graph::NodeId;
use schemabind_model::load::pointer_to;
use serde_json::Value;

use super::pair::Pair;
use crate::encoding::{Form, Mutation, Part, Site, Visit, descents, forwarded, is_free};
use crate::logic::{Formula, Memo};

/// A part of a node that fails for the value at `pointer`.
#[derive(Clone)]
pub struct Link<'v> {
    pub site: Site,
    pub part: Part,
    pub pointer: String,
    pub value: &'v Value,
    /// The member or item in which it fails.
    pub segment: Option<String>,
}

/// What is wrong with a witness.
pub enum Cause {
    /// A keyword refuses a value.
    Keyword,
    /// A member is not allowed at all. The flag says whether the other version declares it.
    Member(String, bool),
    /// A member, which the other version left free, fails its new declaration.
    Declared(String),
    /// A reference leads to another, unchanged definition than in the other version.
    Retargeted,
    /// No branch matches. The value came through this branch of the other version.
    Branch(Option<Site>),
}

pub struct Blame<'v> {
    pub link: Link<'v>,
    pub cause: Cause,
}

impl Pair<'_, '_> {
    /// The first fault of a witness that is not yet waived.
    pub fn blame<'v>(&mut self, witness: &'v Value) -> Option<Blame<'v>> {
        let visits = self
            .encoding
            .visits(self.from.site(), Form::Original, witness);
        let mut site = self.to.site();
        let mut pointer = String::new();
        let mut value = witness;
        let mut memo = Memo::default();
        loop {
            let clauses = self.encoding.clauses(site, Form::Weakened);
            let logic = &self.encoding.solver.logic;
            let failed = clauses
                .iter()
                .find(|it| !logic.holds_in(it.formula, value, &mut memo))?;
            let mut link = Link {
                site,
                part: failed.part.clone(),
                pointer,
                value,
                segment: None,
            };
            let here = visits.iter().filter(|visit| visit.pointer == link.pointer);
            let here: Vec<_> = here.collect();
            let next = match (link.part.keyword, failed.child) {
                ("anyOf" | "oneOf", _) if link.part.entry.is_empty() => {
                    self.meant_branch(site, link.part.keyword, &here)
                }
                ("$ref", Some(target)) if self.is_retargeted(site, target) => {
                    Err(Cause::Retargeted)
                }
                ("$ref" | "allOf" | "then" | "else" | "dependentSchemas", Some(child)) => Ok(child),
                ("propertyNames", _) | (_, None) => Err(Cause::Keyword),
                (_, Some(child)) => {
                    value = self.failing_descent(&mut link, child, &mut memo)?;
                    self.member_cause(&link, child, &here)
                        .map_or(Ok(child), Err)
                }
            };
            match next {
                Ok(child) => site = site.to(child),
                Err(cause) => return Some(Blame { link, cause }),
            }
            pointer = link
                .segment
                .iter()
                .fold(link.pointer, |at, segment| pointer_to(&at, segment));
        }
    }

    /// Weakens the schema to accept a fault, so that the next witness shows another.
    pub fn waive(&mut self, Blame { link, cause }: &Blame) {
        let mut mutation = Mutation {
            site: link.site,
            part: Some(link.part.clone()),
            gain: Formula::TRUE,
            loss: Formula::FALSE,
        };
        match cause {
            Cause::Member(name, true) if link.part.keyword == "additionalProperties" => {
                mutation.part = Some(Part::new(link.part.keyword, &[name]));
            }
            Cause::Branch(Some(branch)) => {
                mutation.gain = self.encoding.formula(*branch, Form::Original)
            }
            _ => {}
        }
        self.encoding.mutate(mutation);
    }

    /// The branch whose partner the value matched.
    fn meant_branch(&self, site: Site, keyword: &str, here: &[&Visit]) -> Result<NodeId, Cause> {
        let node = self.encoding.node(site);
        let from = self.from.site();
        let matched = |id: NodeId| here.iter().any(|visit| visit.id == id);
        let branches = if keyword == "anyOf" {
            &node.any_of
        } else {
            &node.one_of
        };
        let is_meant = |id: &&NodeId| {
            self.alignment
                .partners(site.to(**id))
                .iter()
                .any(|it| matched(it.id))
        };
        branches.iter().find(is_meant).copied().ok_or_else(|| {
            let unions = self
                .alignment
                .partners(site)
                .iter()
                .map(|it| self.encoding.node(*it));
            let mut branches = unions.flat_map(|node| node.any_of.iter().chain(&node.one_of));
            Cause::Branch(branches.find(|id| matched(**id)).map(|id| from.to(*id)))
        })
    }

    /// Whether `target` is as it was, so that the change must be in the reference to it.
    fn is_retargeted(&self, site: Site, target: NodeId) -> bool {
        let target = site.to(target);
        let from = self.from.site();
        let graph = self.encoding.graph(from);
        let pointer = &self.encoding.node(target).place.pointer;
        let differs = |partner: &Site| !self.encoding.same(*partner, site);
        self.alignment.partners(site).iter().any(differs)
            && (graph.ids()).any(|id| {
                self.encoding.same(from.to(id), target) && graph[id].place.pointer == *pointer
            })
    }

    /// The item or member for which the subschema `child` of a link fails.
    fn failing_descent<'v>(
        &mut self,
        link: &mut Link<'v>,
        child: NodeId,
        memo: &mut Memo<'v>,
    ) -> Option<&'v Value> {
        let formula = self.encoding.formula(link.site.to(child), Form::Weakened);
        let waived = self.encoding.waived_keys(link.site);
        let graph = self.encoding.graph(link.site);
        let logic = &self.encoding.solver.logic;
        let descent = descents(graph, &graph[link.site.id], link.value)
            .into_iter()
            .find(|descent| {
                descent.part == link.part
                    && !logic.holds_in(formula, descent.value, memo)
                    && !(descent.part.keyword == "additionalProperties"
                        && logic.holds_for_key(waived, &descent.segment))
            })?;
        link.segment = Some(descent.segment);
        Some(descent.value)
    }

    /// The cause, if it is in having the member at all, and not further down in its value.
    fn member_cause(&self, link: &Link, child: NodeId, here: &[&Visit]) -> Option<Cause> {
        let name = link.segment.clone().filter(|_| link.value.is_object())?;
        let graph = self.encoding.graph(link.site);
        let other = self.encoding.graph(self.from.site());
        let partners = self.alignment.partners(link.site).iter().map(|it| it.id);
        let known: Vec<_> = here
            .iter()
            .map(|visit| visit.id)
            .chain(partners)
            .map(|id| &other[id])
            .collect();
        let declared = known.iter().any(|node| node.properties.contains_key(&name));
        if graph[forwarded(graph, child)].kinds.is_empty() {
            return Some(Cause::Member(name, declared));
        }
        let says_something = |id: NodeId| !is_free(&other[forwarded(other, id)]);
        let mentioned = known.iter().any(|node| {
            let descents = descents(other, node, link.value).into_iter();
            node.required.contains(&name)
                || node.unevaluated_properties.is_some_and(says_something)
                || node
                    .dependent_required
                    .iter()
                    .any(|(one, others)| *one == name || others.contains(&name))
                || { descents }
                    .any(|descent| descent.segment == name && says_something(descent.child))
        });
        let is_optional = !graph[link.site.id].required.contains(&name);
        let is_new = link.part.keyword == "properties" && !declared && !mentioned;
        (is_new && is_optional).then_some(Cause::Declared(name))
    }
}
