//! Arranges printed items into files that work as modules and under `include!`.
//!
//! So there are no inner attributes: what applies to a whole file stands on a module around it.

use crate::names::{ident, snake};
use crate::output::{GENERATED_MARK, OutputFile};

const MACHINERY: &str = "machinery";

const DECLARATION_LINTS: &str = "#[rustfmt::skip]
#[allow(dead_code, deprecated, missing_docs, non_camel_case_types, non_snake_case, unreachable_pub, unused_imports)]
#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction, rustdoc::all)]";
const MACHINERY_LINTS: &str = "#[allow(unused, unreachable_patterns, elided_lifetimes_in_paths)]";

/// The printed items of one module of types.
pub(super) struct Module<'m> {
    pub name: &'m str,
    pub declarations: String,
    pub machinery: String,
}

fn file(name: &str, code: &str) -> OutputFile {
    OutputFile {
        name: format!("{name}.rs"),
        text: format!("{GENERATED_MARK}\n\n{code}"),
    }
}

/// `mod.rs`, two files for each module, and `machinery.rs` with what is `shared`.
pub(super) fn project(modules: &[Module], shared: &str) -> Vec<OutputFile> {
    let mut index = String::new();
    let mut includes = format!("    include!(\"{MACHINERY}.rs\");\n");
    let mut files = vec![file(MACHINERY, shared)];
    for module in modules {
        let name = module.name;
        index += &format!(
            "/// The types of `{name}`.\n{DECLARATION_LINTS}\npub mod {} {{\n    include!(\"{name}.rs\");\n}}\n\n",
            ident(name)
        );
        files.push(file(name, &module.declarations));
        // No module has a dot in its name, so this file is never another module's.
        let machinery = format!("{name}.{MACHINERY}");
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
pub(super) fn single(root: &str, module: &Module, shared: &str) -> OutputFile {
    let Module {
        declarations,
        machinery,
        ..
    } = module;
    let name = snake(&format!("{root} types"));
    let code = format!(
        "#[allow(unused_imports, unreachable_pub)]\npub use self::{name}::*;\n\n{DECLARATION_LINTS}\nmod {name} {{\n\n\
         {declarations}\n{MACHINERY_LINTS}\nmod {MACHINERY} {{\n\n{shared}\n{machinery}\n}}\n}}\n"
    );
    file(&name, &code)
}
