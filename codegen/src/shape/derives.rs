//! Finds the traits that each type derives: those that always suit it, and those of the settings that it can have.

use schemabind::Value;
use schemabind_model::facts::Facts;
use schemabind_model::report::{Diagnostic, Report};

use super::known::{derive_fits, ends, known_type};
use super::overrides::Overrides;
use super::types::{Body, Declaration, Slot, Ty, Types, fields};

/// A type that is larger is not `Copy` unasked, as copies should be cheap.
const LARGEST_COPY: usize = 64;

/// What every type has anyway, so that a derive of it would be a second impl.
const ALWAYS: [&str; 5] = ["Clone", "Debug", "PartialEq", "Serialize", "Deserialize"];

/// The standard traits that a type can derive only if what it holds has them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Trait {
    Copy,
    Default,
    Eq,
    Hash,
    Ord,
    PartialOrd,
}

impl Trait {
    /// `Ord` comes before the traits that it needs.
    const ALL: [Self; 6] = [
        Self::Ord,
        Self::PartialOrd,
        Self::Eq,
        Self::Hash,
        Self::Copy,
        Self::Default,
    ];

    fn at(path: &str) -> Option<Self> {
        let ("" | "std" | "core", name) = ends(path) else {
            return None;
        };
        Self::ALL.into_iter().find(|it| format!("{it:?}") == name)
    }
}

/// Whether a held type lets its holder derive a trait.
#[derive(Clone, Copy, PartialEq)]
enum Support {
    Yes,
    No,
    /// Only on request: it is an existing type that we do not know, or the derive is seldom of use.
    IfAsked,
    /// If this declared type has the trait.
    Like(usize),
}

pub(super) fn choose(types: &mut Types, facts: &Facts, overrides: &Overrides, report: &mut Report) {
    // Each type's derives from the settings, with the span of the override that insists on one.
    let requests: Vec<Vec<_>> = types
        .declarations
        .iter_mut()
        .map(|declared| {
            let general = std::mem::take(&mut declared.extras.derives)
                .into_iter()
                .map(|path| (path, None));
            let own = declared.extras.overridden.and_then(|id| overrides.get(id));
            let own = own.into_iter().flat_map(|own| {
                own.changes
                    .derives
                    .iter()
                    .map(|path| (path.clone(), Some(own.span)))
            });
            general.chain(own).collect()
        })
        .collect();
    let mut refuse = |span: Option<_>, path: &str, name: &str| {
        if span.is_some() {
            let message = format!("`{name}` cannot derive `{path}`");
            report.push(
                Diagnostic::error(span, message)
                    .help("its sort of type, or something that it holds, does not allow that"),
            );
        }
    };

    for wanted in Trait::ALL {
        let held: Vec<_> = types
            .declarations
            .iter_mut()
            .map(|declared| supports(&mut declared.body, wanted))
            .collect();
        let mut has = holding_throughout(&held, |id| {
            !held[id].contains(&Support::No)
                && !held[id].contains(&Support::IfAsked)
                && suits(&types.declarations[id], wanted, facts)
        });
        let can_have = holding_throughout(&held, |id| !held[id].contains(&Support::No));
        let mut pending = Vec::new();
        for (id, declared) in types.declarations.iter().enumerate() {
            if declared.traits.ord && matches!(wanted, Trait::Eq | Trait::PartialOrd) {
                pending.push(id);
            }
            for (path, span) in requests[id]
                .iter()
                .filter(|(path, _)| Trait::at(path) == Some(wanted))
            {
                if can_have[id] {
                    pending.push(id);
                } else {
                    refuse(*span, path, &declared.name);
                }
            }
        }
        // A type that is asked for a trait passes the request on to all that it holds.
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut has[id], true) {
                pending.extend(declared_in(&held[id]));
            }
        }
        for (declared, has) in types.declarations.iter_mut().zip(has) {
            set(declared, wanted, has);
        }
    }

    for (declared, requests) in types.declarations.iter_mut().zip(requests) {
        for (path, span) in requests {
            let is_settled = Trait::at(&path).is_some() || ALWAYS.contains(&ends(&path).1);
            if is_settled || declared.extras.derives.contains(&path) {
                continue;
            }
            if derive_fits(&path, &declared.body) {
                declared.extras.derives.push(path);
            } else {
                refuse(span, &path, &declared.name);
            }
        }
    }
}

fn set(declared: &mut Declaration, wanted: Trait, has: bool) {
    let traits = &mut declared.traits;
    match wanted {
        Trait::Copy => traits.copy = has,
        Trait::Default => traits.default = has,
        Trait::Eq => traits.eq = has,
        Trait::Hash => traits.hash = has,
        Trait::Ord => traits.ord = has,
        Trait::PartialOrd if has && !traits.ord => {
            declared.extras.derives.push("PartialOrd".to_owned())
        }
        Trait::PartialOrd => {}
    }
}

/// Whether a type should have a trait without being asked, given that it can.
fn suits(declared: &Declaration, wanted: Trait, facts: &Facts) -> bool {
    let accepts = |value: Value| {
        !declared
            .values
            .all
            .iter()
            .any(|id| facts.refuses(*id, &value))
    };
    match (wanted, &declared.body) {
        (Trait::Eq | Trait::Hash, _) => true,
        (Trait::Copy, _) => declared.size <= LARGEST_COPY,
        (Trait::Ord, Body::Text | Body::Newtype(_) | Body::Tuple(_)) => true,
        (Trait::Ord, Body::Enum(body)) => body.units().is_some(),
        // A default that nobody asked for should be a valid value.
        (Trait::Default, Body::Newtype(Ty::List(_))) => accepts(Value::Array(Default::default())),
        (Trait::Default, Body::Newtype(Ty::Map(_))) => accepts(Value::Object(Default::default())),
        (Trait::Default, Body::Struct(body)) => fields(&body.members).all(|field| !field.required),
        _ => false,
    }
}

/// For each type, whether `holds` is true of it and of all declared types that it depends on.
/// Types on a cycle assume it of each other.
fn holding_throughout(held: &[Vec<Support>], holds: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut holders = vec![Vec::new(); held.len()];
    for (holder, supports) in held.iter().enumerate() {
        declared_in(supports).for_each(|id| holders[id].push(holder));
    }
    let mut result = vec![true; held.len()];
    let mut failing: Vec<_> = (0..held.len()).filter(|id| !holds(*id)).collect();
    while let Some(id) = failing.pop() {
        if std::mem::take(&mut result[id]) {
            failing.extend(&holders[id]);
        }
    }
    result
}

fn declared_in(supports: &[Support]) -> impl Iterator<Item = usize> {
    supports.iter().filter_map(|support| match support {
        Support::Like(id) => Some(*id),
        _ => None,
    })
}

/// What the sort of a type, and each thing that it holds, says to a trait.
fn supports(body: &mut Body, wanted: Trait) -> Vec<Support> {
    let mut all = match (wanted, &*body) {
        (Trait::Default, Body::Text | Body::Enum(_) | Body::Part(_))
        | (Trait::Copy, Body::Text) => vec![Support::No],
        _ => Vec::new(),
    };
    body.visit(|ty, slot, _| match slot {
        Slot::Optional if wanted == Trait::Default => {}
        Slot::Item => all.extend(support_of(&Ty::List(Box::new(ty.clone())), wanted)),
        Slot::Entry => all.extend(support_of(&Ty::Map(Box::new(ty.clone())), wanted)),
        _ => all.extend(support_of(ty, wanted)),
    });
    all
}

fn support_of(ty: &Ty, wanted: Trait) -> Vec<Support> {
    use Trait::{Copy, Default, Eq, Hash, Ord, PartialOrd};
    let support = match (ty, wanted) {
        (Ty::Declared(id), _) => Support::Like(id.0),
        (Ty::Foreign(path, _), _) => match known_type(path).and_then(|known| known.traits) {
            Some(traits) if traits.contains(&wanted) => Support::Yes,
            Some(_) => Support::No,
            None => Support::IfAsked,
        },
        (Ty::Any | Ty::String | Ty::List(_) | Ty::Map(_) | Ty::Boxed(_), Copy)
        | (Ty::Any | Ty::Map(_), Ord | PartialOrd)
        | (Ty::Float, Eq | Hash | Ord) => Support::No,
        (Ty::List(_) | Ty::Map(_) | Ty::Nullable(_), Default) => Support::Yes,
        // Hashing keys in any order is slow, and most structs have a map.
        (Ty::Any, Hash) => Support::IfAsked,
        (Ty::Map(inner), Hash) => {
            return [support_of(inner, wanted), vec![Support::IfAsked]].concat();
        }
        (Ty::List(inner) | Ty::Map(inner) | Ty::Nullable(inner) | Ty::Boxed(inner), _) => {
            return support_of(inner, wanted);
        }
        _ => Support::Yes,
    };
    vec![support]
}
