//! From the results of a case's repetitions to one.

use schemabind::{Error, Number};
use schemabind_contracts::kiln::{CaseResult, CaseResultStatus, Metric, Selection};

use crate::normalise::{append_details, blank};

pub fn aggregate(results: &[CaseResult], selection: &Selection) -> Result<CaseResult, Error> {
    let mut total = blank(selection);
    let statuses = results.iter().map(|result| result.status);
    total.status = statuses
        .max_by_key(severity)
        .unwrap_or(CaseResultStatus::Skipped);
    let seconds = results
        .iter()
        .map(|result| result.duration_seconds.as_f64());
    total.duration_seconds = Number::try_from(seconds.sum::<f64>())?;

    if results
        .windows(2)
        .all(|pair| have_same_metrics(&pair[0], &pair[1]))
    {
        total.metrics = means(results)?;
    } else {
        total.status = CaseResultStatus::Failed;
        append_details(&mut total, "the repetitions report different metrics");
    }
    for (number, result) in (1..).zip(results) {
        if let Some(details) = &result.details {
            let label = if results.len() > 1 {
                format!("repetition {number}: ")
            } else {
                String::new()
            };
            append_details(&mut total, &(label + details));
        }
    }
    Ok(total)
}

fn severity(status: &CaseResultStatus) -> u8 {
    match status {
        CaseResultStatus::Passed => 0,
        CaseResultStatus::Skipped => 1,
        CaseResultStatus::Failed => 2,
    }
}

fn have_same_metrics(one: &CaseResult, other: &CaseResult) -> bool {
    let others = other.metrics.iter().map(identity);
    one.metrics.iter().map(identity).eq(others)
}

/// All of a metric but its value.
fn identity(metric: &Metric) -> (&str, &str, &str, bool) {
    (
        &metric.name,
        &metric.unit,
        &metric.aggregation,
        metric.lower_is_better,
    )
}

/// The rule `metrics-sorted` puts each metric at the same position in every result.
fn means(results: &[CaseResult]) -> Result<Vec<Metric>, Error> {
    let mut metrics = results
        .first()
        .map_or_else(Vec::new, |first| first.metrics.clone());
    if results.len() > 1 {
        for (position, metric) in metrics.iter_mut().enumerate() {
            let values = results
                .iter()
                .map(|result| result.metrics[position].value.as_f64());
            metric.value = mean(values)?;
            metric.aggregation = format!("mean_of_{}_{}", results.len(), metric.aggregation);
        }
    }
    Ok(metrics)
}

fn mean(values: impl ExactSizeIterator<Item = f64> + Clone) -> Result<Number, Error> {
    let count = values.len() as f64;
    // Dividing first rounds more often, so it is only for a sum that overflows.
    Number::try_from(values.clone().sum::<f64>() / count)
        .or_else(|_| Number::try_from(values.map(|value| value / count).sum::<f64>()))
}
