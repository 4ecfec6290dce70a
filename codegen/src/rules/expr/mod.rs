//! The rule `expr`: CEL, type-checked against the schema and translated to Rust in one walk.

mod access;
mod arithmetic;
mod compare;
mod functions;
mod literals;
mod locate;
mod logic;
mod macros;
#[cfg(feature = "cel")]
mod parse;
mod syntax;
mod types;
mod value;
mod variables;

use proc_macro2::TokenStream;
use quote::quote;

use super::entry::{Entry, Written};
use super::view::View;
use super::{Body, Site};
#[cfg(feature = "cel")]
use parse::parse;
use schemabind_model::report::{Diagnostic, Span};
use syntax::{Expr, Kind, Mark, Refusal};
use types::{Sorts, Type};
use value::{Code, Form, Value};
use variables::{Locals, Variable};

const MAX_BYTES: usize = 8192;

#[cfg(not(feature = "cel"))]
fn parse(text: &str) -> Result<Expr, Refusal> {
    Err(Refusal {
        mark: 0..text.len(),
        message: "this build of the generator cannot read `expr` rules".to_owned(),
        help: Some("turn on the feature `cel` of schemabind-codegen"),
    })
}

type Checked<T = Value> = Result<T, Diagnostic>;

struct Translator<'t, 'a, 'g> {
    site: &'t mut Site<'a, 'g>,
    source: Written<'t>,
    /// `self`, `context`, and then those of the enclosing macros.
    variables: Vec<Variable>,
    locals: Locals,
    /// The functions of its patterns.
    items: TokenStream,
}

impl Site<'_, '_> {
    pub fn expr(&mut self, rule: &Entry) -> Checked<Body> {
        let source = rule.required_text("expr")?;
        let at = self.path(self.place, rule.path("at")?)?.single("at")?.code;
        if source.text.len() > MAX_BYTES {
            return Err(Diagnostic::error(
                source.span,
                format!("an expression has at most {MAX_BYTES} bytes"),
            ));
        }
        let roots = [
            ("self", quote!(n), self.place),
            (
                "context",
                quote!(context),
                self.context.unwrap_or(View::NOTHING),
            ),
        ];
        let variables = roots.map(|(name, code, view)| {
            Variable::new(
                name,
                Value::node(code, Type::declared(view, self.views).usable(), &(0..0)),
            )
        });
        let mut translator = Translator {
            site: self,
            source,
            variables: variables.into(),
            locals: Locals::new(),
            items: TokenStream::new(),
        };
        let tree = parse(source.text).map_err(
            |Refusal {
                 mark,
                 message,
                 help,
             }| {
                let mut error = translator.error(&mark, message);
                error.help = help.map(str::to_owned);
                error
            },
        )?;
        let outcome = translator.condition(&tree, "a rule")?.outcome();

        let Translator {
            variables, items, ..
        } = translator;
        let lookups = variables.iter().map(|variable| variable.lookup(self.words));
        let text = source
            .text
            .lines()
            .map(str::trim)
            .collect::<Vec<_>>()
            .join(" ");
        let mut body = Body::new(
            quote!(expr(n, #at, #text, || { #(#lookups)* #outcome })),
            format!("`{text}` holds."),
        );
        body.items = items;
        Ok(body)
    }
}

impl Translator<'_, '_, '_> {
    fn value(&mut self, expr: &Expr) -> Checked {
        let mark = &expr.mark;
        match &expr.kind {
            Kind::Null => Ok(Value::dynamic(
                quote!(Dynamic::Null),
                Type::computed(Sorts::NULL),
                mark,
            )),
            Kind::Bool(value) => Ok(Value::plain(quote!(#value), Form::Bool, mark)),
            Kind::Int(int) => Ok(literals::int(*int, mark)),
            Kind::Double(double) => Ok(literals::double(*double, mark)),
            Kind::String(text) => Ok(literals::string(text, mark)),
            Kind::List(items) => self.list(items, mark),
            Kind::Map(entries) => self.map(entries, mark),
            Kind::Name(name) => self.variable(name, mark),
            Kind::Select(object, name) => self.select(object, name, mark),
            Kind::Call {
                name,
                method,
                arguments,
            } => self.call(name, *method, arguments, mark),
            Kind::Operator(symbol, operands) => match (*symbol, operands.as_slice()) {
                ("!", [operand]) => Ok(Value::plain(
                    self.condition(operand, "`!`")?.negated(),
                    Form::Bool,
                    mark,
                )),
                ("-", [operand]) => self.negative(operand, mark),
                ("?:", [test, then, otherwise]) => self.conditional(test, [then, otherwise], mark),
                ("&&" | "||", [a, b]) => self.logic(symbol, a, b, mark),
                ("==" | "!=", [a, b]) => self.equality(symbol, a, b, mark),
                ("<" | "<=" | ">" | ">=", [a, b]) => self.order(symbol, a, b, mark),
                ("in", [wanted, among]) => self.membership(wanted, among, mark),
                ("[]", [holder, index]) => self.index(holder, index, mark),
                (_, [a, b]) => self.arithmetic(symbol, a, b, mark),
                _ => Err(self.error(mark, format!("`{symbol}` lacks an operand"))),
            },
        }
    }

    /// The value of `expr`, which `user` needs to be of one of `sorts`.
    fn operand(&mut self, expr: &Expr, sorts: Sorts, user: &str) -> Checked {
        let value = self.value(expr)?;
        if value.ty.sorts.meets(sorts) {
            return Ok(value);
        }
        Err(self.error(
            &value.mark,
            format!(
                "{user} needs {}, but this is {}",
                sorts.described(),
                value.ty.sorts.described()
            ),
        ))
    }

    fn condition(&mut self, expr: &Expr, user: &str) -> Checked<Code> {
        Ok(self.operand(expr, Sorts::BOOL, user)?.to(Form::Bool))
    }

    fn span(&self, mark: &Mark) -> Span {
        locate::locate(self.source, mark, self.site.report)
    }

    fn error(&self, mark: &Mark, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(mark), message)
    }
}
