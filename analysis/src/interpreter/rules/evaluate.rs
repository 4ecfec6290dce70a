//! Walks a checked CEL expression. Every value is held as a `Dynamic`, whatever its representation.

use std::cell::RefCell;

use schemabind::private::{Node, RuleInput};
use schemabind::rules::{Dynamic, Eval, EvalError, op};
use schemabind_model::rules::{
    Bindings, Comparison, Constant, Expr, ExprKind, Loop, LoopKind, LoopSource, Program, Repr,
    VariableId,
};

use super::Words;
use super::operations::call;

/// What a variable holds.
#[derive(Clone)]
enum Slot<'a> {
    Ready(Eval<Dynamic<'a>>),
    /// A lazy value that has not been asked for yet.
    Pending(&'static Expr),
}

/// Its values live for `'a`, and the context for `'c`.
pub(super) struct Evaluator<'a, 'i, 'c> {
    program: &'static Program,
    words: &'static Words,
    place: Node<'a>,
    input: &'i RuleInput<'c>,
    /// By the variables' ids. The two closures of `op::and` both need the evaluator, hence the cell.
    slots: RefCell<Vec<Slot<'a>>>,
}

impl<'a, 'i, 'c: 'a> Evaluator<'a, 'i, 'c> {
    pub fn run(
        program: &'static Program,
        words: &'static Words,
        place: Node<'a>,
        input: &'i RuleInput<'c>,
    ) -> Eval<Dynamic<'a>> {
        Self::new(program, words, place, input).scoped(&program.bindings, &program.value)
    }

    fn new(
        program: &'static Program,
        words: &'static Words,
        place: Node<'a>,
        input: &'i RuleInput<'c>,
    ) -> Self {
        let slots = RefCell::new(vec![
            Slot::Ready(Ok(Dynamic::Null));
            program.variables.len()
        ]);
        let evaluator = Self {
            program,
            words,
            place,
            input,
            slots,
        };
        evaluator.set(VariableId::PLACE, place.into());
        evaluator.set(
            VariableId::CONTEXT,
            input.context.map_or(Dynamic::Null, Dynamic::Node),
        );
        evaluator
    }

    fn scoped(&self, bindings: &'static Bindings, value: &'static Expr) -> Eval<Dynamic<'a>> {
        self.bind(bindings)?;
        self.value(value)
    }

    fn set(&self, id: VariableId, value: Dynamic<'a>) {
        self.slots.borrow_mut()[id.0] = Slot::Ready(Ok(value));
    }

    fn get(&self, id: VariableId) -> Eval<Dynamic<'a>> {
        let slot = self.slots.borrow()[id.0].clone();
        match slot {
            Slot::Ready(outcome) => outcome,
            Slot::Pending(expr) => {
                let outcome = self.value(expr);
                self.slots.borrow_mut()[id.0] = Slot::Ready(outcome.clone());
                outcome
            }
        }
    }

    fn bind(&self, bindings: &'static Bindings) -> Eval<()> {
        for (object, members) in &bindings.fields {
            let object = self.get(*object)?.to_node()?;
            // Generated code finds them all in one search, and the budget pays for just that.
            let [] = object.fields([]);
            for (name, id) in members {
                self.set(*id, object.get(self.words[name]).into());
            }
        }
        for (id, expr) in &bindings.lazy {
            self.slots.borrow_mut()[id.0] = Slot::Pending(expr);
        }
        Ok(())
    }

    fn value(&self, expr: &'static Expr) -> Eval<Dynamic<'a>> {
        Ok(match &expr.kind {
            ExprKind::Constant(value) => constant(value),
            ExprKind::Variable(id) | ExprKind::Lazy(id) => self.get(*id)?,
            ExprKind::Old => self.input.old(self.place).into(),
            ExprKind::List(items) => Dynamic::list(self.values(items)?),
            ExprKind::Map(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| Ok((self.value(key)?, self.value(value)?)));
                Dynamic::map(entries.collect::<Eval<Vec<_>>>()?)?
            }
            ExprKind::Concatenate(pieces) => {
                let pieces = self.values(pieces)?;
                op::concatenate(
                    &pieces
                        .iter()
                        .map(Dynamic::to_str)
                        .collect::<Eval<Vec<_>>>()?,
                )
                .into()
            }
            ExprKind::Convert(from) => converted(self.value(from)?, expr.repr)?,
            ExprKind::Metered(operand) => {
                let value = self.value(operand)?;
                op::metered(&value)?;
                value
            }
            ExprKind::Member(object, name) => self.node(object)?.field(self.words[name]).into(),
            ExprKind::Exists(node) => self.node(node)?.exists().into(),
            ExprKind::Among(node, texts) => {
                let word = self.node(node)?.word();
                texts.iter().any(|text| self.words[text] == word).into()
            }
            ExprKind::Matches(text, pattern) => {
                op::matched(self.program.patterns[*pattern].is_match(self.value(text)?.to_str()?))?
                    .into()
            }
            ExprKind::Call(operation, arguments) => {
                let name = arguments.last().and_then(|last| match &last.kind {
                    ExprKind::Constant(Constant::String(name)) => Some(name.as_str()),
                    _ => None,
                });
                call(*operation, &self.values(arguments)?, name)?
            }
            ExprKind::Compare(comparison, operands) => compare(
                *comparison,
                &self.value(&operands[0])?,
                &self.value(&operands[1])?,
            )?
            .into(),
            ExprKind::Not(operand) => (!self.test(operand)?).into(),
            ExprKind::And(operands) => {
                op::and(|| self.test(&operands[0]), || self.test(&operands[1]))?.into()
            }
            ExprKind::Or(operands) => {
                op::or(|| self.test(&operands[0]), || self.test(&operands[1]))?.into()
            }
            ExprKind::Conditional(parts) => {
                let [test, then, otherwise] = &**parts;
                self.value(if self.test(test)? { then } else { otherwise })?
            }
            ExprKind::OrElse(operands) => match self.value(&operands[0])?.to_optional()? {
                Some(held) => held,
                None => self.value(&operands[1])?,
            },
            ExprKind::Once(bindings, value) => self.input.once(expr, || {
                // The result outlives this place, so the context stands in for that.
                let context = self.input.context.ok_or(EvalError::Absent("context"))?;
                Evaluator::new(self.program, self.words, context, self.input)
                    .scoped(bindings, value)
            })?,
            ExprKind::Loop(each) => self.each(each)?,
        })
    }

    fn values(&self, exprs: &'static [Expr]) -> Eval<Vec<Dynamic<'a>>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn test(&self, expr: &'static Expr) -> Eval<bool> {
        self.value(expr)?.to_bool()
    }

    fn node(&self, expr: &'static Expr) -> Eval<Node<'a>> {
        self.value(expr)?.to_node()
    }

    fn each(&self, each: &'static Loop) -> Eval<Dynamic<'a>> {
        let over = self.value(&each.over)?;
        let enter = |(key, value)| {
            for (id, bound) in [(each.key, key), (each.value, value)] {
                id.into_iter()
                    .zip([bound])
                    .for_each(|(id, bound)| self.set(id, bound));
            }
            self.bind(&each.bindings)
        };
        let test = |turn| enter(turn).and_then(|()| self.test(&each.body));
        let pick = |turn| {
            enter(turn)?;
            let counts = each
                .filter
                .as_ref()
                .map_or(Ok(true), |filter| self.test(filter))?;
            counts.then(|| self.value(&each.body)).transpose()
        };
        match each.kind {
            LoopKind::All => op::all(turns(each.source, &over)?, test).map(Dynamic::Bool),
            LoopKind::Exists => op::exists(turns(each.source, &over)?, test).map(Dynamic::Bool),
            LoopKind::ExistsOne => {
                op::exists_one(turns(each.source, &over)?, test).map(Dynamic::Bool)
            }
            LoopKind::Collect => op::collect(turns(each.source, &over)?, pick),
            LoopKind::Rewrite => op::rewrite(&over, |turn| {
                enter(turn).and_then(|()| self.value(&each.body))
            }),
        }
    }
}

type Turns<'a> = Box<dyn Iterator<Item = (Dynamic<'a>, Dynamic<'a>)> + 'a>;

fn turns<'a>(source: LoopSource, over: &Dynamic<'a>) -> Eval<Turns<'a>> {
    fn boxed<'a>(
        turns: impl Iterator<Item = (impl Into<Dynamic<'a>>, impl Into<Dynamic<'a>>)> + 'a,
    ) -> Turns<'a> {
        Box::new(turns.map(|(key, value)| (key.into(), value.into())))
    }
    Ok(match source {
        LoopSource::Items => boxed(op::items(over.to_node()?)?),
        LoopSource::Members => boxed(op::members(over.to_node()?)?),
        LoopSource::Elements => boxed(op::elements(over)?),
        LoopSource::Entries => boxed(op::entries(over)?),
    })
}

fn constant(constant: &Constant) -> Dynamic<'_> {
    match constant {
        Constant::Null => Dynamic::Null,
        Constant::Bool(value) => Dynamic::Bool(*value),
        Constant::Int(int) => Dynamic::Int(*int),
        Constant::Uint(uint) => Dynamic::Uint(*uint),
        Constant::Double(double) => Dynamic::Double(*double),
        Constant::String(text) => Dynamic::Str(text),
        Constant::Bytes(bytes) => Dynamic::Bytes(bytes.as_slice().into()),
    }
}

/// Fails where generated code would, and with the same error.
fn converted(value: Dynamic, repr: Repr) -> Eval<Dynamic> {
    match repr {
        Repr::Bool => return value.to_bool().map(Dynamic::Bool),
        Repr::Int => return value.to_int().map(Dynamic::Int),
        Repr::Double => return value.to_double().map(Dynamic::Double),
        Repr::Number => _ = value.to_number()?,
        Repr::Str | Repr::Name | Repr::Text => _ = value.to_str()?,
        Repr::Node | Repr::Dynamic => {}
    }
    Ok(value)
}

fn compare(comparison: Comparison, a: &Dynamic, b: &Dynamic) -> Eval<bool> {
    match comparison {
        Comparison::Equal => op::equal(a, b),
        Comparison::NotEqual => Ok(!op::equal(a, b)?),
        Comparison::Less => op::less(a, b),
        Comparison::LessOrEqual => op::less_or_equal(a, b),
        Comparison::Greater => op::greater(a, b),
        Comparison::GreaterOrEqual => op::greater_or_equal(a, b),
    }
}
