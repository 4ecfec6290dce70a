//! The bridge for users of typify: its own types beside ours, with checks and conversions.

mod simplify;
mod typify;

use heck::ToPascalCase;
use proc_macro2::TokenStream;
use quote::quote;
use schemabind_model::bundle::{Bundler, Reader, plain_name};
use schemabind_model::graph::{Graph, Root};
use schemabind_model::report::Diagnostic;
use serde_json::{Map, Value, json};

use crate::emit::{Emitter, add_module};
use crate::output::OutputFile;
use crate::settings::{Options, Settings};
use simplify::{Level, simplify};

const DEFINITIONS: &str = "#/definitions/";

/// Adds `MODULE_typify` for each schema to the files of a project, and returns the errors.
pub(crate) fn add_typify_modules(
    emitter: &Emitter,
    settings: &Settings,
    files: &mut Vec<OutputFile>,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for (root, ours) in emitter.graph.roots.iter().zip(&emitter.types.modules) {
        let schema = &settings.schemas[root.schema];
        if !schema.options.typify {
            continue;
        }
        let name = format!("{}_typify", ours.path.join("_"));
        let error = |message| Diagnostic::error(schema.span, message);
        if settings.schemas.iter().any(|other| other.module == name) {
            errors.push(error(format!(
                "typify's types need the module name `{name}`"
            )));
            continue;
        }
        match module(emitter, root, settings, &schema.options) {
            Ok(code) => add_module(
                files,
                &name,
                &format!("typify's types for `{ours}`."),
                &code,
            ),
            Err(cause) => {
                let help = "without `typify = true` it gets schemabind's types alone";
                errors
                    .push(error(format!("typify cannot generate this schema: {cause}")).help(help));
            }
        }
    }
    errors
}

/// The content of typify's module for `root`, or what typify said against the schema.
fn module(
    emitter: &Emitter,
    root: &Root,
    settings: &Settings,
    options: &Options,
) -> Result<String, String> {
    let ours = root.node.and_then(|node| emitter.type_of(node));
    let name = ours.as_ref().map(|(name, _)| *name);
    let attempt = |level| typify::types(schema(emitter.graph, root, name, level), options);
    // typify fails on many schemas, so each attempt leaves out more than the one before.
    let typify::Types { mut code, root } = attempt(Level::Conditions)
        .or_else(|_| attempt(Level::Constraints))
        .or_else(|_| attempt(Level::Merges))?;
    if let (Some(theirs), Some((_, ours))) = (root, ours) {
        let runtime = settings.runtime.as_deref().unwrap_or("::schemabind");
        let glue = glue(&theirs, &ours, runtime).map_err(|error| error.to_string())?;
        code.items.extend(glue.items);
    }
    Ok(prettyplease::unparse(&code))
}

/// `root` and all its definitions as one simplified draft 7 schema.
fn schema(graph: &Graph, root: &Root, name: Option<&str>, level: Level) -> Value {
    let named = root
        .definitions
        .iter()
        .map(|id| (*id, plain_name(graph, *id)));
    let mut bundler = Bundler::new(graph, named, Reader::Tool, DEFINITIONS);
    let (whole, mut pending) = root
        .node
        .map(|node| bundler.write(node))
        .unwrap_or_default();
    let mut whole = for_typify(&whole);
    pending.extend(&root.definitions);
    let mut definitions = Map::new();
    let mut own_address = None;
    while let Some(id) = pending.pop() {
        if Some(id) == root.node {
            own_address = Some(format!("{DEFINITIONS}{}", bundler.name(id)));
        } else if !definitions.contains_key(bundler.name(id)) {
            let (definition, referred) = bundler.write(id);
            let mut definition = for_typify(&definition);
            simplify(&mut definition, level);
            definitions.insert(bundler.name(id).to_owned(), definition);
            pending.extend(referred);
        }
    }
    if !whole.is_object() {
        whole = json!({});
    }
    simplify(&mut whole, level);
    // typify gives the root a type only if it has a title.
    if let Some(name) = whole["title"].as_str().or(name) {
        let taken = definitions
            .keys()
            .any(|key| key.to_pascal_case() == name.to_pascal_case());
        whole["title"] = [name, if taken { " root" } else { "" }].concat().into();
    }
    whole["definitions"] = definitions.into();
    if let Some(address) = own_address {
        refer_to_root(&mut whole, &address);
    }
    whole.sort_all_objects();
    whole
}

/// Makes each reference to `address` lead to the root, so that the root gets no second type.
fn refer_to_root(value: &mut Value, address: &str) {
    if value["$ref"] == address {
        value["$ref"] = "#".into();
    }
    match value {
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| refer_to_root(item, address)),
        Value::Object(members) => members
            .values_mut()
            .for_each(|member| refer_to_root(member, address)),
        _ => {}
    }
}

/// The conversions between typify's root type and ours, and `validate` for typify's.
fn glue(theirs: &TokenStream, ours: &TokenStream, runtime: &str) -> syn::Result<syn::File> {
    let runtime: TokenStream = runtime.parse()?;
    syn::parse2(quote! {
        impl #theirs {
            /// Checks the value against its whole schema and the rules that need no context.
            pub fn validate(&self) -> ::core::result::Result<(), #runtime::Error> {
                #runtime::private::from_typify::<#ours>(self).map(|_| ())
            }
        }
        impl ::core::convert::TryFrom<&#theirs> for #ours {
            type Error = #runtime::Error;
            fn try_from(value: &#theirs) -> ::core::result::Result<Self, #runtime::Error> {
                #runtime::private::from_typify(value)
            }
        }
        impl ::core::convert::TryFrom<&#ours> for #theirs {
            type Error = #runtime::Error;
            fn try_from(value: &#ours) -> ::core::result::Result<Self, #runtime::Error> {
                #runtime::private::to_typify(value)
            }
        }
    })
}

/// typify takes serde_json's values, in which a fraction is the nearest double.
fn for_typify(value: &schemabind_model::Value) -> Value {
    use schemabind_model::Value as Ours;
    match value {
        Ours::Null => Value::Null,
        Ours::Bool(value) => json!(value),
        Ours::Number(number) => Value::Number((*number).into()),
        Ours::String(text) => json!(text),
        Ours::Array(items) => items.iter().map(for_typify).collect(),
        Ours::Object(members) => members
            .iter()
            .map(|(key, it)| (key, for_typify(it)))
            .collect(),
    }
}
