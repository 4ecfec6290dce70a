//! Reads the keywords of one subschema into its node, and refuses malformed ones.

use std::sync::Arc;

use crate::Number;

use super::builder::{Builder, DynamicScope, Reference};
use super::{examples, idioms};
use crate::dialect::{Dialect, Flavor};
use crate::front::Resolver;
use crate::graph::{Draft, Format, Kinds, Node, NodeId, PatternId, Place};
use crate::input::Formats;
use crate::load::{Json, JsonValue, Member};
use crate::maps::{IndexMap, IndexSet};
use crate::pattern::Pattern;
use crate::report::{Diagnostic, Span};

/// A longer chain of tables, each of which refers to the next, is taken for a cycle.
const MAX_LINKS: usize = 16;

pub(super) struct KeywordReader<'b, 'a, 'l> {
    builder: &'b mut Builder<'a, 'l>,
    id: NodeId,
    node: Node,
    scope: DynamicScope,
    dialect: Dialect,
}

/// What a keyword's value should have been, and where it is not.
struct Malformed(Span, &'static str);

type Read<T> = Result<T, Malformed>;

fn expect<T>(value: Option<T>, json: &Json, wanted: &'static str) -> Read<T> {
    value.ok_or(Malformed(json.span, wanted))
}

fn count(json: &Json) -> Read<u64> {
    expect(json.as_count(), json, "a whole number from 0 up")
}

/// The numbers below and above a bound. They differ only if it has more digits than any document's
/// number, and then the right one of them gives the same verdicts.
fn bound(json: &Json) -> Read<(Number, Number)> {
    json.as_neighbours()
        .map_or_else(|| expect(None, representable(json)?, "a number"), Ok)
}

/// Refuses a value in which something stands that JSON cannot hold.
fn representable(json: &Json) -> Read<&Json> {
    json.first_invalid()
        .map_or(Ok(json), |(span, wanted)| Err(Malformed(span, wanted)))
}

fn text(json: &Json) -> Read<&str> {
    expect(json.as_str(), json, "a string")
}

fn flag(json: &Json) -> Read<bool> {
    expect(json.as_bool(), json, "true or false")
}

fn members(json: &Json) -> Read<&IndexMap<String, Member>> {
    expect(json.as_object(), json, "an object")
}

fn names(json: &Json) -> Read<Vec<String>> {
    const WANTED: &str = "a list of property names";
    let names = expect(json.as_array(), json, WANTED)?
        .iter()
        .map(|name| expect(name.as_str(), name, WANTED));
    Ok(names
        .collect::<Read<IndexSet<_>>>()?
        .into_iter()
        .map(str::to_owned)
        .collect())
}

impl<'b, 'a, 'l> KeywordReader<'b, 'a, 'l> {
    pub fn read(builder: &'b mut Builder<'a, 'l>, id: NodeId, scope: DynamicScope) -> Node {
        let node = builder.nodes[id.0].clone();
        let source = node.source.clone();
        let dialect = builder.registry.index.dialect_at(&node.place);
        let mut reader = Self {
            builder,
            id,
            node,
            scope,
            dialect,
        };
        match &source.value {
            JsonValue::Bool(true) => {}
            JsonValue::Bool(false) => reader.node.kinds = Kinds::NONE,
            JsonValue::Object(keywords) => {
                reader.annotate(&source);
                for (keyword, member) in keywords {
                    reader.member(keyword, member, &source);
                }
                reader.require_flagged(&source);
            }
            _ => reader.report(Diagnostic::error(
                source.span,
                "a schema must be an object, true or false",
            )),
        }
        reader.node
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.builder.report(diagnostic);
    }

    /// Annotations count beside a `$ref` in every draft.
    fn annotate(&mut self, source: &Json) {
        let format = self.node.text("format").map(str::to_owned);
        let annotations = &mut self.node.annotations;
        annotations.read_only = source.is_set("readOnly");
        annotations.write_only = source.is_set("writeOnly");
        annotations.format = format;
        let file = &self.builder.registry.documents[self.node.place.document.0].file;
        self.node.examples = examples::of(source, &self.node.place, &file.tree, self.dialect);
    }

    fn member(&mut self, keyword: &str, member: &Member, source: &Json) {
        let (dialect, value) = (self.dialect, &member.value);
        if idioms::is_stray_recursion(dialect, keyword) {
            return self.stray_recursion(keyword, value);
        }
        if dialect.holds(keyword).is_none() {
            let is_tail = keyword == "additionalItems"
                && source
                    .get("items")
                    .is_some_and(|items| items.as_array().is_some());
            if is_tail && dialect.holds("items").is_some() {
                self.node.items = Some(self.schema(&[keyword], value));
            } else {
                self.unknown(keyword, member);
            }
            return;
        }
        let is_flagged = keyword == "required" && value.as_bool().is_some();
        if dialect.ignores_siblings(source) && !matches!(keyword, "$ref" | "x-rules") && !is_flagged
        {
            if dialect.judges(keyword) && keyword != "format" {
                self.report(idioms::ignored_sibling(keyword, member));
            }
            return;
        }
        if let Some(warning) = idioms::warning(dialect, keyword, value, &self.node.place) {
            self.report(warning);
        }
        if !is_flagged
            && !idioms::is_void(dialect, keyword, value)
            && let Err(Malformed(span, wanted)) = self.keyword(keyword, value)
        {
            self.report(Diagnostic::error(
                span,
                format!("`{keyword}` must be {wanted}"),
            ));
        }
    }

    fn unknown(&mut self, keyword: &str, member: &Member) {
        // An editor's keyword, such as `markdownDescription`, stands all over a schema.
        let meant = self.builder.meant.entry(keyword.to_owned());
        if let Some(meant) = *meant.or_insert_with(|| idioms::meant(keyword)) {
            self.report(idioms::unknown(self.dialect, keyword, meant, member));
        }
    }

    /// Adds the properties that say `required: true` themselves, as in draft 3.
    fn require_flagged(&mut self, source: &Json) {
        let properties = source
            .get("properties")
            .filter(|_| !self.node.properties.is_empty());
        let flagged = properties
            .into_iter()
            .flat_map(|properties| properties.entries());
        let mut required: IndexSet<_> = self.node.required.drain(..).collect();
        required.extend(
            flagged
                .filter(|(_, schema)| schema.is_set("required"))
                .map(|(name, _)| name.to_owned()),
        );
        self.node.required = required.into_iter().collect();
    }

    /// Reads `$recursiveRef` as leading to the nearest schema around it with `$recursiveAnchor`.
    fn stray_recursion(&mut self, keyword: &str, value: &Json) {
        if keyword != "$recursiveRef" {
            return;
        }
        let registry = &self.builder.registry;
        let anchor = std::iter::successors(self.node.place.parent(), |place| place.parent())
            .filter_map(|place| Some((registry.json(&place)?.clone(), place)))
            .find(|(json, _)| json.is_set("$recursiveAnchor"));
        let effect = match anchor {
            Some((json, place)) => {
                let target = self.builder.node(place, json, &self.scope);
                self.node.references.push(target);
                "it is read as a reference to the `$recursiveAnchor` around it"
            }
            None => "it has no effect",
        };
        self.report(Diagnostic::style(
            value.span,
            format!("`$recursiveRef` belongs to draft 2019-09; {effect}"),
        ));
    }

    fn keyword(&mut self, keyword: &str, json: &Arc<Json>) -> Read<()> {
        let source = self.node.source.clone();
        let draft = self.dialect.draft;
        match keyword {
            "type" => self.node.kinds = self.kinds(json)?,
            "const" => self.node.constant = Some(representable(json)?.to_value()),
            "enum" => {
                let items = expect(representable(json)?.as_array(), json, "a list")?;
                self.node.allowed = Some(items.iter().map(|item| item.to_value()).collect());
            }

            // In draft 4, `exclusiveMinimum` is a flag that changes the meaning of `minimum`.
            "minimum" if source.is_set("exclusiveMinimum") => {
                self.node.exclusive_minimum = Some(bound(json)?.0)
            }
            "maximum" if source.is_set("exclusiveMaximum") => {
                self.node.exclusive_maximum = Some(bound(json)?.1)
            }
            "minimum" => self.node.minimum = Some(bound(json)?.1),
            "maximum" => self.node.maximum = Some(bound(json)?.0),
            "exclusiveMinimum" | "exclusiveMaximum" if json.as_bool().is_some() => {}
            "exclusiveMinimum" => self.node.exclusive_minimum = Some(bound(json)?.0),
            "exclusiveMaximum" => self.node.exclusive_maximum = Some(bound(json)?.1),
            "multipleOf" => {
                let step = json.as_number().filter(|step| *step > Number::from(0));
                self.node.multiple_of = Some(expect(
                    step,
                    json,
                    "a number above 0, of at most 38 significant digits",
                )?);
            }

            "minLength" => self.node.min_length = count(json)?,
            "maxLength" => self.node.max_length = Some(count(json)?),
            "pattern" => self.node.pattern = self.pattern(text(json)?, json.span),
            "format" => {
                self.node.format = json.as_str().and_then(|name| self.asserted_format(name))
            }

            "prefixItems" => self.node.prefix_items = self.list(keyword, json)?,
            "items" if json.as_array().is_none() => {
                self.node.items = Some(self.schema(&[keyword], json))
            }
            "items" if draft == Draft::V2020 && source.get("prefixItems").is_some() => {
                return Err(Malformed(json.span, "one schema beside `prefixItems`"));
            }
            "items" => self.node.prefix_items = self.list(keyword, json)?,
            "additionalItems"
                if source
                    .get("items")
                    .is_some_and(|items| items.as_array().is_some()) =>
            {
                self.node.items = Some(self.schema(&[keyword], json));
            }
            "minItems" => self.node.min_items = count(json)?,
            "maxItems" => self.node.max_items = Some(count(json)?),
            "uniqueItems" => self.node.unique_items = flag(json)?,
            "contains" => self.node.contains = Some(self.schema(&[keyword], json)),
            "minContains" => self.node.min_contains = count(json)?,
            "maxContains" => self.node.max_contains = Some(count(json)?),
            "unevaluatedItems" => self.node.unevaluated_items = Some(self.schema(&[keyword], json)),

            "properties" => self.properties(self.node.place.child(keyword), json, 0)?,
            "patternProperties" => {
                for (pattern, member) in members(json)? {
                    let schema = self.schema(&[keyword, pattern], &member.value);
                    let pattern = self.pattern(pattern, member.key_span);
                    self.node
                        .pattern_properties
                        .extend(pattern.map(|pattern| (pattern, schema)));
                }
            }
            "additionalProperties" => {
                self.node.additional_properties = Some(self.schema(&[keyword], json))
            }
            "propertyNames" => self.node.property_names = Some(self.schema(&[keyword], json)),
            "required" => self.node.required = names(json)?,
            "minProperties" => self.node.min_properties = count(json)?,
            "maxProperties" => self.node.max_properties = Some(count(json)?),
            "dependencies" | "dependentRequired" | "dependentSchemas" => {
                for (name, Member { value, .. }) in members(json)? {
                    if keyword == "dependentRequired"
                        || (keyword == "dependencies" && value.as_array().is_some())
                    {
                        self.node
                            .dependent_required
                            .push((name.clone(), names(value)?));
                    } else {
                        let schema = self.schema(&[keyword, name], value);
                        self.node.dependent_schemas.push((name.clone(), schema));
                    }
                }
            }
            "unevaluatedProperties" => {
                self.node.unevaluated_properties = Some(self.schema(&[keyword], json))
            }

            "$ref" | "$dynamicRef" | "$recursiveRef" => {
                self.reference(text(json)?, json.span, keyword != "$ref")
            }
            "allOf" => self.node.all_of = self.branches(keyword, json)?,
            "anyOf" => self.node.any_of = self.branches(keyword, json)?,
            "oneOf" => self.node.one_of = self.branches(keyword, json)?,
            "not" => self.node.not = Some(self.schema(&[keyword], json)),
            "if" => self.node.condition = Some(self.schema(&[keyword], json)),
            "then" if source.get("if").is_some() => {
                self.node.then = Some(self.schema(&[keyword], json))
            }
            "else" if source.get("if").is_some() => {
                self.node.otherwise = Some(self.schema(&[keyword], json))
            }

            "$schema" | "$id" | "id" | "$anchor" | "$dynamicAnchor" => _ = text(json)?,
            "$defs" if draft < Draft::V2019 => {}
            "$defs" | "definitions" => _ = members(json)?,
            "x-rules" => _ = expect(json.as_array(), json, "a list of rules")?,
            _ => {}
        }
        Ok(())
    }

    /// Reads the table of properties at `place`, which so many `links` have led to.
    fn properties(&mut self, place: Place, table: &Json, links: usize) -> Read<()> {
        for (name, Member { value, .. }) in members(table)? {
            // No schema is a string, so this is no property named `$ref`. Bundlers put its target's entries here.
            if let ("$ref", Some(reference)) = (name.as_str(), value.as_str()) {
                expect(
                    (links < MAX_LINKS).then_some(()),
                    value,
                    "free of references that lead back to themselves",
                )?;
                match self.builder.follow(&place, reference, value.span) {
                    Ok(target) => {
                        let table = expect(self.builder.json(&target), value, "an object")?;
                        self.properties(target, &table, links + 1)?;
                    }
                    Err(error) => self.report(error),
                }
            } else if links == 0 {
                let schema = self.schema(&["properties", name], value);
                self.node.properties.insert(name.clone(), schema);
            } else if !self.node.properties.contains_key(name) {
                // What is written beside the reference wins.
                let schema = self.builder.schema(place.child(name), value.clone());
                self.node.properties.insert(name.clone(), schema);
            }
        }
        Ok(())
    }

    fn kinds(&self, json: &Json) -> Read<Kinds> {
        let named = |name: &Json| {
            if idioms::is_file(self.dialect, name) {
                return Ok(Kinds::ANY);
            }
            if idioms::is_bare_null(self.dialect, json, name) {
                return Ok(Kinds::NULL);
            }
            let kinds = Kinds::NAMED
                .into_iter()
                .find(|(known, _)| name.as_str() == Some(known));
            match expect(
                kinds,
                name,
                "null, boolean, integer, number, string, array or object, or a list of them",
            )?
            .1
            {
                Kinds::INTEGER if self.dialect.draft == Draft::V4 => Ok(Kinds::PLAIN_INTEGER),
                kinds => Ok(kinds),
            }
        };
        idioms::types(json).into_iter().map(named).collect()
    }

    fn asserted_format(&self, name: &str) -> Option<Format> {
        let set = self.builder.registry.reading.formats;
        let asserted = set.map_or(self.dialect.asserts_formats, |formats| {
            formats == Formats::Assert
        });
        Format::in_draft(name, self.dialect.draft).filter(|_| asserted)
    }

    fn pattern(&mut self, source: &str, span: Span) -> Option<PatternId> {
        let is_re2 = self.dialect.flavor == Flavor::Kubernetes;
        let key = (source.to_owned(), is_re2);
        if let Some(known) = self.builder.patterns.get_index_of(&key) {
            return Some(PatternId(known));
        }
        let parse = if is_re2 {
            Pattern::parse_re2
        } else {
            Pattern::parse
        };
        match parse(source) {
            Ok(pattern) => Some(PatternId(self.builder.patterns.insert_full(key, pattern).0)),
            Err(cause) => {
                self.report(Diagnostic::error(
                    span,
                    format!("this is not a valid regular expression: {cause}"),
                ));
                None
            }
        }
    }

    fn schema(&mut self, path: &[&str], json: &Arc<Json>) -> NodeId {
        let place = path.iter().fold(self.node.place.clone(), |place, segment| {
            place.child(segment)
        });
        self.builder.node(place, json.clone(), &self.scope)
    }

    fn list(&mut self, keyword: &str, json: &Json) -> Read<Vec<NodeId>> {
        let items = expect(json.as_array(), json, "a list of schemas")?
            .iter()
            .enumerate();
        Ok(items
            .map(|(position, item)| self.schema(&[keyword, &position.to_string()], item))
            .collect())
    }

    fn branches(&mut self, keyword: &str, json: &Json) -> Read<Vec<NodeId>> {
        expect(
            Some(self.list(keyword, json)?).filter(|list| !list.is_empty()),
            json,
            "a list of at least one schema",
        )
    }

    fn reference(&mut self, uri: &str, span: Span, is_dynamic: bool) {
        let target = self.builder.resolve(Reference {
            holder: self.id,
            scope: self.scope.clone(),
            uri: uri.to_owned(),
            span,
            is_dynamic,
        });
        self.node.references.extend(target);
    }
}
