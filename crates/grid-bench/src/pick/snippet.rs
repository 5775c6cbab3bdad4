//! What a user pastes to ship a solver.

use std::path::{Path, PathBuf};

use grid_core::prelude::*;
use grid_core::{Moves, Point, Rules, StepCosts, Value};
use grid_io::{MapOptions, Setting};

use gridpath::{Agent, SolverChoice};

use crate::Selection;

/// A map of the user's, and a query on it.
pub(super) struct Example {
    pub(super) file: PathBuf,
    pub(super) start: Point,
    pub(super) goal: Point,
    /// In this map's cells.
    pub(super) agent: Agent,
}

/// The library is not on a registry, so the line names the source that this program was built from.
pub(super) fn cargo_line(solver: &str) -> String {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("gridpath");
    let choice = solver.parse::<SolverChoice>().unwrap_or_default();
    let features = match choice.as_ref().info {
        // The index was timed as built on all cores.
        info if !info.editable => r#"["io", "rayon"]"#,
        info if info.reference => r#"["io", "reference"]"#,
        _ => r#"["io"]"#,
    };
    let advice = if library.is_dir() {
        ""
    } else {
        " # change this to your copy of gridpath"
    };
    let path = serde_json::json!(library.to_string_lossy());
    format!("gridpath = {{ path = {path}, features = {features} }}{advice}")
}

fn rules_code(rules: Rules) -> String {
    match rules {
        _ if rules.is_any_angle() => "Rules::ANY".to_owned(),
        _ if rules == Rules::default() => "Rules::default()".to_owned(),
        Rules {
            moves: Moves::Four,
            costs: StepCosts::OCTILE,
            ..
        } => "Rules::FOUR".to_owned(),
        Rules {
            moves,
            corners,
            costs,
        } => {
            format!(
                "Rules {{ moves: Moves::{moves:?}, corners: Corners::{corners:?}, costs: \
                 \"{costs}\".parse()? }}"
            )
        }
    }
}

/// The program may be run from another folder.
fn path_code(file: &Path) -> String {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    format!("{:?}", file.to_string_lossy())
}

fn setting_code(setting: &Setting) -> String {
    let value = |value: &Value| format!("{:?}.into()", value.to_string());
    match setting {
        Setting::Wall(wall) => format!("Wall({})", value(wall)),
        Setting::Weight(floor, weight) => format!("Weight({}, {weight:?})", value(floor)),
        Setting::Axes(axes) => format!("Axes(io::Axes::{axes:?})"),
        Setting::WallLayer(name) => format!("WallLayer({name:?}.into())"),
        Setting::FloorLayer(name) => format!("FloorLayer({name:?}.into())"),
        Setting::WallProperty(name) => format!("WallProperty({name:?}.into())"),
        Setting::WeightProperty(name) => format!("WeightProperty({name:?}.into())"),
        Setting::BarrierProperty(name) => format!("BarrierProperty({name:?}.into())"),
        Setting::Hexagons(layout) => format!("Hexagons(Hexagons::{layout:?})"),
        Setting::Barriers(file) => format!("Barriers({}.into())", path_code(file)),
        Setting::Links(file) => format!("Links({}.into())", path_code(file)),
        Setting::FloorProperty(name) => format!("FloorProperty({name:?}.into())"),
        Setting::Level(name) => format!("Level({name:?}.into())"),
        Setting::WallShapes
        | Setting::MayLackWalls
        | Setting::ValuesAsWeights
        | Setting::Header(_)
        | Setting::Threshold(_)
        | Setting::UnknownIsFloor => format!("{setting:?}"),
    }
}

fn options_code(options: &MapOptions) -> String {
    let settings = options.settings();
    let first = if options.ignore_inapplicable && !settings.is_empty() {
        "io::MapOptions { ignore_inapplicable: true, ..Default::default() }"
    } else {
        "io::MapOptions::default()"
    };
    let calls = settings
        .iter()
        .map(|setting| format!("\n        .with(io::Setting::{})", setting_code(setting)));
    std::iter::once(first.to_owned()).chain(calls).collect()
}

fn agent_code(agent: Agent) -> String {
    let (size, radius, inflation) = (agent.size(), agent.radius(), agent.inflation());
    match size {
        _ if agent == Agent::default() => String::new(),
        1 => format!("\n        .agent(Agent::new(1, {radius:?}, {inflation:?})?)"),
        _ => format!("\n        .agent_size({size})"),
    }
}

/// A program that reads the user's map as `pick` did, and answers one of its queries.
pub(super) fn code(solver: &str, selection: &Selection, example: &Example) -> String {
    let Example {
        file, start, goal, ..
    } = example;
    let (options, rules) = (
        options_code(&selection.map_options),
        rules_code(selection.rules.unwrap_or_default()),
    );
    let name = path_code(file);
    let map = if file
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("scen"))
    {
        format!("io::discover(&[{name}.into()])?[0].load(&options)?.0")
    } else {
        format!("io::read_map({name}.as_ref(), &options)?")
    };
    let agent = agent_code(example.agent);
    format!(
        "use gridpath::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {{
    let options = {options};
    let map = {map};
    let rules = {rules};
    let mut finder = Pathfinder::builder(map.grid, rules)
        .solver({solver:?}.parse()?){agent}
        .build()?;
    match finder.find({start:?}, {goal:?})? {{
        Some(path) => println!(\"{{}} via {{:?}}\", path.cost(), path.waypoints()),
        None => println!(\"no path\"),
    }}
    Ok(())
}}
"
    )
}
