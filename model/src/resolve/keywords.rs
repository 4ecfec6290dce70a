//! Reads the keywords of one subschema into its node, and refuses malformed ones.

use std::sync::Arc;

use serde_json::Number;

use super::builder::{Builder, Scope};
use super::dialect::{self, Dialect};
use super::index::ResourceId;
use crate::graph::{Draft, Kinds, Node, NodeId, PatternId, Place, values};
use crate::input::Formats;
use crate::load::{Json, JsonValue, Member, pointer_to};
use crate::maps::{IndexMap, IndexSet};
use crate::pattern::Pattern;
use crate::report::{Diagnostic, Span, closest};

pub(super) struct Keywords<'b, 'a> {
    builder: &'b mut Builder<'a>,
    id: NodeId,
    node: Node,
    scope: Scope,
    resource: ResourceId,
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

fn number(json: &Json) -> Read<Number> {
    expect(json.as_number().cloned(), json, "a number")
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

impl<'b, 'a> Keywords<'b, 'a> {
    pub fn read(builder: &'b mut Builder<'a>, id: NodeId, scope: Scope) -> Node {
        let node = builder.nodes[id.0].clone();
        let resource = builder.library.index.enclosing(&node.place);
        let (dialect, source) = (builder.library.index[resource].dialect, node.source.clone());
        let mut reader = Self {
            builder,
            id,
            node,
            scope,
            resource,
            dialect,
        };
        match &source.value {
            JsonValue::Bool(true) => {}
            JsonValue::Bool(false) => reader.node.kinds = Kinds::NONE,
            JsonValue::Object(keywords) => {
                let is_set =
                    |keyword| source.get(keyword).and_then(|json| json.as_bool()) == Some(true);
                let format = reader.node.text("format").map(str::to_owned);
                let annotations = &mut reader.node.annotations;
                annotations.read_only = is_set("readOnly");
                annotations.write_only = is_set("writeOnly");
                annotations.format = format;
                let only_reference = dialect.ignores_siblings(&source);
                for (keyword, member) in keywords {
                    if dialect.holds(keyword).is_none() {
                        reader.unknown(keyword, member.key_span);
                    } else if (!only_reference || matches!(&**keyword, "$ref" | "x-rules"))
                        && let Err(Malformed(span, wanted)) = reader.keyword(keyword, &member.value)
                    {
                        reader.report(Diagnostic::error(
                            span,
                            format!("`{keyword}` must be {wanted}"),
                        ));
                    }
                }
            }
            _ => reader.report(Diagnostic::error(
                source.span,
                "a schema must be an object, true or false",
            )),
        }
        reader.node
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.builder.library.report.push(diagnostic);
    }

    fn unknown(&mut self, keyword: &str, span: Span) {
        // An editor's keyword, such as `markdownDescription`, stands all over a schema.
        let meant = self.builder.meant.entry(keyword.to_owned());
        let search = || (keyword.len() > 3).then(|| closest(keyword, dialect::keywords()))?;
        let Some(meant) = *meant.or_insert_with(search) else {
            return;
        };
        self.report(match meant == keyword {
            true => Diagnostic::warning(
                span,
                format!("`{keyword}` has no effect in this schema's draft"),
            ),
            false => {
                Diagnostic::warning(span, format!("`{keyword}` is no keyword and has no effect"))
                    .suggest(keyword, [meant])
            }
        });
    }

    fn keyword(&mut self, keyword: &str, json: &Arc<Json>) -> Read<()> {
        let source = self.node.source.clone();
        let draft = self.dialect.draft;
        let excluded = |sibling| {
            draft == Draft::V4
                && source
                    .get(sibling)
                    .is_some_and(|flag| flag.as_bool() == Some(true))
        };
        match keyword {
            "type" => self.node.kinds = self.kinds(json)?,
            "const" => self.node.constant = Some(json.to_value()),
            "enum" => {
                self.node.allowed = Some(
                    expect(json.as_array(), json, "a list")?
                        .iter()
                        .map(|item| item.to_value())
                        .collect(),
                );
            }

            "minimum" if excluded("exclusiveMinimum") => {
                self.node.exclusive_minimum = Some(number(json)?)
            }
            "maximum" if excluded("exclusiveMaximum") => {
                self.node.exclusive_maximum = Some(number(json)?)
            }
            "minimum" => self.node.minimum = Some(number(json)?),
            "maximum" => self.node.maximum = Some(number(json)?),
            "exclusiveMinimum" | "exclusiveMaximum" if draft == Draft::V4 => _ = flag(json)?,
            "exclusiveMinimum" => self.node.exclusive_minimum = Some(number(json)?),
            "exclusiveMaximum" => self.node.exclusive_maximum = Some(number(json)?),
            "multipleOf" => {
                let step = json.as_number().filter(|step| values::float(step) > 0.0);
                self.node.multiple_of = Some(expect(step.cloned(), json, "a number above 0")?);
            }

            "minLength" => self.node.min_length = count(json)?,
            "maxLength" => self.node.max_length = Some(count(json)?),
            "pattern" => self.node.pattern = self.pattern(text(json)?, json.span),
            "format" => self.node.format = self.asserted_format(text(json)?),

            "prefixItems" => self.node.prefix_items = self.list(keyword, json)?,
            "items" if json.as_array().is_none() => {
                self.node.items = Some(self.schema(&[keyword], json))
            }
            "items" if draft == Draft::V2020 => {
                return Err(Malformed(
                    json.span,
                    "one schema in 2020-12; a list of them is `prefixItems`",
                ));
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

            "properties" => {
                for (name, member) in members(json)? {
                    let schema = self.schema(&[keyword, name], &member.value);
                    self.node.properties.insert(name.clone(), schema);
                }
            }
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

            "$schema" | "$id" | "id" | "$anchor" | "$dynamicAnchor" | "title" | "description" => {
                _ = text(json)?
            }
            "$defs" if draft < Draft::V2019 => {}
            "$defs" | "definitions" => _ = members(json)?,
            "x-rules" => _ = expect(json.as_array(), json, "a list of rules")?,
            _ => {}
        }
        Ok(())
    }

    fn kinds(&self, json: &Arc<Json>) -> Read<Kinds> {
        let named = |name: &Arc<Json>| {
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
        json.as_array()
            .unwrap_or(std::slice::from_ref(json))
            .iter()
            .map(named)
            .collect()
    }

    fn asserted_format(&self, name: &str) -> Option<String> {
        let set = self.builder.library.input.formats;
        let asserted = set.map_or(self.dialect.asserts_formats, |formats| {
            formats == Formats::Assert
        });
        (asserted && crate::format::is_known(name, self.dialect.draft)).then(|| name.to_owned())
    }

    fn pattern(&mut self, source: &str, span: Span) -> Option<PatternId> {
        if let Some(known) = self.builder.patterns.get_index_of(source) {
            return Some(PatternId(known));
        }
        match Pattern::parse(source) {
            Ok(pattern) => Some(PatternId(
                self.builder
                    .patterns
                    .insert_full(source.to_owned(), pattern)
                    .0,
            )),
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
        let Place { document, pointer } = self.node.place.clone();
        let pointer = path
            .iter()
            .fold(pointer, |pointer, segment| pointer_to(&pointer, segment));
        self.builder
            .node(Place { document, pointer }, json.clone(), &self.scope)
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

    fn reference(&mut self, reference: &str, span: Span, dynamic: bool) {
        match self.builder.library.follow(self.resource, reference, span) {
            Ok((mut place, fragment)) => {
                // A dynamic reference looks outward only if it first lands on a dynamic anchor.
                let index = &self.builder.library.index;
                if dynamic
                    && index[index.enclosing(&place)]
                        .dynamic_anchors
                        .contains_key(&fragment)
                    && let Some(outermost) = self.scope.get(&fragment)
                {
                    place = outermost.clone();
                }
                self.node
                    .references
                    .extend(self.builder.node_at(place, &self.scope));
            }
            Err(diagnostic) => self.builder.unresolved.push((self.id, diagnostic)),
        }
    }
}
