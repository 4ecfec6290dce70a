//! The sentences of the findings about documents.

use schemabind::Value;

use super::blame::{Blame, Cause, Failure};
use super::branch::NoBranch;
use crate::compare::align::Edit;
use crate::compare::pair::Pair;
use crate::compare::version::{Location, Version};
use crate::compare::wording::{changed, lacking};
use crate::compare::{Axis, Direction, Finding, Verdict};
use crate::document::as_document;
use crate::encoding::{Part, Side, Site};
use crate::text::{brief, canonical};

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
    pub fn break_finding(&self, blame @ Blame { failure, cause, .. }: &Blame) -> Finding {
        let wording = self.break_wording(blame);
        let plain = || format!("the {} schema {}", self.to.side.name(), wording.predicate);
        let mut message = match self.carrier {
            _ if self.direction != Direction::Backward => None,
            Some(carrier) if self.from.side == Side::New => {
                Some(self.for_readers(carrier.noun, blame).unwrap_or_else(|| {
                    format!(
                        "the {} may now be one that its readers refuse: {}",
                        carrier.noun,
                        plain()
                    )
                }))
            }
            _ => self.for_senders(blame),
        }
        .unwrap_or_else(plain);
        let pointer = failure.inner_pointer();
        if !pointer.is_empty() {
            message += &format!(" (at `{pointer}` in the witness)");
        }
        if let Some(start) = blame.first_demand.as_ref().map(Failure::inner_pointer) {
            let place = if start == pointer {
                "there".to_owned()
            } else {
                format!("at `{start}`")
            };
            message += &format!(
                "; the {} schema takes any value {place}",
                self.from.side.name()
            );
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

    /// The sentence for a break in what the new version sends, where the keyword has one of its own.
    fn for_readers(&self, noun: &str, Blame { failure, cause, .. }: &Blame) -> Option<String> {
        let keyword = failure.part.keyword;
        let value = brief(failure.value);
        let event = match (cause, &failure.part.entry[..]) {
            (Cause::Keyword, [name]) if keyword == "required" => {
                format!("lack the property `{name}`")
            }
            (Cause::Forbidden { name, .. }, _) => {
                format!("have the property `{name}`, which was not allowed")
            }
            (Cause::NewProperty(name), _) => {
                format!("have any value under `{name}`, which is no longer declared there")
            }
            (Cause::Branch(_), _) => {
                format!("hold {value}, which no old branch of `{keyword}` takes")
            }
            (Cause::Keyword, []) => {
                let old = self.encoding.assertion(failure.site, keyword)?;
                let new = self.partner_value(failure);
                match new.filter(|new| new.as_ref() != Some(&old)) {
                    Some(new) => format!("hold {value}: {}", changed(keyword, &[Some(old), new])),
                    None => format!("hold {value}, which `{keyword}` {} ruled out", brief(&old)),
                }
            }
            _ => return None,
        };
        Some(format!("the {noun} may now {event}"))
    }

    /// The sentence for a break in a parameter or a resource, where those have words of their own.
    fn for_senders(&self, Blame { failure, cause, .. }: &Blame) -> Option<String> {
        let holds_parameters = self
            .encoding
            .node(failure.site)
            .annotations
            .holds_parameters;
        let [old, new] = [self.from, self.to].map(Version::resource);
        match (cause, &failure.part.entry[..]) {
            (Cause::Keyword, [name]) if holds_parameters && failure.part.keyword == "required" => {
                Some(format!("the parameter `{name}` became required"))
            }
            (
                Cause::Forbidden {
                    name,
                    was_declared: true,
                },
                _,
            ) if self.is_kubernetes() => Some(format!(
                "the field `{name}` was removed, so what is stored in it is lost"
            )),
            (Cause::Keyword, []) if ["/apiVersion", "/kind"].contains(&&*failure.pointer) => {
                let [old, new] = [old?, new?].map(|it| match &*failure.pointer {
                    "/kind" => it.kind.clone(),
                    _ => it.api_version(),
                });
                (old != new)
                    .then(|| format!("`{old}` is no longer served; `{new}` has taken its place"))
            }
            _ => None,
        }
    }

    /// The value of the failing keyword in the node of the other version that stood in its place,
    /// unless there is no such node, or the keyword stands in a subschema of it.
    fn partner_value(&self, failure: &Failure) -> Option<Option<Value>> {
        let keyword = failure.part.keyword;
        let partners = self.alignment.partners(failure.site);
        let applied = partners.iter().find(|it| failure.accepted_by.contains(it));
        let partner = *applied.or(partners.first())?;
        let own = self.encoding.assertion(partner, keyword);
        (own.is_some() || self.assertions(partner, keyword).next().is_none()).then_some(own)
    }

    /// The values of a keyword in all nodes that describe the same value as `site`.
    fn assertions(&self, site: Site, keyword: &str) -> impl Iterator<Item = Value> {
        let ids = self.encoding.graph(site).describing([site.id]).into_iter();
        ids.filter_map(move |id| self.encoding.assertion(site.to(id), keyword))
    }

    /// Whether another edit tells of this one: the keyword has only moved into a subschema or out
    /// of one, or it requires a property that came or went with it.
    pub(super) fn is_side_effect(&self, Edit { sites, part, .. }: &Edit) -> bool {
        if let ("required", [name]) = (part.keyword, &part.entry[..]) {
            let [old, new] = sites.map(|it| self.encoding.node(it).properties.contains_key(name));
            return old != new;
        }
        if let ("properties", [name]) = (part.keyword, &part.entry[..]) {
            let declaring = |it: &Site| self.encoding.graph(*it).declaration(it.id, name);
            return sites.iter().all(|it| declaring(it).is_some());
        }
        let values = sites.map(|site| self.encoding.assertion(site, part.keyword));
        Side::BOTH.into_iter().any(|side| {
            let mut others = self.assertions(sites[side.other()], part.keyword);
            values[side.other()].is_none() && others.any(|it| Some(it) == values[side])
        })
    }

    fn break_wording(&self, Blame { failure, cause, .. }: &Blame) -> Wording {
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
        let beside = |then: &str| {
            let from = self.from.side.name();
            format!(
                "has `{keyword}` {} where the {from} one has {then}",
                brief(now)
            )
        };
        match self.partner_value(failure) {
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
        (_, _, [Some(_), _] | [_, Some(_)]) => changed(keyword, values),
        _ if *present == [true; 2] => format!("`{keyword}` changed"),
        _ => format!("`{keyword}` was {done}"),
    }
}
