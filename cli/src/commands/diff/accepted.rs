//! The file of accepted findings: `{"version": 1, "accepted": [{"id", "reason", "message"}]}`.
//!
//! Users commit it, so every later release must read version 1. Unknown keys are kept.

use std::path::PathBuf;

use schemabind_codegen::internal::replace_file;
use schemabind_testkit::Finding;
use serde_json::{Value, json};

use crate::outcome::Failure;
use crate::{documents, terminal};

pub const FILE: &str = "schemabind-accepted.json";
const VERSION: u64 = 1;

pub struct Accepted {
    path: PathBuf,
    content: Value,
}

impl Accepted {
    pub fn open(path: PathBuf, may_be_missing: bool) -> Result<Self, Failure> {
        let content = match may_be_missing && !path.exists() {
            true => json!({"version": VERSION, "accepted": []}),
            false => documents::read_one(&path)?,
        };
        let is_entry = |entry: &Value| entry["id"].is_string() && entry["reason"].is_string();
        let fault = match (content["version"].as_u64(), content["accepted"].as_array()) {
            (Some(later), _) if later > VERSION => {
                format!("it has version {later}, which needs a newer schemabind")
            }
            (Some(VERSION), Some(entries)) => match entries.iter().position(|it| !is_entry(it)) {
                Some(position) => {
                    format!("`/accepted/{position}` needs an `id` and a `reason`, both strings")
                }
                None => return Ok(Self { path, content }),
            },
            _ => {
                format!("it must be an object with `\"version\": {VERSION}` and a list `accepted`")
            }
        };
        let file = path.display();
        Err(Failure::new(format!(
            "cannot read the accepted findings in {file}: {fault}"
        )))
    }

    /// Why the finding with this id is accepted, if it is.
    pub fn reason(&self, id: &str) -> Option<&str> {
        let mut entries = self.content["accepted"].as_array()?.iter();
        entries.find(|entry| entry["id"] == id)?["reason"].as_str()
    }

    /// Adds those of `findings` that are not yet accepted, and saves the file if there are any.
    pub fn add<'f>(
        &mut self,
        findings: impl Iterator<Item = &'f Finding>,
        reason: &str,
    ) -> Result<(), Failure> {
        let fresh = findings.filter(|finding| self.reason(&finding.id).is_none());
        let entry = |it: &Finding| json!({"id": it.id, "message": it.message, "reason": reason});
        let fresh: Vec<_> = fresh.map(entry).collect();
        let count = fresh.len();
        let file = self.path.display();
        if let Some(entries) = self.content["accepted"]
            .as_array_mut()
            .filter(|_| count > 0)
        {
            entries.extend(fresh);
            replace_file(&self.path, &format!("{:#}\n", self.content))?;
            terminal::status("Accepted", format!("{count} more in {file}"));
        }
        Ok(())
    }
}
