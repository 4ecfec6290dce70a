//! Where the CEL of the API server departs from that of `x-rules`.

use super::types::TypeSet;
use super::{Checked, Checker, Conventions, Token};
use crate::report::Diagnostic;
use crate::rules::functions::Builtin;
use crate::rules::program::{Expr, ExprKind, Repr, VariableId};

impl Conventions {
    /// The most bytes, and the most levels of nesting, of an expression.
    pub(super) fn limits(self) -> (usize, u16) {
        match self {
            Self::Rules => (8192, 48),
            Self::Server => (100_000, 250),
        }
    }

    /// The version of `operation` that follows these conventions.
    pub(super) fn version_of(self, operation: Builtin) -> Builtin {
        match (self, operation) {
            (Self::Server, Builtin::string) => Builtin::go_string,
            (Self::Server, Builtin::format) => Builtin::go_format,
            (Self::Server, Builtin::timestamp) => Builtin::go_timestamp,
            _ => operation,
        }
    }
}

impl Checker<'_, '_, '_> {
    /// Objects to a call for which the server refuses the whole definition. `count` includes the receiver.
    pub(super) fn check_on_server(
        &mut self,
        name: &str,
        is_method: bool,
        count: usize,
        token: &Token,
    ) -> Checked<()> {
        let message = || format!("Kubernetes 1.34 refuses a definition with this call of `{name}`");
        let help = match (name, is_method, count) {
            _ if self.conventions == Conventions::Rules => return Ok(()),
            // A definition with one of CEL's own list functions may be meant for a later server.
            ("distinct" | "flatten" | "reverse" | "slice" | "sort" | "sortBy", true, _)
            | ("lists.range", false, _) => {
                let help = "it is checked here, but make sure that your cluster has the function";
                return self.object_to(self.error(token, message()).help(help));
            }
            ("sign", true, _) => "write `sign(quantity)`",
            ("sum", false, _) => "write `list.sum()`",
            ("existsOne", true, 3) => "with one variable, it is called `exists_one`",
            _ => return Ok(()),
        };
        Err(self.error(token, message()).help(help))
    }

    /// Refuses what is surely a slip, unless the server would take it. Then it only warns.
    pub(super) fn object_to(&mut self, mut slip: Diagnostic) -> Checked<()> {
        if self.conventions == Conventions::Rules {
            return Err(slip);
        }
        slip.is_style = true;
        self.warn(slip);
        Ok(())
    }

    /// The server runs no rule on a null, and takes an old null for no old value.
    pub(super) fn skipping_null(&mut self, test: Expr) -> Expr {
        let may_be_null = self.declared(self.reader.place).types.meets(TypeSet::NULL);
        if self.conventions == Conventions::Rules || !may_be_null {
            return test;
        }
        let old = (self.uses_old && !self.optional_old).then_some(ExprKind::Old);
        let values = old
            .into_iter()
            .chain([ExprKind::Variable(VariableId::PLACE)]);
        values.fold(test, |test, value| {
            let is_null = Expr::new(value, Repr::Node).apply(Builtin::is_null);
            Expr::new(ExprKind::Or([is_null, test].into()), Repr::Bool)
        })
    }
}
