//! From a checked tape to a value. Nothing here can fail, and nothing is checked again.

use serde_json::Value;

use super::Emitter;
use super::checks::Checks;
use super::methods::empty_fields;
use super::types::{foreign_suffix, maybe};
use super::values::{kinds, literal};
use crate::code::{Code, Condition, braced, code, list};
use crate::graph::NodeId;
use crate::names::ident;
use crate::shape::model::{
    Arm, Content, Entries, Enum, Field, Member, Struct, Tuple, Ty, Variant, fields,
};

/// Up to this many required fields are looked up one by one.
const MOST_LOOKED_UP: usize = 2;

/// The statements of the two methods of `Wire` that read a value.
#[derive(Default)]
pub(super) struct Reading {
    pub begin: Vec<Code>,
    /// None if `begin` reads all.
    pub finish: Vec<Code>,
}

impl From<Code> for Reading {
    fn from(whole: Code) -> Self {
        Self {
            begin: vec![whole],
            finish: Vec::new(),
        }
    }
}

pub(super) struct Reader<'r, 'a> {
    pub emitter: &'r Emitter<'a>,
    pub checks: &'r mut Checks<'a>,
}

/// The `ty` at `node`.
fn value(ty: &Ty, node: &Code) -> Code {
    match ty.is_foreign() {
        true => code!("{}.foreign()", node),
        false => code!("{}.read()", node),
    }
}

/// The value of a field, whose node may be absent.
fn field_value(field: &Field, node: &Code) -> Code {
    match maybe(field) {
        Some(inner) => code!("{}.maybe{}()", node, foreign_suffix(inner)),
        None if field.required => value(&field.ty, node),
        None => code!("{}.optional{}()", node, foreign_suffix(&field.ty)),
    }
}

/// A loop that matches the key of each member `v`.
fn visit(arms: &[Code]) -> Code {
    code!(
        "for v in n.members() {{\nmatch v.key_word() {}\n}}",
        braced(arms)
    )
}

fn guard_clause(condition: Option<Condition>) -> Option<Code> {
    condition.map(|condition| code!(" if {}", condition))
}

/// The variable for a field. Under its own name it could hide a function or `out`.
pub(super) fn local(name: &str) -> Code {
    Code::verbatim(format!("the_{name}"))
}

pub(super) fn newtype(inner: &Ty) -> Reading {
    if inner.is_foreign() {
        return code!("Self(n.foreign())").into();
    }
    Reading {
        begin: vec![code!("Self(Wire::begin(n))")],
        finish: vec![code!("Wire::finish(&mut self.0, n);")],
    }
}

pub(super) fn tuple(body: &Tuple) -> Reading {
    let (next, mut items) = (code!("items.step()"), Vec::new());
    for (position, ty) in body.items.iter().enumerate() {
        items.push(match position < body.required {
            true => value(ty, &next),
            false => code!("{}.optional{}()", next, foreign_suffix(ty)),
        });
    }
    items.extend(body.rest.iter().map(|ty| match ty.is_foreign() {
        true => code!("items.map(Node::foreign).collect()"),
        false => code!("items.rest()"),
    }));
    code!("let mut items = n.items();\nSelf({})", list(&items)).into()
}

impl Reader<'_, '_> {
    /// `home` is where a pattern that gives up is reported.
    pub fn object(&mut self, body: &Struct, home: Option<NodeId>) -> Reading {
        Reading {
            begin: self.required_fields(body),
            finish: self.other_members(body, home),
        }
    }

    /// Builds the struct, with nothing yet in the fields that may be empty.
    fn required_fields(&mut self, body: &Struct) -> Vec<Code> {
        let required: Vec<_> = fields(&body.members)
            .filter(|field| field.required)
            .collect();
        let (mut statements, mut arms, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for field in &required {
            let word = self.emitter.words.word(&field.key);
            let node = if required.len() <= MOST_LOOKED_UP {
                code!("n.get({})", word)
            } else {
                let node = local(&field.name);
                statements.push(code!("let mut {} = n.absent();", node));
                arms.push(code!("{} => {} = v,", word, node));
                node
            };
            values.push(code!(
                "{}: {},",
                ident(&field.name),
                value(&field.ty, &node)
            ));
        }
        if !arms.is_empty() {
            arms.push(code!("_ => {{}}"));
            statements.push(visit(&arms));
        }
        if let Some((name, Ty::Declared(part))) = &body.part {
            values.push(code!(
                "{}: {}::read_part(n),",
                ident(name),
                self.emitter.path(*part, None)
            ));
        }
        values.extend(empty_fields(body));
        statements.push(code!("Self {}", braced(&values)));
        statements
    }

    /// Reads the members that need not be there.
    fn other_members(&mut self, body: &Struct, home: Option<NodeId>) -> Vec<Code> {
        let (mut arms, mut required) = (Vec::new(), Vec::new());
        for member in &body.members {
            match member {
                Member::Field(field) if !field.required => arms.push(self.optional_field(field)),
                _ => required.push(member.key()),
            }
        }
        if let Some((last, patterned)) = body.maps.split_last() {
            if !required.is_empty() {
                arms.push(code!("{} => {{}}", self.emitter.words.pattern(&required)));
            }
            if let Some((name, _)) = &body.part {
                arms.push(code!("_ if self.{}.holds(v) => {{}}", ident(name)));
            }
            arms.extend(patterned.iter().map(|map| self.entry(map, home)));
            arms.push(self.entry(last, None));
        } else if arms.is_empty() {
            return Vec::new();
        } else {
            arms.push(code!("_ => {{}}"));
        }
        let done = (!required.is_empty())
            .then(|| code!("if n.len() == {} {{\nreturn;\n}}", required.len()));
        vec![done.unwrap_or_default(), visit(&arms)]
    }

    fn optional_field(&mut self, field: &Field) -> Code {
        let (word, name) = (self.emitter.words.word(&field.key), ident(&field.name));
        let set = match maybe(field) {
            _ if field.ty.is_foreign() => {
                code!("self.{} = {}", name, field_value(field, &code!("v")))
            }
            Some(_) => code!("v.set_maybe(&mut self.{})", name),
            None => code!("v.set(&mut self.{})", name),
        };
        code!(
            "{}{} => {},",
            word,
            guard_clause(self.guard(&field.guard)),
            set
        )
    }

    /// The arm that keeps a member in `map`: with a `home`, only if its key matches.
    fn entry(&mut self, map: &Entries, home: Option<NodeId>) -> Code {
        let matches = home.map(|home| {
            let at = self.emitter.graph.location(home);
            let matchers = map
                .patterns
                .iter()
                .map(|pattern| self.checks.matcher(*pattern, home));
            Condition::any(
                matchers
                    .map(|matcher| code!("v.key_matches({}, {})", matcher, at).into())
                    .collect(),
            )
        });
        code!(
            "_{} => v.keep{}(&mut self.{}),",
            guard_clause(matches),
            foreign_suffix(&map.ty),
            ident(&map.name)
        )
    }

    /// Whether the member `v` belongs in a guarded field.
    fn guard(&mut self, guard: &[NodeId]) -> Option<Condition> {
        let fits = guard.iter().map(|id| self.checks.fits(*id, &code!("v")));
        (!guard.is_empty()).then(|| Condition::any(fits.collect()))
    }

    /// The expression for a value of an enum.
    pub fn variants(&mut self, body: &Enum) -> Code {
        let words = self.emitter.words;
        let units = body.variants.iter();
        let mut units: Vec<_> = units
            .filter_map(|variant| Some((ident(&variant.name), variant.unit()?)))
            .collect();
        let word = match units.iter().any(|(_, value)| value.is_string()) {
            true => code!("n.word()"),
            false => code!("()"),
        };
        let otherwise = match units.pop_if(|_| body.arms.is_empty()) {
            Some((last, _)) => code!("Self::{}", last),
            None => self.arms(body),
        };
        if units.is_empty() {
            return otherwise;
        }
        units.sort_by_key(|(_, value)| !value.is_string());
        let arm = |(name, value): (Code, &Value)| match value {
            Value::String(text) => code!("{} => Self::{},", words.word(text), name),
            _ => code!(
                "_ if n.equals(&{}) => Self::{},",
                literal(value, words),
                name
            ),
        };
        let mut arms: Vec<_> = units.into_iter().map(arm).collect();
        arms.push(code!("_ => {},", otherwise));
        code!("match {} {}", word, braced(&arms))
    }

    fn arms(&mut self, body: &Enum) -> Code {
        if let [only] = &body.arms[..] {
            return self.variant(&body.variants[only.variant]);
        }
        let (words, mut arms) = (self.emitter.words, Vec::new());
        for arm in &body.arms {
            let pattern = if arm.tags.is_empty() {
                code!("_")
            } else {
                words.pattern(&arm.tags)
            };
            let guard = guard_clause(self.tests(arm));
            arms.push(code!(
                "{}{} => {},",
                pattern,
                guard,
                self.variant(&body.variants[arm.variant])
            ));
        }
        match &body.tag {
            Some(tag) => code!("match n.get({}).word() {}", words.word(tag), braced(&arms)),
            None => code!("match () {}", braced(&arms)),
        }
    }

    /// What an arm asks of the value beside its tag.
    fn tests(&mut self, arm: &Arm) -> Option<Condition> {
        let mut tests: Vec<Condition> = Vec::new();
        if let Some(wanted) = arm.kinds {
            tests.push(code!("n.has({})", kinds(wanted)).into());
        }
        if let Some(key) = &arm.key {
            tests.push(code!("n.get({}).exists()", self.emitter.words.word(key)).into());
        }
        if !arm.fits.is_empty() {
            let mut fits = |id: &NodeId| self.checks.fits(*id, &code!("n"));
            let paths = arm
                .fits
                .iter()
                .map(|path| Condition::all(path.iter().map(&mut fits).collect()));
            tests.push(Condition::any(paths.collect()));
        }
        (!tests.is_empty()).then(|| Condition::all(tests))
    }

    fn variant(&mut self, variant: &Variant) -> Code {
        let name = ident(&variant.name);
        match &variant.content {
            Content::Unit(_) => code!("Self::{}", name),
            Content::Payload(ty) => code!("Self::{}({})", name, value(ty, &code!("n"))),
            Content::Members(members) => {
                let field = |field: &Field| {
                    let guard = self
                        .guard(&field.guard)
                        .map(|fits| code!(".provided(|v| {})", fits));
                    let node = code!("n.get({}){}", self.emitter.words.word(&field.key), guard);
                    code!("{}: {},", ident(&field.name), field_value(field, &node))
                };
                code!(
                    "Self::{} {}",
                    name,
                    braced(&fields(members).map(field).collect::<Vec<_>>())
                )
            }
        }
    }

    /// Whether the member `v` belongs to this variant of a part.
    pub fn holds(&mut self, body: &Enum) -> Code {
        let (words, mut arms) = (self.emitter.words, Vec::new());
        for variant in &body.variants {
            let Content::Members(members) = &variant.content else {
                continue;
            };
            let pattern = code!("Self::{} {{ .. }}", ident(&variant.name));
            let mut unguarded = Vec::new();
            for member in members {
                match self.guard(member.guard()) {
                    Some(fits) => arms.push(code!(
                        "({}, {}) => {},",
                        pattern,
                        words.word(member.key()),
                        fits
                    )),
                    None => unguarded.push(member.key()),
                }
            }
            if !unguarded.is_empty() {
                arms.push(code!(
                    "({}, {}) => true,",
                    pattern,
                    words.pattern(unguarded)
                ));
            }
        }
        arms.push(code!("_ => false,"));
        code!("match (self, v.key_word()) {}", braced(&arms))
    }
}
