//! `==`, `<` and their kin, and `in`.

use super::normalize::format_against;
use super::types::{Type, TypeSet};
use super::{Checked, Checker, Token, Typed};
use crate::report::Diagnostic;
use crate::rules::declared::TypedFormat;
use crate::rules::functions::Builtin;
use crate::rules::object::listed;
use crate::rules::program::{Comparison, Constant, Expr, ExprKind, Repr};
use crate::rules::syntax::{Syntax, SyntaxKind};

impl Checker<'_, '_, '_> {
    /// `left == right`, or `left != right`.
    pub(super) fn equality(
        &mut self,
        is_equal: bool,
        left: &Syntax,
        right: &Syntax,
        token: &Token,
    ) -> Checked {
        let a = self.value(left)?;
        let b = self.value(right)?;
        self.check_comparable(&a.ty, &b.ty, token)?;
        let types = [a.ty.clone(), b.ty.clone()];
        let a = self.normalized_left(a, &types[1]);
        let b = self.normalized(b, &types[0]);
        if a.repr == b.repr && matches!(a.repr, Repr::Bool | Repr::Int | Repr::Double | Repr::Str) {
            let comparison = if is_equal {
                Comparison::Equal
            } else {
                Comparison::NotEqual
            };
            return Ok(Typed::bool(compare(comparison, a.repr, a, b), token));
        }
        let test = match (a.repr, b.repr) {
            (Repr::Node, Repr::Node) => Expr::call(Builtin::same, [a, b]),
            _ => equals_literal(&a, &b)
                .or_else(|| equals_literal(&b, &a))
                .unwrap_or_else(|| Expr::call(Builtin::equal, [a, b])),
        };
        Ok(Typed::bool(
            if is_equal { test } else { test.negated() },
            token,
        ))
    }

    pub(super) fn order(
        &mut self,
        symbol: &str,
        left: &Syntax,
        right: &Syntax,
        token: &Token,
    ) -> Checked {
        let user = format!("`{symbol}`");
        let a = self.operand(left, TypeSet::ORDERED, &user)?;
        let b = self.operand(right, TypeSet::ORDERED, &user)?;
        let formats = [format_against(&a.ty, &b.ty), format_against(&b.ty, &a.ty)];
        let [a, b] = [(a, formats[0]), (b, formats[1])]
            .map(|(value, format)| format.into_iter().fold(value, Typed::read_as));
        let (comparison, operation) = match symbol {
            "<" => (Comparison::Less, Builtin::less),
            "<=" => (Comparison::LessOrEqual, Builtin::less_or_equal),
            ">" => (Comparison::Greater, Builtin::greater),
            _ => (Comparison::GreaterOrEqual, Builtin::greater_or_equal),
        };
        let numbers = (a.ty.types | b.ty.types) & TypeSet::NUMBER;
        let repr = match a.ty.types.comparable() & b.ty.types.comparable() & TypeSet::ORDERED {
            TypeSet::NONE => return Err(self.incomparable(&a.ty, &b.ty, token)),
            TypeSet::STRING
                if [&a, &b]
                    .iter()
                    .any(|value| value.ty.format == Some(TypedFormat::DateTime)) =>
            {
                let error = self.error(
                    token,
                    "a date-time is compared with a string that is not known to be one",
                );
                return Err(
                    error.help("say how, with `timestamp(…)` or with `string(…)` on both sides")
                );
            }
            TypeSet::STRING => Repr::Str,
            TypeSet::BOOL => Repr::Bool,
            TypeSet::NUMBER if numbers == TypeSet::DOUBLE => Repr::Double,
            TypeSet::NUMBER if a.expr.repr == Repr::Int && b.expr.repr == Repr::Int => Repr::Int,
            // An integer of a document may be too large for an `int`, and can still be compared.
            TypeSet::NUMBER if numbers == TypeSet::INT => Repr::Number,
            _ => {
                return Ok(Typed::bool(
                    Expr::call(operation, [a.rounded(), b.rounded()]),
                    token,
                ));
            }
        };
        Ok(Typed::bool(
            compare(comparison, repr, a.expr, b.expr),
            token,
        ))
    }

    /// `left in right`.
    pub(super) fn membership(&mut self, left: &Syntax, right: &Syntax, token: &Token) -> Checked {
        let wanted = self.value(left)?;
        let holder = self
            .operand(right, TypeSet::LIST | TypeSet::MAP, "`in`")?
            .without_list_type();
        let elements = holder.ty.elements(self.reader.views);
        self.check_comparable(&wanted.ty, &elements, token)?;
        self.tested_fields
            .extend(left.text().map(|key| format!("{right}.{key}")));
        if let Some(key) = left
            .text()
            .filter(|_| !holder.ty.types.meets(TypeSet::LIST))
        {
            self.keyed(&holder.ty, key, &left.token)?;
        }
        let holder = if holder.ty.types.meets(TypeSet::MAP) {
            holder.expr
        } else {
            self.with_normalized_items(holder, &wanted.ty)
        };
        let wanted = self.normalized(wanted, &elements);
        let literals: Option<Vec<_>> = match &right.kind {
            SyntaxKind::List(items) if wanted.repr == Repr::Node && !items.is_empty() => items
                .iter()
                .map(|item| item.text().map(str::to_owned))
                .collect(),
            _ => None,
        };
        let test = match literals {
            Some(literals) => among(wanted, literals),
            None => Expr::call(Builtin::includes, [holder, wanted]),
        };
        Ok(Typed::bool(test, token))
    }

    /// Objects to a comparison whose outcome the schema has already decided.
    fn check_comparable(&mut self, a: &Type, b: &Type, token: &Token) -> Checked<()> {
        let is_read = format_against(a, b).or(format_against(b, a)).is_some();
        if a.types == TypeSet::NONE || b.types == TypeSet::NONE || is_read {
            return Ok(());
        }
        let common = a.types.comparable() & b.types.comparable();
        if common == TypeSet::NONE {
            return self.object_to(self.incomparable(a, b, token));
        }
        self.check_members(a, b)?;
        self.check_members(b, a)?;
        // A computed list has a finite type, so this ends even on a recursive schema.
        if matches!(common, TypeSet::LIST | TypeSet::OPTIONAL)
            && (a.inner.is_some() || b.inner.is_some())
        {
            let [a, b] = [a, b].map(|list| list.items(self.reader.views));
            return self.check_comparable(&a, &b, token);
        }
        Ok(())
    }

    /// Objects to a literal in `other` that is not among the strings that `listing` can be.
    fn check_members(&mut self, listing: &Type, other: &Type) -> Checked<()> {
        let declared = self.reader.views.declared(listing.view);
        let members = declared.strings.as_ref();
        let Some(members) = members
            .filter(|members| !members.is_empty() && !listing.computed.meets(TypeSet::STRING))
        else {
            return Ok(());
        };
        let Some((text, token)) = other
            .literals
            .values()
            .map(|literal| &**literal)
            .find(|(text, _)| !members.contains(text))
        else {
            return Ok(());
        };
        let slip = self
            .error(
                token,
                format!("`{text}` is not among the values that the schema allows here"),
            )
            .help(format!("it allows {}", listed(members)))
            .suggest(text, members.iter().map(String::as_str));
        self.object_to(slip)
    }

    fn incomparable(&self, a: &Type, b: &Type, token: &Token) -> Diagnostic {
        let message = format!(
            "{} cannot be compared with {}",
            a.types.described(),
            b.types.described()
        );
        self.mismatch(token, message, a.types, b.types)
    }

    /// An error about two types that do not go together, with advice for the usual cases.
    pub(super) fn mismatch(
        &self,
        token: &Token,
        message: String,
        a: TypeSet,
        b: TypeSet,
    ) -> Diagnostic {
        let error = self.error(token, message);
        if a.meets(TypeSet::NUMBER) && b.meets(TypeSet::NUMBER) {
            error.help("CEL does not mix ints and doubles: write `2.0` for `2`, or convert with `double(…)` or `int(…)`")
        } else if a == TypeSet::NULL || b == TypeSet::NULL {
            error.help("the schema allows no null here; `has(…)` tells whether a field is present")
        } else {
            error
        }
    }
}

fn compare(comparison: Comparison, repr: Repr, a: Expr, b: Expr) -> Expr {
    Expr::new(
        ExprKind::Compare(comparison, [a.to(repr), b.to(repr)].into()),
        Repr::Bool,
    )
}

/// A quicker test for a value of the document and a string literal or `null`.
fn equals_literal(node: &Expr, literal: &Expr) -> Option<Expr> {
    match (node.repr, &literal.kind) {
        (Repr::Node, ExprKind::Constant(Constant::String(text))) => {
            Some(among(node.clone(), vec![text.clone()]))
        }
        (Repr::Node, ExprKind::Constant(Constant::Null)) => {
            Some(node.clone().apply(Builtin::is_null))
        }
        _ => None,
    }
}

fn among(node: Expr, texts: Vec<String>) -> Expr {
    Expr::new(ExprKind::Among(node.into(), texts), Repr::Bool)
}
