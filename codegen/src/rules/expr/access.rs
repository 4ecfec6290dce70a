//! Variables, fields, `has` and indexing.

use proc_macro2::TokenStream;
use quote::quote;

use super::syntax::{Expr, Kind, Mark};
use super::types::{Sorts, Type};
use super::value::{Form, Value};
use super::{Checked, Translator};
use crate::rules::path::member;
use crate::rules::view::Inside;
use schemabind_model::report::closest;

/// Where `context` stands among the variables.
const CONTEXT: usize = 1;

impl Translator<'_, '_, '_> {
    fn position(&self, expr: &Expr) -> Option<usize> {
        let Kind::Name(name) = &expr.kind else {
            return None;
        };
        self.variables
            .iter()
            .rposition(|variable| variable.name == *name)
    }

    pub(super) fn variable(&mut self, name: &str, mark: &Mark) -> Checked {
        let Some(position) = self
            .variables
            .iter()
            .rposition(|variable| variable.name == name)
        else {
            let error = self.error(mark, format!("there is no variable `{name}`"));
            return Err(match self.site.views.facts(self.site.place).names.contains(name) {
                true => error.help(format!("did you mean `self.{name}`?")),
                false => error
                    .help("the value is `self`, its context is `context`, and a string stands in quotes")
                    .suggest(name, self.variables.iter().map(|variable| variable.name.as_str())),
            });
        };
        if position == CONTEXT {
            self.site.context(self.span(mark))?;
        }
        let variable = &mut self.variables[position];
        variable.used = true;
        Ok(Value {
            mark: mark.clone(),
            ..variable.value.clone()
        })
    }

    pub(super) fn select(&mut self, object: &Expr, name: &str, mark: &Mark) -> Checked {
        let (holder, ty) = self.field(object, name, mark)?;
        Ok(self.selected(object, &holder, name, ty, mark))
    }

    pub(super) fn has(&mut self, argument: &Expr, mark: &Mark) -> Checked {
        let Kind::Select(object, name) = &argument.kind else {
            let error = self.error(
                &argument.mark,
                "`has` needs a field, as in `has(self.name)`",
            );
            return Err(error.help("`'key' in self` tests for a key that is not a plain name"));
        };
        let (holder, _) = self.field(object, name, &argument.mark)?;
        let code = if holder.form == Form::Node {
            let member = self.member_node(object, &holder, name);
            quote!(#member.exists())
        } else {
            let holder = holder.boxed();
            quote!(#holder.get(#name).is_some())
        };
        Ok(Value::plain(code, Form::Bool, mark))
    }

    pub(super) fn index(&mut self, object: &Expr, index: &Expr, mark: &Mark) -> Checked {
        let holder = self.operand(object, Sorts::LIST | Sorts::MAP, "indexing")?;
        let (sorts, user) = match holder.ty.sorts & (Sorts::LIST | Sorts::MAP) {
            Sorts::LIST => (Sorts::INT, "indexing a list"),
            Sorts::MAP => (Sorts::STRING, "indexing a map"),
            _ => (Sorts::INT | Sorts::STRING, "indexing"),
        };
        let key = self.operand(index, sorts, user)?;
        let ways = match (&index.kind, key.ty.sorts & sorts) {
            (Kind::String(name), _) => {
                let ty = self.keyed(&holder.ty, name, &index.mark)?;
                return Ok(self.selected(object, &holder, name, ty, mark));
            }
            (Kind::Int(position), _) => {
                vec![Inside::Item(usize::try_from(*position).map_err(|_| {
                    self.error(&index.mark, "an index cannot be negative")
                })?)]
            }
            (_, Sorts::INT) => vec![Inside::Items],
            (_, Sorts::STRING) => vec![Inside::Members],
            _ => vec![Inside::Items, Inside::Members],
        };
        let views = &mut *self.site.views;
        let ty = ways.iter().fold(Type::computed(Sorts::NONE), |ty, way| {
            ty.or(&holder.ty.inside(way, views), views)
        });
        // In `m.all(k, m[k] > 0)` the member is at hand; a search for it would make the loop quadratic.
        if let Some((map, member)) = self
            .position(index)
            .and_then(|key| self.variables[key].member.as_ref())
            && *map == holder.code.tokens.to_string()
            && ty.sorts != Sorts::NONE
        {
            return Ok(Value::node(quote!(#member), ty, mark));
        }
        let (holder, key) = (holder.boxed(), key.boxed());
        Ok(Value::dynamic(quote!(#holder.index(&#key)?), ty, mark))
    }

    /// The value of `object`, and the type of its field.
    fn field(&mut self, object: &Expr, name: &str, mark: &Mark) -> Checked<(Value, Type)> {
        let holder = self.value(object)?;
        if !holder.ty.sorts.meets(Sorts::MAP) {
            let error = self.error(
                mark,
                format!("{} has no field `{name}`", holder.ty.sorts.described()),
            );
            return Err(match name {
                "length" | "len" | "size" | "count" => error.help("did you mean `size()`?"),
                _ => error,
            });
        }
        self.check_declared(&holder.ty, name, mark)?;
        let ty = holder
            .ty
            .inside(&Inside::Member(name.to_owned()), self.site.views);
        Ok((holder, ty))
    }

    fn check_declared(&mut self, holder: &Type, name: &str, mark: &Mark) -> Checked<()> {
        if !holder.computed.meets(Sorts::MAP) {
            let span = self.span(mark);
            member(self.site.views, holder.view, name, span)?;
        }
        Ok(())
    }

    /// The type under a quoted key. An open object need not declare it, unless it looks like a slip.
    pub(super) fn keyed(&mut self, holder: &Type, name: &str, mark: &Mark) -> Checked<Type> {
        let ty = holder.inside(&Inside::Member(name.to_owned()), self.site.views);
        let facts = self.site.views.facts(holder.view);
        if ty.sorts == Sorts::NONE
            || closest(name, facts.names.iter().map(String::as_str)).is_some()
        {
            self.check_declared(holder, name, mark)?;
        }
        Ok(ty)
    }

    fn selected(
        &mut self,
        object: &Expr,
        holder: &Value,
        name: &str,
        ty: Type,
        mark: &Mark,
    ) -> Value {
        if holder.form == Form::Node && ty.sorts != Sorts::NONE {
            let member = self.member_node(object, holder, name);
            return Value::node(quote!(#member.need(#name)?), ty, mark);
        }
        let holder = holder.boxed();
        Value::dynamic(quote!(#holder.field(#name)?), ty, mark)
    }

    /// The node of a member, which may be absent.
    fn member_node(&mut self, object: &Expr, holder: &Value, name: &str) -> TokenStream {
        let Some(position) = self.position(object) else {
            let (holder, word) = (holder.code.receiver(), self.site.words.word(name));
            return quote!(#holder.get(#word));
        };
        let variable = &mut self.variables[position];
        let hint = format!("{} {name}", variable.name);
        let local = variable
            .fields
            .entry(name.to_owned())
            .or_insert_with(|| self.locals.fresh(&hint));
        quote!(#local)
    }
}
