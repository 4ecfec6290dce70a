//! Plain serde derives for a schema: what a user would write by hand.
//!
//! They check little and drop undeclared keys. A union, and whatever else is hard, is a `Value`.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

const ANY: &str = "serde_json::Value";
const DERIVE: &str = "#[derive(serde::Deserialize, serde::Serialize)]";

/// A module in which `Doc` is the type of the root.
pub fn source(root: &Value) -> String {
    let mut derives = Derives {
        root,
        items: String::new(),
        names: HashMap::new(),
        open: Vec::new(),
    };
    let doc = derives.type_of(root);
    format!("{}pub type Doc = {doc};\n", derives.items)
}

/// Subschemas are told apart by their addresses.
struct Derives<'s> {
    root: &'s Value,
    items: String,
    names: HashMap<*const Value, String>,
    /// The subschemas whose types are being worked out, to notice recursion.
    open: Vec<*const Value>,
}

impl Derives<'_> {
    fn type_of(&mut self, schema: &Value) -> String {
        let address = std::ptr::from_ref(schema);
        match (self.names.get(&address), self.open.contains(&address)) {
            (Some(name), true) => format!("Box<{name}>"),
            (Some(name), false) => name.clone(),
            (None, true) => ANY.to_owned(),
            (None, false) => {
                self.open.push(address);
                let found = self.choose(schema);
                self.open.pop();
                found.unwrap_or_else(|| ANY.to_owned())
            }
        }
    }

    fn choose(&mut self, schema: &Value) -> Option<String> {
        if let Some(reference) = schema["$ref"].as_str() {
            let pointer = percent_encoding::percent_decode_str(reference.strip_prefix('#')?);
            return Some(self.type_of(self.root.pointer(&pointer.decode_utf8_lossy())?));
        }
        match &schema["type"] {
            Value::Array(kinds) => {
                let others: Vec<_> = kinds.iter().filter(|kind| *kind != "null").collect();
                let [only] = others[..] else { return None };
                Some(format!("Option<{}>", self.of_kind(schema, only.as_str())?))
            }
            Value::Null if schema.get("properties").is_some() => {
                self.of_kind(schema, Some("object"))
            }
            kind => self.of_kind(schema, kind.as_str()),
        }
    }

    fn of_kind(&mut self, schema: &Value, kind: Option<&str>) -> Option<String> {
        let has = |keyword: &str| schema.get(keyword).is_some();
        let strings = schema["enum"]
            .as_array()
            .and_then(|values| values.iter().map(Value::as_str).collect());
        if let Some(strings) = strings {
            return Some(self.enumeration(schema, &strings));
        }
        Some(match kind? {
            "string" => "String".to_owned(),
            "integer" => "i64".to_owned(),
            "number" => "f64".to_owned(),
            "boolean" => "bool".to_owned(),
            "null" => "()".to_owned(),
            "array" if has("prefixItems") => format!("Vec<{ANY}>"),
            "array" => format!("Vec<{}>", self.type_of(&schema["items"])),
            _ if ["allOf", "anyOf", "oneOf", "patternProperties"]
                .into_iter()
                .any(has) =>
            {
                return None;
            }
            _ => self.object(schema),
        })
    }

    fn enumeration(&mut self, schema: &Value, strings: &BTreeSet<&str>) -> String {
        let name = self.name(schema);
        let variants = strings.iter().enumerate();
        let variants: String = variants
            .map(|(number, text)| format!("#[serde(rename = {text:?})] V{number},"))
            .collect();
        self.items += &format!("{DERIVE} pub enum {name} {{ {variants} }}\n");
        name
    }

    fn object(&mut self, schema: &Value) -> String {
        let Some(properties) = schema["properties"].as_object().filter(|it| !it.is_empty()) else {
            let values = self.type_of(&schema["additionalProperties"]);
            return format!("std::collections::HashMap<String, {values}>");
        };
        let name = self.name(schema);
        let mut fields = String::new();
        for (number, (key, property)) in properties.iter().enumerate() {
            let held = self.type_of(property);
            let required = schema["required"].as_array();
            fields += &if required.is_some_and(|keys| keys.iter().any(|it| it == key)) {
                format!("#[serde(rename = {key:?})] f{number}: {held},")
            } else {
                let skip = r#"skip_serializing_if = "Option::is_none""#;
                format!("#[serde(rename = {key:?}, {skip})] f{number}: Option<{held}>,")
            };
        }
        self.items += &format!("{DERIVE} pub struct {name} {{ {fields} }}\n");
        name
    }

    fn name(&mut self, schema: &Value) -> String {
        let name = format!("T{}", self.names.len());
        self.names.insert(schema, name.clone());
        name
    }
}
