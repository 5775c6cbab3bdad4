//! What a round agent meets, and the cost that falls away from walls.

use crate::prelude::*;
use crate::{Error, Footprint, Grid, Rect, Weight};

use super::clearance;

/// nav2's costs run from 0 to this, at the agent's own radius.
const LEVELS: f64 = 252.0;
/// What that greatest cost multiplies a cell's weight by.
const MOST_FACTOR: f64 = 10.0;

/// A cost that keeps paths away from walls, as the inflation layer of nav2 does.
///
/// Take a cell at a distance `d` from the nearest wall, up to `radius`, and an agent of radius `r`.
/// The cell's weight is multiplied by `1 + 9 * exp(-scaling * (d - r))`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Inflation {
    /// How far from walls it reaches: nav2's `inflation_radius`.
    pub radius: f64,
    /// How steeply it falls: nav2's `cost_scaling_factor`.
    pub scaling: f64,
}

impl Inflation {
    /// One that falls within `radius` as far as nav2's default does, which is 10 a metre over 0.55
    /// m.
    pub fn new(radius: f64) -> Self {
        Self {
            radius,
            scaling: if radius > 0.0 { 5.5 / radius } else { 0.0 },
        }
    }

    fn factor(self, agent_radius: f64, squared_half_cells: u64) -> f64 {
        let distance = (squared_half_cells as f64).sqrt() / 2.0;
        if distance > self.radius + 1e-9 {
            return 1.0;
        }
        let level = (LEVELS * decay(self.scaling * (distance - agent_radius).max(0.0))).floor();
        1.0 + (MOST_FACTOR - 1.0) * level / LEVELS
    }
}

/// `exp(-x)` by squaring, since the system's own differs between platforms in its last digit.
fn decay(x: f64) -> f64 {
    const SQUARINGS: u32 = 24;
    (0..SQUARINGS).fold(
        (1.0 - x / f64::from(1 << SQUARINGS)).max(0.0),
        |power, _| power * power,
    )
}

/// For each of `cells`, row by row: whether the agent has no room there, and what it pays, unless
/// that is 1 everywhere. Nothing more than `reach` cells away matters.
pub(super) fn ground(
    grid: &Grid,
    cells: Rect,
    radius: f64,
    inflation: Option<Inflation>,
    reach: usize,
) -> Result<(Vec<bool>, Option<Vec<Weight>>), Error> {
    let footprint = Footprint::disc(radius);
    let Footprint::Disc(limit) = footprint else {
        unreachable!("it was made as a disc")
    };
    let mut weights =
        (grid.weights().is_some() || inflation.is_some()).then(|| heaviest(grid, footprint, cells));
    let (mut blocked, mut failure) = (Vec::with_capacity(cells.area()), Ok(()));
    // Few distances are near enough to be inflated, and each is met many times.
    let mut factors = vec![(u64::MAX, 1.0); 1024];
    clearance::for_each(grid, cells, reach, |cell, distance| {
        blocked.push(distance < limit);
        if let (Some(inflation), Some(weights)) = (inflation, &mut weights)
            && distance >= limit
            && distance <= (4 * reach * reach) as u64
        {
            let known = &mut factors[distance as usize % 1024];
            if known.0 != distance {
                *known = (distance, inflation.factor(radius, distance));
            }
            let weight = &mut weights[cells.index(cell)];
            match Weight::new(weight.to_f64() * known.1) {
                Ok(inflated) => *weight = inflated,
                Err(error) => failure = Err(error),
            }
        }
    });
    failure.map(|()| (blocked, weights))
}

/// For each of `cells`, row by row: the heaviest weight under the agent there.
fn heaviest(grid: &Grid, footprint: Footprint, cells: Rect) -> Vec<Weight> {
    let mut heaviest: Vec<Weight> = cells.cells().map(|cell| grid.weight(cell)).collect();
    let reach = footprint.rows().end as usize - 1;
    // An agent that is wider than the map has no room anywhere.
    if grid.weights().is_none() || 2 * reach >= grid.width().min(grid.height()) {
        return heaviest;
    }
    let window = cells.grown(reach, grid);
    // Each cell's heaviest within `spread` columns. The disc's rows come from narrow to wide.
    let mut along: Vec<Weight> = window.cells().map(|cell| grid.weight(cell)).collect();
    let mut spread = 1;
    for rows_away in (0..=reach).rev() {
        while spread < footprint.columns(rows_away as isize).end {
            along.chunks_exact_mut(window.width).for_each(widen);
            spread += 1;
        }
        for (y, row) in cells
            .rows()
            .zip(heaviest.chunks_exact_mut(cells.width.max(1)))
        {
            for other in [y.wrapping_sub(rows_away), y + rows_away]
                .into_iter()
                .filter(|other| window.rows().contains(other))
            {
                for (most, &weight) in row.iter_mut().zip(&along[window.index((cells.x, other))..])
                {
                    *most = weight.max(*most);
                }
            }
        }
    }
    heaviest
}

/// Gives each weight the heaviest of itself and those beside it.
fn widen(row: &mut [Weight]) {
    (1..row.len()).for_each(|x| row[x - 1] = row[x - 1].max(row[x]));
    (1..row.len())
        .rev()
        .for_each(|x| row[x] = row[x].max(row[x - 1]));
}
