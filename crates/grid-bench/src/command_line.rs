//! The command line's words for rules and map options.
//!
//! The harness needs them because results store commands that reproduce a wrong answer.

use std::borrow::Cow;

use grid_core::{Moves, Rules};
use grid_io::{Axes, Format, Frame, MapOptions, Positions, Setting};
use gridpath::Agent;

/// `text` as one word of a shell command.
pub fn quote(text: &str) -> Cow<'_, str> {
    shlex::try_quote(text).unwrap_or(Cow::Borrowed("''"))
}

/// The options that select `rules`. Results store this text and baselines hash it, so it must never
/// change.
pub fn rules(rules: Rules) -> String {
    let Rules {
        moves,
        corners,
        costs,
    } = rules;
    match moves {
        Moves::Four => format!("--moves 4 --costs {costs}"),
        Moves::Any => "--moves any".to_owned(),
        Moves::AnyForPoint => "--moves any --agent-size 0".to_owned(),
        _ => format!("--moves 8 --corners {corners} --costs {costs}"),
    }
}

/// The option that makes `setting`, quoted for a shell.
pub fn setting(setting: &Setting) -> String {
    let (name, value) = match setting {
        Setting::Wall(value) => ("wall", value.to_string()),
        Setting::MayLackWalls => ("wall", "none".to_owned()),
        Setting::Weight(value, weight) => ("weight", format!("{value}={weight}")),
        Setting::ValuesAsWeights => ("weight", "cell".to_owned()),
        Setting::Axes(axes) => (
            "axes",
            if *axes == Axes::Xy { "xy" } else { "yx" }.to_owned(),
        ),
        Setting::Header(header) => ("header", header.to_string()),
        Setting::WallLayer(name) => ("wall-layer", name.clone()),
        Setting::FloorLayer(name) => ("floor-layer", name.clone()),
        Setting::WallProperty(name) => ("wall-property", name.clone()),
        Setting::FloorProperty(name) => ("floor-property", name.clone()),
        Setting::WallShapes => return "--wall-shapes".to_owned(),
        Setting::Level(name) => ("level", name.clone()),
        Setting::WeightProperty(name) => ("weight-property", name.clone()),
        Setting::BarrierProperty(name) => ("barrier-property", name.clone()),
        Setting::Hexagons(layout) => ("hex", layout.to_string()),
        Setting::Barriers(file) => ("barriers", file.display().to_string()),
        Setting::Links(file) => ("links", file.display().to_string()),
        Setting::Threshold(grey) => ("threshold", grey.to_string()),
        Setting::UnknownIsFloor => ("unknown", "floor".to_owned()),
    };
    format!("--{name}={}", quote(&value))
}

/// The options that select `agent`, apart from those that are the default. A point is among the
/// [`rules`].
pub(crate) fn agent(agent: Agent) -> Vec<String> {
    let options = [
        (agent.size() > 1).then(|| format!("--agent-size {}", agent.size())),
        (agent.radius() > 0.0).then(|| format!("--radius {}", agent.radius())),
        agent
            .inflation()
            .map(|inflation| format!("--inflation {},{}", inflation.radius, inflation.scaling)),
    ];
    options.into_iter().flatten().collect()
}

/// The agent in cells, whose lengths the user gave as positions are given in `frame`.
pub fn agent_in_cells(agent: Agent, frame: &Frame) -> Result<Agent, crate::Error> {
    let lengths = [
        agent.radius(),
        agent.inflation().map_or(0.0, |inflation| inflation.radius),
    ];
    let is_fine = frame
        .world_in_metres()
        .is_ok_and(|world| world.resolution < 1.0);
    match lengths
        .into_iter()
        .find(|&length| 0.0 < length && length < 1.0)
    {
        // As cells, it would keep the robot clear of next to nothing.
        Some(length) if is_fine && frame.positions == Positions::Cells => {
            Err(crate::Error::Usage(format!(
                "a radius or an inflation of {length} is less than one cell: add --metres if it is in metres"
            )))
        }
        _ => Ok(agent.in_cells(frame.scale())?),
    }
}

/// Those of `options` that apply to `format`, or all of them.
pub(crate) fn map_options(options: &MapOptions, format: Option<Format>) -> Vec<String> {
    let settings = options.settings();
    settings
        .iter()
        .filter(|one| format.is_none_or(|format| one.applies_to(format)))
        .map(setting)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_that_baselines_hash_is_that_of_the_first_release() {
        let tutorial = Rules {
            corners: grid_core::Corners::OneWall,
            costs: "10/14".parse().unwrap(),
            ..Rules::default()
        };
        assert_eq!(
            rules(Rules::default()),
            "--moves 8 --corners never --costs octile"
        );
        assert_eq!(
            rules(tutorial),
            "--moves 8 --corners one-wall --costs 10/14"
        );
        assert_eq!(rules(Rules::FOUR), "--moves 4 --costs octile");
    }
}
