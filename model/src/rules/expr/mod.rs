//! The rule `expr`: CEL, type-checked against the schema and lowered to a [`Program`] in one walk.
//!
//! [`Checker`] is that walk. Each module adds the methods for one part of the language, and `server`
//! has what differs in a CRD. `hoist` then moves out of each loop what does not change in it,
//! and `meter` marks what counts against the budget.

mod access;
mod calls;
mod compare;
mod hoist;
mod list_types;
mod literals;
mod locate;
mod logic;
mod macros;
mod meter;
mod normalize;
mod parse;
mod server;
mod signature;
mod special;
mod types;
mod variables;

use std::ops::Range;

use super::object::Spanned;
use super::program::{Expr, Program, Repr, VariableId};
use super::reader::{Body, Conventions, RuleReader, WrittenExpression};
use super::rule::{Expression, RuleKind};
use super::syntax::{Syntax, SyntaxKind};
use super::view::View;
use crate::pattern::Pattern;
use crate::report::{Diagnostic, Severity, Span};
use parse::parse;
use types::{Type, TypeSet};

/// The bytes of a piece of an expression.
type Token = Range<usize>;

/// A checked part of an expression.
#[derive(Clone)]
struct Typed {
    expr: Expr,
    ty: Type,
    token: Token,
}

type Checked<T = Typed> = Result<T, Diagnostic>;

/// Checks one expression.
struct Checker<'c, 'a, 'g> {
    reader: &'c mut RuleReader<'a, 'g>,
    source: Spanned<'c>,
    conventions: Conventions,
    optional_old: bool,
    /// The variables of the enclosing macros, the innermost last.
    scope: Vec<(String, Typed)>,
    variables: Vec<String>,
    patterns: Vec<Pattern>,
    uses_old: bool,
    /// The first part that gives away a secret, were it shown.
    secret: Option<Token>,
    /// The fields that have been tested for so far, such as `self.note`.
    tested_fields: Vec<String>,
    /// The optional fields that are read, each with its name and whether it has a default.
    optional_fields: Vec<(String, Token, bool)>,
}

impl RuleReader<'_, '_> {
    pub fn expression(
        &mut self,
        written: WrittenExpression,
        conventions: Conventions,
    ) -> Checked<Body> {
        let WrittenExpression {
            test,
            message,
            at,
            optional_old,
        } = written;
        let mut checker = Checker::new(self, test, conventions, optional_old);
        let syntax = checker.parse()?;
        let condition = checker.condition(&syntax, "a rule")?;
        let uses_old = checker.uses_old;
        if optional_old && !uses_old {
            return Err(Diagnostic::error(
                test.span,
                "the rule has `optionalOldSelf`, but does not use `oldSelf`",
            ));
        }
        let condition = checker.skipping_null(condition);
        checker.warn_of_optional_fields();
        let program = checker.finish(condition);
        let message =
            message.map(|message| Checker::new(self, message, conventions, optional_old).message());
        let message = message.transpose()?.flatten();
        let source = test
            .text
            .trim()
            .lines()
            .map(str::trim)
            .collect::<Vec<_>>()
            .join(" ");
        let needs_old = uses_old && !optional_old;
        let when = if needs_old { " in an update" } else { "" };
        let summary = format!("`{source}` holds{when}.");
        let expression = Expression {
            source,
            syntax,
            test: program,
            message,
            at,
            optional_old,
        };
        Ok(Body {
            kind: RuleKind::Expr(expression.into()),
            summary,
            needs_old,
        })
    }
}

impl<'c, 'a, 'g> Checker<'c, 'a, 'g> {
    fn new(
        reader: &'c mut RuleReader<'a, 'g>,
        source: Spanned<'c>,
        conventions: Conventions,
        optional_old: bool,
    ) -> Self {
        Self {
            reader,
            source,
            conventions,
            optional_old,
            scope: Vec::new(),
            variables: vec!["self".to_owned(), "context".to_owned()],
            patterns: Vec::new(),
            uses_old: false,
            secret: None,
            tested_fields: Vec::new(),
            optional_fields: Vec::new(),
        }
    }

    fn parse(&self) -> Checked<Syntax> {
        let (max_bytes, max_depth) = self.conventions.limits();
        if self.source.text.len() > max_bytes {
            return Err(Diagnostic::error(
                self.source.span,
                format!("an expression has at most {max_bytes} bytes"),
            ));
        }
        parse(self.source.text, max_depth).map_err(|error| {
            let mut diagnostic = self.error(&error.token, error.message);
            diagnostic.help = error.help.map(str::to_owned);
            diagnostic
        })
    }

    fn finish(self, value: Expr) -> Program {
        let has_many_places = self.reader.has_many_places;
        let mut program = hoist::program(value, self.variables, self.patterns, has_many_places);
        meter::meter(&mut program, has_many_places && self.reader.needs_context);
        program
    }

    /// The program of a `messageExpression`, unless that would show a secret.
    fn message(mut self) -> Checked<Option<Program>> {
        let syntax = self.parse()?;
        let test_needs_context = self.reader.needs_context;
        let value = self.operand(&syntax, TypeSet::STRING, "a message")?;
        // Otherwise the message would keep the rule from running without a context.
        if self.reader.needs_context && !test_needs_context {
            return Err(Diagnostic::error(
                self.source.span,
                "a message can use `context` only if its rule does",
            ));
        }
        if let Some(token) = self.secret.take() {
            let error = self.error(&token, "this may be a secret, so the message is not used");
            self.warn(
                error.help("a value under `format: password` or `writeOnly` is in no message"),
            );
            return Ok(None);
        }
        Ok(Some(self.finish(value.expr.to(Repr::Dynamic))))
    }

    /// The value of `syntax`, which may end up in the result.
    fn value(&mut self, syntax: &Syntax) -> Checked {
        let value = self.holder(syntax)?;
        if self.reader.views.declared(value.ty.view).holds_secret {
            self.secret.get_or_insert(value.token.clone());
        }
        Ok(self.with_list_type(value))
    }

    /// The value of `syntax`, of which only a part is going to be selected.
    fn holder(&mut self, syntax: &Syntax) -> Checked {
        let token = &syntax.token;
        let value = match &syntax.kind {
            SyntaxKind::List(items) => self.list(items, token),
            SyntaxKind::Map(entries) => self.map(entries, token),
            SyntaxKind::Name(name) => self.variable(name, token),
            SyntaxKind::Select(object, name) => self.select(object, name, false, token),
            SyntaxKind::Call {
                name,
                method,
                arguments,
            } => self.call(name, *method, arguments, token),
            SyntaxKind::Operator(symbol, operands) => self.operator(symbol, operands, token),
            _ => self.literal(syntax),
        }?;
        if self.reader.views.declared(value.ty.view).secret {
            self.secret.get_or_insert(token.clone());
        }
        Ok(self.as_seen(value))
    }

    fn operator(&mut self, symbol: &str, operands: &[Syntax], token: &Token) -> Checked {
        match (symbol, operands) {
            ("!", [operand]) => Ok(Typed::bool(
                self.condition(operand, "`!`")?.negated(),
                token,
            )),
            ("?:", [test, then, otherwise]) => self.conditional(test, [then, otherwise], token),
            ("&&" | "||", [a, b]) => self.logic(symbol, a, b, token),
            ("==" | "!=", [a, b]) => self.equality(symbol == "==", a, b, token),
            ("<" | "<=" | ">" | ">=", [a, b]) => self.order(symbol, a, b, token),
            ("in", [wanted, among]) => self.membership(wanted, among, token),
            ("[]" | "[?]", [holder, index]) => self.index(holder, index, symbol == "[?]", token),
            (".?", [object, name]) => {
                self.select(object, name.text().unwrap_or_default(), true, token)
            }
            _ => self.arithmetic(symbol, operands, token),
        }
    }

    /// The value of `syntax`, which `user` needs to be of one of `types`.
    fn operand(&mut self, syntax: &Syntax, types: TypeSet, user: &str) -> Checked {
        let value = self.value(syntax)?;
        self.expect(&value, types, user)?;
        Ok(value)
    }

    fn expect(&self, value: &Typed, types: TypeSet, user: &str) -> Checked<()> {
        if value.ty.types.meets(types) {
            return Ok(());
        }
        let message = format!(
            "{user} needs {}, but this is {}",
            types.described(),
            value.ty.types.described()
        );
        Err(self.error(&value.token, message))
    }

    fn condition(&mut self, syntax: &Syntax, user: &str) -> Checked<Expr> {
        Ok(self
            .operand(syntax, TypeSet::BOOL, user)?
            .expr
            .to(Repr::Bool))
    }

    fn declared(&mut self, view: View) -> Type {
        Type::declared(view, self.reader.views)
    }

    fn fresh_variable(&mut self, name: &str) -> VariableId {
        self.variables.push(name.to_owned());
        VariableId(self.variables.len() - 1)
    }

    fn span(&self, token: &Token) -> Span {
        locate::locate(self.source, token, self.reader.report)
    }

    fn error(&self, token: &Token, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(token), message)
    }

    fn warn(&mut self, mut diagnostic: Diagnostic) {
        diagnostic.severity = Severity::Warning;
        self.reader.report.push(diagnostic);
    }
}

impl Typed {
    fn new(expr: Expr, ty: Type, token: &Token) -> Self {
        Self {
            expr,
            ty,
            token: token.clone(),
        }
    }

    fn computed(expr: Expr, types: TypeSet, token: &Token) -> Self {
        Self::new(expr, Type::computed(types), token)
    }

    fn bool(expr: Expr, token: &Token) -> Self {
        Self::computed(expr, TypeSet::BOOL, token)
    }
}
