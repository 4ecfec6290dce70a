//! The stages, one after the other.

use schemabind_model::facts::{Facts, warn_of_unsatisfiable};
use schemabind_model::load::Files;
use schemabind_model::report::{Diagnostic, Report};
use schemabind_model::resolve::resolve;

#[cfg(feature = "typify")]
use crate::bridge::add_typify_modules;
use crate::emit::{Api, Emitter, Functions};
use crate::output::OutputFile;
use crate::settings::{Layout, Settings, warn_of_idle_settings};
use crate::shape::shape;
use crate::words::{MAX_WORDS, Words};

/// The stages recurse as deep as the limits on schemas allow. Only the pages that they touch cost memory.
const STACK_BYTES: usize = 256 << 20;

/// The generated files, or `None` if `report` has errors. It reads only through `files` and writes nothing.
pub(crate) fn files(
    settings: &Settings,
    files: &dyn Files,
    report: &mut Report,
) -> Option<Vec<OutputFile>> {
    let (files, errors) = run(settings, files, report, |emitter, words| {
        emit_files(emitter, settings, words)
    })?;
    errors.into_iter().for_each(|error| report.push(error));
    (!report.has_errors()).then_some(files)
}

/// The public interface of the code that [`files`] would generate. `None` if `report` has errors.
pub(crate) fn api(settings: &Settings, files: &dyn Files, report: &mut Report) -> Option<Api> {
    run(settings, files, report, |emitter, _| emitter.api())
}

/// Runs `work` on a stack that is large enough for any schema within the limits.
///
/// # Errors
///
/// Fails if no thread can be started.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)?;
        Ok(thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The files, and the errors that came up while they were written.
fn emit_files(
    emitter: &Emitter,
    settings: &Settings,
    words: &mut Words,
) -> (Vec<OutputFile>, Vec<Diagnostic>) {
    match emitter.files(settings, words) {
        Ok(mut files) => {
            let errors = add_typify_modules(emitter, settings, &mut files);
            (files, errors)
        }
        Err(cause) => {
            let message = format!("the generated code is not valid Rust: {cause}");
            (Vec::new(), vec![Diagnostic::error(None, message)])
        }
    }
}

/// Runs [`stages`] on a large stack.
fn run<T: Send>(
    settings: &Settings,
    files: &dyn Files,
    report: &mut Report,
    emit: impl FnOnce(&Emitter, &mut Words) -> T + Send,
) -> Option<T> {
    on_large_stack(|| stages(settings, files, report, emit)).unwrap_or_else(|cause| {
        let message = format!("cannot start a thread: {cause}");
        report.push(Diagnostic::error(None, message));
        None
    })
}

/// From the files to the graph, to the Rust types, and to what `emit` makes of those.
fn stages<T>(
    settings: &Settings,
    files: &dyn Files,
    report: &mut Report,
    emit: impl FnOnce(&Emitter, &mut Words) -> T,
) -> Option<T> {
    let graph = resolve(&settings.input(), files, report)?;
    warn_of_idle_settings(&graph, settings, report);
    let types = shape(&graph, settings, report);
    let facts = Facts::new(&graph, |id| types.conversions.contains_key(&id));
    warn_of_unsatisfiable(&facts, report);
    let functions = Functions::new(&graph, settings, report);
    if report.has_errors() {
        return None;
    }
    let is_single_file = settings.layout == Layout::SingleFile;
    let emitter = Emitter::new(&facts, &types, &functions, is_single_file);
    let mut words = Words::default();
    let output = emit(&emitter, &mut words);
    if words.count() > MAX_WORDS {
        let message = format!(
            "the schemas have more than {MAX_WORDS} different property names and enum strings"
        );
        report.push(Diagnostic::error(None, message).help("generate them in separate projects"));
        return None;
    }
    Some(output)
}

/// Without the bridge, a schema that asks for typify's types is an error.
#[cfg(not(feature = "typify"))]
fn add_typify_modules(
    _: &Emitter,
    settings: &Settings,
    _: &mut Vec<OutputFile>,
) -> Vec<Diagnostic> {
    let refusal = |schema: &crate::settings::SchemaSettings| {
        schemabind_model::feature::missing_feature("typify", "the setting `typify`", schema.span)
    };
    let mut schemas = settings.schemas.iter();
    Vec::from_iter(schemas.find(|schema| schema.options.typify).map(refusal))
}
