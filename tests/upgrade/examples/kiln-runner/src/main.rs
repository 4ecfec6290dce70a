//! Judges the result files of one case of a Kiln workload, and prints their aggregate.

mod aggregate;
mod normalise;
mod select;

#[allow(dead_code)]
mod schemas {
    include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));
}

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use schemabind::Contract;
use schemabind_contracts::kiln::{CaseResult, CaseResultStatus};

use schemas::workload::Workload;

const USAGE: &str = "usage: kiln-runner WORKLOAD VARIANT CASE RESULT SECONDS [RESULT SECONDS]...";

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run() {
        Ok(CaseResultStatus::Failed) => ExitCode::from(1),
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Fallible<CaseResultStatus> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [workload, variant, case, runs @ ..] = arguments.as_slice() else {
        return Err(USAGE.into());
    };
    let workload = Workload::from_path(workload)?;
    let selection = select::select(
        &workload,
        &variant.to_string_lossy(),
        &case.to_string_lossy(),
    )?;
    if runs.len() as u64 != 2 * selection.repetitions {
        return Err(format!(
            "the workload asks for {} repetitions\n{USAGE}",
            selection.repetitions
        )
        .into());
    }
    let mut results = Vec::new();
    for [path, seconds] in runs.as_chunks().0 {
        let elapsed = seconds
            .to_str()
            .and_then(|text| Duration::try_from_secs_f64(text.parse().ok()?).ok());
        let elapsed =
            elapsed.ok_or_else(|| format!("{seconds:?} is not a number of seconds\n{USAGE}"))?;
        results.push(normalise::normalise(
            CaseResult::from_path(path),
            elapsed,
            &selection,
        )?);
    }
    let aggregate = aggregate::aggregate(&results, &selection)?;
    writeln!(io::stdout(), "{}", aggregate.to_json_pretty()?)?;
    Ok(aggregate.status)
}
