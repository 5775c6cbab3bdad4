//! What a finder is built with, as Python's `Options` lists it.

use gridpath::{Agent, Rules, SolverChoice, front_end};
use pyo3::prelude::*;

use crate::errors::OrRaise;

#[derive(FromPyObject)]
pub(crate) struct Options(RuleWords, String, AgentNumbers);

/// The moves, the corner rule and the step costs.
#[derive(FromPyObject)]
pub(crate) struct RuleWords(String, String, String);

/// The size, the radius, and the inflation's distance and scaling.
#[derive(FromPyObject)]
pub(crate) struct AgentNumbers(usize, f64, Option<f64>, Option<f64>);

impl RuleWords {
    pub(crate) fn read(&self) -> PyResult<Rules> {
        let Self(moves, corners, costs) = self;
        front_end::rules(moves, corners, costs).or_raise()
    }
}

impl AgentNumbers {
    fn read(&self) -> PyResult<Agent> {
        let Self(size, radius, distance, scaling) = *self;
        front_end::agent(size, radius, distance, scaling).or_raise()
    }
}

impl Options {
    pub(crate) fn read(&self) -> PyResult<(Rules, SolverChoice, Agent)> {
        let Self(rules, solver, agent) = self;
        Ok((rules.read()?, solver.parse().or_raise()?, agent.read()?))
    }
}

/// A radius, and an inflation's distance and scaling, from metres into cells.
#[pyfunction]
pub(crate) fn agent_in_cells(
    agent: AgentNumbers,
    resolution: f64,
) -> PyResult<(f64, Option<(f64, f64)>)> {
    let agent = agent.read()?.in_cells(resolution).or_raise()?;
    Ok((
        agent.radius(),
        agent
            .inflation()
            .map(|inflation| (inflation.radius, inflation.scaling)),
    ))
}
