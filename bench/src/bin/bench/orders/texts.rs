//! Makes up the JSON texts. They are the same in every run.

/// What kind of orders to make.
#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Usual,
    /// Each price has more digits than a double holds.
    LongPrices,
    /// Each order has a property that the schema lacks, and some have a new status.
    LaterVersion,
}

/// `count` documents with that many orders in each.
pub fn batches(flavour: Flavour, orders: usize, count: usize) -> Vec<String> {
    let random = &mut fastrand::Rng::with_seed(0);
    let batch = |_| {
        let orders: Vec<_> = (0..orders).map(|_| order(flavour, random)).collect();
        format!(r#"{{"orders":[{}]}}"#, orders.join(","))
    };
    (0..count).map(batch).collect()
}

fn order(flavour: Flavour, random: &mut fastrand::Rng) -> String {
    let id = uuid::Uuid::from_u128(random.u128(..));
    let placed = format!(
        "2026-03-{:02}T{:02}:15:00Z",
        random.u8(1..=31),
        random.u8(..24)
    );
    let is_later = flavour == Flavour::LaterVersion;
    let status = ["open", "paid", "shipped", "lost"][random.usize(..3 + usize::from(is_later))];
    let customer = ["Harbour Supplies", "Café Zoë", "Northern Paper Mill"][random.usize(..3)];
    let note = if random.bool() {
        r#""note":"Ring twice","#
    } else {
        ""
    };
    let unknown = if is_later { r#","carrier":"post""# } else { "" };
    let lines: Vec<_> = (0..random.usize(1..=5))
        .map(|_| line(flavour, random))
        .collect();
    let lines = lines.join(",");
    format!(
        r#"{{"id":"{id}","placed":"{placed}","status":"{status}","customer":"{customer}",{note}"lines":[{lines}]{unknown}}}"#
    )
}

fn line(flavour: Flavour, random: &mut fastrand::Rng) -> String {
    let sku = random.u32(..100_000);
    let quantity = random.u8(1..=20);
    let mut price = format!("{}.{:02}", random.u8(10..100), random.u8(..100));
    if flavour == Flavour::LongPrices {
        price += &format!("{:020}", random.u64(..));
    }
    format!(r#"{{"sku":"AB-{sku}","quantity":{quantity},"price":{price}}}"#)
}
