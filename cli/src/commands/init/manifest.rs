//! Edits Cargo.toml, keeping its layout and comments.

use std::path::{Path, PathBuf};

use schemabind_codegen::internal::Features;
use toml_edit::{Array, InlineTable, Item};

use super::seen_from;
use super::toml_file::TomlFile;
use crate::outcome::Failure;

/// Where the crate gets schemabind from.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Origin {
    /// Depend on the schemabind in this git repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Depend on the schemabind checkout in this folder [default: the one in use, or the one this command was built in]
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

impl Origin {
    /// The dependency on the crate that a checkout has in `member`, for a manifest in `folder` that
    /// may depend on the `runtime` already.
    fn dependency(
        &self,
        member: &str,
        folder: &Path,
        runtime: Option<&Item>,
    ) -> Result<InlineTable, Failure> {
        // Crates from two places would bring two runtimes, whose types do not mix.
        if self.git.is_none()
            && self.path.is_none()
            && let Some(dependency) = runtime.and_then(|runtime| beside(runtime, member))
        {
            return Ok(dependency);
        }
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
        let is_published =
            option_env!("SCHEMABIND_PUBLISHED").is_some() || !built_in.ends_with("cli");
        if self.path.is_some() || is_published {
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

/// The dependency on `member` from where the `runtime` comes from, if its entry says so.
fn beside(runtime: &Item, member: &str) -> Option<InlineTable> {
    if let Some(version) = runtime.as_str() {
        return Some(InlineTable::from_iter([("version", version)]));
    }
    let text_of = |key| Some((key, runtime.get(key)?.as_str()?));
    let keys = ["version", "registry", "git", "branch", "tag", "rev"];
    let mut dependency = InlineTable::from_iter(keys.into_iter().filter_map(text_of));
    if let Some((key, path)) = text_of("path") {
        let path = path.trim_end_matches(['/', '\\']);
        let checkout = path.strip_suffix(Dependency::RUNTIME.member)?;
        dependency.insert(key, format!("{checkout}{member}").into());
    }
    // An entry that is inherited from the workspace names no place.
    (!dependency.is_empty()).then_some(dependency)
}

/// A crate of schemabind that the user's crate may need.
#[derive(Clone, Copy)]
pub struct Dependency {
    table: &'static str,
    name: &'static str,
    /// Its folder in a checkout.
    member: &'static str,
}

impl Dependency {
    pub const RUNTIME: Self = Self::new("dependencies", "schemabind", "runtime");
    pub const HTTP: Self = Self::new("dependencies", "schemabind-http", "http");
    pub const GENERATOR: Self = Self::new("build-dependencies", "schemabind-codegen", "codegen");
    pub const MACROS: Self = Self::new("dependencies", "schemabind-macros", "macros");
    pub const TEST_KIT: Self = Self::new("dev-dependencies", "schemabind-testkit", "testkit");

    const fn new(table: &'static str, name: &'static str, member: &'static str) -> Self {
        Self {
            table,
            name,
            member,
        }
    }
}

pub struct Manifest {
    file: PathBuf,
    toml: TomlFile,
}

impl Manifest {
    pub fn read(file: &Path) -> Result<Self, Failure> {
        let toml = TomlFile::read(file)?;
        if !toml.document.contains_key("package") {
            let message = format!(
                "{} has no package; run this in one of the workspace's crates",
                file.display()
            );
            return Err(Failure::new(message));
        }
        Ok(Self {
            file: file.to_owned(),
            toml,
        })
    }

    /// The value of `key` in the table `table`.
    pub fn get(&self, table: &str, key: &str) -> Option<&Item> {
        self.toml.document.get(table)?.get(key)
    }

    /// The key under which the crate has a dependency, if it does.
    fn key_of(&self, dependency: Dependency) -> Option<String> {
        let mut entries = self
            .toml
            .document
            .get(dependency.table)?
            .as_table_like()?
            .iter();
        let (key, _) = entries.find(|(key, entry)| {
            entry.get("package").and_then(Item::as_str).unwrap_or(key) == dependency.name
        })?;
        Some(key.to_owned())
    }

    pub fn has(&self, dependency: Dependency) -> bool {
        self.key_of(dependency).is_some()
    }

    /// Makes sure that the crate has a dependency with these `features`. A new one gets no others,
    /// and an existing one loses none.
    pub fn add(
        &mut self,
        dependency: Dependency,
        features: &Features,
        origin: &Origin,
    ) -> Result<(), Failure> {
        let Dependency { table, name, .. } = dependency;
        let file = self.file.display().to_string();
        let malformed =
            |what: &str| Failure::new(format!("`{what}` in {file} is not as cargo expects it"));
        let key = self.key_of(dependency);
        let runtime = self.key_of(Dependency::RUNTIME);
        let runtime = runtime.and_then(|key| self.get(Dependency::RUNTIME.table, &key).cloned());
        let entries = self
            .toml
            .document
            .entry(table)
            .or_insert_with(toml_edit::table);
        let entries = entries
            .as_table_like_mut()
            .ok_or_else(|| malformed(table))?;
        if key.is_none() {
            let folder = self.file.parent().unwrap_or(Path::new(""));
            let mut entry = origin.dependency(dependency.member, folder, runtime.as_ref())?;
            entry.insert("default-features", false.into());
            entries.insert(name, toml_edit::value(entry));
        }
        let entry = entries.get_mut(key.as_deref().unwrap_or(name));
        entry
            .and_then(|entry| turn_on(entry, features))
            .ok_or_else(|| malformed(name))
    }

    pub fn text(&self) -> String {
        self.toml.text()
    }
}

/// Adds `features` to the `entry` of a dependency, unless that is malformed.
fn turn_on(entry: &mut Item, features: &Features) -> Option<()> {
    let listed = entry.get("features").and_then(Item::as_array);
    let is_listed =
        |name: &str| listed.is_some_and(|all| all.iter().any(|it| it.as_str() == Some(name)));
    let missing: Vec<_> = features.iter().filter(|name| !is_listed(name)).collect();
    if missing.is_empty() {
        return Some(());
    }
    if let Some(version) = entry.as_value().filter(|it| it.is_str()) {
        let mut table = InlineTable::from_iter([("version", version.as_str()?)]);
        // A comment after the version stays at the end of the line.
        *table.decor_mut() = version.decor().clone();
        *entry = toml_edit::value(table);
    }
    let listed = entry.as_table_like_mut()?.entry("features");
    let listed = listed
        .or_insert(toml_edit::value(Array::new()))
        .as_array_mut()?;
    missing.into_iter().for_each(|name| listed.push(*name));
    if let Some(table) = entry.as_inline_table_mut() {
        table.fmt();
    }
    Some(())
}
