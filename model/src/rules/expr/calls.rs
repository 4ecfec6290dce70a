//! Calls of functions and arithmetic operators, resolved against the table of signatures.

use super::macros::MACROS;
use super::signature::{Signature, signatures, types_of};
use super::special::SPECIAL_FORMS;
use super::types::{Type, TypeSet};
use super::{Checked, Checker, Conventions, Token, Typed};
use crate::maps::IndexSet;
use crate::report::Diagnostic;
use crate::rules::functions::Builtin;
use crate::rules::program::{Expr, Repr};
use crate::rules::syntax::{Syntax, SyntaxKind};

/// These take a string too, but a `date-time` or a `duration` is more than its text to them.
const PREFER_FORMATS: [&str; 3] = ["+", "duration", "timestamp"];

impl Checker<'_, '_, '_> {
    pub(super) fn call(
        &mut self,
        name: &str,
        is_method: bool,
        arguments: &[Syntax],
        token: &Token,
    ) -> Checked {
        // `sets.contains(a, b)` parses as a method of `sets`.
        if is_method
            && let [receiver, rest @ ..] = arguments
            && let SyntaxKind::Name(namespace) = &receiver.kind
            && !self.is_bound(namespace)
            && is_namespace(namespace)
        {
            return self.call(&format!("{namespace}.{name}"), false, rest, token);
        }
        self.check_on_server(name, is_method, arguments.len(), token)?;
        if is_method && let Some(outcome) = self.macro_call(name, arguments, token) {
            return outcome;
        }
        if let Some(outcome) = self.special_form(name, is_method, arguments, token) {
            return outcome;
        }
        let overloads = overloads(name, is_method, arguments.len());
        if overloads.is_empty() {
            return Err(self.miscalled(name, token));
        }
        let arguments = self.values(arguments)?;
        self.resolve(&overloads, arguments, token)
    }

    pub(super) fn arithmetic(
        &mut self,
        symbol: &str,
        operands: &[Syntax],
        token: &Token,
    ) -> Checked {
        let operands = self.values(operands)?;
        self.resolve(&overloads(symbol, false, operands.len()), operands, token)
    }

    fn values(&mut self, arguments: &[Syntax]) -> Checked<Vec<Typed>> {
        arguments
            .iter()
            .map(|argument| self.value(argument))
            .collect()
    }

    /// The call of whichever of `overloads`, which share a name, suits the arguments.
    pub(super) fn resolve(
        &mut self,
        overloads: &[&Signature],
        arguments: Vec<Typed>,
        token: &Token,
    ) -> Checked {
        // A string with a format is tried as a string, and as what it stands for.
        let mut attempts = vec![arguments.clone()];
        if arguments
            .iter()
            .any(|argument| argument.ty.format.is_some())
        {
            attempts.push(
                arguments
                    .iter()
                    .cloned()
                    .map(Typed::read_by_format)
                    .collect(),
            );
        }
        if overloads
            .iter()
            .any(|overload| PREFER_FORMATS.contains(&overload.name))
        {
            attempts.reverse();
        }
        for attempt in attempts {
            let types: Vec<_> = attempt.iter().map(|argument| &argument.ty).collect();
            let mut suited = overloads.to_vec();
            suited.retain(|overload| overload.accepts(&types, self.reader.views));
            // Of several, only an operation on dynamic values can choose while the rule runs.
            let takes_all = |overload: &&&Signature| {
                overload
                    .operation
                    .parameters()
                    .iter()
                    .all(|repr| *repr == Repr::Dynamic)
            };
            let Some(chosen) = suited.iter().find(takes_all).or(suited.first()) else {
                continue;
            };
            self.check_settled(&suited, &types, token)?;
            let mut ty = Type::never();
            for overload in &suited {
                ty = ty.or(
                    &overload.result_type(&types, self.reader.views),
                    self.reader.views,
                );
            }
            let expr = self.invoke(chosen, attempt, &ty)?;
            return Ok(Typed::new(expr, ty, token));
        }
        Err(self.unsuited(overloads, &arguments, token))
    }

    /// In `x-rules`, a document does not get to choose what an operator means, unless `dyn` says so.
    fn check_settled(&self, suited: &[&Signature], types: &[&Type], token: &Token) -> Checked<()> {
        let is_dyn = self.conventions == Conventions::Server
            || types.iter().any(|ty| ty.types == TypeSet::ALL);
        let concrete: Vec<_> = suited
            .iter()
            .filter(|overload| overload.result != "dyn")
            .collect();
        if is_dyn || concrete.len() < 2 || !is_operator(suited[0].name) {
            return Ok(());
        }
        let open = concrete
            .iter()
            .map(|overload| types_of(overload.parameters[0]))
            .collect();
        Err(self.unsettled(suited[0].name, open, token))
    }

    pub(super) fn unsettled(&self, name: &str, open: TypeSet, token: &Token) -> Diagnostic {
        self.error(
            token,
            format!(
                "the schema leaves open whether `{name}` works on {} here",
                open.described()
            ),
        )
        .help("say which, with `int(…)`, `double(…)` or `string(…)`")
    }

    fn invoke(
        &mut self,
        signature: &Signature,
        arguments: Vec<Typed>,
        result: &Type,
    ) -> Checked<Expr> {
        let operation = self.conventions.version_of(signature.operation);
        if let [only] = &arguments[..] {
            self.check_literal(operation, only)?;
        }
        if let Some(special) = self.specialized(operation, &arguments, result)? {
            return Ok(special);
        }
        let views = &mut *self.reader.views;
        let compares = signature.parameters.contains(&"set");
        // What each argument brings to a comparison: its items, or itself.
        let compared = signature.parameters.iter().zip(&arguments);
        let compared = compared.map(|(parameter, value)| {
            if *parameter == "set" {
                value.ty.items(views)
            } else {
                value.ty.clone()
            }
        });
        let compared: Vec<_> = compared.collect();
        let mut exprs = Vec::new();
        // Such a function has one argument or two, so in reverse each meets the other, or itself.
        let parameters = signature
            .parameters
            .iter()
            .zip(signature.operation.parameters());
        for ((argument, other), (parameter, repr)) in arguments
            .into_iter()
            .zip(compared.iter().rev())
            .zip(parameters)
        {
            exprs.push(match repr {
                _ if *parameter == "set" => self.with_normalized_items(argument, other),
                _ if compares => self.normalized(argument, other),
                // It writes the values in its list, so those must be what their schemas make them.
                Repr::Dynamic if operation == Builtin::go_format => {
                    let ty = argument.ty.clone();
                    self.normalized(argument, &ty)
                }
                Repr::Dynamic => argument.rounded(),
                _ => argument.expr,
            });
        }
        Ok(Expr::call(operation, exprs))
    }

    fn unsuited(&self, overloads: &[&Signature], arguments: &[Typed], token: &Token) -> Diagnostic {
        let name = overloads.first().map_or("", |overload| overload.name);
        for (position, argument) in arguments.iter().enumerate() {
            let parameters = overloads
                .iter()
                .map(|overload| overload.parameters[position])
                .filter(|parameter| *parameter != "dyn");
            let taken = parameters.map(types_of).collect();
            if argument.ty.format.is_none()
                && let Err(error) = self.expect(argument, taken, &format!("`{name}`"))
            {
                return error;
            }
        }
        let types: Vec<_> = arguments
            .iter()
            .map(|argument| argument.ty.types.described())
            .collect();
        let message = format!("`{name}` cannot take {}", types.join(" and "));
        match arguments {
            [a, b] if is_operator(name) => self.mismatch(token, message, a.ty.types, b.ty.types),
            _ => self
                .error(token, message)
                .help(format!("it is called as {}", usages(name).join(" or "))),
        }
    }

    fn miscalled(&self, name: &str, token: &Token) -> Diagnostic {
        let usages = usages(name);
        if !usages.is_empty() {
            return self.error(
                token,
                format!("`{name}` is called as {}", usages.join(" or ")),
            );
        }
        self.error(token, format!("rules have no function `{name}`"))
            .help("the manual lists their functions; a `function` rule can call any Rust code")
            .suggest(
                name,
                all_usages().map(|(name, _)| name).collect::<IndexSet<_>>(),
            )
    }
}

pub(super) fn overloads(name: &str, is_method: bool, count: usize) -> Vec<&'static Signature> {
    let fits = |known: &&Signature| {
        known.name == name && known.is_method == is_method && known.parameters.len() == count
    };
    signatures().iter().filter(fits).collect()
}

/// Whether some function is called as `name.function`.
fn is_namespace(name: &str) -> bool {
    let namespace = |known: &Signature| Some(known.name.split_once('.')?.0);
    signatures()
        .iter()
        .any(|known| namespace(known) == Some(name))
}

fn is_operator(name: &str) -> bool {
    !name.starts_with(char::is_alphabetic)
}

/// Each function and macro, with a way to call it.
fn all_usages() -> impl Iterator<Item = (&'static str, &'static str)> {
    let functions = signatures()
        .iter()
        .map(|signature| (signature.name, signature.usage));
    functions.chain(MACROS).chain(SPECIAL_FORMS)
}

fn usages(name: &str) -> Vec<String> {
    all_usages()
        .filter(|(known, _)| *known == name)
        .map(|(_, usage)| format!("`{usage}`"))
        .collect()
}
