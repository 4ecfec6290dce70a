//! Exact arithmetic for counting through multiples. What overflows gives `None`, and then proves nothing.

use schemabind::Number;

/// `digits` times ten to the `power`, with no zero at the end of `digits`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    digits: i128,
    power: i32,
}

impl Decimal {
    /// Ten to the `power`.
    pub const fn unit(power: i32) -> Self {
        Self { digits: 1, power }
    }

    fn new(mut digits: i128, mut power: i32) -> Self {
        while digits != 0 && digits % 10 == 0 {
            digits /= 10;
            power += 1;
        }
        Self { digits, power }
    }

    pub fn of(number: Number) -> Option<Self> {
        let (is_negative, digits, power) = number.to_parts();
        let digits = i128::try_from(digits).ok()?;
        Some(Self::new(if is_negative { -digits } else { digits }, power))
    }

    /// The same number, if it is within the limits.
    pub fn to_number(self) -> Option<Number> {
        Number::from_parts(self.digits < 0, self.digits.unsigned_abs(), self.power)
    }

    /// How many units of ten to the `power` it is, if that is a whole number that fits.
    fn scaled(self, power: i32) -> Option<i128> {
        if self.digits == 0 {
            return Some(0);
        }
        let shift = u32::try_from(self.power - power).ok()?;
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

    /// The least common multiple of two positive numbers.
    pub fn common_multiple(self, other: Self) -> Option<Self> {
        let power = self.power.min(other.power);
        let first = self.scaled(power)?;
        let second = other.scaled(power)?;
        // Euclid's algorithm finds the greatest common divisor.
        let mut divisor = first;
        let mut rest = second;
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self::new(first.checked_div(divisor)?, power).times(second)
    }
}
