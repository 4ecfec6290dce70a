//! Generates the code under test and its peers.

#[path = "../build/derives.rs"]
mod derives;

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use openapi_to_rust::spec_source::parse_spec;
use openapi_to_rust::{CodeGenerator, ConfigFile, SchemaAnalyzer};
use schemabind_codegen::Generator;
use serde_json::json;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    schemabind_codegen::build();
    let out = PathBuf::from(env::var("OUT_DIR")?);
    peer_server(&out)?;
    resource(&out)?;
    // A module with files of its own cannot be included, and `path` takes only a literal.
    let modules = ["peer/mod.rs", "resource.rs", "derives.rs"].map(|file| {
        let name = file.split(['/', '.']).next().unwrap_or(file);
        format!("#[path = {:?}] pub mod {name};\n", out.join(file))
    });
    Ok(fs::write(out.join("modules.rs"), modules.concat())?)
}

fn peer_server(out: &Path) -> Outcome {
    println!("cargo::rerun-if-changed=openapi-to-rust.toml");
    let mut config = ConfigFile::load(Path::new("openapi-to-rust.toml"))?.into_generator_config();
    config.output_dir = out.join("peer");
    let description = parse_spec(&fs::read_to_string(&config.spec_path)?, "openapi.yaml")?;
    let mut analysis = SchemaAnalyzer::new(description)?.analyze()?;
    let generator = CodeGenerator::new(config);
    Ok(generator.write_files(&generator.generate_all(&mut analysis)?)?)
}

/// Our types for the custom resource that `BENCH_RESOURCE` names, and derives for its `spec` and `status`.
fn resource(out: &Path) -> Outcome {
    println!("cargo::rerun-if-env-changed=BENCH_RESOURCE");
    let folder = env::var_os("BENCH_RESOURCE").unwrap_or_else(|| "bench/resource".into());
    // Users write paths from the root of the repository.
    let folder = path::absolute(Path::new("../..").join(folder))?;
    println!("cargo::rustc-env=RESOURCE_FOLDER={}", folder.display());
    let file = folder.join("schema.yaml");
    let settings = out.join("schemabind.toml");
    let entry = format!("[schemas.definition]\npath = {file:?}\nname = \"Doc\"\nkube = true\n");
    fs::write(&settings, entry)?;
    let ours = Generator::for_project(settings)?.generate()?;
    fs::write(out.join("resource.rs"), ours.text())?;

    let definition = parse_spec(&fs::read_to_string(file)?, "schema.yaml")?;
    let mut versions = definition["spec"]["versions"]
        .as_array()
        .into_iter()
        .flatten();
    let stored = versions.find(|version| version["storage"] == true);
    let own = &stored.ok_or("no version is stored")?["schema"]["openAPIV3Schema"]["properties"];
    let schema = json!({"properties": {"spec": own["spec"], "status": own["status"]}});
    // kube's list asks for `Clone`.
    let mut plain = derives::source(&schema).replace("#[derive(", "#[derive(Clone, ");
    // The root is declared last, and gets its metadata as under kube's derive.
    let end = plain.rfind('}').ok_or("the root is no struct")?;
    plain.insert_str(end, "metadata: kube::core::ObjectMeta,");
    Ok(fs::write(out.join("derives.rs"), plain)?)
}
