//! Expressions of type `bool`, which get parentheses only where they need them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// Longer chains are grouped, since syn, prettyplease and rustc recurse once for each link.
const LONGEST_CHAIN: usize = 32;

#[derive(Clone)]
pub(crate) struct Condition {
    tokens: TokenStream,
    precedence: Precedence,
}

/// How tightly an expression binds, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Loose,
    Or,
    And,
    Tight,
}

impl Condition {
    /// An `if`, a `match`, a block or a comparison. A call, which needs no parentheses, is made with `into`.
    pub fn loose(tokens: TokenStream) -> Self {
        Self {
            tokens,
            precedence: Precedence::Loose,
        }
    }

    /// `a && b`, or `true` for none.
    pub fn all(terms: Vec<Self>) -> Self {
        Self::chain(terms, Precedence::And, |terms| quote!(#(#terms)&&*))
            .unwrap_or_else(|| quote!(true).into())
    }

    /// `a || b`, or `false` for none.
    pub fn any(terms: Vec<Self>) -> Self {
        Self::chain(terms, Precedence::Or, |terms| quote!(#(#terms)||*))
            .unwrap_or_else(|| quote!(false).into())
    }

    pub fn or(self, other: Self) -> Self {
        Self::any(vec![self, other])
    }

    /// `if self { then } else { otherwise }`.
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        Self::loose(quote!(if #self { #then } else { #otherwise }))
    }

    pub fn negated(self) -> Self {
        let operand = self.operand(Precedence::Tight);
        quote!(!#operand).into()
    }

    /// Its tokens, in parentheses if it binds less tightly than `least`.
    fn operand(self, least: Precedence) -> TokenStream {
        if self.precedence < least {
            quote!((#self))
        } else {
            self.tokens
        }
    }

    fn chain(
        mut terms: Vec<Self>,
        precedence: Precedence,
        join: fn(&[TokenStream]) -> TokenStream,
    ) -> Option<Self> {
        if terms.len() < 2 {
            return terms.pop();
        }
        let operands = terms.into_iter().map(|term| term.operand(precedence));
        let mut operands: Vec<_> = operands.collect();
        while operands.len() > LONGEST_CHAIN {
            let groups = operands.chunks(LONGEST_CHAIN).map(join);
            operands = groups.map(|group| quote!((#group))).collect();
        }
        Some(Self {
            tokens: join(&operands),
            precedence,
        })
    }
}

impl From<TokenStream> for Condition {
    fn from(tokens: TokenStream) -> Self {
        Self {
            tokens,
            precedence: Precedence::Tight,
        }
    }
}

/// Without parentheses, for where any expression can stand.
impl ToTokens for Condition {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emit::print::formatted;

    #[test]
    fn parentheses_keep_the_meaning() {
        let [a, b] = [quote!(a), quote!(b)].map(Condition::from);
        let block = Condition::loose(quote!({ c }));
        let both = Condition::all(vec![a.clone().or(b.clone()), block]);
        let whole = Condition::any(vec![
            both.clone().negated(),
            both,
            a.negated(),
            Condition::all(vec![b]),
        ]);
        let expected = quote!(!((a || b) && ({ c })) || (a || b) && ({ c }) || !a || b);
        assert_eq!(whole.tokens.to_string(), expected.to_string());
    }

    #[test]
    fn a_chain_of_thousands_prints_on_an_ordinary_stack() {
        let chain = Condition::all(vec![quote!(term).into(); 5_000]);
        let text = formatted([quote!(fn f() -> bool { #chain })]).unwrap();
        assert_eq!(text.matches("term").count(), 5_000);
    }
}
