//! The sentences of the findings about documents.

use schemabind::Value;
use schemabind_model::bundle::assertions;
use schemabind_model::load::pointer_to;

use super::align::Change;
use super::blame::{Blame, Cause, Link};
use super::branch::NoBranch;
use super::pair::{Location, Pair};
use super::{Axis, Finding, Verdict};
use crate::document::{brief, canonical, shortened};
use crate::encoding::{Part, Site};

impl Pair<'_, '_> {
    /// The finding for a fault, still without its witness.
    pub fn breaking(&self, Blame { link, cause }: &Blame) -> Finding {
        let to = self.to.name();
        let from = self.from.name();
        let keyword = link.part.keyword;
        let entry = link.part.entry.join("` and `");
        let value = brief(link.value);
        let (detail, sentence) = match cause {
            Cause::Declared(name) => (
                String::new(),
                format!(
                    "declares the optional property `{name}`, which breaks only documents that already use that name"
                ),
            ),
            Cause::Member(name, true) => (
                name.clone(),
                format!("does not allow the property `{name}`"),
            ),
            Cause::Member(name, false) if keyword == "properties" => (
                name.clone(),
                format!("does not allow the property `{name}`"),
            ),
            Cause::Member(name, false) => (
                String::new(),
                format!("does not allow further properties, such as `{name}`"),
            ),
            Cause::Retargeted => {
                let target = self
                    .encoding
                    .node(link.site)
                    .text("$ref")
                    .unwrap_or_default();
                (
                    target.to_owned(),
                    format!("refers to `{target}` here, which refuses {value}"),
                )
            }
            Cause::Branch(NoBranch {
                dropped, keywords, ..
            }) => {
                let pointer =
                    dropped.map(|branch| self.encoding.node(branch).place.pointer.clone());
                let lost = pointer
                    .as_ref()
                    .map_or(value, |pointer| format!("the {from} one's `#{pointer}`"));
                let keywords = Vec::from_iter(keywords.iter().copied()).join("` or `");
                let sentence = format!(
                    "has no branch in `{keyword}` for {lost}: each refuses it by `{keywords}`"
                );
                (pointer.unwrap_or_default(), sentence)
            }
            Cause::Keyword => self.keyword_fault(link),
        };
        let at = link
            .segment
            .iter()
            .fold(link.pointer.clone(), |at, it| pointer_to(&at, it));
        let at = if at.is_empty() {
            at
        } else {
            format!(" (at `{at}` in the witness)")
        };
        let location = self.part_location(link.site, &link.part);
        let kind = (Axis::Documents, Verdict::Breaking);
        Finding {
            strict_only: matches!(cause, Cause::Declared(_)),
            fingerprint: self.fault_fingerprint(link, cause),
            ..self.finding(
                kind,
                location,
                &[keyword, &entry, &detail],
                format!("the {to} schema {sentence}{at}"),
            )
        }
    }

    /// What identifies the demand of a keyword, and a sentence about it.
    fn keyword_fault(
        &self,
        Link {
            site,
            part,
            value,
            sources,
            ..
        }: &Link,
    ) -> (String, String) {
        let keyword = part.keyword;
        let from = self.from.name();
        let value = brief(value);
        let sentence = match (keyword, &part.entry[..]) {
            ("required", [name]) => format!("requires the property `{name}`"),
            ("dependentRequired", [name, other]) => {
                format!("requires `{other}` wherever `{name}` is present")
            }
            ("oneOf", _) => format!("has more than one branch in `oneOf` that matches {value}"),
            ("type", _) if self.encoding.node(*site).kinds.is_empty() => {
                "allows no value here".to_owned()
            }
            _ => String::new(),
        };
        if !sentence.is_empty() {
            return (String::new(), sentence);
        }
        let Some(now) = self.assertion(*site, keyword) else {
            let written = self.encoding.node(*site).source.get(keyword);
            let written = written.map(|json| canonical(&json.to_value()));
            return (
                written.unwrap_or_default(),
                format!("refuses {value} by `{keyword}`"),
            );
        };
        let partners = self.alignment.partners(*site);
        let partner = partners
            .iter()
            .find(|it| sources.contains(it))
            .or(partners.first());
        let sentence = match partner.map(|partner| self.assertion(*partner, keyword)) {
            Some(Some(then)) if keyword == "enum" && !lacking(&then, &now).is_empty() => {
                format!("does not list {} in `enum`", lacking(&then, &now))
            }
            Some(Some(then)) if then != now => {
                format!(
                    "has `{keyword}` {} where the {from} one has {}",
                    brief(&now),
                    brief(&then)
                )
            }
            Some(None) => format!(
                "has `{keyword}` {} where the {from} one has none",
                brief(&now)
            ),
            _ => format!("refuses {value} by `{keyword}` {}", brief(&now)),
        };
        (canonical(&now), sentence)
    }

    /// The finding for an edit, told from the old version to the new.
    pub fn changed(
        &self,
        verdict: Verdict,
        Change {
            sites,
            part,
            present,
        }: &Change,
    ) -> Finding {
        let keyword = part.keyword;
        let done = if present[1] { "added" } else { "removed" };
        let values = sites.map(|site| self.assertion(site, keyword));
        let mut sentence = match (keyword, &part.entry[..], &values) {
            ("required", [name], _) if present[1] => {
                format!("the property `{name}` became required")
            }
            ("required", [name], _) => format!("the property `{name}` became optional"),
            ("properties", [name], _) => format!("the property `{name}` was {done}"),
            ("dependentRequired", [name, other], _) => {
                format!("the demand for `{other}` beside `{name}` was {done}")
            }
            ("allOf" | "anyOf" | "oneOf", [pointer], _) => {
                format!("the subschema `#{pointer}` was {done}")
            }
            (_, [entry], _) => format!("the entry `{entry}` of `{keyword}` was {done}"),
            ("enum", _, [Some(old), Some(new)]) => {
                let moves =
                    [("gained", lacking(new, old)), ("lost", lacking(old, new))].into_iter();
                let moves = moves.filter(|(_, values)| !values.is_empty());
                let moves: Vec<_> = moves
                    .map(|(verb, values)| format!("{verb} {values}"))
                    .collect();
                format!("`enum` {}", moves.join(" and "))
            }
            (_, _, [Some(old), Some(new)]) => {
                format!("`{keyword}` changed from {} to {}", brief(old), brief(new))
            }
            (_, _, [Some(only), None] | [None, Some(only)]) => {
                format!("`{keyword}` {} was {done}", brief(only))
            }
            _ if *present == [true; 2] => format!("`{keyword}` changed"),
            _ => format!("`{keyword}` was {done}"),
        };
        if verdict == Verdict::Undecided {
            sentence += ", and neither a witness nor a proof was found";
        }
        let [old, new] = values.map(|value| value.as_ref().map(canonical).unwrap_or_default());
        let identity = [keyword, &part.entry.join("/"), &old, &new];
        self.finding(
            (Axis::Documents, verdict),
            self.part_location(sites[1], part),
            &identity,
            sentence,
        )
    }

    fn part_location(&self, site: Site, part: &Part) -> Location {
        let names_subschema = part.keyword != "$ref" && part.keyword != "required";
        let entry = part.entry.first().filter(|_| names_subschema);
        let path = [part.keyword].into_iter().chain(entry.map(String::as_str));
        self.location(site, &path.collect::<Vec<_>>())
    }

    pub fn assertion(&self, site: Site, keyword: &str) -> Option<Value> {
        let mut all = assertions(self.encoding.graph(site), self.encoding.node(site));
        all.find(|(name, _)| *name == keyword)
            .map(|(_, value)| value)
    }
}

/// The values of one list that the other lacks.
fn lacking(list: &Value, other: &Value) -> String {
    let known = foldhash::HashSet::from_iter(other.as_array().unwrap_or_default());
    let values = list
        .as_array()
        .unwrap_or_default()
        .iter()
        .filter(|it| !known.contains(it));
    shortened(values.map(brief).collect::<Vec<_>>().join(", "), 200)
}
