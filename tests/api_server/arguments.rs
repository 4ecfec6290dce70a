//! Random arguments for each family of rules in `probe.crd.yaml`.

use fastrand::Rng;
use serde_json::{Value, json};

/// Texts to start from, and the characters that edits put in.
struct Texts {
    /// With `|` between them.
    seeds: &'static str,
    alphabet: &'static str,
}

const WORDS: Texts = Texts {
    seeds: "|a|b|ab|aab cab| Abc é |a\"b\\|ÄaΩ𝄞b|a.|A\nb|]-|b{,2}|\u{a0}a\t",
    alphabet: "aabbcA .é_1\n\r\u{b}𝄞",
};
const URLS: Texts = Texts {
    seeds: "https://example.com|HTTP://u:p@example.com:80/a b/%7e?k=1&k=a+b&x#top|/a/b?k=%41|//a/b|*|\
            mailto:a@b|http://[::1]:80/|x://[fe80::1%25en0]/[é]|file:///a|http://%c3%a9.x:/?",
    alphabet: "/:?#@[]%&=;+ .k12aé<|\\\t",
};
const ADDRESSES: Texts = Texts {
    seeds: "0.0.0.0|127.0.0.1|10.1.2.3|169.254.0.1|224.0.0.1|255.255.255.255|::|::1|fe80::1|ff02::1|\
            2001:db8:0:0:1:0:0:1|2001:db8::1|::ffff:1.2.3.4|::1.2.3.4|1:2:3:4:5:6:7::|1:2:3:4:5:6:1.2.3.4",
    alphabet: "0012fF.:%",
};
const NETWORKS: Texts = Texts {
    seeds: "0.0.0.0/0|10.0.0.0/8|10.1.2.3/16|10.1.2.3/32|::/0|2001:db8::/32|2001:db8::1/128|::ffff:1.2.3.4/100",
    alphabet: "00123f.:/+",
};
const QUANTITIES: Texts = Texts {
    seeds: "0|1|-5|100m|1000m|1.5k|1.5Gi|512Mi|8Ei|1Ti|2e3|1E-2|0.1n|+.5|9223372036854775807|999999999999999999|1E|\
            1e308|1e1001|25e-1001|0e999|1234567890123456789e281|-1.5e+4000",
    alphabet: "0019.-+eEimkKMn",
};
const VERSIONS: Texts = Texts {
    seeds: "1.2.3|v1.2.3|1.2|v1|01.02.03|1.2.3-rc.1|1.2.3-rc.10+b.5|1.2.3-1|1.2.3-rc|0.0.0+a",
    alphabet: "0012.-+va",
};
const DURATIONS: Texts = Texts {
    seeds: "0|1h|-1h30m|1.5s|300ms|.5m|2µs|90m15.25s|2562047h|1ns|2 days|3w 1 hour|PT1H",
    alphabet: "0159.-+hmsnud ",
};
const TIMES: Texts = Texts {
    seeds: "2024-02-29T23:59:59Z|1969-12-31T00:00:00.123456789+05:30|2000-01-01t12:30:00,5z|\
            0001-01-01T00:00:00-01:00|9999-12-31T23:00:00Z|2024-03-01T0:30:00+24:60|2023-06-15",
    alphabet: "012369-+:.TZ",
};
const ZONES: Texts = Texts {
    seeds: "UTC||Europe/Paris|europe/paris|America/New_York|Asia/Kathmandu|Australia/Lord_Howe|\
            Pacific/Apia|Etc/GMT+5|Etc/Unknown|+05:30|-00:45|25:00|1:-5",
    alphabet: "019+-:/",
};
const NUMBERS: Texts = Texts {
    seeds: "0|1|-7|+7|1.5|1e3|.5|9223372036854775807|18446744073709551615|1e308|true|F|NaN|-Inf",
    alphabet: "019+-.e",
};
const NAMES: Texts = Texts {
    seeds: "a|web-1|web-|1a|a.b-c|example.com/My_name|a-b|é€.example.org|a_-|\
            aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
    alphabet: "aZ1-._/é",
};
const CODES: Texts = Texts {
    seeds: "123e4567-e89b-32d3-a456-426614174000|123E4567e89b42d38456426614174000|\
            123e4567-e89b-52d3-b456-426614174000|507f1f77bcf86cd799439011|00:00:5e:00:53:01|0000.5e00.5301|\
            02-00-5e-10-00-00-00-01|0-8044-2957-X|978-0321751041|4111 1111 1111 1111|378282246310005|\
            30569309025904|3530111333300000|6011111111111117|123-45-6789|#fA0|rgb(255, 0,10)|YQ==|YWI=|YWJj",
    alphabet: "0459aX-: =\n",
};
const EMAILS: Texts = Texts {
    seeds: "a.b@example.com|Ann B. <a@b>|\"a b\"@c (home)|<a@[10.0.0.1]>|Team: é@b;|A (x (y)) \"B\\\"\" <a@b>",
    alphabet: "a.@<>()\"\\:;,[] ",
};

impl Texts {
    /// A seed after up to three edits.
    fn pick(&self, rng: &mut Rng) -> String {
        let seeds: Vec<_> = self.seeds.split('|').collect();
        let alphabet: Vec<_> = self.alphabet.chars().collect();
        let mut text: Vec<_> = rng.choice(seeds).unwrap().chars().collect();
        for _ in 0..rng.choice([0, 0, 1, 1, 2, 3]).unwrap() {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + rng.usize(..2));
            let inserted = rng.choice(&alphabet).filter(|_| rng.u8(..4) > 0);
            text.splice(start..end, inserted.copied());
        }
        text.into_iter().collect()
    }
}

/// One item for the list `family`.
pub fn item(family: &str, rng: &mut Rng) -> Value {
    let texts = match family {
        "strings" | "lists" | "optionals" => return mixed(rng),
        "typed" => return typed(rng),
        "numbers" => return numbers(rng),
        "listTypes" => return list_types(rng),
        "zones" => return json!({"a": ZONES.pick(rng), "i": instant(rng)}),
        "names" => {
            let name = rng.choice(["uuid", "labelValue", "email"]);
            return json!({"a": text("formats", rng), "b": name});
        }
        "urls" => URLS,
        "addresses" => ADDRESSES,
        "networks" => NETWORKS,
        "quantities" => QUANTITIES,
        "versions" => VERSIONS,
        "durations" => DURATIONS,
        "timestamps" => TIMES,
        _ => panic!("no arguments for {family}"),
    };
    // A sum of quantities whose exponents are further apart than these is past our limit.
    let is_within_limit = |text: &String| {
        let exponent = text
            .rsplit_once(['e', 'E'])
            .and_then(|(_, rest)| rest.parse::<i64>().ok());
        family != "quantities" || exponent.is_none_or(|exponent| exponent.abs() < 4900)
    };
    let mut pick = || std::iter::repeat_with(|| texts.pick(rng)).find(is_within_limit);
    json!({"a": pick(), "b": pick(), "i": rng.i64(-70..300)})
}

/// A text to try on all formats, or on all patterns.
pub fn text(family: &str, rng: &mut Rng) -> String {
    if family == "patterns" {
        return WORDS.pick(rng);
    }
    let kinds = [
        URLS, ADDRESSES, NETWORKS, DURATIONS, TIMES, NAMES, CODES, CODES, EMAILS,
    ];
    rng.choice(kinds).unwrap().pick(rng)
}

/// Seconds since 1970, often at a change of the clocks in New York or Paris.
fn instant(rng: &mut Rng) -> i64 {
    match rng.u8(..3) {
        0 => {
            rng.choice([-21_488_400, 1_710_054_000, 1_729_990_800])
                .unwrap()
                + rng.i64(-1..=1)
        }
        // Two copies of the database may differ on the times before 1970.
        1 => rng.i64(0..2_000_000_000),
        _ => rng.i64(2_000_000_000..253_402_300_800),
    }
}

fn numbers(rng: &mut Rng) -> Value {
    let int = |rng: &mut Rng| match rng.u8(..8) {
        0 => rng.choice([i64::MIN, i64::MAX, -1, 0]).unwrap(),
        _ => rng.i64(..) >> rng.u32(..64),
    };
    let double = |rng: &mut Rng| f64::from(rng.i32(-99..999)) / 8.0 * 10_f64.powi(rng.i32(-6..19));
    json!({"a": NUMBERS.pick(rng), "i": int(rng), "j": int(rng), "x": double(rng), "z": double(rng)})
}

/// Two or three letters, in any order.
fn set(rng: &mut Rng) -> Vec<&'static str> {
    let mut set = vec!["a", "b", "c"];
    set.truncate(rng.usize(2..4));
    rng.shuffle(&mut set);
    set
}

/// Lists so alike that they are often equal, or share keys.
fn list_types(rng: &mut Rng) -> Value {
    let map_list = |rng: &mut Rng| {
        let mut keys = vec![("a", 1), ("a", 2), ("b", 1)];
        keys.truncate(rng.usize(1..4));
        rng.shuffle(&mut keys);
        let item = |(name, port)| json!({"name": name, "port": port, "tags": set(rng)});
        Value::from_iter(keys.into_iter().map(item))
    };
    let plain: Vec<_> = (0..rng.usize(2..4)).map(|_| rng.char('a'..='c')).collect();
    let mut item = json!({
        "otherSet": set(rng), "plain": plain, "flag": rng.bool(), "maps": [map_list(rng), map_list(rng)],
    });
    if rng.u8(..8) > 0 {
        item["set"] = json!(set(rng));
    }
    item
}

fn letters(rng: &mut Rng) -> Vec<&'static str> {
    (0..rng.usize(..5))
        .filter_map(|_| rng.choice(["", "a", "b", "ab", "é"]))
        .collect()
}

fn mixed(rng: &mut Rng) -> Value {
    let numbers: Vec<_> = (0..rng.usize(..5)).map(|_| rng.i64(-2..5)).collect();
    let mut item = json!({
        "a": WORDS.pick(rng), "b": rng.choice(["", "a", "b", "ab", "é", " "]), "c": WORDS.pick(rng),
        "i": rng.i64(-1..6), "j": rng.i64(-1..6), "x": f64::from(rng.i32(-999..999)) / 8.0,
        "l": letters(rng), "m": letters(rng), "n": numbers,
        "either": if rng.bool() { json!(rng.i64(0..4)) } else { json!("1") },
    });
    if rng.bool() {
        item["maybe"] = json!(rng.choice(["a", "ab"]));
    }
    item
}

/// Valid values for properties whose schemas change what a rule sees.
fn typed(rng: &mut Rng) -> Value {
    let mut item = json!({"set": set(rng), "otherSet": set(rng), "namespace": 1, "a-b.c/d__e": 2});
    for (key, values) in [
        ("span", json!(["90m", "2 days", "-1.5s"])),
        (
            "at",
            json!([
                "2024-02-29T23:59:59Z",
                "1969-12-31T00:00:00.5+05:30",
                "2000-01-01t00:00:00z"
            ]),
        ),
        ("day", json!(["2024-02-29", "1969-12-31"])),
        ("data", json!(["YQ==", "YWJj", "+/+/"])),
        ("port", json!([0, 443])),
        ("nested", json!([{}, {"depth": 5}])),
    ] {
        if rng.u8(..4) > 0 {
            item[key] = rng.choice(values.as_array().unwrap()).unwrap().clone();
        }
    }
    item
}
