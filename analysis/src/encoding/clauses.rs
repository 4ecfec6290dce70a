//! The formula of each keyword.

use schemabind_model::graph::{Kinds, Node, NodeId, PatternId};

use super::{Encoding, Form, Part, Site};
use crate::document::as_document;
use crate::logic::{Formula, Term, formats};

/// What one part of a node demands.
#[derive(Debug, Clone)]
pub struct Clause {
    pub part: Part,
    pub formula: Formula,
    /// The subschema that does the demanding, if the part only says where it applies.
    pub child: Option<NodeId>,
}

/// The clauses of one node, while they are being made.
struct Lowering<'m, 'g> {
    encoding: &'m mut Encoding<'g>,
    site: Site,
    node: &'g Node,
    form: Form,
    /// The values to which the keywords being written apply.
    kinds: Kinds,
    clauses: Vec<Clause>,
}

impl Encoding<'_> {
    pub(super) fn lower_clauses(&mut self, site: Site, form: Form) -> Vec<Clause> {
        let mut lowering = Lowering {
            node: self.node(site),
            encoding: self,
            site,
            form,
            kinds: Kinds::ANY,
            clauses: Vec::new(),
        };
        lowering.values();
        lowering.numbers();
        lowering.strings();
        lowering.arrays();
        lowering.objects();
        lowering.combinations();
        lowering.clauses
    }

    /// The strings that match a pattern of the graph of `site`.
    pub(super) fn matching(&mut self, site: Site, pattern: PatternId) -> Formula {
        let pattern = &self.graph(site)[pattern];
        let number = self.logic().pattern_number(pattern);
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

    /// Each member whose key is among `keys` has one of `values`.
    pub(super) fn every_member(&mut self, keys: Formula, values: Formula) -> Formula {
        if keys == Formula::FALSE || values == Formula::TRUE {
            Formula::TRUE
        } else {
            self.logic().atom(Term::Every { keys, values })
        }
    }

    /// At least `least` items from the position `from` on satisfy `of`.
    pub(super) fn count(&mut self, from: usize, least: u64, of: Formula) -> Formula {
        if least == 0 || of == Formula::FALSE {
            Formula::TRUE.signed(least == 0)
        } else {
            self.logic().atom(Term::Count { from, least, of })
        }
    }
}

impl Lowering<'_, '_> {
    fn push(&mut self, part: Part, demand: Formula, child: Option<NodeId>) {
        // A keyword says nothing about values of other kinds.
        let applies = self.encoding.logic().kind(self.kinds);
        let original = self.encoding.logic().implies(applies, demand);
        let formula = self
            .encoding
            .mutated(self.site, Some(&part), original, self.form);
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
        self.encoding.logic().atom(term)
    }

    /// The formula of a subschema that applies to the same value.
    fn here(&mut self, id: NodeId, form: Form) -> Formula {
        self.encoding.lower(self.site.to(id), form)
    }

    /// The formula of a subschema that applies to an item, a member or a key.
    fn below(&mut self, id: NodeId) -> Formula {
        self.encoding.below(self.site.to(id), self.form)
    }

    /// Both bounds on a size. `term` says "at least", so a maximum denies the next size.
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
            let kind = self.encoding.logic().kind(self.node.kinds);
            self.demand("type", kind);
        }
        let constant = self.node.constant.as_ref().map(std::slice::from_ref);
        for (keyword, values) in [("const", constant), ("enum", self.node.allowed.as_deref())] {
            if let Some(values) = values {
                let values: Vec<_> = values.iter().map(as_document).collect();
                let listed = self.encoding.logic().among(&values);
                self.demand(keyword, listed);
            }
        }
    }

    fn numbers(&mut self) {
        self.kinds = Kinds::NUMBER;
        let node = self.node;
        // A maximum denies the opposite bound.
        for (keyword, term, affirmed) in [
            ("minimum", node.minimum.map(Term::AtLeast), true),
            (
                "exclusiveMinimum",
                node.exclusive_minimum.map(Term::Above),
                true,
            ),
            ("maximum", node.maximum.map(Term::Above), false),
            (
                "exclusiveMaximum",
                node.exclusive_maximum.map(Term::AtLeast),
                false,
            ),
            ("multipleOf", node.multiple_of.map(Term::MultipleOf), true),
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
            let matching = self.encoding.matching(self.site, pattern);
            self.demand("pattern", matching);
        }
        if let Some(format) = formats::position(node) {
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
            // Every item satisfies it if not even one fails it.
            let stray = self.encoding.count(node.prefix_items.len(), 1, !of);
            self.push(Part::new("items", &[]), !stray, Some(id));
        }
        if let Some(id) = node.contains {
            let of = self.below(id);
            let enough = self.encoding.count(0, node.min_contains, of);
            self.demand("contains", enough);
            if let Some(most) = node.max_contains {
                let of = self.encoding.below(self.site.to(id), self.form.flipped());
                let too_many = self.encoding.count(0, most.saturating_add(1), of);
                self.demand("maxContains", !too_many);
            }
        }
        if let Some(id) = node.unevaluated_items {
            let of = self.below(id);
            let rest = self.encoding.unevaluated_items(self.site, self.form, of);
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
        let least = node.min_properties;
        let most = node.max_properties;
        self.size(names, Term::MinProperties, least, most);
        for (name, needed) in &node.dependent_required {
            for other in needed {
                let has = self.has(name);
                let has_other = self.has(other);
                let both = self.encoding.logic().implies(has, has_other);
                self.push(Part::new("dependentRequired", &[name, other]), both, None);
            }
        }
        for (name, id) in &node.dependent_schemas {
            let has = self.has(name);
            let then = self.here(*id, self.form);
            let both = self.encoding.logic().implies(has, then);
            self.push(Part::new("dependentSchemas", &[name]), both, Some(*id));
        }
        self.members();
    }

    fn has(&mut self, name: &str) -> Formula {
        self.atom(Term::Has(name.into()))
    }

    fn members(&mut self) {
        let node = self.node;
        let site = self.site;
        for (name, &id) in &node.properties {
            let of = self.below(id);
            let member = self.atom(Term::Member(name.as_str().into(), of));
            self.push(Part::new("properties", &[name]), member, Some(id));
        }
        for &(pattern, id) in &node.pattern_properties {
            let keys = self.encoding.matching(site, pattern);
            let values = self.below(id);
            let every = self.encoding.every_member(keys, values);
            let source = self.encoding.graph(site)[pattern].source();
            self.push(Part::new("patternProperties", &[source]), every, Some(id));
        }
        if let Some(id) = node.additional_properties {
            let declared = self.encoding.declared_keys(site);
            let waived = match self.form {
                Form::Weakened => self.encoding.waived_keys(site),
                _ => Formula::FALSE,
            };
            let keys = self.encoding.logic().all([!declared, !waived]);
            let values = self.below(id);
            let every = self.encoding.every_member(keys, values);
            self.push(Part::new("additionalProperties", &[]), every, Some(id));
        }
        if let Some(id) = node.property_names {
            let keys = self.below(id);
            let none = self.encoding.every_member(!keys, Formula::FALSE);
            self.push(Part::new("propertyNames", &[]), none, Some(id));
        }
        if let Some(id) = node.unevaluated_properties {
            let values = self.below(id);
            let rest = self.encoding.unevaluated_members(site, self.form, values);
            self.demand("unevaluatedProperties", rest);
        }
    }

    fn combinations(&mut self) {
        self.kinds = Kinds::ANY;
        let node = self.node;
        let form = self.form;
        for (keyword, list) in [("$ref", &node.references), ("allOf", &node.all_of)] {
            for (position, &id) in list.iter().enumerate() {
                let formula = self.here(id, form);
                let part = Part::new(keyword, &[&position.to_string()]);
                self.push(part, formula, Some(id));
            }
        }
        if !node.any_of.is_empty() {
            let branches = self.branches(&node.any_of, form);
            let some = self.encoding.logic().any(branches);
            self.demand("anyOf", some);
        }
        if !node.one_of.is_empty() {
            let branches = self.branches(&node.one_of, form);
            let some = self.encoding.logic().any(branches);
            self.demand("oneOf", some);
            // A branch that accepts more makes an overlap likelier, so this half takes the other form.
            let branches = self.branches(&node.one_of, form.flipped());
            let (_, two) = self.encoding.logic().one_and_two(&branches);
            self.push(Part::new("oneOf", &[Part::OVERLAP]), !two, None);
        }
        if let Some(id) = node.not {
            let refused = self.here(id, form.flipped());
            self.demand("not", !refused);
        }
        for (keyword, id, met) in [("then", node.then, true), ("else", node.otherwise, false)] {
            if let (Some(condition), Some(id)) = (node.condition, id) {
                // `then` accepts more when its condition holds less often, and `else` the other way round.
                let condition = self.here(condition, if met { form.flipped() } else { form });
                let consequence = self.here(id, form);
                let both = self
                    .encoding
                    .logic()
                    .implies(condition.signed(met), consequence);
                self.push(Part::new(keyword, &[]), both, Some(id));
            }
        }
    }

    fn branches(&mut self, list: &[NodeId], form: Form) -> Vec<Formula> {
        list.iter().map(|id| self.here(*id, form)).collect()
    }
}
