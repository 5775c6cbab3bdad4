use grid_core::{Corners, Grid, Moves, Point, Rules, Tick};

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
    #[error("the path is said to cost {claimed} but its steps add up to {summed}")]
    Miscounted { claimed: String, summed: String },
    #[error("the path costs {found} but the shortest costs {shortest}")]
    Longer { found: String, shortest: String },
    #[error("no path was found, but one costs {0}")]
    Missed(String),
}

/// The cost in ticks of one step between neighbouring cells, or `None` if the rules forbid it.
#[inline]
pub fn step_cost(grid: &Grid, rules: Rules, from: Point, to: Point) -> Option<u64> {
    let length = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (1, 0) | (0, 1) => rules.metric().straight,
        (1, 1) if rules.moves == Moves::Eight => {
            let (a, b) = (grid.is_wall((to.0, from.1)), grid.is_wall((from.0, to.1)));
            let blocked = match rules.corners {
                Corners::Never => a || b,
                Corners::OneWall => a && b,
                Corners::Always => false,
            };
            (!blocked).then(|| rules.metric().diagonal)?
        }
        _ => return None,
    };
    (!grid.is_wall(to)).then(|| length.saturating_mul(grid.weight_units(to)))
}

/// Walks `waypoints` step by step, and returns their cost in ticks.
pub fn validate(
    grid: &Grid,
    rules: Rules,
    (start, goal): (Point, Point),
    waypoints: &[Point],
) -> Result<u64, Fault> {
    if waypoints.first() != Some(&start) || waypoints.last() != Some(&goal) {
        return Err(Fault::Ends);
    }
    let mut ticks = 0u64;
    for run in waypoints.windows(2) {
        let (mut at, to) = (run[0], run[1]);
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

/// Holds an `answer` (its waypoints, and the cost that it claims, if any) to the oracle's
/// `shortest` cost.
///
/// Returns the ticks by which a legal path is longer. That is a fault only if the solver is meant
/// to be `exact`.
pub fn judge(
    grid: &Grid,
    rules: Rules,
    ends: (Point, Point),
    answer: Option<(&[Point], Option<u64>)>,
    shortest: Option<u64>,
    exact: bool,
) -> Result<u64, Fault> {
    let show = |ticks| {
        Tick::new(rules, grid.weight_unit())
            .times(ticks)
            .map_or("too much to hold".to_owned(), |cost| cost.to_string())
    };
    let Some((waypoints, claimed)) = answer else {
        return shortest.map_or(Ok(0), |ticks| Err(Fault::Missed(show(ticks))));
    };
    let summed = validate(grid, rules, ends, waypoints)?;
    if let Some(claimed) = claimed.filter(|&claimed| claimed != summed) {
        return Err(Fault::Miscounted {
            claimed: show(claimed),
            summed: show(summed),
        });
    }
    match shortest.and_then(|shortest| summed.checked_sub(shortest)) {
        Some(excess) if excess == 0 || !exact => Ok(excess),
        _ => Err(Fault::Longer {
            found: show(summed),
            shortest: shortest.map_or("nothing: there is none".into(), show),
        }),
    }
}
