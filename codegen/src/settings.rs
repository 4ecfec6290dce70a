//! What to generate, and how.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemabind_model::graph::Draft;
pub use schemabind_model::input::Formats;
use schemabind_model::input::{Input, SchemaFile};
use schemabind_model::report::Span;

/// Everything that decides the generator's output, apart from the schemas themselves.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// The schemas to generate. They share the types of what they both refer to.
    pub schemas: Vec<SchemaSettings>,
    /// The draft of a schema without `$schema`; 2020-12 if unset.
    pub draft: Option<Draft>,
    /// Whether `format` is checked; if unset, each schema's draft decides.
    pub formats: Option<Formats>,
    /// For each URI prefix, the folder that holds the files under it.
    pub map: BTreeMap<String, PathBuf>,
    /// For each name in a `function` rule, the path of the Rust function.
    pub functions: BTreeMap<String, String>,
    /// The path by which generated code names the runtime; `::schemabind` if unset.
    pub runtime: Option<String>,
    /// Whether every type implements `schemars::JsonSchema`.
    pub schemars: bool,
    /// Whether structs get builders.
    pub builders: bool,
    /// Whether structs and enums are `#[non_exhaustive]`.
    pub non_exhaustive: bool,
    /// The paths of further derives for every type.
    pub derives: Vec<String>,
    /// Whether each schema also gets a module with typify's types. It needs the feature `typify`.
    pub typify: bool,
}

impl Settings {
    /// The default settings for the one schema at `path`.
    pub fn of_schema(path: impl Into<PathBuf>) -> Self {
        Self::default().with_schema(path, None)
    }

    /// Adds the schema at `path`, with the `name` of its root type, for [`Layout::SingleFile`](crate::Layout::SingleFile).
    #[must_use]
    pub fn with_schema(mut self, path: impl Into<PathBuf>, name: Option<&str>) -> Self {
        self.schemas.push(SchemaSettings {
            path: path.into(),
            module: "schema".to_owned(),
            name: name.map(str::to_owned),
            ..SchemaSettings::default()
        });
        self
    }

    /// The settings that decide what the schemas mean.
    pub fn input(&self) -> Input {
        let file = |schema: &SchemaSettings| SchemaFile {
            path: schema.path.clone(),
            span: schema.span,
        };
        Input {
            schemas: self.schemas.iter().map(file).collect(),
            draft: self.draft,
            formats: self.formats,
            map: self.map.clone(),
        }
    }
}

/// One schema to generate.
#[derive(Debug, Clone, Default)]
pub struct SchemaSettings {
    /// The schema file, in JSON or YAML.
    pub path: PathBuf,
    /// The module that holds its types.
    pub module: String,
    /// The name of its root type; if unset, the title or the file name.
    pub name: Option<String>,
    /// Where the settings file names it.
    pub span: Option<Span>,
    /// Changes to what single subschemas become.
    pub overrides: Vec<Override>,
}

/// Changes to what one subschema becomes.
#[derive(Debug, Clone, Default)]
pub struct Override {
    /// The subschema, as a JSON Pointer from the root of the schema file, without `#`.
    pub pointer: String,
    /// Where the settings file names it.
    pub span: Option<Span>,
    /// The name of its type.
    pub name: Option<String>,
    /// The name of its field, if it is a property.
    pub field: Option<String>,
    /// The name of its variant, if it is a branch of a union or an item of `enum`.
    pub variant: Option<String>,
    /// The paths of further derives for its type.
    pub derives: Vec<String>,
    /// Further attributes for its type, each without `#[` and `]`.
    pub attributes: Vec<String>,
    /// An existing type to use instead. It is converted through serde after the schema's checks.
    pub rust_type: Option<String>,
    /// Whether its struct gets a builder; if unset, [`Settings::builders`] decides.
    pub builder: Option<bool>,
    /// Whether its type is `#[non_exhaustive]`; if unset, [`Settings::non_exhaustive`] decides.
    pub non_exhaustive: Option<bool>,
}
