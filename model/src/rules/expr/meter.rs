//! Marks the operands whose length must count against the budget of a document.
//!
//! An operation on a text takes as long as the text is. That matters only where one text can be
//! read again and again, so an expression without a loop pays nothing.

use crate::rules::program::{Bindings, Expr, ExprKind, Program, Repr};

/// `is_repeated` says that the whole program runs many times on the same context.
pub(super) fn meter(program: &mut Program, is_repeated: bool) {
    visit_bindings(&mut program.bindings, is_repeated);
    visit(&mut program.value, is_repeated);
}

fn visit_bindings(bindings: &mut Bindings, is_repeated: bool) {
    for (_, value) in &mut bindings.lazy {
        visit(value, is_repeated);
    }
}

fn visit(expr: &mut Expr, is_repeated: bool) {
    let is_constant = |expr: &Expr| matches!(expr.kind, ExprKind::Constant(_));
    let reads_operands = match &mut expr.kind {
        ExprKind::Loop(each) => {
            visit(&mut each.over, is_repeated);
            visit_bindings(&mut each.bindings, true);
            each.filter.iter_mut().for_each(|test| visit(test, true));
            return visit(&mut each.body, true);
        }
        ExprKind::Once(bindings, value) => {
            visit_bindings(bindings, false);
            return visit(value, false);
        }
        // A comparison ends with the shorter text.
        ExprKind::Compare(_, operands) => !operands.iter().any(is_constant),
        ExprKind::Call(..) | ExprKind::Concatenate(_) | ExprKind::Matches(..) => true,
        _ => false,
    };
    for operand in expr.children_mut() {
        visit(operand, is_repeated);
        let may_be_text = matches!(operand.repr, Repr::Str | Repr::Dynamic);
        if is_repeated && reads_operands && may_be_text && !is_constant(operand) {
            let kind = std::mem::replace(&mut operand.kind, ExprKind::Old);
            operand.kind = ExprKind::Metered(Expr::new(kind, operand.repr).into());
        }
    }
}
