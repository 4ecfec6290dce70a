//! Finds the checks that every value of a Rust type passes, as every `String` passes `"type": "string"`.
//!
//! The answer "no" is always safe, and is given for whatever is hard to tell.

use std::rc::Rc;

use schemabind_model::checks::{Bound, Planner, Step};
use schemabind_model::graph::{Kinds, NodeId};
use schemabind_model::maps::{HashMap, HashSet};
use schemabind_model::{Number, Value};

use super::places::{Properties, Property, Values, payloads, wanted_keys};
use crate::shape::types::{Body, Content, Ty, TypeId, Types};

/// The search ends at this many nested subschemas, which keeps the stack small.
const DEEPEST: usize = 32;

pub(super) struct Guarantees<'a> {
    types: &'a Types,
    planner: &'a Planner<'a>,
    steps: HashMap<NodeId, Rc<Step<'a>>>,
    known: HashMap<(&'a Ty, NodeId), bool>,
    depth: usize,
}

impl<'a> Guarantees<'a> {
    pub fn new(types: &'a Types, planner: &'a Planner<'a>) -> Self {
        Self {
            types,
            planner,
            steps: HashMap::default(),
            known: HashMap::default(),
            depth: 0,
        }
    }

    /// The whole check of a node.
    pub fn check_of(&mut self, node: NodeId) -> Rc<Step<'a>> {
        let plan = || Rc::new(Step::All(self.planner.steps(node)));
        self.steps.entry(node).or_insert_with(plan).clone()
    }

    /// Whether `step` holds for all of `values`, whatever a program has put there.
    pub fn holds(&mut self, values: Values<'a>, step: &Step) -> bool {
        match (values.ty, step) {
            (_, Step::All(steps)) => steps.iter().all(|step| self.holds(values, step)),
            (_, Step::Apply(node)) => self.satisfies(values, *node),
            (_, Step::DropsNulls(_) | Step::EndsRatchet) => true,
            (Ty::Boxed(ty), _) => self.holds(Values { ty, ..values }, step),
            (Ty::Nullable(ty), _) => [ty, &Ty::Null]
                .into_iter()
                .all(|ty| self.holds(Values { ty, ..values }, step)),
            (Ty::Declared(id), _) => self.holds_for_declared(values, *id, step),
            (ty, _) => self.holds_for_kinds(values, ty.written_kinds(self.types), step),
        }
    }

    fn satisfies(&mut self, values: Values<'a>, node: NodeId) -> bool {
        let question = (values.ty, node);
        if let Some(answer) = self.known.get(&question) {
            return *answer;
        }
        if self.depth == DEEPEST {
            return false;
        }
        // A recursive type comes back to this question, and then gets the safe answer.
        self.known.insert(question, false);
        self.depth += 1;
        let check = self.check_of(node);
        let answer = self.holds(values, &check);
        self.depth -= 1;
        self.known.insert(question, answer);
        answer
    }

    fn holds_for_declared(&mut self, values: Values<'a>, id: TypeId, step: &Step) -> bool {
        match &self.types[id].body {
            Body::Text => self.holds_for_kinds(values, Kinds::STRING, step),
            Body::Newtype(ty) => self.holds(Values::of(id, "", ty), step),
            Body::Struct(body) if body.part.is_none() => {
                self.holds_for_kinds(values, Kinds::OBJECT, step)
            }
            Body::Enum(body) => {
                let contents = body.variants.iter().map(|variant| &variant.content);
                let units = contents.filter_map(|content| match content {
                    Content::Unit(value) => Some(value),
                    Content::Payload(_) | Content::Members(_) => None,
                });
                self.holds_for_constants(&Vec::from_iter(units), step)
                    && payloads(id, body).all(|payload| self.holds(payload, step))
            }
            Body::Struct(_) | Body::Tuple(_) | Body::Part(_) => false,
        }
    }

    /// For values that are of `kinds`, and no choice among other types.
    fn holds_for_kinds(&mut self, values: Values<'a>, kinds: Kinds, step: &Step) -> bool {
        match (values.ty, step) {
            (_, Step::Kind(allowed)) => kinds.within(*allowed),
            (_, Step::ByKind { cases, .. }) => {
                case_for(cases, kinds).is_some_and(|step| self.holds(values, step))
            }
            (Ty::Integer(width), Step::Bound(Bound::Minimum, limit)) => {
                Number::from(width.range().0) >= **limit
            }
            (Ty::Integer(width), Step::Bound(Bound::Maximum, limit)) => {
                Number::from(width.range().1) <= **limit
            }
            (Ty::List(item), Step::Items { schema, .. } | Step::ItemKinds { schema, .. }) => {
                self.satisfies(values.children(item), *schema)
            }
            (Ty::Map(entry, _), _) => {
                self.holds_for_object(&Properties::of_map(values.children(entry)), step)
            }
            (Ty::Declared(id), _) => match &self.types[*id].body {
                Body::Struct(body) => {
                    self.holds_for_object(&Properties::of_struct(*id, body), step)
                }
                _ => false,
            },
            _ => false,
        }
    }

    fn holds_for_object(&mut self, object: &Properties<'a>, step: &Step) -> bool {
        let is_understood = match step {
            // A pattern can give up on a key, which refuses the document.
            Step::Members(members) => members.patterns.is_empty(),
            Step::Required(_) | Step::Property { .. } => true,
            _ => false,
        };
        let holds = |(property, step)| match property {
            Property::Constant(value) => self.holds_for_constants(&[value], step),
            Property::Required(values) | Property::Optional(values) => self.holds(values, step),
        };
        is_understood
            && wanted_keys(step).iter().all(|key| object.always_has(key))
            && object.member_steps(step).into_iter().all(holds)
    }

    /// Only strings are told apart.
    fn holds_for_constants(&mut self, constants: &[&Value], step: &Step) -> bool {
        if constants.is_empty() || step.is_pass() {
            return true;
        }
        let strings: Option<Vec<_>> = constants.iter().map(|value| value.as_str()).collect();
        let Some(strings) = strings else {
            return false;
        };
        match step {
            Step::All(steps) => steps
                .iter()
                .all(|step| self.holds_for_constants(constants, step)),
            Step::Apply(node) if self.depth < DEEPEST => {
                let check = self.check_of(*node);
                // Nothing remembers these answers, so a check that leads to further ones is not followed.
                let outer = std::mem::replace(&mut self.depth, DEEPEST);
                let answer = self.holds_for_constants(constants, &check);
                self.depth = outer;
                answer
            }
            Step::Kind(allowed) => allowed.meets(Kinds::STRING),
            Step::ByKind { cases, .. } => case_for(cases, Kinds::STRING)
                .is_some_and(|step| self.holds_for_constants(constants, step)),
            Step::Strings(listed) => {
                let listed: HashSet<_> = listed.iter().collect();
                strings.iter().all(|text| listed.contains(text))
            }
            _ => false,
        }
    }
}

/// The case that takes all values of `kinds`, if one does.
fn case_for<'s, 'g>(cases: &'s [(Kinds, Step<'g>)], kinds: Kinds) -> Option<&'s Step<'g>> {
    let found = cases.iter().find(|(taken, _)| kinds.within(*taken));
    found.map(|(_, step)| step)
}
