//! Literals.

use super::types::{Type, TypeSet};
use super::{Checked, Checker, Token, Typed};
use crate::maps::HashSet;
use crate::rules::functions::Builtin;
use crate::rules::program::{Constant, Expr, ExprKind, Repr};
use crate::rules::syntax::{Syntax, SyntaxKind};

impl Checker<'_, '_, '_> {
    pub(super) fn literal(&mut self, syntax: &Syntax) -> Checked {
        let token = &syntax.token;
        let not_a_value = || self.error(token, "this is not a value of CEL");
        let SyntaxKind::Constant(constant) = &syntax.kind else {
            return Err(not_a_value());
        };
        let types = match constant {
            Constant::Null => TypeSet::NULL,
            Constant::Bool(_) => TypeSet::BOOL,
            Constant::Int(_) => TypeSet::INT,
            Constant::Uint(_) => TypeSet::UINT,
            Constant::Double(double) if !double.is_finite() => return Err(not_a_value()),
            Constant::Double(_) => TypeSet::DOUBLE,
            Constant::String(_) => TypeSet::STRING,
            Constant::Bytes(_) => TypeSet::BYTES,
        };
        let mut value = Typed::computed(Expr::constant(constant.clone()), types, token);
        value.ty.literals.extend(
            syntax
                .text()
                .map(|text| (token.start, (text.to_owned(), token.clone()).into())),
        );
        Ok(value)
    }

    pub(super) fn list(&mut self, items: &[Syntax], token: &Token) -> Checked {
        let (items, inner, has_optionals) = self.contents(items.iter())?;
        let list = Expr::new(ExprKind::List(items), Repr::Dynamic);
        let list = if has_optionals {
            list.apply(Builtin::present_items)
        } else {
            list
        };
        Ok(Typed::new(list, Type::holding(TypeSet::LIST, inner), token))
    }

    pub(super) fn map(&mut self, entries: &[(Syntax, Syntax)], token: &Token) -> Checked {
        let mut keys = Vec::new();
        let mut key_types = if entries.is_empty() {
            TypeSet::ALL
        } else {
            TypeSet::NONE
        };
        let mut seen = HashSet::default();
        for (key, _) in entries {
            if key.text().is_some_and(|text| !seen.insert(text)) {
                self.object_to(self.error(&key.token, "the map already has this key"))?;
            }
            let key = self.operand(
                key,
                TypeSet::BOOL | TypeSet::INT | TypeSet::UINT | TypeSet::STRING,
                "a key",
            )?;
            key_types = key_types | key.ty.types;
            keys.push(key.expr.to(Repr::Dynamic));
        }
        let (values, inner, has_optionals) =
            self.contents(entries.iter().map(|(_, value)| value))?;
        let map = Expr::new(
            ExprKind::Map(keys.into_iter().zip(values).collect()),
            Repr::Dynamic,
        );
        let map = if has_optionals {
            map.apply(Builtin::present_entries)
        } else {
            map
        };
        Ok(Typed::new(
            map,
            Type {
                keys: key_types,
                ..Type::holding(TypeSet::MAP, inner)
            },
            token,
        ))
    }

    /// The parts and their type. If one is marked with `?`, all are given as optionals, and the last result says so.
    fn contents<'s>(
        &mut self,
        parts: impl Iterator<Item = &'s Syntax> + Clone,
    ) -> Checked<(Vec<Expr>, Type, bool)> {
        let has_optionals = parts
            .clone()
            .any(|part| matches!(part.kind, SyntaxKind::IfPresent(_)));
        let mut exprs = Vec::new();
        let mut all = Type::never();
        for part in parts {
            let (expr, ty) = if let SyntaxKind::IfPresent(optional) = &part.kind {
                let optional = self.operand(optional, TypeSet::OPTIONAL, "`?`")?;
                (optional.expr, optional.ty.items(self.reader.views))
            } else {
                let value = self.value(part)?;
                // Among values of other types, a double could no longer be told from an int.
                let ty = value.ty.clone();
                let expr = value.rounded();
                (
                    if has_optionals {
                        expr.apply(Builtin::some)
                    } else {
                        expr
                    },
                    ty,
                )
            };
            exprs.push(expr.to(Repr::Dynamic));
            all = all.or(&ty, self.reader.views);
        }
        Ok((exprs, all, has_optionals))
    }
}
