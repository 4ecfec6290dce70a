//! `schemabind diff` on a description and edited copies of it, as whole processes.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use schemabind::{Contract, Value};
use schemabind_bench::Outcome;

use crate::process;
use crate::scratch::work_folder;

const ROUNDS: usize = 3;

pub fn measure(description: &Path) -> Outcome {
    fs::create_dir_all(work_folder())?;
    let edited = work_folder().join("edited.json");
    println!("| Edits | Seconds | Processor seconds |\n|--:|--:|--:|");
    for edits in [0, 1, 10, 100] {
        let mut copy: Value = serde_json::from_slice(&fs::read(description)?)?;
        limit_strings(&mut copy, edits);
        fs::write(&edited, copy.to_json()?)?;
        let mut command = Command::new("schemabind");
        command.arg("diff").arg(description).arg(&edited);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let (mut elapsed, mut processor_time) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            let run = process::run(&mut command)?;
            // A break gives 1, and a failure of the command more.
            if run
                .status
                .code()
                .is_none_or(|code| code > i32::from(edits > 0))
            {
                return Err(format!("schemabind ended with {}", run.status).into());
            }
            elapsed = elapsed.min(run.elapsed);
            processor_time = processor_time.min(run.processor_time);
        }
        println!("| {edits} | {elapsed:.2} | {processor_time:.2} |");
    }
    Ok(())
}

/// Adds a `maxLength` to `count` string properties, spread evenly over the components.
fn limit_strings(description: &mut Value, count: usize) {
    let components = description["components"]["schemas"].as_object_mut();
    let schemas = components.into_iter().flat_map(|it| it.values_mut());
    let properties = schemas.filter_map(|it| it.get_mut("properties")?.as_object_mut());
    let mut strings: Vec<_> = properties.flat_map(|it| it.values_mut()).collect();
    strings.retain(|it| it["type"] == "string");
    let step = (strings.len() / count.max(1)).max(1);
    for string in strings.into_iter().step_by(step).take(count) {
        string["maxLength"] = 5.into();
    }
}
