//! From a workload to the context of one case's results.

use schemabind::{Contract, Value};
use schemabind_contracts::kiln::{ConfigObject, MetricRule, Selection};

use crate::Fallible;
use crate::schemas::workload::{PolicyRule, Workload};

pub fn select(workload: &Workload, variant_id: &str, case_id: &str) -> Fallible<Selection> {
    let variant = workload
        .variants
        .iter()
        .find(|variant| variant.id == variant_id);
    let variant = variant.ok_or_else(|| format!("the workload has no variant {variant_id:?}"))?;
    let case = variant.cases.iter().find(|case| case.id == case_id);
    let case = case.ok_or_else(|| format!("the variant {variant_id:?} has no case {case_id:?}"))?;
    let rules = workload
        .comparison_policy
        .iter()
        .flat_map(|policy| &policy.metric_rules);
    Ok(Selection {
        case_id: case.id.clone(),
        effective_config: ConfigObject::from_value(Value::from(variant.effective_config.clone()))?,
        declared_metrics: case.result_protocol.declared_metrics.clone(),
        repetitions: workload.determinism.repetitions.into(),
        metric_rules: rules
            .filter(|rule| rule.result_id == case.id)
            .map(metric_rule)
            .collect(),
    })
}

fn metric_rule(rule: &PolicyRule) -> MetricRule {
    MetricRule {
        metric: rule.metric.clone(),
        unit: rule.unit.clone(),
        aggregation: rule.aggregation.clone(),
        lower_is_better: rule.lower_is_better,
    }
}
