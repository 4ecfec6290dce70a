//! Which keywords a schema has: its draft and its vocabularies.

use referencing::meta;
use serde_json::Value;

use crate::graph::Draft;
use crate::load::Json;

/// What a keyword's value holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// A subschema, or a list of them.
    Schemas,
    /// An object whose values are subschemas.
    SchemaMap,
    Data,
}

#[derive(Clone, Copy, PartialEq)]
enum Vocabulary {
    Core,
    Applicator,
    Unevaluated,
    Validation,
}

/// A keyword, the first and last draft that has it, its vocabulary and its kind of value.
type Keyword = (&'static str, Draft, Draft, Vocabulary, Holds);

#[rustfmt::skip]
const KEYWORDS: &[Keyword] = {
    use Draft::*;
    use Holds::*;
    use Vocabulary::*;
    &[
        ("type",                  V4,    V2020, Validation,  Data),
        ("description",           V4,    V2020, Core,        Data),
        ("$ref",                  V4,    V2020, Core,        Data),
        ("properties",            V4,    V2020, Applicator,  SchemaMap),
        ("title",                 V4,    V2020, Core,        Data),
        ("default",               V4,    V2020, Core,        Data),
        ("enum",                  V4,    V2020, Validation,  Data),
        ("const",                 V6,    V2020, Validation,  Data),
        ("items",                 V4,    V2020, Applicator,  Schemas),
        ("required",              V4,    V2020, Validation,  Data),
        ("additionalProperties",  V4,    V2020, Applicator,  Schemas),
        ("patternProperties",     V4,    V2020, Applicator,  SchemaMap),
        ("propertyNames",         V6,    V2020, Applicator,  Schemas),
        ("minProperties",         V4,    V2020, Validation,  Data),
        ("maxProperties",         V4,    V2020, Validation,  Data),
        ("dependencies",          V4,    V2020, Applicator,  SchemaMap),
        ("dependentRequired",     V2019, V2020, Validation,  Data),
        ("dependentSchemas",      V2019, V2020, Applicator,  SchemaMap),
        ("unevaluatedProperties", V2019, V2020, Unevaluated, Schemas),
        ("prefixItems",           V2020, V2020, Applicator,  Schemas),
        ("additionalItems",       V4,    V2019, Applicator,  Schemas),
        ("minItems",              V4,    V2020, Validation,  Data),
        ("maxItems",              V4,    V2020, Validation,  Data),
        ("uniqueItems",           V4,    V2020, Validation,  Data),
        ("contains",              V6,    V2020, Applicator,  Schemas),
        ("minContains",           V2019, V2020, Validation,  Data),
        ("maxContains",           V2019, V2020, Validation,  Data),
        ("unevaluatedItems",      V2019, V2020, Unevaluated, Schemas),
        ("minimum",               V4,    V2020, Validation,  Data),
        ("maximum",               V4,    V2020, Validation,  Data),
        ("exclusiveMinimum",      V4,    V2020, Validation,  Data),
        ("exclusiveMaximum",      V4,    V2020, Validation,  Data),
        ("multipleOf",            V4,    V2020, Validation,  Data),
        ("minLength",             V4,    V2020, Validation,  Data),
        ("maxLength",             V4,    V2020, Validation,  Data),
        ("pattern",               V4,    V2020, Validation,  Data),
        ("format",                V4,    V2020, Core,        Data),
        ("allOf",                 V4,    V2020, Applicator,  Schemas),
        ("anyOf",                 V4,    V2020, Applicator,  Schemas),
        ("oneOf",                 V4,    V2020, Applicator,  Schemas),
        ("not",                   V4,    V2020, Applicator,  Schemas),
        ("if",                    V7,    V2020, Applicator,  Schemas),
        ("then",                  V7,    V2020, Applicator,  Schemas),
        ("else",                  V7,    V2020, Applicator,  Schemas),
        ("$schema",               V4,    V2020, Core,        Data),
        ("id",                    V4,    V4,    Core,        Data),
        ("$id",                   V6,    V2020, Core,        Data),
        ("$anchor",               V2019, V2020, Core,        Data),
        ("$recursiveAnchor",      V2019, V2019, Core,        Data),
        ("$recursiveRef",         V2019, V2019, Core,        Data),
        ("$dynamicAnchor",        V2020, V2020, Core,        Data),
        ("$dynamicRef",           V2020, V2020, Core,        Data),
        ("$vocabulary",           V2019, V2020, Core,        Data),
        ("$defs",                 V4,    V2020, Core,        SchemaMap),
        ("definitions",           V4,    V2020, Core,        SchemaMap),
        ("$comment",              V4,    V2020, Core,        Data),
        ("examples",              V4,    V2020, Core,        Data),
        ("example",               V4,    V2020, Core,        Data),
        ("deprecated",            V4,    V2020, Core,        Data),
        ("readOnly",              V4,    V2020, Core,        Data),
        ("writeOnly",             V4,    V2020, Core,        Data),
        ("contentEncoding",       V4,    V2020, Core,        Data),
        ("contentMediaType",      V4,    V2020, Core,        Data),
        ("contentSchema",         V2019, V2020, Core,        Schemas),
        ("x-rules",               V4,    V2020, Core,        Data),
        ("x-context",             V4,    V2020, Core,        Schemas),
        ("x-limits",              V4,    V2020, Core,        Data),
        ("x-rust-type",           V4,    V2020, Core,        Data),
    ]
};

/// The keywords of all drafts.
pub(super) fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|keyword| keyword.0)
}

/// The keywords in force in one schema resource.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dialect {
    pub draft: Draft,
    pub asserts_formats: bool,
    applicator: bool,
    unevaluated: bool,
    validation: bool,
}

impl Dialect {
    pub fn of(draft: Draft) -> Self {
        Self {
            draft,
            asserts_formats: draft <= Draft::V7,
            applicator: true,
            unevaluated: true,
            validation: true,
        }
    }

    /// The dialect that a well-known `$schema` stands for.
    pub fn standard(uri: &str, default: Draft) -> Option<Self> {
        if uri.starts_with("https://spec.openapis.org/oas/3.1/dialect/") {
            return Some(Self::of(Draft::V2020));
        }
        Some(Self::of(match official_path(uri)? {
            "draft-04/schema" => Draft::V4,
            "draft-06/schema" => Draft::V6,
            "draft-07/schema" => Draft::V7,
            "draft/2019-09/schema" => Draft::V2019,
            "draft/2020-12/schema" => Draft::V2020,
            "schema" => default,
            _ => return None,
        }))
    }

    /// The dialect of the schemas that name `metaschema`, itself written in this dialect's draft.
    /// Fails with a required vocabulary that is unknown.
    pub fn defined_by(self, metaschema: &Json) -> Result<Self, String> {
        let mut dialect = Self::of(self.draft);
        let Some(listed) = metaschema
            .get("$vocabulary")
            .and_then(|listed| listed.as_object())
        else {
            return Ok(dialect);
        };
        (dialect.applicator, dialect.unevaluated, dialect.validation) = (false, false, false);
        for (uri, required) in listed {
            let required = required.value.as_bool() == Some(true);
            match official_path(uri).and_then(|path| path.rsplit('/').next()) {
                Some("applicator") => {
                    dialect.applicator = true;
                    dialect.unevaluated |= self.draft == Draft::V2019;
                }
                Some("unevaluated") => dialect.unevaluated = true,
                Some("validation") => dialect.validation = true,
                Some("format-assertion") => dialect.asserts_formats = true,
                Some("format") => dialect.asserts_formats = required,
                None if required => return Err(uri.clone()),
                _ => {}
            }
        }
        Ok(dialect)
    }

    /// What `keyword` holds, if it is in force.
    pub fn holds(self, keyword: &str) -> Option<Holds> {
        let &(_, first, last, vocabulary, holds) =
            KEYWORDS.iter().find(|known| known.0 == keyword)?;
        let enabled = match vocabulary {
            Vocabulary::Core => true,
            Vocabulary::Applicator => self.applicator,
            Vocabulary::Unevaluated => self.unevaluated,
            Vocabulary::Validation => self.validation,
        };
        (enabled && first <= self.draft && self.draft <= last).then_some(holds)
    }

    /// Whether `schema` is only its `$ref`, as it is up to draft 7.
    pub fn ignores_siblings(self, schema: &Json) -> bool {
        self.draft <= Draft::V7 && schema.get("$ref").is_some()
    }
}

fn official_path(uri: &str) -> Option<&str> {
    let rest = uri
        .strip_prefix("https://")
        .or_else(|| uri.strip_prefix("http://"))?;
    Some(rest.strip_prefix("json-schema.org/")?.trim_end_matches('#'))
}

/// The official metaschema at `uri`.
pub(super) fn metaschema(uri: &str) -> Option<&'static Value> {
    Some(match official_path(uri)? {
        "draft-04/schema" => &meta::DRAFT4,
        "draft-06/schema" => &meta::DRAFT6,
        "draft-07/schema" => &meta::DRAFT7,
        "draft/2019-09/schema" => &meta::DRAFT201909,
        "draft/2019-09/meta/applicator" => &meta::DRAFT201909_APPLICATOR,
        "draft/2019-09/meta/content" => &meta::DRAFT201909_CONTENT,
        "draft/2019-09/meta/core" => &meta::DRAFT201909_CORE,
        "draft/2019-09/meta/format" => &meta::DRAFT201909_FORMAT,
        "draft/2019-09/meta/meta-data" => &meta::DRAFT201909_META_DATA,
        "draft/2019-09/meta/validation" => &meta::DRAFT201909_VALIDATION,
        "draft/2020-12/schema" => &meta::DRAFT202012,
        "draft/2020-12/meta/applicator" => &meta::DRAFT202012_APPLICATOR,
        "draft/2020-12/meta/content" => &meta::DRAFT202012_CONTENT,
        "draft/2020-12/meta/core" => &meta::DRAFT202012_CORE,
        "draft/2020-12/meta/format-annotation" => &meta::DRAFT202012_FORMAT_ANNOTATION,
        "draft/2020-12/meta/format-assertion" => &meta::DRAFT202012_FORMAT_ASSERTION,
        "draft/2020-12/meta/meta-data" => &meta::DRAFT202012_META_DATA,
        "draft/2020-12/meta/unevaluated" => &meta::DRAFT202012_UNEVALUATED,
        "draft/2020-12/meta/validation" => &meta::DRAFT202012_VALIDATION,
        _ => return None,
    })
}
