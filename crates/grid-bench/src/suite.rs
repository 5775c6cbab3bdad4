//! The built-in suite.

use grid_core::prelude::*;
use grid_core::{Rules, StepCosts};
use grid_gen::Kind;
use gridpath::Agent;

use crate::item::{Item, Supply};

/// Only these have paths at any angle.
const UNWEIGHTED: [Kind; 6] = [
    Kind::Open,
    Kind::Random,
    Kind::Maze,
    Kind::Rooms,
    Kind::Caves,
    Kind::Warehouse,
];

/// The suite's workloads, in order of name. Given `rules` replace the suite's own.
pub(crate) fn items(rules: Option<Rules>, agent: Agent) -> Vec<Item> {
    let item = |name: &str, kind, rules| Item::new(name, Supply::Generated(kind, rules));
    let usual = |kind: Kind| item(&kind.to_string(), kind, rules.unwrap_or_default());
    let suits =
        |kind: &Kind| !rules.is_some_and(|rules| rules.is_any_angle()) || UNWEIGHTED.contains(kind);
    let mut all: Vec<Item> = Kind::ALL.into_iter().filter(suits).map(usual).collect();
    all.extend(
        [Kind::Rooms, Kind::Terrain]
            .into_iter()
            .filter(suits)
            .map(|kind| usual(kind).with_edits()),
    );
    if rules.is_none() && agent.rules_for(Rules::ANY).is_ok() {
        all.push(item("caves-any", Kind::Caves, Rules::ANY));
        all.push(item("rooms-any", Kind::Rooms, Rules::ANY).with_edits());
    }
    if let (None, Ok(costs)) = (rules, StepCosts::integer(10, 14)) {
        // The settings of most tutorials.
        all.push(item("caves-4", Kind::Caves, Rules::FOUR));
        all.push(item("random-4", Kind::Random, Rules::FOUR));
        all.push(item("random-4", Kind::Random, Rules::FOUR).with_edits());
        all.push(item(
            "rooms-10-14",
            Kind::Rooms,
            Rules {
                costs,
                ..Rules::default()
            },
        ));
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}
