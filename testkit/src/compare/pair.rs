//! One question: does a version accept all that another does?

use std::rc::Rc;

use schemabind::Value;
use schemabind_model::report::Span;

use super::align::Alignment;
use super::finding::id;
use super::plan::Question;
use super::{Axis, Direction, Finding, Verdict};
use crate::Schema;
use crate::encoding::{Encoding, Form, Site};
use crate::logic::Formula;
use crate::rules::Rules;
use crate::schema::Entry;

/// One schema in one version. Side 0 is the old version.
#[derive(Clone, Copy)]
pub struct Version<'s> {
    pub side: usize,
    pub schema: &'s Schema,
    pub entry: &'s Entry,
}

/// A place in a version's files.
pub struct Location {
    pub site: Site,
    pub pointer: String,
    pub span: Span,
}

impl Version<'_> {
    pub fn site(self) -> Site {
        Site {
            side: self.side,
            id: self.entry.node,
        }
    }

    pub fn name(self) -> &'static str {
        ["old", "new"][self.side]
    }

    /// The place of a node, or of as much of `path` under it as was written.
    pub fn location(self, site: Site, path: &[&str]) -> Location {
        let node = &self.schema.graph[site.id];
        let mut json = &node.source;
        let mut pointer = node.place.pointer.clone();
        let mut span = json.span;
        for segment in path {
            let Some(child) = json.child(segment) else {
                break;
            };
            let member = json.as_object().and_then(|members| members.get(*segment));
            (json, span) = (child, member.map_or(child.span, |member| member.key_span));
            pointer = schemabind_model::load::pointer_to(&pointer, segment);
        }
        Location {
            site,
            pointer,
            span,
        }
    }

    /// The finding for a schema that the other version lacks.
    pub fn vanished(self) -> Finding {
        let name = &self.entry.name;
        let location = self.location(self.site(), &[]);
        let message = format!("only the {} version has the schema `{name}`", self.name());
        let id = id(Axis::Documents, &["schema", self.name(), name]);
        self.finding(id, (Axis::Documents, Verdict::Breaking), location, message)
    }

    fn finding(
        self,
        id: String,
        kind: (Axis, Verdict),
        location: Location,
        message: String,
    ) -> Finding {
        let place = (location.pointer, location.span);
        Finding::new(id, kind, (self.side, self.schema), place, message)
    }
}

/// One of the two versions, by its part in the question. Which is the old one depends on the direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    From,
    To,
}

impl End {
    pub fn other(self) -> Self {
        match self {
            Self::From => Self::To,
            Self::To => Self::From,
        }
    }
}

pub struct Pair<'m, 's> {
    pub encoding: &'m mut Encoding<'s>,
    /// The version whose documents must stay valid.
    pub from: Version<'s>,
    /// The version under which they must.
    pub to: Version<'s>,
    /// The direction that was asked for.
    pub direction: Direction,
    /// Whether it answers for the limits and the context of its module too.
    pub is_first: bool,

    /// The original formulas of the two.
    pub before: Formula,
    pub after: Formula,
    rules: [Rc<Rules<'s>>; 2],
    /// Of all the schemas of the comparison, which may share subschemas.
    pub alignment: &'m Alignment,
}

impl<'m, 's> Pair<'m, 's> {
    pub fn new(
        encoding: &'m mut Encoding<'s>,
        question: Question<'s>,
        alignment: &'m Alignment,
    ) -> Self {
        let Question {
            from,
            to,
            direction,
            is_first,
        } = question;
        let rules = [from, to].map(|it| Rc::new(Rules::new(it.schema, it.entry, it.site())));
        Self {
            before: encoding.formula(from.site(), Form::Original),
            after: encoding.formula(to.site(), Form::Original),
            alignment,
            direction,
            is_first,
            encoding,
            from,
            to,
            rules,
        }
    }

    pub fn rules(&self, end: End) -> &Rc<Rules<'s>> {
        &self.rules[end as usize]
    }

    pub fn version(&self, side: usize) -> Version<'s> {
        if side == self.from.side {
            self.from
        } else {
            self.to
        }
    }

    pub fn location(&self, site: Site, path: &[&str]) -> Location {
        self.version(site.side).location(site, path)
    }

    /// A finding without a witness. `identity` tells it from others at the same place.
    pub fn finding(
        &self,
        kind: (Axis, Verdict),
        location: Location,
        identity: &[&str],
        message: String,
    ) -> Finding {
        let version = self.version(location.site.side);
        let new = self.version(1);
        // The old root is often a copy under another name, which must not change the id.
        let document = self.encoding.node(location.site).place.document;
        let file = if document == version.schema.root(version.entry).document {
            &new.schema.graph.documents[new.schema.root(new.entry).document.0]
        } else {
            &version.schema.graph.documents[document.0]
        };
        let scope = match kind.1 {
            Verdict::Compatible => "compatible".to_owned(),
            verdict => format!("{verdict} {}", ["backward", "forward"][self.from.side]),
        };
        let id = id(
            kind.0,
            &[&[&scope, file, &*location.pointer], identity].concat(),
        );
        Finding {
            direction: self.direction,
            schema: new.entry.label.clone(),
            ..version.finding(id, kind, location, message)
        }
    }

    pub fn holds(&self, formula: Formula, document: &Value) -> bool {
        self.encoding.solver.logic.holds(formula, document)
    }

    /// Whether both validators say that `from` accepts a document, and that `to` does as `stays` says.
    pub fn confirms(&self, document: &Value, stays: bool) -> bool {
        self.holds(self.before, document)
            && self.holds(self.after, document) == stays
            && self.from.schema.confirms(self.from.entry, document, true)
            && self.to.schema.confirms(self.to.entry, document, stays)
            && self.rules(End::From).holds_with_defaults(document, true)
            && self.rules(End::To).holds_with_defaults(document, stays)
    }
}
