//! Builds `programs/run.rs` in release mode around the generated code and its peers, and runs it for each schema.

use crate::compiling::{FORMATS, module, typify_output, validator};
use crate::scratch::{PEERS, Scratch, bench, local};
use crate::table::Table;
use crate::{Case, Outcome};

/// The contracts that the root crate ships with their rules, by the names of their corpus folders.
const SHIPPED: [(&str, &str); 3] = [
    ("eval-case", "eval_case::EvalCase"),
    ("kiln", "kiln::CaseResult"),
    ("verdict", "verdict::SemanticGapVerdict"),
];

pub fn measure(cases: &[Case], speed: bool, memory: bool, table: &mut Table) -> Outcome {
    let ours = [
        local("schemabind", "runtime", ""),
        local("schemabind-contracts", ".", ", default-features = false"),
    ]
    .concat();
    let scratch = Scratch::new(
        "run",
        &format!("{ours}peers = {{ path = \"peers\" }}\nserde = \"1\"\nserde_json = \"1\"\n"),
        None,
    )?;
    // A crate of their own, so that they are compiled once while schemabind changes.
    let peers = Scratch::new("peers", &[PEERS, FORMATS].concat(), Some(&scratch))?;
    let (mut peer_code, mut modules, mut arms) = (String::new(), String::new(), String::new());
    for (number, case) in cases.iter().enumerate() {
        let typify = match typify_output(case) {
            Some(file) => {
                module(&file)
                    + "pub fn typed(text: &[u8]) -> bool { std::hint::black_box(serde_json::from_slice::<types::Doc>(text)).is_ok() }"
            }
            None => "pub fn typed(_: &[u8]) -> bool { false }".to_owned(),
        };
        let dynamic = "pub fn parsed(text: &[u8]) -> serde_json::Value { serde_json::from_slice(text).unwrap() }";
        peer_code += &format!(
            "pub mod m{number} {{ {} {typify} {dynamic} }}\n",
            validator(case)
        );
        modules += &format!(
            "mod m{number} {{ {} }}\n",
            module(&case.work.join("ours.rs"))
        );
        let shipped = SHIPPED.iter().find(|(name, _)| *name == case.name);
        let ruled = shipped.map_or("None".to_owned(), |(_, path)| {
            format!("Some(accepts::<schemabind_contracts::{path}>)")
        });
        arms += &format!(
            "{:?} => {{ use peers::m{number}::*; measure::<m{number}::types::Doc>(&Peers {{ parsed, is_valid, errors, typed, ruled: {ruled} }}) }}\n",
            case.name
        );
    }
    peers.file("src/lib.rs", &peer_code)?;
    let main = format!("fn main() {{ match &*argument(1) {{ {arms} _ => unreachable!() }} }}");
    scratch.file(
        "src/main.rs",
        &format!(
            "include!({:?});\n{modules}{main}",
            bench().join("programs/run.rs")
        ),
    )?;

    for case in cases {
        let run = |task: &str| {
            scratch.cargo(&[
                "run",
                "--release",
                "--",
                &case.name,
                &case.folder.display().to_string(),
                task,
            ])
        };
        // These need a process each.
        let least = |task: &str, rounds: usize| {
            (0..rounds).try_fold(f64::MAX, |least, _| {
                Outcome::Ok(least.min(run(task)?.trim().parse()?))
            })
        };
        if speed {
            table.add_printed(&case.name, &run("speed")?)?;
            table.add(
                "first call vs Value + validator",
                &case.name,
                least("first-peer", 5)?,
                least("first-ours", 5)?,
            );
        }
        if memory {
            table.add(
                "peak memory for 100 MB vs Value",
                &case.name,
                least("memory-peer", 1)?,
                least("memory-ours", 1)?,
            );
            table.add_printed(&case.name, &run("growth")?)?;
        }
    }
    Ok(())
}
