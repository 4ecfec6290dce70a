//! Random documents for `rules/random.schema.json`.

use serde_json::{Map, Value, json};

pub struct Documents(pub fastrand::Rng);

impl Documents {
    pub fn context(&mut self) -> Value {
        let optional =
            json!({"limit": self.int(), "mode": self.mode(), "rows": self.list(Self::row)});
        self.object(json!({}), optional)
    }

    pub fn sample(&mut self, depth: u8) -> Value {
        let required = json!({"id": self.int(), "name": self.text(), "ratio": self.double()});
        let scores: Map<_, _> = ["a", "ab", "é"]
            .into_iter()
            .map(|key| (key.to_owned(), self.int()))
            .collect();
        let int = self.int();
        let text = self.text();
        let double = self.double();
        let mut optional = json!({
            "flag": self.0.bool(),
            "count": self.int(),
            "weight": self.double(),
            "rank": self.pick(json!([int, int, null])),
            "note": self.pick(json!([text, text, null])),
            "content-type": self.text(),
            "either": self.pick(json!([int, text])),
            "free": self.pick(json!([null, true, 1, 1.5, text, [1, 2], {"a": 1}])),
            "mode": self.mode(),
            "start": self.time(),
            "end": self.time(),
            "ints": self.list(Self::int),
            "doubles": self.list(Self::double),
            "words": self.list(Self::text),
            "rows": self.list(Self::row),
            "scores": self.object(json!({}), scores.into()),
            "shape": self.pick(json!([{"kind": "circle", "radius": double}, {"kind": "square", "width": int}])),
        });
        if depth > 0 {
            optional["child"] = self.sample(depth - 1);
        }
        self.object(required, optional)
    }

    fn object(&mut self, mut required: Value, optional: Value) -> Value {
        for (key, value) in optional.as_object().unwrap() {
            if self.0.u8(..8) > 0 {
                required[key] = value.clone();
            }
        }
        required
    }

    fn row(&mut self) -> Value {
        let required = json!({"name": self.text()});
        let optional = json!({"rank": self.int()});
        self.object(required, optional)
    }

    fn list(&mut self, item: fn(&mut Self) -> Value) -> Value {
        (0..self.0.u8(..5)).map(|_| item(self)).collect()
    }

    fn int(&mut self) -> Value {
        self.pick(json!([
            0,
            0,
            1,
            1,
            1,
            2,
            2,
            2.0,
            3,
            -1,
            12,
            4_294_967_296_i64,
            i64::MAX,
            i64::MIN
        ]))
    }

    fn double(&mut self) -> Value {
        self.pick(json!([
            0,
            -0.0,
            1,
            1.0,
            0.5,
            1.5,
            -2.5,
            7,
            1e19,
            1e308,
            5e-324,
            9_007_199_254_740_993_i64
        ]))
    }

    fn text(&mut self) -> Value {
        self.pick(json!([
            "", "a", "a", "ab", "b", "B", "é", "😀", "\u{ff5e}", "12", "-1", "1.5", "open", "\"\n"
        ]))
    }

    fn mode(&mut self) -> Value {
        self.pick(json!(["open", "locked", "gone"]))
    }

    fn time(&mut self) -> Value {
        self.pick(json!([
            "2030-01-01T00:00:00Z",
            "2030-01-01T01:00:00+01:00",
            "2029-12-31T23:30:00-01:00",
            "2030-01-01T00:00:00.000000001Z",
            "1969-12-31T23:59:59.5Z",
            "soon",
        ]))
    }

    fn pick(&mut self, choices: Value) -> Value {
        self.0.choice(choices.as_array().unwrap()).unwrap().clone()
    }
}
