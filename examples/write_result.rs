//! Builds a Kiln case result in Rust and writes it, as a benchmark command would.

use schemabind_contracts::Contract;
use schemabind_contracts::kiln::{CaseResult, CaseResultStatus, ConfigObject, Metric, Tolerance};

fn main() -> Result<(), schemabind::Error> {
    let latency = Metric {
        name: "latency".into(),
        value: 41.5.try_into()?,
        unit: "ms".into(),
        aggregation: "median".into(),
        lower_is_better: true,
    };
    let result = CaseResult {
        case_id: "decode-speed".into(),
        status: CaseResultStatus::Passed,
        duration_seconds: 9.into(),
        effective_config: ConfigObject::from_iter([
            ("threads", 4.into()),
            ("backend", "cpu".into()),
        ]),
        tolerances: vec![Tolerance {
            metric: latency.name.clone(),
            absolute_tolerance: 0.into(),
            relative_tolerance: 0.1.try_into()?,
        }],
        metrics: vec![latency],
        details: None,
    };
    // Writing checks the schema and the rules: a tolerance for an unknown metric would be an error here.
    println!("{}", result.to_json_pretty()?);
    Ok(())
}
