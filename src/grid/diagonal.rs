//! The cost of a diagonal step, and the integers that stand in for it.

use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::error::{Error, Result};
use crate::util::names::{excerpt, stored_as_text};

/// A path cost in [`Units`].
pub(crate) type Cost = u64;

const PLACES: usize = 18;
const ONE: u64 = 10u64.pow(PLACES as u32);

/// The cost of a diagonal step: `sqrt2`, or a decimal from 1 to 2.
///
/// ```
/// let cost: mazebench::DiagonalCost = "1.5".parse()?;
/// assert_eq!(cost.value(), 1.5);
/// # Ok::<(), mazebench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DiagonalCost {
    numerator: u64,
    denominator: u64,
}

impl DiagonalCost {
    /// √2, the true length of a diagonal step.
    // A convergent of √2 that is far finer than any grid can tell.
    pub const SQRT2: Self = Self { numerator: 2_140_758_220_993, denominator: 1_513_744_654_945 };
    pub(crate) const NOTES: Self = Self::tenths(14);

    pub(crate) const fn tenths(tenths: u64) -> Self {
        Self { numerator: tenths * (ONE / 10), denominator: ONE }
    }

    /// The cost as a number.
    pub fn value(self) -> f64 {
        match self {
            Self::SQRT2 => std::f64::consts::SQRT_2,
            _ => (self.numerator as f64) / (self.denominator as f64),
        }
    }

    /// The simplest fraction that compares with every fraction of denominator up to `order` as this cost does.
    /// Two paths that differ by at most `order` diagonal steps are therefore ordered, and tied, exactly.
    pub(super) fn units(self, order: u64) -> Units {
        let (mut rest, mut divisor) = (self.denominator, self.numerator % self.denominator);
        let mut earlier = Units { straight: 0, diagonal: 1 };
        let mut units = Units { straight: 1, diagonal: self.numerator / self.denominator };
        while divisor != 0 && units.straight <= order {
            let term = (rest / divisor).min((order - earlier.straight) / units.straight + 1);
            let next = Units {
                straight: earlier.straight + term * units.straight,
                diagonal: earlier.diagonal + term * units.diagonal,
            };
            (earlier, units, rest, divisor) = (units, next, divisor, rest % divisor);
        }
        units
    }
}

impl fmt::Display for DiagonalCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::SQRT2 {
            return f.write_str("sqrt2");
        }
        let text = format!("{}.{:0PLACES$}", self.numerator / ONE, self.numerator % ONE);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl FromStr for DiagonalCost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("sqrt2") {
            return Ok(Self::SQRT2);
        }
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let digits = (whole.len() == 1).then(|| format!("{whole}{fraction:0<PLACES$}"));
        match digits.and_then(|digits| digits.parse().ok()) {
            Some(numerator) if fraction.len() <= PLACES && (ONE..=2 * ONE).contains(&numerator) => {
                Ok(Self { numerator, denominator: ONE })
            }
            _ => Err(Error::new(format!(
                "`{}` is not a diagonal cost; write sqrt2, or a decimal from 1 to 2 with up to {PLACES} places",
                excerpt(text)
            ))),
        }
    }
}

stored_as_text!(DiagonalCost);

/// Integer costs of a straight and a diagonal step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Units {
    pub straight: Cost,
    pub diagonal: Cost,
}

impl Units {
    /// The cost of the step `STEPS[direction]` onto plain floor.
    #[inline]
    pub fn step(self, direction: usize) -> Cost {
        if direction < 4 { self.straight } else { self.diagonal }
    }

    /// The same steps onto floor of `weight`.
    pub fn times(self, weight: u8) -> Self {
        Self { straight: self.straight * Cost::from(weight), diagonal: self.diagonal * Cost::from(weight) }
    }

    /// The exact distance on a grid without walls or terrain.
    #[inline]
    pub fn distance(self, from: Point, to: Point) -> Cost {
        let (dx, dy) = from.span(to);
        dx.max(dy) * self.straight + dx.min(dy) * (self.diagonal - self.straight)
    }

    /// The cost that is nearest to a length in straight steps. Under `sqrt2` it is within a billionth of a step.
    pub fn of_length(self, length: f64) -> Cost {
        (length * self.straight as f64).round() as Cost
    }

    /// A cost in straight steps.
    pub fn in_steps(self, cost: Cost) -> f64 {
        (cost / self.straight) as f64 + (cost % self.straight) as f64 / self.straight as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_units_order_paths_as_the_true_cost_does() {
        for text in ["sqrt2", "1", "2", "1.4", "1.5", "1.00000000001", "1.99999", "1.4142135623730951"] {
            let cost: DiagonalCost = text.parse().unwrap();
            assert_eq!(cost.to_string(), text);
            let units = cost.units(60);
            assert!(units.straight <= 120, "{text}: {units:?}");
            for (straights, diagonals) in (0..=130u128).flat_map(|a| (1..=60u128).map(move |b| (a, b))) {
                let order = |s: u64, d: u64| (straights * u128::from(s)).cmp(&(diagonals * u128::from(d)));
                assert_eq!(order(units.straight, units.diagonal), order(cost.denominator, cost.numerator));
            }
        }
    }

    #[test]
    fn the_stand_in_for_sqrt2_is_a_convergent() {
        let (p, q) = (i128::from(DiagonalCost::SQRT2.numerator), i128::from(DiagonalCost::SQRT2.denominator));
        assert_eq!((p * p - 2 * q * q).abs(), 1);
    }

    #[test]
    fn costs_outside_one_to_two_are_refused() {
        for text in
            ["", "0.9", "2.01", "14", "-1", "+1", "1e0", "nan", "1,4", "1.4.1", "1.0000000000000000001"]
        {
            assert!(text.parse::<DiagonalCost>().is_err(), "{text}");
        }
    }
}
