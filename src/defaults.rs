//! The one default of the contracts that the keyword `default` cannot state.

use crate::eval_case::EvalCase;

impl EvalCase {
    /// `minPasses`, or the number of runs if it is absent.
    pub fn min_passes_or_default(&self) -> u64 {
        self.min_passes.unwrap_or_else(|| self.runs_or_default())
    }
}
