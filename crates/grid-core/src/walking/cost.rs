use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::ground::weight::times_power_of_ten;
use crate::walking::rules::OCTILE_STRAIGHT;
use crate::{Error, Rules, WeightUnit};

/// What searches count in. A step costs its integer length times the [`WeightUnit`]s of the cell
/// that it enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick {
    /// Whether a length of 1 is [`OCTILE_STRAIGHT`] integer lengths, and not one.
    pub(crate) is_octile: bool,
    pub(crate) weight: WeightUnit,
}

impl Tick {
    /// The tick under `rules`, on a map whose weights count in `weight`.
    #[inline]
    pub fn new(rules: Rules, weight: WeightUnit) -> Self {
        Self {
            is_octile: rules.is_octile(),
            weight,
        }
    }

    /// The cost of this many, or [`Error::Overflow`].
    #[inline]
    pub fn times(self, ticks: u64) -> Result<Cost, Error> {
        if ticks > Cost::MAX_TICKS {
            Err(Error::Overflow)
        } else {
            Ok(Cost { ticks, tick: self })
        }
    }

    /// This many in the user's units, however many they are.
    pub fn to_f64(self, ticks: u64) -> f64 {
        self.converter()(ticks)
    }

    /// [`to_f64`](Self::to_f64) for many.
    #[inline]
    pub fn converter(self) -> impl Fn(u64) -> f64 + Copy {
        const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
        let (per_unit, exponent) = self
            .per_unit()
            .map_or((self.length_of_one(), self.weight.exponent), |per_unit| {
                (per_unit, 0)
            });
        move |ticks| {
            // Whole and fraction apart, so that whole costs come out whole however many ticks they
            // have.
            let units = if ticks < EXACT {
                ticks as i64 as f64 / per_unit as f64
            } else {
                (ticks / per_unit) as f64 + (ticks % per_unit) as f64 / per_unit as f64
            };
            if exponent == 0 {
                units
            } else {
                times_power_of_ten(units, exponent)
            }
        }
    }

    /// The number that is nearest to `cost` in the user's units. It saturates.
    pub fn count(self, cost: f64) -> u64 {
        times_power_of_ten(cost * self.length_of_one() as f64, -self.weight.exponent).round() as u64
    }

    /// The greatest number that costs no more than `limit` in the user's units. It saturates.
    pub fn count_within(self, limit: f64) -> u64 {
        // A limit may be a rounding error short of the cost that it was worked out from, and the
        // octile diagonal is a little longer than the square root of 2.
        let slack = if self.is_octile {
            2e-12
        } else {
            4.0 * f64::EPSILON
        };
        let lengths = limit * (1.0 + slack) * self.length_of_one() as f64;
        times_power_of_ten(lengths, -self.weight.exponent) as u64
    }

    fn length_of_one(self) -> u64 {
        if self.is_octile {
            OCTILE_STRAIGHT.into()
        } else {
            1
        }
    }

    /// How many make a cost of 1, if that is a whole number of 64 bits.
    fn per_unit(self) -> Option<u64> {
        10u64
            .checked_pow(u32::try_from(-self.weight.exponent).ok()?)?
            .checked_mul(self.length_of_one())
    }

    /// The largest tick of which both are multiples.
    fn common(self, other: Self) -> Self {
        let exponent = self.weight.exponent.min(other.weight.exponent);
        Self {
            is_octile: self.is_octile || other.is_octile,
            weight: WeightUnit { exponent },
        }
    }
}

/// The exact cost of a path. It prints in the user's units: `1.414214`, or `14`.
///
/// Costs add and compare exactly by that value, whatever rules and maps they come from.
///
/// ```
/// # use grid_core::{Cost, Rules, prelude::*};
///
/// let two_steps = Cost::from_ticks(2000, Rules::FOUR)?;
/// let diagonal = Cost::from_ticks(665_857_000, Rules::default())?;
/// assert!(diagonal < two_steps);
/// assert_eq!((diagonal + two_steps).to_string(), "3.414214");
/// # Ok::<(), grid_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Cost {
    ticks: u64,
    tick: Tick,
}

impl Cost {
    /// The cost of standing still.
    pub const ZERO: Self = Self {
        ticks: 0,
        tick: Tick {
            is_octile: false,
            weight: WeightUnit::THOUSANDTH,
        },
    };

    /// The cost in the user's units.
    pub fn to_f64(self) -> f64 {
        self.tick.to_f64(self.ticks)
    }

    /// The sum, unless it is too large to hold exactly.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        if self.ticks == 0 || other.ticks == 0 {
            return Some(self.max(other));
        }
        let tick = self.tick.common(other.tick);
        tick.times(
            self.ticks_of(tick)
                .saturating_add(other.ticks_of(tick))
                .try_into()
                .ok()?,
        )
        .ok()
    }

    /// Its count of a `tick` that divides its own. Only a change of the power of ten can make this
    /// saturate.
    fn ticks_of(self, tick: Tick) -> u128 {
        let lengths = u128::from(tick.length_of_one() / self.tick.length_of_one());
        let weights =
            10u128.saturating_pow((self.tick.weight.exponent - tick.weight.exponent) as u32);
        (u128::from(self.ticks) * lengths).saturating_mul(weights)
    }

    /// Six decimals, or more where the weights are finer than thousandths.
    fn write_decimals(self, out: &mut impl fmt::Write) -> fmt::Result {
        let Some(unit) = self
            .tick
            .per_unit()
            .filter(|_| self.tick.weight == WeightUnit::THOUSANDTH)
        else {
            let text = format!(
                "{:.*}",
                (3 - self.tick.weight.exponent).max(6) as usize,
                self.to_f64()
            );
            return out.write_str(text.trim_end_matches('0').trim_end_matches('.'));
        };
        // Formatting a float takes several times as long, and a field has millions of costs.
        let millionths = (self.ticks % unit * 1_000_000 + unit / 2) / unit;
        let whole = self.ticks / unit + millionths / 1_000_000;
        let (mut fraction, mut digits) = (millionths % 1_000_000, 6);
        if fraction == 0 {
            return write!(out, "{whole}");
        }
        while fraction % 10 == 0 {
            (fraction, digits) = (fraction / 10, digits - 1);
        }
        write!(out, "{whole}.{fraction:0digits$}")
    }
}

impl Default for Cost {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.tick == other.tick {
            return self.ticks.cmp(&other.ticks);
        }
        let tick = self.tick.common(other.tick);
        self.ticks_of(tick).cmp(&other.ticks_of(tick))
    }
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cost {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cost {}

impl Hash for Cost {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal costs have the same digits in octile lengths, but for trailing zeros.
        let mut digits = self.ticks_of(Tick {
            is_octile: true,
            ..self.tick
        });
        while digits != 0 && digits.is_multiple_of(10) {
            digits /= 10;
        }
        digits.hash(state);
    }
}

/// It panics if the sum is too large to hold exactly. [`Cost::checked_add`] does not.
impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.checked_add(other)
            .expect("the sum of two costs is too large to hold exactly")
    }
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl std::iter::Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, std::ops::Add::add)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (f.precision(), f.width()) {
            (Some(_), _) => fmt::Display::fmt(&self.to_f64(), f),
            (None, None) => self.write_decimals(f),
            (None, Some(_)) => {
                let mut text = String::new();
                self.write_decimals(&mut text).and_then(|()| f.pad(&text))
            }
        }
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cost({self})")
    }
}

/// What solvers and front ends need of a [`Cost`], and users do not.
#[easy_ext::ext(CostParts)]
pub impl Cost
where
    Self: Sized,
{
    /// The largest number of ticks that an answer may have. It leaves room below 2^63 for one more
    /// step.
    const MAX_TICKS: u64 = 9_000_000_000_000_000_000;

    /// The cost of `ticks` under `rules` on a map of whole thousandths. [`Tick::times`] serves any
    /// map.
    #[inline]
    fn from_ticks(ticks: u64, rules: Rules) -> Result<Self, Error> {
        Tick::new(rules, WeightUnit::THOUSANDTH).times(ticks)
    }

    /// The exact integer, which counts in [`tick`](Self::tick)s.
    fn ticks(self) -> u64 {
        self.ticks
    }

    /// What it counts in.
    fn tick(self) -> Tick {
        self.tick
    }

    /// [`Cost::to_f64`], with only the decimals that it prints with.
    fn rounded(self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn cost(ticks: u64, rules: Rules, exponent: i32) -> Cost {
        Tick::new(rules, WeightUnit { exponent })
            .times(ticks)
            .unwrap()
    }

    #[test]
    fn costs_print_to_six_decimals_or_as_their_weights_need() {
        let octile = |ticks| cost(ticks, Rules::default(), -3);
        let ticks = [0, 665_857_000, 4_708_320_000, 470_832, 470_831_999];
        assert_eq!(
            ticks.map(|ticks| octile(ticks).to_string()),
            ["0", "1.414214", "10", "0.001", "1"]
        );
        assert_eq!(format!("{0:>6}|{0:.1}", octile(706_248_000)), "   1.5|1.5");
        assert_eq!(
            cost(665_857_000, Rules::default(), -12).to_string(),
            "0.000000001414214"
        );
        assert_eq!(cost(30, Rules::FOUR, 8).to_string(), "3000000000");
    }

    #[test]
    fn costs_compare_and_add_by_value() {
        let twos = [
            cost(2000, Rules::FOUR, -3),
            cost(941_664_000, Rules::default(), -3),
            cost(2, Rules::FOUR, 0),
        ];
        assert_eq!(HashSet::from(twos).len(), 1);
        assert_eq!(twos.into_iter().sum::<Cost>(), cost(6, Rules::FOUR, 0));
        let (huge, tiny) = (
            cost(1, Rules::FOUR, 8),
            cost(Cost::MAX_TICKS, Rules::default(), -18),
        );
        assert!(tiny < huge && twos[1] < cost(2001, Rules::FOUR, -3));
        assert_eq!((huge.checked_add(tiny), huge + Cost::ZERO), (None, huge));
    }
}
