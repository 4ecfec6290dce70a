//! Reads a schema file with the settings of the project that lists it.

use std::path::Path;

use schemabind_codegen::{Error, Generator};
use schemabind_model::load::Disk;

use super::{Module, Schema};

impl Schema {
    /// Reads a schema file and its rules file. If a `schemabind.toml` in a folder above lists the
    /// file, its settings apply.
    ///
    /// # Errors
    ///
    /// The schema, a file that it refers to, or the settings cannot be read or are malformed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        match Self::in_project(path)? {
            Some(schema) => Ok(schema),
            None => Self::load(&Generator::for_schema(path), &Disk),
        }
    }

    /// The modules that the nearest project makes of `file`, if there are any.
    fn in_project(file: &Path) -> Result<Option<Self>, Error> {
        let Some(settings) = Generator::settings_above(file) else {
            return Ok(None);
        };
        let project = Generator::for_project(settings)?;
        let Some(&(name, listed, _)) = project.listings(file).first() else {
            return Ok(None);
        };
        let mut schema = Self::load(&project, &Disk)?;
        let mut modules = std::mem::take(&mut schema.modules);
        // Only a folder needs the file to tell its modules apart.
        modules.retain(|it| it.name == name && (listed.is_file() || schema.is_read_from(it, file)));
        Ok((!modules.is_empty()).then_some(Self { modules, ..schema }))
    }

    fn is_read_from(&self, module: &Module, file: &Path) -> bool {
        let first = self.graph.roots[module.root].entries().next();
        let source = first.map(|id| self.report.source(self.graph[id].source.span.source));
        let path = source.and_then(|source| dunce::canonicalize(source.path.as_ref()?).ok());
        path.is_some() && path == dunce::canonicalize(file).ok()
    }
}
