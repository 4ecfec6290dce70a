//! How a command ends.

use std::process::ExitCode;

use schemabind_model::report::{Diagnostic, Report};

use crate::terminal;

/// What a command found, if it could run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Fine = 0,
    Findings = 1,
    // The exit code 2 is that of a `Failure`.
    OnlyUndecided = 3,
}

/// Why a command could not run.
#[derive(Debug)]
pub struct Failure(Box<Report>);

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Diagnostic::error(None, message).into()
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self(Box::new(report))
    }
}

impl From<schemabind_codegen::Error> for Failure {
    fn from(error: schemabind_codegen::Error) -> Self {
        error.into_report().into()
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::new(error.to_string())
    }
}

/// For a diagnostic without a span; one that has a span needs its report.
impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut report = Report::default();
        report.push(diagnostic);
        report.into()
    }
}

pub fn exit_code(ended: Result<Outcome, Failure>) -> ExitCode {
    match ended {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(Failure(report)) => {
            terminal::show(&report);
            ExitCode::from(2)
        }
    }
}
