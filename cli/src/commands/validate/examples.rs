//! `schemabind validate --examples`

use schemabind_analysis::Schema;
use schemabind_analysis::interpreter::Examples;
use schemabind_model::report::{Diagnostic, Severity};

use super::excerpt::Source;
use super::output::{Printer, Rendered, ReportFormat};
use super::summary::counted;
use crate::outcome::{Failure, Outcome};
use crate::terminal::{self, Progress};

pub fn run(schema: &Schema, format: ReportFormat) -> Result<Outcome, Failure> {
    let Examples { count, refused } = Examples::of(schema).map_err(Failure::new)?;
    if count == 0 {
        let error = Diagnostic::error(None, "found no example to validate");
        return Err(error
            .help("they stand under `example` and `examples`")
            .into());
    }
    let mut rendered = Rendered::new(format);
    for of_file in refused.chunk_by(|a, b| a.span.source == b.span.source) {
        let text = &schema.report().source(of_file[0].span.source).text;
        let mut source = Source::new(text.as_bytes(), 1);
        for example in of_file {
            for violation in &example.violations {
                rendered.violation(&example.file, violation, Severity::Error, Some(&mut source));
            }
        }
    }
    let mut printer = Printer::new(format);
    printer.print(rendered, &Progress::new("Validating", 1))?;
    printer.finish()?;
    terminal::status(
        "Validated",
        format!("{}: {} invalid", counted(count, "example"), refused.len()),
    );
    Ok(if refused.is_empty() {
        Outcome::Fine
    } else {
        Outcome::Findings
    })
}
