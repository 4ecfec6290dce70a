//! `+`, `-`, `*`, `/` and `%`.

use quote::quote;

use super::syntax::{Expr, Mark};
use super::types::{Sorts, Type};
use super::value::{Binding, Code, Form, Value};
use super::{Checked, Translator};
use schemabind_model::report::Diagnostic;

impl Translator<'_, '_, '_> {
    pub(super) fn negative(&mut self, operand: &Expr, mark: &Mark) -> Checked {
        let value = self.operand(operand, Sorts::NUMBER, "`-`")?;
        if self.settled(value.ty.sorts & Sorts::NUMBER, "`-`", mark)? == Sorts::INT {
            let int = value.to(Form::Int);
            return Ok(Value::plain(
                quote!(op::subtract(0, #int)?),
                Form::Int,
                mark,
            ));
        }
        let double = value.to(Form::Double).receiver();
        Ok(Value::plain(
            Code::new(quote!(-#double), Binding::Prefix),
            Form::Double,
            mark,
        ))
    }

    pub(super) fn arithmetic(
        &mut self,
        symbol: &str,
        left: &Expr,
        right: &Expr,
        mark: &Mark,
    ) -> Checked {
        let (allowed, function, operator) = match symbol {
            "+" => (
                Sorts::NUMBER | Sorts::STRING | Sorts::LIST,
                quote!(add),
                quote!(+),
            ),
            "-" => (Sorts::NUMBER, quote!(subtract), quote!(-)),
            "*" => (Sorts::NUMBER, quote!(multiply), quote!(*)),
            "/" => (Sorts::NUMBER, quote!(divide), quote!(/)),
            _ => (Sorts::INT, quote!(remainder), quote!(%)),
        };
        let user = format!("`{symbol}`");
        let (a, b) = (
            self.operand(left, allowed, &user)?,
            self.operand(right, allowed, &user)?,
        );
        let common = a.ty.sorts & b.ty.sorts & allowed;
        if common == Sorts::NONE {
            let message = format!(
                "{user} cannot take {} and {}",
                a.ty.sorts.described(),
                b.ty.sorts.described()
            );
            return Err(self.mismatch(mark, message, a.ty.sorts, b.ty.sorts));
        }
        Ok(match self.settled(common, &user, mark)? {
            Sorts::INT => {
                let (a, b) = (a.to(Form::Int), b.to(Form::Int));
                Value::plain(quote!(op::#function(#a, #b)?), Form::Int, mark)
            }
            Sorts::DOUBLE => {
                let [a, b] =
                    [a, b].map(|operand| operand.to(Form::Double).at_least(Binding::Prefix));
                Value::plain(
                    Code::new(quote!(#a #operator #b), Binding::Comparison),
                    Form::Double,
                    mark,
                )
            }
            Sorts::STRING => {
                let parts: Vec<_> = [a, b].iter().flat_map(Value::pieces).collect();
                let code = quote!(op::concatenate(&[#(#parts),*]));
                Value {
                    pieces: parts,
                    ..Value::dynamic(code, Type::computed(Sorts::STRING), mark)
                }
            }
            _ => {
                let items =
                    a.ty.elements(self.site.views)
                        .or(&b.ty.elements(self.site.views), self.site.views);
                let (a, b) = (a.boxed(), b.boxed());
                Value::dynamic(
                    quote!(op::join(&#a, &#b)?),
                    Type::holding(Sorts::LIST, items),
                    mark,
                )
            }
        })
    }

    /// The one sort that an operation works on. Which one it is must not be left to the document.
    pub(super) fn settled(&self, sorts: Sorts, user: &str, mark: &Mark) -> Checked<Sorts> {
        if [Sorts::INT, Sorts::DOUBLE, Sorts::STRING, Sorts::LIST].contains(&sorts) {
            return Ok(sorts);
        }
        let message = format!(
            "the schema leaves open whether {user} works on {} here",
            sorts.described()
        );
        Err(self
            .error(mark, message)
            .help("say which, with `int(…)`, `double(…)` or `string(…)`"))
    }

    pub(super) fn mismatch(&self, mark: &Mark, message: String, a: Sorts, b: Sorts) -> Diagnostic {
        let error = self.error(mark, message);
        if a.meets(Sorts::NUMBER) && b.meets(Sorts::NUMBER) {
            error.help("CEL does not mix ints and doubles: write `2.0` for `2`, or convert with `double(…)` or `int(…)`")
        } else if a == Sorts::NULL || b == Sorts::NULL {
            error.help("the schema allows no null here; `has(…)` tells whether a field is present")
        } else {
            error
        }
    }
}
