//! From schema files in any dialect to one [`Graph`].
//!
//! What a schema means depends on its own files and settings alone. So schemas are read apart,
//! unless reading them together is known to give the same, and `share` then joins the
//! definitions that came out equal.

mod batch;
mod builder;
mod cycles;
mod examples;
mod folders;
mod idioms;
mod index;
mod keywords;
mod limits;
mod loader;
mod metaschemas;
mod orphans;
mod registry;
mod roots;
mod share;
mod uri;

use batch::{Batch, Batches, Loaded};
use loader::Loader;

use crate::graph::Graph;
use crate::input::{Defaults, Input};
use crate::load::Files;
use crate::maps::IndexMap;
use crate::report::{Diagnostic, Report};
use crate::{passes, rules};

/// Loads the schemas of `input` with all that they refer to. `None` if `report` has errors.
pub fn resolve(input: &Input, files: &dyn Files, report: &mut Report) -> Option<Graph> {
    let listed = folders::list(input, files, report);
    let mut loader = Loader::new(files, report);
    let mut loaded = Vec::new();
    for listed in listed {
        let outcome = loader.load_listed(&listed.path, &listed.settings.reading.overlays);
        // A folder of CRDs often has other manifests, such as a policy or a kustomization.
        if !listed.module.is_empty() && loader.has_only_manifests(&listed.path, &outcome) {
            let message = format!("skipped {}, which holds no schema", listed.path.display());
            loader.report.push(Diagnostic::warning(None, message));
            continue;
        }
        match outcome {
            Ok(Some(file)) => loaded.push((listed, file)),
            Ok(None) => {
                let message = format!(
                    "cannot read {}: there is no such file",
                    listed.path.display()
                );
                loader
                    .report
                    .push(Diagnostic::error(listed.settings.span, message));
            }
            Err(diagnostic) => loader.report.push(diagnostic),
        }
    }

    let mut pending: Vec<_> = loaded.chunk_by(|a, b| go_together(a, b, &loader)).collect();
    pending.reverse();
    let mut batches = Batches {
        loader,
        patterns: IndexMap::default(),
        all: &loaded,
        all_parameters: input.all_parameters,
        neighbours: None,
    };
    let mut graph = Graph::default();
    let mut origins = Vec::new();
    // For each document, whether its defaults are filled in.
    let mut fills = Vec::new();
    while let Some(batch) = pending.pop() {
        if let Some(Batch { graph: part, files }) = batches.read(batch) {
            let reading = &batch[0].0.settings.reading;
            fills.extend(files.iter().map(|_| reading.defaults == Defaults::Fill));
            origins.extend(
                files
                    .into_iter()
                    .map(|file| (file, reading.share_group, reading.tolerant)),
            );
            graph.append(part);
        } else {
            let (first, second) = batch.split_at(batch.len() / 2);
            pending.extend([second, first]);
        }
    }
    graph.patterns = batches.patterns.into_values().collect();
    if report.has_errors() {
        return None;
    }
    orphans::warn_of_orphaned_rules(files, report);
    passes::fill_defaults(&mut graph, |node| fills[node.place.document.0]);
    share::join_equal_definitions(&mut graph, &origins);
    rules::attach(&mut graph, report);
    (!report.has_errors()).then_some(graph)
}

/// Whether two files may be read in one go. A folder of files that all refer to each other would
/// otherwise take quadratic time.
fn go_together((a, a_file): &Loaded, (b, b_file): &Loaded, loader: &Loader) -> bool {
    // A description adds children to the hierarchies of the files that it refers to.
    let are_plain = loader[*a_file].outline.is_none() && loader[*b_file].outline.is_none();
    let are_whole = a.settings.only.is_empty() && b.settings.only.is_empty();
    // An overlay changes only the file that it is given for, and not what others refer to.
    let are_unchanged = a.settings.reading.overlays.is_empty();
    are_plain && are_whole && are_unchanged && a.settings.reading == b.settings.reading
}
