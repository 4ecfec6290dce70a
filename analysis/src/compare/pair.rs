//! One question, with all that is needed to answer it. Each axis adds its own methods.

use std::rc::Rc;

use schemabind::Value;

use super::align::Alignment;
use super::id::id;
use super::plan::{Carrier, Question};
use super::version::{Location, Version};
use super::{Axis, Direction, Finding, Verdict};
use crate::encoding::{Encoding, Form, Side, Site};
use crate::logic::Formula;
use crate::rules::Rules;

/// The state of the question: does `to` accept all that `from` does?
pub struct Pair<'m, 's> {
    pub encoding: &'m mut Encoding<'s>,
    /// The pairing of all schemas in the comparison, which may share subschemas.
    pub alignment: &'m Alignment,
    /// The version whose documents must stay valid. Looking forward, that is the new one.
    pub from: Version<'s>,
    /// The version under which they must stay valid.
    pub to: Version<'s>,
    /// The direction that was asked for.
    pub direction: Direction,
    /// Whether it answers for the limits and the context of its module too.
    pub covers_module: bool,
    pub carrier: Option<Carrier>,
    /// See [`Question::parameters`].
    pub parameters: Vec<(Vec<String>, Finding)>,
    /// The documents that `from` accepts, rules aside.
    pub before: Formula,
    /// The documents that `to` accepts, rules aside.
    pub after: Formula,
    // These two are shared, so that they can be used while the encoding is borrowed.
    pub from_rules: Rc<Rules<'s>>,
    pub to_rules: Rc<Rules<'s>>,
}

impl<'m, 's> Pair<'m, 's> {
    pub fn new(
        encoding: &'m mut Encoding<'s>,
        question: Question<'s>,
        alignment: &'m Alignment,
    ) -> Self {
        let Question { from, to, .. } = question;
        let rules = |it: Version<'s>| Rc::new(Rules::new(it.schema, it.entry, it.site()));
        let mut before = encoding.accepted(from.site(), Form::Original);
        if question.carrier.is_some_and(|it| it.is_text) {
            let logic = encoding.logic();
            let without_null = logic.without_null();
            before = logic.all([before, without_null]);
        }
        Self {
            before,
            after: encoding.accepted(to.site(), Form::Original),
            carrier: question.carrier,
            parameters: question.parameters,
            from_rules: rules(from),
            to_rules: rules(to),
            direction: question.direction,
            covers_module: question.covers_module,
            alignment,
            encoding,
            from,
            to,
        }
    }

    pub fn version(&self, side: Side) -> Version<'s> {
        if side == self.from.side {
            self.from
        } else {
            self.to
        }
    }

    /// Whether its documents are Kubernetes resources, or parts of them.
    pub fn is_kubernetes(&self) -> bool {
        self.to.schema.root(self.to.entry).is_kubernetes
    }

    /// Whether its schemas are those of an API description.
    pub fn is_description(&self) -> bool {
        self.to.schema.root(self.to.entry).api.is_some()
    }

    pub fn fills_defaults(&self) -> bool {
        self.from.schema.fills_defaults || self.to.schema.fills_defaults
    }

    pub fn location(&self, site: Site, path: &[&str]) -> Location<'s> {
        self.version(site.side).location(site, path)
    }

    /// A finding without a witness. `identity` tells it from others at the same place.
    pub fn finding(
        &self,
        axis: Axis,
        verdict: Verdict,
        location: Location,
        identity: &[&str],
        message: String,
    ) -> Finding {
        // A compatible change has one id in both directions, by which the two are merged.
        let scope = if verdict == Verdict::Compatible {
            verdict.to_string()
        } else {
            format!("{verdict} {}", Direction::away_from(self.from.side))
        };
        let place = [
            &*scope,
            self.file_name(location.site),
            &location.place.pointer,
        ];
        let id = id(axis, &[&place, identity].concat());
        Finding {
            direction: self.direction,
            schema: self.version(Side::New).entry.label.clone(),
            ..Finding::new(id, axis, verdict, location.place, message)
        }
    }

    /// What ids call the file of a node. The old root is often a copy under another name, which
    /// must not change an id, so both roots go by the name of the new one.
    fn file_name(&self, site: Site) -> &'s str {
        let root_document = |it: Version| it.schema.root(it.entry).document;
        let mut version = self.version(site.side);
        let mut document = self.encoding.node(site).place.document;
        if document == root_document(version) {
            version = self.version(Side::New);
            document = root_document(version);
        }
        &version.schema.graph.documents[document.0]
    }

    pub fn holds(&self, formula: Formula, document: &Value) -> bool {
        self.encoding.solver.logic.holds(formula, document)
    }

    /// Whether `from` accepts a document and `to` refuses it, rules aside.
    pub fn confirms_break(&self, document: &Value) -> bool {
        self.confirms(document, false)
    }

    /// Whether both versions accept a document, rules aside.
    pub fn confirms_valid(&self, document: &Value) -> bool {
        self.confirms(document, true)
    }

    /// The formulas, the judges and the interpreter must all agree.
    fn confirms(&self, document: &Value, stays_valid: bool) -> bool {
        let judge_agrees = |it: Version, valid| {
            let filled = self.encoding.filled(it.site(), document);
            it.schema.judge_agrees(it.entry, &filled, valid)
        };
        // The server drops a null where it is not allowed. That is no refusal, but it is a loss.
        let is_pruned = || self.to_rules.without_nulls(document.clone()) != *document;
        self.holds(self.before, document)
            && self.holds(self.after, document) == stays_valid
            && judge_agrees(self.from, true)
            && judge_agrees(self.to, stays_valid)
            && self.from_rules.agree_with_defaults(document, true)
            && (self.to_rules.agree_with_defaults(document, stays_valid)
                || !stays_valid && is_pruned())
    }
}
