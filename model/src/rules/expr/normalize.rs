//! Turns values of a document into what their schemas say they stand for.
//!
//! A document spells an instant as a string, a double in as many digits as it likes, and a set as a
//! list. `==`, `in` and the functions that compare items all normalize their operands here, at any
//! depth, so they agree on what is equal.

use std::rc::Rc;

use super::types::{Type, TypeSet};
use super::{Checker, Conventions, Typed};
use crate::maps::{HashMap, IndexSet};
use crate::rules::declared::TypedFormat;
use crate::rules::functions::Builtin;
use crate::rules::program::{Bindings, Expr, ExprKind, Loop, LoopKind, LoopSource, Repr};
use crate::rules::view::{Inside, View};

/// The most places of a schema that one operand is followed to, and how deep.
const MAX_PLACES: usize = 20_000;
const MAX_DEPTH: usize = 32;

impl TypedFormat {
    /// The type that its strings stand for, and the operation that reads one.
    pub(super) fn meaning(self) -> (TypeSet, Builtin) {
        match self {
            Self::DateTime => (TypeSet::TIMESTAMP, Builtin::read_date_time),
            Self::Date | Self::KubernetesDate => (TypeSet::TIMESTAMP, Builtin::read_date),
            Self::Duration => (TypeSet::DURATION, Builtin::read_duration),
            Self::KubernetesDateTime => (TypeSet::TIMESTAMP, Builtin::read_kubernetes_date_time),
            Self::KubernetesDuration => (TypeSet::DURATION, Builtin::read_kubernetes_duration),
            Self::KubernetesByte => (TypeSet::BYTES, Builtin::read_base64),
        }
    }

    /// In Kubernetes such a value is never a string. Elsewhere it is one until its use asks otherwise.
    fn is_always_read(self) -> bool {
        !matches!(self, Self::DateTime | Self::Date | Self::Duration)
    }

    /// Whether the strings of `ty` are literals of this format.
    pub(super) fn is_spelled_by(self, ty: &Type) -> bool {
        let is_valid = match self {
            Self::DateTime => schemabind_core::time::rfc3339::date_time,
            Self::Duration => schemabind_core::time::rfc3339::duration,
            _ => return false,
        };
        !ty.literals.is_empty() && ty.literals.values().all(|literal| is_valid(&literal.0))
    }
}

impl Typed {
    /// The value as what its format stands for, if it has one.
    pub fn read_by_format(self) -> Self {
        match self.ty.format {
            Some(format) => self.read_as(format),
            None => self,
        }
    }

    pub fn read_as(self, format: TypedFormat) -> Self {
        let (types, read) = format.meaning();
        let mut ty = self.ty;
        ty.types = (ty.types - TypeSet::STRING) | types;
        ty.computed = (ty.computed - TypeSet::STRING) | types;
        ty.format = None;
        ty.literals.clear();
        Self {
            expr: self.expr.apply(read),
            ty,
            token: self.token,
        }
    }

    /// Its expression, with a number of the document rounded if the schema makes it a `double`.
    pub fn rounded(self) -> Expr {
        if self.ty.rounds() {
            self.expr.apply(Builtin::rounded)
        } else {
            self.expr
        }
    }
}

/// The format by which the strings of `own` are read when they are compared with `other`.
///
/// Both sides must be known to stand for the same type: by their formats, by having that type
/// already, or as literals that spell one.
pub(super) fn format_against(own: &Type, other: &Type) -> Option<TypedFormat> {
    let Some(format) = own.format else {
        let by_type = other
            .types
            .is(TypeSet::TIMESTAMP)
            .then_some(TypedFormat::DateTime);
        return other
            .format
            .or(by_type)
            .filter(|format| format.is_spelled_by(own));
    };
    let (meant, _) = format.meaning();
    let other_means_it = match other.format {
        // Two dates compare as their strings do.
        Some(TypedFormat::Date) if format == TypedFormat::Date => false,
        Some(theirs) => theirs.meaning().0 == meant,
        None => other.types.is(meant) || format.is_spelled_by(other),
    };
    (format.is_always_read() || other_means_it).then_some(format)
}

/// What has to be done to a value.
#[derive(Default)]
struct Plan {
    /// To these members of an object.
    members: Vec<(String, Rc<Plan>)>,
    /// To each item, or each value of a map that declares no properties.
    each: Option<Rc<Plan>>,
    /// To the value itself, after that.
    operations: Vec<Builtin>,
}

/// The state of one walk over two types.
#[derive(Default)]
struct Walk {
    /// A pair that is still being planned has no plan, which ends the walk where a schema recurs.
    known: HashMap<(View, View, bool), Option<Rc<Plan>>>,
    /// Whether only the value's own lists are sets, and not also those that are compared with one.
    is_left_operand: bool,
    depth: usize,
    places: usize,
    gave_up: bool,
}

impl Walk {
    /// Counts a place, unless there are too many.
    fn admits(&mut self) -> bool {
        self.places += 1;
        let admits = self.places <= MAX_PLACES;
        self.gave_up |= !admits;
        admits
    }
}

impl Checker<'_, '_, '_> {
    /// A value as the rest of the expression sees it.
    pub(super) fn as_seen(&mut self, mut value: Typed) -> Typed {
        let is_dyn = self.conventions == Conventions::Server && value.ty.types.is_open();
        // The items of an empty list have no type, and so suit any use.
        if value.ty.types == TypeSet::NONE {
            value.ty = Type::any();
        } else if value.ty.format.is_some_and(TypedFormat::is_always_read) {
            value = value.read_by_format();
        } else if is_dyn {
            value.ty.types = TypeSet::ALL;
            value.ty.computed = TypeSet::ALL;
        }
        value
    }

    /// `value`, ready to be compared with one of the type `other`.
    pub(super) fn normalized(&mut self, value: Typed, other: &Type) -> Expr {
        self.normalize(value, other, Walk::default())
    }

    /// The same for the left operand of `==`, which alone decides whether the order of a list counts.
    pub(super) fn normalized_left(&mut self, value: Typed, other: &Type) -> Expr {
        let walk = Walk {
            is_left_operand: true,
            ..Walk::default()
        };
        self.normalize(value, other, walk)
    }

    fn normalize(&mut self, value: Typed, other: &Type, mut walk: Walk) -> Expr {
        let plan = self.plan(&value.ty, other, true, &mut walk);
        let expr = self.apply_plan(value.expr, plan.as_deref(), &mut walk);
        if walk.gave_up {
            let message = "this value's schema is so large that some date-times in it are compared as strings";
            self.warn(self.error(&value.token, message));
        }
        expr
    }

    /// `list`, whose items are going to be compared with values of the type `other`.
    pub(super) fn with_normalized_items(&mut self, list: Typed, other: &Type) -> Expr {
        let mut list = list.without_list_type();
        // Its own order stays as it is, so it is planned as a computed list.
        list.ty = Type::holding(TypeSet::LIST, list.ty.items(self.reader.views));
        self.normalized(list, &Type::holding(TypeSet::LIST, other.clone()))
    }

    /// Numbers are not rounded among an object's properties, where most rules compare two documents exactly.
    fn plan(
        &mut self,
        own: &Type,
        other: &Type,
        rounds: bool,
        walk: &mut Walk,
    ) -> Option<Rc<Plan>> {
        let is_declared = own.computed == TypeSet::NONE && other.computed == TypeSet::NONE;
        let key = (own.view, other.view, rounds);
        if is_declared && let Some(known) = walk.known.get(&key) {
            return known.clone();
        }
        if own.computed == TypeSet::ALL || walk.depth > MAX_DEPTH || !walk.admits() {
            return None;
        }
        if is_declared {
            walk.known.insert(key, None);
        }
        walk.depth += 1;
        let mut plan = self.plan_children(own, other, rounds, walk);
        walk.depth -= 1;
        plan.operations
            .extend(format_against(own, other).map(|format| match format {
                TypedFormat::DateTime => Builtin::try_date_time,
                TypedFormat::Duration => Builtin::try_duration,
                _ => format.meaning().1,
            }));
        plan.operations
            .extend((rounds && own.rounds()).then_some(Builtin::rounded));
        // Map lists are equal just if they are as sets. Both sides become one so that their hashes agree.
        let meets_set = self.reader.views.declared(other.view).list_type.is_some();
        if self.pending_list_type(own).is_some() || meets_set && !walk.is_left_operand {
            plan.operations.push(Builtin::as_set);
        }
        let is_needed =
            !plan.members.is_empty() || plan.each.is_some() || !plan.operations.is_empty();
        let plan = is_needed.then(|| Rc::new(plan));
        if is_declared {
            walk.known.insert(key, plan.clone());
        }
        plan
    }

    fn plan_children(&mut self, own: &Type, other: &Type, rounds: bool, walk: &mut Walk) -> Plan {
        let mut plan = Plan::default();
        let common = own.types & other.types;
        let mut names = IndexSet::default();
        for ty in [own, other]
            .into_iter()
            .filter(|_| common.meets(TypeSet::MAP))
        {
            names.extend(self.reader.views.declared(ty.view).names.iter().cloned());
        }
        if names.is_empty() && common.meets(TypeSet::LIST | TypeSet::MAP | TypeSet::OPTIONAL) {
            let [own, other] = [own, other].map(|ty| ty.children(self.reader.views));
            plan.each = self.plan(&own, &other, rounds, walk);
        }
        for name in names {
            let [own, other] =
                [own, other].map(|ty| ty.inside(&Inside::Member(name.clone()), self.reader.views));
            plan.members.extend(
                self.plan(&own, &other, false, walk)
                    .map(|member| (name, member)),
            );
        }
        plan
    }

    fn apply_plan(&mut self, mut expr: Expr, plan: Option<&Plan>, walk: &mut Walk) -> Expr {
        let Some(plan) = plan.filter(|_| walk.admits()) else {
            return expr;
        };
        if plan.each.is_some() || !plan.members.is_empty() {
            let [key, value] = ["key", "value"].map(|name| self.fresh_variable(name));
            let variable = |id| Expr::new(ExprKind::Variable(id), Repr::Dynamic);
            let mut body = self.apply_plan(variable(value), plan.each.as_deref(), walk);
            for (name, member) in plan.members.iter().rev() {
                let is_it = Expr::call(Builtin::equal, [variable(key), Expr::string(name)]);
                let replaced = self.apply_plan(variable(value), Some(member), walk);
                body = Expr::new(
                    ExprKind::Conditional([is_it, replaced, body].into()),
                    Repr::Dynamic,
                );
            }
            let rewrite = Loop {
                kind: LoopKind::Rewrite,
                source: LoopSource::Entries,
                over: expr.to(Repr::Dynamic),
                key: Some(key),
                value: Some(value),
                bindings: Bindings::default(),
                filter: None,
                body,
            };
            expr = Expr::new(ExprKind::Loop(rewrite.into()), Repr::Dynamic);
        }
        plan.operations.iter().copied().fold(expr, Expr::apply)
    }
}
