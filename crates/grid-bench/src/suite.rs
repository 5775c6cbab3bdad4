//! The built-in suite.

use grid_core::{Rules, StepCosts};
use grid_gen::Kind;

use crate::item::{Item, Supply};

/// The suite's workloads, in order of name. Given `rules` replace the suite's own.
pub(crate) fn items(rules: Option<Rules>) -> Vec<Item> {
    let item = |name: &str, kind, rules| Item::new(name, Supply::Generated(kind, rules));
    let usual = |kind: Kind| item(&kind.to_string(), kind, rules.unwrap_or_default());
    let mut all = Vec::from(Kind::ALL.map(usual));
    all.extend([Kind::Rooms, Kind::Terrain].map(|kind| usual(kind).with_edits()));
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
