//! The orders as a user would declare them by hand.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// With strings and doubles.
pub type Rounding = Batch<Order<String, String, f64>>;
/// With the types that `schemabind.toml` names.
pub type Typed = Batch<Order<uuid::Uuid, jiff::Timestamp, Price>>;
/// It fills in the note, which half of the orders lack.
pub type Filled = Batch<FilledOrder>;
/// It keeps the properties and the statuses that it does not know.
pub type Tolerant = Batch<TolerantOrder>;

#[derive(Deserialize, Serialize)]
pub struct Batch<Order> {
    orders: Vec<Order>,
}

#[derive(Deserialize, Serialize)]
pub struct Order<Id, Time, Price> {
    id: Id,
    placed: Time,
    status: Status,
    customer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    lines: Vec<Line<Price>>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Open,
    Paid,
    Shipped,
}

#[derive(Deserialize, Serialize)]
struct Line<Price> {
    sku: String,
    quantity: i64,
    price: Price,
}

/// A `Decimal` that travels as a JSON number, by way of a double.
#[derive(Deserialize, Serialize)]
pub struct Price(#[serde(with = "rust_decimal::serde::float")] rust_decimal::Decimal);

#[derive(Deserialize, Serialize)]
pub struct FilledOrder {
    id: String,
    placed: String,
    status: Status,
    customer: String,
    #[serde(default = "default_note")]
    note: String,
    lines: Vec<Line<f64>>,
}

fn default_note() -> String {
    "None".to_owned()
}

/// Only the order keeps unknown properties. That spares the peer a `flatten` on each line.
#[derive(Deserialize, Serialize)]
pub struct TolerantOrder {
    id: String,
    placed: String,
    status: String,
    customer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    lines: Vec<Line<f64>>,
    #[serde(flatten)]
    extra: BTreeMap<String, serde_json::Value>,
}
