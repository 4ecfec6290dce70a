//! The sentences of the findings about documents.

use foldhash::HashSet;
use schemabind::Value;

use super::blame::{Blame, Cause, Failure};
use super::branch::NoBranch;
use crate::compare::align::Edit;
use crate::compare::pair::Pair;
use crate::compare::version::Location;
use crate::compare::{Axis, Finding, Verdict};
use crate::document::as_document;
use crate::encoding::{Part, Side, Site};
use crate::text::{brief, canonical, shortened};

/// What a finding says of a break.
struct Wording {
    /// What the schema does, to follow "the new schema".
    predicate: String,
    /// What tells the break from others of the same keyword. It goes into the id, so it must not change.
    identity: String,
}

impl Wording {
    fn new(predicate: String, identity: &str) -> Self {
        let identity = identity.to_owned();
        Self {
            predicate,
            identity,
        }
    }
}

impl<'s> Pair<'_, 's> {
    /// The finding for a break, still without its witness.
    pub fn break_finding(&self, blame @ Blame { failure, cause }: &Blame) -> Finding {
        let wording = self.break_wording(blame);
        let mut message = format!("the {} schema {}", self.to.side.name(), wording.predicate);
        let pointer = failure.inner_pointer();
        if !pointer.is_empty() {
            message += &format!(" (at `{pointer}` in the witness)");
        }
        let part = &failure.part;
        let identity = [part.keyword, &part.entry.join("` and `"), &wording.identity];
        let location = self.part_location(failure.site, part);
        Finding {
            strict_only: matches!(cause, Cause::NewProperty(_)),
            fingerprint: self.break_fingerprint(blame),
            ..self.finding(
                Axis::Documents,
                Verdict::Breaking,
                location,
                &identity,
                message,
            )
        }
    }

    fn break_wording(&self, Blame { failure, cause }: &Blame) -> Wording {
        match cause {
            Cause::Keyword => self.keyword_wording(failure),
            Cause::Branch(no_branch) => self.branch_wording(failure, no_branch),
            Cause::NewProperty(name) => Wording::new(
                format!(
                    "declares the optional property `{name}`, which breaks only documents that already use that name"
                ),
                "",
            ),
            Cause::Forbidden { name, was_declared }
                if *was_declared || failure.part.keyword == "properties" =>
            {
                Wording::new(format!("does not allow the property `{name}`"), name)
            }
            // The name is one that the solver made up, so it stays out of the id.
            Cause::Forbidden { name, .. } => Wording::new(
                format!("does not allow further properties, such as `{name}`"),
                "",
            ),
            Cause::Retargeted => {
                let target = self.encoding.node(failure.site).text("$ref");
                let target = target.unwrap_or_default();
                let value = brief(failure.value);
                Wording::new(
                    format!("refers to `{target}` here, which refuses {value}"),
                    target,
                )
            }
        }
    }

    fn branch_wording(&self, failure: &Failure, no_branch: &NoBranch) -> Wording {
        let dropped = (no_branch.dropped).map(|it| &*self.encoding.node(it).place.pointer);
        let lost = match dropped {
            Some(pointer) => format!("the {} one's `#{pointer}`", self.from.side.name()),
            None => brief(failure.value),
        };
        let union = failure.part.keyword;
        let keywords = Vec::from_iter(no_branch.keywords.iter().copied()).join("` or `");
        Wording::new(
            format!("has no branch in `{union}` for {lost}: each refuses it by `{keywords}`"),
            dropped.unwrap_or_default(),
        )
    }

    fn keyword_wording(&self, failure: &Failure) -> Wording {
        let keyword = failure.part.keyword;
        let node = self.encoding.node(failure.site);
        let value = brief(failure.value);
        let predicate = match (keyword, &failure.part.entry[..]) {
            ("required", [name]) => format!("requires the property `{name}`"),
            ("dependentRequired", [name, other]) => {
                format!("requires `{other}` wherever `{name}` is present")
            }
            ("oneOf", _) => format!("has more than one branch in `oneOf` that matches {value}"),
            ("type", _) if node.kinds.is_empty() => "allows no value here".to_owned(),
            _ => {
                if let Some(now) = self.encoding.assertion(failure.site, keyword) {
                    return Wording::new(self.beside_old_value(failure, &now), &canonical(&now));
                }
                // The keyword holds a subschema, as `not` does.
                let written = node
                    .source
                    .get(keyword)
                    .map(|it| canonical(&as_document(&it.to_value())));
                let predicate = format!("refuses {value} by `{keyword}`");
                return Wording::new(predicate, &written.unwrap_or_default());
            }
        };
        Wording::new(predicate, "")
    }

    /// Says that a keyword has the value `now`, and what it was if the node has a partner.
    /// Accepted findings without a fingerprint are matched by the words after "one has".
    fn beside_old_value(&self, failure: &Failure, now: &Value) -> String {
        let keyword = failure.part.keyword;
        let partners = self.alignment.partners(failure.site);
        let applied = partners.iter().find(|it| failure.accepted_by.contains(it));
        let partner = applied.or(partners.first());
        let beside = |then: &str| {
            let from = self.from.side.name();
            format!(
                "has `{keyword}` {} where the {from} one has {then}",
                brief(now)
            )
        };
        match partner.map(|partner| self.encoding.assertion(*partner, keyword)) {
            Some(Some(then)) if keyword == "enum" && !lacking(&then, now).is_empty() => {
                format!("does not list {} in `enum`", lacking(&then, now))
            }
            Some(Some(then)) if then != *now => beside(&brief(&then)),
            Some(None) => beside("none"),
            _ => format!(
                "refuses {} by `{keyword}` {}",
                brief(failure.value),
                brief(now)
            ),
        }
    }

    /// The finding for an edit, told from the old version to the new.
    pub(super) fn edit_finding(&self, verdict: Verdict, edit: &Edit) -> Finding {
        let Edit { sites, part, .. } = edit;
        let values = sites.map(|site| self.encoding.assertion(site, part.keyword));
        let mut message = edit_sentence(edit, &values);
        if verdict == Verdict::Undecided {
            message += ", and neither a witness nor a proof was found";
        }
        let [old, new] = values.map(|value| value.as_ref().map(canonical).unwrap_or_default());
        let identity = [part.keyword, &part.entry.join("/"), &old, &new];
        let location = self.part_location(sites[Side::New], part);
        self.finding(Axis::Documents, verdict, location, &identity, message)
    }

    /// The finding for a search that ran out of fuel. Its id covers all the `edits`, so that
    /// accepting it never accepts a later one.
    pub(super) fn unsettled_finding(&self, edits: &[usize], is_only: bool) -> Finding {
        let from = self.from.side.name();
        let to = self.to.side.name();
        let which = if is_only {
            "a document"
        } else {
            "yet another kind of document"
        };
        let message = format!(
            "it could not be settled, within the bound on work, whether the {to} schema refuses {which} that the {from} one accepts"
        );
        let id = |at: &usize| {
            self.edit_finding(Verdict::Undecided, &self.alignment.edits[*at])
                .id
        };
        let mut ids: Vec<_> = edits.iter().map(id).collect();
        ids.sort_unstable();
        let location = self.location(self.to.site(), &[]);
        self.finding(
            Axis::Documents,
            Verdict::Undecided,
            location,
            &[&ids.concat()],
            message,
        )
    }

    fn part_location(&self, site: Site, part: &Part) -> Location<'s> {
        match (part.keyword, part.entry.first()) {
            // The entries of these two are not written as keys or positions under the keyword.
            ("$ref" | "required", _) | (_, None) => self.location(site, &[part.keyword]),
            (keyword, Some(entry)) => self.location(site, &[keyword, entry]),
        }
    }
}

/// `values` has the old and the new value of the keyword, unless it holds subschemas.
fn edit_sentence(Edit { part, present, .. }: &Edit, values: &[Option<Value>; 2]) -> String {
    let keyword = part.keyword;
    let is_added = present[Side::New];
    let done = if is_added { "added" } else { "removed" };
    match (keyword, &part.entry[..], values) {
        ("required", [name], _) if is_added => format!("the property `{name}` became required"),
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
            let moves: Vec<_> = [("gained", lacking(new, old)), ("lost", lacking(old, new))]
                .into_iter()
                .filter(|(_, values)| !values.is_empty())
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
    }
}

/// The values of one list that the other lacks.
fn lacking(list: &Value, other: &Value) -> String {
    let known = HashSet::from_iter(other.as_array().unwrap_or_default());
    let values = list.as_array().unwrap_or_default().iter();
    let lacking: Vec<_> = values.filter(|it| !known.contains(it)).map(brief).collect();
    shortened(lacking.join(", "), 200)
}
