//! `Number` against exact rational arithmetic, and its limits.

use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use num_bigint::BigInt;
use schemabind::{Contract, Number, Value};

/// A numeral as an exact fraction, by means that share nothing with `Number`.
struct Fraction {
    numerator: BigInt,
    denominator: BigInt,
}

impl Fraction {
    fn of(numeral: &str) -> Self {
        let (mantissa, exponent) = numeral.split_once(['e', 'E']).unwrap_or((numeral, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let power = exponent.parse::<i32>().unwrap() - fraction.len() as i32;
        let ten_to = |power: i32| BigInt::from(10).pow(power.max(0) as u32);
        Self {
            numerator: format!("{whole}{fraction}").parse::<BigInt>().unwrap() * ten_to(power),
            denominator: ten_to(-power),
        }
    }

    /// Both numerators over one denominator.
    fn beside(&self, other: &Self) -> (BigInt, BigInt) {
        (
            &self.numerator * &other.denominator,
            &other.numerator * &self.denominator,
        )
    }

    fn whole(&self) -> Option<BigInt> {
        (&self.numerator % &self.denominator == BigInt::ZERO)
            .then(|| &self.numerator / &self.denominator)
    }
}

/// A numeral of up to `most` digits. They come from a small set, so that ties and multiples are common.
fn numeral(rng: &mut Rng, most: usize) -> String {
    let most = *rng.choice(&[2, 4, 20, most]).unwrap();
    let alphabet = *rng
        .choice(&[&b"01"[..], b"025", b"09", b"0123456789"])
        .unwrap();
    let digits: String = (0..rng.usize(1..=most))
        .map(|_| char::from(*rng.choice(alphabet).unwrap()))
        .collect();
    let (whole, fraction) = digits.split_at(rng.usize(..=digits.len()));
    let whole = Some(whole.trim_start_matches('0'))
        .filter(|whole| !whole.is_empty())
        .unwrap_or("0");
    let exponent = match rng.u8(..8) {
        0 => format!("e{}", rng.i32(-400..200)),
        1 | 2 => format!("e{}", rng.i32(-3..=3)),
        _ => String::new(),
    };
    let sign = if rng.u8(..4) == 0 { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{whole}{point}{fraction}{exponent}")
}

/// A number and its text: from a document, from `FromStr`, or from a double.
fn number(rng: &mut Rng) -> (Number, String) {
    let text = numeral(rng, 38);
    match rng.u8(..4) {
        0 => {
            let float: f64 = text.parse().unwrap();
            (Number::try_from(float).unwrap(), format!("{float:e}"))
        }
        1 => (text.parse().unwrap(), text),
        _ => (Value::from_json(&text).unwrap().as_number().unwrap(), text),
    }
}

#[test]
fn order_hash_and_multiples_agree_with_fractions() {
    let mut rng = Rng::with_seed(1);
    let hasher = RandomState::new();
    let mut ties = 0;
    let mut multiples = 0;
    for _ in 0..20_000 {
        let (a, a_text) = number(&mut rng);
        let (b, b_text) = number(&mut rng);
        let (exact_a, exact_b) = Fraction::of(&a_text).beside(&Fraction::of(&b_text));
        assert_eq!(a.cmp(&b), exact_a.cmp(&exact_b), "{a_text} and {b_text}");
        assert_eq!(
            hasher.hash_one(a) == hasher.hash_one(b),
            a == b,
            "{a_text} and {b_text}"
        );
        if exact_b != BigInt::ZERO {
            let is_multiple = exact_a % exact_b == BigInt::ZERO;
            assert_eq!(a.is_multiple_of(b), is_multiple, "{a_text} / {b_text}");
            multiples += u32::from(is_multiple);
        }
        ties += u32::from(a == b);
    }
    assert!(
        ties > 200 && multiples > 2_000,
        "{ties} ties, {multiples} multiples"
    );
}

#[test]
fn a_numeral_keeps_its_value_and_its_spelling() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20_000 {
        let text = numeral(&mut rng, 38);
        let value = Value::from_json(&text).unwrap();
        assert_eq!(value.to_json().unwrap(), text);
        assert_eq!(serde_json::to_string(&value).unwrap(), text);
        assert_eq!(schemabind::to_value(&value).unwrap().to_string(), text);

        let number = value.as_number().unwrap();
        let whole = Fraction::of(&text).whole();
        assert_eq!(
            number.as_f64().to_bits(),
            text.parse::<f64>().unwrap().to_bits(),
            "{text}"
        );
        assert_eq!(number.is_integer(), whole.is_some(), "{text}");
        assert_eq!(
            number.as_i128(),
            whole.and_then(|whole| whole.try_into().ok()),
            "{text}"
        );

        let (is_negative, digits, exponent) = number.to_parts();
        let usual = Number::from_parts(is_negative, digits, exponent).unwrap();
        assert_eq!(
            usual.to_string().parse::<Number>().unwrap(),
            number,
            "{text}"
        );
    }
}

#[test]
fn a_long_numeral_lies_between_its_neighbours() {
    let mut rng = Rng::with_seed(3);
    let edges = [
        "340282366920938463463374607431768211455.5",
        "340282366920938463463374607431768211457",
    ];
    for text in (0..2_000)
        .map(|_| numeral(&mut rng, 90))
        .chain(edges.map(String::from))
    {
        let (below, above) = Number::neighbours(&text).unwrap();
        let against = |number: Number| {
            let (own, others) = Fraction::of(&number.to_string()).beside(&Fraction::of(&text));
            own.cmp(&others)
        };
        match text.parse::<Number>() {
            Ok(exact) => assert!(
                below == exact && above == exact && against(exact).is_eq(),
                "{text}"
            ),
            Err(_) => assert!(against(below).is_lt() && against(above).is_gt(), "{text}"),
        }
    }
}

#[test]
fn the_extremes_are_held() {
    let ten_to_60 = format!("1{}", "0".repeat(60));
    let padded = format!("1.5{}", "0".repeat(60));
    let least = i128::MIN.to_string();
    let most = u128::MAX.to_string();
    for text in [
        &least,
        &most,
        &ten_to_60,
        &padded,
        "1.7976931348623157e308",
        "1e-9999",
        "-0",
        "-0.0",
    ] {
        assert_eq!(Value::from_json(text).unwrap().to_json().unwrap(), text);
    }
    assert_eq!(Number::from(i128::MIN).as_i128(), Some(i128::MIN));
    assert_eq!(Number::from(u128::MAX).to_string(), most);
    assert_eq!(Value::from_json("0e99999999999999999999").unwrap(), 0);
    assert_eq!(
        Value::from_json(format!("0.{}1e20001", "0".repeat(20_000))).unwrap(),
        1
    );
    assert!(size_of::<Option<Number>>() <= 24 && size_of::<Value>() <= 32);
}

#[test]
fn a_number_past_the_limits_is_refused() {
    for (text, cause) in [
        (
            "340282366920938463463374607431768211456",
            "38 significant digits",
        ),
        (
            "0.1234567890123456789012345678901234567890123",
            "38 significant digits",
        ),
        ("1.8e308", "too large"),
        ("1e99999999999999999999", "too large"),
        ("1e-10000", "decimal place 9999"),
        ("1e-99999999999999999999", "decimal place 9999"),
    ] {
        let message = Value::from_json(format!("[{text}]"))
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with("1:2: /0: ") && message.contains(cause),
            "{text}: {message}"
        );
    }
}

#[test]
fn a_double_beyond_2_to_the_53_is_no_known_integer() {
    assert_eq!(
        "9007199254740993.0".parse::<Number>().unwrap().as_i64(),
        Some(9007199254740993)
    );
    assert_eq!(
        serde_json::from_value::<Number>(9007199254740995.0.into())
            .unwrap()
            .as_i64(),
        None
    );
    assert!(Number::from(9007199254740993_i64) > 9007199254740992.0);
    assert!(Number::from(1_i64 << 62) == (1_i64 << 62) as f64 && Number::from(0) < f64::INFINITY);
}

#[test]
fn a_format_without_decimals_rounds_fractions_but_no_integer() {
    let convert = |text: &str| {
        Value::from_json(text)
            .unwrap()
            .to_value()
            .map(|json| json.to_string())
    };
    assert_eq!(convert("0.10000000000000000001").unwrap(), "0.1");
    assert_eq!(convert("2.0").unwrap(), "2.0");
    assert_eq!(convert("9007199254740993.0").unwrap(), "9007199254740993");
    assert!(convert("100000000000000000000").is_ok());
    assert!(convert("100000000000000000001").is_err());
}
