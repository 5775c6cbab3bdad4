//! The `serde` forms of a path and of a finder. A finder is its map and options, and the tables are
//! prepared again on loading.

use std::borrow::Cow;

use grid_core::{Budget, Choice, Grid, Rules};
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::options::Options;
use crate::{Agent, Error, Inflation, Path, Pathfinder, Purpose};

/// It follows the solver's name. A new field would make the formats that do not name their fields
/// misread what earlier releases saved.
const FOR_ONE_QUERY: &str = " for one query";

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
        let (solver, purpose) = match self.solver.strip_suffix(FOR_ONE_QUERY) {
            Some(solver) => (solver, Purpose::OneQuery),
            None if self.is_static => (&*self.solver, Purpose::StaticMap),
            None => (&*self.solver, Purpose::ManyQueries),
        };
        let agent = Agent::new(self.agent_size, self.radius, self.inflation);
        let mut builder = Pathfinder::builder(self.grid.into_owned(), self.rules);
        builder.options = Options {
            solver: solver.parse()?,
            agent,
            purpose,
            budget: self.budget,
        };
        builder.build()
    }
}

impl Serialize for Pathfinder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Choice { name, setup, .. } = self.engine.choice();
        let suffix = if setup.purpose == Purpose::OneQuery {
            FOR_ONE_QUERY
        } else {
            ""
        };
        let saved = Saved {
            grid: Cow::Borrowed(self.grid()),
            rules: self.rules(),
            solver: format!("{name}{suffix}"),
            is_static: !self.engine.info().editable,
            agent_size: self.agent.size(),
            radius: self.agent.radius(),
            inflation: self.agent.inflation(),
            budget: setup.budget,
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

/// A path that is smoothed, or at any angle, is refused.
impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_smoothed() {
            return Err(S::Error::custom(
                "a smoothed path cannot be saved, nor one at any angle: save its waypoints",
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
