//! Numbers as they are written in decimal, for exact work with `multipleOf`.

use serde_json::Number;

/// `digits` times ten to the `power`, with no zero at the end of `digits`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    digits: i128,
    power: i32,
}

impl Decimal {
    pub const ONE: Self = Self::unit(0);

    /// Ten to the `power`.
    pub const fn unit(power: i32) -> Self {
        Self { digits: 1, power }
    }

    fn new(mut digits: i128, mut power: i32) -> Self {
        while digits != 0 && digits % 10 == 0 {
            (digits, power) = (digits / 10, power + 1);
        }
        Self { digits, power }
    }

    pub fn of(number: &Number) -> Self {
        if let Some(whole) = number.as_i128() {
            return Self::new(whole, 0);
        }
        let text = format!("{:e}", number.as_f64().unwrap_or_default());
        let (mantissa, power) = text.split_once('e').unwrap_or_default();
        let places = mantissa.split_once('.').map_or(0, |(_, rest)| rest.len());
        Self::new(
            mantissa.replace('.', "").parse().unwrap_or_default(),
            power.parse::<i32>().unwrap_or_default() - places as i32,
        )
    }

    /// The nearest JSON number: an integer if one holds it.
    pub fn to_number(self) -> Option<Number> {
        let whole = self.scaled(0).and_then(Number::from_i128);
        let float = || Number::from_f64(format!("{}e{}", self.digits, self.power).parse().ok()?);
        whole.or_else(float)
    }

    /// How many units of ten to the `power` it is, if that is a whole number that fits.
    fn scaled(self, power: i32) -> Option<i128> {
        let shift = u32::try_from(self.power - power).ok();
        let shift = shift.or((self.digits == 0).then_some(0))?;
        self.digits.checked_mul(10_i128.checked_pow(shift)?)
    }

    pub fn times(self, count: i128) -> Option<Self> {
        Some(Self::new(self.digits.checked_mul(count)?, self.power))
    }

    /// The quotient by a positive `step`, rounded down.
    pub fn steps(self, step: Self) -> Option<i128> {
        let power = self.power.min(step.power);
        self.scaled(power)?.checked_div_euclid(step.scaled(power)?)
    }

    pub fn is_multiple_of(self, step: Self) -> bool {
        let shifted = || {
            let rest = self.digits.checked_rem(step.digits)?;
            Some((step.power..self.power).fold(rest, |rest, _| rest * 10 % step.digits))
        };
        self.digits == 0 || (self.power >= step.power && shifted() == Some(0))
    }

    /// The least common multiple of two positive numbers.
    pub fn common_multiple(self, other: Self) -> Option<Self> {
        let power = self.power.min(other.power);
        let first = self.scaled(power)?;
        let second = other.scaled(power)?;
        let mut divisor = first;
        let mut rest = second;
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self::new(first.checked_div(divisor)?, power).times(second)
    }
}
