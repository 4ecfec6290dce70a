//! Expressions of type `bool`, which get parentheses only where they need them.

use std::fmt::{self, Formatter};

use super::{Code, ToCode, chain, code};

/// Longer chains are grouped, since parsers recurse once for each link.
const LONGEST_CHAIN: usize = 32;

#[derive(Clone)]
pub(crate) struct Condition {
    code: Code,
    binding: Binding,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Loose,
    Or,
    And,
    Tight,
}

impl Condition {
    /// An `if`, a `match`, a block or a comparison. A call, which needs no parentheses, is made with `into`.
    pub fn loose(code: Code) -> Self {
        Self {
            code,
            binding: Binding::Loose,
        }
    }

    /// `a && b`, or `true` for none.
    pub fn all(terms: Vec<Self>) -> Self {
        Self::linked(terms, Binding::And, "&&").unwrap_or_else(|| code!("true").into())
    }

    /// `a || b`, or `false` for none.
    pub fn any(terms: Vec<Self>) -> Self {
        Self::linked(terms, Binding::Or, "||").unwrap_or_else(|| code!("false").into())
    }

    pub fn or(self, other: Self) -> Self {
        Self::any(vec![self, other])
    }

    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        Self::loose(code!(
            "if {} {{\n{}\n}} else {{\n{}\n}}",
            self,
            then,
            otherwise
        ))
    }

    pub fn negated(self) -> Self {
        code!("!{}", self.operand(Binding::Tight)).into()
    }

    fn operand(self, least: Binding) -> Code {
        match self.binding < least {
            true => code!("({})", self.code),
            false => self.code,
        }
    }

    fn linked(mut terms: Vec<Self>, binding: Binding, operator: &str) -> Option<Self> {
        if terms.len() < 2 {
            return terms.pop();
        }
        let mut operands: Vec<_> = terms
            .into_iter()
            .map(|term| term.operand(binding))
            .collect();
        while operands.len() > LONGEST_CHAIN {
            let groups = operands.chunks(LONGEST_CHAIN);
            operands = groups
                .map(|group| code!("({})", chain(group, operator)))
                .collect();
        }
        Some(Self {
            code: chain(&operands, operator),
            binding,
        })
    }
}

impl From<Code> for Condition {
    fn from(code: Code) -> Self {
        Self {
            code,
            binding: Binding::Tight,
        }
    }
}

impl From<Condition> for Code {
    fn from(condition: Condition) -> Self {
        condition.code
    }
}

/// Without parentheses, for where any expression can stand.
impl ToCode for Condition {
    fn write(&self, f: &mut Formatter) -> fmt::Result {
        self.code.write(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parentheses_keep_the_meaning() {
        let [a, b] = [code!("a"), code!("b")].map(Condition::from);
        let both = Condition::all(vec![
            a.clone().or(b.clone()),
            Condition::loose(code!("{{ c }}")),
        ]);
        let whole = Condition::any(vec![
            both.clone().negated(),
            both,
            a.negated(),
            Condition::all(vec![b]),
        ]);
        assert_eq!(
            whole.code.as_str(),
            "!((a || b) && ({ c })) || (a || b) && ({ c }) || !a || b"
        );
    }
}
