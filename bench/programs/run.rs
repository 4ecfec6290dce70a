// `run NAME FOLDER TASK` measures one schema. The driver adds the generated modules and `main`.

use std::hint::black_box;
use std::time::Instant;

use schemabind::Contract;
use schemabind::private::{Binding, Builder, Node, Wire};
use serde_json::Value;

const ROUNDS: usize = 25;

struct Peers {
    parsed: fn(&[u8]) -> Value,
    is_valid: fn(&Value) -> bool,
    errors: fn(&Value) -> usize,
    /// Reads typify's type.
    typed: fn(&[u8]) -> bool,
    /// Reads our type with its rules, for a shipped contract.
    ruled: Option<fn(&[u8]) -> bool>,
}

/// A list of documents, bound as the generator binds `{"items": {"$ref": ..}}`.
struct Many<T>(Vec<T>);

impl<T: Wire> Wire for Many<T> {
    fn begin(node: Node) -> Self {
        Self(node.read())
    }

    fn write(&self, out: &mut Builder) {
        out.value(&self.0);
    }
}

impl<T: Contract> Contract for Many<T> {
    type Context = ();
    const BINDING: Binding = Binding {
        check: |node| node.items().all(T::BINDING.check),
        ..T::BINDING
    };
}

fn argument(position: usize) -> String {
    std::env::args().nth(position).unwrap()
}

fn documents(file: &str) -> Vec<Vec<u8>> {
    std::fs::read_to_string(format!("{}/{file}", argument(2)))
        .unwrap()
        .lines()
        .map(Into::into)
        .collect()
}

fn accepts<T: Contract>(text: &[u8]) -> bool {
    black_box(T::from_json(text)).is_ok()
}

fn seconds(run: impl FnOnce()) -> f64 {
    let start = Instant::now();
    run();
    start.elapsed().as_secs_f64()
}

/// The two take turns, and the best round of each counts. Both must say yes to every input.
fn compare<P, O>(
    row: &str,
    (theirs, peer): (&[P], &dyn Fn(&P) -> bool),
    (own, ours): (&[O], &dyn Fn(&O) -> bool),
) {
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        best[0] = best[0].min(seconds(|| {
            assert!(theirs.iter().all(|input| peer(black_box(input))), "{row}")
        }));
        best[1] = best[1].min(seconds(|| {
            assert!(own.iter().all(|input| ours(black_box(input))), "{row}")
        }));
    }
    println!("{row}\t{}\t{}", best[0], best[1]);
}

fn speed<T: Contract + serde::de::DeserializeOwned>(peers: &Peers, real: &[Vec<u8>]) {
    let checked = |text: &Vec<u8>| (peers.is_valid)(&(peers.parsed)(text));
    compare(
        "from_json vs Value + validator",
        (real, &checked),
        (real, &|text| accepts::<T>(text)),
    );
    if let Some(ruled) = peers.ruled {
        let passing: Vec<_> = real.iter().filter(|text| ruled(text)).cloned().collect();
        compare(
            "from_json with rules vs Value + validator",
            (&passing, &checked),
            (&passing, &|text| ruled(text)),
        );
    }
    let typed: Vec<_> = real
        .iter()
        .filter(|text| (peers.typed)(text))
        .cloned()
        .collect();
    if !typed.is_empty() {
        compare(
            "from_json vs typify",
            (&typed, &|text| (peers.typed)(text)),
            (&typed, &|text| accepts::<T>(text)),
        );
    }
    let through_serde = |text: &Vec<u8>| black_box(serde_json::from_slice::<T>(text)).is_ok();
    compare(
        "through serde_json vs Value + validator",
        (real, &checked),
        (real, &through_serde),
    );

    // The peer starts from a `Value`, since typify's types do not hold all the data.
    let values: Vec<_> = real.iter().map(|text| (peers.parsed)(text)).collect();
    let built: Vec<_> = real
        .iter()
        .map(|text| T::from_json(text).unwrap())
        .collect();
    let valid = |value: &Value| serde_json::to_value(value).ok().filter(peers.is_valid);
    let written = |value: &Value| {
        black_box(valid(value).and_then(|value| serde_json::to_string(&value).ok())).is_some()
    };
    compare(
        "to_json vs to_value + validator + to_string",
        (&values, &written),
        (&built, &|value| black_box(value.to_json()).is_ok()),
    );
    compare(
        "validate vs to_value + validator",
        (&values, &|value| valid(value).is_some()),
        (&built, &|value| value.validate().is_ok()),
    );

    if !std::path::Path::new(&argument(2)).join("invalid.jsonl").exists() {
        return;
    }
    let invalid = documents("invalid.jsonl");
    let has_errors = |text: &Vec<u8>| (peers.errors)(&(peers.parsed)(text)) > 0;
    compare(
        "rejecting vs Value + iter_errors",
        (&invalid, &has_errors),
        (&invalid, &|text| !accepts::<T>(text)),
    );
}

fn list(real: &[Vec<u8>], bytes: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(2 * bytes);
    for document in real.iter().cycle() {
        text.push(if text.is_empty() { b'[' } else { b',' });
        text.extend(document);
        if text.len() >= bytes {
            break;
        }
    }
    text.push(b']');
    text
}

/// By how many megabytes `read` raises the peak of resident memory. Linux only.
fn memory(read: impl FnOnce()) -> f64 {
    let peak = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        status
            .split_once("VmHWM:")
            .unwrap()
            .1
            .split_whitespace()
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    let before = peak();
    read();
    (peak() - before) / 1024.0
}

fn measure<T: Contract + serde::de::DeserializeOwned>(peers: &Peers) {
    let real = documents("real.jsonl");
    let read_many = |text: &[u8]| assert!(accepts::<Many<T>>(text));
    match &*argument(3) {
        "speed" => speed::<T>(peers, &real),
        // For a profiler.
        "repeat" => (0..1000)
            .flat_map(|_| &real)
            .for_each(|text| assert!(accepts::<T>(text))),
        "first-peer" => println!(
            "{}",
            seconds(|| assert!((peers.is_valid)(&(peers.parsed)(&real[0]))))
        ),
        "first-ours" => println!("{}", seconds(|| assert!(accepts::<T>(&real[0])))),
        "growth" => {
            let time = |text: Vec<u8>| {
                (0..3)
                    .map(|_| seconds(|| read_many(&text)))
                    .fold(f64::MAX, f64::min)
            };
            let [small, large] = [10_000_000, 100_000_000].map(|bytes| time(list(&real, bytes)));
            println!(
                "growth: 10 documents over one of 10 times the size\t{}\t{large}",
                small * 10.0
            );
        }
        task => {
            let text = list(&real, 100_000_000);
            println!(
                "{}",
                memory(|| if task == "memory-peer" {
                    drop((peers.parsed)(&text))
                } else {
                    read_many(&text)
                })
            );
        }
    }
}
