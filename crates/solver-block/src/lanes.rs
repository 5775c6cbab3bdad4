//! Sums and comparisons across all ports at once. They are inlined into code compiled for the
//! processor's vectors.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask64x4};

use crate::layout::{Lanes, PITCH, PORTS};

/// The cost of what has not been reached.
pub(crate) const FAR: f64 = f64::INFINITY;

/// The lesser of two costs. `f64::min` also handles not-a-number, which makes it three instructions
/// and not one.
#[inline(always)]
pub(crate) fn lesser<T: PartialOrd>(one: T, other: T) -> T {
    if other < one { other } else { one }
}

/// `value(port)` for each port. `array::from_fn` is not reliably inlined, and then loses the vector
/// instructions.
#[inline(always)]
pub(crate) fn each<T: Copy + Default>(value: impl Fn(usize) -> T) -> Lanes<T> {
    let mut lanes = [T::default(); PORTS];
    for (port, lane) in lanes.iter_mut().enumerate() {
        *lane = value(port);
    }
    lanes
}

/// The ports at which `one` is less than `other`.
#[inline(always)]
pub(crate) fn less<S: Simd>(simd: S, one: &Lanes<f64>, other: &Lanes<f64>) -> u64 {
    let mut mask = 0;
    for (index, (one, other)) in one
        .as_chunks()
        .0
        .iter()
        .zip(other.as_chunks().0)
        .enumerate()
    {
        let is_less = f64x4::load_array_ref(simd, one).simd_lt(f64x4::load_array_ref(simd, other));
        mask |= is_less.to_bitmask() << (4 * index);
    }
    mask
}

/// The ports at which `lanes` are at most `limit`.
#[inline(always)]
pub(crate) fn at_most<S: Simd>(simd: S, lanes: &Lanes<f64>, limit: f64) -> u64 {
    let mut mask = 0;
    for (index, four) in lanes.as_chunks().0.iter().enumerate() {
        mask |= f64x4::load_array_ref(simd, four)
            .simd_le(limit)
            .to_bitmask()
            << (4 * index);
    }
    mask
}

/// The least of `lanes` among the ports in `mask`, on the side whose first lane is `side`.
#[inline(always)]
pub(crate) fn least_on_side<S: Simd>(simd: S, lanes: &Lanes<f64>, mask: u64, side: usize) -> f64 {
    let far = f64x4::splat(simd, FAR);
    let mut least = far;
    for (index, four) in lanes[side..][..PITCH].as_chunks().0.iter().enumerate() {
        let is_in = mask64x4::from_bitmask(simd, mask >> (side + 4 * index));
        least = least.min(is_in.select(f64x4::load_array_ref(simd, four), far));
    }
    least.reduce_min()
}

/// The least of `lanes` among the ports in `mask`.
#[inline(always)]
pub(crate) fn least<S: Simd>(simd: S, lanes: &Lanes<f64>, mask: u64) -> f64 {
    let mut least = FAR;
    for side in (0..PORTS).step_by(PITCH) {
        if (mask >> side) as u16 != 0 {
            least = lesser(least, least_on_side(simd, lanes, mask, side));
        }
    }
    least
}

/// Whether `one` is at most `other` at every port, but for the rounding of floats.
pub(crate) fn is_at_most(one: &Lanes<f64>, other: &Lanes<f64>) -> bool {
    one.iter()
        .zip(other)
        .all(|(one, other)| *one <= other * (1.0 + 1e-12))
}
