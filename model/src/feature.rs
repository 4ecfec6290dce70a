//! The cargo features of the generator. Input that needs one which is off is refused, never misread.

use crate::report::{Diagnostic, Report, Span};

/// A part of the generator that a build may leave out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Feature {
    Cel,
    Kubernetes,
    Metaschemas,
    OpenApi,
    Overlays,
    Yaml,
}

impl Feature {
    /// Its name in Cargo.toml, whether it is on, and what needs it.
    fn row(self) -> (&'static str, bool, &'static str) {
        match self {
            Self::Cel => ("cel", cfg!(feature = "cel"), "a rule in CEL"),
            Self::Kubernetes => (
                "kubernetes",
                cfg!(feature = "kubernetes"),
                "a CustomResourceDefinition",
            ),
            Self::Metaschemas => (
                "metaschemas",
                cfg!(feature = "metaschemas"),
                "a reference to a metaschema",
            ),
            Self::OpenApi => (
                "openapi",
                cfg!(feature = "openapi"),
                "an OpenAPI description",
            ),
            Self::Overlays => ("overlays", cfg!(feature = "overlays"), "an overlay"),
            Self::Yaml => ("yaml", cfg!(feature = "yaml"), "a schema in YAML"),
        }
    }

    /// Its name in Cargo.toml.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    /// The error for input at `span` that needs this feature, which is off.
    pub(crate) fn missing(self, span: Span) -> Diagnostic {
        let (name, _, what) = self.row();
        missing_feature(name, what, Some(span))
    }
}

/// The error that says `what` needs the feature `name`.
pub fn missing_feature(name: &str, what: &str, span: Option<Span>) -> Diagnostic {
    Diagnostic::error(span, format!("{what} needs the cargo feature `{name}`")).help(
        "run `schemabind init` again, or turn it on for `schemabind-codegen` or `schemabind-macros`",
    )
}

impl Report {
    /// Notes that the input at `span` needs `feature`, and fails if that is off.
    pub(crate) fn need(&mut self, feature: Feature, span: Span) -> Result<(), Diagnostic> {
        self.features.insert(feature);
        let (_, is_on, _) = feature.row();
        if is_on {
            return Ok(());
        }
        // It is reported here too, since a caller may take the failure as a cue to try another reading.
        self.push(feature.missing(span));
        Err(feature.missing(span))
    }
}
