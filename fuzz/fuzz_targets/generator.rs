//! What the generator promises for any input.

use schemabind_codegen::internal::on_large_stack;
use schemabind_codegen::{Files, Generator, Severity};

/// Either there is code, or there are errors that point into the input and are safe to print.
pub fn gives_code_or_errors(schema: &str, files: &dyn Files) {
    let generator = Generator::for_schema(schema).function("f", "crate::f");
    let outcome = generator.generate_from(files);
    let (files, report) = match &outcome {
        Ok(output) => (output.files(), output.report()),
        Err(error) => (&[][..], error.report()),
    };
    let shown = report.render(false);
    assert_eq!(files.is_empty(), report.has_errors(), "{shown}");
    assert!(
        !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
        "{shown:?}"
    );
    for file in files {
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
