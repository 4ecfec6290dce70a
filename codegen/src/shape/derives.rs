//! Finds the traits that each type derives: those that always suit it, and those of the settings that it can have.

use schemabind_model::Value;
use schemabind_model::facts::Facts;
use schemabind_model::report::{Diagnostic, Report, Span};

use super::foreign::known::{Trait, derive_fits, ends, known_type};
use super::overrides::Overrides;
use super::types::{Body, Declaration, Slot, Ty, Types, fields};

/// A type that is larger is not `Copy` unasked, as copies should be cheap.
const LARGEST_COPY: usize = 64;

/// What every type has anyway, so that a derive of it would be a second impl.
const ALWAYS: [&str; 5] = ["Clone", "Debug", "PartialEq", "Serialize", "Deserialize"];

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

/// A derive that the settings ask of one type.
struct Request {
    path: String,
    /// The override that insists on it. A derive from `derives` only goes where it can.
    span: Option<Span>,
}

impl Request {
    fn refuse(&self, declared: &Declaration, report: &mut Report) {
        if self.span.is_some() {
            let message = format!("`{}` cannot derive `{}`", declared.name, self.path);
            let help = "its sort of type, or something that it holds, does not allow that";
            report.push(Diagnostic::error(self.span, message).help(help));
        }
    }
}

/// Sets the traits of each type, and leaves only the other derives that it can have in its extras.
pub(super) fn choose(types: &mut Types, facts: &Facts, overrides: &Overrides, report: &mut Report) {
    let declarations = types.declarations.iter_mut();
    let requests: Vec<_> = declarations
        .map(|declared| take_requests(declared, overrides))
        .collect();
    for wanted in Trait::ALL {
        derive_trait(&mut types.declarations, wanted, &requests, facts, report);
    }
    for (declared, requests) in types.declarations.iter_mut().zip(requests) {
        for request in requests {
            add_other_derive(declared, request, report);
        }
    }
}

fn take_requests(declared: &mut Declaration, overrides: &Overrides) -> Vec<Request> {
    let general = std::mem::take(&mut declared.extras.derives).into_iter();
    let mut requests: Vec<_> = general.map(|path| Request { path, span: None }).collect();
    if let Some(own) = declared.extras.overridden.and_then(|id| overrides.get(id)) {
        let span = Some(own.span);
        let paths = own.keys.derives.iter().cloned();
        requests.extend(paths.map(|path| Request { path, span }));
    }
    requests
}

/// Gives one standard trait to the types that it suits, and to those that are asked for it.
fn derive_trait(
    declarations: &mut [Declaration],
    wanted: Trait,
    requests: &[Vec<Request>],
    facts: &Facts,
    report: &mut Report,
) {
    let bodies = declarations.iter_mut().map(|declared| &mut declared.body);
    let held: Vec<_> = bodies.map(|body| supports(body, wanted)).collect();
    let allows = |id: usize| !held[id].contains(&Support::No);
    let can_have = true_throughout(&held, allows);
    let mut has = true_throughout(&held, |id| {
        allows(id)
            && !held[id].contains(&Support::IfAsked)
            && suits(&declarations[id], wanted, facts)
    });

    let mut asked = Vec::new();
    for (id, declared) in declarations.iter().enumerate() {
        if declared.traits.ord && matches!(wanted, Trait::Eq | Trait::PartialOrd) {
            asked.push(id);
        }
        let is_for_it = |request: &&Request| Trait::at(&request.path) == Some(wanted);
        for request in requests[id].iter().filter(is_for_it) {
            if can_have[id] {
                asked.push(id);
            } else {
                request.refuse(declared, report);
            }
        }
    }
    // A type that is asked for a trait passes the request on to all that it holds.
    while let Some(id) = asked.pop() {
        if !std::mem::replace(&mut has[id], true) {
            asked.extend(declared_in(&held[id]));
        }
    }
    for (declared, has) in declarations.iter_mut().zip(has) {
        set(declared, wanted, has);
    }
}

/// Adds a derive that is not of a standard trait.
fn add_other_derive(declared: &mut Declaration, request: Request, report: &mut Report) {
    let path = &request.path;
    let is_standard = Trait::at(path).is_some() || ALWAYS.contains(&ends(path).1);
    if is_standard || declared.extras.derives.contains(path) {
        return;
    }
    if derive_fits(path, &declared.body) {
        declared.extras.derives.push(request.path);
    } else {
        request.refuse(declared, report);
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
        // `Ord` brings it along, so it is written only where it stands alone.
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
        (Trait::Default, Body::Newtype(Ty::Map(_, _))) => {
            accepts(Value::Object(Default::default()))
        }
        (Trait::Default, Body::Struct(body)) => {
            fields(&body.members).all(|field| !field.needs_value())
        }
        _ => false,
    }
}

/// For each type, whether `holds` is true of it and of all declared types that it depends on.
/// Types on a cycle assume it of each other.
fn true_throughout(held: &[Vec<Support>], holds: impl Fn(usize) -> bool) -> Vec<bool> {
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
        Slot::Optional | Slot::Preset if wanted == Trait::Default => {}
        Slot::Item => all.extend(support_of(&Ty::List(Box::new(ty.clone())), wanted)),
        Slot::Entry => all.extend(support_of(&Ty::Map(Box::new(ty.clone()), None), wanted)),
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
        (Ty::Any | Ty::String | Ty::List(_) | Ty::Map(_, _) | Ty::Boxed(_), Copy)
        | (Ty::Any | Ty::Map(_, _), Ord | PartialOrd)
        | (Ty::Float, Eq | Hash | Ord) => Support::No,
        (Ty::List(_) | Ty::Map(_, _) | Ty::Nullable(_), Default) => Support::Yes,
        // Hashing keys in any order is slow, and most structs have a map.
        (Ty::Any, Hash) => Support::IfAsked,
        (Ty::Map(inner, _), Hash) => {
            return [support_of(inner, wanted), vec![Support::IfAsked]].concat();
        }
        (Ty::List(inner) | Ty::Map(inner, _) | Ty::Nullable(inner) | Ty::Boxed(inner), _) => {
            return support_of(inner, wanted);
        }
        _ => Support::Yes,
    };
    vec![support]
}
