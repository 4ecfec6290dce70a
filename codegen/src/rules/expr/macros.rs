//! `all`, `exists`, `exists_one`, `filter` and `map`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::syntax::{Expr, Kind, Mark};
use super::types::{Sorts, Type};
use super::value::{Form, Value};
use super::variables::Variable;
use super::{Checked, Translator};

/// A loop whose variable is in scope.
struct Loop {
    /// An iterator.
    over: TokenStream,
    local: Ident,
    element: Value,
}

impl Translator<'_, '_, '_> {
    pub(super) fn quantifier(
        &mut self,
        name: &str,
        [among, variable, test]: [&Expr; 3],
        mark: &Mark,
    ) -> Checked {
        let each = self.enter(name, among, variable)?;
        let test = self.condition(test, &format!("`{name}`"))?.outcome();
        let (function, arguments) = (format_ident!("{name}"), self.leave(each, false, test));
        Ok(Value::plain(
            quote!(op::#function(#arguments)?),
            Form::Bool,
            mark,
        ))
    }

    /// `filter` has only a `test`, and `map` a `result` with or without one.
    pub(super) fn comprehension(
        &mut self,
        name: &str,
        [among, variable]: [&Expr; 2],
        test: Option<&Expr>,
        result: Option<&Expr>,
        mark: &Mark,
    ) -> Checked {
        let each = self.enter(name, among, variable)?;
        let test = test
            .map(|test| self.condition(test, &format!("`{name}`")))
            .transpose()?;
        let item = result.map_or(Ok(each.element.clone()), |result| self.value(result))?;
        let boxed = item.to(Form::Dynamic);
        let picked = match test {
            Some(test) => quote!(if #test { Some(#boxed) } else { None }),
            None => quote!(Some(#boxed)),
        };
        let arguments = self.leave(each, result.is_none(), quote!(Ok(#picked)));
        Ok(Value::dynamic(
            quote!(op::collect(#arguments)?),
            Type::holding(Sorts::LIST, item.ty),
            mark,
        ))
    }

    fn enter(&mut self, user: &str, among: &Expr, variable: &Expr) -> Checked<Loop> {
        let among = self.operand(among, Sorts::LIST | Sorts::MAP, &format!("`{user}`"))?;
        let (Kind::Name(name), mark) = (&variable.kind, &variable.mark) else {
            return Err(self.error(
                &variable.mark,
                format!("the first argument of `{user}` must be a name"),
            ));
        };
        let (local, ty) = (self.locals.fresh(name), among.ty.elements(self.site.views));
        let (receiver, mut member) = (among.code.receiver(), None);
        let (over, element) = match (among.form, among.ty.sorts & (Sorts::LIST | Sorts::MAP)) {
            (Form::Node, Sorts::LIST) if ty.sorts != Sorts::NONE => (
                quote!(#receiver.to_items()?),
                Value::node(quote!(#local), ty, mark),
            ),
            (Form::Node, Sorts::MAP) => {
                member = Some((among.code.tokens.to_string(), local.clone()));
                (
                    quote!(#receiver.to_members()?),
                    Value::plain(quote!(#local.key()), Form::Str, mark),
                )
            }
            _ => {
                let boxed = among.boxed();
                (
                    quote!(#boxed.elements()?),
                    Value::dynamic(quote!(#local.clone()), ty, mark),
                )
            }
        };
        self.variables.push(Variable {
            member,
            ..Variable::new(name, element.clone())
        });
        Ok(Loop {
            over,
            local,
            element,
        })
    }

    /// The iterator and the closure, as arguments.
    fn leave(
        &mut self,
        Loop { over, local, .. }: Loop,
        keeps_element: bool,
        outcome: TokenStream,
    ) -> TokenStream {
        let variable = self
            .variables
            .pop()
            .filter(|variable| variable.used || keeps_element);
        match variable.map(|variable| variable.lookup(self.site.words)) {
            Some(lookup) => quote!(#over, |#local| { #lookup #outcome }),
            None => quote!(#over, |_| #outcome),
        }
    }
}
