//! Finds the keyword that refuses a witness.

use schemabind::Value;
use schemabind_model::graph::NodeId;
use schemabind_model::load::pointer_to;

use super::branch::NoBranch;
use super::pair::Pair;
use crate::encoding::{Form, Mutation, Part, Site, descents, forwarded};
use crate::logic::{Formula, Memo, kind_of};

/// A part of a node that fails for the value at `pointer`.
#[derive(Clone)]
pub struct Link<'v> {
    pub site: Site,
    pub part: Part,
    pub pointer: String,
    pub value: &'v Value,
    /// The member or item in which it fails.
    pub segment: Option<String>,
    /// The nodes of the other version that apply to the value, and accept it.
    pub sources: Vec<Site>,
}

/// What is wrong with a witness.
pub enum Cause {
    /// A keyword refuses a value.
    Keyword,
    /// A member is not allowed at all. The flag says whether the other version declares it.
    Member(String, bool),
    /// A member, which the other version did not name, fails its new declaration.
    Declared(String),
    /// A reference leads to another, unchanged definition than in the other version.
    Retargeted,
    /// No branch of a union is meant for the value.
    Branch(NoBranch),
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
            let here = visits.iter().filter(|visit| visit.pointer == pointer);
            let mut link = Link {
                sources: here.map(|visit| self.from.site().to(visit.id)).collect(),
                site,
                part: failed.part.clone(),
                pointer,
                value,
                segment: None,
            };
            let next = match (link.part.keyword, failed.child) {
                ("anyOf" | "oneOf", _) if link.part.entry.is_empty() => {
                    self.meant_branch(&link, &mut memo)
                }
                ("$ref", Some(target)) if self.is_retargeted(site, target) => {
                    Err(Cause::Retargeted)
                }
                ("$ref" | "allOf" | "then" | "else" | "dependentSchemas", Some(child)) => Ok(child),
                ("propertyNames", _) | (_, None) => Err(Cause::Keyword),
                (_, Some(child)) => {
                    value = self.failing_descent(&mut link, child, &mut memo)?;
                    self.member_cause(&link, child).map_or(Ok(child), Err)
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
        let part = match cause {
            Cause::Member(name, true) if link.part.keyword == "additionalProperties" => {
                Part::new(link.part.keyword, &[name])
            }
            _ => link.part.clone(),
        };
        let gain = match cause {
            Cause::Branch(NoBranch {
                dropped: Some(branch),
                ..
            }) => self.encoding.formula(*branch, Form::Original),
            Cause::Branch(NoBranch { alike, .. }) => {
                let former = self.former_values(link);
                self.encoding.logic().all([former, *alike])
            }
            // A branch that took anything would also take what the other branches now refuse.
            _ if self.encoding.is_in_branch(link.site) => self.former_values(link),
            // Another schema may have had other values in this place.
            _ if self.to.entry.label.is_some() => self.former_values(link),
            _ => Formula::TRUE,
        };
        self.encoding.mutate(Mutation {
            site: link.site,
            part: Some(part),
            gain,
            loss: Formula::FALSE,
        });
    }

    /// The nodes that stood where the node of `link` does: its partners, or else all that applied.
    pub fn predecessors(&self, link: &Link) -> Vec<Site> {
        let mut partners = self.alignment.partners(link.site).to_vec();
        partners.retain(|site| link.sources.contains(site));
        if partners.is_empty() {
            link.sources.clone()
        } else {
            partners
        }
    }

    /// The values of the same kind as that of `link` which its predecessors accept.
    fn former_values(&mut self, link: &Link) -> Formula {
        let mut parts = vec![self.encoding.logic().kind(kind_of(link.value))];
        for site in self.predecessors(link) {
            parts.push(self.encoding.formula(site, Form::Original));
        }
        self.encoding.logic().all(parts)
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
    fn member_cause(&self, link: &Link, child: NodeId) -> Option<Cause> {
        let name = link.segment.clone().filter(|_| link.value.is_object())?;
        let graph = self.encoding.graph(link.site);
        let known = link
            .sources
            .iter()
            .chain(self.alignment.partners(link.site));
        let known: Vec<_> = known.map(|site| self.encoding.node(*site)).collect();
        let declared = known.iter().any(|node| node.properties.contains_key(&name));
        let subschema = &graph[forwarded(graph, child)];
        // A new property that travels only the other way is new like any other.
        let is_one_way = subschema.annotations.read_only || subschema.annotations.write_only;
        if subschema.kinds.is_empty() && (declared || !is_one_way) {
            return Some(Cause::Member(name, declared));
        }
        // A map that gave all its values one type did not speak of this name.
        let mentioned = known.iter().any(|node| {
            let mut dependents = node.dependent_required.iter();
            node.required.contains(&name)
                || dependents.any(|(one, others)| *one == name || others.contains(&name))
        });
        let is_optional = !graph[link.site.id].required.contains(&name);
        let is_new = link.part.keyword == "properties" && !declared && !mentioned;
        (is_new && is_optional).then_some(Cause::Declared(name))
    }
}
