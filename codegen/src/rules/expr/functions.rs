//! The functions that an expression can call.

use std::sync::LazyLock;

use quote::{ToTokens, quote};

use super::syntax::{Expr, Mark};
use super::types::{Sorts, Type};
use super::value::{Form, Value};
use super::{Checked, Translator};
use crate::rules::view::Inside;
use schemabind_model::pattern::Pattern;
use schemabind_model::report::Diagnostic;

/// Each function with the ways to call it.
const USAGE: [(&str, &str); 16] = [
    ("all", "`list.all(x, test)`"),
    ("contains", "`text.contains(part)`"),
    ("double", "`double(value)`"),
    ("endsWith", "`text.endsWith(suffix)`"),
    ("exists", "`list.exists(x, test)`"),
    ("exists_one", "`list.exists_one(x, test)`"),
    ("filter", "`list.filter(x, test)`"),
    ("has", "`has(value.field)`"),
    ("int", "`int(value)`"),
    (
        "map",
        "`list.map(x, result)` or `list.map(x, test, result)`",
    ),
    ("matches", "`text.matches('pattern')`"),
    ("size", "`size(value)` or `value.size()`"),
    ("startsWith", "`text.startsWith(prefix)`"),
    ("string", "`string(value)`"),
    ("sum", "`list.sum()`"),
    ("timestamp", "`timestamp(text)`"),
];

impl Translator<'_, '_, '_> {
    pub(super) fn call(
        &mut self,
        name: &str,
        method: bool,
        arguments: &[Expr],
        mark: &Mark,
    ) -> Checked {
        match (name, method, arguments) {
            ("has", false, [field]) => self.has(field, mark),
            ("size", _, [value]) => self.size(value, mark),
            ("sum", _, [list]) => self.sum(list, mark),
            ("int" | "double" | "string", false, [value]) => self.conversion(name, value, mark),
            ("timestamp", false, [value]) => self.timestamp(value, mark),
            ("startsWith" | "endsWith" | "contains", true, [text, part]) => {
                self.search(name, text, part, mark)
            }
            ("matches", _, [text, pattern]) => self.matches(text, pattern, mark),
            ("all" | "exists" | "exists_one", true, [among, x, test]) => {
                self.quantifier(name, [among, x, test], mark)
            }
            ("filter", true, [among, x, test]) => {
                self.comprehension(name, [among, x], Some(test), None, mark)
            }
            ("map", true, [among, x, result]) => {
                self.comprehension(name, [among, x], None, Some(result), mark)
            }
            ("map", true, [among, x, test, result]) => {
                self.comprehension(name, [among, x], Some(test), Some(result), mark)
            }
            _ => Err(self.miscalled(name, mark)),
        }
    }

    fn miscalled(&self, name: &str, mark: &Mark) -> Diagnostic {
        let names = USAGE.map(|(name, _)| name);
        match USAGE.iter().find(|(known, _)| *known == name) {
            Some((_, usage)) => self.error(mark, format!("`{name}` is called as {usage}")),
            None => self
                .error(mark, format!("rules have no function `{name}`"))
                .help(format!(
                    "they have {}; a `function` rule can call any Rust code",
                    names.join(", ")
                ))
                .suggest(name, names),
        }
    }

    fn size(&mut self, argument: &Expr, mark: &Mark) -> Checked {
        let value = self.operand(argument, Sorts::STRING | Sorts::LIST | Sorts::MAP, "`size`")?;
        let (code, receiver) = (&value.code, value.code.receiver());
        let code = if value.form == Form::Str {
            quote!(op::length(#code))
        } else {
            quote!(#receiver.to_size()?)
        };
        Ok(Value::plain(code, Form::Int, mark))
    }

    fn sum(&mut self, argument: &Expr, mark: &Mark) -> Checked {
        let list = self.operand(argument, Sorts::LIST, "`sum`")?;
        let items = match list.ty.inside(&Inside::Items, self.site.views).sorts {
            Sorts::NONE => Sorts::INT,
            sorts if sorts.meets(Sorts::NUMBER) => {
                self.settled(sorts & Sorts::NUMBER, "`sum`", mark)?
            }
            sorts => {
                return Err(self.error(
                    mark,
                    format!(
                        "`sum` needs a list of numbers, but each item is {}",
                        sorts.described()
                    ),
                ));
            }
        };
        let list = list.boxed();
        Ok(match items {
            Sorts::INT => Value::plain(quote!(op::sum_ints(&#list)?), Form::Int, mark),
            _ => Value::plain(quote!(op::sum_doubles(&#list)?), Form::Double, mark),
        })
    }

    fn conversion(&mut self, name: &str, argument: &Expr, mark: &Mark) -> Checked {
        let also = match name {
            "int" => Sorts::TIME,
            "string" => Sorts::BOOL,
            _ => Sorts::NONE,
        };
        let value = self
            .operand(
                argument,
                Sorts::NUMBER | Sorts::STRING | also,
                &format!("`{name}`"),
            )?
            .typed();
        Ok(match name {
            "int" => Value::plain(quote!(#value.cast_int()?), Form::Int, mark),
            "double" => Value::plain(quote!(#value.cast_double()?), Form::Double, mark),
            _ => Value::dynamic(
                quote!(#value.cast_string()?),
                Type::computed(Sorts::STRING),
                mark,
            ),
        })
    }

    fn timestamp(&mut self, argument: &Expr, mark: &Mark) -> Checked {
        if argument.text().is_some_and(|text| !is_date_time(text)) {
            return Err(self.error(
                &argument.mark,
                "this is not a date-time of RFC 3339, such as '2030-01-31T08:00:00Z'",
            ));
        }
        let value = self.operand(argument, Sorts::STRING | Sorts::TIME, "`timestamp`")?;
        Ok(Value::plain(value.to(Form::Time), Form::Time, mark))
    }

    fn search(&mut self, name: &str, text: &Expr, part: &Expr, mark: &Mark) -> Checked {
        let user = format!("`{name}`");
        let text = self
            .operand(text, Sorts::STRING, &user)?
            .to(Form::Str)
            .receiver();
        let part = self.operand(part, Sorts::STRING, &user)?.to(Form::Str);
        let method = match name {
            "startsWith" => quote!(starts_with),
            "endsWith" => quote!(ends_with),
            _ => quote!(contains),
        };
        Ok(Value::plain(quote!(#text.#method(#part)), Form::Bool, mark))
    }

    fn matches(&mut self, text: &Expr, pattern: &Expr, mark: &Mark) -> Checked {
        let text = self
            .operand(text, Sorts::STRING, "`matches`")?
            .to(Form::Str);
        let source = pattern.text().ok_or_else(|| {
            self.error(
                &pattern.mark,
                "the pattern of `matches` must be a string literal",
            )
        })?;
        let compiled = Pattern::parse_re2(source).map_err(|cause| {
            self.error(
                &pattern.mark,
                format!("this is not a pattern of RE2: {cause}"),
            )
        })?;
        let function = self.locals.fresh("pattern");
        crate::emit::patterns::function(&compiled, &function).to_tokens(&mut self.items);
        Ok(Value::plain(
            quote!(op::matched(#function(#text))?),
            Form::Bool,
            mark,
        ))
    }
}

/// Whether a literal is a date-time, leap seconds aside.
pub(super) fn is_date_time(text: &str) -> bool {
    const DATE_TIME: &str = concat!(
        r"^(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)",
        r"|(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29)",
        r"[Tt]([01]\d|2[0-3])(:[0-5]\d){2}(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)$",
    );
    static PATTERN: LazyLock<Option<Pattern>> = LazyLock::new(|| Pattern::parse(DATE_TIME).ok());
    PATTERN.as_ref().and_then(|pattern| pattern.is_match(text)) == Some(true)
}
