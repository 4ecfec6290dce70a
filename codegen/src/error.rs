//! Why nothing was generated.

use std::fmt;

use schemabind_model::report::{Diagnostic, Report};

/// Why the generator gave no output. It shows each cause with its source line.
pub struct Error(Box<Report>);

impl Error {
    /// The errors and warnings, with the sources that they point into.
    pub fn report(&self) -> &Report {
        &self.0
    }

    /// The same as [`Self::report`], by value.
    pub fn into_report(self) -> Report {
        *self.0
    }
}

impl From<Report> for Error {
    fn from(report: Report) -> Self {
        Self(Box::new(report))
    }
}

/// For a diagnostic without a span; one that has a span needs its report.
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut report = Report::default();
        report.push(diagnostic);
        report.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.render(false).trim_end())
    }
}

/// The same as `Display`, since this is what `unwrap` and a failed `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
