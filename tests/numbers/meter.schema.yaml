title: Meter
type: object
properties:
  price: {type: number, x-rust-type: "rust_decimal::Decimal"}
  quote: {type: string, x-rust-type: "rust_decimal::Decimal"}
  history: {type: array, items: {type: number}, x-rust-type: "Vec<rust_decimal::Decimal>"}
  total: {type: integer, x-rust-type: u128}
  ratio: {type: number, maximum: 0.1, x-rust-type: f32}
  weight: {type: number, x-rust-type: f64}
  id: {type: string, x-rust-type: i64}
  photo: {type: string, x-rust-type: "schemabind::Bytes"}
  raw: {x-rust-type: "serde_json::Value"}
  tariffs: {type: object, additionalProperties: {type: [number, "null"], x-rust-type: "rust_decimal::Decimal"}}
  limit: {type: [string, "null"], x-rust-type: u64}
  visits: {type: array, items: {type: string, x-rust-type: "crate::own_types::Counted"}}
  level: {type: number, exclusiveMaximum: 1, x-rust-type: f64}
  levels: {type: array, uniqueItems: true, items: {type: number, x-rust-type: f64}}
  gain: {type: number, exclusiveMinimum: 1, x-rust-type: f32}
  dial: {type: object, x-rust-type: "crate::own_types::Dial"}
patternProperties:
  "^count-": {type: integer}
