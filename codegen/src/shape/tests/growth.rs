//! The work of choosing types grows no faster than the types do.

use schemabind_model::report::Report;
use schemabind_model::resolve::resolve;
use serde_json::{Map, json};

use crate::Generator;
use crate::shape::shape;
use crate::shape::types::Body;
use crate::shape::view::COMPARISONS;

/// A hierarchy in which each schema is the only child of the one before.
fn chain(levels: usize, each_has_discriminator: bool) -> String {
    let mut schemas = Map::new();
    for level in 0..levels {
        let mut schema = json!({"properties": {format!("p{level}"): {"type": "string"}}});
        if let Some(parent) = level.checked_sub(1) {
            schema =
                json!({"allOf": [{"$ref": format!("#/components/schemas/L{parent}")}, schema]});
        }
        if level == 0 || each_has_discriminator {
            schema["discriminator"] = json!({"propertyName": "p0"});
        }
        schemas.insert(format!("L{level}"), schema);
    }
    json!({"openapi": "3.0.3", "paths": {}, "components": {"schemas": schemas}}).to_string()
}

/// The work for each field that a struct has, or that a union reaches through a variant.
fn work_per_field(description: &str) -> f64 {
    let files = [
        ("a.toml", "schemas.api.path = 'api.json'"),
        ("api.json", description),
    ];
    let settings = Generator::for_project_in("a.toml", &files)
        .unwrap()
        .settings;
    let mut report = Report::default();
    let graph = resolve(&settings.input(), &files, &mut report).unwrap();
    COMPARISONS.set(0);
    let types = shape(&graph, &settings, &mut report);
    let width = |body: &Body| body.held_types().len();
    let fields = types.declarations.iter().map(|declared| {
        let held = declared.body.held_types().into_iter();
        held.map(|ty| ty.declared().map_or(1, |id| width(&types[id].body)))
            .sum::<usize>()
    });
    COMPARISONS.get() as f64 / fields.sum::<usize>() as f64
}

#[test]
fn a_deep_hierarchy_costs_what_its_types_do() {
    for each_has_discriminator in [false, true] {
        let [shallow, deep] =
            [10, 40].map(|levels| work_per_field(&chain(levels, each_has_discriminator)));
        // With one more factor of the depth in the work, this would be four.
        assert!(deep < 1.5 * shallow, "from {shallow} to {deep}");
    }
}
