//! Measures schemabind beside its peers. `build/` generates the code for both.

mod building;
mod case;
mod comparing;
mod documents;
mod first_call;
mod large;
mod named_rules;
mod orders;
mod probe;
mod process;
mod scratch;
mod validating;

#[allow(warnings)]
mod generated {
    use crate::case::Case;

    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
    include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));
}

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use schemabind_bench::{Outcome, Table, svg};

use probe::Probe;

/// Measures schemabind beside its peers, and prints a table of their costs divided by ours.
///
/// BENCH_CORPUS is read when this program is built. It lists corpora as PATH lists folders. A corpus
/// has a folder for each schema, with schema.json and real.jsonl, and gets a column of the table.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    stage: Stage,
    /// Also draw the first column as an SVG file
    #[arg(long, global = true, value_name = "FILE")]
    chart: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Stage {
    /// Reading, checking and writing the corpora
    Documents,
    /// Reading the first document in a new process
    FirstCall,
    /// Memory and growth on lists of 100 MB
    Large,
    /// Exact decimals, `[types]`, tolerant types, defaults, YAML, TOML and JSON Lines, on orders of three sizes
    Orders,
    /// Named rules on growing lists
    Rules,
    /// The command on 5,000 files; `schemabind`, `jsonschema-cli` and `check-jsonschema` must be on PATH
    Validate,
    /// `schemabind diff` on edits to an OpenAPI description; `schemabind` must be on PATH
    Diff { description: PathBuf },
    /// Compiling the generated code
    Compile,
    /// The first build of a crate with the first schema, which typify must accept; `schemabind` must be on PATH
    Cold,
    #[command(hide = true)]
    Probe(Probe),
}

fn main() -> Outcome {
    let options = Options::parse();
    let cases = generated::cases();
    let mut table = Table::default();
    match options.stage {
        Stage::Documents => documents::measure(&cases, &mut table)?,
        Stage::FirstCall => first_call::measure(&cases, &mut table)?,
        Stage::Large => large::measure(&cases, &mut table)?,
        Stage::Orders => orders::measure(&mut table)?,
        Stage::Validate => validating::measure(&cases, &mut table)?,
        Stage::Compile => building::compile(&cases, &mut table)?,
        Stage::Cold => building::cold(&cases[0], &mut table)?,
        // These have no peer, and print their own results.
        Stage::Diff { description } => return comparing::measure(&description),
        Stage::Rules => return named_rules::measure(),
        Stage::Probe(probe) => return probe.run(&cases),
    }
    print!("{table}");
    if let Some(file) = options.chart {
        std::fs::write(file, svg(&table))?;
    }
    Ok(())
}
