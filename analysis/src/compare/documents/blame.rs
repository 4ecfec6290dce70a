//! Finds the keyword that refuses a witness, and waives it.

use schemabind::Value;
use schemabind_model::graph::NodeId;
use schemabind_model::load::pointer_to;

use super::branch::NoBranch;
use crate::compare::pair::Pair;
use crate::encoding::{Form, Mutation, Part, Site, accepts_anything, descents};
use crate::logic::{Formula, Memo, kind_of};

/// A part of a node that fails for the value at `pointer`.
pub struct Failure<'v> {
    pub site: Site,
    pub part: Part,
    pub pointer: String,
    pub value: &'v Value,
    /// The key or index of the member or item in which it fails, if it applies to those.
    pub segment: Option<String>,
    /// The nodes of the other version that apply to the value, and accept it.
    pub accepted_by: Vec<Site>,
}

impl Failure<'_> {
    /// The pointer of the member or item in which it fails, or else of the value.
    pub fn inner_pointer(&self) -> String {
        match &self.segment {
            Some(segment) => pointer_to(&self.pointer, segment),
            None => self.pointer.clone(),
        }
    }
}

/// What is wrong with a witness.
pub enum Cause {
    /// A keyword refuses a value.
    Keyword,
    /// A member is not allowed at all. The other version may have declared it.
    Forbidden { name: String, was_declared: bool },
    /// A member fails the declaration of a property that the other version did not name. Outside a
    /// description, that is an optional one.
    NewProperty(String),
    /// A reference leads to another definition than in the other version, and that one is unchanged.
    Retargeted,
    /// No branch of a union is meant for the value.
    Branch(NoBranch),
}

/// The innermost failure that explains why a witness is refused.
pub struct Blame<'v> {
    pub failure: Failure<'v>,
    pub cause: Cause,
    /// The keyword around the failure that first constrains an item or a member of which the other
    /// version asks nothing. All breaks under it are that one edit.
    pub first_demand: Option<Failure<'v>>,
}

impl Blame<'_> {
    /// The name of the property, if the cause is that one version has or requires it.
    pub fn property(&self) -> Option<&str> {
        match &self.cause {
            Cause::Forbidden { name, .. } | Cause::NewProperty(name) => Some(name),
            _ if self.failure.part.keyword == "required" => Some(self.failure.part.entry.first()?),
            _ => None,
        }
    }
}

impl Pair<'_, '_> {
    /// Follows the first failure that is not yet waived, from the root down to its cause. `filled`
    /// is the witness with the defaults of `to`.
    pub fn blame<'v>(&mut self, witness: &Value, filled: &'v Value) -> Option<Blame<'v>> {
        let from = self.from.site();
        let accepted = self.encoding.filled(from, witness);
        let visits = self.encoding.visits(from, Form::Original, &accepted);
        let applied_at = |pointer: &str| {
            let here = visits.iter().filter(|visit| visit.pointer == pointer);
            Vec::from_iter(here.map(|visit| from.to(visit.id)))
        };
        let mut site = self.to.site();
        let mut pointer = String::new();
        let mut accepted_by = applied_at(&pointer);
        let mut value = filled;
        let mut memo = Memo::default();
        let mut first_demand = None;
        loop {
            let clauses = self.encoding.clauses(site, Form::Weakened);
            let logic = &self.encoding.solver.logic;
            let failed =
                (clauses.iter()).find(|it| !logic.holds_in(it.formula, value, &mut memo))?;
            let mut failure = Failure {
                accepted_by,
                site,
                part: failed.part.clone(),
                pointer,
                value,
                segment: None,
            };
            // Either the subschema in which to look further, or the cause if it is right here.
            let next = match (failure.part.keyword, failed.child) {
                // With an entry, it is the half of `oneOf` that forbids a second match.
                ("anyOf" | "oneOf", _) if failure.part.entry.is_empty() => self
                    .meant_branch(&failure, &mut memo)
                    .map_err(Cause::Branch),
                ("$ref", Some(target)) if self.is_retargeted(site, target) => {
                    Err(Cause::Retargeted)
                }
                ("$ref" | "allOf" | "then" | "else" | "dependentSchemas", Some(child)) => Ok(child),
                ("propertyNames", _) | (_, None) => Err(Cause::Keyword),
                (_, Some(child)) => {
                    value = self.descend(&mut failure, child, &mut memo)?;
                    self.member_cause(&failure, child).map_or(Ok(child), Err)
                }
            };
            match next {
                Ok(child) => site = site.to(child),
                Err(cause) => {
                    // A new optional property fails no run, so it must not stand for breaks that do.
                    let first_demand =
                        first_demand.filter(|_| !matches!(cause, Cause::NewProperty(_)));
                    return Some(Blame {
                        failure,
                        cause,
                        first_demand,
                    });
                }
            }
            pointer = failure.inner_pointer();
            accepted_by = applied_at(&pointer);
            let mut former = accepted_by.iter().chain(self.alignment.partners(site));
            // A member that only the new defaults add has met no old schema at all.
            if failure.segment.is_some()
                && accepted.pointer(&pointer).is_some()
                && former.all(|it| accepts_anything(self.encoding.node(*it)))
            {
                first_demand.get_or_insert(failure);
            }
        }
    }

    /// Weakens the schema to accept what it was blamed for, so that the next witness shows another break.
    pub(super) fn waive(&mut self, blame: &Blame) {
        // Waiving the keyword that holds the subschema waives all the breaks under it at once.
        let (failure, cause) = match &blame.first_demand {
            Some(failure) => (failure, &Cause::Keyword),
            None => (&blame.failure, &blame.cause),
        };
        let keyword = failure.part.keyword;
        let part = match cause {
            // Each dropped property is a break of its own, so only this name is let through.
            Cause::Forbidden {
                name,
                was_declared: true,
            } if keyword == "additionalProperties" => Part::new(keyword, &[name]),
            _ => failure.part.clone(),
        };
        let admitted = match cause {
            Cause::Branch(NoBranch {
                dropped: Some(branch),
                ..
            }) => self.encoding.formula(*branch, Form::Original),
            Cause::Branch(NoBranch { alike, .. }) => {
                let former = self.former_values(failure);
                self.encoding.logic().all([former, *alike])
            }
            // A branch that took anything would also take what the other branches now refuse.
            _ if self.encoding.is_in_branch(failure.site) => self.former_values(failure),
            // Another schema that shares this node may have had other values in its place.
            _ if self.to.entry.label.is_some() => self.former_values(failure),
            _ => Formula::TRUE,
        };
        // With other defaults, it may be a value that the other version never had.
        let is_admitted = !self.fills_defaults() || self.holds(admitted, failure.value);
        let admitted = if is_admitted { admitted } else { Formula::TRUE };
        (self.encoding).mutate(Mutation::waiver(failure.site, part, admitted));
    }

    /// The nodes that stood where the failing one does: its partners, or else all that applied.
    pub(super) fn predecessors(&self, failure: &Failure) -> Vec<Site> {
        let mut partners = self.alignment.partners(failure.site).to_vec();
        partners.retain(|site| failure.accepted_by.contains(site));
        if partners.is_empty() {
            failure.accepted_by.clone()
        } else {
            partners
        }
    }

    /// The values of the same kind as the failing one that the predecessors accept.
    fn former_values(&mut self, failure: &Failure) -> Formula {
        let mut parts = vec![self.encoding.logic().kind(kind_of(failure.value))];
        for site in self.predecessors(failure) {
            parts.push(self.encoding.formula(site, Form::Original));
        }
        self.encoding.logic().all(parts)
    }

    /// Whether `target` is as it was, so that the change must be in the reference at `site`.
    fn is_retargeted(&self, site: Site, target: NodeId) -> bool {
        let target = site.to(target);
        let from = self.from.site();
        let graph = self.encoding.graph(from);
        let pointer = &self.encoding.node(target).place.pointer;
        let differs = |partner: &Site| !self.encoding.same(*partner, site);
        let was_target =
            |id| self.encoding.same(from.to(id), target) && graph[id].place.pointer == *pointer;
        self.alignment.partners(site).iter().any(differs) && graph.ids().any(was_target)
    }

    /// The item or member that the subschema `child` refuses. Its key or index is noted in `failure`.
    fn descend<'v>(
        &mut self,
        failure: &mut Failure<'v>,
        child: NodeId,
        memo: &mut Memo<'v>,
    ) -> Option<&'v Value> {
        let site = failure.site;
        let formula = self.encoding.formula(site.to(child), Form::Weakened);
        let waived = self.encoding.waived_keys(site);
        let graph = self.encoding.graph(site);
        let logic = &self.encoding.solver.logic;
        let is_waived = |key: &str| {
            failure.part.keyword == "additionalProperties" && logic.holds_for_key(waived, key)
        };
        let descent = (descents(graph, &graph[site.id], failure.value).into_iter())
            .filter(|it| it.part == failure.part && !is_waived(&it.segment))
            .find(|it| !logic.holds_in(formula, it.value, memo))?;
        failure.segment = Some(descent.segment);
        Some(descent.value)
    }

    /// The cause, if it is in having the member at all, and not further down in its value.
    fn member_cause(&self, failure: &Failure, child: NodeId) -> Option<Cause> {
        let name = (failure.segment.clone()).filter(|_| failure.value.is_object())?;
        let partners = self.alignment.partners(failure.site);
        let former =
            || (failure.accepted_by.iter().chain(partners)).map(|it| self.encoding.node(*it));
        let was_declared = former().any(|node| node.properties.contains_key(&name));
        let subschema = (self.encoding).node(self.encoding.forwarded(failure.site.to(child)));
        // A new property that travels only the other way is new like any other.
        let is_one_way = subschema.annotations.read_only || subschema.annotations.write_only;
        if subschema.kinds.is_empty() && (was_declared || !is_one_way) {
            return Some(Cause::Forbidden { name, was_declared });
        }
        // Only these keywords name a property. A map that gave all its values one type did not.
        let was_named = former().any(|node| {
            let mut dependents = node.dependent_required.iter();
            node.required.contains(&name)
                || dependents.any(|(one, others)| *one == name || others.contains(&name))
        });
        let is_new = failure.part.keyword == "properties" && !was_declared && !was_named;
        let is_optional = !self.encoding.node(failure.site).required.contains(&name);
        (is_new && (is_optional || self.is_description())).then_some(Cause::NewProperty(name))
    }
}
