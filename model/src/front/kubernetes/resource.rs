//! Writes into a resource's schema what the server takes for granted: `apiVersion`, `kind` and `metadata`.

use std::sync::Arc;

use crate::{Value, json};

use crate::front::VALIDATIONS;
use crate::graph::{CoreType, Resource};
use crate::load::{Json, JsonValue, Member};
use crate::maps::IndexMap;
use crate::report::{Diagnostic, Span};

type JsonObject = IndexMap<String, Member>;

/// The properties that every resource has, in the order in which they are written.
const HEAD: [&str; 3] = ["apiVersion", "kind", "metadata"];

const LABEL: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
/// A label's value, and the part of its key after the slash.
const WORD: &str = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";

/// The whole schema of one version of a resource.
pub(super) fn rewritten(schema: &Json, resource: &Resource) -> Result<Arc<Json>, Diagnostic> {
    if schema.as_object().is_none() {
        return Err(Diagnostic::error(
            schema.span,
            "`openAPIV3Schema` must be an object",
        ));
    }
    let subdomain = format!(r"{LABEL}(\.{LABEL})*");
    let metadata = metadata(
        json!({"type": "string", "maxLength": 253, "pattern": (format!("^{subdomain}$"))}),
        json!({"type": "string", "maxLength": 253, "pattern": (format!("^{subdomain}-*$"))}),
        // The server clears the namespace of a resource that has none.
        resource.is_namespaced,
    )
    .with("if", json!({"required": ["generateName"]}))
    .with("else", json!({"required": ["name"]}));
    let head = [
        json!({"const": (resource.api_version())}),
        json!({"const": (&resource.kind)}),
        metadata,
    ];
    Ok(with_head(&*subschemas_rewritten(schema)?, head, &HEAD))
}

fn embedded(schema: &Json) -> Arc<Json> {
    let prefix = json!({"type": "string", "pattern": "^[^/%]*$"});
    let name = prefix.clone().with("not", json!({"enum": [".", ".."]}));
    let metadata = metadata(name, prefix, true);
    let head = [
        json!({"type": "string", "minLength": 1, "pattern": "^[^/]*/?[^/]*$"}),
        json!({"type": "string", "maxLength": 63, "pattern": "^[A-Za-z]([-A-Za-z0-9]*[A-Za-z0-9])?$"}),
        metadata,
    ];
    with_head(schema, head, &HEAD[..2])
}

/// The schema of `metadata`, with every field that the server knows.
fn metadata(name: Value, prefix: Value, checks_namespace: bool) -> Value {
    let key = |label: &str| {
        let pattern = format!(r"^({label}(\.{label})*/)?{WORD}$");
        json!({"type": "string", "pattern": pattern, "not": {"pattern": "^[^/]{254}"}})
    };
    let mut namespace = json!({"type": "string"});
    if checks_namespace {
        namespace =
            json!({"type": "string", "maxLength": 63, "pattern": (format!("^({LABEL})?$"))});
    }
    let time = json!({"type": "string", "format": "date-time"});
    let word = json!({"type": "string", "minLength": 1});
    let owner = json!({
        "type": "object",
        "required": ["apiVersion", "kind", "name", "uid"],
        "properties": {
            "apiVersion": (word.clone()),
            "blockOwnerDeletion": {"type": "boolean"},
            "controller": {"type": "boolean"},
            "kind": (word.clone()),
            "name": (word.clone()),
            "uid": word,
        },
    });
    let managed_fields = json!({
        "type": "object",
        "properties": {
            "apiVersion": {"type": "string"},
            "fieldsType": {"type": "string"},
            "fieldsV1": {"type": "object", "x-kubernetes-preserve-unknown-fields": true},
            "manager": {"type": "string"},
            "operation": {"type": "string"},
            "subresource": {"type": "string"},
            "time": (time.clone()),
        },
    });
    json!({
        "type": "object",
        "format": (CoreType::ObjectMeta.format()),
        "properties": {
            "annotations": {
                "type": "object",
                "propertyNames": (key(&LABEL.replace("a-z", "A-Za-z"))),
                "additionalProperties": {"type": "string"},
            },
            "creationTimestamp": (time.clone()),
            "deletionGracePeriodSeconds": {"type": "integer"},
            "deletionTimestamp": (time.clone()),
            "finalizers": {"type": "array", "items": (key(LABEL))},
            "generateName": prefix,
            "generation": {"type": "integer"},
            "labels": {
                "type": "object",
                "propertyNames": (key(LABEL)),
                "additionalProperties": {"type": "string", "pattern": (format!("^({WORD})?$"))},
            },
            "managedFields": {"type": "array", "items": managed_fields},
            "name": name,
            "namespace": namespace,
            "ownerReferences": {"type": "array", "items": owner},
            "resourceVersion": {"type": "string"},
            "selfLink": {"type": "string"},
            "uid": {"type": "string"},
        },
    })
}

/// `schema` with the properties of [`HEAD`] in front, each also bound by its schema in `head`.
fn with_head(schema: &Json, head: [Value; 3], required: &[&str]) -> Arc<Json> {
    let head: Value = HEAD.into_iter().zip(head).collect();
    let added = json!({"type": "object", "required": (required.to_vec()), "properties": head});
    merged(schema, &located(&added, schema.span)).edited(|keywords| {
        if let Some(properties) = keywords.get_mut("properties") {
            properties.value = properties.value.edited(|properties| {
                let rank =
                    |name: &str| HEAD.iter().position(|it| *it == name).unwrap_or(HEAD.len());
                properties.sort_by(|a, _, b, _| rank(a).cmp(&rank(b)));
            });
        }
    })
}

/// A schema that demands all that `own` and `added` do.
fn merged(own: &Json, added: &Json) -> Arc<Json> {
    own.edited(|keywords| {
        for (keyword, new) in added.entries() {
            let Some(old) = keywords.get(keyword).map(|old| old.value.clone()) else {
                set(keywords, keyword, new.clone());
                continue;
            };
            match keyword {
                "type" | "format" if old.as_str() == new.as_str() => {}
                "required" => append(keywords, keyword, new.items(), new.span),
                "properties" if old.as_object().is_some() => {
                    let both = old.edited(|properties| {
                        for (name, new) in new.entries() {
                            set(
                                properties,
                                name,
                                old.get(name).map_or(new.clone(), |old| merged(old, new)),
                            );
                        }
                    });
                    set(keywords, keyword, both);
                }
                "properties" => set(keywords, keyword, new.clone()),
                _ => {
                    let alone = added.edited(|all| all.retain(|other, _| other == keyword));
                    append(keywords, "allOf", &[alone], new.span);
                }
            }
        }
    })
}

/// `schema` with each embedded resource in it written out, and without what the server ignores.
fn subschemas_rewritten(schema: &Json) -> Result<Arc<Json>, Diagnostic> {
    if let Some(reference) = schema.get("$ref") {
        return Err(Diagnostic::error(
            reference.span,
            "the server allows no `$ref` in a definition",
        ));
    }
    let rewrite = |schema: &mut Arc<Json>| {
        *schema = subschemas_rewritten(schema)?;
        if schema.is_set("x-kubernetes-embedded-resource") {
            *schema = embedded(schema);
        }
        Ok::<_, Diagnostic>(())
    };
    let mut copy = schema.clone();
    if let JsonValue::Object(keywords) = &mut copy.value {
        drop_ignored(keywords);
        for (keyword, member) in keywords {
            match (
                keyword.as_str(),
                &mut Arc::make_mut(&mut member.value).value,
            ) {
                ("properties", JsonValue::Object(all)) => {
                    all.values_mut().try_for_each(|it| rewrite(&mut it.value))?
                }
                ("allOf" | "anyOf" | "oneOf", JsonValue::Array(all)) => {
                    all.iter_mut().try_for_each(rewrite)?
                }
                ("items" | "additionalProperties" | "not", _) => rewrite(&mut member.value)?,
                (VALIDATIONS, JsonValue::Array(all)) => {
                    for validation in all {
                        *validation = validation.edited(drop_ignored);
                    }
                }
                _ => {}
            }
        }
    }
    Ok(Arc::new(copy))
}

fn drop_ignored(keywords: &mut JsonObject) {
    keywords.retain(|keyword, member| !is_ignored(keyword, &member.value));
}

/// To the server, a keyword that holds null or an empty list is not there, nor is an empty `type`.
/// A `default` may be that list.
fn is_ignored(keyword: &str, value: &Json) -> bool {
    let is_empty_list = value.as_array().is_some_and(<[_]>::is_empty);
    keyword == "$schema"
        || matches!(value.value, JsonValue::Null)
        || (keyword == "type" && value.as_str() == Some(""))
        || (is_empty_list && keyword != "default")
}

fn set(members: &mut JsonObject, key: &str, value: Arc<Json>) {
    members.insert(
        key.to_owned(),
        Member {
            key_span: value.span,
            value,
        },
    );
}

fn append(keywords: &mut JsonObject, keyword: &str, items: &[Arc<Json>], span: Span) {
    let old = keywords
        .get(keyword)
        .map_or(&[][..], |old| old.value.items());
    let value = JsonValue::Array([old, items].concat());
    set(keywords, keyword, Arc::new(Json { span, value }));
}

/// `value`, as if all of it were written at `span`.
fn located(value: &Value, span: Span) -> Arc<Json> {
    let member = |value| Member {
        key_span: span,
        value: located(value, span),
    };
    let value = match value {
        Value::Null => JsonValue::Null,
        Value::Bool(value) => JsonValue::Bool(*value),
        Value::Number(number) => JsonValue::Number(*number),
        Value::String(text) => JsonValue::String(text.to_string()),
        Value::Array(items) => {
            JsonValue::Array(items.iter().map(|item| located(item, span)).collect())
        }
        Value::Object(members) => JsonValue::Object(
            members
                .iter()
                .map(|(key, value)| (key.to_owned(), member(value)))
                .collect(),
        ),
    };
    Arc::new(Json { span, value })
}
