//! The lightest and heaviest weights on a grid's floor, kept exact under edits.

use crate::prelude::*;
use crate::{Error, Weight, WeightUnit};

/// The cells of a row that one leaf of the tree covers, and the children of each node above.
pub(crate) const FAN_OUT: usize = 64;
/// Unless its weights are all whole thousandths, a map's heaviest may be this many times its
/// lightest.
const MOST_RATIO: u64 = 1_000_000;

/// The least and greatest word among weights of one form. It is empty if the least is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Words {
    least: u32,
    greatest: u32,
}

impl Words {
    const NONE: Self = Self {
        least: u32::MAX,
        greatest: 0,
    };

    #[inline]
    fn of(weights: impl Iterator<Item = Weight>) -> Self {
        weights.fold(Self::NONE, |words, Weight(word)| {
            words.with(Self {
                least: word,
                greatest: word,
            })
        })
    }

    #[inline]
    fn with(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            greatest: self.greatest.max(other.greatest),
        }
    }

    fn ends(self) -> impl Iterator<Item = Weight> {
        [self.least, self.greatest]
            .into_iter()
            .filter(move |_| self != Self::NONE)
            .map(Weight)
    }
}

/// The range of some weights. The two forms of a weight are kept apart, so that comparing words is
/// enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spread {
    thousandths: Words,
    decimals: Words,
}

impl Spread {
    const NONE: Self = Self {
        thousandths: Words::NONE,
        decimals: Words::NONE,
    };

    /// The spread of those `weights` whose bit is set in `floor`.
    pub(crate) fn of(weights: &[Weight], floor: u64) -> Self {
        debug_assert!((1..=FAN_OUT).contains(&weights.len()));
        let on_floor = || {
            (0..)
                .zip(weights)
                .filter(|(bit, _)| floor >> bit & 1 != 0)
                .map(|(_, &weight)| weight)
        };
        // Counting the weights under walls as well is several times quicker, and right wherever
        // they are the same.
        let all = Words::of(weights.iter().copied());
        let is_same = floor.count_ones() as usize == weights.len()
            || (floor != 0 && all.least == all.greatest);
        let words = if is_same { all } else { Words::of(on_floor()) };
        if Weight(words.greatest).is_decimal() {
            let of_form = |is_decimal| {
                Words::of(on_floor().filter(|weight| weight.is_decimal() == is_decimal))
            };
            Self {
                thousandths: of_form(false),
                decimals: of_form(true),
            }
        } else {
            Self {
                thousandths: words,
                decimals: Words::NONE,
            }
        }
    }

    /// The spread with one more weight, if there is one.
    #[inline]
    pub(crate) fn with(mut self, weight: Option<Weight>) -> Self {
        if let Some(weight) = weight {
            let words = if weight.is_decimal() {
                &mut self.decimals
            } else {
                &mut self.thousandths
            };
            *words = words.with(Words::of(std::iter::once(weight)));
        }
        self
    }

    fn of_all(parts: &[Self]) -> Self {
        parts.iter().fold(Self::NONE, |all, part| Self {
            thousandths: all.thousandths.with(part.thousandths),
            decimals: all.decimals.with(part.decimals),
        })
    }

    fn summary(self) -> Summary {
        let ends = || self.thousandths.ends().chain(self.decimals.ends());
        let exponent = ends().map(|weight| weight.digits_and_exponent().1).min();
        Summary {
            lightest: ends().min().unwrap_or_default(),
            heaviest: ends().max().unwrap_or_default(),
            unit: exponent.map_or(WeightUnit::THOUSANDTH, |exponent| WeightUnit { exponent }),
            is_whole_thousandths: ends().all(Weight::is_whole_thousandths),
        }
    }
}

/// What holds of all the weights on a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) lightest: Weight,
    pub(crate) heaviest: Weight,
    pub(crate) unit: WeightUnit,
    pub(crate) is_whole_thousandths: bool,
}

impl Summary {
    pub(crate) const UNIFORM: Self = Self {
        lightest: Weight::ONE,
        heaviest: Weight::ONE,
        unit: WeightUnit::THOUSANDTH,
        is_whole_thousandths: true,
    };

    pub(crate) fn least_fitting(&self) -> f64 {
        let thousandths = if self.is_whole_thousandths {
            1
        } else {
            self.heaviest.thousandths().div_ceil(MOST_RATIO).max(1)
        };
        // A heavy weight keeps only seven digits, so this rounds up to two.
        let spacing = 10u64.pow(thousandths.ilog10().saturating_sub(1));
        (thousandths.next_multiple_of(spacing) as f64 / 1000.0).min(self.lightest.to_f64())
    }

    /// Refuses weights so far apart that few costs would fit in 64 bits.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self {
            lightest,
            heaviest,
            unit,
            ..
        } = *self;
        if self.is_whole_thousandths
            || unit.count(heaviest) <= unit.count(lightest).saturating_mul(MOST_RATIO)
        {
            return Ok(());
        }
        Err(Error::WeightRange {
            lightest: lightest.to_f64(),
            heaviest: heaviest.to_f64(),
        })
    }
}

/// A tree of spreads, so that losing the lightest cell does not mean reading the whole grid again.
#[derive(Clone, Debug)]
pub(crate) struct SpreadTree {
    /// From the leaves up to the root.
    levels: Vec<Vec<Spread>>,
    pub(crate) summary: Summary,
}

impl SpreadTree {
    pub(crate) fn new(leaves: Vec<Spread>) -> Self {
        let above = |level: &Vec<Spread>| {
            (level.len() > 1).then(|| level.chunks(FAN_OUT).map(Spread::of_all).collect())
        };
        let levels: Vec<Vec<Spread>> = std::iter::successors(Some(leaves), above).collect();
        Self {
            summary: levels[levels.len() - 1][0].summary(),
            levels,
        }
    }

    #[inline]
    pub(crate) fn leaf(&self, index: usize) -> Spread {
        self.levels[0][index]
    }

    pub(crate) fn set_leaf(&mut self, mut index: usize, mut spread: Spread) {
        for level in &mut self.levels {
            if std::mem::replace(&mut level[index], spread) == spread {
                return;
            }
            index /= FAN_OUT;
            spread = Spread::of_all(level.chunks(FAN_OUT).nth(index).unwrap_or_default());
        }
        self.summary = spread.summary();
    }
}
