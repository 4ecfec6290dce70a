//! The functions that a signature alone does not describe, and cheaper ways to call some that it does.

use schemabind_core::time::go::{go_date_time, go_duration};

use super::calls::overloads;
use super::types::{Type, TypeSet};
use super::{Checked, Checker, Conventions, Token, Typed};
use crate::pattern::Pattern;
use crate::rules::functions::Builtin;
use crate::rules::program::{Constant, Expr, ExprKind, Repr};
use crate::rules::syntax::Syntax;

/// Each with the way to call it.
pub(super) const SPECIAL_FORMS: [(&str, &str); 5] = [
    ("dyn", "dyn(any)"),
    ("has", "has(value.field)"),
    ("or", "<optional>.or(optional)"),
    ("orValue", "<optional>.orValue(any)"),
    ("sum", "<list>.sum()"),
];

/// The formats that Kubernetes offers as `format.NAME()`.
const NAMED_FORMATS: [&str; 13] = [
    "byte",
    "date",
    "datetime",
    "dns1035Label",
    "dns1035LabelPrefix",
    "dns1123Label",
    "dns1123LabelPrefix",
    "dns1123Subdomain",
    "dns1123SubdomainPrefix",
    "labelValue",
    "qualifiedName",
    "uri",
    "uuid",
];

impl Checker<'_, '_, '_> {
    /// The call of one of [`SPECIAL_FORMS`], of a named format, or of an accessor with a time zone.
    pub(super) fn special_form(
        &mut self,
        name: &str,
        is_method: bool,
        arguments: &[Syntax],
        token: &Token,
    ) -> Option<Checked> {
        let is_accessor = || {
            overloads(name, true, 1)
                .iter()
                .any(|known| known.parameters[0].starts_with("timestamp"))
        };
        Some(match (name, is_method, arguments) {
            ("has", false, [field]) => self.has(field, token),
            ("dyn", false, [value]) => self
                .value(value)
                .map(|value| Typed::new(value.rounded(), Type::any(), token)),
            ("or", true, [optional, fallback]) => self.or_optional(optional, fallback, token),
            ("orValue", true, [optional, fallback]) => self.or_value(optional, fallback, token),
            ("sum", _, [list]) => self.sum(list, token),
            (_, true, [time, zone]) if is_accessor() => self.in_time_zone(name, time, zone, token),
            (_, false, []) => {
                let format = name
                    .strip_prefix("format.")
                    .filter(|format| NAMED_FORMATS.contains(format))?;
                let expr = Expr::string(format)
                    .apply(Builtin::named_format)
                    .apply(Builtin::value);
                Ok(Typed::computed(expr, TypeSet::named("format")?, token))
            }
            _ => return None,
        })
    }

    /// The sum of an empty list is the zero of the items' type, which only the checker knows.
    fn sum(&mut self, argument: &Syntax, token: &Token) -> Checked {
        let list = self.operand(argument, TypeSet::LIST, "`sum`")?;
        let items = list.ty.items(self.reader.views);
        let as_read = items
            .format
            .map_or(items.types, |format| format.meaning().0);
        let types = as_read & (TypeSet::NUMBER | TypeSet::DURATION);
        let with_zero = |list, zero| Expr::call(Builtin::sum, [list, zero]);
        let expr = match types {
            _ if as_read == TypeSet::NONE => {
                return Ok(Typed::computed(
                    list.expr.apply(Builtin::sum_ints),
                    TypeSet::INT,
                    token,
                ));
            }
            TypeSet::NONE => {
                let message = format!(
                    "`sum` needs a list of numbers, but each item is {}",
                    items.types.described()
                );
                return Err(self.error(token, message));
            }
            TypeSet::INT => list.expr.apply(Builtin::sum_ints),
            TypeSet::DOUBLE => list.expr.apply(Builtin::sum_doubles),
            TypeSet::UINT => with_zero(list.expr, Expr::constant(Constant::Uint(0))),
            TypeSet::DURATION => {
                let durations = self.with_normalized_items(list, &Type::computed(types));
                with_zero(durations, Expr::string("0s").apply(Builtin::duration))
            }
            _ if self.conventions == Conventions::Server || as_read == TypeSet::ALL => {
                with_zero(list.expr, Expr::constant(Constant::Int(0)))
            }
            _ => return Err(self.unsettled("sum", types, token)),
        };
        Ok(Typed::computed(expr, types, token))
    }

    /// `time.getHours(zone)` is `getHours()` of the time that a clock in that zone shows.
    fn in_time_zone(&mut self, name: &str, time: &Syntax, zone: &Syntax, token: &Token) -> Checked {
        let user = format!("`{name}`");
        let time = self.value(time)?.read_by_format();
        self.expect(&time, TypeSet::TIMESTAMP, &user)?;
        // A fixed offset needs no database of zones, and so no cargo feature.
        let is_fixed = zone
            .text()
            .is_some_and(|zone| zone == "UTC" || zone.contains(':'));
        let shift = if is_fixed {
            Builtin::at_offset
        } else {
            Builtin::in_zone
        };
        let zone = self.operand(zone, TypeSet::STRING, &user)?;
        let shifted = Typed::computed(
            Expr::call(shift, [time.expr, zone.expr]),
            TypeSet::TIMESTAMP,
            token,
        );
        self.resolve(&overloads(name, true, 1), vec![shifted], token)
    }

    /// What takes the place of a plain call of `operation`, if anything does.
    pub(super) fn specialized(
        &mut self,
        operation: Builtin,
        arguments: &[Typed],
        result: &Type,
    ) -> Checked<Option<Expr>> {
        let expr = |position: usize| arguments[position].expr.clone();
        Ok(Some(match operation {
            Builtin::size => {
                let counted = arguments[0].clone().without_list_type().expr;
                let operation = match counted.repr {
                    Repr::Node => Builtin::node_size,
                    Repr::Str | Repr::Text => Builtin::length,
                    _ => operation,
                };
                counted.apply(operation)
            }
            Builtin::add if result.types == TypeSet::STRING => Expr::new(
                ExprKind::Concatenate([0, 1].map(expr).into_iter().flat_map(pieces).collect()),
                Repr::Text,
            ),
            Builtin::matches | Builtin::find | Builtin::find_all | Builtin::find_some => {
                let pattern = self
                    .literal_pattern(&arguments[1])?
                    .filter(|_| operation == Builtin::matches);
                let Some(pattern) = pattern else {
                    return Ok(None);
                };
                self.patterns.push(pattern);
                Expr::new(
                    ExprKind::Matches(expr(0).to(Repr::Str).into(), self.patterns.len() - 1),
                    Repr::Bool,
                )
            }
            _ => return Ok(None),
        }))
    }

    /// Refuses a literal that `operation` can never convert.
    pub(super) fn check_literal(&self, operation: Builtin, argument: &Typed) -> Checked<()> {
        const DATE_TIME: &str = "a date-time of RFC 3339, such as '2030-01-31T08:00:00Z'";
        let Some(text) = literal(argument) else {
            return Ok(());
        };
        let wanted = match operation {
            Builtin::timestamp if !schemabind_core::time::rfc3339::date_time(text) => DATE_TIME,
            Builtin::go_timestamp if go_date_time(text).is_none() => DATE_TIME,
            Builtin::duration if go_duration(text).is_none() => {
                "a duration, such as '1h30m' or '250ms'"
            }
            _ => return Ok(()),
        };
        Err(self.error(&argument.token, format!("this is not {wanted}")))
    }

    fn literal_pattern(&self, pattern: &Typed) -> Checked<Option<Pattern>> {
        let parsed = literal(pattern).map(Pattern::parse_re2).transpose();
        parsed.map_err(|cause| {
            self.error(
                &pattern.token,
                format!("this is not a pattern of RE2: {cause}"),
            )
        })
    }
}

fn literal(value: &Typed) -> Option<&str> {
    match &value.expr.kind {
        ExprKind::Constant(Constant::String(text)) => Some(text),
        _ => None,
    }
}

/// What a string adds to a concatenation, so that `a + b + c` is built in one go.
fn pieces(string: Expr) -> Vec<Expr> {
    match string.kind {
        ExprKind::Concatenate(pieces) => pieces,
        _ => vec![string.to(Repr::Str)],
    }
}

#[test]
fn the_runtime_has_each_named_format() {
    for name in NAMED_FORMATS {
        assert!(
            schemabind::kubernetes::NamedFormat::parse(name).is_some(),
            "{name}"
        );
    }
}
