//! A compiled expression, and its conversions between Rust types.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::syntax::Mark;
use super::types::{Sorts, Type};
use crate::rules::view::View;

/// The Rust type of an expression's code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Bool,
    Int,
    Double,
    /// `i128`.
    Time,
    /// A `&str` that lives as long as the document.
    Str,
    Node,
    Dynamic,
}

/// How tightly code binds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Loose,
    Comparison,
    Prefix,
    Postfix,
}

/// Rust code that may leave its closure through `?`.
#[derive(Clone)]
pub(super) struct Code {
    pub tokens: TokenStream,
    pub binding: Binding,
}

impl From<TokenStream> for Code {
    fn from(tokens: TokenStream) -> Self {
        Self {
            tokens,
            binding: Binding::Postfix,
        }
    }
}

impl quote::ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

impl Code {
    pub fn new(tokens: TokenStream, binding: Binding) -> Self {
        Self { tokens, binding }
    }

    /// In brackets, unless it binds at least as tightly as `binding`.
    pub fn at_least(&self, binding: Binding) -> TokenStream {
        if self.binding < binding {
            quote!((#self))
        } else {
            self.tokens.clone()
        }
    }

    /// Ready for a method call.
    pub fn receiver(&self) -> TokenStream {
        self.at_least(Binding::Postfix)
    }

    pub fn negated(&self) -> Self {
        let operand = self.at_least(Binding::Prefix);
        Self::new(quote!(!#operand), Binding::Prefix)
    }

    pub fn may_fail(&self) -> bool {
        fn asks(tokens: TokenStream) -> bool {
            tokens.into_iter().any(|token| match token {
                TokenTree::Group(group) => asks(group.stream()),
                TokenTree::Punct(punct) => punct.as_char() == '?',
                _ => false,
            })
        }
        asks(self.tokens.clone())
    }

    /// As the value of a closure that returns a `Result`.
    pub fn outcome(&self) -> TokenStream {
        let mut tokens: Vec<_> = self.tokens.clone().into_iter().collect();
        match tokens.pop() {
            Some(TokenTree::Punct(last))
                if last.as_char() == '?' && self.binding == Binding::Postfix =>
            {
                quote!(#(#tokens)*)
            }
            _ => quote!(Ok(#self)),
        }
    }
}

#[derive(Clone)]
pub(super) struct Value {
    pub code: Code,
    pub form: Form,
    pub ty: Type,
    pub mark: Mark,
    /// The `&str`s that it is the concatenation of, if it is one.
    pub pieces: Vec<Code>,
}

impl Value {
    /// A computed value whose Rust type is its CEL type.
    pub fn plain(code: impl Into<Code>, form: Form, mark: &Mark) -> Self {
        let sorts = match form {
            Form::Bool => Sorts::BOOL,
            Form::Int => Sorts::INT,
            Form::Double => Sorts::DOUBLE,
            Form::Time => Sorts::TIME,
            Form::Str => Sorts::STRING,
            Form::Node | Form::Dynamic => Sorts::JSON,
        };
        Self {
            code: code.into(),
            form,
            ty: Type::computed(sorts),
            mark: mark.clone(),
            pieces: Vec::new(),
        }
    }

    pub fn node(code: TokenStream, ty: Type, mark: &Mark) -> Self {
        Self {
            code: code.into(),
            form: Form::Node,
            ty,
            mark: mark.clone(),
            pieces: Vec::new(),
        }
    }

    /// The value of code that gives a `Dynamic`, as a node if it can only be one.
    pub fn dynamic(code: impl Into<Code>, ty: Type, mark: &Mark) -> Self {
        let (code, ty) = (code.into(), ty.usable());
        if ty.computed == Sorts::NONE {
            let receiver = code.receiver();
            return Self::node(quote!(#receiver.to_node()?), ty, mark);
        }
        Self {
            code,
            form: Form::Dynamic,
            ty,
            mark: mark.clone(),
            pieces: Vec::new(),
        }
    }

    /// Its code as `form`. The caller has checked that its type can be that.
    pub fn to(&self, form: Form) -> Code {
        let (code, receiver) = (&self.code, self.code.receiver());
        Code::from(match (self.form, form) {
            (have, want) if have == want => return code.clone(),
            (Form::Bool, Form::Dynamic) => quote!(Dynamic::Bool(#code)),
            (Form::Int, Form::Dynamic) => quote!(Dynamic::Int(#code)),
            (Form::Double, Form::Dynamic) => quote!(Dynamic::Double(#code)),
            (Form::Time, Form::Dynamic) => quote!(Dynamic::Time(#code)),
            (Form::Str, Form::Dynamic) => quote!(Dynamic::Str(#code)),
            (_, Form::Dynamic) => quote!(Dynamic::Node(#code)),
            (Form::Str | Form::Node, Form::Time) => {
                let text = self.to(Form::Str);
                quote!(op::timestamp(#text)?)
            }
            (_, Form::Bool) => quote!(#receiver.to_bool()?),
            (_, Form::Int) => quote!(#receiver.to_int()?),
            (_, Form::Double) => quote!(#receiver.to_double()?),
            (_, Form::Time) => quote!(#receiver.to_time()?),
            (_, Form::Str) => quote!(#receiver.to_str()?),
            (_, Form::Node) => quote!(#receiver.to_node()?),
        })
    }

    /// What it adds to a concatenation, so that `a + b + c` is built in one go.
    pub fn pieces(&self) -> Vec<Code> {
        if self.pieces.is_empty() {
            vec![self.to(Form::Str)]
        } else {
            self.pieces.clone()
        }
    }

    /// As a `Dynamic` that is ready for a method call.
    pub fn boxed(&self) -> TokenStream {
        self.to(Form::Dynamic).receiver()
    }

    /// The same, with a number of the document as the type that its schema gives it.
    pub fn typed(&self) -> TokenStream {
        let boxed = self.boxed();
        match self.ty.sorts & Sorts::NUMBER {
            _ if self.ty.view == View::NOTHING => boxed,
            Sorts::INT => quote!(#boxed.whole()),
            Sorts::DOUBLE => quote!(#boxed.rounded()),
            _ => boxed,
        }
    }

    /// Its numbers as `f64` if they are doubles, as `Number` if they are ints, and not at all if they may be either.
    pub fn numeric(&self) -> Option<Numeric> {
        let (code, receiver) = (&self.code, self.code.receiver());
        match self.form {
            Form::Int => Some(Numeric::Exact(quote!(op::exact(#code)))),
            _ if self.ty.sorts & Sorts::NUMBER == Sorts::DOUBLE => Some(Numeric::Double(
                self.to(Form::Double).at_least(Binding::Prefix),
            )),
            _ if self.ty.sorts.meets(Sorts::DOUBLE) => None,
            _ => Some(Numeric::Exact(quote!(#receiver.to_number()?))),
        }
    }
}

/// An operand of a comparison of numbers.
pub(super) enum Numeric {
    Exact(TokenStream),
    Double(TokenStream),
}
