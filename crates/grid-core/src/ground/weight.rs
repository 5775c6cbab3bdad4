use std::cmp::Ordering;
use std::fmt;

use crate::Error;

/// How much dearer than plain floor a cell is to enter.
///
/// It is rounded on its own: to thousandths, or to four significant digits where that is finer.
/// Past 2,000,000 it keeps at least seven significant digits.
///
/// ```
/// use grid_core::Weight;
///
/// assert_eq!(Weight::new(2.71828)?.to_f64(), 2.718);
/// assert_eq!(Weight::new(0.00271828)?.to_f64(), 0.002718);
/// # Ok::<(), grid_core::Error>(())
/// ```
// Searches wait on memory, so a weight is one 32-bit word. Usually that is its thousandths.
// Otherwise it is marked `DECIMAL`, and holds a power of ten above its digits. Within each form, a
// larger word is a larger weight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Weight(pub(crate) u32);

const DECIMAL: u32 = 1 << 31;
const DIGIT_BITS: u32 = 26;
/// The power of ten of the fourth digit of the lightest weight.
const LEAST_EXPONENT: i32 = -18;
const THOUSANDTHS: i32 = -3;
/// The weights that are simply rounded to thousandths.
const ORDINARY: std::ops::RangeInclusive<f64> = 1.0..=2e6;

/// Powers of ten. Those too large for 64 bits are the largest number that fits.
const POWERS_OF_TEN: [u64; 32] = {
    let (mut powers, mut exponent) = ([1u64; 32], 1);
    while exponent < 32 {
        powers[exponent] = powers[exponent - 1].saturating_mul(10);
        exponent += 1;
    }
    powers
};

/// `value` times a power of ten, in one rounding, so that every platform agrees.
pub(crate) fn times_power_of_ten(value: f64, exponent: i32) -> f64 {
    let power = POWERS_OF_TEN[exponent.unsigned_abs() as usize] as f64;
    if exponent < 0 {
        value / power
    } else {
        value * power
    }
}

impl Weight {
    /// The weight of plain floor.
    pub const ONE: Self = Self(1000);
    /// The largest of the *whole thousandths*, which run from 0.001. Any of them can share a map.
    pub(crate) const MOST_THOUSANDTHS: Self = Self(65_535_000);

    /// Rounds `weight`, which must be from 10⁻¹⁵ to 10¹⁵.
    ///
    /// # Errors
    ///
    /// If it is not from 1e-15 to 1e15.
    #[inline]
    pub fn new(weight: f64) -> Result<Self, Error> {
        if ORDINARY.contains(&weight) {
            Ok(Self::ordinary(weight))
        } else if (1e-15..1.0).contains(&weight) {
            Ok(Self::light(weight))
        } else if (2e6..=1e15).contains(&weight) {
            Ok(Self::heavy(weight))
        } else {
            Err(Error::Weight(weight))
        }
    }

    /// Rounds to thousandths, with halves up, in steps that have vector instructions. A cast has
    /// none.
    #[inline(always)]
    fn ordinary(weight: f64) -> Self {
        // After adding this, the low bits of the representation are the nearest integer.
        const SHIFT: f64 = (1u64 << 52) as f64;
        let raised = weight * 1000.0 + 0.5;
        let nearest = raised + SHIFT;
        Self((nearest.to_bits() as u32).wrapping_sub(u32::from(nearest - SHIFT > raised)))
    }

    fn digits_at(weight: f64, exponent: i32) -> u64 {
        (times_power_of_ten(weight, -exponent) + 0.5) as u64
    }

    fn light(weight: f64) -> Self {
        let has_four_digits = |&exponent: &i32| Self::digits_at(weight, exponent - 1) >= 10_000;
        let exponent = (LEAST_EXPONENT..=THOUSANDTHS)
            .rev()
            .find(has_four_digits)
            .unwrap_or(LEAST_EXPONENT);
        let (digits, thousandth) = (
            Self::digits_at(weight, exponent),
            POWERS_OF_TEN[(THOUSANDTHS - exponent) as usize],
        );
        if digits.is_multiple_of(thousandth) {
            Self((digits / thousandth) as u32)
        } else {
            Self::decimal(digits, exponent)
        }
    }

    fn heavy(weight: f64) -> Self {
        let mut exponent = -1;
        // The limit is a multiple of ten, so that no value can be written with two different
        // exponents.
        while Self::digits_at(weight, exponent) >= 60_000_000 {
            exponent += 1;
        }
        match (Self::digits_at(weight, exponent), exponent) {
            (20_000_000, -1) => Self(2_000_000_000),
            (digits, _) => Self::decimal(digits, exponent),
        }
    }

    fn decimal(digits: u64, exponent: i32) -> Self {
        debug_assert!(digits < 1 << DIGIT_BITS && WeightUnit::EXPONENTS.contains(&exponent));
        Self(DECIMAL | ((exponent - LEAST_EXPONENT) as u32) << DIGIT_BITS | digits as u32)
    }

    /// Whether it is held as digits and a power of ten, and not as thousandths.
    #[inline(always)]
    pub(crate) fn is_decimal(self) -> bool {
        self.0 & DECIMAL != 0
    }

    /// The weight is these digits times this power of ten.
    #[inline(always)]
    pub(crate) fn digits_and_exponent(self) -> (u64, i32) {
        if self.is_decimal() {
            (
                u64::from(self.0 % (1 << DIGIT_BITS)),
                ((self.0 & !DECIMAL) >> DIGIT_BITS) as i32 + LEAST_EXPONENT,
            )
        } else {
            (self.0.into(), THOUSANDTHS)
        }
    }

    /// The weight as a number.
    pub fn to_f64(self) -> f64 {
        let (digits, exponent) = self.digits_and_exponent();
        times_power_of_ten(digits as f64, exponent)
    }
}

impl Default for Weight {
    fn default() -> Self {
        Self::ONE
    }
}

impl Ord for Weight {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.is_decimal() == other.is_decimal() {
            self.0.cmp(&other.0)
        } else {
            self.to_f64().total_cmp(&other.to_f64())
        }
    }
}

impl PartialOrd for Weight {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}

impl fmt::Debug for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weight({self})")
    }
}

impl TryFrom<f64> for Weight {
    type Error = Error;

    fn try_from(weight: f64) -> Result<Self, Error> {
        Self::new(weight)
    }
}

impl From<Weight> for f64 {
    fn from(weight: Weight) -> Self {
        weight.to_f64()
    }
}

/// The power of ten in which every weight on a map's floor is a whole number. It is 0.001 on most
/// maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WeightUnit {
    pub(crate) exponent: i32,
}

impl WeightUnit {
    /// The unit of a map whose weights are all whole thousandths.
    pub const THOUSANDTH: Self = Self {
        exponent: THOUSANDTHS,
    };

    /// The exponents that a weight can have.
    pub(crate) const EXPONENTS: std::ops::Range<i32> = LEAST_EXPONENT..LEAST_EXPONENT + 32;

    /// Its power of ten.
    pub fn exponent(self) -> i32 {
        self.exponent
    }

    /// How many of them make `weight`, which must be one of the map's. The count saturates.
    #[inline(always)]
    pub fn count(self, weight: Weight) -> u64 {
        let (digits, exponent) = weight.digits_and_exponent();
        digits.saturating_mul(
            POWERS_OF_TEN[(exponent - self.exponent) as usize % POWERS_OF_TEN.len()],
        )
    }
}

/// What solvers and front ends need of a [`Weight`], and users do not.
#[easy_ext::ext(WeightParts)]
#[allow(clippy::wrong_self_convention, reason = "the type is `Copy`")]
pub impl Weight
where
    Self: Sized,
{
    /// [`new`](Weight::new) for each of `numbers`, into `weights`. The error is the place of the
    /// first that is not valid.
    #[inline]
    fn convert_all(numbers: &[f64], weights: &mut [Self]) -> Result<(), usize> {
        let mut are_ordinary = true;
        for (weight, &number) in weights.iter_mut().zip(numbers) {
            are_ordinary &= ORDINARY.contains(&number);
            *weight = Self::ordinary(number);
        }
        for (place, (weight, &number)) in weights
            .iter_mut()
            .zip(numbers)
            .enumerate()
            .take_while(|_| !are_ordinary)
        {
            *weight = Self::new(number).or(Err(place))?;
        }
        Ok(())
    }

    /// Whether it is a whole number of thousandths from 0.001 to 65535.
    #[inline]
    fn is_whole_thousandths(self) -> bool {
        self.0 <= Self::MOST_THOUSANDTHS.0
    }

    /// The weight times 1000, rounded. To price a step on any map, use
    /// [`Grid::weight_units`](crate::prelude::GridParts::weight_units).
    #[inline]
    fn thousandths(self) -> u64 {
        if self.is_decimal() {
            (self.to_f64() * 1000.0).round() as u64
        } else {
            self.0.into()
        }
    }

    /// [`thousandths`](Self::thousandths) without a branch, for a weight that is
    /// [whole thousandths](Self::is_whole_thousandths). For any other it means nothing.
    #[inline(always)]
    fn whole_thousandths(self) -> u32 {
        self.0
    }

    /// The unit that it is held in.
    fn unit(self) -> WeightUnit {
        WeightUnit {
            exponent: self.digits_and_exponent().1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[allow(clippy::float_cmp, reason = "the rounding must be exact")]
    fn each_weight_is_rounded_on_its_own() {
        let cases = [
            (1e-15, 1e-15),
            (0.0004, 0.0004),
            (0.000_999_96, 0.001),
            (0.001_234_56, 0.001_235),
            (0.099_996, 0.1),
            (0.999_94, 0.9999),
            (0.999_96, 1.0),
            (1.000_49, 1.0),
            (65_535.000_6, 65_535.001),
            (1_999_999.999, 1_999_999.999),
            (2_000_000.01, 2e6),
            (5_999_999.99, 6e6),
            (16_777_217.0, 16_777_217.0),
            (1e15, 1e15),
        ];
        let weights = cases.map(|(given, _)| Weight::new(given).unwrap());
        assert_eq!(
            weights.map(Weight::to_f64),
            cases.map(|(_, rounded)| rounded)
        );
        assert_eq!(
            weights,
            cases.map(|(_, rounded)| Weight::new(rounded).unwrap())
        );
        assert!(weights.is_sorted());
        assert!(
            [0.0, -1.0, 9e-16, 1.1e15, f64::NAN]
                .into_iter()
                .all(|weight| Weight::new(weight).is_err())
        );
    }

    #[test]
    fn whole_thousandths_are_held_as_they_are() {
        for thousandths in (1..3000).chain([65_535_000]) {
            assert_eq!(
                Weight::new(f64::from(thousandths) / 1000.0),
                Ok(Weight(thousandths))
            );
        }
    }
}
