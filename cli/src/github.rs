//! Annotations for GitHub Actions.

use std::fmt;

use schemabind_model::report::printable;

/// A workflow command that puts a message beside a line of a file.
pub struct Annotation<'a> {
    /// `error`, `warning` or `notice`.
    pub level: &'a str,
    pub file: &'a str,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub title: &'a str,
    /// It may have several lines, but must otherwise be printable.
    pub message: &'a str,
}

impl fmt::Display for Annotation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // These are the escapes that the runner undoes. `printable` has dealt with carriage returns.
        let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
        let property = |text: &str| {
            data(&printable(text))
                .replace(':', "%3A")
                .replace(',', "%2C")
        };
        write!(
            f,
            "::{} file={}",
            self.level,
            property(&from_workspace(self.file))
        )?;
        if let Some(line) = self.line {
            write!(f, ",line={line}")?;
        }
        if let Some(column) = self.column {
            write!(f, ",col={column}")?;
        }
        writeln!(f, ",title={}::{}", property(self.title), data(self.message))
    }
}

/// GitHub finds a file by its path from the root of the checkout.
fn from_workspace(file: &str) -> String {
    let relative = || {
        let workspace = dunce::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok()?;
        let file = dunce::canonicalize(file).ok()?;
        Some(
            file.strip_prefix(workspace)
                .ok()?
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/"),
        )
    };
    relative().unwrap_or_else(|| file.to_owned())
}
