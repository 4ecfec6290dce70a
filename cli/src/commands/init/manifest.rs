//! Edits Cargo.toml, keeping its layout and comments.

use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, InlineTable, Item, Value};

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
    fn dependency(&self, member: &str, folder: &Path) -> Result<Value, Failure> {
        let from = |key, place: &str| Ok(InlineTable::from_iter([(key, place)]).into());
        let from_checkout =
            |checkout: &Path| from("path", &seen_from(folder, &checkout.join(member))?);
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR"));
        match (&self.git, &self.path, built_in.parent()) {
            (Some(url), ..) => from("git", url),
            (_, Some(checkout), _) => from_checkout(checkout),
            // A package from a registry is unpacked under its name and version.
            _ if !built_in.ends_with("cli") => Ok(env!("CARGO_PKG_VERSION").into()),
            // Cargo marks its own short-lived checkouts.
            (.., Some(checkout)) if built_in.exists() && !checkout.join(".cargo-ok").exists() => {
                from_checkout(checkout)
            }
            _ => Err(Failure::new(
                "say where schemabind comes from, with `--git URL` or `--path DIR`",
            )),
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

    /// Adds the dependencies that are not there yet.
    pub fn depend(&mut self, origin: &Origin, on_generator: bool) -> Result<(), Failure> {
        self.add("dependencies", "schemabind", "runtime", origin)?;
        if on_generator {
            self.add(
                "build-dependencies",
                "schemabind-codegen",
                "codegen",
                origin,
            )?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        table: &str,
        name: &str,
        member: &str,
        origin: &Origin,
    ) -> Result<(), Failure> {
        if self.get(table, name).is_none() {
            let dependency =
                origin.dependency(member, self.file.parent().unwrap_or(Path::new("")))?;
            let entries = self
                .document
                .entry(table)
                .or_insert_with(toml_edit::table)
                .as_table_like_mut();
            let no_table = || {
                Failure::new(format!(
                    "`{table}` in {} is not a table",
                    self.file.display()
                ))
            };
            entries
                .ok_or_else(no_table)?
                .insert(name, dependency.into());
        }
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
