//! A count that is exact below 2^63 and keeps 63 significant bits beyond, where `f64` would overflow.

use std::ops::{Add, AddAssign};

/// `mantissa × 2^exponent`. The exponent is 0 until the mantissa is full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BigCount {
    exponent: u32,
    mantissa: u64,
}

impl BigCount {
    pub const ZERO: Self = Self { exponent: 0, mantissa: 0 };
    pub const ONE: Self = Self { exponent: 0, mantissa: 1 };

    pub fn exact(self) -> Option<u64> {
        (self.exponent == 0).then_some(self.mantissa)
    }

    /// `None` for zero.
    pub fn log10(self) -> Option<f64> {
        (self != Self::ZERO)
            .then(|| (self.mantissa as f64).log10() + f64::from(self.exponent) * std::f64::consts::LOG10_2)
    }

    /// One less, which changes only an exact count.
    pub fn less_one(self) -> Self {
        Self { mantissa: self.mantissa - u64::from(self.exponent == 0), ..self }
    }

    fn mantissa_at(self, exponent: u32) -> u64 {
        self.mantissa >> (exponent - self.exponent).min(63)
    }

    fn normalised(mantissa: u64, exponent: u32) -> Self {
        let carry = (mantissa >> 63) as u32;
        Self { mantissa: mantissa >> carry, exponent: exponent + carry }
    }
}

impl From<u64> for BigCount {
    fn from(count: u64) -> Self {
        Self::normalised(count, 0)
    }
}

impl Add for BigCount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::normalised(self.mantissa_at(exponent) + other.mantissa_at(exponent), exponent)
    }
}

impl AddAssign for BigCount {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_up_to_the_last_count_below_two_to_the_63() {
        let last = BigCount::from((1 << 63) - 2) + BigCount::ONE;
        assert_eq!(last.exact(), Some((1 << 63) - 1));
        assert_eq!((last + BigCount::ONE).exact(), None);
    }

    #[test]
    fn doubling_goes_past_the_range_of_floats() {
        let huge = (0..2000).fold(BigCount::from(3), |count, _| count + count);
        assert!((huge.log10().unwrap() - (3f64.log10() + 2000.0 * 2f64.log10())).abs() < 1e-9);
    }
}
