//! The bodies and queries of operations.

use expect_test::expect;
use schemabind_model::graph::TextStyle;

use crate::settings::only;
use crate::{read, read_one, schema};

const TRIPS: &str = "
openapi: 3.2.0
paths:
  /trips/{id}:
    parameters: [{in: query, name: limit, schema: {type: string}}, {$ref: '#/components/parameters/town'}]
    get:
      operationId: getTrip
      parameters: [{in: query, name: limit, schema: {maximum: 50}}]
      responses:
        default: {content: {application/problem+json: {schema: {}}}}
        '201': {content: {application/json; charset=utf-8: {schema: {}}}}
        '200': {content: {application/json: {schema: {}}, application/xml: {schema: {type: string}}}}
        '404': {$ref: '#/components/responses/Missing'}
    additionalOperations:
      COPY:
        requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/GetTripResponse'}}}}
        callbacks: {done: {'{$request.body#/url}': {post: {operationId: done, requestBody: {content: {application/json: {schema: {}}}}}}}}
  /events: {$ref: '#/components/pathItems/Events'}
webhooks:
  late: {post: {requestBody: {content: {application/json: {schema: {}}}}}}
components:
  schemas: {GetTripResponse: {}}
  parameters: {town: {in: query, name: town, required: true, schema: {enum: [a, b]}}}
  responses: {Missing: {content: {application/json: {schema: {}}}}}
  pathItems: {Events: {get: {responses: {2XX: {content: {application/jsonl: {itemSchema: {}}}}}}}}
";

#[test]
fn inline_bodies_and_queries_are_named_after_their_operation() {
    expect![[r#"
        GetTripResponse
        Missing
        getTrip Query
        getTrip Response Body
        getTrip Response 201
        getTrip Response default
        copy /trips/{id} Query
        done Request
        get /events Response
        post late Request"#]]
    .assert_eq(&read_one(TRIPS).names().join("\n"));
}

#[test]
fn operations_list_their_messages_with_the_way_that_each_travels() {
    let api = read_one(TRIPS);
    let mut listing = String::new();
    for operation in &api.graph().roots[0].operations {
        for message in &operation.messages {
            listing += &format!(
                "{}: {} ({:?})\n",
                operation.key, message.name, message.direction
            );
        }
    }
    expect![[r#"
        GET /trips/{}: query (Request)
        GET /trips/{}: response 200 (Response)
        GET /trips/{}: response 201 (Response)
        GET /trips/{}: response 404 (Response)
        GET /trips/{}: response default (Response)
        COPY /trips/{}: query (Request)
        COPY /trips/{}: request (Request)
        COPY /trips/{}, callback POST done: request (Response)
        GET /events: response 2xx (Response)
        webhook POST late: request (Response)
    "#]]
    .assert_eq(&listing);
}

#[test]
fn a_query_joins_the_parameters_of_the_path_and_the_operation() {
    read_one(TRIPS).defines(
        "getTrip Query",
        &[r#"{"town":"a","limit":50}"#],
        &["{}", r#"{"town":"a","limit":51}"#],
    );
}

#[test]
fn the_members_of_an_object_parameter_stand_in_the_query() {
    let api = read_one(
        "
openapi: 3.1.0
paths:
  /a:
    get:
      operationId: find
      parameters:
        - {in: query, name: page, required: true, schema: {required: [size], properties: {size: {maximum: 5}}}}
        - {in: query, name: near, schema: {required: [lat], additionalProperties: false, properties: {lat: {type: number}}}}
        - {in: query, name: sort, schema: {allOf: [{properties: {by: {type: string}}}]}}
        - {in: query, name: rest, required: true, schema: {type: object, additionalProperties: {type: integer}}}
",
    );
    api.defines(
        "find Query",
        &[r#"{"size":5}"#, r#"{"size":1,"lat":1.5,"other":2}"#],
        &[
            "{}",
            r#"{"size":6}"#,
            r#"{"size":1,"by":1}"#,
            r#"{"size":1,"lat":"a"}"#,
        ],
    );
}

#[test]
fn only_may_name_an_operation() {
    assert_eq!(
        only(TRIPS, "/paths/~1events/get").names(),
        ["get /events Response"]
    );
    assert!(
        only(TRIPS, "/paths/~1trips~1{id}/get")
            .names()
            .contains(&"Missing".to_owned())
    );
}

#[test]
fn swagger_parameters_are_their_own_schemas() {
    let api = read_one(
        "
swagger: '2.0'
paths:
  /a:
    post:
      operationId: add
      parameters:
        - {in: query, name: ids, type: array, items: {type: integer}, required: true}
        - {in: formData, name: note, type: string, maxLength: 1}
        - {in: formData, name: photo, type: file}
      responses: {'200': {schema: {type: file}}}
",
    );
    assert_eq!(api.said, "");
    assert_eq!(api.names(), ["add Query", "add Request"]);
    api.defines(
        "add Query",
        &[r#"{"ids":[1]}"#],
        &["{}", r#"{"ids":["a"]}"#],
    );
    api.defines("add Request", &["{}"], &[r#"{"note":"ab"}"#]);
    let ids = api.graph()[api.definition("add Query")].properties["ids"];
    assert_eq!(
        api.graph()[ids].annotations.text_style,
        Some(TextStyle::Delimited(','))
    );
}

#[test]
fn path_items_may_stand_in_other_files_and_refer_to_themselves() {
    let item = "
get:
  operationId: find
  callbacks: {again: {url: {$ref: item.yaml}}}
  responses: {'200': {content: {application/json: {schema: {$ref: 'types.yaml#/Boat'}}}}}
";
    let files = [
        (
            "api.yaml",
            "{openapi: 3.0.3, paths: {/a: {$ref: item.yaml}}}",
        ),
        ("item.yaml", item),
        ("types.yaml", "Boat: {type: string, nullable: true}"),
    ];
    read([schema("api.yaml")], &files).defines("Boat", &["null"], &["1"]);
    read_one("{openapi: 3.0.3, paths: {/a: {$ref: '#/paths/~1a'}}}")
        .fails_with("leads back to itself");
}

#[test]
fn a_whole_table_may_stand_in_another_file() {
    let files = [
        ("api.yaml", "{openapi: 3.0.3, paths: {$ref: 'paths.yaml#/all'}, components: {$ref: parts/all.yaml}}"),
        ("paths.yaml", "all: {'/a/{id}': {get: {operationId: find, responses: {200: {content: {application/json:
            {schema: {items: {$ref: 'api.yaml#/components/schemas/Boat'}}}}}}}}}"),
        ("parts/all.yaml", "schemas: {$ref: ./schemas/index.yaml}"),
        ("parts/schemas/index.yaml", "{Boat: {$ref: ../boat.yaml}, '1%': {type: integer}}"),
        ("parts/boat.yaml", "{type: string, nullable: true}"),
    ];
    let api = read([schema("api.yaml")], &files);
    assert_eq!(api.said, "");
    assert_eq!(api.names(), ["Boat", "1%", "find Response"]);
    api.defines("1%", &["1"], &["null"]);
    api.defines("find Response", &["[null]"], &["[1]"]);

    for (reference, error) in [
        ("#/paths", "leads back to itself"),
        ("doc.yaml#/paths", "leads back to itself"),
        ("#/openapi", "leads to no object"),
        ("absent.yaml", "there is no file absent.yaml"),
        ("https://example.com/paths.yaml", "in a local file"),
    ] {
        read_one(&format!(
            "{{openapi: 3.0.3, paths: {{$ref: '{reference}'}}}}"
        ))
        .fails_with(error);
    }
}

#[test]
fn each_version_has_its_own_keys_at_the_top() {
    let swagger =
        "{swagger: '2.0', schemes: [https], host: a, responses: {}, definitions: {A: {}}}";
    assert_eq!(read_one(swagger).said, "");
    read_one("{swagger: '2.0', components: {}}").says("has its schemas in `definitions`");
    read_one("{openapi: 3.0.3, definitions: {}}").says("has its schemas in `components`");
}

#[test]
fn a_slip_that_costs_a_type_or_a_check_gets_a_warning() {
    let with_item = |item: &str| {
        read_one(&format!(
            "{{openapi: 3.0.3, paths: {{/a: {item}}}, components: {{schemas: {{A: {{}}}}}}}}"
        ))
    };
    for (item, warning) in [
        ("[get]", "this is not an object"),
        ("{GET: {}}", "did you mean `get`"),
        ("{get: {responces: {}}}", "did you mean `responses`"),
        ("{get: {responses: [a]}}", "`responses` is not an object"),
        ("{parameters: {in: query}}", "`parameters` is not a list"),
        (
            "{get: {parameters: [{in: body, name: a}]}}",
            "a parameter in `body` is left out",
        ),
        (
            "{get: {parameters: [{in: query, name: a, required: 'true'}]}}",
            "`required` is not true or false",
        ),
        (
            "{put: {requestBody: {content: {application/json: {type: object}}}}}",
            "put it under `schema`",
        ),
    ] {
        with_item(item).says(warning);
    }
    assert_eq!(
        with_item("{x-get: 1, summary: a, get: {parameters: null, tags: [a]}}").said,
        ""
    );
    assert_eq!(read_one(TRIPS).said, "");

    let as_in_swagger = with_item("{get: {parameters: [{in: query, name: a, type: integer}]}}");
    as_in_swagger.says("is read as in Swagger 2.0");
    as_in_swagger.defines("get /a Query", &[r#"{"a":1}"#], &[r#"{"a":"x"}"#]);
}

#[test]
fn a_long_chain_of_callbacks_is_refused() {
    let link = |number: usize| {
        format!(
            "p{number}: {{get: {{callbacks: {{next: {{url: {{$ref: '#/x-items/p{}'}}}}}}}}}}, ",
            number + 1
        )
    };
    let items: String = (0..40).map(link).collect();
    read_one(&format!("{{openapi: 3.0.3, paths: {{/a: {{$ref: '#/x-items/p0'}}}}, x-items: {{{items} p40: {{}}}}}}"))
        .fails_with("callbacks are nested more than 32 deep");
}

/// A description with one operation, whose query has `parameters`.
fn query_of(parameters: &str) -> crate::Read {
    read_one(&format!(
        "{{openapi: 3.0.3, paths: {{/a: {{get: {{operationId: a, parameters: [{parameters}]}}}}}},
          components: {{schemas: {{Page: {{type: object, properties: {{size: {{type: integer, maximum: 9}}}}}}}}}}}}"
    ))
}

#[test]
fn read_only_leaves_a_parameter_required() {
    let api = query_of("{in: query, name: id, required: true, schema: {readOnly: true}}");
    api.defines("a Query", &[r#"{"id": 1}"#], &["{}"]);
}

#[test]
fn an_object_parameter_is_checked_however_it_is_made() {
    let page = "{$ref: '#/components/schemas/Page'}";
    let sort = "{properties: {by: {enum: [age]}, size: {minimum: 1}}, required: [by]}";
    for rest in ["", ", additionalProperties: false"] {
        let api = query_of(&format!(
            "{{in: query, name: q, schema: {{}}}}, {{in: query, name: o, schema: {{allOf: [{page}, {sort}]{rest}}}}}"
        ));
        let invalid = [
            r#"{"by": "age", "size": 10}"#,
            r#"{"by": "age", "size": 0}"#,
            r#"{"size": 1}"#,
            r#"{"by": 1}"#,
        ];
        api.defines(
            "a Query",
            &[r#"{"q": 1}"#, r#"{"q": 1, "by": "age", "size": 9}"#],
            &invalid,
        );
    }
    let api = query_of(&format!(
        "{{in: query, name: o, schema: {{oneOf: [{page}, {sort}]}}}}"
    ));
    api.defines("a Query", &["{}", r#"{"size": 1}"#], &[r#"{"size": 10}"#]);
    let api = query_of("{in: query, name: o, schema: {additionalProperties: {type: integer}}}");
    api.defines("a Query", &[r#"{"x": 1}"#], &[r#"{"x": "a"}"#]);
}

#[test]
fn a_form_reads_text_wherever_its_schema_stands() {
    let api = read_one(
        "{openapi: 3.0.3, components: {schemas: {Login: {type: object}, Other: {type: object}}},
          paths: {/a: {post: {requestBody: {content: {
            application/json: &body {schema: {$ref: '#/components/schemas/Login'}},
            application/x-www-form-urlencoded: *body}}}}}}",
    );
    let reads_text = |name| api.graph()[api.definition(name)].annotations.from_text;
    assert!(reads_text("Login") && !reads_text("Other"));
}

#[test]
fn an_operation_is_plain_data_in_every_version() {
    let modern = "
openapi: 3.0.3
security: [{key: []}]
servers: [{url: 'https://example.com/v1'}]
components: {securitySchemes: {key: {type: apiKey}}}
paths:
  /trips/{id}:
    post:
      parameters:
        - {in: header, name: X-Tags, schema: {type: array}}
        - {in: query, name: days, style: pipeDelimited, schema: {type: array}}
        - {in: path, name: id, required: true, schema: {type: integer}}
      requestBody: {content: {application/xml: {schema: &s {type: object}}, application/json: {schema: *s}}}
      responses: {default: {}, 4XX: {}, '404': {headers: {Retry-After: {schema: {type: integer}}}}}";
    let old = "
swagger: '2.0'
security: [{key: []}]
schemes: [https]
host: example.com
basePath: /v1
consumes: [application/xml, application/json]
securityDefinitions: {key: {type: apiKey}}
paths:
  /trips/{id}:
    post:
      parameters:
        - {in: header, name: X-Tags, type: array}
        - {in: query, name: days, collectionFormat: pipes, type: array}
        - {in: path, name: id, required: true, type: integer}
        - {in: body, name: body, schema: {type: object}}
      responses: {default: {}, 4XX: {}, '404': {headers: {Retry-After: {type: integer}}}}";
    for text in [modern, old] {
        let api = read_one(text);
        let operation = &api.graph().roots[0].operations[0];
        let mut lines = vec![format!(
            "{} {:?} at {:?}",
            operation.method,
            operation.path,
            Vec::from_iter(operation.servers.iter().map(|it| &it.url))
        )];
        for it in operation
            .parameters
            .iter()
            .chain(&operation.responses[0].headers)
        {
            let how = it.serialization;
            lines.push(format!(
                "{:?} {} {:?} {}",
                it.location, it.name, how.style, how.explode
            ));
        }
        lines.extend(
            operation
                .body
                .media
                .iter()
                .map(|it| format!("{} {:?}", it.media_type, it.syntax)),
        );
        lines.extend(
            operation
                .responses
                .iter()
                .map(|it| format!("{:?}", it.status)),
        );
        let key = &operation.security.alternatives[0][0];
        lines.push(format!(
            "{} {:?}",
            key.name,
            key.scheme.as_ref().unwrap().get("type").unwrap().as_str()
        ));
        expect![[r#"
            POST Some("/trips/{id}") at ["https://example.com/v1"]
            Path id Simple false
            Query days PipeDelimited false
            Header X-Tags Simple false
            Header retry-after Simple false
            application/json Json
            application/xml Text
            Code(404)
            Class(4)
            Default
            key Some("apiKey")"#]]
        .assert_eq(&lines.join("\n"));
    }
}
