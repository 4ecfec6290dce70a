//! The project as it was at a git revision.

use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use schemabind_codegen::Generator;
use schemabind_model::load::{Disk, Files};
use schemabind_model::report::{Diagnostic, Report};
use schemabind_testkit::Schema;

use crate::outcome::Failure;
use crate::terminal;

/// The files of one commit. Those outside the repository come from the disk.
struct Revision {
    top: PathBuf,
    commit: String,
}

/// The schemas that `project`, whose settings are in `file`, had at the revision `name`, if it had any.
pub fn schemas_at(
    name: &str,
    file: &Path,
    mut project: Generator,
) -> Result<Option<Schema>, Failure> {
    let revision = Revision::open(name, file)?;
    let exists = |path: &Path| {
        !revision
            .read(path)
            .is_err_and(|it| it.kind() == ErrorKind::NotFound)
    };
    let back_then = |mut report: Report| {
        let message = format!("the project cannot be read as it was at `{name}`");
        report.push(Diagnostic::error(None, message));
        Failure::from(report)
    };
    if exists(file) {
        let earlier = Generator::for_project_in(file, &revision);
        project = earlier.map_err(|error| back_then(error.into_report()))?;
    } else {
        // The schemas may be older than the settings file.
        project.retain_schemas(exists);
    }
    if project.modules().len() == 0 {
        terminal::status(
            "Skipped",
            format!("none of the schemas existed at `{name}`"),
        );
        return Ok(None);
    }
    let schemas = Schema::load(&project, &revision);
    schemas
        .map(Some)
        .map_err(|error| back_then(error.into_report()))
}

impl Revision {
    fn open(name: &str, inside: &Path) -> Result<Self, Failure> {
        let failed = |error| Failure::new(format!("cannot read the revision `{name}`: {error}"));
        let file = located(inside).map_err(failed)?;
        let line = |arguments: &[&str]| {
            let output = git(file.parent().unwrap_or(&file), arguments, "")?;
            Ok(String::from_utf8_lossy(&output)
                .trim_end_matches('\n')
                .to_owned())
        };
        let top = line(&["rev-parse", "--show-toplevel"]).and_then(std::fs::canonicalize);
        let top = top.map_err(failed)?;
        let commit = line(&[
            "rev-parse",
            "--verify",
            "--end-of-options",
            &format!("{name}^{{commit}}"),
        ]);
        let commit = commit.map_err(|_| {
            Diagnostic::error(None, format!("git knows no revision `{name}` in {}", top.display()))
                .help("a shallow checkout lacks other branches: fetch it, or set `fetch-depth: 0` in GitHub Actions")
        })?;
        Ok(Self { top, commit })
    }
}

impl Files for Revision {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let located = located(path)?;
        let Ok(inside) = located.strip_prefix(&self.top) else {
            return Disk.read(path);
        };
        let segments: Vec<_> = inside
            .iter()
            .map(|segment| segment.to_string_lossy())
            .collect();
        let request = format!("{}:{}\n", self.commit, segments.join("/"));
        let batch = ["cat-file", "--batch=%(objecttype)", "--follow-symlinks"];
        let answer = git(&self.top, &batch, &request)?;
        let content = answer
            .strip_prefix(b"blob\n")
            .and_then(|rest| rest.strip_suffix(b"\n"));
        Ok(content.ok_or(ErrorKind::NotFound)?.to_vec())
    }
}

/// An absolute path without `..`, whose folders are free of links as far as they exist today.
fn located(path: &Path) -> io::Result<PathBuf> {
    let mut located = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        located = located.canonicalize().unwrap_or(located);
        match component {
            Component::ParentDir => drop(located.pop()),
            _ => located.push(component),
        }
    }
    Ok(located)
}

fn git(folder: &Path, arguments: &[&str], input: &str) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.args(arguments).current_dir(folder);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child =
        (command.spawn()).map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    (child.stdin.take()).map_or(Ok(()), |mut stdin| stdin.write_all(input.as_bytes()))?;
    let output = child.wait_with_output()?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(io::Error::other(
            String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        )),
    }
}
