//! From what a command wrote to what the runner vouches for.

use std::time::Duration;

use schemabind::{Contract, Error, Number};
use schemabind_contracts::kiln::{CaseResult, CaseResultStatus, Selection};

/// The limit of the rule `details-length`.
const MAX_DETAILS: usize = 2048;

/// A file that could not be read, or that breaks a rule, gives a failed result that says why.
pub fn normalise(
    read: Result<CaseResult, Error>,
    elapsed: Duration,
    selection: &Selection,
) -> Result<CaseResult, Error> {
    let (mut result, breach) = match read {
        Ok(result) => {
            let breach = result.validate_in(selection).err();
            (result, breach)
        }
        Err(error) => (blank(selection), Some(error)),
    };
    result.duration_seconds = Number::try_from(elapsed.as_secs_f64())?;
    if let Some(breach) = breach {
        result.status = CaseResultStatus::Failed;
        append_details(&mut result, &breach.to_string());
    }
    Ok(result)
}

/// A result of the selected case that reports nothing yet.
pub fn blank(selection: &Selection) -> CaseResult {
    CaseResult {
        case_id: selection.case_id.clone(),
        status: CaseResultStatus::Passed,
        duration_seconds: Number::from(0),
        effective_config: selection.effective_config.clone(),
        metrics: Vec::new(),
        tolerances: Vec::new(),
        details: None,
    }
}

pub fn append_details(result: &mut CaseResult, text: &str) {
    let whole = result
        .details
        .take()
        .map_or_else(|| text.to_owned(), |details| format!("{details}\n{text}"));
    result.details = Some(whole.chars().take(MAX_DETAILS).collect());
}
