//! Keeps loops from repeating work, so that one loop over a document takes linear time.
//!
//! - The members of a variable are looked up together, where the variable is bound.
//! - What does not depend on a loop's variables moves out of it. It is evaluated on first use, so an
//!   error in it arises exactly where it would have.
//! - A list or map that a loop searches again and again gets an index.
//! - A rule with many places is a loop too, in which the context does not change.

use crate::maps::IndexSet;
use crate::pattern::Pattern;
use crate::rules::functions::Builtin;
use crate::rules::program::{Bindings, Expr, ExprKind, Loop, Program, Repr, VariableId};

/// The operations that search their first argument.
const SEARCHES: [Builtin; 6] = [
    Builtin::includes,
    Builtin::index,
    Builtin::index_optionally,
    Builtin::index_of,
    Builtin::sets_contains,
    Builtin::sets_intersects,
];

/// The program, or one turn of a loop.
#[derive(Default)]
struct Block {
    variables: Vec<VariableId>,
    bindings: Bindings,
}

struct Hoister {
    /// The blocks around the expression at hand, the outermost first.
    blocks: Vec<Block>,
    /// Whether the expression at hand is evaluated for many places of one document.
    has_many_places: bool,
    names: Vec<String>,
    used: IndexSet<VariableId>,
    words: IndexSet<String>,
}

pub(super) fn program(
    mut value: Expr,
    variables: Vec<String>,
    patterns: Vec<Pattern>,
    has_many_places: bool,
) -> Program {
    let outermost = Block {
        variables: vec![VariableId::PLACE, VariableId::CONTEXT],
        ..Block::default()
    };
    let mut hoister = Hoister {
        blocks: vec![outermost],
        has_many_places,
        names: variables,
        used: IndexSet::default(),
        words: IndexSet::default(),
    };
    hoister.visit(&mut value);
    Program {
        bindings: hoister.blocks.pop().unwrap_or_default().bindings,
        value,
        variables: hoister.names,
        patterns,
        words: hoister.words.into_iter().collect(),
    }
}

impl Hoister {
    fn visit(&mut self, expr: &mut Expr) {
        let level = self.level(expr);
        // A borrowed string cannot outlive what it borrows from, so that is kept in its place.
        if self.is_outside(level) && is_costly(expr) && expr.repr != Repr::Str {
            return self.hoist(expr, level);
        }
        let is_shareable = matches!(
            expr.repr,
            Repr::Bool | Repr::Int | Repr::Double | Repr::Node | Repr::Dynamic
        );
        if is_shareable
            && !matches!(expr.kind, ExprKind::Variable(_))
            && self.is_same_at_all_places(expr)
        {
            return self.share(expr);
        }
        match &mut expr.kind {
            ExprKind::Variable(id) => drop(self.used.insert(*id)),
            ExprKind::Among(_, texts) => self.words.extend(texts.iter().cloned()),
            ExprKind::Member(object, name) => {
                self.words.insert(name.clone());
                if let ExprKind::Variable(object) = object.kind {
                    expr.kind = ExprKind::Variable(self.field(object, name));
                }
            }
            ExprKind::Call(operation, arguments)
                if SEARCHES.contains(operation)
                    && (self.is_outside(self.level(&arguments[0]))
                        || self.is_same_at_all_places(&arguments[0])) =>
            {
                arguments[0] = arguments[0].clone().apply(Builtin::indexed);
            }
            ExprKind::Loop(each) => return self.visit_loop(each),
            _ => {}
        }
        for child in expr.children_mut() {
            self.visit(child);
        }
    }

    fn visit_loop(&mut self, each: &mut Loop) {
        self.visit(&mut each.over);
        self.blocks.push(Block {
            variables: each.key.into_iter().chain(each.value).collect(),
            ..Block::default()
        });
        for part in each.filter.iter_mut().chain([&mut each.body]) {
            self.visit(part);
        }
        each.bindings = self.blocks.pop().unwrap_or_default().bindings;
        each.key.take_if(|id| !self.used.contains(id));
        each.value.take_if(|id| !self.used.contains(id));
    }

    /// The innermost block whose variables `expr` uses. Those that it binds itself are in no block yet.
    fn level(&self, expr: &Expr) -> usize {
        match expr.kind {
            ExprKind::Variable(id) => self.scope_of(id),
            _ => expr
                .children()
                .into_iter()
                .map(|child| self.level(child))
                .max()
                .unwrap_or(0),
        }
    }

    fn scope_of(&self, id: VariableId) -> usize {
        self.blocks
            .iter()
            .position(|block| block.variables.contains(&id))
            .unwrap_or(0)
    }

    fn is_outside(&self, level: usize) -> bool {
        level + 1 < self.blocks.len()
    }

    /// Whether there are many places, and `expr` looks at the context and at nothing else.
    fn is_same_at_all_places(&self, expr: &Expr) -> bool {
        let mut uses_context = false;
        let mut pending = Vec::from_iter(self.has_many_places.then_some(expr));
        while let Some(part) = pending.pop() {
            match part.kind {
                ExprKind::Variable(VariableId::CONTEXT) => uses_context = true,
                ExprKind::Variable(id)
                    if self
                        .blocks
                        .iter()
                        .any(|block| block.variables.contains(&id)) =>
                {
                    return false;
                }
                ExprKind::Old => return false,
                _ => pending.extend(part.children()),
            }
        }
        uses_context
    }

    /// Has `expr` evaluated once for all places.
    fn share(&mut self, expr: &mut Expr) {
        let mut value = expr.clone().to(Repr::Dynamic);
        let own_scope = Block {
            variables: vec![VariableId::CONTEXT],
            ..Block::default()
        };
        let outer_scopes = std::mem::replace(&mut self.blocks, vec![own_scope]);
        self.has_many_places = false;
        self.visit(&mut value);
        self.has_many_places = true;
        let bindings = self.blocks.pop().unwrap_or_default().bindings;
        self.blocks = outer_scopes;
        *expr =
            Expr::new(ExprKind::Once(bindings.into(), value.into()), Repr::Dynamic).to(expr.repr);
    }

    /// Moves `expr` to the block at `level`, and leaves a reference to it.
    fn hoist(&mut self, expr: &mut Expr, level: usize) {
        let id = self.fresh("invariant".to_owned());
        let mut moved = std::mem::replace(expr, Expr::new(ExprKind::Lazy(id), expr.repr));
        let inner_scopes = self.blocks.split_off(level + 1);
        self.visit(&mut moved);
        let lazy = &mut self.blocks[level].bindings.lazy;
        match lazy.iter().find(|(_, known)| *known == moved) {
            Some((known, _)) => expr.kind = ExprKind::Lazy(*known),
            None => lazy.push((id, moved)),
        }
        self.blocks.extend(inner_scopes);
    }

    /// The variable for the member `name` of the variable `object`.
    fn field(&mut self, object: VariableId, name: &str) -> VariableId {
        self.used.insert(object);
        let id = self.fresh(format!("{} {name}", self.names[object.0]));
        let level = self.scope_of(object);
        let fields = &mut self.blocks[level].bindings.fields;
        let position = fields
            .iter()
            .position(|(known, _)| *known == object)
            .unwrap_or_else(|| {
                fields.push((object, Vec::new()));
                fields.len() - 1
            });
        let members = &mut fields[position].1;
        if let Some((_, known)) = members.iter().find(|(known, _)| known == name) {
            return *known;
        }
        members.push((name.to_owned(), id));
        id
    }

    fn fresh(&mut self, name: String) -> VariableId {
        self.names.push(name);
        VariableId(self.names.len() - 1)
    }
}

/// Whether evaluating `expr` may take longer than fetching a result that was kept.
fn is_costly(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member(object, _) => !matches!(object.kind, ExprKind::Variable(_)),
        ExprKind::Call(Builtin::require | Builtin::unless_null | Builtin::is_null, arguments) => {
            is_costly(&arguments[0])
        }
        ExprKind::Compare(_, operands) if operands[0].repr == Repr::Str => true,
        ExprKind::Old
        | ExprKind::List(_)
        | ExprKind::Map(_)
        | ExprKind::Concatenate(_)
        | ExprKind::Matches(..)
        | ExprKind::Call(..)
        | ExprKind::Loop(_) => true,
        _ => expr.children().into_iter().any(is_costly),
    }
}
