//! Checks a file against one of the contracts, and prints its warnings.
//!
//! ```text
//! cargo run --example validate -- kiln|eval-case|verdict FILE [--context FILE]
//! ```
//!
//! Exits 0 for an accepted file, 1 for a refused one, and 2 if it could not run.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use schemabind::{Contract, Error, Violation};
use schemabind_contracts::eval_case::EvalCase;
use schemabind_contracts::kiln::CaseResult;
use schemabind_contracts::verdict::SemanticGapVerdict;

const USAGE: &str = "usage: validate kiln|eval-case|verdict FILE [--context FILE]";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let (contract, file, context) = match arguments.as_slice() {
        [contract, file] => (contract, Path::new(file), None),
        [contract, file, flag, context] if flag == "--context" => {
            (contract, Path::new(file), Some(Path::new(context)))
        }
        _ => return could_not_run(USAGE),
    };
    match contract.to_str() {
        Some("kiln") => validate::<CaseResult>(file, context),
        Some("eval-case") if context.is_some() => {
            could_not_run("an evaluation case has no context")
        }
        Some("eval-case") => validate::<EvalCase>(file, None),
        Some("verdict") => validate::<SemanticGapVerdict>(file, context),
        _ => could_not_run(USAGE),
    }
}

fn validate<T: Contract>(file: &Path, context: Option<&Path>) -> ExitCode {
    let context = match context.map(T::Context::from_path).transpose() {
        Ok(context) => context,
        Err(error) => return could_not_run(&format!("the context cannot be used: {error}")),
    };
    match warnings::<T>(file, context.as_ref()) {
        Ok(warnings) => {
            warnings
                .iter()
                .for_each(|warning| println!("warning: {warning}"));
            println!("{} is valid", file.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn warnings<T: Contract>(
    file: &Path,
    context: Option<&T::Context>,
) -> Result<Vec<Violation>, Error> {
    let document = T::from_path(file)?;
    match context {
        Some(context) => document
            .validate_in(context)
            .map(|()| document.warnings_in(context)),
        None => Ok(document.warnings()),
    }
}

fn could_not_run(message: &str) -> ExitCode {
    eprintln!("{message}");
    ExitCode::from(2)
}
