//! Arranges printed items into files that work as modules and under `include!`.
//!
//! So there are no inner attributes: what applies to a whole file stands on a module around it.

use std::path::Path;

use schemabind_model::maps::IndexMap;

use crate::names::{ident, snake};
use crate::output::{GENERATED_MARK, OutputFile};

const MACHINERY: &str = "machinery";

const DECLARATION_LINTS: &str = "#[rustfmt::skip]
#[allow(dead_code, deprecated, missing_docs, non_camel_case_types, non_snake_case, unreachable_pub, unused_imports)]
#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction, rustdoc::all)]";
const MACHINERY_LINTS: &str = "#[allow(unused, unreachable_patterns, elided_lifetimes_in_paths)]";

/// The printed items of one module of types.
pub(super) struct ModuleText<'m> {
    /// From the top of the output.
    pub path: &'m [String],
    pub declarations: String,
    pub machinery: String,
}

fn file(name: &str, code: &str) -> OutputFile {
    OutputFile {
        name: format!("{name}.rs"),
        text: format!("{GENERATED_MARK}\n\n{code}"),
    }
}

/// Whether a generated file holds the code behind the types, which is not written for people.
pub fn is_machinery(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit('.').next() == Some(MACHINERY)
}

/// `items` as they stand inside a module.
pub(super) fn indented(items: &str) -> String {
    let lines = items.trim_end().lines();
    lines
        .map(|line| format!("    {line}").trim_end().to_owned() + "\n")
        .collect()
}

/// Nested `pub mod`s for `modules`, whose paths agree up to `depth`. `content` gives the items of each.
fn tree(modules: &[&ModuleText], depth: usize, content: &dyn Fn(&ModuleText) -> String) -> String {
    let mut text = String::new();
    let mut children: IndexMap<&str, Vec<&ModuleText>> = IndexMap::default();
    for module in modules {
        match module.path.get(depth) {
            Some(name) => children.entry(name).or_default().push(module),
            None => text += &content(module),
        }
    }
    for (name, inner) in children {
        // Lint levels reach the modules inside.
        let lints = if depth == 0 {
            format!("{DECLARATION_LINTS}\n")
        } else {
            String::new()
        };
        let inner = indented(&tree(&inner, depth + 1, content));
        text += &format!(
            "/// The types of `{name}`.\n{lints}pub mod {} {{\n{inner}}}\n\n",
            ident(name)
        );
    }
    text
}

/// `mod.rs`, two files for each module, and `machinery.rs` with what is `shared`.
pub(super) fn project(modules: &[ModuleText], shared: &str) -> Vec<OutputFile> {
    // No module has a dot in its name or is called like the machinery, so no two of these are one file.
    let stem = |module: &ModuleText| module.path.join(".");
    let include = |module: &ModuleText| format!("include!(\"{}.rs\");\n", stem(module));
    let mut index = tree(&Vec::from_iter(modules), 0, &include);
    let mut includes = format!("    include!(\"{MACHINERY}.rs\");\n");
    let mut files = vec![file(MACHINERY, shared)];
    for module in modules {
        files.push(file(&stem(module), &module.declarations));
        let machinery = format!("{}.{MACHINERY}", stem(module));
        includes += &format!("    include!(\"{machinery}.rs\");\n");
        files.push(file(&machinery, &module.machinery));
    }
    index += &format!("{DECLARATION_LINTS}\n{MACHINERY_LINTS}\nmod {MACHINERY} {{\n{includes}}}\n");
    files.insert(0, file("mod", &index));
    files
}

/// Adds a public module to the files of a [`project`].
#[cfg(feature = "typify")]
pub(crate) fn add_module(files: &mut Vec<OutputFile>, name: &str, about: &str, code: &str) {
    files[0].text += &format!(
        "\n/// {about}\n{DECLARATION_LINTS}\n{MACHINERY_LINTS}\npub mod {name} {{\n    include!(\"{name}.rs\");\n}}\n"
    );
    files.push(file(name, code));
}

/// The inner module is named after `root`, so that several files can be included side by side.
pub(super) fn single(root: &str, modules: &[ModuleText], shared: &str) -> OutputFile {
    let declarations = tree(&Vec::from_iter(modules), 0, &|module| {
        module.declarations.clone()
    });
    let machinery: String = modules
        .iter()
        .map(|module| module.machinery.as_str())
        .collect();
    let name = snake(&format!("{root} types"));
    let code = format!(
        "#[allow(unused_imports, unreachable_pub)]\npub use self::{name}::*;\n\n{DECLARATION_LINTS}\nmod {name} {{\n\n\
         {declarations}\n{MACHINERY_LINTS}\nmod {MACHINERY} {{\n\n{shared}\n{machinery}\n}}\n}}\n"
    );
    file(&name, &code)
}
