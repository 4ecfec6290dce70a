//! Works out the dialect that a `$schema` names.

use super::loader::File;
use super::registry::{Referrer, Registry};
use super::uri;
use crate::dialect::{Dialect, Flavor};
use crate::load::Json;
use crate::report::Diagnostic;

/// Each metaschema in a chain of them is opened inside the one before, which costs stack.
const MAX_METASCHEMAS: usize = 32;

impl Registry<'_, '_> {
    /// The dialect of a whole file, which takes that of `referrer` unless it names its own.
    pub(super) fn dialect_of_file(&mut self, file: &File, referrer: Referrer) -> Dialect {
        let Some(outline) = &file.outline else {
            return match file.tree.get("$schema") {
                Some(named) => self.dialect_named(named, referrer),
                None => referrer.dialect,
            };
        };
        let dialect = outline.dialect;
        let named = outline.metaschema.as_ref();
        let named = named.map(|named| {
            self.dialect_named(
                named,
                Referrer {
                    dialect,
                    ..referrer
                },
            )
        });
        named.map_or(dialect, |named| named.within(dialect.flavor))
    }

    /// The dialect of the metaschema at the URI `named`. If that is unknown, the one of `referrer`.
    pub(super) fn dialect_named(&mut self, named: &Json, referrer: Referrer) -> Dialect {
        let inherited = referrer.dialect;
        let Some(uri) = named.as_str() else {
            return inherited;
        };
        if let Some(dialect) = Dialect::standard(uri, inherited.draft) {
            return dialect;
        }
        if self.opening.contains(&referrer.file) {
            return inherited;
        }
        if self.opening.len() >= MAX_METASCHEMAS {
            let message = format!("more than {MAX_METASCHEMAS} metaschemas each name the next");
            self.diagnostics
                .push(Diagnostic::error(named.span, message));
            return inherited;
        }
        self.opening.push(referrer.file);
        let custom = self.custom_dialect(
            uri,
            Referrer {
                span: named.span,
                ..referrer
            },
        );
        self.opening.pop();
        custom.unwrap_or_else(|error| {
            self.diagnostics.push(if self.reading.draft.is_some() {
                let message = "this metaschema is unknown, so the draft from the settings applies";
                Diagnostic::warning(named.span, message)
            } else {
                error
            });
            match self.reading.draft {
                Some(draft) if inherited.flavor != Flavor::Plain => Dialect::of(draft),
                _ => inherited,
            }
        })
    }

    fn custom_dialect(&mut self, named: &str, referrer: Referrer) -> Result<Dialect, Diagnostic> {
        let unknown = || {
            let message = format!(
                "`{named}` is not draft 4, 6, 7, 2019-09 or 2020-12, nor a metaschema that can be found"
            );
            Diagnostic::error(referrer.span, message)
                .help("name the draft to read it as with `--draft`, or map the metaschema to a file with `--map`")
        };
        let (address, _) = uri::resolve(referrer.base, named).map_err(|_| unknown())?;
        // A metaschema may be its own, under the identifier that it has not been given yet.
        let own_id = self.loader[referrer.file]
            .tree
            .get("$id")
            .and_then(|id| id.as_str());
        if own_id.is_some_and(|id| id.trim_end_matches('#') == address) {
            return Ok(referrer.dialect);
        }
        let resource = self.search(&address, referrer).map_err(|_| unknown())?;
        let place = &self.index[resource].place;
        let metaschema = self.json(place).ok_or_else(unknown)?;
        self.index
            .dialect_at(place)
            .defined_by(metaschema)
            .map_err(|vocabulary| {
                let message =
                    format!("this metaschema requires the unknown vocabulary `{vocabulary}`");
                Diagnostic::error(referrer.span, message)
            })
    }
}
