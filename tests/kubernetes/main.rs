//! Types from CustomResourceDefinitions. `tests/api_server` compares them with a real server.

mod cases;

use schemabind::{Contract, Value};
use schemabind_analysis::Schema;
use schemabind_analysis::interpreter::{Judgement, Validator};

use pool::{Pool, PoolMode};

schemabind_macros::import_schema!("tests/kubernetes/schemabind.toml");

fn manifest(version: &str, kind: &str, name: &str, rest: &str) -> String {
    format!(
        r#"{{"apiVersion":"example.com/{version}","kind":"{kind}","metadata":{{"name":"{name}"}}{rest}}}"#
    )
}

fn pool(spec: &str) -> String {
    manifest("v1", "Pool", "a", &format!(r#","spec":{spec}"#))
}

#[test]
fn each_case_gets_the_verdict_of_the_server_and_is_written_as_it_came() {
    let mut wrong = Vec::new();
    for (document, verdict) in cases::all() {
        let is_right = match Pool::from_json(&document) {
            Ok(pool) => {
                let written = Value::from_json(pool.to_json().unwrap()).unwrap();
                match verdict {
                    "dropped" => !written.to_string().contains("null"),
                    _ => verdict == "valid" && written == Value::from_json(&document).unwrap(),
                }
            }
            Err(error) => match error.violations()[0].pointer.as_str() {
                "" => verdict == "root",
                pointer => pointer.starts_with(verdict),
            },
        };
        if !is_right {
            wrong.push(format!(
                "{document}: {:?}",
                Pool::from_json(&document).map(drop)
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_interpreter_finds_the_same_violations() {
    let validator =
        Validator::new(&Schema::open("tests/kubernetes/pool.crd.yaml").unwrap()).unwrap();
    let mut compared = 0;
    validator.with_session(|session| {
        // It takes another kind or a huge integer for no fault of the schema.
        for (document, _) in
            cases::all().filter(|(_, verdict)| !["/kind", "/spec/total"].contains(verdict))
        {
            session.judge(
                document.as_bytes(),
                schemabind::documents::Syntax::Json,
                |judgement| {
                    let found = match judgement {
                        Judgement::Invalid(error) => Some(error.to_string()),
                        _ => None,
                    };
                    assert_eq!(
                        found,
                        Pool::check_json(&document).err().map(|it| it.to_string())
                    );
                    compared += 1;
                },
            );
        }
    });
    assert!(compared > 50);
}

#[test]
fn a_default_is_seen_but_never_stored() {
    let spec = Pool::from_json(pool("{}")).unwrap().spec.unwrap();
    assert_eq!(
        (spec.mode, spec.mode_or_default()),
        (None, PoolMode::Elastic)
    );
    assert_eq!(spec.to_json().unwrap(), "{}");
}

#[test]
fn a_violation_behind_a_default_keeps_its_place_in_the_text() {
    let spec =
        "{\"ports\":[{\"number\":1}],\"quotas\":{\"a\":{}},\n\"t\\u0061gs\":[],\n  \"count\":0}";
    let error = Pool::from_json(pool(spec)).unwrap_err();
    let [violation] = error.violations() else {
        panic!("{error}")
    };
    let position = violation.position.unwrap();
    assert_eq!(
        (violation.pointer.as_str(), position.line, position.column),
        ("/spec/count", 3, 11)
    );
}

#[test]
fn objects_that_are_valid_only_with_their_defaults_may_be_many() {
    let quotas: Vec<_> = (0..1000)
        .map(|number| format!(r#""{number}":{{}}"#))
        .collect();
    let document = pool(&format!(r#"{{"quotas":{{{}}}}}"#, quotas.join(",")));
    assert_eq!(
        Vec::<Pool>::from_json(format!("[{document},{document}]"))
            .unwrap()
            .len(),
        2
    );
}

/// A message may walk the whole document, so one for each object would take quadratic time.
/// Each message allocates, which lets us count them.
#[test]
fn invalid_objects_that_lack_defaults_get_no_more_messages_than_an_error_holds() {
    let [few, many] = [1000, 8000].map(|count| {
        let quotas = (0..count).map(|number| format!(r#""{number}":{{"key":1}}"#));
        let document = pool(&format!(
            r#"{{"quotas":{{{}}}}}"#,
            Vec::from_iter(quotas).join(",")
        ));
        let allocations = allocation_counter::measure(|| {
            let error = Pool::from_json(&document).unwrap_err();
            assert!(error.is_truncated());
            let message = &error.violations()[0].message;
            assert_eq!(message, "expected a string, found a hidden number");
        });
        allocations.count_total
    });
    assert!(many < few + 100, "{few} and {many} allocations");
}

#[test]
fn defaults_obey_the_memory_limit() {
    // Each bin gets a hundred values, and the limit allows about eight million.
    let bins = |count| {
        let spec = format!(r#","spec":[{}]"#, vec!["{}"; count].join(","));
        let document = manifest("v1", "Depot", "a", &spec);
        depot::Depot::check_json(document)
    };
    bins(1).unwrap();
    let error = bins(100_000).unwrap_err();
    assert_eq!(error.violations()[0].keyword, "memory");
    assert!(error.to_string().contains("with its defaults"), "{error}");
}

#[test]
fn an_update_is_judged_against_the_old_value() {
    let read = |spec| Pool::from_json(pool(spec)).unwrap();
    let old = read(r#"{"zone":"x"}"#);
    read(r#"{"zone":"x","mode":"Elastic"}"#)
        .validate_update(&old)
        .unwrap();
    let error = read(r#"{"zone":"y"}"#).validate_update(&old).unwrap_err();
    assert_eq!(error.violations()[0].pointer, "/spec/zone");
}

#[test]
fn a_violation_after_a_dropped_null_keeps_its_place_in_the_text() {
    let json = pool("{\"total\":null,\"t\\u0061gs\":null,\n\"\\u0063ount\": 0}");
    for error in [Pool::from_json(&json), Pool::from_yaml(&json)].map(Result::unwrap_err) {
        let [violation] = error.violations() else {
            panic!("{error}")
        };
        let position = violation.position.unwrap();
        assert_eq!((position.line, position.column), (2, 15), "{error}");
    }
}

#[test]
fn an_unknown_key_is_told_the_nearest_declared_one() {
    let message = |spec| {
        Pool::from_json(pool(spec)).unwrap_err().violations()[0]
            .message
            .clone()
    };
    assert!(message(r#"{"cuont":1}"#).ends_with(r#"; did you mean "count"?"#));
    assert!(message(r#"{"other":1}"#).ends_with("is not allowed here"));
}

#[test]
fn an_update_may_keep_an_invalid_value_but_not_change_it() {
    let many: Vec<_> = (0..200)
        .map(|it| format!(r#""{it}":{{"key":1}}"#))
        .collect();
    let many = format!(r#""quotas":{{{}}}"#, many.join(","));
    let [a, b] = [r#"{"number":1,"protocol":5}"#, r#"{"number":2}"#];
    for (old, new, fault) in [
        (r#""count":0"#, r#""count":0,"total":1"#, None),
        (r#""count":0"#, r#""count":-1"#, Some("/spec/count")),
        (r#""later":1"#, r#""later":1,"total":1"#, None),
        (r#""mode":"Fixed""#, r#""mode":"Fixed""#, None),
        (
            r#""mode":"Fixed""#,
            r#""mode":"Fixed","total":1"#,
            Some("/spec"),
        ),
        (
            &format!(r#""ports":[{a}]"#),
            &format!(r#""ports":[{b},{a}]"#),
            None,
        ),
        (r#""tags":[1]"#, r#""tags":[1,"a"]"#, Some("/spec/tags/0")),
        (r#""tags":["a","a"]"#, r#""tags":["b","b"]"#, None),
        (
            r#""tags":["a"]"#,
            r#""tags":["b","b"]"#,
            Some("/spec/tags/1"),
        ),
        (&many, &format!(r#"{many},"count":0"#), Some("/spec/count")),
    ] {
        let read = |spec: &str| stored::Pool::from_json(pool(&format!("{{{spec}}}"))).unwrap();
        let error = read(new).validate_update(&read(old)).err();
        let pointers = error.iter().flat_map(|it| it.violations());
        let pointers: Vec<_> = pointers.map(|it| it.pointer.as_str()).collect();
        assert_eq!(pointers, fault.as_slice(), "from {old} to {new}");
    }
}

#[test]
fn each_other_served_version_has_a_module() {
    let text = manifest("v1beta1", "Pool", "a", r#","spec":{"replicas":2}"#);
    assert_eq!(
        pool::v1beta1::Pool::from_json(&text)
            .unwrap()
            .spec
            .unwrap()
            .replicas,
        Some(2)
    );
    assert!(Pool::from_json(&text).is_err());
}

#[test]
fn the_kinds_of_one_file_stand_side_by_side() {
    let cat = |name| manifest("v1", "Cat", name, r#","spec":{"lives":9}"#);
    assert_eq!(
        zoo::Cat::from_json(cat("cat-a"))
            .unwrap()
            .to_json()
            .unwrap(),
        cat("cat-a")
    );
    // The definition's own pattern for names holds beside the server's.
    assert!(zoo::Cat::from_json(cat("a")).is_err() && zoo::Cat::from_json(cat("cat-A")).is_err());
    zoo::Dog::from_json(manifest("v1", "Dog", "a", "")).unwrap();
    assert!(zoo::Dog::from_json("42").is_err());
    assert!(zoo::v2::Dog::from_json(manifest("v2", "Dog", "a", "")).is_err());
}

#[test]
fn a_manifest_in_yaml_is_read_as_kubectl_reads_it() {
    let read = Pool::from_yaml(pool("{total: 0644}")).unwrap();
    assert_eq!(read.spec.unwrap().total, Some(420));
    let error = Pool::from_yaml(pool("{zone: no}")).unwrap_err();
    assert_eq!(error.violations()[0].pointer, "/spec/zone");
}
