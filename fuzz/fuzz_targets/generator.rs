//! What the generator promises for any input.

use schemabind_codegen::load::Files;
use schemabind_codegen::report::{Report, Severity};
use schemabind_codegen::settings::Settings;
use schemabind_codegen::{Compiled, Layout, compile, on_large_stack};

/// Either there is code, or there are errors that point into the input and are safe to print.
pub fn gives_code_or_errors(schema: &str, files: &dyn Files) {
    let mut settings = Settings::of_schema(schema);
    settings
        .functions
        .insert("f".to_owned(), "crate::f".to_owned());
    let Compiled { files, report } =
        compile(&settings, Layout::SingleFile, files, Report::default());
    let shown = report.render(false);
    assert_eq!(files.is_empty(), report.has_errors(), "{shown}");
    assert!(
        !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
        "{shown:?}"
    );
    for file in &files {
        assert!(
            on_large_stack(|| syn::parse_file(&file.text).is_ok()).unwrap(),
            "{}",
            file.text
        );
    }
    for diagnostic in report.diagnostics() {
        assert!(
            diagnostic.span.is_some() || diagnostic.severity == Severity::Warning,
            "{shown}"
        );
    }
}
