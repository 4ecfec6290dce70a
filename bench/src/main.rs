//! Measures schemabind beside its peers. `build/` generates the code for both.

mod building;
mod chart;
mod documents;
mod kubernetes;
mod large;
mod named_rules;
mod scratch;
mod table;
mod timing;
mod validating;

#[allow(warnings)]
mod generated {
    use crate::documents::Case;

    include!(concat!(env!("OUT_DIR"), "/cases.rs"));

    pub mod resource {
        include!(concat!(env!("OUT_DIR"), "/resource.rs"));
    }

    pub mod lists {
        include!(concat!(env!("OUT_DIR"), "/lists.rs"));
    }
}

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use table::Table;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Measures schemabind beside its peers.
///
/// Two variables are read when this program is built. BENCH_CORPUS names a folder that has a folder
/// for each schema, with schema.json and real.jsonl. BENCH_RESOURCE names a folder with a
/// CustomResourceDefinition in schema.yaml, and its documents in valid.jsonl.
#[derive(Parser)]
struct Options {
    /// What to measure
    #[arg(required_unless_present = "peak")]
    stages: Vec<Stage>,
    /// Indent the documents, as people save them
    #[arg(long)]
    indent: bool,
    /// Also draw the results as an SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// The stage `large` runs this program again with a case's name and the number of a reader
    #[arg(long, hide = true, num_args = 2)]
    peak: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Stage {
    /// Reading, checking and writing the corpus
    Documents,
    /// Memory and growth on lists of up to 100 MB
    Large,
    /// Compiling the generated code
    Compile,
    /// The first build of a crate with one schema
    Cold,
    /// Named rules on growing lists
    Rules,
    /// The command on 5,000 files, beside two others; `schemabind`, `jsonschema-cli` and `check-jsonschema` must be on PATH
    Validate,
    /// Reading and checking a custom resource
    Kubernetes,
}

fn main() -> Outcome {
    let options = Options::parse();
    let cases = generated::cases();
    if let [name, reader] = &options.peak[..] {
        let case = cases
            .iter()
            .find(|case| case.name == *name)
            .ok_or("no such case")?;
        println!("{}", large::peak_bytes(case, reader.parse()?)?);
    }
    let mut table = Table::default();
    for stage in options.stages {
        match stage {
            Stage::Documents => documents::measure(&cases, options.indent, &mut table)?,
            Stage::Large => large::measure(&cases, &mut table)?,
            Stage::Compile => building::compile(&cases, &mut table)?,
            Stage::Cold => building::cold(&cases[0], &mut table)?,
            Stage::Kubernetes => kubernetes::measure(&mut table)?,
            Stage::Rules => named_rules::measure(),
            Stage::Validate => validating::measure(&cases, &mut table)?,
        }
    }
    if !table.rows.is_empty() {
        println!("{table}");
    }
    if let Some(file) = options.chart {
        std::fs::write(file, chart::svg(&table))?;
    }
    Ok(())
}
