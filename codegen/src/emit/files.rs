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

/// `modules` are names with their declarations.
pub(super) fn project(modules: &[(&str, String)], machinery: &str) -> Vec<OutputFile> {
    let file = |name: &str, code: &str| OutputFile {
        name: format!("{name}.rs"),
        text: format!("{GENERATED_MARK}\n\n{code}"),
    };
    let include = |name: &str| {
        format!(
            "mod {} {{\n    include!(\"{name}.rs\");\n}}\n",
            ident(name).as_str()
        )
    };
    let mut index: String = modules
        .iter()
        .map(|(name, _)| {
            format!(
                "/// The types of `{name}`.\n{DECLARATION_LINTS}\npub {}\n",
                include(name)
            )
        })
        .collect();
    index += &format!(
        "{DECLARATION_LINTS}\n{MACHINERY_LINTS}\n{}",
        include(MACHINERY)
    );
    let declarations = modules.iter().map(|(name, code)| file(name, code));
    [file("mod", &index)]
        .into_iter()
        .chain(declarations)
        .chain([file(MACHINERY, machinery)])
        .collect()
}

/// Adds a public module to the files of a [`project`].
#[cfg(feature = "typify")]
pub(crate) fn add_module(files: &mut Vec<OutputFile>, name: &str, about: &str, code: &str) {
    files[0].text += &format!(
        "\n/// {about}\n{DECLARATION_LINTS}\n{MACHINERY_LINTS}\npub mod {name} {{\n    include!(\"{name}.rs\");\n}}\n"
    );
    files.push(OutputFile {
        name: format!("{name}.rs"),
        text: format!("{GENERATED_MARK}\n\n{code}"),
    });
}

/// The inner module is named after `root`, so that several files can be included side by side.
pub(super) fn single(root: &str, declarations: &str, machinery: &str) -> OutputFile {
    let module = snake(&format!("{root} types"));
    let text = format!(
        "{GENERATED_MARK}\n\n#[allow(unused_imports, unreachable_pub)]\npub use self::{module}::*;\n\n{DECLARATION_LINTS}\nmod {module} {{\n\n\
         {declarations}\n{MACHINERY_LINTS}\nmod {MACHINERY} {{\n\n{machinery}\n}}\n}}\n"
    );
    OutputFile {
        name: format!("{module}.rs"),
        text,
    }
}
