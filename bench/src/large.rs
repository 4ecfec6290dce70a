//! Reads a schema's documents as one long list: the memory that it takes, and how its time grows.

use std::fs;
use std::process::Command;
use std::time::Instant;

use crate::Outcome;
use crate::documents::{Case, ListReader, lines};
use crate::table::Table;

const BYTES: usize = 100_000_000;

pub fn measure(cases: &[Case], table: &mut Table) -> Outcome {
    for case in cases {
        let [ours, _] = case.read_list;
        let texts = shared_texts(case)?;
        if texts.is_empty() {
            continue;
        }
        let small = list(&texts, BYTES / 10);
        let large = list(&texts, BYTES);
        let row = "peak memory for 100 MB vs derives";
        table.add(
            row,
            &case.name,
            peak_in_child(case, 1)?,
            peak_in_child(case, 0)?,
        );
        let row = "growth: 10 lists over one of 10 times the size";
        table.add(
            row,
            &case.name,
            10.0 * seconds(ours, &small),
            seconds(ours, &large),
        );
    }
    Ok(())
}

/// The documents that the derives can read too.
fn shared_texts(case: &Case) -> Outcome<Vec<String>> {
    let [_, plain] = case.read_list;
    let mut texts = lines(&case.folder.join("real.jsonl"))?;
    texts.retain(|text| plain(format!("[{text}]").as_bytes()));
    Ok(texts)
}

fn list(texts: &[String], bytes: usize) -> Vec<u8> {
    // It is built in place, so that no copy raises the peak beforehand.
    let round = format!(",{}", texts.join(","));
    let mut list = Vec::with_capacity(bytes + round.len() + 1);
    while list.len() < bytes {
        list.extend(round.as_bytes());
    }
    list[0] = b'[';
    list.push(b']');
    list
}

fn seconds(read: ListReader, text: &[u8]) -> f64 {
    let time = |_| {
        let start = Instant::now();
        assert!(read(text), "the list was refused");
        start.elapsed().as_secs_f64()
    };
    (0..3).map(time).fold(f64::MAX, f64::min)
}

/// Each reader gets a process of its own, since memory that was freed may stay resident.
fn peak_in_child(case: &Case, reader: usize) -> Outcome<f64> {
    let arguments = ["--peak", &case.name, &reader.to_string()];
    let output = Command::new(std::env::current_exe()?)
        .args(arguments)
        .output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// By how many bytes one of a case's readers raises the peak of resident memory. Linux only.
pub fn peak_bytes(case: &Case, reader: usize) -> Outcome<f64> {
    let text = list(&shared_texts(case)?, BYTES);
    let peak = || -> Outcome<f64> {
        let status = fs::read_to_string("/proc/self/status")?;
        let after = status.split_once("VmHWM:").ok_or("no peak is reported")?.1;
        Ok(after
            .split_whitespace()
            .next()
            .unwrap_or_default()
            .parse::<f64>()?
            * 1024.0)
    };
    let before = peak()?;
    assert!(case.read_list[reader](&text), "the list was refused");
    Ok(peak()? - before)
}
