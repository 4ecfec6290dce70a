//! `generate SCHEMA FOLDER ROUNDS` writes and times the output of both generators.
//! Without arguments it times a schema and one of ten times the size.

use std::path::Path;
use std::time::Instant;

use schemabind_codegen::compile_to_text;
use schemabind_codegen::load::{Disk, Files};
use schemabind_codegen::settings::Settings;
use serde_json::json;

include!("typify.rs");

fn ours(path: &Path, files: &dyn Files) -> String {
    let settings = Settings::default().with_schema(path, Some("Doc"));
    compile_to_text(&settings, files).unwrap_or_else(|errors| panic!("{errors}"))
}

fn best<T>(rounds: usize, run: impl Fn() -> T) -> (f64, T) {
    let timed = |_| {
        let start = Instant::now();
        let made = run();
        (start.elapsed().as_secs_f64(), made)
    };
    (0..rounds)
        .map(timed)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
}

/// Definitions that refer to each other, and a tagged union of them all.
fn synthetic(count: usize) -> String {
    let reference = |number: usize| json!({"$ref": format!("#/$defs/d{}", number % count)});
    let definition = |number: usize| {
        let own = json!({"type": "string", "maxLength": number});
        let properties = json!({"tag": {"const": format!("t{number}")}, format!("p{number}"): own, "next": reference(number + 1)});
        (
            format!("d{number}"),
            json!({"type": "object", "required": ["tag"], "properties": properties}),
        )
    };
    let definitions: serde_json::Map<_, _> = (0..count).map(definition).collect();
    json!({"oneOf": (0..count).map(reference).collect::<Vec<_>>(), "$defs": definitions})
        .to_string()
}

fn keep(path: &Path, text: &str) {
    if std::fs::read_to_string(path).ok().as_deref() != Some(text) {
        std::fs::write(path, text).unwrap();
    }
}

fn main() {
    let [schema, folder, rounds] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        let [small, large] = [300, 3000]
            .map(synthetic)
            .map(|text| best(3, || ours(Path::new("s.json"), &[("s.json", &*text)])).0);
        return println!(
            "growth: 10 schemas over one of 10 times the size\t{}\t{large}",
            small * 10.0
        );
    };
    let (schema, folder, rounds) = (
        Path::new(schema),
        Path::new(folder),
        rounds.parse().unwrap(),
    );
    std::fs::create_dir_all(folder).unwrap();
    let (our_time, code) = best(rounds, || ours(schema, &Disk));
    keep(&folder.join("ours.rs"), &code);

    std::panic::set_hook(Box::new(|_| {}));
    let peer = || {
        std::panic::catch_unwind(|| typify(&std::fs::read_to_string(schema).ok()?))
            .ok()
            .flatten()
    };
    if let (peer_time, Some(code)) = best(rounds, peer) {
        keep(&folder.join("typify.rs"), &code);
        println!("generation vs typify\t{peer_time}\t{our_time}");
    }
}
