//! Lower bounds from the distances to a few far corners.
//!
//! Let `d` be the true distance from a landmark on the base map. No way there, or among more walls,
//! is shorter than the difference of `d` at its ends. A path from `v` leaves for the goal `t` from
//! some corner `c` that sees it, so it is at least `d(c) + |ct| - d(v)` long, and at least
//! `d(v) - (d(c) - |ct|)`. The bound takes the least of each over those corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::any_angle::CornerTable;
use grid_core::bytes_of;

use crate::graph::Edge;

/// Their distances to one corner fill a cache line.
const COUNT: usize = 16;
/// The corners that are tried in looking for the largest part of the map.
const SEEDS: usize = 8;

/// For each corner, all that it sees along its tangents. A true distance may end head on.
#[derive(Default)]
pub(crate) struct Sights {
    pub(crate) edges: Vec<Edge>,
    pub(crate) ends: Vec<usize>,
}

impl Sights {
    fn of(&self, corner: usize) -> &[Edge] {
        &self.edges[corner.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[corner]]
    }

    /// Dijkstra's algorithm from a corner, which may set out in any direction.
    fn distances(&self, table: &CornerTable, source: usize) -> Vec<f64> {
        let (mut distances, mut queue) = (vec![f64::INFINITY; self.ends.len()], BinaryHeap::new());
        distances[source] = 0.0;
        table.scan_from(table.all()[source].cell.point().into(), |seen| {
            distances[seen.corner as usize] = seen.length();
            queue.push(Reverse((seen.length().to_bits(), seen.corner)));
        });
        while let Some(Reverse((bits, corner))) = queue.pop() {
            let here = distances[corner as usize];
            if here.to_bits() != bits {
                continue;
            }
            for edge in self.of(corner as usize) {
                let (known, distance) = (&mut distances[edge.to as usize], here + edge.length());
                if distance < *known {
                    *known = distance;
                    queue.push(Reverse((distance.to_bits(), edge.to)));
                }
            }
        }
        distances
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Distances([f32; COUNT]);

#[derive(Default)]
pub(crate) struct Landmarks {
    /// For each corner of the base. They are infinite outside the part that holds the landmarks.
    distances: Vec<Distances>,
    /// The most that rounding can add to a bound.
    pub(crate) error: f64,
}

impl Landmarks {
    /// Each is the corner that is farthest from those before it.
    pub(crate) fn new(table: &CornerTable, sights: &Sights) -> Self {
        let corners = table.all().len();
        if corners < COUNT {
            return Self::default();
        }
        let reached = |distances: &[f64]| {
            distances
                .iter()
                .filter(|distance| distance.is_finite())
                .count()
        };
        let mut nearest = sights.distances(table, corners / 2);
        for seed in (0..SEEDS).map(|seed| (2 * seed + 1) * corners / (2 * SEEDS)) {
            if nearest[seed].is_infinite() && 2 * reached(&nearest) < corners {
                nearest =
                    std::cmp::max_by_key(nearest, sights.distances(table, seed), |distances| {
                        reached(distances)
                    });
            }
        }
        let (mut all, mut longest) = (vec![Distances([0.0; COUNT]); corners], 0.0f64);
        for landmark in 0..COUNT {
            let finite = nearest
                .iter()
                .zip(0..)
                .filter(|(distance, _)| distance.is_finite());
            let farthest = finite
                .map(|(distance, corner)| (distance.to_bits(), corner))
                .max()
                .map_or(0, |(_, corner)| corner);
            for ((distance, nearest), all) in sights
                .distances(table, farthest)
                .into_iter()
                .zip(&mut nearest)
                .zip(&mut all)
            {
                *nearest = if landmark == 0 {
                    distance
                } else {
                    nearest.min(distance)
                };
                all.0[landmark] = distance as f32;
                if distance.is_finite() {
                    longest = longest.max(distance);
                }
            }
        }
        Self {
            distances: all,
            error: 8.0 * longest * f64::from(f32::EPSILON),
        }
    }

    #[inline(always)]
    fn of(&self, corner: u32) -> Option<&[f32; COUNT]> {
        self.distances
            .get(corner as usize)
            .map(|distances| &distances.0)
            .filter(|distances| distances[0].is_finite())
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.distances)
    }
}

/// The bound toward one goal.
pub(crate) struct Bound<'a> {
    landmarks: &'a Landmarks,
    /// The least `d(c) + |ct|`, and the greatest `d(c) - |ct|`.
    beyond: [f32; COUNT],
    before: [f32; COUNT],
}

impl<'a> Bound<'a> {
    /// `last_corners` are those that see the goal, each with its distance from it.
    pub(crate) fn new(
        landmarks: &'a Landmarks,
        last_corners: impl Iterator<Item = (u32, f64)>,
    ) -> Self {
        let (mut beyond, mut before, mut knows_all) =
            ([f32::INFINITY; COUNT], [f32::NEG_INFINITY; COUNT], true);
        for (corner, rest) in last_corners {
            let Some(distances) = landmarks.of(corner) else {
                knows_all = false;
                continue;
            };
            for lane in 0..COUNT {
                beyond[lane] = -greater(-beyond[lane], -(distances[lane] + rest as f32));
                before[lane] = greater(before[lane], distances[lane] - rest as f32);
            }
        }
        // Of a new corner it is only known that `d(t)` lies between the two.
        if !knows_all {
            std::mem::swap(&mut beyond, &mut before);
        }
        Self {
            landmarks,
            beyond,
            before,
        }
    }

    /// A lower bound on the way from `corner` to the goal, but for [`Landmarks::error`].
    #[inline(always)]
    pub(crate) fn from(&self, corner: u32) -> f64 {
        let Some(distances) = self.landmarks.of(corner) else {
            return 0.0;
        };
        let mut most = [0.0; 4];
        for (lane, &distance) in distances.iter().enumerate() {
            most[lane % 4] = greater(
                most[lane % 4],
                greater(self.beyond[lane] - distance, distance - self.before[lane]),
            );
        }
        greater(greater(most[0], most[2]), greater(most[1], most[3])).into()
    }
}

/// `f32::max` also handles not-a-number, which keeps it from being one vector instruction.
#[inline(always)]
fn greater(one: f32, other: f32) -> f32 {
    if other > one { other } else { one }
}
