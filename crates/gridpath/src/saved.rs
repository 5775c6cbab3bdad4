//! The `serde` forms of a path and of a finder. A finder is its map and options, and the tables are
//! prepared again on loading.

use std::borrow::Cow;

use grid_core::{Budget, Grid, Rules};
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Agent, Error, Inflation, Path, Pathfinder, SOLVERS};

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    grid: Cow<'a, Grid>,
    rules: Rules,
    solver: String,
    /// Whether it still has the index of a static map.
    is_static: bool,
    agent_size: usize,
    radius: f64,
    inflation: Option<Inflation>,
    budget: Option<Budget>,
}

impl Saved<'_> {
    fn build(self) -> Result<Pathfinder, Error> {
        let builder = Pathfinder::builder(self.grid.into_owned(), self.rules)
            .solver(self.solver.parse()?)
            .static_map(self.is_static)
            .agent(Agent::new(self.agent_size, self.radius, self.inflation)?);
        match self.budget {
            Some(budget) => builder.index_budget(budget).build(),
            None => builder.build(),
        }
    }
}

impl Serialize for Pathfinder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            grid: Cow::Borrowed(self.grid()),
            rules: self.rules(),
            solver: self.options.solver.to_string(),
            is_static: SOLVERS
                .iter()
                .any(|info| info.name == self.solver() && !info.editable),
            agent_size: self.options.agent.size(),
            radius: self.options.agent.radius(),
            inflation: self.options.agent.inflation(),
            budget: self.options.budget,
        };
        saved.serialize(serializer)
    }
}

/// A finder with a solver of your own cannot be loaded so. Save its grid and rules, and build it
/// again.
impl<'de> Deserialize<'de> for Pathfinder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?
            .build()
            .map_err(D::Error::custom)
    }
}

/// A smoothed path is refused. Save the path that it came from, and smooth that again.
impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_smoothed() {
            return Err(S::Error::custom(
                "a smoothed path cannot be saved: save the path that it came from",
            ));
        }
        self.walk().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        grid_core::Path::deserialize(deserializer).map(Self::of_walk)
    }
}
