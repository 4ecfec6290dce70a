//! Reads the keys of one table, and refuses those that nobody asked for.

use std::collections::BTreeMap;

use schemabind_model::load::{Json, Member};
use schemabind_model::report::{Diagnostic, Report};

use super::RustPath;

/// A table of the settings file. A getter reports a wrong value, and treats it as absent.
pub(super) struct Table<'a> {
    json: &'a Json,
    /// The keys that were asked for, which are all that the table may have.
    asked: Vec<&'static str>,
    pub report: &'a mut Report,
}

impl<'a> Table<'a> {
    /// What `read` makes of the table `json`.
    pub fn read<T>(json: &Json, report: &mut Report, read: impl FnOnce(&mut Table) -> T) -> T {
        let mut table = Table {
            json,
            asked: Vec::new(),
            report,
        };
        let made = read(&mut table);
        for (key, member) in members(json, table.report) {
            if !table.asked.contains(&key) {
                let message = format!("there is no setting `{key}` here");
                let help = format!("the settings here are `{}`", table.asked.join("`, `"));
                let unknown = Diagnostic::error(member.key_span, message).help(help);
                table
                    .report
                    .push(unknown.suggest(key, table.asked.iter().copied()));
            }
        }
        made
    }

    pub fn get(&mut self, key: &'static str) -> Option<&'a Json> {
        if !self.asked.contains(&key) {
            self.asked.push(key);
        }
        self.json.get(key).map(|value| &**value)
    }

    pub fn flag(&mut self, key: &'static str) -> Option<bool> {
        let json = self.get(key)?;
        let flag = json
            .as_bool()
            .ok_or_else(|| "expected `true` or `false`".to_owned());
        accept(flag, json, self.report)
    }

    /// A string, as `parse` reads it.
    pub fn text<T>(
        &mut self,
        key: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        text(self.get(key)?, self.report, parse)
    }

    /// A list of strings, as `parse` reads them.
    pub fn list<T>(
        &mut self,
        key: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Vec<T> {
        let items = self.get(key).and_then(|json| {
            let items = json
                .as_array()
                .ok_or_else(|| "expected a list of strings".to_owned());
            accept(items, json, self.report)
        });
        let items = items.unwrap_or_default().iter();
        items
            .filter_map(|item| text(item, self.report, &parse))
            .collect()
    }

    /// The entries of a table whose keys are the user's.
    pub fn entries(&mut self, key: &'static str) -> Vec<(&'a str, &'a Member)> {
        self.get(key)
            .map_or_else(Vec::new, |json| members(json, self.report))
    }

    /// The entries of a table of strings, as `parse` reads them.
    pub fn texts<T, C>(&mut self, key: &'static str, parse: impl Fn(&str) -> Result<T, String>) -> C
    where
        C: FromIterator<(String, T)>,
    {
        self.entries(key)
            .into_iter()
            .filter_map(|(name, member)| {
                Some((name.to_owned(), text(&member.value, self.report, &parse)?))
            })
            .collect()
    }

    /// The entries of a table of Rust paths or types, which `check` accepts.
    pub fn rust_paths(
        &mut self,
        key: &'static str,
        check: fn(&str) -> Result<String, String>,
    ) -> BTreeMap<String, RustPath> {
        let entries = self.entries(key).into_iter();
        entries
            .filter_map(|(name, member)| {
                Some((
                    name.to_owned(),
                    rust_path(&member.value, self.report, check)?,
                ))
            })
            .collect()
    }
}

pub(super) fn rust_path(
    json: &Json,
    report: &mut Report,
    check: fn(&str) -> Result<String, String>,
) -> Option<RustPath> {
    Some(RustPath {
        text: text(json, report, check)?,
        span: json.span,
    })
}

fn members<'j>(json: &'j Json, report: &mut Report) -> Vec<(&'j str, &'j Member)> {
    let members = json
        .as_object()
        .ok_or_else(|| "expected a table".to_owned());
    let members = accept(members, json, report).into_iter().flatten();
    members
        .map(|(key, member)| (key.as_str(), member))
        .collect()
}

pub(super) fn text<T>(
    json: &Json,
    report: &mut Report,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Option<T> {
    let text = json
        .as_str()
        .ok_or_else(|| "expected a string in quotes".to_owned());
    accept(text.and_then(parse), json, report)
}

fn accept<T>(outcome: Result<T, String>, json: &Json, report: &mut Report) -> Option<T> {
    outcome
        .map_err(|message| report.push(Diagnostic::error(json.span, message)))
        .ok()
}
