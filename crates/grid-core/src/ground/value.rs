use std::fmt;

/// What a cell of a user's map holds: a number, or a letter or word.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// A number of 64 bits.
    Number(f64),
    /// A number in a narrower type. It equals each number that the type would hold as the same.
    Narrow(f64, Precision),
    /// A letter or a word.
    Text(String),
}

/// A floating-point type of fewer than 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// 16 bits.
    Half,
    /// 32 bits.
    Single,
}

impl Precision {
    /// The type of this many bits, if that is a narrow one.
    pub fn of_bits(bits: u32) -> Option<Self> {
        match bits {
            16 => Some(Self::Half),
            32 => Some(Self::Single),
            _ => None,
        }
    }

    /// The nearest number that the type holds.
    #[inline]
    fn round(self, number: f64) -> f64 {
        const EXPONENT_BITS: u64 = 0x7FF << 52;
        const LEAST_NORMAL_HALF: f64 = 1.0 / 16_384.0;
        const PAST_GREATEST_HALF: f64 = 65_520.0;
        match self {
            Self::Single => (number as f32).into(),
            Self::Half if number.abs() < PAST_GREATEST_HALF => {
                let power_of_two = f64::from_bits(number.to_bits() & EXPONENT_BITS);
                let spacing = power_of_two.max(LEAST_NORMAL_HALF) / 1024.0;
                (number / spacing).round_ties_even() * spacing
            }
            Self::Half => number * f64::INFINITY,
        }
    }

    /// The number with the fewest digits that the type holds as `number`.
    fn shortest(self, number: f64) -> f64 {
        let mut shortened = (0..9).filter_map(|digits| format!("{number:.digits$e}").parse().ok());
        shortened
            .find(|&short| self.round(short).to_bits() == self.round(number).to_bits())
            .unwrap_or(number)
    }
}

/// A number as programs and spreadsheets write it, `TRUE` and `FALSE` included.
pub fn parse_number(text: &str) -> Option<f64> {
    let truth = || {
        ["false", "true"]
            .iter()
            .position(|word| text.eq_ignore_ascii_case(word))
    };
    text.parse()
        .ok()
        .or_else(|| truth().map(|truth| truth as f64))
}

/// Not-a-number equals itself here, since rasters use it to mark walls.
impl PartialEq for Value {
    #[inline]
    #[allow(
        clippy::float_cmp,
        reason = "values are labels, not results of arithmetic"
    )]
    fn eq(&self, other: &Self) -> bool {
        let (one, other) = match (self, other) {
            (&Self::Number(one), &Self::Number(other)) => (one, other),
            (&Self::Narrow(one, precision), &(Self::Number(other) | Self::Narrow(other, _)))
            | (&Self::Number(one), &Self::Narrow(other, precision)) => {
                (precision.round(one), precision.round(other))
            }
            (Self::Text(one), Self::Text(other)) => return one == other,
            _ => return false,
        };
        one == other || (one.is_nan() && other.is_nan())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        parse_number(text).map_or_else(|| Self::Text(text.to_owned()), Self::Number)
    }
}

impl From<char> for Value {
    fn from(letter: char) -> Self {
        Self::from(&*letter.encode_utf8(&mut [0; 4]))
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Narrow(number.into(), Precision::Single)
    }
}

macro_rules! values_from_numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(number.into())
            }
        }
    )*};
}

values_from_numbers!(bool u8 u16 u32 i8 i16 i32 f64);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = match self {
            Self::Text(text) => return text.fmt(f),
            Self::Number(number) => *number,
            Self::Narrow(number, precision) => precision.shortest(*number),
        };
        if number.abs() < 1e16 {
            number.fmt(f)
        } else {
            write!(f, "{number:e}")
        }
    }
}

/// What solvers and front ends need of a [`Value`], and users do not.
#[easy_ext::ext(ValueParts)]
pub impl Value {
    /// `number` as an array of this `precision`, or else of 64 bits, holds it.
    fn held_in(number: f64, precision: Option<Precision>) -> Self {
        precision.map_or(Self::Number(number), |precision| {
            Self::Narrow(number, precision)
        })
    }

    /// The number, unless it is text.
    #[inline]
    fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) | Self::Narrow(number, _) => Some(number),
            Self::Text(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_value_equals_what_its_type_holds_as_the_same() {
        let half = |number| Value::Narrow(number, Precision::Half);
        assert_eq!(Value::from(0.1f32), Value::from("0.1"));
        assert_eq!(Value::from(f64::from(0.1f32)), Value::from(0.1f32));
        assert_ne!(Value::from(0.1f32), Value::from(0.100_000_01));
        assert_ne!(Value::from(f64::from(0.1f32)), Value::from(0.1));
        assert_eq!(half(0.099_975_585_937_5), Value::from(0.1));
        assert_ne!(half(0.099_975_585_937_5), Value::from(0.100_04));
        assert_eq!(half(-10_000.0), Value::from(-9999));
        assert_eq!(half(5.960_464_477_539_063e-8), Value::from(6e-8));
        assert_eq!(half(f64::NAN), Value::from(f64::NAN));
        assert_eq!(half(0.099_975_585_937_5).to_string(), "0.1");
        assert_eq!(Value::from(f32::MIN).to_string(), "-3.4028235e38");
    }
}
