//! `==`, `<` and their kin, and `in`.

use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::syntax::{Expr, Kind, Mark};
use super::types::{Sorts, Type};
use super::value::Numeric::{Double, Exact};
use super::value::{Binding, Code, Form, Value};
use super::{Checked, Translator};
use crate::rules::entry::listed;
use crate::rules::view::Inside;
use schemabind_model::report::Diagnostic;

impl Translator<'_, '_, '_> {
    pub(super) fn equality(
        &mut self,
        symbol: &str,
        left: &Expr,
        right: &Expr,
        mark: &Mark,
    ) -> Checked {
        let (a, b) = (self.value(left)?, self.value(right)?);
        let dated = are_dated(&a.ty, &b.ty);
        if !dated {
            self.check_comparable(&a.ty, &b.ty, mark)?;
        }
        let operator = if symbol == "==" {
            quote!(==)
        } else {
            quote!(!=)
        };
        let infix = |a, b| Code::new(quote!(#a #operator #b), Binding::Comparison);
        let signed = |test: TokenStream| {
            if symbol == "==" {
                Code::from(test)
            } else {
                Code::from(test).negated()
            }
        };
        let (node, other) = if a.form == Form::Node {
            (&a, right)
        } else {
            (&b, left)
        };
        let receiver = node.code.receiver();
        let code = match (node.form, &other.kind) {
            _ if dated => {
                let (a, b) = (a.boxed(), b.boxed());
                signed(quote!(#a.dated().equals(&#b.dated())))
            }
            (Form::Node, Kind::String(text)) => infix(
                quote!(#receiver.word()),
                self.site.words.word(text).into_token_stream(),
            ),
            (Form::Node, Kind::Null) => signed(quote!(#receiver.has(NULL))),
            (Form::Node, _) if a.form == b.form && !a.ty.rounds() && !b.ty.rounds() => {
                let (a, b) = (&a.code, &b.code);
                signed(quote!(op::same(#a, #b)))
            }
            (Form::Bool | Form::Int | Form::Double | Form::Str, _) if a.form == b.form => infix(
                a.code.at_least(Binding::Prefix),
                b.code.at_least(Binding::Prefix),
            ),
            _ => {
                let (a, b) = (a.typed(), b.typed());
                signed(quote!(#a.equals(&#b)))
            }
        };
        Ok(Value::plain(code, Form::Bool, mark))
    }

    pub(super) fn order(
        &mut self,
        symbol: &str,
        left: &Expr,
        right: &Expr,
        mark: &Mark,
    ) -> Checked {
        let ordered = Sorts::BOOL | Sorts::NUMBER | Sorts::STRING | Sorts::TIME;
        let user = format!("`{symbol}`");
        let (a, b) = (
            self.operand(left, ordered, &user)?,
            self.operand(right, ordered, &user)?,
        );
        let (operator, mirrored, method) = match symbol {
            "<" => (quote!(<), quote!(>), quote!(is_lt)),
            "<=" => (quote!(<=), quote!(>=), quote!(is_le)),
            ">" => (quote!(>), quote!(<), quote!(is_gt)),
            _ => (quote!(>=), quote!(<=), quote!(is_ge)),
        };
        let infix = |[first, second]: [TokenStream; 2], operator: &TokenStream| {
            Code::new(quote!(#first #operator #second), Binding::Comparison)
        };
        let dynamic = || {
            let (a, b) = (a.typed(), b.typed());
            Code::from(quote!(#a.order(&#b)?.is_some_and(|order| order.#method())))
        };
        let both = |form| {
            infix(
                [&a, &b].map(|operand| operand.to(form).at_least(Binding::Prefix)),
                &operator,
            )
        };
        let code = match a.ty.sorts.comparable() & b.ty.sorts.comparable() & ordered {
            _ if are_dated(&a.ty, &b.ty) => both(Form::Time),
            Sorts::NONE => return Err(self.incomparable(&a.ty, &b.ty, mark)),
            Sorts::STRING if a.ty.date_time || b.ty.date_time => {
                let error = self.error(
                    mark,
                    "a date-time is compared with a string that is not known to be one",
                );
                return Err(
                    error.help("say how, with `timestamp(…)` or with `string(…)` on both sides")
                );
            }
            Sorts::STRING => both(Form::Str),
            Sorts::BOOL => both(Form::Bool),
            Sorts::NUMBER if (a.form, b.form) == (Form::Int, Form::Int) => both(Form::Int),
            Sorts::NUMBER => match a.numeric().zip(b.numeric()) {
                // A `Number` can be compared with an `f64`, but not the other way round.
                Some((Double(a), Exact(b))) => infix([b, a], &mirrored),
                Some((Exact(a) | Double(a), Exact(b) | Double(b))) => infix([a, b], &operator),
                None => dynamic(),
            },
            _ => dynamic(),
        };
        Ok(Value::plain(code, Form::Bool, mark))
    }

    pub(super) fn membership(&mut self, left: &Expr, right: &Expr, mark: &Mark) -> Checked {
        let (wanted, among) = (
            self.value(left)?,
            self.operand(right, Sorts::LIST | Sorts::MAP, "`in`")?,
        );
        let elements = among.ty.elements(self.site.views);
        self.check_comparable(&wanted.ty, &elements, mark)?;
        if let Some(key) = left.text().filter(|_| !among.ty.sorts.meets(Sorts::LIST)) {
            self.keyed(&among.ty, key, &left.mark)?;
        }
        let texts: Option<Vec<_>> = match &right.kind {
            Kind::List(items) if wanted.form == Form::Node && !items.is_empty() => {
                items.iter().map(Expr::text).collect()
            }
            _ => None,
        };
        let code = if let Some(texts) = texts {
            let (words, wanted) = (
                texts.iter().map(|text| self.site.words.word(text)),
                wanted.code.receiver(),
            );
            quote!([#(#words),*].contains(&#wanted.word()))
        } else {
            let (wanted, among) = (wanted.typed(), among.boxed());
            quote!(#among.holds(&#wanted)?)
        };
        Ok(Value::plain(code, Form::Bool, mark))
    }

    /// Refuses a comparison whose outcome the schema has already decided.
    fn check_comparable(&mut self, a: &Type, b: &Type, mark: &Mark) -> Checked<()> {
        let common = a.sorts.comparable() & b.sorts.comparable();
        if a.sorts == Sorts::NONE || b.sorts == Sorts::NONE {
            return Ok(());
        }
        if common == Sorts::NONE {
            return Err(self.incomparable(a, b, mark));
        }
        self.check_members(a, b)?;
        self.check_members(b, a)?;
        // A computed list has a finite type, so this ends even on a recursive schema.
        if common == Sorts::LIST && (a.inner.is_some() || b.inner.is_some()) {
            let [a, b] = [a, b].map(|list| list.inside(&Inside::Items, self.site.views));
            return self.check_comparable(&a, &b, mark);
        }
        Ok(())
    }

    fn check_members(&mut self, listing: &Type, other: &Type) -> Checked<()> {
        let facts = self.site.views.facts(listing.view);
        let members = facts
            .strings
            .as_ref()
            .filter(|members| !members.is_empty() && !listing.computed.meets(Sorts::STRING));
        let Some(members) = members else {
            return Ok(());
        };
        let Some((text, mark)) = other
            .literals
            .values()
            .map(Rc::as_ref)
            .find(|(text, _)| !members.contains(text))
        else {
            return Ok(());
        };
        Err(self
            .error(
                mark,
                format!("`{text}` is not among the values that the schema allows here"),
            )
            .help(format!("it allows {}", listed(members)))
            .suggest(text, members.iter().map(String::as_str)))
    }

    fn incomparable(&self, a: &Type, b: &Type, mark: &Mark) -> Diagnostic {
        let message = format!(
            "{} cannot be compared with {}",
            a.sorts.described(),
            b.sorts.described()
        );
        self.mismatch(mark, message, a.sorts, b.sorts)
    }
}

/// Whether two values are compared as instants: each is a timestamp or a `date-time`, though one may be a literal.
fn are_dated(a: &Type, b: &Type) -> bool {
    let declared =
        |ty: &Type| ty.sorts.meets(Sorts::TIME) || ty.date_time && ty.sorts.meets(Sorts::STRING);
    let spelled = |ty: &Type| {
        !ty.literals.is_empty()
            && ty
                .literals
                .values()
                .map(Rc::as_ref)
                .all(|(text, _)| super::functions::is_date_time(text))
    };
    declared(a) && (declared(b) || spelled(b)) || declared(b) && spelled(a)
}
