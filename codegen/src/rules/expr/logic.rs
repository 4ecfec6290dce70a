//! `&&`, `||` and `?:`.

use quote::quote;

use super::syntax::{Expr, Mark};
use super::types::Sorts;
use super::value::{Binding, Code, Form, Value};
use super::{Checked, Translator};

impl Translator<'_, '_, '_> {
    pub(super) fn logic(&mut self, symbol: &str, a: &Expr, b: &Expr, mark: &Mark) -> Checked {
        let user = format!("`{symbol}`");
        let (a, b) = (self.condition(a, &user)?, self.condition(b, &user)?);
        let (function, operator) = if symbol == "&&" {
            (quote!(and), quote!(&&))
        } else {
            (quote!(or), quote!(||))
        };
        // Rust's operator is CEL's as long as the first operand has no error for the second to absorb.
        let code = if a.may_fail() {
            let (a, b) = (a.outcome(), b.outcome());
            quote!(op::#function(|| #a, || #b)?).into()
        } else {
            let (a, b) = (
                a.at_least(Binding::Comparison),
                b.at_least(Binding::Comparison),
            );
            Code::new(quote!(#a #operator #b), Binding::Loose)
        };
        Ok(Value::plain(code, Form::Bool, mark))
    }

    pub(super) fn conditional(
        &mut self,
        test: &Expr,
        [then, otherwise]: [&Expr; 2],
        mark: &Mark,
    ) -> Checked {
        let test = self.condition(test, "`?:`")?;
        let (then, otherwise) = (self.value(then)?, self.value(otherwise)?);
        let (a, b) = (then.ty.sorts, otherwise.ty.sorts);
        if !a.meets(b) && a != Sorts::NULL && b != Sorts::NULL {
            return Err(self.mismatch(
                mark,
                format!(
                    "one branch is {}, and the other {}",
                    a.described(),
                    b.described()
                ),
                a,
                b,
            ));
        }
        let form = if then.form == otherwise.form {
            then.form
        } else {
            Form::Dynamic
        };
        let (first, second) = (then.to(form), otherwise.to(form));
        Ok(Value {
            code: Code::new(quote!(if #test { #first } else { #second }), Binding::Loose),
            form,
            ty: then.ty.or(&otherwise.ty, self.site.views),
            mark: mark.clone(),
            pieces: Vec::new(),
        })
    }
}
