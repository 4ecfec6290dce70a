//! Generates one module for each rule to be timed, in which that rule is the only one.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use schemabind_codegen::compile_to_text;
use schemabind_codegen::load::Disk;
use schemabind_codegen::settings::Settings;
use serde_json::{Value, json};

const CONTRACTS: [&str; 3] = ["eval-case", "kiln-case-result", "semantic-gap-verdict"];

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let mut entries = String::new();
    let stems = CONTRACTS.map(|name| format!("../../schemas/{name}"));
    for stem in stems.iter().map(String::as_str).chain(["lists"]) {
        let [schema, file] = ["schema", "rules"].map(|kind| read(&format!("{stem}.{kind}.json")));
        for (place, rules) in file["rules"].as_object().unwrap() {
            let timed = |rule: &&Value| stem == "lists" || rule.get("expr").is_some();
            for rule in rules.as_array().unwrap().iter().filter(timed) {
                let mut alone = file.clone();
                alone["rules"] = json!({place: [rule]});
                let (id, source) = (rule["id"].as_str().unwrap(), rule["expr"].as_str());
                let (code, warning) = (
                    generate(&schema, &alone, &out),
                    rule["severity"] == "warning",
                );
                let start = code.find("fn rules_of_").unwrap() + "fn ".len();
                let function = &code[start..start + code[start..].find('<').unwrap()];
                fs::write(
                    out.join(format!("{id}.rs")),
                    code.replace("fn rules_of_", "pub fn rules_of_")
                        .replace("mod machinery", "pub mod machinery"),
                )
                .unwrap();
                writeln!(
                    entries,
                    r#"{{
                        mod generated {{ include!(concat!(env!("OUT_DIR"), "/{id}.rs")); }}
                        use generated::Root;
                        Subject {{ id: {id:?}, source: {source:?}, place: {place:?}, warning: {warning}, rule: generated::machinery::{function}, time: probe::time::<Root> }}
                    }},"#
                )
                .unwrap();
            }
        }
    }
    fs::write(out.join("subjects.rs"), format!("vec![{entries}]")).unwrap();
}

fn read(path: &str) -> Value {
    println!("cargo::rerun-if-changed={path}");
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn generate(schema: &Value, rules: &Value, out: &Path) -> String {
    let path = out.join("subject.schema.json");
    fs::write(&path, schema.to_string()).unwrap();
    fs::write(out.join("subject.rules.json"), rules.to_string()).unwrap();
    let settings = Settings::default().with_schema(path, Some("Root"));
    compile_to_text(&settings, &Disk).unwrap_or_else(|errors| panic!("{errors}"))
}
