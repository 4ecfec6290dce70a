//! The file of accepted findings:
//! `{"version": 1, "accepted": [{"id", "fingerprint", "reason", "message"}]}`.
//!
//! Users commit it, so every later release must read version 1. Unknown keys are kept.

use std::path::{Path, PathBuf};

use schemabind_analysis::Finding;
use schemabind_codegen::internal::replace_file;
use serde_json::{Value, json};

use crate::outcome::Failure;
use crate::terminal;

pub const FILE: &str = "schemabind-accepted.json";
const VERSION: u64 = 1;

pub struct Accepted {
    pub path: PathBuf,
    content: Value,
}

impl Accepted {
    pub fn open(path: &Path, may_be_missing: bool) -> Result<Self, Failure> {
        let content = if may_be_missing && !path.exists() {
            Ok(json!({"version": VERSION, "accepted": []}))
        } else {
            read(path)
        };
        let file = path.display();
        let failed = |cause| {
            Failure::new(format!(
                "cannot read the accepted findings in {file}: {cause}"
            ))
        };
        Ok(Self {
            content: content.map_err(failed)?,
            path: path.to_owned(),
        })
    }

    fn entries(&self) -> &[Value] {
        self.content["accepted"]
            .as_array()
            .map_or(&[], Vec::as_slice)
    }

    /// Why a finding is accepted, if it is.
    pub fn reason(&self, finding: &Finding) -> Option<&str> {
        self.entries()
            .iter()
            .find(|entry| excuses(entry, finding))?["reason"]
            .as_str()
    }

    /// The ids of the entries that excuse none of `findings`.
    pub fn stale<'a>(&'a self, findings: &[Finding]) -> impl Iterator<Item = &'a str> {
        let entries = self.entries().iter();
        let stale = entries.filter(|entry| !findings.iter().any(|finding| excuses(entry, finding)));
        stale.filter_map(|entry| entry["id"].as_str())
    }

    /// Adds those of `findings` that are not yet accepted, and saves the file if there are any.
    pub fn add<'f>(
        &mut self,
        findings: impl Iterator<Item = &'f Finding>,
        reason: &str,
    ) -> Result<(), Failure> {
        let entry = |it: &Finding| {
            json!({
                "id": it.id,
                "fingerprint": it.fingerprint,
                "message": it.message,
                "reason": reason,
            })
        };
        let fresh: Vec<_> = findings
            .filter(|it| self.reason(it).is_none())
            .map(entry)
            .collect();
        if !fresh.is_empty() {
            self.content["accepted"] = [self.entries(), &fresh].concat().into();
            replace_file(&self.path, &format!("{:#}\n", self.content))?;
            terminal::status(
                "Accepted",
                format!("{} more in {}", fresh.len(), self.path.display()),
            );
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<Value, String> {
    let text = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
    let content: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| format!("it is not JSON: {error}"))?;
    let is_entry = |entry: &Value| entry["id"].is_string() && entry["reason"].is_string();
    match (content["version"].as_u64(), content["accepted"].as_array()) {
        (Some(later), _) if later > VERSION => Err(format!(
            "it has version {later}, which needs a newer schemabind"
        )),
        (Some(VERSION), Some(entries)) => match entries.iter().position(|it| !is_entry(it)) {
            Some(position) => Err(format!(
                "`/accepted/{position}` needs an `id` and a `reason`, both strings"
            )),
            None => Ok(content),
        },
        _ => Err(format!(
            "it must be an object with `\"version\": {VERSION}` and a list `accepted`"
        )),
    }
}

fn excuses(entry: &Value, finding: &Finding) -> bool {
    let is_from_same_value = match entry.get("fingerprint") {
        Some(fingerprint) => *fingerprint == finding.fingerprint,
        // Version 1 of the file does not demand a fingerprint, but most messages name the old value.
        None => (entry["message"].as_str().and_then(old_value))
            .zip(old_value(&finding.message))
            .is_none_or(|(then, now)| is_same_value(then, now)),
    };
    entry["id"] == finding.id && is_from_same_value
}

/// A message may spell one number in several ways, such as `2.5` and `2.50`.
fn is_same_value(then: &str, now: &str) -> bool {
    let parsed = |text| serde_json::from_str::<Value>(text).ok();
    // Neither `none` nor a value that was cut short is JSON.
    then == now || parsed(then).is_some_and(|then| Some(then) == parsed(now))
}

/// The `63` in "has `maxLength` 40 where the old one has 63 (at `/name` in the witness)".
fn old_value(message: &str) -> Option<&str> {
    message.split_once(" one has ")?.1.split(" (at `").next()
}
