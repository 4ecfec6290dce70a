//! The places that a rule looks at, in documents and in formulas.

use schemabind::Value;
use schemabind_model::load::pointer_to;
use schemabind_model::rules::{
    Constant, Path, Rule, RuleKind, Segment, Sorted, Syntax, SyntaxKind,
};

use crate::document::children;
use crate::logic::{Formula, Logic, Term};

/// The solver builds every item before the one that it is asked for.
const MOST_ITEMS: u32 = 1024;

/// The values that `path` leads to, each with its pointer.
pub fn find<'v>(value: &'v Value, path: &[Segment]) -> Vec<(String, &'v Value)> {
    let mut found = vec![(String::new(), value)];
    for segment in path {
        let key = segment.key();
        let below = |(pointer, value): (String, &'v Value)| {
            let mut next = children(value);
            next.retain(|(name, _)| key.as_ref().is_none_or(|key| key == name));
            next.into_iter()
                .map(move |(name, child)| (pointer_to(&pointer, &name), child))
        };
        found = found.into_iter().flat_map(below).collect();
    }
    found
}

/// The value at a path without `*`.
pub fn find_one<'v>(value: &'v Value, path: &[Segment]) -> Option<&'v Value> {
    value.pointer(&pointer(path))
}

pub fn pointer(path: &[Segment]) -> String {
    Path(path.to_vec()).to_string()
}

/// Some value that `path` leads to satisfies `end`.
pub fn leads_to(logic: &mut Logic, path: &[Segment], end: Formula) -> Formula {
    path.iter().rev().fold(end, |of, segment| {
        // Terms speak of every member, or of one if it exists. So "some" is "not every one fails".
        let member = |name: String| (Term::Member(name.into(), !of), false);
        // One term for each kind of value that the segment can lead into, and whether it must hold.
        let terms = match *segment {
            Segment::Each => {
                let some_item = Term::Count {
                    from: 0,
                    least: 1,
                    of,
                };
                let no_member = Term::Every {
                    keys: Formula::TRUE,
                    values: !of,
                };
                vec![(some_item, true), (no_member, false)]
            }
            // An index is a key too.
            Segment::Index(at) if at < MOST_ITEMS => vec![
                (Term::Item(at as usize, !of), false),
                member(at.to_string()),
            ],
            _ => Vec::from_iter(segment.key().map(member)),
        };
        let ways = terms.into_iter().map(|(term, affirmed)| {
            let kind = logic.kind(term.kinds());
            let atom = logic.atom(term);
            logic.all([kind, atom.signed(affirmed)])
        });
        let ways: Vec<_> = ways.collect();
        logic.any(ways)
    })
}

/// What a rule mentions, which is where a search for documents that keep or break it should look.
#[derive(Default)]
pub struct Mentions {
    /// From the rule's place.
    pub paths: Vec<Vec<Segment>>,
    /// Its numbers and strings.
    pub constants: Vec<Value>,
}

impl Mentions {
    pub fn of(rule: &Rule) -> Self {
        let mut mentions = Self::default();
        match &rule.kind {
            RuleKind::Sorted(Sorted { items, .. }) | RuleKind::Unique { items, .. } => {
                mentions.paths = vec![items.0.clone(), [&items.0[..], &[Segment::Each]].concat()];
            }
            RuleKind::References { from: at, to, .. } | RuleKind::Equals { at, to, .. } => {
                mentions.paths = vec![at.0.clone(), to.path.0.clone()];
            }
            RuleKind::MaxBytes { at, limit } => {
                mentions.paths.push(at.0.clone());
                mentions.constants.push((*limit).into());
            }
            RuleKind::Function { .. } => {}
            RuleKind::Expr(expression) => mentions.add(
                &expression.syntax,
                &[("self", Vec::new()), ("oldSelf", Vec::new())],
            ),
        }
        mentions
    }

    /// `scope` has the path that each variable stands for.
    fn add(&mut self, syntax: &Syntax, scope: &[(&str, Vec<Segment>)]) {
        if let Some(path) = path_of(syntax, scope) {
            if !self.paths.contains(&path) {
                self.paths.push(path);
            }
            return;
        }
        let mut scope = scope.to_vec();
        match &syntax.kind {
            SyntaxKind::Constant(Constant::Int(number)) => self.constants.push((*number).into()),
            SyntaxKind::Constant(Constant::Uint(number)) => self.constants.push((*number).into()),
            SyntaxKind::Constant(Constant::Double(number)) => self
                .constants
                .extend(schemabind::Number::from_f64(*number).map(Value::from)),
            SyntaxKind::Constant(Constant::String(text)) => {
                self.constants.push(text.as_str().into())
            }
            // In a macro such as `list.all(item, test)`, the variable stands for each item.
            SyntaxKind::Call {
                method: true,
                arguments,
                ..
            } => {
                if let [list, variable, _, ..] = &arguments[..]
                    && let SyntaxKind::Name(name) = &variable.kind
                    && let Some(mut path) = path_of(list, &scope)
                {
                    path.push(Segment::Each);
                    scope.push((name, path));
                }
            }
            _ => {}
        }
        for child in syntax.children() {
            self.add(child, &scope);
        }
    }
}

/// The path that an expression selects, if it does nothing else.
fn path_of(syntax: &Syntax, scope: &[(&str, Vec<Segment>)]) -> Option<Vec<Segment>> {
    let (holder, segment) = match &syntax.kind {
        SyntaxKind::Name(name) => return Some(scope.iter().rfind(|it| it.0 == name)?.1.clone()),
        SyntaxKind::Select(object, name) => (&**object, Segment::Key(name.clone())),
        SyntaxKind::Operator("[]" | "[?]" | ".?", parts) => match &parts.get(1)?.kind {
            SyntaxKind::Constant(Constant::String(key)) => (&parts[0], Segment::Key(key.clone())),
            SyntaxKind::Constant(Constant::Int(at)) => {
                (&parts[0], Segment::Index((*at).try_into().ok()?))
            }
            _ => return None,
        },
        _ => return None,
    };
    let mut path = path_of(holder, scope)?;
    path.push(segment);
    Some(path)
}
