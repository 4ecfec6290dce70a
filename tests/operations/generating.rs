//! What the generator says of operations that are not as the specification wants them.

use schemabind_codegen::Generator;

/// The generated declarations, and the warnings or errors.
fn generate(settings: &str, paths: &str) -> (String, String) {
    let settings = format!("[schemas.api]\npath = 'api.yaml'\noperations = true\n{settings}");
    let description = format!("openapi: 3.1.0\npaths:\n{paths}");
    let files = [("schemabind.toml", &*settings), ("api.yaml", &*description)];
    let generator = Generator::for_project_in("schemabind.toml", &files).unwrap();
    match generator.generate_from(&files) {
        Ok(output) => {
            let declarations = output.files().iter().find(|file| file.name == "api.rs");
            (
                declarations.unwrap().text.clone(),
                output.report().render(false),
            )
        }
        Err(error) => (String::new(), error.to_string()),
    }
}

#[test]
fn an_operation_that_cannot_be_typed_costs_no_other_its_types() {
    let paths = "
  /a/{x}/{x}: {get: {operationId: twice}}
  /b: {get: {operationId: spaced, parameters: [{in: header, name: a b, schema: {}}]}}
  /c/{y}: {get: {operationId: fine, parameters: [{in: path, name: z, schema: {}}], responses: {ok: {}}}}";
    let (code, said) = generate("", paths);
    assert_eq!(code.matches("pub struct Request").count(), 1);
    assert!(
        code.contains("pub mod fine") && code.contains("pub y: String"),
        "{code}"
    );
    for warning in [
        "`GET /a/{x}/{x}` gets no request or response type, since a parameter stands twice",
        "api.yaml:4:",
        "`a b` cannot be the name of a header",
        "the path parameter `y` is not declared",
        "has no `{z}`",
        "`ok` is no status",
    ] {
        assert!(said.contains(warning), "no {warning} in {said}");
    }
}

#[test]
fn operations_cannot_have_one_direction() {
    let (_, said) = generate("direction = 'request'", "  /a: {get: {}}");
    assert!(said.contains("cannot have a `direction`"), "{said}");
}
