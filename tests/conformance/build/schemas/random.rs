//! Random 2020-12 schemas that mix every keyword.

use super::alphabet::{KEYS, STRINGS, pick, value};
use fastrand::Rng;
use serde_json::{Value, json};

use super::groups::Group;

pub const SET: &str = "random";
const DEFINITIONS: usize = 3;
const TYPES: [&str; 7] = [
    "null", "boolean", "integer", "number", "string", "array", "object",
];
const PATTERNS: [&str; 4] = ["^a", "^[bc]$", "^x-", "1"];

pub fn group(seed: u64) -> Group {
    let mut maker = Maker(Rng::with_seed(seed));
    let mut schema = maker.keywords(3, 0, true);
    schema["$defs"] = (0..DEFINITIONS)
        .map(|number| (format!("d{number}"), maker.schema(2, number + 1, false)))
        .collect();
    Group {
        set: SET.to_owned(),
        name: format!("seed {seed}"),
        schema: schema.to_string(),
        settings: Default::default(),
        tests: Vec::new(),
    }
}

struct Maker(Rng);

impl Maker {
    fn sometimes(&mut self, one_in: u32) -> bool {
        self.0.u32(..one_in) == 0
    }

    fn keys(&mut self, most: usize) -> Vec<&'static str> {
        let count = self.0.usize(1..=most);
        self.0.choose_multiple(KEYS, count)
    }

    /// Only definitions from `lowest` on are referred to in place, so that every cycle consumes input.
    fn schema(&mut self, depth: u32, lowest: usize, of_object: bool) -> Value {
        match self.0.u32(..20) {
            0 => json!(self.0.bool()),
            1..4 if lowest < DEFINITIONS => {
                json!({"$ref": format!("#/$defs/d{}", self.0.usize(lowest..DEFINITIONS))})
            }
            _ => self.keywords(depth, lowest, of_object),
        }
    }

    fn child(&mut self, depth: u32) -> Value {
        let depth = depth.saturating_sub(self.0.u32(1..3));
        self.schema(depth, 0, false)
    }

    fn keywords(&mut self, depth: u32, lowest: usize, of_object: bool) -> Value {
        let kind = if of_object && !self.sometimes(5) {
            "object"
        } else {
            pick(&mut self.0, &TYPES)
        };
        let mut schema = match kind {
            "object" if depth > 0 => self.object(depth),
            "array" if depth > 0 => self.array(depth),
            _ => self.scalar(kind),
        };
        match self.0.u32(..6) {
            0 | 1 => {}
            2 if kind != "null" => schema["type"] = json!([kind, "null"]),
            _ => schema["type"] = json!(kind),
        }
        if self.sometimes(8) {
            schema["default"] = value(&mut self.0, 1);
        }
        for _ in 0..self.0.u32(..=depth.min(2)) {
            self.add_in_place(&mut schema, depth - 1, lowest, kind == "object");
        }
        schema
    }

    fn add_in_place(&mut self, schema: &mut Value, depth: u32, lowest: usize, of_object: bool) {
        let keyword = pick(
            &mut self.0,
            &[
                "anyOf",
                "anyOf",
                "oneOf",
                "oneOf",
                "allOf",
                "if",
                "not",
                "dependentSchemas",
            ],
        );
        let count = self.0.usize(2..4);
        let is_tagged = of_object && self.sometimes(2);
        let mut parts: Vec<_> = (0..count)
            .map(|_| self.schema(depth, lowest, of_object))
            .collect();
        for part in parts
            .iter_mut()
            .filter(|part| is_tagged && matches!(keyword, "anyOf" | "oneOf") && part.is_object())
        {
            let count = self.0.usize(1..3);
            part["properties"]["type"] = json!({"enum": self.0.choose_multiple(STRINGS, count)});
            if !self.sometimes(4) {
                part["required"] = json!(["type"]);
            }
        }
        match keyword {
            "if" => ["if", "then", "else"]
                .into_iter()
                .zip(parts)
                .for_each(|(keyword, part)| schema[keyword] = part),
            "not" => schema[keyword] = parts.swap_remove(0),
            "dependentSchemas" => schema[keyword] = self.keys(2).into_iter().zip(parts).collect(),
            _ => schema[keyword] = parts.into(),
        }
    }

    fn scalar(&mut self, kind: &str) -> Value {
        let small = self.0.u32(..3);
        let rng = &mut self.0;
        match (kind, rng.u32(..6)) {
            ("string", 0) => json!({"enum": rng.choose_multiple(STRINGS, 3)}),
            ("string", 1) => json!({"const": pick(rng, &STRINGS)}),
            ("string", 2) => json!({"pattern": pick(rng, &PATTERNS)}),
            ("string", 3) => json!({pick(rng, &["minLength", "maxLength"]): small}),
            ("integer" | "number", 0) => json!({"minimum": 0, "maximum": 100}),
            ("integer" | "number", 1..3) => {
                json!({pick(rng, &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]): small})
            }
            ("integer" | "number", 3) => json!({"multipleOf": pick(rng, &[0.5, 2.0, 3.0])}),
            (_, 0) => json!({"enum": [value(rng, 0), value(rng, 1), value(rng, 0)]}),
            ("object", 1..4) => json!({"required": self.keys(2)}),
            _ => json!({}),
        }
    }

    fn array(&mut self, depth: u32) -> Value {
        let mut schema = json!({});
        for _ in 0..self.0.u32(1..4) {
            let keyword = pick(
                &mut self.0,
                &[
                    "items",
                    "items",
                    "prefixItems",
                    "contains",
                    "maxContains",
                    "minItems",
                    "maxItems",
                    "uniqueItems",
                    "unevaluatedItems",
                ],
            );
            schema[keyword] = match keyword {
                "prefixItems" => (0..self.0.u32(1..3)).map(|_| self.child(depth)).collect(),
                "maxContains" | "minItems" | "maxItems" => self.0.u32(1..3).into(),
                "uniqueItems" => true.into(),
                _ => self.child(depth),
            };
        }
        schema
    }

    fn object(&mut self, depth: u32) -> Value {
        let mut schema = json!({});
        if !self.sometimes(4) {
            schema["properties"] = self
                .keys(3)
                .into_iter()
                .map(|key| (key, self.child(depth)))
                .collect();
        }
        for _ in 0..self.0.u32(..3) {
            let rare = pick(
                &mut self.0,
                &[
                    "propertyNames",
                    "minProperties",
                    "maxProperties",
                    "dependentRequired",
                ],
            );
            let keyword = pick(
                &mut self.0,
                &[
                    "required",
                    "additionalProperties",
                    "unevaluatedProperties",
                    "patternProperties",
                    rare,
                ],
            );
            schema[keyword] = match keyword {
                "required" => self.keys(1).into(),
                "patternProperties" => (0..self.0.u32(1..3))
                    .map(|_| (pick(&mut self.0, &PATTERNS), self.child(depth)))
                    .collect(),
                "propertyNames" => self.scalar("string"),
                "minProperties" | "maxProperties" => self.0.u32(1..4).into(),
                "dependentRequired" => json!({pick(&mut self.0, &KEYS): self.keys(1)}),
                _ if self.sometimes(2) => false.into(),
                _ => self.child(depth),
            };
        }
        schema
    }
}
