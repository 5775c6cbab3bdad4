use grid_core::{Agent, Budget, Choice, Error, Purpose};

use crate::SolverChoice;

/// What a finder is built with, apart from its map and rules.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) solver: SolverChoice,
    /// An error is kept until the finder is built, so that options can be chained.
    pub(crate) agent: Result<Agent, Error>,
    pub(crate) purpose: Purpose,
    pub(crate) budget: Option<Budget>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solver: SolverChoice::default(),
            agent: Ok(Agent::default()),
            purpose: Purpose::default(),
            budget: None,
        }
    }
}

impl Options {
    pub(crate) fn choice(&self) -> Choice {
        let mut choice = self.solver.as_ref().clone();
        (choice.setup.purpose, choice.setup.budget) = (self.purpose, self.budget);
        choice
    }
}
