//! The macros that loop. Those that build something collect a list, which an operation then finishes.

use super::types::{Type, TypeSet};
use super::{Checked, Checker, Token, Typed};
use crate::rules::functions::Builtin;
use crate::rules::program::{
    Bindings, Expr, ExprKind, Loop, LoopKind, LoopSource, Repr, VariableId,
};
use crate::rules::syntax::{Syntax, SyntaxKind};

/// Each with a way to call it.
pub(super) const MACROS: [(&str, &str); 15] = [
    ("all", "list.all(x, test)"),
    ("all", "list.all(key, value, test)"),
    ("exists", "list.exists(x, test)"),
    ("exists", "list.exists(key, value, test)"),
    ("exists_one", "list.exists_one(x, test)"),
    ("existsOne", "list.existsOne(key, value, test)"),
    ("filter", "list.filter(x, test)"),
    ("map", "list.map(x, result)"),
    ("map", "list.map(x, test, result)"),
    ("optFlatMap", "optional.optFlatMap(x, optional)"),
    ("optMap", "optional.optMap(x, result)"),
    ("sortBy", "list.sortBy(x, key)"),
    (
        "transformList",
        "list.transformList(key, value, [test,] result)",
    ),
    (
        "transformMap",
        "map.transformMap(key, value, [test,] result)",
    ),
    (
        "transformMapEntry",
        "map.transformMapEntry(key, value, [test,] entries)",
    ),
];

/// The arguments of a macro.
struct MacroCall<'s> {
    name: &'s str,
    over: &'s Syntax,
    variables: &'s [Syntax],
    filter: Option<&'s Syntax>,
    body: &'s Syntax,
}

/// A loop whose variables are in scope.
struct Head {
    source: LoopSource,
    over: Expr,
    ids: [VariableId; 2],
    /// The values of the variables that the macro names.
    variables: Vec<Typed>,
}

impl Checker<'_, '_, '_> {
    /// The call of a macro, if `name` and the number of arguments make one.
    pub(super) fn macro_call(
        &mut self,
        name: &str,
        arguments: &[Syntax],
        token: &Token,
    ) -> Option<Checked> {
        let (over, rest) = arguments.split_first()?;
        let (body, rest) = rest.split_last()?;
        let variable_count = match (name, rest.len()) {
            ("all" | "exists" | "exists_one" | "existsOne", count @ (1 | 2)) => count,
            ("filter" | "sortBy" | "optMap" | "optFlatMap", 1) | ("map", 1 | 2) => 1,
            ("transformList" | "transformMap" | "transformMapEntry", 2 | 3) => 2,
            _ => return None,
        };
        let (variables, filter) = rest.split_at(variable_count);
        Some(self.expand(
            &MacroCall {
                name,
                over,
                variables,
                filter: filter.first(),
                body,
            },
            token,
        ))
    }

    fn expand(&mut self, call: &MacroCall, token: &Token) -> Checked {
        let user = format!("`{}`", call.name);
        let outer_scope = self.scope.len();
        let head = self.enter(call, &user)?;
        let mut filter = call
            .filter
            .map(|test| self.condition(test, &user))
            .transpose()?;
        let first = head.variables[0].clone();
        let pair = |a: Expr, b: Expr| {
            Expr::new(
                ExprKind::List(vec![a.to(Repr::Dynamic), b.to(Repr::Dynamic)]),
                Repr::Dynamic,
            )
        };
        let kind = match call.name {
            "all" => LoopKind::All,
            "exists" => LoopKind::Exists,
            "exists_one" | "existsOne" => LoopKind::ExistsOne,
            _ => LoopKind::Collect,
        };
        // The result of a turn, the type of the whole, and what makes the whole of the collected list.
        let (body, ty, finish): (_, _, &[Builtin]) = match call.name {
            _ if kind != LoopKind::Collect => (
                self.condition(call.body, &user)?,
                Type::computed(TypeSet::BOOL),
                &[],
            ),
            "filter" => {
                filter = Some(self.condition(call.body, &user)?);
                (first.expr, Type::holding(TypeSet::LIST, first.ty), &[])
            }
            "sortBy" => {
                let key = self
                    .operand(call.body, TypeSet::ORDERED, &user)?
                    .read_by_format();
                (
                    pair(key.rounded(), first.expr),
                    Type::holding(TypeSet::LIST, first.ty),
                    &[Builtin::sort_pairs],
                )
            }
            "transformMap" => {
                let value = self.value(call.body)?;
                let ty = Type {
                    keys: first.ty.types,
                    ..Type::holding(TypeSet::MAP, value.ty)
                };
                (pair(first.expr, value.expr), ty, &[Builtin::map_of_pairs])
            }
            "transformMapEntry" => {
                let entries = self.operand(call.body, TypeSet::MAP, &user)?;
                (entries.expr, entries.ty, &[Builtin::merge_maps])
            }
            "optFlatMap" => {
                let optional = self.operand(call.body, TypeSet::OPTIONAL, &user)?;
                (
                    optional.expr,
                    optional.ty,
                    &[Builtin::present_items, Builtin::first],
                )
            }
            "optMap" => {
                let value = self.value(call.body)?;
                (
                    value.expr,
                    Type::holding(TypeSet::OPTIONAL, value.ty),
                    &[Builtin::first],
                )
            }
            _ => {
                let item = self.value(call.body)?;
                (item.expr, Type::holding(TypeSet::LIST, item.ty), &[])
            }
        };
        self.scope.truncate(outer_scope);
        let repr = if kind == LoopKind::Collect {
            Repr::Dynamic
        } else {
            Repr::Bool
        };
        let each = Loop {
            kind,
            source: head.source,
            over: head.over,
            key: Some(head.ids[0]),
            value: Some(head.ids[1]),
            bindings: Bindings::default(),
            filter,
            body: body.to(repr),
        };
        let expr = Expr::new(ExprKind::Loop(each.into()), repr);
        Ok(Typed::new(
            finish.iter().copied().fold(expr, Expr::apply),
            ty,
            token,
        ))
    }

    /// Checks what the macro goes through, and brings its variables into scope.
    fn enter(&mut self, call: &MacroCall, user: &str) -> Checked<Head> {
        let iterable = match call.name {
            "optMap" | "optFlatMap" => TypeSet::OPTIONAL,
            "sortBy" => TypeSet::LIST,
            _ => TypeSet::LIST | TypeSet::MAP,
        };
        let mut over = self.operand(call.over, iterable, user)?;
        // What an optional holds becomes the variable, and so keeps its type of list.
        if iterable != TypeSet::OPTIONAL {
            over = over.without_list_type();
        }
        let source = match (
            over.expr.repr,
            over.ty.types & iterable,
            call.variables.len(),
        ) {
            (Repr::Node, TypeSet::LIST, _) => LoopSource::Items,
            (Repr::Node, TypeSet::MAP, _) => LoopSource::Members,
            (.., 1) => LoopSource::Elements,
            _ => LoopSource::Entries,
        };
        // For each variable, whether it takes the key (0) or the value (1) of a turn, and its type.
        let views = &mut *self.reader.views;
        let roles = if call.variables.len() == 1 {
            vec![(
                usize::from(source != LoopSource::Members),
                over.ty.elements(views),
            )]
        } else {
            let positions = if over.ty.types.meets(TypeSet::LIST) {
                TypeSet::INT
            } else {
                TypeSet::NONE
            };
            vec![
                (0, Type::computed(positions | over.ty.keys)),
                (1, over.ty.children(views)),
            ]
        };
        let [over_repr, reprs @ ..] = source.reprs();
        let ids = ["key", "value"].map(|name| self.fresh_variable(name));
        let mut variables = Vec::new();
        for (written, (role, ty)) in call.variables.iter().zip(roles) {
            let SyntaxKind::Name(name) = &written.kind else {
                return Err(self.error(
                    &written.token,
                    format!("{user} needs the name of a variable here"),
                ));
            };
            name.clone_into(&mut self.variables[ids[role].0]);
            let value = Typed::new(
                Expr::new(ExprKind::Variable(ids[role]), reprs[role]),
                ty,
                &written.token,
            );
            self.scope.push((name.clone(), value.clone()));
            variables.push(value);
        }
        Ok(Head {
            source,
            over: over.expr.to(over_repr),
            ids,
            variables,
        })
    }
}
