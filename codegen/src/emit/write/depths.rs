//! Decides how much of a value must be on the tape while `to_json` prints it.
//!
//! A member or an item is left off the tape if no check asks whether it is there, and its Rust type
//! guarantees every check that would run on it. Its container still counts it. So the checks give the
//! same verdict on the shorter tape. A type has one writer, so this must hold wherever the type is used.
//!
//! So each place gets the depth to which the checks look into it. For a field of type `Vec<Vec<String>>`:
//!
//! ```text
//! 0   nothing        the schema says no more than the type
//! 1   the list       it is required, or has `minItems`
//! 2   its items too  they have `minItems`
//! ALL everything     the strings have a `pattern`
//! ```

use schemabind_model::checks::{Planner, Step, Test};
use schemabind_model::graph::{Graph, NodeId};
use schemabind_model::maps::{HashMap, HashSet};

use super::guarantees::Guarantees;
use super::places::{Place, Properties, Property, Values, may_repeat_keys, payloads, wanted_keys};
use super::variants::{Ambiguous, ambiguous};
use crate::shape::types::operation::Operation;
use crate::shape::types::{Body, Content, Declaration, Struct, Ty, TypeId, Types};

/// In place of a number: the whole value goes on the tape.
const ALL: u8 = u8::MAX;

/// A place that more subschemas look at keeps everything. That keeps the work linear for wide unions.
const MOST_SUBSCHEMAS: usize = 64;

pub(in crate::emit) struct CheckedDepths {
    /// A place that is not listed needs none.
    of_places: HashMap<TypeId, HashMap<String, u8>>,
    /// The types in which every place keeps everything.
    whole: HashSet<TypeId>,
    /// The types that are never left out.
    always_on_tape: HashSet<TypeId>,
}

impl CheckedDepths {
    pub fn new(graph: &Graph, types: &Types, planner: &Planner) -> Self {
        let roots: Vec<_> = (0..types.declarations.len())
            .map(|id| Ty::Declared(TypeId(id)))
            .collect();
        let mut search = Search {
            types,
            guarantees: Guarantees::new(types, planner),
            depths: Self {
                of_places: HashMap::default(),
                whole: HashSet::default(),
                always_on_tape: always_on_tape(types),
            },
            seen: HashMap::default(),
            pending: Vec::new(),
        };
        // Defaults are filled into a copy of the tape, which counts only what is on it.
        let with_defaults = graph
            .ids()
            .filter(|id| !graph[*id].filled_defaults.is_empty());
        let reaches_default = graph.reaching(with_defaults);
        for (index, declared) in types.declarations.iter().enumerate() {
            let id = TypeId(index);
            let nodes = || declared.values.all.iter().chain(&declared.values.any);
            if may_not_hold(declared, types) || nodes().any(|node| reaches_default[node.0]) {
                search.keep_whole(&roots[index]);
            }
            search.keep_own_keys(id);
            search.queue_branches(id, &roots[index]);
            // Writing a tolerant type does not run the checks of its schema.
            for node in nodes().filter(|_| !declared.is_tolerant) {
                search.queue(Values::of(id, ITSELF, &roots[index]), *node);
            }
        }
        // A body may have a check beyond that of its type, as a list with `uniqueItems` does.
        for part in types.operations.iter().flat_map(Operation::parts) {
            let ty = &part.field.ty;
            if let Some((id, node)) = ty.declared().zip(part.node)
                && !types[id].is_tolerant
            {
                search.queue(Values::of(id, ITSELF, ty), node);
            }
        }
        while let Some((values, node)) = search.pending.pop() {
            let check = search.guarantees.check_of(node);
            search.run(values, &check);
        }
        search.depths
    }

    /// The depth of the place `name` of `owner`, which holds a `ty`. `None` if it keeps everything.
    pub(super) fn of(&self, owner: TypeId, name: &str, ty: &Ty) -> Option<u8> {
        let is_kept = ty
            .declared()
            .is_some_and(|id| self.always_on_tape.contains(&id));
        if is_kept || ty.is_foreign() || self.whole.contains(&owner) {
            return None;
        }
        let places = self.of_places.get(&owner);
        let depth = places.and_then(|places| places.get(name));
        Some(depth.copied().unwrap_or(0)).filter(|depth| *depth != ALL)
    }
}

/// In place of a name: the values of a type itself, wherever they are held.
const ITSELF: &str = "self";

/// Follows each check into the types that it runs on.
struct Search<'a> {
    types: &'a Types,
    guarantees: Guarantees<'a>,
    depths: CheckedDepths,
    seen: HashMap<Values<'a>, HashSet<NodeId>>,
    /// The subschemas that check some values, and have not been followed yet.
    pending: Vec<(Values<'a>, NodeId)>,
}

impl<'a> Search<'a> {
    fn queue(&mut self, mut values: Values<'a>, node: NodeId) {
        if let Ty::Declared(id) = values.ty.unboxed() {
            // What is inside a declared type does not depend on who holds it.
            values = Values::of(*id, ITSELF, values.ty.unboxed());
        }
        let seen = self.seen.entry(values).or_default();
        if seen.len() == MOST_SUBSCHEMAS {
            self.keep_all(values);
        } else if seen.insert(node) {
            self.pending.push((values, node));
        }
    }

    /// Notes what `step` needs below `values`, if those are on the tape.
    fn run(&mut self, values: Values<'a>, step: &Step) {
        match step {
            Step::All(steps) => steps.iter().for_each(|step| self.run(values, step)),
            Step::Apply(node) | Step::Not { schema: node, .. } => self.queue(values, *node),
            Step::Union { branches, .. } => {
                branches.iter().for_each(|node| self.queue(values, *node));
            }
            Step::If {
                test,
                then,
                otherwise,
            } => {
                match test {
                    Test::Fits(node) => self.queue(values, *node),
                    Test::Has(key) => self.look_inside(values, &Step::Required(vec![key])),
                    Test::KeyMatches(_) => {}
                }
                self.run(values, then);
                self.run(values, otherwise);
            }
            Step::ByKind { cases, otherwise } => {
                cases.iter().for_each(|(_, step)| self.run(values, step));
                self.run(values, otherwise);
            }
            // These look only at the value's own token.
            Step::Never
            | Step::Kind(_)
            | Step::Strings(_)
            | Step::Bound(..)
            | Step::Size(..)
            | Step::Pattern(_)
            | Step::Format(_)
            | Step::Unexpected { .. } => {}
            // They refuse nothing.
            Step::DropsNulls(_) | Step::EndsRatchet => {}
            _ => self.look_inside(values, step),
        }
    }

    /// The same for a child, which may be left out if `step` cannot fail on it.
    fn run_on_child(&mut self, child: Values<'a>, step: &Step) {
        if !self.guarantees.holds(child, step) {
            self.keep(child);
        }
        self.run(child, step);
    }

    /// For a step that looks at members or items.
    fn look_inside(&mut self, values: Values<'a>, step: &Step) {
        match values.ty {
            Ty::Null | Ty::Bool | Ty::Integer(_) | Ty::Number | Ty::Float | Ty::String => {}
            Ty::Any | Ty::Foreign(..) => self.keep_all(values),
            Ty::Boxed(ty) | Ty::Nullable(ty) => self.look_inside(Values { ty, ..values }, step),
            Ty::List(item) => match step {
                Step::Items { schema, .. } | Step::ItemKinds { schema, .. } => {
                    self.run_on_child(values.children(item), &Step::Apply(*schema));
                }
                Step::Members(_) | Step::Property { .. } | Step::Required(_) => {}
                _ => self.keep_all(values),
            },
            Ty::Map(entry, _) => {
                self.look_at_members(values, &Properties::of_map(values.children(entry)), step);
            }
            Ty::Declared(id) => match &self.types[*id].body {
                Body::Text => {}
                Body::Newtype(ty) => self.look_inside(Values::of(*id, "", ty), step),
                Body::Enum(body) => {
                    payloads(*id, body).for_each(|payload| self.look_inside(payload, step));
                }
                Body::Struct(body) => {
                    self.look_at_members(values, &Properties::of_struct(*id, body), step);
                }
                Body::Tuple(_) | Body::Part(_) => self.keep_all(values),
            },
        }
    }

    fn look_at_members(&mut self, values: Values<'a>, object: &Properties<'a>, step: &Step) {
        for key in wanted_keys(step) {
            self.keep_each(object.under(key));
        }
        for (property, step) in object.member_steps(step) {
            if let Some(member) = property.values() {
                self.run_on_child(member, step);
            }
        }
        match step {
            // A pattern can give up on a key, which refuses the document.
            Step::Members(members) if !members.patterns.is_empty() => {
                self.keep_each(object.properties());
            }
            Step::PropertyNames(_) => self.keep_each(object.properties()),
            Step::ByTag {
                tag,
                cases,
                otherwise,
            } => {
                let own_tag = match object.under(tag).next() {
                    Some(Property::Constant(value)) => value.as_str(),
                    _ => None,
                };
                for (tags, step) in cases {
                    if own_tag.is_none_or(|tag| tags.contains(&tag)) {
                        self.run(values, step);
                    }
                }
                self.run(values, otherwise);
            }
            // The loops above have served these, and the last three pass any object.
            Step::Members(_)
            | Step::Property { .. }
            | Step::Required(_)
            | Step::DependentRequired { .. }
            | Step::RequiredLists { .. }
            | Step::WrongTag { .. }
            | Step::Items { .. }
            | Step::ItemKinds { .. }
            | Step::UniqueItems => {}
            _ => self.keep_all(values),
        }
    }

    /// Follows the checks that hold the variants of `id`, or of its part, to their own branches.
    fn queue_branches(&mut self, id: TypeId, ty: &'a Ty) {
        let union = match &self.types[id].body {
            Body::Struct(Struct {
                part: Some((_, Ty::Declared(part))),
                ..
            }) => *part,
            _ => id,
        };
        let (Body::Enum(body) | Body::Part(body)) = &self.types[union].body else {
            return;
        };
        for Ambiguous { arm, .. } in ambiguous(body, self.types) {
            let variant = &body.variants[arm.variant];
            let values = match &variant.content {
                Content::Payload(payload) => Values::of(id, &variant.name, payload),
                Content::Unit(_) | Content::Members(_) => Values::of(id, ITSELF, ty),
            };
            for node in arm.branch.paths.iter().flatten() {
                self.queue(values, *node);
            }
        }
    }

    /// Keeps all keys of a struct that may repeat one. No step is followed into its part.
    fn keep_own_keys(&mut self, id: TypeId) {
        if let Body::Struct(body) = &self.types[id].body
            && may_repeat_keys(body)
        {
            self.keep_each(Properties::of_struct(id, body).properties());
            body.part.iter().for_each(|(_, ty)| self.keep_whole(ty));
        }
    }

    fn keep_each(&mut self, properties: impl Iterator<Item = Property<'a>>) {
        for values in properties.filter_map(Property::values) {
            self.keep(values);
        }
    }

    /// Puts `values` on the tape. Inside a declared type, its own places decide.
    fn keep(&mut self, values: Values<'a>) {
        let depth = if has_children(values.ty) {
            values.depth.saturating_add(1)
        } else {
            ALL
        };
        self.raise(values.place, depth);
    }

    /// Puts `values` on the tape with all that is inside them.
    fn keep_all(&mut self, values: Values<'a>) {
        self.raise(values.place, ALL);
        self.keep_whole(values.ty);
    }

    fn keep_whole(&mut self, ty: &Ty) {
        let mut pending = Vec::from_iter(ty.declared());
        while let Some(id) = pending.pop() {
            if self.depths.whole.insert(id) {
                let held = self.types[id].body.held_types();
                pending.extend(held.into_iter().filter_map(Ty::declared));
            }
        }
    }

    fn raise(&mut self, (owner, name): Place, depth: u8) {
        let places = self.depths.of_places.entry(owner).or_default();
        let known = places.entry(name.to_owned()).or_default();
        *known = depth.max(*known);
    }
}

/// Whether it has items or entries that no declared type decides on.
pub(super) fn has_children(ty: &Ty) -> bool {
    match ty {
        Ty::Boxed(inner) | Ty::Nullable(inner) => has_children(inner),
        _ => matches!(ty, Ty::List(_) | Ty::Map(_, _) | Ty::Any),
    }
}

/// Whether a tolerant type may write a value that it cannot hold, or would read as another variant.
/// Only a union can: a variant's tag may be wrong, or the variant for unknown tags may be no object.
fn may_not_hold(declared: &Declaration, types: &Types) -> bool {
    let (Body::Enum(body) | Body::Part(body)) = &declared.body else {
        return false;
    };
    let mut contents = body.variants.iter().map(|variant| &variant.content);
    declared.is_tolerant
        && (body.arms.iter().any(|arm| arm.listed.is_some())
            || contents.any(|content| matches!(content, Content::Payload(Ty::Any)))
            || !ambiguous(body, types).is_empty())
}

/// The types that may write a key twice or a variant as another, and all that hold one.
/// A type of the user's may write anything.
fn always_on_tape(types: &Types) -> HashSet<TypeId> {
    types.with_holders(|declared| {
        let may_go_wrong = match &declared.body {
            Body::Struct(body) => may_repeat_keys(body),
            Body::Enum(body) | Body::Part(body) => !ambiguous(body, types).is_empty(),
            Body::Text | Body::Newtype(_) | Body::Tuple(_) => false,
        };
        let mut held = declared.body.held_types().into_iter();
        may_go_wrong || may_not_hold(declared, types) || held.any(Ty::is_foreign)
    })
}
