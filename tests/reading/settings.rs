//! `only`, `implied-types`, `direction` and a folder as `path`.

use schemabind_model::graph::Direction;
use schemabind_model::input::SchemaFile;

use crate::{Read, description, read, schema};

fn read_with(text: &str, change: impl FnOnce(&mut SchemaFile)) -> Read {
    let mut settings = schema("doc.yaml");
    change(&mut settings);
    read([settings], &[("doc.yaml", text)])
}

pub fn only(text: &str, pointer: &str) -> Read {
    read_with(text, |settings| {
        settings.only.push((pointer.to_owned(), None))
    })
}

const FLEET: &str = "
type: nonsense
$defs:
  boat: {properties: {crew: {$ref: '#/$defs/sailor'}}}
  sailor: {type: string}
  harbour: {pattern: '(', $ref: '#/nowhere', minimum: .inf}
  twin: {$anchor: same}
  other: {$anchor: same, type: string}
  user: {$ref: '#same'}
";

#[test]
fn only_reads_what_it_names_and_what_that_refers_to() {
    let chosen = only(FLEET, "/$defs/boat");
    assert_eq!(chosen.said, "");
    assert_eq!(chosen.names(), ["boat", "sailor"]);
    assert_eq!(chosen.graph().nodes.len(), 3);
}

#[test]
fn only_reports_the_faults_of_what_it_names() {
    only(FLEET, "/$defs/harbour").fails_with("leads nowhere");
    only(FLEET, "/$defs/user").fails_with("names two different schemas");
    only(FLEET, "/$defs/baot").fails_with("did you mean `#/$defs/boat`?");
    only(&description("3.0.3", "A: {}"), "/info").fails_with("there is no schema");
}

#[test]
fn types_are_implied_only_where_nothing_says_otherwise() {
    let text = "
$defs:
  object: {properties: {a: {}}}
  list: {items: {}}
  part: {type: [object, 'null'], allOf: [{properties: {a: {type: string}}}]}
  either: {properties: {a: {}}, anyOf: [{type: string}, {required: [a]}]}
  denial: {not: {properties: {a: {const: 1}}}}
";
    let implied = read_with(text, |settings| settings.reading.implied_types = Some(true));
    implied.defines("object", &["{}"], &["7", "[]", "null"]);
    implied.defines("list", &["[]"], &["{}"]);
    implied.defines("part", &["null", "{}"], &[r#"{"a":1}"#]);
    implied.defines("either", &[r#""s""#, r#"{"a":1}"#], &["7"]);
    implied.defines("denial", &[r#"{"a":2}"#], &["7"]);
    read_with(text, |_| {}).defines("object", &["7"], &[]);

    let api = description("3.0.3", "A: {properties: {a: {}}}");
    read_with(&api, |_| {}).defines("A", &["{}"], &["7"]);
    read_with(&api, |settings| {
        settings.reading.implied_types = Some(false)
    })
    .defines("A", &["7"], &[]);
}

#[test]
fn a_direction_refuses_what_travels_the_other_way() {
    let api = description(
        "3.0.3",
        "Id: {type: integer, readOnly: true},
         Base: {properties: {id: {$ref: '@Id'}, code: {writeOnly: true}}},
         Ticket: {allOf: [{$ref: '@Base'}, {required: [id, code]}]}",
    );
    let id = r#"{"id":1}"#;
    let code = r#"{"code":1}"#;
    let both = r#"{"id":1,"code":1}"#;
    let towards = |direction| read_with(&api, |settings| settings.reading.direction = direction);
    towards(None).defines("Ticket", &["{}", id, code, both], &[]);
    towards(Some(Direction::Request)).defines("Ticket", &[code], &["{}", both]);
    towards(Some(Direction::Response)).defines("Ticket", &[id], &["{}", both]);

    let plain = "$defs: {a: {required: [id], properties: {id: {readOnly: true}}}}";
    read_with(plain, |_| {}).defines("a", &[id], &["{}"]);
    read_with(plain, |settings| {
        settings.reading.direction = Some(Direction::Request)
    })
    .defines("a", &["{}"], &[id]);
}

#[test]
fn a_mark_in_a_derived_schema_relaxes_its_base_for_that_schema_alone() {
    let api = description(
        "3.0.3",
        "Base: {required: [id, name], properties: {id: {type: integer}}},
         Middle: {allOf: [{$ref: '@Base'}]},
         Mark: {properties: {id: {readOnly: true}}},
         Draft: {allOf: [{$ref: '@Middle'}, {$ref: '@Mark'}]},
         Later: {allOf: [{$ref: '@Draft'}, {required: [id]}]}",
    );
    let name = r#"{"name":1}"#;
    let both = r#"{"id":1,"name":1}"#;
    let towards = |direction| read_with(&api, |settings| settings.reading.direction = direction);
    for derived in ["Draft", "Later"] {
        towards(None).defines(derived, &[name, both], &["{}", r#"{"id":"1","name":1}"#]);
        towards(Some(Direction::Request)).defines(derived, &[name], &[both]);
        towards(Some(Direction::Response)).defines(derived, &[both], &[name]);
    }
    for base in ["Base", "Middle"] {
        towards(None).defines(base, &[both], &[name]);
        towards(Some(Direction::Request)).defines(base, &[both], &[name]);
    }
}

#[test]
fn a_marked_property_stays_one_choice_among_others() {
    let api = description(
        "3.0.3",
        "Mixed: {properties: {id: {readOnly: true}}, oneOf: [{required: [id]}, {required: [name]}]},
         Marked: {properties: {id: {readOnly: true}, url: {readOnly: true}}, oneOf: [{required: [id]}, {required: [url]}]}",
    );
    let id = r#"{"id":1}"#;
    let name = r#"{"name":1}"#;
    let towards = |direction| read_with(&api, |settings| settings.reading.direction = direction);
    towards(None).defines("Mixed", &[id, name], &["{}", r#"{"id":1,"name":1}"#]);
    towards(Some(Direction::Request)).defines("Mixed", &[name], &["{}", id]);
    towards(None).defines("Marked", &["{}", id], &[]);
    towards(Some(Direction::Request)).defines("Marked", &["{}"], &[id]);
}

#[test]
fn a_folder_gives_a_root_for_each_schema_in_it() {
    let files = [
        ("events/placed.schema.json", "{}"),
        ("events/placed.rules.json", "{}"),
        ("events/old/Money.YAML", "{}"),
        ("events/README.md", "# Events"),
        ("events/.hidden.json", "broken"),
        ("empty/notes.txt", ""),
    ];
    let folder = read([schema("events")], &files);
    let modules: Vec<_> = folder
        .graph()
        .roots
        .iter()
        .map(|root| root.module.join("/"))
        .collect();
    assert_eq!(modules, ["old/Money", "placed"]);
    read([schema("empty")], &files).fails_with("holds no JSON or YAML file");
}
