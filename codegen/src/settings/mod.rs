//! What to generate, and how: from a `schemabind.toml`, or from the setters of the generator.

mod file;
mod find;
mod idle;
mod options;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use schemabind_model::input::{Input, Reading, SchemaFile};
use schemabind_model::report::Span;

pub(crate) use file::{check_choice, load};
pub use find::{SETTINGS_FILE, find_settings_file, nearest};
pub(crate) use idle::warn_of_idle_settings;

/// Everything that decides the generator's output, apart from the schemas themselves.
///
/// Names, paths and attributes in here have passed the checks of [`crate::names`].
#[derive(Debug, Clone, Default)]
pub(crate) struct Settings {
    pub layout: Layout,
    /// The folder of the settings file.
    pub folder: PathBuf,
    /// The path by which tests find the settings file: from the nearest folder above it with a `Cargo.toml`.
    pub path_in_crate: String,
    /// The folder of the committed output.
    pub out: PathBuf,
    /// Whether the settings file names that folder, and does not leave it to the default.
    pub names_out: bool,
    /// The schemas to generate. Each gives one root of the graph, or several.
    pub schemas: Vec<SchemaSettings>,
    /// For each name in a `function` rule, the path of the Rust function.
    pub functions: BTreeMap<String, String>,
    /// The path by which generated code names the runtime; `::schemabind` if unset.
    pub runtime: Option<String>,
    /// Whether the machinery is left as bare tokens, because only the compiler will read it.
    pub unformatted_machinery: bool,
}

/// How the generated code is divided into files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `mod.rs` and the files that it includes.
    #[default]
    Project,
    /// One file for one schema.
    SingleFile,
}

impl Settings {
    /// The default settings for the one schema at `path`.
    pub fn of_schema(path: impl Into<PathBuf>) -> Self {
        let schema = SchemaSettings {
            path: path.into(),
            module: "schema".to_owned(),
            ..SchemaSettings::default()
        };
        Self {
            layout: Layout::SingleFile,
            schemas: vec![schema],
            ..Self::default()
        }
    }

    /// The settings that decide what the schemas mean.
    pub fn input(&self) -> Input {
        let file = |schema: &SchemaSettings| {
            // A group has the number of the first schema in it.
            let share_group = self
                .schemas
                .iter()
                .position(|other| other.can_share_with(schema));
            SchemaFile {
                path: schema.path.clone(),
                span: schema.span,
                only: schema.only.clone(),
                reading: Reading {
                    share_group: share_group.unwrap_or_default(),
                    ..schema.options.reading.clone()
                },
            }
        };
        Input {
            schemas: self.schemas.iter().map(file).collect(),
            ..Input::default()
        }
    }
}

/// One schema to generate.
#[derive(Debug, Clone, Default)]
pub(crate) struct SchemaSettings {
    /// The schema file.
    pub path: PathBuf,
    /// The module that holds its types.
    pub module: String,
    /// The name of its root type; if unset, the title or the file name.
    pub name: Option<String>,
    /// Where the settings file names it.
    pub span: Option<Span>,
    /// The JSON Pointers, operation ids and tags of what gets types, each with the place that names it. If empty, all do.
    pub only: Vec<(String, Option<Span>)>,
    /// The glob patterns of its data files, from the folder of the settings file. Only the command reads them.
    pub documents: Vec<String>,
    pub overrides: Vec<Override>,
    pub options: Options,
}

/// The data files that the settings name for one schema.
pub struct DocumentPatterns<'s> {
    /// The module of the schema.
    pub module: &'s str,
    /// The folder from which the patterns count.
    pub folder: &'s Path,
    /// Never empty.
    pub patterns: &'s [String],
    /// The subschema that describes them, if `only` names just one.
    pub at: Option<&'s str>,
}

impl SchemaSettings {
    /// Whether both would make the same types of a file that both refer to. Derives and builders
    /// only add to a type, so they do not count.
    fn can_share_with(&self, other: &Self) -> bool {
        fn elsewhere(
            schema: &SchemaSettings,
        ) -> impl Iterator<Item = (&String, &String, &OverrideKeys)> {
            let overrides = schema.overrides.iter();
            overrides.filter_map(|it| Some((it.file.as_ref()?, &it.pointer, &it.keys)))
        }
        let [ours, theirs] = [&self.options, &other.options];
        ours.types == theirs.types
            && ours.externs == theirs.externs
            && ours.crates == theirs.crates
            && elsewhere(self).eq(elsewhere(other))
    }
}

/// The settings that may stand at the top of the file, for one schema, or both. These are merged.
#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    /// What decides the meaning of the schema.
    pub reading: Reading,
    /// Whether every type implements `schemars::JsonSchema`.
    pub schemars: bool,
    /// Whether the types of CRDs are made for the crates `kube` and `k8s-openapi`.
    pub kube: bool,
    /// `tolerant` as it is written. Without it, `kube` decides for a CRD.
    pub tolerant: Option<bool>,
    /// Whether the generated code holds round-trip tests.
    pub tests: bool,
    /// Whether structs get builders.
    pub builders: bool,
    /// Whether structs and enums are `#[non_exhaustive]`.
    pub non_exhaustive: bool,
    /// The paths of further derives for every type that can have them.
    pub derives: Vec<String>,
    /// The crates whose `x-rust-type` objects count.
    pub crates: Vec<String>,
    /// For each format, and for `number` and `integer`, the existing type to use.
    pub types: BTreeMap<String, RustPath>,
    /// For each schema file, the module of another crate that has its types.
    pub externs: BTreeMap<String, RustPath>,
    /// Whether the schema also gets a module with typify's types. It needs the feature `typify`.
    pub typify: bool,
}

/// A Rust path or type, with the place that gives it.
#[derive(Debug, Clone)]
pub(crate) struct RustPath {
    pub text: String,
    pub span: Span,
}

/// Where it was written makes no difference.
impl PartialEq for RustPath {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for RustPath {}

impl std::hash::Hash for RustPath {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

/// Changes to what one subschema becomes.
#[derive(Debug, Clone)]
pub(crate) struct Override {
    /// The file of the subschema, if it is not the schema's own.
    pub file: Option<String>,
    /// The subschema, as a JSON Pointer from the root of its file, without `#`.
    pub pointer: String,
    /// Where the settings file names it.
    pub span: Span,
    pub keys: OverrideKeys,
}

/// Its place, as the settings file writes it.
impl fmt::Display for Override {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}#{}",
            self.file.as_deref().unwrap_or_default(),
            self.pointer
        )
    }
}

/// What an [`Override`] asks for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct OverrideKeys {
    /// The name of the type.
    pub name: Option<String>,
    /// The name of the field, for a property.
    pub field: Option<String>,
    /// The name of the variant, for a branch of a union or an item of `enum`.
    pub variant: Option<String>,
    /// Whether the field or variant is boxed; if unset, its size decides.
    pub boxed: Option<bool>,
    /// The paths of further derives for the type.
    pub derives: Vec<String>,
    /// Further attributes for the type, each without `#[` and `]`.
    pub attributes: Vec<String>,
    /// An existing type to use instead. It is converted through serde after the schema's checks.
    pub rust_type: Option<RustPath>,
    /// Whether the struct reads its members from text through serde.
    pub from_text: Option<bool>,
    /// Whether the struct gets a builder; if unset, [`Options::builders`] decides.
    pub builder: Option<bool>,
    /// Whether the type is `#[non_exhaustive]`; if unset, [`Options::non_exhaustive`] decides.
    pub non_exhaustive: Option<bool>,
}
