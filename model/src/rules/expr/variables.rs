//! The names that an expression can use: variables, and the names of types.

use super::types::{Type, TypeSet};
use super::{Checked, Checker, Conventions, Token, Typed};
use crate::rules::functions::Builtin;
use crate::rules::program::{Expr, ExprKind, Repr, VariableId};

/// The types that an expression can name, to compare `type(x)` with.
const TYPE_NAMES: [&str; 15] = [
    "bool",
    "bytes",
    "double",
    "int",
    "list",
    "map",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "net.CIDR",
    "net.IP",
];

impl Checker<'_, '_, '_> {
    pub(super) fn variable(&mut self, name: &str, token: &Token) -> Checked {
        if let Some((_, value)) = self.scope.iter().rfind(|(known, _)| known == name) {
            return Ok(Typed {
                token: token.clone(),
                ..value.clone()
            });
        }
        let node = |id| Expr::new(ExprKind::Variable(id), Repr::Node);
        match name {
            "self" => Ok(Typed::new(node(VariableId::PLACE), self.declared(self.reader.place), token)),
            "oldSelf" => Ok(self.old_self(token)),
            "context" if self.conventions == Conventions::Rules => {
                let view = self.reader.context(self.span(token))?;
                Ok(Typed::new(node(VariableId::CONTEXT), self.declared(view), token))
            }
            _ => type_named(name, token).ok_or_else(|| {
                let error = self.error(token, format!("there is no variable `{name}`"));
                if self.reader.views.declared(self.reader.place).names.contains(name) {
                    return error.help(format!("did you mean `self.{name}`?"));
                }
                let known = self.scope.iter().map(|(known, _)| known.as_str());
                error
                    .help("the value is `self`, its context is `context`, and a string stands in quotes")
                    .suggest(name, known.chain(["self", "context", "oldSelf"]))
            }),
        }
    }

    fn old_self(&mut self, token: &Token) -> Typed {
        self.uses_old = true;
        let ty = self.declared(self.reader.place);
        let mut old = Expr::new(ExprKind::Old, Repr::Node);
        if !self.optional_old {
            return Typed::new(
                Expr::call(Builtin::require, [old, Expr::string("oldSelf")]),
                ty,
                token,
            );
        }
        if self.conventions == Conventions::Server {
            old = old.apply(Builtin::unless_null);
        }
        Typed::new(
            old.apply(Builtin::if_present),
            Type::holding(TypeSet::OPTIONAL, ty),
            token,
        )
    }

    /// Whether `name` is a variable here, and so no namespace of functions or types.
    pub(super) fn is_bound(&self, name: &str) -> bool {
        ["self", "oldSelf", "context"].contains(&name)
            || self.scope.iter().any(|(known, _)| known == name)
    }
}

/// The type of this name, as a value.
pub(super) fn type_named(name: &str, token: &Token) -> Option<Typed> {
    let value = || {
        Typed::computed(
            Expr::string(name).apply(Builtin::named_type),
            TypeSet::TYPE,
            token,
        )
    };
    TYPE_NAMES.contains(&name).then(value)
}
