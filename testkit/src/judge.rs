//! The `jsonschema` crate, as a second opinion that shares no checking code with schemabind.

use foldhash::HashSet;
use jsonschema::{ValidationOptions, Validator};
use schemabind::Value;
use schemabind_model::bundle::{Reader, bundle};
use schemabind_model::graph::{Draft, Graph, NodeId};
use schemabind_model::input::{Formats, Reading};

use crate::document::numbers;
use crate::logic::formats::{FORMATS, position};
use crate::numbers::survives_rounding;

pub struct Judge {
    validator: Validator,
    /// Whether it has had to round a number of the schema.
    has_rounded: bool,
}

impl Judge {
    /// With `literal`, the text of the schema means just what the specification says, and the judge
    /// reads that, if it is one file without reference cycles on the same value, on which the crate
    /// might not end. Otherwise it reads a bundle of the graph: plain 2020-12, whatever the input was.
    pub fn new(graph: &Graph, node: NodeId, literal: Option<&Reading>) -> Result<Self, String> {
        let reached = graph.reachable([node]);
        let root = &graph[node];
        let mut places = HashSet::default();
        let stands_alone = graph.ids().filter(|id| reached[id.0]).all(|id| {
            let place = &graph[id].place;
            place.document == root.place.document && places.insert(place)
        });
        let literal = literal.filter(|_| stands_alone && root.place.pointer.is_empty());
        let written = literal.map(|reading| {
            let options = options().with_draft(draft(root.draft));
            let options = match reading.formats {
                Some(formats) => options.should_validate_formats(formats == Formats::Assert),
                None => options,
            };
            options.build(&root.source.to_value().into()).ok()
        });
        let bundle = bundle(graph, node, Reader::Validator);
        let has_rounded = !numbers(&bundle).into_iter().all(survives_rounding);
        // A bundle names each format as it was written, also where 2020-12 means another or none by that.
        let nodes = graph.ids().filter(|id| reached[id.0]).map(|id| &graph[id]);
        let other_formats = nodes
            .filter_map(|node| Some((node.format.as_ref()?, FORMATS[position(node)?].check)))
            .filter(|(format, _)| !format.is_standard());
        let bundled = || {
            let options = other_formats.fold(options(), |options, (format, check)| {
                options.with_format(format.name.clone(), check)
            });
            options
                .should_validate_formats(true)
                .build(&(&bundle).into())
        };
        let validator = written
            .flatten()
            .map_or_else(bundled, Ok)
            .map_err(|error| error.to_string())?;
        Ok(Self {
            validator,
            has_rounded,
        })
    }

    /// `None` where a rounded number may have decided: the crate has only doubles and 64-bit integers.
    pub fn accepts(&self, document: &Value) -> Option<bool> {
        let is_exact = |number| !self.has_rounded && survives_rounding(number);
        let can_tell = numbers(document).into_iter().all(is_exact);
        can_tell.then(|| self.validator.is_valid(&document.into()))
    }

    /// Its first objection to a document.
    pub fn objection(&self, document: &Value) -> Option<String> {
        let document = document.into();
        let error = self.validator.validate(&document).err()?;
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
