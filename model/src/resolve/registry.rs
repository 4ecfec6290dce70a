//! Finds the document and the place that a reference leads to.
//!
//! A document is a file as one referrer sees it: under a base URI and in a dialect. A file that
//! leaves either to its referrers becomes several documents if they disagree.

use std::path::PathBuf;
use std::rc::Rc;

use schemabind_core::pointer::{pointer_segments, pointer_to};

use super::index::{Index, ResourceId};
use super::loader::{File, FileId, Loader, MAX_FILES};
use super::uri;
use crate::dialect::{Dialect, Flavor};
use crate::graph::{DocumentId, Place};
use crate::input::Reading;
use crate::load::Json;
use crate::maps::{HashMap, HashSet};
use crate::report::{Diagnostic, Span};

/// For each URI that a file in the settings claims, the files that claim it.
pub(super) type Neighbours = HashMap<String, Vec<FileId>>;

pub(super) struct Document {
    pub id: FileId,
    pub file: Rc<File>,
    /// The URI that its relative references start from.
    pub base: String,
    pub dialect: Dialect,
}

/// The documents that some schemas with the same settings reach.
pub(super) struct Registry<'a, 'l> {
    pub reading: &'a Reading,
    pub loader: &'a mut Loader<'l>,
    pub documents: Vec<Document>,
    pub index: Index,
    pub diagnostics: Vec<Diagnostic>,
    /// The document of the schema, if only one is being read.
    pub own: Option<DocumentId>,
    /// The last place to look. It stays empty until all else has been loaded.
    pub neighbours: Rc<Neighbours>,
    /// The files that the settings name.
    listed: HashSet<FileId>,
    /// Whether a reference has led to an identifier in a file that only some other reference has loaded.
    has_borrowed: bool,
    opened: HashMap<(FileId, String, Dialect), DocumentId>,
    retrieved: HashMap<(DocumentId, String, Dialect), ResourceId>,
    /// The files whose metaschema is being loaded; one may be its own.
    pub opening: Vec<FileId>,
}

/// Who asks for a URI.
#[derive(Clone, Copy)]
pub(super) struct Referrer<'r> {
    pub file: FileId,
    /// The base URI of its document.
    pub base: &'r str,
    pub dialect: Dialect,
    pub span: Span,
}

impl<'a, 'l> Registry<'a, 'l> {
    pub fn new(reading: &'a Reading, loader: &'a mut Loader<'l>) -> Self {
        Self {
            reading,
            loader,
            documents: Vec::new(),
            index: Index::default(),
            diagnostics: Vec::new(),
            own: None,
            neighbours: Rc::default(),
            listed: HashSet::default(),
            has_borrowed: false,
            opened: HashMap::default(),
            retrieved: HashMap::default(),
            opening: Vec::new(),
        }
    }

    pub fn json(&self, place: &Place) -> Option<&std::sync::Arc<Json>> {
        self.documents[place.document.0]
            .file
            .tree
            .at(&place.pointer)
    }

    /// The document of a file that the settings name.
    pub fn open_listed(&mut self, file: FileId) -> Result<DocumentId, Diagnostic> {
        let dialect = Dialect::of(self.reading.draft.unwrap_or_default());
        self.listed.insert(file);
        self.open(file, &self.own_address(file), dialect)
    }

    /// Whether the files of one schema may have decided where a reference of another leads.
    pub fn may_mix_schemas(&self) -> bool {
        self.index.has_rivals || self.has_borrowed
    }

    /// A second document that equals `document`, for a second root in it.
    pub fn duplicate(&mut self, document: DocumentId) -> DocumentId {
        let Document {
            id, base, dialect, ..
        } = &self.documents[document.0];
        self.add(*id, base.clone(), *dialect)
    }

    /// The place that `reference`, written at `span` within `from`, leads to, and its fragment.
    pub fn follow(
        &mut self,
        from: &Place,
        reference: &str,
        span: Span,
    ) -> Result<(Place, String), Diagnostic> {
        let here = self.index.enclosing(from);
        let (address, fragment) =
            uri::resolve(&self.index[here].uri, reference).map_err(|error| {
                Diagnostic::error(span, format!("this is not a valid reference: {error}"))
            })?;
        let is_local = reference.starts_with('#');
        let resource = if is_local {
            here
        } else {
            let found = self.retrieve(&address, from, span);
            found.map_err(|error| from_the_top(error, reference, &address, span))?
        };
        self.note_use(&address, &fragment, is_local);

        let mut found = self.locate(resource, &fragment, reference, span);
        if found.is_err() && is_local && self.index.dialect_at(from).flavor != Flavor::Plain {
            // Under an `$id` in a description, `#/components` still means the description's own.
            let whole = self.index.root_of(from.document);
            found = self.locate(whole, &fragment, reference, span).or(found);
        }
        if found.is_err() && fragment == "/" {
            let message = "`#/` is read as `#`, the whole schema";
            self.diagnostics
                .push(Diagnostic::style(span, message).help("drop the slash"));
            found = Ok(self.index[resource].place.clone());
        }
        Ok((found?, fragment))
    }

    /// The place that `fragment` names within a resource.
    fn locate(
        &self,
        resource: ResourceId,
        fragment: &str,
        reference: &str,
        span: Span,
    ) -> Result<Place, Diagnostic> {
        let resource = &self.index[resource];
        let document = resource.place.document;
        let nowhere =
            || Diagnostic::error(span, format!("the reference `{reference}` leads nowhere"));
        if !fragment.is_empty() && !fragment.starts_with('/') {
            let known = resource.anchors.keys().map(String::as_str);
            let anchor = resource.anchors.get(fragment);
            let pointer = anchor
                .ok_or_else(|| nowhere().suggest(fragment, known))?
                .clone();
            return Ok(Place { document, pointer });
        }
        let mut json = &self.documents[document.0].file.tree;
        let mut pointer = String::new();
        for segment in pointer_segments(&[&resource.place.pointer, fragment].concat()) {
            let known = json.entries().map(|(key, _)| key);
            json = json
                .child(&segment)
                .ok_or_else(|| nowhere().suggest(&segment, known))?;
            pointer = pointer_to(&pointer, &segment);
        }
        Ok(Place { document, pointer })
    }

    fn retrieve(
        &mut self,
        address: &str,
        from: &Place,
        span: Span,
    ) -> Result<ResourceId, Diagnostic> {
        if let Some(resource) = self.index.named_in(from.document, address) {
            return Ok(resource);
        }
        let dialect = self.index.dialect_at(from);
        let key = (from.document, address.to_owned(), dialect);
        if let Some(resource) = self.retrieved.get(&key) {
            return Ok(*resource);
        }
        let Document { id, base, .. } = &self.documents[from.document.0];
        let referrer = Referrer {
            file: *id,
            base: &base.clone(),
            dialect,
            span,
        };
        let resource = self.search(address, referrer)?;
        self.retrieved.insert(key, resource);
        Ok(resource)
    }

    /// Looks for `address` in other files, in an order that does not depend on what has been loaded
    /// so far: the schema's own file, the disk, and only then the identifiers of other files.
    /// The caller tries again after a failure, once more files are loaded.
    pub fn search(&mut self, address: &str, referrer: Referrer) -> Result<ResourceId, Diagnostic> {
        if let Some(resource) = self.own.and_then(|own| self.index.named_in(own, address)) {
            return self.as_seen_in(resource, address, referrer.dialect);
        }
        let candidates = self.candidates(address, referrer);
        let mut file = self.loader.metaschema(address, referrer.span)?;
        for path in &candidates {
            if file.is_none() {
                file = self.loader.load(path, Some(referrer.span))?;
            }
        }
        if let Some(file) = file {
            let document = self.open(file, address, referrer.dialect)?;
            let root = self.index.root_of(document);
            self.claim(address, root, referrer.span);
            return Ok(root);
        }
        if !self.index.claims.contains_key(address) {
            // If several claim it, they contest it here.
            for file in self.neighbours.clone().get(address).into_iter().flatten() {
                self.open(*file, &self.own_address(*file), referrer.dialect)?;
            }
        }
        let Some(&resource) = self.index.claims.get(address) else {
            return Err(not_found(address, candidates.first(), referrer.span));
        };
        let claimant = self.documents[self.index[resource].place.document.0].id;
        self.has_borrowed |= !self.listed.contains(&claimant);
        self.as_seen_in(resource, address, referrer.dialect)
    }

    /// The same resource, in the document that its file is for a referrer in `dialect`.
    fn as_seen_in(
        &mut self,
        resource: ResourceId,
        address: &str,
        dialect: Dialect,
    ) -> Result<ResourceId, Diagnostic> {
        let Document { id, file, base, .. } =
            &self.documents[self.index[resource].place.document.0];
        // A relative identifier has been applied to `base` already, and must not be applied twice.
        let retrieved_at = if super::index::identifier(file, dialect).is_some() {
            self.own_address(*id)
        } else {
            base.clone()
        };
        let document = self.open(*id, &retrieved_at, dialect)?;
        Ok(self.index.named_in(document, address).unwrap_or(resource))
    }

    /// The files that may hold `address`: under a mapping, or else relative to the referring file.
    fn candidates(&self, address: &str, referrer: Referrer) -> Vec<PathBuf> {
        // In reverse order, the longer of two prefixes comes first.
        let mapped = self
            .reading
            .map
            .iter()
            .rev()
            .filter_map(|(prefix, folder)| {
                let rest = uri::decode(address.strip_prefix(prefix)?.trim_start_matches('/'));
                Some(if rest.is_empty() {
                    folder.clone()
                } else {
                    folder.join(rest)
                })
            });
        let relative = self.loader[referrer.file].path.iter().flat_map(|path| {
            [referrer.base, &uri::from_path(path)].map(|known| uri::beside(known, path, address))
        });
        let exact: Vec<_> = mapped.chain(relative.flatten()).collect();
        let with_extension = exact.iter().map(|path| path.with_added_extension("json"));
        exact.iter().cloned().chain(with_extension).collect()
    }

    fn own_address(&self, file: FileId) -> String {
        let file = &self.loader[file];
        file.path
            .as_deref()
            .map_or_else(|| file.name.clone(), uri::from_path)
    }

    /// The document that `file` is when it is retrieved at `address` by a schema in `inherited`.
    fn open(
        &mut self,
        id: FileId,
        address: &str,
        inherited: Dialect,
    ) -> Result<DocumentId, Diagnostic> {
        let file = self.loader[id].clone();
        let referrer = Referrer {
            file: id,
            base: address,
            dialect: inherited,
            span: file.tree.span,
        };
        let dialect = self.dialect_of_file(&file, referrer);
        let declared = super::index::identifier(&file, dialect)
            .and_then(|id| uri::resolve(address, id.as_str()?).ok());
        let base = declared.map_or_else(|| address.to_owned(), |(base, _)| base);
        let key = (id, base.clone(), dialect);
        if let Some(document) = self.opened.get(&key) {
            return Ok(*document);
        }
        if self.documents.len() >= MAX_FILES {
            let refusal = Diagnostic::error(
                None,
                format!("the schemas refer to more than {MAX_FILES} files"),
            );
            // It is an error even where a dangling reference would not be.
            self.diagnostics.push(refusal.clone());
            return Err(refusal);
        }
        self.opened.insert(key, DocumentId(self.documents.len()));
        Ok(self.add(id, base, dialect))
    }

    fn add(&mut self, id: FileId, base: String, dialect: Dialect) -> DocumentId {
        let document = DocumentId(self.documents.len());
        let file = self.loader[id].clone();
        self.documents.push(Document {
            id,
            file,
            base,
            dialect,
        });
        self.index_document(document);
        document
    }
}

/// A reference that starts with `/` means the top of a web site or a project, but leads to that of the disk.
fn from_the_top(error: Diagnostic, reference: &str, address: &str, span: Span) -> Diagnostic {
    // An error inside the file that it leads to has a place of its own.
    if !reference.starts_with('/') || error.span != Some(span) {
        return error;
    }
    let path = address
        .match_indices('/')
        .nth(2)
        .map_or(address.len(), |(at, _)| at + 1);
    let top = &address[..path];
    Diagnostic::error(
        span,
        format!("cannot find `{reference}`, which starts at `{top}`"),
    )
    .help(format!(
        "if `/` stands for the folder DIR, pass `--map {top}=DIR`, \
         or put `\"{top}\" = \"DIR\"` under `[map]` in schemabind.toml"
    ))
}

fn not_found(address: &str, tried: Option<&PathBuf>, span: Span) -> Diagnostic {
    let absent = tried.map(|path| format!("there is no file {}", path.display()));
    if let Some(absent) = absent.as_ref().filter(|_| address.starts_with("file:")) {
        return Diagnostic::error(span, absent);
    }
    let absent = absent
        .map(|absent| format!(" ({absent})"))
        .unwrap_or_default();
    let folder = uri::folder(address);
    Diagnostic::error(span, format!("cannot find `{address}`{absent}")).help(format!(
        "the network is never used: save the file in a folder DIR and pass `--map {folder}=DIR`, \
         or put `\"{folder}\" = \"DIR\"` under `[map]` in schemabind.toml"
    ))
}
