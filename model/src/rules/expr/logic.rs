//! `&&`, `||`, `?:`, and their kin on optionals: `or` and `orValue`.

use super::types::{Type, TypeSet};
use super::{Checked, Checker, Token, Typed};
use crate::rules::functions::Builtin;
use crate::rules::program::{Expr, ExprKind, Repr};
use crate::rules::syntax::Syntax;

impl Checker<'_, '_, '_> {
    pub(super) fn logic(&mut self, symbol: &str, a: &Syntax, b: &Syntax, token: &Token) -> Checked {
        let user = format!("`{symbol}`");
        let operands = [self.condition(a, &user)?, self.condition(b, &user)?].into();
        let kind = if symbol == "&&" {
            ExprKind::And(operands)
        } else {
            ExprKind::Or(operands)
        };
        Ok(Typed::bool(Expr::new(kind, Repr::Bool), token))
    }

    pub(super) fn conditional(
        &mut self,
        test: &Syntax,
        [then, otherwise]: [&Syntax; 2],
        token: &Token,
    ) -> Checked {
        let test = self.condition(test, "`?:`")?;
        let [then, otherwise] = self.alike(then, otherwise)?;
        let ty = self.either(then.ty, &otherwise.ty, token)?;
        let repr = if then.expr.repr == otherwise.expr.repr {
            then.expr.repr
        } else {
            Repr::Dynamic
        };
        let parts = [test, then.expr.to(repr), otherwise.expr.to(repr)];
        Ok(Typed::new(
            Expr::new(ExprKind::Conditional(parts.into()), repr),
            ty,
            token,
        ))
    }

    /// Two branches. If one is a timestamp or a duration, the other is read by its format.
    fn alike(&mut self, a: &Syntax, b: &Syntax) -> Checked<[Typed; 2]> {
        let both = [self.value(a)?, self.value(b)?];
        let has_time = both.iter().any(|value| is_time(&value.ty));
        Ok(if has_time {
            both.map(Typed::read_by_format)
        } else {
            both
        })
    }

    /// `optional.orValue(fallback)`.
    pub(super) fn or_value(
        &mut self,
        optional: &Syntax,
        fallback: &Syntax,
        token: &Token,
    ) -> Checked {
        let optional = self.operand(optional, TypeSet::OPTIONAL, "`orValue`")?;
        let fallback = self.value(fallback)?;
        let ty = optional.ty.items(self.reader.views);
        let operands = [
            optional.expr.to(Repr::Dynamic),
            fallback.expr.to(Repr::Dynamic),
        ];
        let mut value = Typed::new(
            Expr::new(ExprKind::OrElse(operands.into()), Repr::Dynamic),
            ty,
            token,
        );
        // Reading passes over what is no string, so the fallback comes through it unchanged.
        if is_time(&fallback.ty) || fallback.ty.types.is(TypeSet::BYTES) {
            value = value.read_by_format();
        }
        // With a literal that spells the format, the result still has that format.
        let format = value
            .ty
            .format
            .filter(|format| format.is_spelled_by(&fallback.ty));
        value.ty = self.either(value.ty, &fallback.ty, token)?;
        value.ty.format = value.ty.format.or(format);
        value.ty.literals.clear();
        Ok(value)
    }

    /// `optional.or(fallback)`.
    pub(super) fn or_optional(
        &mut self,
        optional: &Syntax,
        fallback: &Syntax,
        token: &Token,
    ) -> Checked {
        let optional = self.operand(optional, TypeSet::OPTIONAL, "`or`")?;
        let fallback = self.operand(fallback, TypeSet::OPTIONAL, "`or`")?;
        let ty = optional.ty.or(&fallback.ty, self.reader.views);
        let operands = [
            optional.expr.apply(Builtin::nested),
            fallback.expr.to(Repr::Dynamic),
        ];
        Ok(Typed::new(
            Expr::new(ExprKind::OrElse(operands.into()), Repr::Dynamic),
            ty,
            token,
        ))
    }

    /// The type of a value that comes from one of two branches.
    fn either(&mut self, a: Type, b: &Type, token: &Token) -> Checked<Type> {
        let suits_any = |ty: &Type| ty.types.is(TypeSet::NONE);
        if !a.types.meets(b.types) && !suits_any(&a) && !suits_any(b) {
            let message = format!(
                "one branch is {}, and the other {}",
                a.types.described(),
                b.types.described()
            );
            return Err(self.mismatch(token, message, a.types, b.types));
        }
        Ok(a.or(b, self.reader.views))
    }
}

fn is_time(ty: &Type) -> bool {
    ty.types.is(TypeSet::TIMESTAMP) || ty.types.is(TypeSet::DURATION)
}
