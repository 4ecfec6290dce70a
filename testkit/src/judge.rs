//! The `jsonschema` crate, as a second opinion that shares no checking code with schemabind.

use foldhash::HashSet;
use jsonschema::{ValidationOptions, Validator};
use schemabind_codegen::Formats;
use schemabind_model::bundle::{Reader, bundle};
use schemabind_model::graph::{Draft, Graph, NodeId};
use serde_json::Value;

pub struct Judge(Validator);

impl Judge {
    /// It reads the schema as it was written where that is one file without reference cycles on
    /// the same value, on which it might not end. Otherwise it reads a bundle of the graph.
    pub fn new(graph: &Graph, node: NodeId, formats: Option<Formats>) -> Result<Self, String> {
        let reached = graph.reachable([node]);
        let root = &graph[node];
        let mut places = HashSet::default();
        let stands_alone = graph.ids().filter(|id| reached[id.0]).all(|id| {
            let place = &graph[id].place;
            place.document == root.place.document && places.insert(place)
        });
        let written = (stands_alone && root.place.pointer.is_empty()).then(|| {
            let options = options().with_draft(draft(root.draft));
            let options = match formats {
                Some(formats) => options.should_validate_formats(formats == Formats::Assert),
                None => options,
            };
            options.build(&root.source.to_value()).ok()
        });
        let bundled = || {
            let options = options().should_validate_formats(true);
            options.build(&bundle(graph, node, Reader::Validator))
        };
        let validator = written.flatten().map_or_else(bundled, Ok);
        validator.map(Self).map_err(|error| error.to_string())
    }

    pub fn accepts(&self, document: &Value) -> bool {
        self.0.is_valid(document)
    }

    /// Its first objection to a document.
    pub fn objection(&self, document: &Value) -> Option<String> {
        let error = (!self.accepts(document)).then(|| self.0.validate(document).err())??;
        Some(format!(
            "at `{}`: {}",
            error.instance_path(),
            error.masked()
        ))
    }
}

/// Content keywords only annotate. Two formats are missing without the crate's heavy `idna` feature.
fn options() -> ValidationOptions<'static> {
    let encodings = ["base64", "base64url", "base32", "base32hex", "base16"];
    let options = jsonschema::options()
        .offline()
        .without_content_media_type_support("application/json")
        .with_format("idn-email", schemabind::format::idn_email)
        .with_format("idn-hostname", schemabind::format::idn_hostname);
    (encodings.into_iter()).fold(options, |options, it| {
        options.without_content_encoding_support(it)
    })
}

fn draft(draft: Draft) -> jsonschema::Draft {
    match draft {
        Draft::V4 => jsonschema::Draft::Draft4,
        Draft::V6 => jsonschema::Draft::Draft6,
        Draft::V7 => jsonschema::Draft::Draft7,
        Draft::V2019 => jsonschema::Draft::Draft201909,
        Draft::V2020 => jsonschema::Draft::Draft202012,
    }
}
