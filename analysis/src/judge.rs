//! The `jsonschema` crate, as a second opinion that shares no checking code with schemabind.

use foldhash::HashSet;
use jsonschema::{ValidationOptions, Validator};
use schemabind::Value;
use schemabind_model::bundle::{Reader, bundle};
use schemabind_model::graph::{Draft, Graph, Node, NodeId};
use schemabind_model::input::{Formats, Reading};

use crate::document::{all_numbers, as_document};
use crate::logic::formats::{FORMATS, position};
use crate::numbers::survives_rounding;

pub struct Judge {
    validator: Validator,
    /// Whether it has had to round a number of the schema.
    has_rounded: bool,
}

impl Judge {
    /// `literal` is given if the text of the schema means just what the specification says. The judge
    /// then reads that text where it can. Otherwise it reads a bundle of the graph, which is plain
    /// 2020-12 whatever the input was.
    pub fn new(graph: &Graph, node: NodeId, literal: Option<&Reading>) -> Result<Self, String> {
        let reached = graph.reachable([node]);
        let nodes = graph.ids().filter(|id| reached[id.0]).map(|id| &graph[id]);
        let nodes: Vec<_> = nodes.collect();
        let bundle = as_document(&bundle(graph, node, Reader::Validator));
        let validator = literal
            .filter(|_| is_whole_file(&graph[node], &nodes))
            .and_then(|reading| from_text(&graph[node], reading))
            .map_or_else(|| from_bundle(&bundle, &nodes), Ok)?;
        Ok(Self {
            validator,
            has_rounded: !all_numbers(&bundle).into_iter().all(survives_rounding),
        })
    }

    /// `None` where a rounded number may have decided: the crate has only doubles and 64-bit integers.
    pub fn accepts(&self, document: &Value) -> Option<bool> {
        let is_exact = |number| !self.has_rounded && survives_rounding(number);
        let can_tell = all_numbers(document).into_iter().all(is_exact);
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

/// Whether `root` is a file that refers to no other. Two `nodes` in one place may come from a cycle
/// of references on one value, on which the crate might not end, so they rule the file out too.
fn is_whole_file(root: &Node, nodes: &[&Node]) -> bool {
    let mut places = HashSet::default();
    let is_own = |node: &&'_ Node| node.place.document == root.place.document;
    root.place.pointer.is_empty()
        && nodes
            .iter()
            .all(|node| is_own(node) && places.insert(&node.place))
}

fn from_text(root: &Node, reading: &Reading) -> Option<Validator> {
    let mut options = options().with_draft(draft(root.draft));
    if let Some(formats) = reading.formats {
        options = options.should_validate_formats(formats == Formats::Assert);
    }
    options
        .build(&as_document(&root.source.to_value()).into())
        .ok()
}

fn from_bundle(bundle: &Value, nodes: &[&Node]) -> Result<Validator, String> {
    // A bundle has a format only where it is asserted.
    let mut options = options().should_validate_formats(true);
    // It names each format as it was written, also where 2020-12 means another or none by that name.
    for node in nodes {
        if let Some((format, position)) = node.format.as_ref().zip(position(node))
            && !format.is_standard()
        {
            options = options.with_format(format.name.clone(), FORMATS[position].check);
        }
    }
    options
        .build(&bundle.into())
        .map_err(|error| error.to_string())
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
        _ => jsonschema::Draft::Draft202012,
    }
}
