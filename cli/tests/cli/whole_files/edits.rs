//! One edit gives one finding, with the right verdict.

use std::fmt::Write;

use expect_test::expect_file;

use super::{CRD, OPENAPI, SWAGGER};
use crate::sandbox::Sandbox;

/// Makes each edit to `text`, and lists what `diff` says of it. An edit is a line of replacements,
/// each `old => new`, with ` && ` between them.
fn transcript(text: &str, edits: &str) -> String {
    let sandbox = Sandbox::with(&[("old.yaml", text)]);
    let mut transcript = String::new();
    for edit in edits.lines().map(str::trim).filter(|it| !it.is_empty()) {
        let mut edited = text.to_owned();
        for replacement in edit.split(" && ") {
            let (old, new) = replacement.split_once(" =>").unwrap();
            let [old, new] = [old, new.trim_start()].map(|it| it.replace("\\n", "\n"));
            assert!(edited.contains(&old), "{old}");
            edited = edited.replace(&old, &new);
        }
        sandbox.write("new.yaml", &edited);
        let run = sandbox.run("diff old.yaml new.yaml --axis documents --axis rules --format json");
        let output: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        writeln!(transcript, "{edit}\n    exit {}", run.code).unwrap();
        for finding in output["findings"].as_array().unwrap() {
            let [verdict, message] = ["verdict", "message"].map(|it| finding[it].as_str().unwrap());
            writeln!(transcript, "    {verdict}: {message}").unwrap();
        }
    }
    transcript
}

#[test]
fn to_parameters() {
    let edits = r"
        name: town => name: city
        name: X-Port => name: X-Dock
        name: X-Port => name: x-port
        - $ref: '#/components/parameters/Limit' =>
        - $ref: '#/components/parameters/Limit' => - {in: query, name: limit, required: false, style: form, explode: true, schema: {type: integer, maximum: 50}}
        - {in: cookie => - {in: query, name: extra, schema: {type: integer, minimum: 1}}\n        - {in: cookie
        - {in: cookie => - {in: query, name: extra, required: true, schema: {type: integer}}\n        - {in: cookie
        name: limit, => name: limit, required: true,
        name: limit, => name: limit, explode: false,
        type: integer, maximum: 50 => type: [integer, 'null'], maximum: 5
        style: form, explode: false => style: form, explode: true
        style: label => style: matrix
        {id} => {trip} && name: id => name: trip
        allowReserved: true, =>
        allowEmptyValue: true, =>
        properties: {x: => required: [x], properties: {x:
        near, content: {application/json => near, content: {application/yaml
        name: Authorization, => name: Authorization, required: true,
        name: spare => name: other
    ";
    expect_file!["parameters.txt"].assert_eq(&transcript(OPENAPI, edits));
}

#[test]
fn to_bodies_and_responses() {
    let edits = r"
        '201' => '202'
        '303' => '302'
        2XX => '200'
        '404': {description: Prose, content: {application/json: {schema: {type: object}}}} =>
        '404': {description: Prose, content: {application/json: {schema: {type: object => 4XX: {description: Prose, content: {application/json: {schema: {type: array
        '204': {description: Prose} => '204': {description: Prose}, '409': {description: Prose}
        required: true, content: {application/json: {schema: {$ref => required: true, content: {application/cbor: {schema: {$ref
        required: true, content: {application/json: {schema: {$ref => required: true, content: {'*/*': {schema: {$ref
        application/json: {schema: {type: array => 'Application/JSON; charset=UTF-8': {schema: {type: array
        text/* => text/html
        {itemSchema: => {schema:
        requestBody:\n => requestBody:\n        required: true\n
        X-Next: {$ref: '#/components/headers/Next'} =>
        X-Total: {required: true, => X-Total: {
        maximum: 900 => maximum: 901
        contentType: image/png => contentType: image/gif
        contentType: image/png => contentType: image/*
        style: pipeDelimited => style: spaceDelimited
        cars: {type: integer} =>
        required: [id, port] => required: [id] && port: {type: string, minLength: 2, pattern: '^[a-z]+$', examples: [Prose]} =>
        required: [id, port] => required: [port]
        required: [id, port] => required: [id, port, rank] && pin: => rank: {type: object, required: [n]}\n        pin:
        Ferry: {type: object, properties: {cars: {type: integer}}} => Ferry: {type: object, allOf: [{properties: {cars: {type: integer}}}]}
        [upper, lower] => [upper, lower, car]
        format: date, => format: time,
        name: ticket => name: pass
        required: [minutes], =>
        operationId: listTrips\n      tags => operationId: allTrips\n      tags
        requestBody: $request.body => requestBody: $response.body
        COPY: => MOVE:
    ";
    expect_file!["bodies.txt"].assert_eq(&transcript(OPENAPI, edits));
}

#[test]
fn to_credentials_and_servers() {
    let edits = r"
        security: [{key: []}] => security: [{basic: []}]
        security: [{key: []}] => security: [{key: []}, {basic: []}]
        {key: []} => {token: []} && key: {type => token: {type
        security: [], => security: [{key: []}],
        oauth: [write] => oauth: [write, read]
        name: X-Key => name: X-Token
        name: X-Key => name: x-key
        type: apiKey, in: header, name: X-Key => type: http, scheme: basic
        implicit: {authorizationUrl: 'https://id.example.com/ask', scopes: {read: Prose}} =>
        example.com/v1 => example.com/v2
        example.com/v1 => example.com/v1/
        [north, south] => [north]
        [{url: 'https://write.example.com'}] => [{url: 'https://write.example.com'}, {url: /write}]
        query.hook => query.url
    ";
    expect_file!["access.txt"].assert_eq(&transcript(OPENAPI, edits));
}

#[test]
fn to_swagger() {
    let edits = r"
        basePath: /v1 => basePath: /v2
        collectionFormat: pipes => collectionFormat: csv
        collectionFormat: multi => collectionFormat: csv
        produces: [application/json] => produces: [application/xml]
        name: photo, type: file, required: true => name: photo, type: file
        - {in: formData, name: photo, type: file, required: true} =>
    ";
    expect_file!["swagger.txt"].assert_eq(&transcript(SWAGGER, edits));
}

#[test]
fn to_a_crd() {
    let edits = r"
        maximum: 40 => maximum: 30
        opened: {type: string, format: date-time} =>
        notes: {type: object, x-kubernetes-preserve-unknown-fields: true} => notes: {type: object}
        notes: {type: object, => notes: {properties: {size: {type: integer}}, type: object,
        , nullable: true =>
        hot: {type: string} => hot: {type: string, default: a}
        salt: {type: integer} => salt: {type: integer, default: 10}
        default: high => default: low
        map-type: atomic => map-type: granular
        scope: Namespaced => scope: Cluster
        docks => quays
        kind: Dock, => kind: Quay, && singular: dock, listKind: DockList, =>
        singular: dock, listKind: DockList, => && preserveUnknownFields: false =>
        [dk] => [dk, do]
        shortNames: [dk], =>
        served: true\n      storage: true => served: false\n      storage: true
        served: true\n      storage: false => served: false\n      storage: false
        served: false => served: true
        storage: true => storage: false && storage: false\n      deprecated => storage: true\n      deprecated
        name: v1\n => name: v2\n
        subresources: {status: {}} => && status: {}\n =>\n
        labelSelectorPath: .status.selector =>
        selectableFields: [{jsonPath: .spec.tide}] =>
        priority: 1 => priority: 2
        built-by: one => built-by: two
        port: 443 => port: 8443
    ";
    expect_file!["crd.txt"].assert_eq(&transcript(CRD, edits));
}

#[test]
fn each_repeat_keeps_its_id_and_is_accepted_with_the_first() {
    let lower = CRD.replace("maximum: 40", "maximum: 30");
    let sandbox = Sandbox::with(&[("old.yaml", CRD), ("new.yaml", &lower)]);
    let diff = "diff old.yaml new.yaml --axis documents --accepted accepted.json";
    let run = sandbox.run("diff old.yaml new.yaml --axis documents --format json");
    let output: serde_json::Value = serde_json::from_str(&run.exits(1).stdout).unwrap();
    let finding = &output["findings"][0];
    assert_eq!(finding["schema"], "example.com/v1beta1/Dock");
    assert_eq!(finding["also"][0], "example.com/v1/Dock");
    let [id, repeat] = [&finding["id"], &finding["repeats"][0]].map(|it| it.as_str().unwrap());
    sandbox
        .run(&format!("{diff} --accept Agreed --id {id}"))
        .exits(0)
        .says("1 accepted;");
    sandbox.write(
        "accepted.json",
        &sandbox.read("accepted.json").replace(repeat, "documents-0"),
    );
    sandbox.run(diff).exits(1).says("1 breaking, 1 accepted;");
}

#[test]
fn a_file_that_two_projects_list_is_reported_once() {
    let settings = "[schemas.dock]\npath = \"../crd.yaml\"\n";
    let files = [
        ("crd.yaml", CRD),
        ("a/schemabind.toml", settings),
        ("b/schemabind.toml", settings),
    ];
    let sandbox = Sandbox::with(&files);
    sandbox.commit();
    sandbox.write(
        "crd.yaml",
        &CRD.replace("scope: Namespaced", "scope: Cluster"),
    );
    sandbox
        .run("diff --against main")
        .exits(1)
        .says("1 breaking;");
    sandbox
        .run("diff --against main --accept Agreed")
        .exits(0)
        .says("1 accepted;");
}

#[test]
fn a_version_that_is_no_longer_served_breaks_where_none_is_marked_as_stored() {
    let crd = CRD.replace("storage: true", "storage: false");
    let said = transcript(&crd, "served: true => served: false");
    let breaks = said.lines().filter(|it| it.contains("breaking: "));
    assert_eq!(
        breaks.count(),
        crd.matches("served: true").count(),
        "{said}"
    );
}

#[test]
fn explode_counts_for_an_array_that_lists_the_values_of_its_items() {
    let description = "{openapi: 3.0.3, paths: {/a: {get: {parameters: [\
        {in: query, name: tags, explode: true, schema: {type: array, enum: [a, b]}}]}}}}";
    let said = transcript(description, "explode: true => explode: false");
    assert!(said.contains("breaking: the style"), "{said}");
}

#[test]
fn a_subschema_where_any_value_was_allowed_is_one_break() {
    let schema = "{$defs: {item: {type: object, required: [a], properties: {a: {type: string}}}}, \
        properties: {list: {type: array}, size: {maximum: 9}}}";
    let edit = "{type: array} => {type: array, items: {$ref: '#/$defs/item'}} && 9 => 8";
    let said = transcript(schema, edit);
    let breaks = Vec::from_iter(said.lines().filter(|it| it.contains("breaking: ")));
    assert_eq!(breaks.len(), 2, "{said}");
    assert!(said.contains("the old schema takes any value"), "{said}");
    assert!(said.contains("`maximum` 8"), "{said}");
}
