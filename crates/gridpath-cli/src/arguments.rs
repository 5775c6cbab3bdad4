//! The options that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use grid_bench::{Contestant, Selection, Shard, command_line};
use grid_core::prelude::*;
use grid_io::{Axes, LoadedMap, MapOptions, Positions, Setting};
use gridpath::{
    Agent, Builder, Corners, Hexagons, Inflation, Moves, Pathfinder, Point, Role, Rules, StepCosts,
    Weight,
};

pub(crate) fn from_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=100_000_000)
}

pub(crate) fn non_negative(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|number: &f64| (0.0..1e18).contains(number))
        .context("expected a number of 0 or more")
}

/// A percentage, as a share of 1.
pub(crate) fn percent(text: &str) -> Result<f64> {
    Ok(non_negative(text.trim_end_matches('%'))? / 100.0)
}

pub(crate) fn seconds(text: &str) -> Result<Duration> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| (1e-6..=1e8).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .context("expected a number of seconds above 0")
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleArguments {
    /// The ways that a step may go, or straight lines at any angle [default: 8]
    #[arg(long, value_name = "4|8|any")]
    moves: Option<Moves>,
    /// When a diagonal may cut a corner [default: never]
    #[arg(long, value_name = "never|one-wall|always")]
    corners: Option<Corners>,
    /// The costs of a straight and a diagonal step, such as 10/14 [default: octile]
    #[arg(long, value_name = "octile|S/D")]
    costs: Option<StepCosts>,
}

impl RuleArguments {
    fn given(&self) -> Option<Rules> {
        (self.moves.is_some() || self.corners.is_some() || self.costs.is_some())
            .then(|| self.rules())
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules {
            moves: self.moves.unwrap_or_default(),
            corners: self.corners.unwrap_or_default(),
            costs: self.costs.unwrap_or_default(),
        }
    }
}

fn wall(text: &str) -> Setting {
    if text == "none" {
        Setting::MayLackWalls
    } else {
        Setting::Wall(text.into())
    }
}

fn weight(text: &str) -> Result<Setting> {
    if text == "cell" {
        return Ok(Setting::ValuesAsWeights);
    }
    let parts = text
        .rsplit_once('=')
        .and_then(|(value, weight)| Some((value, grid_core::parse_number(weight)?)));
    let (value, weight) = parts.context("expected VALUE=WEIGHT or `cell`")?;
    Weight::new(weight)?;
    Ok(Setting::Weight(value.into(), weight))
}

fn axes(text: impl AsRef<str>) -> Axes {
    if text.as_ref() == "xy" {
        Axes::Xy
    } else {
        Axes::Yx
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading maps")]
struct MapArguments {
    /// The values, letters, grey levels or tile ids that are walls
    #[arg(
        long,
        value_name = "V,...",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    #[arg(value_parser = |text: &str| anyhow::Ok(wall(text)))]
    wall: Vec<Setting>,
    /// The weight of a value, which makes it floor; or `cell`, where each value is its own weight
    #[arg(
        long,
        value_name = "V=W,...|cell",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    #[arg(value_parser = weight)]
    weight: Vec<Setting>,
    /// Whether an array is indexed by row first or by column first
    #[arg(long, default_value = "yx")]
    #[arg(value_parser = PossibleValuesParser::new(["yx", "xy"]).map(axes))]
    axes: Axes,
    /// Whether the first line of a number grid is a header
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    header: Option<bool>,
    /// Tiled, `LDtk`: the tiles and objects on this layer or group are walls
    #[arg(long, value_name = "NAME")]
    wall_layer: Vec<String>,
    /// Tiled, `LDtk`: empty cells of this layer are walls, unless another floor layer fills them
    #[arg(long, value_name = "NAME")]
    floor_layer: Vec<String>,
    /// Tiled: tiles and objects with this property true, on any layer, are walls
    #[arg(long, value_name = "NAME")]
    wall_property: Vec<String>,
    /// Tiled: a cell is a wall unless the topmost tile that has this property has it true
    #[arg(long, value_name = "NAME")]
    floor_property: Vec<String>,
    /// Tiled: the tiles' collision shapes are walls
    #[arg(long)]
    wall_shapes: bool,
    /// `LDtk`: the level to read, if there are several
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Tiled: this tile property is the weight
    #[arg(long, value_name = "NAME")]
    weight_property: Vec<String>,
    /// Tiled: a tile whose `NAME_up`, `NAME_down`, `NAME_left` or `NAME_right` is true cannot be
    /// entered from that side
    #[arg(long, value_name = "NAME")]
    barrier_property: Vec<String>,
    /// The cells are hexagons, with these rows (r) shifted right or columns (q) shifted down
    #[arg(long, value_name = "odd-r|even-r|odd-q|even-q")]
    hex: Option<Hexagons>,
    /// Steps that are forbidden, as CSV with the columns `from_x,from_y,to_x,to_y`
    #[arg(long, value_name = "FILE")]
    barriers: Vec<PathBuf>,
    /// One-way portals or stairs, as CSV with the columns `from_x,from_y,to_x,to_y,cost`
    #[arg(long, value_name = "FILE")]
    links: Vec<PathBuf>,
    /// Images: grey levels below this are walls [default: 128]
    #[arg(long, value_name = "0..255")]
    threshold: Option<u8>,
    /// ROS: what unknown cells are
    #[arg(long, default_value = "wall", value_parser = ["wall", "floor"])]
    unknown: String,
}

impl MapArguments {
    fn options(&self) -> MapOptions {
        let options = MapOptions {
            axes: self.axes,
            header: self.header,
            wall_layer: self.wall_layer.clone(),
            floor_layer: self.floor_layer.clone(),
            wall_property: self.wall_property.clone(),
            floor_property: self.floor_property.clone(),
            wall_shapes: self.wall_shapes,
            level: self.level.clone(),
            weight_property: self.weight_property.clone(),
            barrier_property: self.barrier_property.clone(),
            hexagons: self.hex,
            barriers: self.barriers.clone(),
            links: self.links.clone(),
            threshold: self.threshold,
            unknown_is_floor: self.unknown == "floor",
            ..MapOptions::default()
        };
        self.wall
            .iter()
            .chain(&self.weight)
            .cloned()
            .fold(options, MapOptions::with)
    }
}

/// One map, and the rules on it.
#[derive(Args)]
pub(crate) struct OneMap {
    /// A map: Moving AI, Tiled, `LDtk`, ROS, `NumPy`, ESRI, JSON, CSV, text or an image
    #[arg(value_name = "MAP")]
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) rules: RuleArguments,
    #[command(flatten)]
    reading: MapArguments,
}

impl OneMap {
    /// The map, and the files that the options name.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let options = self.reading.options();
        options.files().chain([&self.file]).cloned().collect()
    }

    pub(crate) fn read(&self) -> Result<LoadedMap> {
        let map = grid_io::read_map(&self.file, &self.reading.options())
            .map_err(|error| anyhow::Error::msg(error.worded(command_line::setting)))?;
        let checked = self.rules.rules().check_grid(&map.grid);
        checked.map_err(|error| self.explain(&map, error))?;
        for note in &map.notes {
            crate::output::note(&format!("note: {}", note.worded(command_line::setting)));
        }
        Ok(map)
    }

    /// The map, in the positions that the user gives, and a builder for the agent on it.
    pub(crate) fn read_for<'a>(&self, agent: &AgentArguments) -> Result<(LoadedMap, Builder<'a>)> {
        let mut map = self.read()?;
        if agent.metres {
            let frame = map.frame.with_positions(Positions::Metres {
                agent_size: agent.agent_size,
            });
            map.frame = frame.map_err(|error| self.explain(&map, error))?;
        }
        let agent = command_line::agent_in_cells(agent.agent()?, &map.frame)
            .map_err(|error| self.explain(&map, error))?;
        let builder = Pathfinder::builder(map.grid.clone(), self.rules.rules()).agent(agent);
        Ok((map, builder))
    }

    /// The user's lengths, which are cells or metres, in a cost of 1.
    pub(crate) fn length_per_cost(&self, map: &LoadedMap) -> f64 {
        map.frame.scale() / self.rules.rules().straight_cost()
    }

    /// Names the map in a library's error, and its cells as the user knows them.
    pub(crate) fn explain(
        &self,
        map: &LoadedMap,
        error: impl Into<anyhow::Error>,
    ) -> anyhow::Error {
        let error = match error.into().downcast::<gridpath::Error>() {
            Ok(error) => anyhow::Error::msg(map.frame.explain(&map.grid, &error)),
            Err(other) => other,
        };
        error.context(self.file.display().to_string())
    }
}

fn inflation(text: &str) -> Result<Inflation> {
    Ok(match text.split_once(',') {
        Some((radius, scaling)) => Inflation {
            radius: non_negative(radius)?,
            scaling: non_negative(scaling)?,
        },
        None => Inflation::new(non_negative(text)?),
    })
}

#[derive(Args)]
#[command(next_help_heading = "The agent")]
pub(crate) struct AgentArguments {
    /// The side of a square agent in cells. Its position is its top-left cell, or in metres its
    /// centre. With --moves any, 0 is a point
    #[arg(long, value_name = "N", default_value_t = 1)]
    agent_size: usize,
    /// The radius of a round agent, which never comes nearer than this to a wall
    #[arg(long, value_name = "R", value_parser = non_negative, conflicts_with = "agent_size")]
    radius: Option<f64>,
    /// Raise the weights within this distance of walls, as nav2 does, falling away by this factor
    /// [default: 5.5 / DISTANCE]
    #[arg(long, value_name = "DISTANCE[,SCALING]", value_parser = inflation)]
    inflation: Option<Inflation>,
    /// On a ROS map or an ESRI grid: positions, distances and costs are in metres
    #[arg(long, alias = "meters")]
    metres: bool,
}

impl AgentArguments {
    fn agent(&self) -> Result<Agent> {
        Ok(Agent::new(
            self.agent_size,
            self.radius.unwrap_or(0.0),
            self.inflation,
        )?)
    }
}

pub(crate) fn size(text: &str) -> Result<(usize, usize)> {
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    width
        .parse()
        .ok()
        .zip(height.parse().ok())
        .context("expected a side such as 256, or a size such as 300x200")
}

/// A position as typed: a cell, or a point in metres.
#[derive(Clone, Copy)]
pub(crate) struct Position(f64, f64);

impl std::str::FromStr for Position {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
        };
        text.split_once(',')
            .and_then(|(x, y)| Some(Self(number(x)?, number(y)?)))
            .context("expected X,Y such as 3,4")
    }
}

impl Position {
    /// The cells at `positions`, if there are any.
    pub(crate) fn blockers(
        positions: &[Self],
        map: &LoadedMap,
    ) -> Result<Option<gridpath::Blockers>> {
        let cells = positions
            .iter()
            .map(|position| position.own_cell(map, Role::Blocker));
        (!positions.is_empty()).then(|| cells.collect()).transpose()
    }

    /// The cell of the agent that stands here.
    pub(crate) fn cell(self, map: &LoadedMap, role: Role) -> Result<Point> {
        self.locate(map, map.frame, role)
    }

    /// Where the agent that stands here is, in cells and their fractions.
    pub(crate) fn in_cells(self, map: &LoadedMap) -> (f64, f64) {
        map.frame.in_cells(&map.grid, (self.0, self.1))
    }

    /// The cell that holds it, whatever the agent's size.
    pub(crate) fn own_cell(self, map: &LoadedMap, role: Role) -> Result<Point> {
        let mut frame = map.frame;
        if let Positions::Metres { agent_size } = &mut frame.positions {
            *agent_size = 1;
        }
        self.locate(map, frame, role)
    }

    fn locate(self, map: &LoadedMap, frame: grid_io::Frame, role: Role) -> Result<Point> {
        let Self(x, y) = self;
        anyhow::ensure!(
            map.frame.positions != Positions::Cells || (x.fract() == 0.0 && y.fract() == 0.0),
            "{role} {x},{y} is not a cell: use whole numbers, --moves any, or --metres on a ROS map"
        );
        Ok(frame.locate(&map.grid, role, (x, y))?)
    }
}

/// Many maps, and the queries on them.
#[derive(Args)]
pub(crate) struct Workloads {
    /// Maps, scenarios, or folders of both. A map with no scenario gets seeded queries
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Recorded queries, as CSV or a scenario, in place of the maps' own
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
    /// The most queries a map, spread evenly over its scenario
    #[arg(long, value_name = "N", value_parser = from_one())]
    pub(crate) sample: Option<usize>,
    /// The seed of generated maps and queries, and of their order
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    agent: AgentArguments,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    reading: MapArguments,
}

impl Workloads {
    pub(crate) fn selection(&self) -> Result<Selection> {
        let (paths, queries, rules) =
            (self.paths.clone(), self.queries.clone(), self.rules.given());
        Ok(Selection {
            paths,
            rules,
            map_options: self.reading.options(),
            agent: self.agent.agent()?,
            is_in_metres: self.agent.metres,
            queries,
            sample: self.sample,
            seed: self.seed,
            ..Selection::default()
        })
    }
}

#[derive(Args)]
pub(crate) struct Part {
    /// The folder for the results and the report, or for the smallest failing case
    #[arg(long, value_name = "DIR", default_value = "reports/latest")]
    pub(crate) out: PathBuf,
    /// Run only this part of the maps, counted from 1
    #[arg(long, value_name = "I/N")]
    pub(crate) shard: Option<Shard>,
}

#[derive(Args)]
#[command(next_help_heading = None)]
pub(crate) struct Entrants {
    /// The solvers: naive, heap, array, block, jps, flood, hub, auto, pathfinding, or such as
    /// heap:euclidean
    #[arg(long, alias = "solver", value_name = "A,B", value_delimiter = ',')]
    pub(crate) solvers: Vec<String>,
    /// Another program that speaks the line protocol
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,
    /// How long another program may be silent before it is ended
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(crate) timeout: Duration,
}

impl Entrants {
    /// Those named, or else every listed solver and `also`. Then the outside programs.
    pub(crate) fn contestants(&self, also: &[&str]) -> Result<Vec<Contestant>> {
        let (mut all, mut names) = (
            Vec::new(),
            self.solvers.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        if names.is_empty() {
            (all, names) = (Contestant::listed(), also.to_vec());
        }
        for name in names {
            all.push(Contestant::named(name)?);
        }
        all.extend(self.outside()?);
        Ok(all)
    }

    /// The outside programs.
    pub(crate) fn outside(&self) -> Result<Vec<Contestant>> {
        let mut all = Vec::new();
        for external in &self.external {
            let (name, command) = external
                .split_once('=')
                .with_context(|| format!("--external takes NAME=COMMAND, not `{external}`"))?;
            all.push(Contestant::external(name, command, self.timeout)?);
        }
        Ok(all)
    }
}
