use grid_core::prelude::*;
use grid_core::{Corners, Grid, Hexagons, Moves, Path, Point, Rules, Tick};

/// What is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Fault {
    #[error("the path does not run from the start to the goal")]
    Ends,
    #[error("waypoints {0:?} and {1:?} are not joined by a straight or diagonal run")]
    Crooked(Point, Point),
    #[error("the step from {0:?} to {1:?} is not legal")]
    Step(Point, Point),
    #[error("a wall is in the way of the line from {0:?} to {1:?}")]
    Line(Point, Point),
    #[error("no open link leads from {0:?} to {1:?}")]
    Jump(Point, Point),
    #[error("the path is said to cost {claimed} but its steps add up to {summed}")]
    Miscounted { claimed: String, summed: String },
    #[error("the path costs {found} but the shortest costs {shortest}")]
    Longer { found: String, shortest: String },
    #[error("no path was found, but one costs {0}")]
    Missed(String),
}

/// A path as a solver gives it.
#[derive(Clone, Copy, Debug)]
pub struct Route<'a> {
    /// Both ends, and the turns.
    pub waypoints: &'a [Point],
    /// The places among them of those that are left by a link.
    pub jumps: &'a [usize],
}

impl<'a> From<&'a [Point]> for Route<'a> {
    fn from(waypoints: &'a [Point]) -> Self {
        Self {
            waypoints,
            jumps: &[],
        }
    }
}

impl<'a> From<&'a Path> for Route<'a> {
    fn from(path: &'a Path) -> Self {
        Self {
            waypoints: path.waypoints(),
            jumps: path.jumps(),
        }
    }
}

/// Whether two hexagons touch, by way of axial coordinates, in which every cell has the same six
/// neighbours.
fn hexagons_touch(layout: Hexagons, one: Point, other: Point) -> bool {
    let axial = |(x, y): Point| {
        let (x, y) = (x as i64, y as i64);
        match layout {
            Hexagons::OddR => (x - y / 2, y),
            Hexagons::EvenR => (x - (y + 1) / 2, y),
            Hexagons::OddQ => (x, y - x / 2),
            Hexagons::EvenQ => (x, y - (x + 1) / 2),
        }
    };
    let (one, other) = (axial(one), axial(other));
    matches!(
        (other.0 - one.0, other.1 - one.1),
        (1 | -1, 0) | (0, 1 | -1) | (1, -1) | (-1, 1)
    )
}

/// The cost in ticks of one step between neighbouring cells, or `None` if the rules forbid it.
#[inline]
pub fn step_cost(grid: &Grid, rules: Rules, from: Point, to: Point) -> Option<u64> {
    if grid.is_wall(to) {
        return None;
    }
    let is_barred = |from, to| grid.topology().has_barrier(from, to);
    let length = match (
        grid.topology().hexagons(),
        from.0.abs_diff(to.0),
        from.1.abs_diff(to.1),
    ) {
        (Some(layout), ..) if hexagons_touch(layout, from, to) && !is_barred(from, to) => {
            rules.metric().straight
        }
        (None, 1, 0) | (None, 0, 1) if !is_barred(from, to) => rules.metric().straight,
        (None, 1, 1) if rules.moves == Moves::Eight => {
            let sides = [(to.0, from.1), (from.0, to.1)];
            let is_unbarred = |side: Point| !is_barred(from, side) && !is_barred(side, to);
            let is_open = |side: Point| !grid.is_wall(side) && is_unbarred(side);
            let is_legal = match rules.corners {
                Corners::Never => sides.into_iter().all(is_open),
                Corners::OneWall => sides.into_iter().any(is_open),
                Corners::Always => sides.into_iter().any(is_unbarred),
            };
            is_legal.then(|| rules.metric().diagonal)?
        }
        _ => return None,
    };
    Some(length.saturating_mul(grid.weight_units(to)))
}

/// The cost in ticks of the link from one cell to another, or `None` if there is no open one.
pub(crate) fn link_cost(grid: &Grid, rules: Rules, from: Point, to: Point) -> Option<u64> {
    let cost = grid
        .topology()
        .links()
        .cost(from, to)
        .filter(|_| !grid.is_wall(to))?;
    Some(Tick::new(rules, grid.weight_unit()).count(cost.to_f64()))
}

/// Walks `route` step by step, and returns its cost in ticks.
pub fn validate<'a>(
    grid: &Grid,
    rules: Rules,
    (start, goal): (Point, Point),
    route: impl Into<Route<'a>>,
) -> Result<u64, Fault> {
    let Route { waypoints, jumps } = route.into();
    if waypoints.first() != Some(&start) || waypoints.last() != Some(&goal) {
        return Err(Fault::Ends);
    }
    if rules.is_any_angle() {
        return crate::any_angle::validate(grid, rules, waypoints);
    }
    let mut ticks = 0u64;
    for (place, run) in waypoints.windows(2).enumerate() {
        let (mut at, to) = (run[0], run[1]);
        if jumps.binary_search(&place).is_ok() {
            ticks =
                ticks.saturating_add(link_cost(grid, rules, at, to).ok_or(Fault::Jump(at, to))?);
            continue;
        }
        let (columns, rows) = (at.0.abs_diff(to.0), at.1.abs_diff(to.1));
        if columns != rows && columns != 0 && rows != 0 {
            return Err(Fault::Crooked(at, to));
        }
        while at != to {
            let toward = |at: usize, to: usize| at.wrapping_add_signed(to.cmp(&at) as isize);
            let next = (toward(at.0, to.0), toward(at.1, to.1));
            ticks = ticks
                .saturating_add(step_cost(grid, rules, at, next).ok_or(Fault::Step(at, next))?);
            at = next;
        }
    }
    Ok(ticks)
}

/// Holds an `answer` (its route, and the cost that it claims, if any) to the oracle's
/// `shortest` cost.
///
/// Returns the ticks by which a legal path is longer. That is a fault only if the solver is meant
/// to be `exact`.
pub fn judge(
    grid: &Grid,
    rules: Rules,
    ends: (Point, Point),
    answer: Option<(Route, Option<u64>)>,
    shortest: Option<u64>,
    exact: bool,
) -> Result<u64, Fault> {
    let show = |ticks| {
        Tick::new(rules, grid.weight_unit())
            .times(ticks)
            .map_or("too much to hold".to_owned(), |cost| cost.to_string())
    };
    let Some((route, claimed)) = answer else {
        return shortest.map_or(Ok(0), |ticks| Err(Fault::Missed(show(ticks))));
    };
    let summed = validate(grid, rules, ends, route)?;
    let differs = |ticks: u64| ticks.abs_diff(summed) > crate::any_angle::slack(rules, ticks);
    if let Some(claimed) = claimed.filter(|&claimed| differs(claimed)) {
        return Err(Fault::Miscounted {
            claimed: show(claimed),
            summed: show(summed),
        });
    }
    match shortest.and_then(|shortest| {
        if differs(shortest) {
            summed.checked_sub(shortest)
        } else {
            Some(0)
        }
    }) {
        Some(excess) if excess == 0 || !exact => Ok(excess),
        _ => Err(Fault::Longer {
            found: show(summed),
            shortest: shortest.map_or("nothing: there is none".into(), show),
        }),
    }
}
