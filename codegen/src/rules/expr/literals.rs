//! Literals.

use proc_macro2::Literal;
use quote::quote;

use super::syntax::{Expr, Kind, Mark};
use super::types::{Sorts, Type};
use super::value::{Binding, Code, Form, Value};
use super::{Checked, Translator};
use schemabind_model::maps::HashSet;

pub(super) fn int(int: i64, mark: &Mark) -> Value {
    let literal = match i16::try_from(int) {
        Ok(_) => Literal::i64_unsuffixed(int),
        Err(_) => Literal::i64_suffixed(int),
    };
    // rustc warns of a comparison with either end of the range, if that is spelled in digits.
    let code = match int {
        i64::MAX => quote!(i64::MAX),
        i64::MIN => quote!(i64::MIN),
        _ => quote!(#literal),
    };
    Value::plain(Code::new(code, Binding::Prefix), Form::Int, mark)
}

pub(super) fn double(double: f64, mark: &Mark) -> Value {
    let literal = Literal::f64_unsuffixed(double);
    Value::plain(
        Code::new(quote!(#literal), Binding::Prefix),
        Form::Double,
        mark,
    )
}

pub(super) fn string(text: &str, mark: &Mark) -> Value {
    let mut value = Value::plain(quote!(#text), Form::Str, mark);
    value
        .ty
        .literals
        .insert(mark.start, (text.to_owned(), mark.clone()).into());
    value
}

impl Expr {
    /// Its text, if it is a string literal.
    pub fn text(&self) -> Option<&str> {
        if let Kind::String(text) = &self.kind {
            Some(text)
        } else {
            None
        }
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn list(&mut self, items: &[Expr], mark: &Mark) -> Checked {
        let (codes, inner) = self.contents(items.iter())?;
        Ok(Value::dynamic(
            quote!(Dynamic::List([#(#codes),*].into())),
            Type::holding(Sorts::LIST, inner),
            mark,
        ))
    }

    pub(super) fn map(&mut self, entries: &[(Expr, Expr)], mark: &Mark) -> Checked {
        let (mut keys, mut seen) = (Vec::new(), HashSet::default());
        for (key, _) in entries {
            let text = key.text().ok_or_else(|| {
                self.error(&key.mark, "the key of a map must be a string literal")
            })?;
            if !seen.insert(text) {
                return Err(self.error(&key.mark, "the map already has this key"));
            }
            keys.push(text);
        }
        let (codes, inner) = self.contents(entries.iter().map(|(_, value)| value))?;
        Ok(Value::dynamic(
            quote!(Dynamic::Map([#((#keys, #codes)),*].into())),
            Type::holding(Sorts::MAP, inner),
            mark,
        ))
    }

    fn contents<'e>(
        &mut self,
        parts: impl Iterator<Item = &'e Expr>,
    ) -> Checked<(Vec<Code>, Type)> {
        let (mut codes, mut ty) = (Vec::new(), Type::computed(Sorts::NONE));
        for part in parts {
            let value = self.value(part)?;
            codes.push(value.to(Form::Dynamic));
            ty = ty.or(&value.ty, self.site.views);
        }
        Ok((codes, ty))
    }
}
