//! Finds and loads the documents that references name.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dialect::{self, Dialect};
use super::index::{Index, ResourceId};
use super::uri;
use crate::graph::{DocumentId, Place};
use crate::input::Input;
use crate::load::{self, Files, Json};
use crate::maps::HashMap;
use crate::report::{Diagnostic, Report, Span};

const MAX_FILES: usize = 10_000;

pub(super) struct Document {
    pub name: String,
    pub root: Arc<Json>,
    path: Option<PathBuf>,
    /// The URI under which it was first asked for.
    uri: String,
    /// The places that its rules file names.
    pub ruled: Vec<(String, Span)>,
}

pub(super) struct Library<'a> {
    pub input: &'a Input,
    files: &'a dyn Files,
    pub report: &'a mut Report,
    pub documents: Vec<Document>,
    pub index: Index,
    by_file: HashMap<String, DocumentId>,
    /// Metaschemas being loaded; one may name itself.
    opening: Vec<String>,
}

impl<'a> Library<'a> {
    pub fn new(input: &'a Input, files: &'a dyn Files, report: &'a mut Report) -> Self {
        Self {
            input,
            files,
            report,
            documents: Vec::new(),
            index: Index::default(),
            by_file: HashMap::default(),
            opening: Vec::new(),
        }
    }

    pub fn open_root(
        &mut self,
        path: &Path,
        named_at: Option<Span>,
    ) -> Result<DocumentId, Diagnostic> {
        let dialect = Dialect::of(self.input.draft.unwrap_or_default());
        self.open(path, &uri::from_path(path), dialect, None)?
            .ok_or_else(|| {
                Diagnostic::error(
                    named_at,
                    format!("cannot read {}: there is no such file", path.display()),
                )
            })
    }

    /// The place that `reference`, written at `span` in the resource `from`, leads to, and its fragment.
    pub fn follow(
        &mut self,
        from: ResourceId,
        reference: &str,
        span: Span,
    ) -> Result<(Place, String), Diagnostic> {
        let (address, fragment) =
            uri::resolve(&self.index[from].uri, reference).map_err(|error| {
                Diagnostic::error(span, format!("this is not a valid reference: {error}"))
            })?;
        let resource = match reference.starts_with('#') {
            true => from,
            false => self.retrieve(
                &address,
                self.index[from].place.document,
                self.index[from].dialect,
                span,
            )?,
        };
        let resource = &self.index[resource];
        let document = resource.place.document;
        let nowhere =
            || Diagnostic::error(span, format!("the reference `{reference}` leads nowhere"));
        if !fragment.is_empty() && !fragment.starts_with('/') {
            let known = resource.anchors.keys().map(String::as_str);
            let pointer = resource
                .anchors
                .get(&fragment)
                .ok_or_else(|| nowhere().suggest(&fragment, known))?;
            return Ok((
                Place {
                    document,
                    pointer: pointer.clone(),
                },
                fragment,
            ));
        }
        let (mut json, mut pointer) = (&self.documents[document.0].root, String::new());
        for segment in
            load::pointer_segments(&[&resource.place.pointer, fragment.as_str()].concat())
        {
            let known = json
                .as_object()
                .into_iter()
                .flat_map(|members| members.keys().map(String::as_str));
            json = json
                .child(&segment)
                .ok_or_else(|| nowhere().suggest(&segment, known))?;
            pointer = load::pointer_to(&pointer, &segment);
        }
        Ok((Place { document, pointer }, fragment))
    }

    fn retrieve(
        &mut self,
        address: &str,
        from: DocumentId,
        dialect: Dialect,
        span: Span,
    ) -> Result<ResourceId, Diagnostic> {
        if let Some(resource) = self.index.named(address) {
            return Ok(resource);
        }
        if let Some(metaschema) = dialect::metaschema(address) {
            let root = load::parse_text(
                address.to_owned(),
                None,
                sorted_text(metaschema),
                self.report,
            )?;
            let name = address.to_owned();
            let document = self.add(
                Document {
                    name,
                    root,
                    path: None,
                    uri: address.to_owned(),
                    ruled: Vec::new(),
                },
                dialect,
            );
            return Ok(self.index.alias(address, document));
        }
        let candidates = self.candidates(address, from);
        for path in &candidates {
            if let Some(document) = self.open(path, address, dialect, Some(span))? {
                return Ok(self.index.alias(address, document));
            }
        }
        Err(match (address.starts_with("file:"), candidates.first()) {
            (true, Some(path)) => {
                Diagnostic::error(span, format!("there is no file {}", path.display()))
            }
            (_, tried) => {
                let tried = tried
                    .map(|path| format!(" (there is no file {})", path.display()))
                    .unwrap_or_default();
                let folder = uri::folder(address);
                Diagnostic::error(span, format!("cannot find `{address}`{tried}")).help(format!(
                    "the network is never used: save the file in a folder DIR and pass `--map {folder}=DIR`, \
                     or put `\"{folder}\" = \"DIR\"` under `[map]` in schemabind.toml"
                ))
            }
        })
    }

    /// The files that may hold `address`: under a mapping, or else relative to the referring file.
    fn candidates(&self, address: &str, from: DocumentId) -> Vec<PathBuf> {
        let mapped = self.input.map.iter().rev().filter_map(|(prefix, folder)| {
            let rest = uri::decode(address.strip_prefix(prefix)?.trim_start_matches('/'));
            Some(if rest.is_empty() {
                folder.clone()
            } else {
                folder.join(rest)
            })
        });
        let referrer = &self.documents[from.0];
        let relative = referrer.path.iter().flat_map(|path| {
            let id = self.index.root_uri(from).unwrap_or(&referrer.uri);
            [id, &uri::from_path(path)].map(|known| uri::beside(known, path, address))
        });
        let exact: Vec<_> = mapped.chain(relative.flatten()).collect();
        let with_extension = exact.iter().map(|path| path.with_added_extension("json"));
        exact.iter().cloned().chain(with_extension).collect()
    }

    /// `None` if there is no such file.
    fn open(
        &mut self,
        path: &Path,
        address: &str,
        dialect: Dialect,
        wanted_at: Option<Span>,
    ) -> Result<Option<DocumentId>, Diagnostic> {
        let file = uri::from_path(path);
        if let Some(document) = self.by_file.get(&file) {
            return Ok(Some(*document));
        }
        let Some(mut root) = self.read(path, wanted_at)? else {
            return Ok(None);
        };
        // Links between folders can give a few files any number of paths.
        if self.by_file.len() >= MAX_FILES {
            let refusal = Diagnostic::error(
                None,
                format!("the schemas refer to more than {MAX_FILES} files"),
            );
            self.report.push(refusal.clone());
            return Err(refusal);
        }
        let rules_path = load::rules_path(path);
        let ruled = match self.read(&rules_path, wanted_at)? {
            Some(rules) => load::graft_rules(&mut root, &rules, self.report),
            None => {
                self.report.absent_files.push(rules_path);
                Vec::new()
            }
        };
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        self.by_file.insert(file, DocumentId(self.documents.len()));
        Ok(Some(self.add(
            Document {
                name,
                root,
                path: Some(path.to_owned()),
                uri: address.to_owned(),
                ruled,
            },
            dialect,
        )))
    }

    fn read(
        &mut self,
        path: &Path,
        wanted_at: Option<Span>,
    ) -> Result<Option<Arc<Json>>, Diagnostic> {
        // The user may name a pipe, but a schema may not.
        if wanted_at.is_some() && self.files.is_special(path) {
            return Err(Diagnostic::error(
                wanted_at,
                format!("{} is not a regular file", path.display()),
            ));
        }
        match self.files.read(path) {
            Ok(bytes) => load::parse_file(path, bytes, wanted_at, self.report).map(Some),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) if error.kind() == ErrorKind::IsADirectory && wanted_at.is_some() => {
                Ok(None)
            }
            Err(error) => Err(Diagnostic::error(
                wanted_at,
                format!("cannot read {}: {error}", path.display()),
            )),
        }
    }

    fn add(&mut self, document: Document, dialect: Dialect) -> DocumentId {
        let (id, root, address) = (
            DocumentId(self.documents.len()),
            document.root.clone(),
            document.uri.clone(),
        );
        self.documents.push(document);
        self.opening.push(address.clone());
        self.index_document(id, &root, &address, dialect);
        self.opening.pop();
        id
    }

    /// The dialect that the `$schema` of `schema` names, or else `inherited`.
    pub(super) fn dialect_of(
        &mut self,
        schema: &Json,
        document: DocumentId,
        inherited: Dialect,
    ) -> Dialect {
        let Some((named, span)) = schema
            .get("$schema")
            .and_then(|json| Some((json.as_str()?, json.span)))
        else {
            return inherited;
        };
        if let Some(dialect) = Dialect::standard(named, inherited.draft) {
            return dialect;
        }
        match self.custom_dialect(named, document, inherited, span) {
            Ok(dialect) => return dialect,
            Err(_) if self.input.draft.is_some() => self.report.push(Diagnostic::warning(
                span,
                "this metaschema is unknown, so the draft from the settings applies",
            )),
            Err(diagnostic) => self.report.push(diagnostic),
        }
        inherited
    }

    fn custom_dialect(
        &mut self,
        named: &str,
        document: DocumentId,
        inherited: Dialect,
        span: Span,
    ) -> Result<Dialect, Diagnostic> {
        let unknown = || {
            Diagnostic::error(span, format!("`{named}` is not draft 4, 6, 7, 2019-09 or 2020-12, nor a metaschema that can be found"))
                .help("name the draft to read it as with `--draft`, or map the metaschema to a file with `--map`")
        };
        let (address, _) =
            uri::resolve(&self.documents[document.0].uri, named).map_err(|_| unknown())?;
        if self.opening.contains(&address) {
            return Ok(inherited);
        }
        let resource = self
            .retrieve(&address, document, inherited, span)
            .map_err(|_| unknown())?;
        let resource = &self.index[resource];
        let metaschema = self.documents[resource.place.document.0]
            .root
            .at(&resource.place.pointer)
            .ok_or_else(unknown)?;
        resource
            .dialect
            .defined_by(metaschema)
            .map_err(|vocabulary| {
                Diagnostic::error(
                    span,
                    format!("this metaschema requires the unknown vocabulary `{vocabulary}`"),
                )
            })
    }
}

/// The same text whether or not another crate has turned on serde_json's `preserve_order`.
fn sorted_text(value: &serde_json::Value) -> String {
    let mut value = value.clone();
    value.sort_all_objects();
    format!("{value:#}")
}
