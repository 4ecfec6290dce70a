//! The formula of each keyword.

use schemabind_model::graph::{Kinds, Node, NodeId, PatternId};

use super::{Model, Site, View};
use crate::logic::{Formula, Term, formats};

/// A keyword, or one entry of it, such as one name in `required`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Part {
    pub keyword: &'static str,
    pub entry: Vec<String>,
}

impl Part {
    /// The entry of the half of `oneOf` that forbids a second match.
    pub const OVERLAP: &str = "overlap";

    pub fn new(keyword: &'static str, entry: &[&str]) -> Self {
        let entry = entry.iter().map(|&segment| segment.to_owned()).collect();
        Self { keyword, entry }
    }
}

/// What one part of a node demands.
#[derive(Debug, Clone)]
pub struct Clause {
    pub part: Part,
    pub formula: Formula,
    /// The subschema that does the demanding, if the part only says where it applies.
    pub child: Option<NodeId>,
}

struct Writer<'m, 'g> {
    model: &'m mut Model<'g>,
    site: Site,
    node: &'g Node,
    view: View,
    /// The values to which the keywords being written apply.
    kinds: Kinds,
    clauses: Vec<Clause>,
}

impl Model<'_> {
    pub(super) fn lower_clauses(&mut self, site: Site, view: View) -> Vec<Clause> {
        let mut writer = Writer {
            node: self.node(site),
            model: self,
            site,
            view,
            kinds: Kinds::ANY,
            clauses: Vec::new(),
        };
        writer.values();
        writer.numbers();
        writer.strings();
        writer.arrays();
        writer.objects();
        writer.combinations();
        writer.clauses
    }

    pub(super) fn matching(&mut self, site: Site, pattern: PatternId) -> Formula {
        let pattern = &self.graph(site)[pattern];
        let number = self.logic().number_pattern(pattern);
        self.logic().atom(Term::Pattern(number))
    }

    /// The keys that `properties` or `patternProperties` speak of.
    pub fn declared_keys(&mut self, site: Site) -> Formula {
        let node = self.node(site);
        let mut keys = vec![self.logic().named(node.properties.keys())];
        let patterns = node.pattern_properties.iter();
        keys.extend(patterns.map(|(pattern, _)| self.matching(site, *pattern)));
        self.logic().any(keys)
    }

    /// The keys that are in doubt one by one, each by an entry of `additionalProperties`.
    pub fn spared_keys(&mut self, site: Site) -> Formula {
        let doubts = self.doubts.get(&site).into_iter().flatten();
        let keys = doubts
            .filter_map(|doubt| doubt.part.as_ref())
            .filter(|part| part.keyword == "additionalProperties")
            .flat_map(|part| &part.entry);
        self.solver.logic.named(keys)
    }

    pub(super) fn every_member(&mut self, keys: Formula, values: Formula) -> Formula {
        match keys == Formula::FALSE || values == Formula::TRUE {
            true => Formula::TRUE,
            false => self.logic().atom(Term::Every { keys, values }),
        }
    }

    pub(super) fn count(&mut self, from: usize, least: u64, of: Formula) -> Formula {
        match least == 0 || of == Formula::FALSE {
            true => Formula::TRUE.signed(least == 0),
            false => self.logic().atom(Term::Count { from, least, of }),
        }
    }
}

impl Writer<'_, '_> {
    fn push(&mut self, part: Part, demand: Formula, child: Option<NodeId>) {
        let applies = self.model.logic().kind(self.kinds);
        let sure = self.model.logic().implies(applies, demand);
        let formula = self.model.in_doubt(self.site, Some(&part), sure, self.view);
        self.clauses.push(Clause {
            part,
            formula,
            child,
        });
    }

    fn demand(&mut self, keyword: &'static str, formula: Formula) {
        self.push(Part::new(keyword, &[]), formula, None);
    }

    fn atom(&mut self, term: Term) -> Formula {
        self.model.logic().atom(term)
    }

    fn here(&mut self, id: NodeId, view: View) -> Formula {
        self.model.lower(self.site.to(id), view)
    }

    fn below(&mut self, id: NodeId) -> Formula {
        self.model.below(self.site.to(id), self.view)
    }

    fn size(
        &mut self,
        names: [&'static str; 2],
        term: fn(u64) -> Term,
        least: u64,
        most: Option<u64>,
    ) {
        if least > 0 {
            let enough = self.atom(term(least));
            self.demand(names[0], enough);
        }
        if let Some(beyond) = most.and_then(|most| most.checked_add(1)) {
            let too_many = self.atom(term(beyond));
            self.demand(names[1], !too_many);
        }
    }

    fn values(&mut self) {
        if self.node.kinds != Kinds::ANY {
            let kind = self.model.logic().kind(self.node.kinds);
            self.demand("type", kind);
        }
        let constant = self.node.constant.as_ref().map(std::slice::from_ref);
        for (keyword, values) in [("const", constant), ("enum", self.node.allowed.as_deref())] {
            if let Some(values) = values {
                let listed = self.model.logic().among(values);
                self.demand(keyword, listed);
            }
        }
    }

    fn numbers(&mut self) {
        self.kinds = Kinds::NUMBER;
        let node = self.node;
        let term = |number: &Option<_>, term: fn(_) -> Term| number.clone().map(term);
        for (keyword, term, affirmed) in [
            ("minimum", term(&node.minimum, Term::AtLeast), true),
            (
                "exclusiveMinimum",
                term(&node.exclusive_minimum, Term::Above),
                true,
            ),
            ("maximum", term(&node.maximum, Term::Above), false),
            (
                "exclusiveMaximum",
                term(&node.exclusive_maximum, Term::AtLeast),
                false,
            ),
            (
                "multipleOf",
                term(&node.multiple_of, Term::MultipleOf),
                true,
            ),
        ] {
            if let Some(term) = term {
                let atom = self.atom(term);
                self.demand(keyword, atom.signed(affirmed));
            }
        }
    }

    fn strings(&mut self) {
        self.kinds = Kinds::STRING;
        let node = self.node;
        let names = ["minLength", "maxLength"];
        self.size(names, Term::MinLength, node.min_length, node.max_length);
        if let Some(pattern) = node.pattern {
            let matching = self.model.matching(self.site, pattern);
            self.demand("pattern", matching);
        }
        let format = node.format.as_deref();
        if let Some(format) = format.and_then(|name| formats::position(name, node.draft)) {
            let formatted = self.atom(Term::Format(format));
            self.demand("format", formatted);
        }
    }

    fn arrays(&mut self) {
        self.kinds = Kinds::ARRAY;
        let node = self.node;
        let names = ["minItems", "maxItems"];
        self.size(names, Term::MinItems, node.min_items, node.max_items);
        if node.unique_items {
            let unique = self.atom(Term::Unique);
            self.demand("uniqueItems", unique);
        }
        for (position, &id) in node.prefix_items.iter().enumerate() {
            let of = self.below(id);
            let item = self.atom(Term::Item(position, of));
            let part = Part::new("prefixItems", &[&position.to_string()]);
            self.push(part, item, Some(id));
        }
        if let Some(id) = node.items {
            let of = self.below(id);
            let stray = self.model.count(node.prefix_items.len(), 1, !of);
            self.push(Part::new("items", &[]), !stray, Some(id));
        }
        if let Some(id) = node.contains {
            let of = self.below(id);
            let enough = self.model.count(0, node.min_contains, of);
            self.demand("contains", enough);
            if let Some(most) = node.max_contains {
                let of = self.model.below(self.site.to(id), self.view.flipped());
                let too_many = self.model.count(0, most.saturating_add(1), of);
                self.demand("maxContains", !too_many);
            }
        }
        if let Some(id) = node.unevaluated_items {
            let of = self.below(id);
            let rest = self.model.unevaluated_items(self.site, self.view, of);
            self.demand("unevaluatedItems", rest);
        }
    }

    fn objects(&mut self) {
        self.kinds = Kinds::OBJECT;
        let node = self.node;
        for name in &node.required {
            let has = self.has(name);
            self.push(Part::new("required", &[name]), has, None);
        }
        let names = ["minProperties", "maxProperties"];
        let (least, most) = (node.min_properties, node.max_properties);
        self.size(names, Term::MinProperties, least, most);
        for (name, needed) in &node.dependent_required {
            for other in needed {
                let (has, has_other) = (self.has(name), self.has(other));
                let both = self.model.logic().implies(has, has_other);
                self.push(Part::new("dependentRequired", &[name, other]), both, None);
            }
        }
        for (name, id) in &node.dependent_schemas {
            let (has, then) = (self.has(name), self.here(*id, self.view));
            let both = self.model.logic().implies(has, then);
            self.push(Part::new("dependentSchemas", &[name]), both, Some(*id));
        }
        self.members();
    }

    fn has(&mut self, name: &str) -> Formula {
        self.atom(Term::Has(name.into()))
    }

    fn members(&mut self) {
        let (node, site) = (self.node, self.site);
        for (name, &id) in &node.properties {
            let of = self.below(id);
            let member = self.atom(Term::Member(name.as_str().into(), of));
            self.push(Part::new("properties", &[name]), member, Some(id));
        }
        for &(pattern, id) in &node.pattern_properties {
            let (keys, values) = (self.model.matching(site, pattern), self.below(id));
            let every = self.model.every_member(keys, values);
            let source = self.model.graph(site)[pattern].source();
            self.push(Part::new("patternProperties", &[source]), every, Some(id));
        }
        if let Some(id) = node.additional_properties {
            let declared = self.model.declared_keys(site);
            let spared = match self.view {
                View::Upper => self.model.spared_keys(site),
                _ => Formula::FALSE,
            };
            let (keys, values) = (self.model.logic().all([!declared, !spared]), self.below(id));
            let every = self.model.every_member(keys, values);
            self.push(Part::new("additionalProperties", &[]), every, Some(id));
        }
        if let Some(id) = node.property_names {
            let keys = self.below(id);
            let none = self.model.every_member(!keys, Formula::FALSE);
            self.push(Part::new("propertyNames", &[]), none, Some(id));
        }
        if let Some(id) = node.unevaluated_properties {
            let values = self.below(id);
            let rest = self.model.unevaluated_members(site, self.view, values);
            self.demand("unevaluatedProperties", rest);
        }
    }

    fn combinations(&mut self) {
        self.kinds = Kinds::ANY;
        let (node, view) = (self.node, self.view);
        for (keyword, list) in [("$ref", &node.references), ("allOf", &node.all_of)] {
            for (position, &id) in list.iter().enumerate() {
                let formula = self.here(id, view);
                let part = Part::new(keyword, &[&position.to_string()]);
                self.push(part, formula, Some(id));
            }
        }
        if !node.any_of.is_empty() {
            let branches = self.branches(&node.any_of, view);
            let some = self.model.logic().any(branches);
            self.demand("anyOf", some);
        }
        if !node.one_of.is_empty() {
            let branches = self.branches(&node.one_of, view);
            let some = self.model.logic().any(branches);
            self.demand("oneOf", some);
            let branches = self.branches(&node.one_of, view.flipped());
            let (_, two) = self.model.logic().one_and_two(&branches);
            self.push(Part::new("oneOf", &[Part::OVERLAP]), !two, None);
        }
        if let Some(id) = node.not {
            let refused = self.here(id, view.flipped());
            self.demand("not", !refused);
        }
        for (keyword, id, met) in [("then", node.then, true), ("else", node.otherwise, false)] {
            if let (Some(condition), Some(id)) = (node.condition, id) {
                let condition = self.here(condition, if met { view.flipped() } else { view });
                let consequence = self.here(id, view);
                let both = self
                    .model
                    .logic()
                    .implies(condition.signed(met), consequence);
                self.push(Part::new(keyword, &[]), both, Some(id));
            }
        }
    }

    fn branches(&mut self, list: &[NodeId], view: View) -> Vec<Formula> {
        list.iter().map(|id| self.here(*id, view)).collect()
    }
}
