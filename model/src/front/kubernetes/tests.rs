use crate::input::{Input, SchemaFile};
use crate::report::Report;
use crate::resolve::resolve;

const DEFINITION: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Pool, plural: pools}
  scope: Cluster
  versions:
    - {name: v1, schema: {openAPIV3Schema: {type: object}}}
";

fn diagnostics(text: &str) -> String {
    let mut report = Report::default();
    let schema = SchemaFile {
        path: "a.yaml".into(),
        ..SchemaFile::default()
    };
    let input = Input {
        schemas: vec![schema],
        ..Input::default()
    };
    resolve(&input, &[("a.yaml", text)], &mut report);
    report.render(false)
}

#[test]
fn what_the_server_would_refuse_is_an_error_with_its_place() {
    assert_eq!(diagnostics(DEFINITION), "");
    for (from, to, message) in [
        (
            "k8s.io/v1",
            "k8s.io/v1beta1",
            "must be of `apiextensions.k8s.io/v1`",
        ),
        ("Cluster", "World", "`Namespaced` or `Cluster`"),
        (", plural: pools", "", "needs `plural`"),
        ("example.com", "''", "a string that is not empty"),
        ("openAPIV3Schema", "other", "needs `openAPIV3Schema`"),
        ("- {name", "  {name", "at least one version"),
        (
            "type: object",
            "x-kubernetes-list-type: bag",
            "`atomic`, `set` or `map`",
        ),
        (
            "type: object",
            "x-kubernetes-list-type: map",
            "needs `x-kubernetes-list-map-keys`",
        ),
        (
            "type: object",
            "x-kubernetes-validations: {}",
            "must be a list",
        ),
        ("{type: object}", "[]", "must be an object"),
        ("type: object", "properties: {a: {$ref: '#'}}", "no `$ref`"),
        (
            "type: object",
            "pattern: '(?=a)'",
            "not a valid regular expression",
        ),
    ] {
        let shown = diagnostics(&DEFINITION.replace(from, to));
        assert!(
            shown.contains(message) && shown.contains("a.yaml:"),
            "{to}: {shown}"
        );
    }
}

#[test]
fn a_stream_may_hold_other_kinds_but_no_version_twice() {
    let shown = diagnostics(&format!("{DEFINITION}---\nkind: Namespace"));
    assert!(
        shown.starts_with("warning: this is no CustomResourceDefinition"),
        "{shown}"
    );
    assert!(
        diagnostics(&format!("{DEFINITION}---\n{DEFINITION}"))
            .contains("`example.com/v1/Pool` is defined twice")
    );
}

#[test]
fn what_a_client_writes_for_an_unset_field_is_absent() {
    let schema = "properties: {a: {type: '', enum: null}}, \
        x-kubernetes-validations: [{rule: 'has(self.a)', message: null, optionalOldSelf: null}]";
    assert_eq!(diagnostics(&DEFINITION.replace("type: object", schema)), "");
}
