//! The public API of the runtime and the generator changes only on purpose.
//!
//! Each snapshot lists what a user can name, apart from `#[doc(hidden)]` items. It is read from the
//! source, so an item that a macro writes is not in it. `UPDATE_EXPECT=1` accepts a change.

mod modules;
mod signatures;

use expect_test::expect_file;
use schemabind_codegen::Generator;
use serde_json::json;
use syn::{Item, TraitItem};

use modules::Modules;

fn public_api(name: &str) -> String {
    let mut modules = Modules::default();
    modules.load_crate("schemabind_core", "core/src/lib.rs");
    modules.load_crate("schemabind", "runtime/src/lib.rs");
    modules.load_crate("schemabind_model", "model/src/lib.rs");
    modules.load_crate("schemabind_codegen", "codegen/src/lib.rs");
    modules.load_crate("schemabind_http", "http/src/lib.rs");
    signatures::of_crate(&modules, name)
}

#[test]
fn the_runtime_shows_what_its_snapshot_lists() {
    expect_file!["runtime.txt"].assert_eq(&public_api("schemabind"));
}

#[test]
fn the_http_crate_shows_what_its_snapshot_lists() {
    expect_file!["http.txt"].assert_eq(&public_api("schemabind_http"));
}

#[test]
fn the_generator_shows_what_its_snapshot_lists() {
    expect_file!["codegen.txt"].assert_eq(&public_api("schemabind_codegen"));
}

#[test]
fn no_accessor_of_a_union_hides_a_method_of_contract() {
    let source = std::fs::read_to_string("runtime/src/contract/mod.rs").unwrap();
    let mut properties = json!({});
    for item in syn::parse_file(&source).unwrap().items {
        let Item::Trait(contract) = item else {
            continue;
        };
        for member in contract.items {
            if let TraitItem::Fn(method) = member {
                properties[method.sig.ident.to_string()] = json!({"type": "string"});
            }
        }
    }
    let branch = |key| json!({"type": "object", "properties": properties, "required": [key]});
    let schema = json!({
        "oneOf": [{"$ref": "#/$defs/a"}, {"$ref": "#/$defs/b"}],
        "$defs": {"a": branch("a"), "b": branch("b")},
    });
    let generator = Generator::for_schema("union.json");
    let output = generator.generate_from(&[("union.json", &*schema.to_string())]);
    let code = output.unwrap().text();
    let names = properties.as_object().unwrap().keys();
    assert!(names.len() > 15);
    for name in names {
        assert!(code.contains(&format!("pub fn get_{name}(")), "{name}");
    }
}
