//! The inherent methods of generated types: constructors and the text of enums.

use serde_json::Value;

use super::Emitter;
use super::text::doc;
use super::types::{maybe, plain_type};
use super::values::json_text;
use crate::code::{Code, braced, code, list, paragraphs};
use crate::names::ident;
use crate::shape::model::{Body, Content, Declaration, Enum, Struct, Ty, Variant, fields};
use schemabind_model::graph::values;

/// With more required fields than this, a struct literal reads better than `new`.
const MOST_ARGUMENTS: usize = 3;

pub(super) struct Method {
    pub name: String,
    pub docs: String,
    /// The parameters and the result.
    pub signature: Code,
    pub body: Code,
}

impl Method {
    pub fn new(name: &str, docs: impl Into<String>, signature: Code, body: Code) -> Self {
        Self {
            name: name.to_owned(),
            docs: docs.into(),
            signature,
            body,
        }
    }
}

/// The `impl` block of a type; nothing if it has no methods.
pub(super) fn inherent(name: &str, methods: &[Method]) -> Code {
    if methods.is_empty() {
        return Code::default();
    }
    let function = |method: &Method| {
        let (docs, name) = (doc(std::slice::from_ref(&method.docs)), ident(&method.name));
        code!(
            "{}pub fn {}{} {{\n{}\n}}",
            docs,
            name,
            method.signature,
            method.body
        )
    };
    let functions: Vec<_> = methods.iter().map(function).collect();
    code!("impl {} {{\n{}\n}}", ident(name), paragraphs(&functions))
}

impl Emitter<'_> {
    pub(super) fn methods(&self, declared: &Declaration) -> Vec<Method> {
        match &declared.body {
            Body::Struct(body) => {
                let defaults = fields(&body.members)
                    .filter_map(|field| self.default_accessor(field, declared.module));
                self.constructor(declared, body)
                    .into_iter()
                    .chain(builder_method(declared))
                    .chain(defaults)
                    .collect()
            }
            Body::Enum(body) => as_str(body).into_iter().chain(as_i64(body)).collect(),
            _ => Vec::new(),
        }
    }

    /// The line that adds the impls which the runtime has for this sort of type.
    pub(super) fn conversions(&self, declared: &Declaration) -> Option<Code> {
        let name = ident(&declared.name);
        let call = match &declared.body {
            Body::Text => code!("checked_text!({})", name),
            Body::Newtype(inner) => {
                code!("newtype!({}, {})", name, self.ty(inner, declared.module))
            }
            Body::Enum(body) if is_textual(body) => code!("textual!({})", name),
            Body::Enum(body) if body.units().is_some() => code!("literal!({})", name),
            Body::Enum(body) => {
                let sources = body.variants.iter().flat_map(scalar_sources);
                let arguments: Vec<_> = [name].into_iter().chain(sources).collect();
                (arguments.len() > 1).then(|| code!("variants_from!({})", list(&arguments)))?
            }
            _ => return None,
        };
        Some(code!("schemabind::private::{};", call))
    }

    /// The type of a parameter for a `ty`, and the value that the parameter `name` becomes.
    pub(super) fn parameter(&self, ty: &Ty, name: &Code, module: usize) -> (Code, Code) {
        match ty {
            Ty::String => (code!("impl Into<String>"), code!("{}.into()", name)),
            Ty::Boxed(inner) => (self.ty(inner, module), code!("Box::new({})", name)),
            _ => (self.ty(ty, module), name.clone()),
        }
    }

    fn constructor(&self, declared: &Declaration, body: &Struct) -> Option<Method> {
        let required = fields(&body.members)
            .filter(|field| field.required)
            .map(|field| (&field.name, &field.ty));
        let required: Vec<_> = required
            .chain(body.part.iter().map(|(name, ty)| (name, ty)))
            .collect();
        if required.is_empty() {
            return Some(Method::new(
                "new",
                "A value with no optional properties.",
                code!("() -> Self"),
                code!("Default::default()"),
            ));
        }
        if required.len() > MOST_ARGUMENTS && !declared.extras.non_exhaustive {
            return None;
        }
        let (mut parameters, mut values) = (Vec::new(), Vec::new());
        for (name, ty) in required.into_iter().map(|(name, ty)| (ident(name), ty)) {
            let (parameter, value) = self.parameter(ty, &name, declared.module);
            parameters.push(code!("{}: {}", name, parameter));
            values.push(match value == name {
                true => code!("{},", name),
                false => code!("{}: {},", name, value),
            });
        }
        values.extend(empty_fields(body));
        Some(Method::new(
            "new",
            "A value with only the required properties.",
            code!("({}) -> Self", list(&parameters)),
            code!("Self {}", braced(&values)),
        ))
    }
}

/// The initialiser of each field that may be empty.
pub(super) fn empty_fields(body: &Struct) -> impl Iterator<Item = Code> {
    let optional = fields(&body.members).filter(|field| !field.required);
    let optional = optional.map(|field| match maybe(field) {
        Some(_) => code!("{}: schemabind::Maybe::Absent,", ident(&field.name)),
        None => code!("{}: None,", ident(&field.name)),
    });
    let maps = body.maps.iter();
    optional.chain(maps.map(|map| code!("{}: schemabind::Map::new(),", ident(&map.name))))
}

/// The types that convert into a variant, each with its name. Only scalars do: other payloads are built by name anyway.
fn scalar_sources(variant: &Variant) -> Vec<Code> {
    let sources = match &variant.content {
        Content::Payload(Ty::String) => vec![code!("String"), code!("&str")],
        Content::Payload(Ty::Number) => vec![code!("schemabind::Number"), code!("i64")],
        Content::Payload(ty @ (Ty::Bool | Ty::Integer(_))) => vec![plain_type(ty)],
        _ => Vec::new(),
    };
    let name = ident(&variant.name);
    sources
        .iter()
        .map(|source| code!("{}({})", name, source))
        .collect()
}

fn builder_method(declared: &Declaration) -> Option<Method> {
    let builder = ident(declared.extras.builder.as_ref()?);
    Some(Method::new(
        "builder",
        "A builder with nothing set.",
        code!("() -> {}", builder),
        code!("Default::default()"),
    ))
}

/// Whether every value is a string.
pub(super) fn is_textual(body: &Enum) -> bool {
    body.variants.iter().all(|variant| {
        matches!(
            variant.content,
            Content::Unit(Value::String(_)) | Content::Payload(Ty::String)
        )
    })
}

fn as_str(body: &Enum) -> Option<Method> {
    let docs = if is_textual(body) {
        "The string that stands for it in JSON."
    } else {
        "Its JSON text; a string has no quotes."
    };
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| json_text(value), str::to_owned)
    };
    if let Some(units) = body.units() {
        let texts: Vec<_> = units
            .into_iter()
            .map(|unit| code!("{}", text(unit)))
            .collect();
        let lookup = code!(
            "const TEXTS: &[&str] = &[{}];\nTEXTS[*self as usize]",
            list(&texts)
        );
        return Some(Method::new(
            "as_str",
            docs,
            code!("(&self) -> &'static str"),
            lookup,
        ));
    }
    let arm = |variant: &Variant| match variant.unit() {
        Some(unit) => code!("Self::{} => {},", ident(&variant.name), text(unit)),
        None => code!("Self::{}(text) => text,", ident(&variant.name)),
    };
    is_textual(body).then(|| {
        let arms: Vec<_> = body.variants.iter().map(arm).collect();
        Method::new(
            "as_str",
            docs,
            code!("(&self) -> &str"),
            code!("match self {}", braced(&arms)),
        )
    })
}

fn as_i64(body: &Enum) -> Option<Method> {
    let integer = |value: &Value| {
        let integer = i64::try_from(values::whole(value.as_number()?)?).ok()?;
        Some(code!("{}", integer))
    };
    let integers: Vec<_> = body
        .units()?
        .into_iter()
        .map(integer)
        .collect::<Option<_>>()?;
    Some(Method::new(
        "as_i64",
        "The integer that stands for it in JSON.",
        code!("(&self) -> i64"),
        code!(
            "const INTEGERS: &[i64] = &[{}];\nINTEGERS[*self as usize]",
            list(&integers)
        ),
    ))
}
