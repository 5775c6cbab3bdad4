//! Lower bounds on the cost from a block's ports to the goals.

use fearless_simd::prelude::*;
use grid_core::prelude::*;
use grid_core::{Point, Rect};

use crate::landmarks::{Landmark, Landmarks};
use crate::lanes::{FAR, each, is_at_most, least, lesser};
use crate::layout::{Block, Lanes, PLACES, PORTS};
use crate::source::Source;

/// The landmarks that a query uses. More would cost more in memory traffic than they save in
/// visits.
const ACTIVE: usize = 6;
/// Above any potential, and small enough that subtracting one cannot overflow.
const UNREACHABLE: f64 = (1 << 30) as f64;

/// The costs between one end of a query and the ports of its block, by ways inside that block.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub(crate) block: Block,
    pub(crate) costs: Lanes<f64>,
}

#[derive(Clone, Copy)]
struct Active<'a> {
    landmark: &'a Landmark,
    /// A lower bound on its potential at the goals.
    at_goal: i32,
}

#[derive(Clone, Copy)]
pub(crate) struct Estimate<'a> {
    /// A rectangle that holds the goals.
    goals: Rect,
    /// The least that a straight step costs, and what a diagonal one costs more. Both are 0 if
    /// there is no goal.
    straight: f64,
    extra: f64,
    /// The least that a way by some link can cost.
    by_links: f64,
    active: [Option<Active<'a>>; ACTIVE],
    scale: f64,
}

impl<'a> Estimate<'a> {
    /// No estimate, which makes the search Dijkstra's.
    pub(crate) const NONE: Self = Self {
        goals: Rect {
            x: 0,
            y: 0,
            width: 1,
            height: 1,
        },
        straight: 0.0,
        extra: 0.0,
        by_links: FAR,
        active: [None; ACTIVE],
        scale: 0.0,
    };

    /// The distance to `goals` on an empty map of the lightest weight.
    pub(crate) fn toward(source: Source, goals: Rect) -> Self {
        let (units, lightest) = (
            source.units,
            source.units.weight(source.map.grid().lightest()),
        );
        let mut estimate = Self {
            goals,
            straight: lightest * units.straight,
            extra: lightest * (units.diagonal - units.straight),
            ..Self::NONE
        };
        for link in source.map.grid().topology().links().iter() {
            let gap = |cells: std::ops::Range<usize>, at: usize| {
                at.abs_diff(at.clamp(cells.start, cells.end - 1)) as i32
            };
            let rest = estimate.open_ground(
                gap(goals.columns(), link.to.0),
                gap(goals.rows(), link.to.1),
            );
            estimate.by_links = lesser(
                estimate.by_links,
                units.of_ticks(source.map.link_ticks(link.cost)) + rest,
            );
        }
        estimate
    }

    #[inline(always)]
    fn open_ground(&self, across: i32, down: i32) -> f64 {
        f64::from(across.max(down)) * self.straight + f64::from(across.min(down)) * self.extra
    }

    /// Adds the landmarks that say the most about the way from `start` to the nearest of `goals`.
    /// `link_ends` are those in the goals' blocks, each with its cost to a goal.
    #[inline(always)]
    pub(crate) fn add_landmarks<S: Simd>(
        &mut self,
        simd: S,
        landmarks: &'a Landmarks,
        start: &Access,
        goals: &[Access],
        link_ends: &[(Point, f64)],
    ) {
        self.scale = landmarks.scale(self.straight);
        let (per_cost, mut bounds) = (self.scale.recip(), [-FAR; ACTIVE]);
        for landmark in landmarks.usable() {
            let mut at_goal = UNREACHABLE;
            for goal in goals {
                let potential = landmark.potential(goal.block);
                let sums = each(
                    #[inline(always)]
                    |port| f64::from(potential[port]) + goal.costs[port] * per_cost,
                );
                at_goal = lesser(at_goal, least(simd, &sums, u64::MAX));
            }
            for &(end, cost) in link_ends {
                at_goal = lesser(
                    at_goal,
                    f64::from(landmark.potential_at(end)) + cost * per_cost,
                );
            }
            let potential = landmark.potential(start.block);
            let sums = each(
                #[inline(always)]
                |port| start.costs[port] * per_cost - f64::from(potential[port]),
            );
            // One less, in case the product above was rounded up.
            let (mut bound, mut active) = (
                at_goal + least(simd, &sums, u64::MAX),
                Some(Active {
                    landmark,
                    at_goal: at_goal.floor() as i32 - 1,
                }),
            );
            for (kept_bound, kept) in bounds.iter_mut().zip(&mut self.active) {
                if bound > *kept_bound {
                    std::mem::swap(&mut bound, kept_bound);
                    std::mem::swap(&mut active, kept);
                }
            }
        }
        debug_assert!(
            goals
                .iter()
                .all(|goal| is_at_most(&self.at_ports(goal.block), &goal.costs)),
            "the estimate exceeds the cost to the goal"
        );
    }

    /// The least that one step costs, or 0 if there is no estimate.
    pub(crate) fn least_step(&self) -> f64 {
        self.straight
    }

    #[inline(always)]
    pub(crate) fn at_ports(&self, block: Block) -> Lanes<f64> {
        const COLUMNS: Lanes<i32> = coordinates(0);
        const ROWS: Lanes<i32> = coordinates(1);
        let mut differences = [0; PORTS];
        for Active { landmark, at_goal } in self.active.iter().flatten() {
            let potential = landmark.potential(block);
            differences = each(
                #[inline(always)]
                |port| differences[port].max(at_goal - potential[port]),
            );
        }
        let (left, top) = block.corner();
        let span = |cells: std::ops::Range<usize>, origin: usize| {
            (
                cells.start as i32 - origin as i32,
                cells.end as i32 - 1 - origin as i32,
            )
        };
        let ((first_x, last_x), (first_y, last_y)) = (
            span(self.goals.columns(), left),
            span(self.goals.rows(), top),
        );
        each(
            #[inline(always)]
            |port| {
                let across = (first_x - COLUMNS[port]).max(COLUMNS[port] - last_x).max(0);
                let down = (first_y - ROWS[port]).max(ROWS[port] - last_y).max(0);
                let open_ground = lesser(self.open_ground(across, down), self.by_links);
                let by_landmarks = f64::from(differences[port]) * self.scale;
                if by_landmarks > open_ground {
                    by_landmarks
                } else {
                    open_ground
                }
            },
        )
    }
}

/// Each port's `x`, for axis 0, or its `y`.
const fn coordinates(axis: usize) -> Lanes<i32> {
    let (mut lanes, mut port) = ([0; PORTS], 0);
    while port < PORTS {
        lanes[port] = [PLACES[port].0, PLACES[port].1][axis] as i32;
        port += 1;
    }
    lanes
}
