//! The command on a project as release 0.1.0 left it. See `tests/upgrade`.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

const SCHEMA: &str = "schemas/order.schema.json";
const ACCEPTED: &str = "schemabind-accepted.json";

fn released(name: &str) -> String {
    let shop = Path::new("../tests/upgrade/examples/shop");
    fs::read_to_string(shop.join(name)).unwrap()
}

#[test]
fn its_accepted_findings_still_excuse_their_edits() {
    let sandbox = Sandbox::with(&[
        ("schemabind.toml", &released("schemabind.toml")),
        (SCHEMA, &released(SCHEMA)),
    ]);
    sandbox.commit();
    let edited = released(SCHEMA)
        .replace(r#", "shipped""#, "")
        .replace(r#""minimum": 1"#, r#""minimum": 2"#)
        .replace("/sku", "/quantity");
    sandbox.write(SCHEMA, &edited);

    let diff = "diff --against HEAD --fail-on api";
    sandbox.run(diff).exits(1);
    sandbox.write(ACCEPTED, &released(ACCEPTED));
    sandbox
        .run(&format!("{diff} --axis documents --axis api"))
        .exits(0)
        .says("3 accepted")
        .omits("stale");
    assert_eq!(sandbox.read(ACCEPTED), released(ACCEPTED));

    // 0.1.0 left the change of the rule undecided. It has a witness now, so the changelog says to accept it again.
    sandbox
        .run(diff)
        .exits(1)
        .says("breaking [rules-")
        .says("stale [rules-");
    sandbox.run(&format!("{diff} --accept again")).exits(0);
    sandbox.run(diff).exits(0).says("4 accepted");
}
