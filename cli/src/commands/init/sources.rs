//! The Rust that ties generated code into a crate. What cannot be added safely is left to the user.

use std::fs;
use std::path::Path;

use super::manifest::Manifest;
use super::{Action, failed, seen_from};
use crate::outcome::Failure;

const BUILD_CALL: &str = "schemabind_codegen::build()";
const FROM_BUILD: &str = r#"include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));"#;

pub fn build_script(folder: &Path, manifest: &Manifest) -> Result<Option<Action>, Failure> {
    let named = manifest.get("package", "build");
    let script = folder.join(named.and_then(|path| path.as_str()).unwrap_or("build.rs"));
    let ask = |place: &str| Some(Action::Ask(format!("call `{BUILD_CALL};` in {place}")));
    Ok(if named.and_then(|flag| flag.as_bool()) == Some(false) {
        ask("a build script, which Cargo.toml turns off")
    } else if script.exists() {
        let text = fs::read_to_string(&script).map_err(failed("read", &script))?;
        ask(&script.to_string_lossy()).filter(|_| !text.contains(BUILD_CALL))
    } else {
        Some(Action::Write(
            script,
            format!("fn main() {{\n    {BUILD_CALL};\n}}\n"),
        ))
    })
}

pub fn module(
    folder: &Path,
    manifest: &Manifest,
    committed: bool,
) -> Result<Option<Action>, Failure> {
    let library = manifest.get("lib", "path").and_then(|path| path.as_str());
    let roots = [library.unwrap_or("src/lib.rs"), "src/main.rs"].map(|root| folder.join(root));
    let root = roots.into_iter().find(|root| root.is_file());
    let include = match root.as_deref().and_then(Path::parent) {
        _ if !committed => FROM_BUILD.to_owned(),
        Some(sources) => format!(
            "include!(\"{}/generated/mod.rs\");",
            seen_from(sources, &folder.join("."))?
        ),
        None => r#"include!(concat!(env!("CARGO_MANIFEST_DIR"), "/generated/mod.rs"));"#.to_owned(),
    };
    let ask = Some(Action::Ask(format!(
        "put `{include}` in a module of the crate"
    )));
    let Some(root) = root else { return Ok(ask) };
    let text = fs::read_to_string(&root).map_err(failed("read", &root))?;
    if text.contains(&include) {
        return Ok(None);
    }
    if text.contains("mod schemas") {
        return Ok(ask);
    }
    Ok(Some(Action::Write(root, with_module(&text, &include))))
}

/// The module goes last, but before the tests.
fn with_module(text: &str, include: &str) -> String {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let module = format!(
        "/// The types of the schemas in schemabind.toml.\npub mod schemas {{\n    {include}\n}}"
    );
    let module = module.replace('\n', newline);
    let tests = text.rfind(&["", "", "#[cfg(test)]", "mod tests"].join(newline));
    let (before, tests) = text.split_at(tests.unwrap_or(text.len()));
    let parts = [before, &module, tests].map(str::trim);
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(&newline.repeat(2)) + newline
}
