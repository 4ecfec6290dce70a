//! The documents of `cases.txt`. `tests/api_server` has a real server confirm their verdicts.

use serde_json::json;

/// Each document with its verdict: `valid`, `root`, or a pointer at or above its first violation.
/// `dropped` is valid too, but is written without its nulls.
pub fn all() -> impl Iterator<Item = (String, &'static str)> {
    let lines = include_str!("cases.txt").lines();
    let cases = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    cases.map(|line| {
        let (verdict, rest) = line.split_once(' ').unwrap();
        let (key, value) = rest.split_once(' ').unwrap();
        let mut pool =
            json!({"apiVersion": "example.com/v1", "kind": "Pool", "metadata": {"name": "a"}});
        // The value goes in as text, so that its numbers stay as they were written.
        pool[key] = json!("VALUE");
        (pool.to_string().replace("\"VALUE\"", value), verdict)
    })
}
