//! Measurements that need a new process: the first call, and peak memory, since memory that was
//! freed may stay resident. This program runs itself for each.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use clap::ValueEnum;
use schemabind_bench::{Outcome, seconds};

use crate::case::{Case, Code, passes, validator};
use crate::large;

#[derive(clap::Args)]
pub struct Probe {
    folder: PathBuf,
    task: Task,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Task {
    FirstCall,
    FirstCallOfChecked,
    FirstCallOfDerives,
    Memory,
    MemoryOfDerives,
}

/// The seconds or megabytes that a task takes.
pub fn in_new_process(case: &Case, task: Task) -> Outcome<f64> {
    let task = task.to_possible_value().ok_or("the task has no name")?;
    let output = Command::new(std::env::current_exe()?)
        .arg("probe")
        .arg(case.folder)
        .arg(task.get_name())
        .stderr(Stdio::inherit())
        .output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

impl Probe {
    pub fn run(self, cases: &[Case]) -> Outcome {
        let case = cases.iter().find(|case| case.folder == self.folder);
        let case = case.ok_or("there is no such case")?;
        let schema = case.schema_text()?;
        let checked = |text: &str| {
            validator(&schema).is_ok_and(|it| passes(&it, text)) && (case.derives.reads)(text)
        };
        let cost = match self.task {
            Task::FirstCall => first_call(case, case.ours.reads),
            Task::FirstCallOfChecked => first_call(case, checked),
            Task::FirstCallOfDerives => first_call(case, case.derives.reads),
            Task::Memory => memory(case, &case.ours),
            Task::MemoryOfDerives => memory(case, &case.derives),
        };
        println!("{}", cost?);
        Ok(())
    }
}

/// The seconds for the case's first document. Choosing another would warm up the code that chooses.
fn first_call(case: &Case, reads: impl Fn(&str) -> bool) -> Outcome<f64> {
    let texts = case.documents()?;
    let (time, is_accepted) = seconds(|| reads(&texts[0]));
    assert!(is_accepted, "the first document was refused");
    Ok(time)
}

/// By how many megabytes reading a long list raises the peak of resident memory.
fn memory(case: &Case, code: &Code) -> Outcome<f64> {
    let texts = case.shared_documents()?.ok_or("the case is left out")?;
    let list = large::list(&texts, large::BYTES);
    let before = peak_megabytes()?;
    assert!((code.reads_list)(&list), "the list was refused");
    Ok(peak_megabytes()? - before)
}

/// Linux only.
fn peak_megabytes() -> Outcome<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let (_, after) = status.split_once("VmHWM:").ok_or("no peak is reported")?;
    let kibibytes: f64 = after
        .split_whitespace()
        .next()
        .unwrap_or_default()
        .parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}
