//! Whether one rule refuses all that another does, as far as their forms show.

use schemabind_model::rules::{Constant, Rule, RuleKind, Syntax, SyntaxKind};

/// Whether every value that keeps `strong` keeps `weak`. A `false` proves nothing.
pub fn implies(strong: &Rule, weak: &Rule) -> bool {
    // A rule that runs only with a context or in an update lets everything else through.
    let runs_as_often =
        strong.needs_context <= weak.needs_context && strong.needs_old <= weak.needs_old;
    !strong.is_warning && runs_as_often && kind_implies(&strong.kind, &weak.kind)
}

/// A flag such as `strict` only adds a demand, and `true` is greater than `false`.
fn kind_implies(strong: &RuleKind, weak: &RuleKind) -> bool {
    use RuleKind::{Equals, Expr, MaxBytes, References, Sorted, Unique};

    match (strong, weak) {
        (Sorted(strong), Sorted(weak)) => {
            (&strong.items, &strong.by, strong.descending)
                == (&weak.items, &weak.by, weak.descending)
                && strong.strict >= weak.strict
        }
        // Items that differ in some keys differ in any more.
        (
            Unique { items, by },
            Unique {
                items: other_items,
                by: other_by,
            },
        ) => items == other_items && by.iter().all(|key| other_by.contains(key)),
        (
            References {
                from: at,
                to,
                exact: strict,
            },
            References {
                from: other_at,
                to: other_to,
                exact: other_strict,
            },
        )
        | (
            Equals {
                at,
                to,
                strict_numbers: strict,
            },
            Equals {
                at: other_at,
                to: other_to,
                strict_numbers: other_strict,
            },
        ) => (at, to) == (other_at, other_to) && strict >= other_strict,
        (
            MaxBytes { at, limit },
            MaxBytes {
                at: other_at,
                limit: other_limit,
            },
        ) => at == other_at && limit <= other_limit,
        (Expr(strong), Expr(weak)) => {
            let mut steps = MOST_STEPS;
            strong.optional_old == weak.optional_old
                && follows(&strong.syntax, &weak.syntax, &mut steps)
        }
        _ => strong == weak,
    }
}

/// Nested `&&` and `||` can be split in exponentially many orders.
const MOST_STEPS: usize = 10_000;

/// Whether `weak` is true whenever `strong` is. In CEL, `||` is true if either side is, even if
/// the other fails, and `&&` is true only if both are. So the usual laws hold.
fn follows(strong: &Syntax, weak: &Syntax, steps: &mut usize) -> bool {
    use SyntaxKind::Operator;

    let Some(left) = steps.checked_sub(1) else {
        return false;
    };
    *steps = left;
    match (&strong.kind, &weak.kind) {
        _ if strong.to_string() == weak.to_string() => true,
        (_, Operator("&&", parts)) => parts.iter().all(|part| follows(strong, part, steps)),
        (Operator("||", parts), _) => parts.iter().all(|part| follows(part, weak, steps)),
        (Operator("&&", parts), _) if parts.iter().any(|part| follows(part, weak, steps)) => true,
        (_, Operator("||", parts)) => parts.iter().any(|part| follows(strong, part, steps)),
        _ => bound(strong)
            .zip(bound(weak))
            .is_some_and(|(strong, weak)| {
                strong.subject == weak.subject
                    && strong.is_upper == weak.is_upper
                    && strong.allowance <= weak.allowance
            }),
    }
}

/// A comparison of something with an integer, such as `size(self) <= 5`.
struct Bound {
    subject: String,
    is_upper: bool,
    /// Grows with what the bound allows: its limit, negated for a lower bound, and whether the
    /// limit itself is allowed.
    allowance: (i128, bool),
}

fn bound(syntax: &Syntax) -> Option<Bound> {
    let SyntaxKind::Operator(symbol @ ("<" | "<=" | ">" | ">="), parts) = &syntax.kind else {
        return None;
    };
    let [
        subject,
        Syntax {
            kind: SyntaxKind::Constant(Constant::Int(limit)),
            ..
        },
    ] = &parts[..]
    else {
        return None;
    };
    let is_upper = symbol.starts_with('<');
    let limit = if is_upper {
        i128::from(*limit)
    } else {
        -i128::from(*limit)
    };
    Some(Bound {
        subject: subject.to_string(),
        is_upper,
        allowance: (limit, symbol.ends_with('=')),
    })
}
