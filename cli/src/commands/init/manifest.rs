//! Edits Cargo.toml, keeping its layout and comments.

use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, InlineTable, Item};

use super::{failed, seen_from};
use crate::outcome::Failure;

/// Where the crate gets schemabind from.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Origin {
    /// Depend on the schemabind in this git repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Depend on the schemabind checkout in this folder [default: the one this command was built in]
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

impl Origin {
    /// The dependency on the crate that a checkout has in `member`, for a manifest in `folder`.
    fn dependency(&self, member: &str, folder: &Path) -> Result<InlineTable, Failure> {
        // `cargo package` refuses a dependency without a version, wherever it comes from.
        let mut dependency = InlineTable::from_iter([("version", env!("CARGO_PKG_VERSION"))]);
        if let Some(url) = &self.git {
            dependency.insert("git", url.into());
        } else if let Some(checkout) = self.checkout()? {
            dependency.insert("path", seen_from(folder, &checkout.join(member))?.into());
        }
        Ok(dependency)
    }

    /// The checkout that was named or that the command was built in, or none for a registry.
    fn checkout(&self) -> Result<Option<&Path>, Failure> {
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR"));
        // A package from a registry is unpacked under its name and version.
        if self.path.is_some() || !built_in.ends_with("cli") {
            return Ok(self.path.as_deref());
        }
        // Cargo marks its own short-lived checkouts.
        let lasts = |checkout: &&Path| built_in.exists() && !checkout.join(".cargo-ok").exists();
        let checkout = built_in.parent().filter(lasts).ok_or_else(|| {
            Failure::new("say where schemabind comes from, with `--git URL` or `--path DIR`")
        })?;
        Ok(Some(checkout))
    }
}

/// A crate of schemabind that the user's crate needs.
pub struct Dependency<'a> {
    table: &'a str,
    name: &'a str,
    /// Its folder in a checkout.
    member: &'a str,
    features: &'a [&'a str],
}

impl<'a> Dependency<'a> {
    pub const GENERATOR: Self = Self {
        table: "build-dependencies",
        name: "schemabind-codegen",
        member: "codegen",
        features: &[],
    };

    pub fn runtime(features: &'a [&'a str]) -> Self {
        Self {
            table: "dependencies",
            name: "schemabind",
            member: "runtime",
            features,
        }
    }
}

pub struct Manifest {
    file: PathBuf,
    document: DocumentMut,
    crlf: bool,
}

impl Manifest {
    pub fn read(file: &Path) -> Result<Self, Failure> {
        let text = fs::read_to_string(file).map_err(failed("read", file))?;
        let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
            Failure::new(format!(
                "{} is not TOML: {}",
                file.display(),
                error.message()
            ))
        })?;
        if !document.contains_key("package") {
            let message = format!(
                "{} has no package; run this in one of the workspace's crates",
                file.display()
            );
            return Err(Failure::new(message));
        }
        Ok(Self {
            file: file.to_owned(),
            document,
            crlf: text.contains("\r\n"),
        })
    }

    /// The value of `key` in the table `table`.
    pub fn get(&self, table: &str, key: &str) -> Option<&Item> {
        self.document.get(table)?.get(key)
    }

    /// Adds a dependency, unless the crate has it already.
    pub fn add(&mut self, dependency: Dependency, origin: &Origin) -> Result<(), Failure> {
        let Dependency { table, name, .. } = dependency;
        if self.get(table, name).is_some() {
            return Ok(());
        }
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let mut entry = origin.dependency(dependency.member, folder)?;
        if !dependency.features.is_empty() {
            let features = Array::from_iter(dependency.features.iter().copied());
            entry.insert("features", features.into());
        }
        let entries = self.document.entry(table).or_insert_with(toml_edit::table);
        let entries = entries.as_table_like_mut().ok_or_else(|| {
            let file = self.file.display();
            Failure::new(format!("`{table}` in {file} is not a table"))
        })?;
        entries.insert(name, toml_edit::value(entry));
        Ok(())
    }

    pub fn text(&self) -> String {
        let text = self.document.to_string().replace("\r\n", "\n");
        if self.crlf {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }
}
