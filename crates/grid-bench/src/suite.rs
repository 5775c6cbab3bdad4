//! The built-in suite.

use grid_core::{Rules, StepCosts};
use grid_gen::Kind;

/// Each workload's name, kind of map and rules. Given `rules` replace the suite's own.
pub(crate) fn workloads(rules: Option<Rules>) -> Vec<(String, Kind, Rules)> {
    let mut all: Vec<_> = Kind::ALL.map(|kind| (kind.to_string(), kind, rules.unwrap_or_default())).into();
    if let (None, Ok(costs)) = (rules, StepCosts::integer(10, 14)) {
        // The settings of most tutorials.
        all.push(("caves-4".to_owned(), Kind::Caves, Rules::FOUR));
        all.push(("random-4".to_owned(), Kind::Random, Rules::FOUR));
        all.push(("rooms-10-14".to_owned(), Kind::Rooms, Rules { costs, ..Rules::default() }));
    }
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}
