//! Which keywords a schema has: its draft and its vocabularies.

use std::sync::Arc;

use crate::graph::Draft;
use crate::load::Json;

/// What a keyword's value holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holds {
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
    /// What OpenAPI adds to JSON Schema.
    OpenApi,
}

/// The format of the file that a schema stands in, or is referred to from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Flavor {
    /// JSON Schema itself.
    Plain,
    OpenApi(OpenApiVersion),
    /// A CustomResourceDefinition.
    Kubernetes,
}

/// The versions of OpenAPI that differ in what their schemas mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum OpenApiVersion {
    /// Swagger 2.0.
    V2,
    /// OpenAPI 3.0.
    V3_0,
    /// OpenAPI 3.1 and 3.2.
    V3_1,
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
        ("nullable",              V4,    V2020, OpenApi,     Data),
        ("x-nullable",            V4,    V2020, OpenApi,     Data),
        ("discriminator",         V4,    V2020, OpenApi,     Data),
        ("x-rules",               V4,    V2020, Core,        Data),
        ("x-context",             V4,    V2020, Core,        Schemas),
        ("x-limits",              V4,    V2020, Core,        Data),
        ("x-rust-type",           V4,    V2020, Core,        Data),
    ]
};

/// The keywords of all drafts.
pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|keyword| keyword.0)
}

/// The keywords in force in one schema resource.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Dialect {
    pub draft: Draft,
    pub flavor: Flavor,
    pub asserts_formats: bool,
    applicator: bool,
    unevaluated: bool,
    validation: bool,
}

impl Dialect {
    pub fn of(draft: Draft) -> Self {
        Self {
            draft,
            flavor: Flavor::Plain,
            asserts_formats: draft <= Draft::V7,
            applicator: true,
            unevaluated: true,
            validation: true,
        }
    }

    /// The same keywords, in a file of another format.
    pub fn within(self, flavor: Flavor) -> Self {
        let mut dialect = Self { flavor, ..self };
        dialect.asserts_formats |= dialect.is_early_openapi();
        dialect
    }

    /// Whether this is Swagger 2.0 or OpenAPI 3.0. Their schemas grew out of draft 4, but authors
    /// use later keywords too, so they are read as 2020-12 with a few exceptions.
    pub fn is_early_openapi(self) -> bool {
        matches!(self.flavor, Flavor::OpenApi(version) if version < OpenApiVersion::V3_1)
    }

    /// The dialect that a well-known `$schema` stands for.
    pub fn standard(uri: &str, default: Draft) -> Option<Self> {
        if uri.starts_with("https://spec.openapis.org/oas/3.") && uri.contains("/dialect/") {
            return Some(Self::of(Draft::V2020));
        }
        // Hyper-Schema adds only annotations to its draft.
        let path = official_path(uri)?.replace("hyper-schema", "schema");
        Some(Self::of(match path.as_str() {
            // Draft 5 changed no keyword, and has no metaschema of its own.
            "draft-04/schema" | "draft-05/schema" => Draft::V4,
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
        self.find(keyword).map(|(.., holds)| *holds)
    }

    /// Whether `keyword` is in force and can refuse a value.
    pub fn judges(self, keyword: &str) -> bool {
        self.find(keyword)
            .is_some_and(|(.., vocabulary, _)| match vocabulary {
                Vocabulary::Core => {
                    keyword.ends_with("Ref") || matches!(keyword, "$ref" | "format")
                }
                Vocabulary::OpenApi => false,
                _ => true,
            })
    }

    fn find(self, keyword: &str) -> Option<&'static Keyword> {
        let found = KEYWORDS.iter().find(|known| known.0 == keyword)?;
        let &(_, first, last, vocabulary, _) = found;
        let enabled = match vocabulary {
            Vocabulary::Core => !(self.is_early_openapi() && matches!(keyword, "$id" | "$schema")),
            Vocabulary::Applicator => self.applicator,
            Vocabulary::Unevaluated => self.unevaluated,
            Vocabulary::Validation => self.validation,
            Vocabulary::OpenApi => self.flavor != Flavor::Plain,
        };
        (enabled && first <= self.draft && self.draft <= last).then_some(found)
    }

    /// The `$id` of `schema`, or the `id` of draft 4.
    pub fn identifier(self, schema: &Json) -> Option<&Arc<Json>> {
        let keyword = if self.draft == Draft::V4 { "id" } else { "$id" };
        schema
            .get(keyword)
            .filter(|_| self.holds(keyword).is_some())
    }

    /// Whether `schema` is only its `$ref`, as it is up to draft 7 and OpenAPI 3.0.
    pub fn ignores_siblings(self, schema: &Json) -> bool {
        (self.draft <= Draft::V7 || self.is_early_openapi()) && schema.get("$ref").is_some()
    }
}

fn official_path(uri: &str) -> Option<&str> {
    let rest = uri
        .strip_prefix("https://")
        .or_else(|| uri.strip_prefix("http://"))?;
    Some(rest.strip_prefix("json-schema.org/")?.trim_end_matches('#'))
}

/// Whether `uri` is one under which the drafts publish their metaschemas.
pub(crate) fn is_official(uri: &str) -> bool {
    official_path(uri).is_some()
}

/// The text of the official metaschema at `uri`.
#[cfg(feature = "metaschemas")]
pub(crate) fn metaschema(uri: &str) -> Option<String> {
    use referencing::meta;

    let metaschema: &serde_json::Value = match official_path(uri)? {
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
    };
    // The same text whether or not another crate has turned on serde_json's `preserve_order`.
    let mut sorted = metaschema.clone();
    sorted.sort_all_objects();
    Some(format!("{sorted:#}"))
}

#[cfg(not(feature = "metaschemas"))]
pub(crate) fn metaschema(_: &str) -> Option<String> {
    None
}
