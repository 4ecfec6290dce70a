//! Prints what a crate exports, without bodies, comments and private parts.

use std::collections::BTreeMap;

use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Fields, ImplItem, Item, ItemImpl, TraitItem, Type, parse_quote};

use crate::modules::{Modules, Segments, is_hidden, is_public};

/// The attributes that change what a user can do with an item.
const ATTRIBUTES: [&str; 4] = ["cfg", "deprecated", "derive", "non_exhaustive"];

/// What a user writes to name an item, and where that is defined, if it is in these crates.
type Exports = BTreeMap<String, Option<Segments>>;

pub fn of_crate(modules: &Modules, name: &str) -> String {
    let mut exports = Exports::new();
    collect(modules, &[name.to_owned()], name, &mut exports);
    let mut impls: BTreeMap<Segments, Vec<String>> = BTreeMap::new();
    for (module, items) in &modules.0 {
        for item in items {
            if let Item::Impl(block) = item
                && let Some(owner) = owner(modules, module, block, &exports)
            {
                impls.entry(owner).or_default().extend(impl_lines(block));
            }
        }
    }
    let mut text = String::new();
    for (shown, defined) in &exports {
        text += &format!("// {shown}\n");
        if let Some(path) = defined {
            let (name, module) = path.split_last().unwrap();
            for found in modules.names(module) {
                if found.name == *name && found.imported.is_none() {
                    text += &printed(found.item.clone());
                }
            }
            // Sorted, so that moving code between files changes nothing.
            let mut lines = impls.remove(path).unwrap_or_default();
            lines.sort();
            text.extend(lines);
        }
        text += "\n";
    }
    text
}

fn collect(modules: &Modules, module: &[String], prefix: &str, exports: &mut Exports) {
    for found in modules.names(module).into_iter().filter(|it| it.is_public) {
        let written = found.imported.unwrap_or_else(|| vec![found.name.clone()]);
        let shown = format!("{prefix}::{}", found.name);
        match modules.resolve(module, &written) {
            Some(path) if found.name == "*" => collect(modules, &path, prefix, exports),
            Some(path) if modules.0.contains_key(&path) => collect(modules, &path, &shown, exports),
            Some(path) => drop(exports.insert(shown, Some(path))),
            None => drop(exports.insert(format!("{shown} = {}", written.join("::")), None)),
        }
    }
}

/// The exported type, or else trait, under which an impl is listed.
fn owner(
    modules: &Modules,
    module: &[String],
    block: &ItemImpl,
    exports: &Exports,
) -> Option<Segments> {
    let resolve = |path: &syn::Path| {
        let segments: Segments = path
            .segments
            .iter()
            .map(|it| it.ident.to_string())
            .collect();
        modules.resolve(module, &segments)
    };
    let mut target = &*block.self_ty;
    if let Type::Reference(reference) = target {
        target = &reference.elem;
    }
    let target = match target {
        Type::Path(named) => resolve(&named.path),
        _ => None,
    };
    let implemented = block.trait_.as_ref().and_then(|(path, _)| resolve(path));
    let ours: Vec<_> = target.into_iter().chain(implemented).collect();
    let is_exported = |path| exports.values().flatten().any(|exported| exported == path);
    let is_shown = !is_hidden(&block.attrs) && ours.iter().all(is_exported);
    ours.into_iter().next().filter(|_| is_shown)
}

/// A trait's impl as one entry, and an inherent impl as an entry for each public member.
fn impl_lines(block: &ItemImpl) -> Vec<String> {
    let with = |items: Vec<ImplItem>| {
        let mut block = block.clone();
        block.items = items;
        printed(Item::Impl(block))
    };
    let members = block.items.iter().cloned();
    if block.trait_.is_some() {
        let types = members.filter(|member| matches!(member, ImplItem::Type(_)));
        return vec![with(types.collect())];
    }
    let shown = members.filter(|member| match member {
        ImplItem::Const(it) => is_public(&it.vis, &it.attrs),
        ImplItem::Fn(it) => is_public(&it.vis, &it.attrs),
        _ => false,
    });
    let one_line = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    shown.map(|member| one_line(with(vec![member]))).collect()
}

fn printed(mut item: Item) -> String {
    Signature.visit_item_mut(&mut item);
    prettyplease::unparse(&parse_quote!(#item))
}

/// Removes all that is not part of an item's signature.
struct Signature;

impl VisitMut for Signature {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|it| ATTRIBUTES.iter().any(|name| it.path().is_ident(name)));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.clear();
    }

    fn visit_item_struct_mut(&mut self, item: &mut syn::ItemStruct) {
        let shown = |field: &&syn::Field| is_public(&field.vis, &field.attrs);
        if !item.fields.iter().all(|field| shown(&field)) {
            let fields = item.fields.iter().filter(shown);
            item.fields = match item.fields {
                Fields::Named(_) => Fields::Named(parse_quote!({ #(#fields,)* private: _ })),
                _ => Fields::Unnamed(parse_quote!((#(#fields,)* _))),
            };
        }
        visit_mut::visit_item_struct_mut(self, item);
    }

    fn visit_item_trait_mut(&mut self, item: &mut syn::ItemTrait) {
        item.items.retain(|member| match member {
            TraitItem::Const(it) => !is_hidden(&it.attrs),
            TraitItem::Fn(it) => !is_hidden(&it.attrs),
            TraitItem::Type(it) => !is_hidden(&it.attrs),
            _ => true,
        });
        visit_mut::visit_item_trait_mut(self, item);
    }
}
