//! Runs a command, and tells what it cost.

use std::process::{Command, ExitStatus};

use schemabind_bench::{Outcome, seconds};
use wait4::Wait4;

pub struct Run {
    pub status: ExitStatus,
    /// Seconds from its start to its end.
    pub elapsed: f64,
    /// Seconds on all cores together, with those of its own children.
    pub processor_time: f64,
}

/// Runs a command to its end, whatever that is.
pub fn run(command: &mut Command) -> Outcome<Run> {
    let (elapsed, ended) = seconds(|| command.spawn()?.wait4());
    let program = command.get_program().display();
    let ended = ended.map_err(|cause| format!("cannot run {program}: {cause}"))?;
    Ok(Run {
        status: ended.status,
        elapsed,
        processor_time: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
    })
}

/// Runs a command that must succeed.
pub fn succeed(command: &mut Command) -> Outcome<Run> {
    let run = run(command)?;
    if !run.status.success() {
        let program = command.get_program().display();
        return Err(format!("{program} ended with {}", run.status).into());
    }
    Ok(run)
}
