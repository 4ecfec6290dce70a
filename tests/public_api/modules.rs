//! The module trees of crates, and what a path in them refers to.

use std::collections::BTreeMap;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, Ident, Item, UseTree, Visibility};

/// The segments of a path. A full path starts with the name of a crate.
pub type Segments = Vec<String>;

/// The items of each module, by its full path.
#[derive(Default)]
pub struct Modules(pub BTreeMap<Segments, Vec<Item>>);

/// A name that a module defines or imports.
pub struct Name<'m> {
    /// `*` for a glob import.
    pub name: String,
    pub item: &'m Item,
    /// For an import, the path as it is written.
    pub imported: Option<Segments>,
    pub is_public: bool,
}

impl Modules {
    pub fn load_crate(&mut self, name: &str, file: &str) {
        let file = Path::new(file);
        self.add(vec![name.to_owned()], parse(file), file.parent().unwrap());
    }

    fn add(&mut self, path: Segments, items: Vec<Item>, folder: &Path) {
        for item in &items {
            if let Item::Mod(module) = item
                && !has(&module.attrs, "cfg (test)")
            {
                let name = module.ident.to_string();
                let folder = folder.join(&name);
                let inner = match &module.content {
                    Some((_, inner)) => inner.clone(),
                    None if folder.join("mod.rs").exists() => parse(&folder.join("mod.rs")),
                    None => parse(&folder.with_extension("rs")),
                };
                self.add([path.clone(), vec![name]].concat(), inner, &folder);
            }
        }
        self.0.insert(path, items);
    }

    pub fn names(&self, module: &[String]) -> Vec<Name<'_>> {
        let mut names = Vec::new();
        for item in self.0.get(module).into_iter().flatten() {
            let mut found = Vec::new();
            let is_public = if let Item::Use(import) = item {
                flatten(&import.tree, Vec::new(), &mut found);
                is_public(&import.vis, &import.attrs)
            } else if let Some((ident, visibility, attributes)) = definition(item) {
                found.push((ident.to_string(), None));
                is_public(visibility, attributes)
            } else {
                continue;
            };
            names.extend(found.into_iter().map(|(name, imported)| Name {
                name,
                item,
                imported,
                is_public,
            }));
        }
        names
    }

    /// The full path of the definition that `path` means in `module`, if it is in these crates.
    pub fn resolve(&self, module: &[String], path: &[String]) -> Option<Segments> {
        let (first, rest) = path.split_first()?;
        let start = match first.as_str() {
            "crate" => module[..1].to_vec(),
            _ if self.0.contains_key(&path[..1]) => path[..1].to_vec(),
            _ => self.member(module, first)?,
        };
        rest.iter()
            .try_fold(start, |module, name| self.member(&module, name))
    }

    fn member(&self, module: &[String], name: &str) -> Option<Segments> {
        match name {
            "self" => return Some(module.to_vec()),
            "super" => return Some(module[..module.len() - 1].to_vec()),
            _ => {}
        }
        let names = self.names(module);
        // A definition comes first, since `use build::build` imports from the module `build`.
        let found = names.iter().filter(|it| it.name == name);
        match &found.min_by_key(|it| it.imported.is_some())?.imported {
            None => Some([module, &[name.to_owned()]].concat()),
            // As in `use idna::idna`, where the first segment is another crate.
            Some(path) if path[0] == name => None,
            Some(path) => self.resolve(module, path),
        }
    }
}

fn parse(file: &Path) -> Vec<Item> {
    let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    syn::parse_file(&text).unwrap().items
}

/// Adds each name that a `use` brings in, with its path.
fn flatten(tree: &UseTree, mut path: Segments, found: &mut Vec<(String, Option<Segments>)>) {
    match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            flatten(&step.tree, path, found);
        }
        UseTree::Name(leaf) => {
            path.extend((leaf.ident != "self").then(|| leaf.ident.to_string()));
            found.push((path.last().unwrap().clone(), Some(path)));
        }
        UseTree::Rename(leaf) => {
            path.push(leaf.ident.to_string());
            found.push((leaf.rename.to_string(), Some(path)));
        }
        UseTree::Glob(_) => found.push(("*".to_owned(), Some(path))),
        UseTree::Group(group) => {
            for tree in &group.items {
                flatten(tree, path.clone(), found);
            }
        }
    }
}

fn definition(item: &Item) -> Option<(&Ident, &Visibility, &[Attribute])> {
    Some(match item {
        Item::Const(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Enum(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Fn(it) => (&it.sig.ident, &it.vis, &it.attrs),
        Item::Mod(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Static(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Struct(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Trait(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Type(it) => (&it.ident, &it.vis, &it.attrs),
        _ => return None,
    })
}

pub fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && !is_hidden(attributes)
}

pub fn is_hidden(attributes: &[Attribute]) -> bool {
    has(attributes, "doc (hidden)") || has(attributes, "cfg (test)")
}

fn has(attributes: &[Attribute], text: &str) -> bool {
    let mut written = attributes.iter().map(|it| it.meta.to_token_stream());
    written.any(|tokens| tokens.to_string() == text)
}
