//! Prints a checked CEL expression as a closure, in which `?` carries evaluation errors.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::spelling::{can_fail, can_fail_to_convert, constant, is_loose, symbol};
use crate::emit::patterns;
use crate::emit::values::variant;
use crate::names::{Namespace, ident, snake};
use crate::words::Words;
use schemabind_model::rules::{
    Bindings, Expr, ExprKind, Loop, LoopKind, LoopSource, Program, Repr, VariableId,
};

pub(super) struct ProgramPrinter<'a> {
    program: &'a Program,
    words: &'a mut Words,
    /// The local of each variable that has been bound so far.
    locals: Vec<Option<Ident>>,
    namespace: Namespace,
}

impl<'a> ProgramPrinter<'a> {
    /// A closure without parameters that gives the program's `Eval`.
    pub fn closure(program: &'a Program, words: &'a mut Words) -> TokenStream {
        let mut printer = Self {
            program,
            words,
            locals: vec![None; program.variables.len()],
            namespace: Namespace::default(),
        };
        printer.locals[VariableId::PLACE.0] = Some(ident("n"));
        printer.locals[VariableId::CONTEXT.0] = Some(ident("context"));
        let matchers = program.patterns.iter().enumerate();
        let matchers = matchers
            .map(|(position, pattern)| patterns::function(pattern, &matcher_name(position)));
        let bindings = printer.bindings(&program.bindings);
        let outcome = printer.outcome(&program.value);
        quote!(|| { #(#matchers)* #bindings #outcome })
    }

    fn local(&mut self, id: VariableId) -> Ident {
        // The prefix keeps a local from being a keyword, or hiding a name of the code around it.
        let fresh = || {
            ident(&self.namespace.claim(&[format!(
                "the_{}",
                snake(&self.program.variables[id.0]).trim_matches('_')
            )]))
        };
        self.locals[id.0].get_or_insert_with(fresh).clone()
    }

    fn bindings(&mut self, bindings: &Bindings) -> TokenStream {
        let mut statements = TokenStream::new();
        for (object, members) in &bindings.fields {
            let object = self.local(*object);
            let locals: Vec<_> = members.iter().map(|(_, id)| self.local(*id)).collect();
            let keys = members.iter().map(|(name, _)| self.words.word(name));
            statements.extend(quote!(let [#(#locals),*] = #object.fields([#(#keys),*]);));
        }
        for (id, value) in &bindings.lazy {
            let local = self.local(*id);
            let outcome = self.outcome(value);
            statements.extend(quote!(let #local = op::lazy(|| #outcome);));
        }
        statements
    }

    /// `expr` as an `Eval`, for the end of a closure.
    fn outcome(&mut self, expr: &Expr) -> TokenStream {
        self.fallible(expr).unwrap_or_else(|| {
            let value = self.value(expr);
            quote!(Ok(#value))
        })
    }

    /// The call that gives `expr` as an `Eval`, if its own last step can fail.
    fn fallible(&mut self, expr: &Expr) -> Option<TokenStream> {
        Some(match &expr.kind {
            ExprKind::Call(operation, arguments) => {
                let name = format_ident!("{}", operation.name());
                let arguments = arguments.iter().map(|argument| self.argument(argument));
                quote!(op::#name(#(#arguments),*))
            }
            ExprKind::Convert(from) if can_fail_to_convert(from.repr, expr.repr) => {
                let from = self.receiver(from);
                let method = format_ident!("to_{}", format!("{:?}", expr.repr).to_lowercase());
                quote!(#from.#method())
            }
            ExprKind::Metered(operand) => {
                let operand = self.argument(operand);
                quote!(op::metered(#operand))
            }
            ExprKind::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| {
                    let [key, value] = [key, value].map(|part| self.value(part));
                    quote!((#key, #value))
                });
                quote!(Dynamic::map([#(#entries),*]))
            }
            ExprKind::Matches(text, pattern) => {
                let matcher = matcher_name(*pattern);
                let text = self.value(text);
                quote!(op::matched(#matcher(#text)))
            }
            // Rust's operator is CEL's only if the first operand has no error for the second to absorb.
            ExprKind::And(operands) | ExprKind::Or(operands) if can_fail(&operands[0]) => {
                let name = if matches!(expr.kind, ExprKind::And(_)) {
                    quote!(and)
                } else {
                    quote!(or)
                };
                let [a, b] = operands.each_ref().map(|operand| self.outcome(operand));
                quote!(op::#name(|| #a, || #b))
            }
            ExprKind::Once(bindings, value) => {
                let bindings = self.bindings(bindings);
                let outcome = self.outcome(value);
                quote!(input.once({ static KEY: u8 = 0; &KEY }, || { #bindings #outcome }))
            }
            ExprKind::Loop(each) => self.each(each),
            _ => return None,
        })
    }

    /// `expr` as an owned value.
    fn value(&mut self, expr: &Expr) -> TokenStream {
        if let Some(call) = self.fallible(expr) {
            return quote!(#call?);
        }
        match &expr.kind {
            ExprKind::Constant(value) => constant(value),
            ExprKind::Variable(_) | ExprKind::Lazy(_) => {
                let place = self.receiver(expr);
                match (expr.repr, &expr.kind) {
                    (Repr::Dynamic | Repr::Text, _) => quote!(#place.clone()),
                    (_, ExprKind::Lazy(_)) => quote!(*#place),
                    _ => place,
                }
            }
            ExprKind::Old => quote!(input.old(n)),
            ExprKind::List(items) => {
                let items = items.iter().map(|item| self.value(item));
                quote!(Dynamic::list([#(#items),*]))
            }
            ExprKind::Concatenate(pieces) => {
                let pieces = pieces.iter().map(|piece| self.value(piece));
                quote!(op::concatenate(&[#(#pieces),*]))
            }
            ExprKind::Convert(from) => self.conversion(from, expr.repr),
            ExprKind::Member(object, name) => {
                let object = self.receiver(object);
                let word = self.words.word(name);
                quote!(#object.field(#word))
            }
            ExprKind::Exists(node) => {
                let node = self.receiver(node);
                quote!(#node.exists())
            }
            ExprKind::Among(node, texts) => {
                let node = self.receiver(node);
                let words: Vec<_> = texts.iter().map(|text| self.words.word(text)).collect();
                match words.as_slice() {
                    [only] => quote!(#node.word() == #only),
                    _ => quote!([#(#words),*].contains(&#node.word())),
                }
            }
            _ => self.operator(expr),
        }
    }

    /// An expression that is printed with one of Rust's operators, or as an `if` or a `match`.
    fn operator(&mut self, expr: &Expr) -> TokenStream {
        let operands: Vec<_> = expr
            .children()
            .into_iter()
            .map(|operand| self.operand(operand, expr))
            .collect();
        match (&expr.kind, operands.as_slice()) {
            (ExprKind::Compare(comparison, _), [a, b]) => {
                let symbol = symbol(*comparison);
                quote!(#a #symbol #b)
            }
            (ExprKind::Not(_), [operand]) => quote!(!#operand),
            (ExprKind::And(_), [a, b]) => quote!(#a && #b),
            (ExprKind::Or(_), [a, b]) => quote!(#a || #b),
            (ExprKind::Conditional(_), [test, then, otherwise]) => {
                quote!(if #test { #then } else { #otherwise })
            }
            (ExprKind::OrElse(_), [optional, fallback]) => quote! {
                match #optional.to_optional()? {
                    Some(held) => held,
                    None => #fallback,
                }
            },
            // The other kinds are printed by `fallible` and `value`.
            _ => TokenStream::new(),
        }
    }

    /// An operand of `user`, in brackets if it might otherwise come apart.
    fn operand(&mut self, operand: &Expr, user: &Expr) -> TokenStream {
        let value = self.value(operand);
        let is_safe = match (&user.kind, &operand.kind) {
            (ExprKind::Conditional(_), _)
            | (ExprKind::And(_) | ExprKind::Or(_), ExprKind::Compare(..) | ExprKind::Among(..)) => {
                true
            }
            (ExprKind::And(_), ExprKind::And(_)) | (ExprKind::Or(_), ExprKind::Or(_)) => true,
            _ => !is_loose(operand),
        };
        if is_safe { value } else { quote!((#value)) }
    }

    /// `expr` ready for a method call. A variable is not copied for that.
    fn receiver(&mut self, expr: &Expr) -> TokenStream {
        match &expr.kind {
            ExprKind::Variable(id) => {
                let local = self.local(*id);
                quote!(#local)
            }
            ExprKind::Lazy(id) => {
                let local = self.local(*id);
                quote!(op::force(&#local)?)
            }
            _ => {
                let value = self.value(expr);
                if is_loose(expr) {
                    quote!((#value))
                } else {
                    value
                }
            }
        }
    }

    /// An argument of an operation, which takes a dynamic value by reference.
    fn argument(&mut self, expr: &Expr) -> TokenStream {
        if expr.repr != Repr::Dynamic {
            return self.value(expr);
        }
        let place = self.receiver(expr);
        if matches!(expr.kind, ExprKind::Lazy(_) | ExprKind::Metered(_)) {
            place
        } else {
            quote!(&#place)
        }
    }

    /// A conversion that cannot fail.
    fn conversion(&mut self, from: &Expr, to: Repr) -> TokenStream {
        if to == Repr::Str {
            let text = self.receiver(from);
            return quote!(#text.as_str());
        }
        let value = self.value(from);
        if to == Repr::Number {
            return quote!(op::exact(#value));
        }
        let variant = variant(from.repr);
        quote!(Dynamic::#variant(#value))
    }

    /// A macro such as `all` or `map`, as a call that gives an `Eval`.
    fn each(&mut self, each: &Loop) -> TokenStream {
        let over = self.argument(&each.over);
        let [key, value] =
            [each.key, each.value].map(|id| id.map_or(format_ident!("_"), |id| self.local(id)));
        let bindings = self.bindings(&each.bindings);
        let outcome = if each.kind == LoopKind::Collect {
            let filter = each.filter.as_ref().map(|filter| self.value(filter));
            let item = self.value(&each.body);
            match filter {
                Some(filter) => quote!(Ok(if #filter { Some(#item) } else { None })),
                None => quote!(Ok(Some(#item))),
            }
        } else {
            self.outcome(&each.body)
        };
        let body = quote!(|(#key, #value)| { #bindings #outcome });
        let items = match each.source {
            LoopSource::Items => quote!(op::items(#over)?),
            LoopSource::Members => quote!(op::members(#over)?),
            LoopSource::Elements => quote!(op::elements(#over)?),
            LoopSource::Entries => quote!(op::entries(#over)?),
        };
        match each.kind {
            LoopKind::All => quote!(op::all(#items, #body)),
            LoopKind::Exists => quote!(op::exists(#items, #body)),
            LoopKind::ExistsOne => quote!(op::exists_one(#items, #body)),
            LoopKind::Collect => quote!(op::collect(#items, #body)),
            LoopKind::Rewrite => quote!(op::rewrite(#over, #body)),
        }
    }
}

fn matcher_name(position: usize) -> Ident {
    format_ident!("pattern_{position}")
}
