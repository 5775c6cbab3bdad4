//! Options, from the words and numbers that users give.

use grid_core::prelude::*;
use grid_core::{Precision, Value};

use crate::{Agent, Error, Goal, Inflation, Legend, Point, Position, Query, Rect, Rules};

/// The rules of these names.
pub fn rules(moves: &str, corners: &str, costs: &str) -> Result<Rules, Error> {
    Ok(Rules {
        moves: moves.parse()?,
        corners: corners.parse()?,
        costs: costs.parse()?,
    })
}

/// An agent that has an inflation if it has a distance for one.
pub fn agent(
    size: usize,
    radius: f64,
    inflation: Option<f64>,
    scaling: Option<f64>,
) -> Result<Agent, Error> {
    Agent::new(
        size,
        radius,
        inflation.map(Inflation::new).map(|usual| Inflation {
            scaling: scaling.unwrap_or(usual.scaling),
            ..usual
        }),
    )
}

/// Adds `walls` and `weights` to `legend`, for a map that came in floats of so many bits, if it did.
pub fn legend(
    legend: Legend,
    walls: &[f64],
    weights: &[[f64; 2]],
    float_bits: Option<u32>,
) -> Legend {
    let held = |number| Value::held_in(number, float_bits.and_then(Precision::of_bits));
    let legend = walls.iter().copied().map(held).fold(legend, Legend::wall);
    weights.iter().fold(legend, |legend, &[value, weight]| {
        legend.weight(held(value), weight)
    })
}

/// The goal of a search for `cells`. If there are widths and heights `beside`, each is the top left of a
/// target of the next of those, in turn. A single cell must be floor, unless it was given as a list.
pub fn goal(cells: Vec<Point>, is_list: bool, beside: &[(usize, usize)]) -> Goal {
    let target = |(corner, &(width, height))| Rect::new(corner, width, height);
    match cells[..] {
        _ if !beside.is_empty() => Goal::Beside(
            cells
                .into_iter()
                .zip(beside.iter().cycle())
                .map(target)
                .collect(),
        ),
        [cell] if !is_list => Goal::Cell(cell),
        _ => Goal::Nearest(cells),
    }
}

/// The query from `start` to the [`goal`] at `goals`, where any of them may lie between the cells.
pub fn query(
    start: (f64, f64),
    goals: &[(f64, f64)],
    is_list: bool,
    beside: &[(usize, usize)],
) -> Result<Query, Error> {
    let start = Position::new(start.0, start.1)?;
    let goals = goals
        .iter()
        .map(|&(x, y)| Position::new(x, y))
        .collect::<Result<Vec<_>, _>>()?;
    let goal = match goals[..] {
        _ if !beside.is_empty() || goals.iter().all(|goal| goal.is_whole()) => goal(
            goals.iter().map(|goal| goal.cell()).collect(),
            is_list,
            beside,
        ),
        [only] if !is_list => Goal::Position(only),
        _ => Goal::NearestPosition(goals),
    };
    let mut query = Query::to(start.cell(), goal);
    query.start_position = (!start.is_whole()).then_some(start);
    Ok(query)
}

/// About the most bytes that the automatic choice prepares for a weighted map of so many `cells`.
#[cfg_attr(not(feature = "block"), allow(unused_variables))]
pub fn expected_table_bytes(cells: usize) -> usize {
    #[cfg(feature = "block")]
    return solver_block::expected_bytes(cells, grid_core::Setup::default());
    #[cfg(not(feature = "block"))]
    0
}
