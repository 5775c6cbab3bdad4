use std::fmt;
use std::path::PathBuf;

use grid_core::prelude::*;
use grid_core::{Hexagons, Legend, Value};

use crate::format::Format;

/// How an array is indexed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Axes {
    /// `map[y][x]`: each line of the file is a row.
    #[default]
    Yx,
    /// `map[x][y]`: each line is a column.
    Xy,
}

/// How to read a map file.
///
/// ```
/// use grid_core::Legend;
/// use grid_io::{MapOptions, parse_map, read_bytes};
///
/// let legend = Legend::new().wall(1).weight(2, 3.0);
/// let options = MapOptions { legend, ..MapOptions::default() };
/// let map = parse_map("level.csv".as_ref(), b"0,1,2", &options, &read_bytes)?;
/// assert_eq!((map.grid.wall_count(), map.grid.weight((2, 0)).to_f64()), (1, 3.0));
/// # Ok::<(), grid_io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(clippy::struct_excessive_bools, reason = "they are separate options")]
pub struct MapOptions {
    /// What the values, letters, grey levels or tile ids mean.
    pub legend: Legend,
    /// Lets a Tiled map or a number grid be read though nothing says what a wall is.
    pub may_lack_walls: bool,
    /// How a number grid or drawn text is indexed.
    pub axes: Axes,
    /// Whether the first line of a number grid is a header. If `None`, one that looks like it is
    /// refused.
    pub header: Option<bool>,
    /// Tiled and `LDtk`: the tiles and objects on these layers are walls.
    pub wall_layer: Vec<String>,
    /// Tiled and `LDtk`: cells with a tile or object on none of these layers are walls.
    pub floor_layer: Vec<String>,
    /// Tiled: tiles with one of these properties true are walls.
    pub wall_property: Vec<String>,
    /// Tiled: a cell is a wall unless the topmost tile that has one of these properties has it
    /// true.
    pub floor_property: Vec<String>,
    /// Tiled: the tiles' collision shapes are walls.
    pub wall_shapes: bool,
    /// Tiled: the projects that hold the defaults of classes. If there are none,
    /// [`read_map`](crate::read_map) looks beside and above the map.
    pub tiled_projects: Vec<PathBuf>,
    /// `LDtk`: the level to read, if there are several.
    pub level: Option<String>,
    /// Tiled: these tile properties are weights. The topmost tile that has one decides.
    pub weight_property: Vec<String>,
    /// Tiled: a tile whose `NAME_up`, `NAME_down`, `NAME_left` or `NAME_right` is true cannot be
    /// entered from that side.
    pub barrier_property: Vec<String>,
    /// Makes the cells hexagons. A hexagonal Tiled map needs no telling.
    pub hexagons: Option<Hexagons>,
    /// Files of barriers, with the columns `from_x,from_y,to_x,to_y`.
    pub barriers: Vec<PathBuf>,
    /// Files of links, with those columns and `cost`.
    pub links: Vec<PathBuf>,
    /// Images: grey levels below this are walls. The default is 128.
    pub threshold: Option<u8>,
    /// ROS: unknown cells are floor.
    pub unknown_is_floor: bool,
    /// Passes over the options that do not apply to a file's format, as a run over mixed formats
    /// must.
    pub ignore_inapplicable: bool,
}

/// One choice within [`MapOptions`]. Errors give advice in these, and a front end can offer them as
/// a list.
#[derive(Clone, Debug, PartialEq)]
#[allow(
    missing_docs,
    reason = "each is a field of `MapOptions`, or a method of `Legend`"
)]
pub enum Setting {
    Wall(Value),
    MayLackWalls,
    Weight(Value, f64),
    ValuesAsWeights,
    Axes(Axes),
    Header(bool),
    WallLayer(String),
    FloorLayer(String),
    WallProperty(String),
    FloorProperty(String),
    WallShapes,
    Level(String),
    WeightProperty(String),
    BarrierProperty(String),
    Hexagons(Hexagons),
    Barriers(PathBuf),
    Links(PathBuf),
    Threshold(u8),
    UnknownIsFloor,
}

impl Setting {
    /// Whether it means anything for a file of this format.
    pub fn applies_to(&self, format: Format) -> bool {
        match self {
            Self::Wall(_) | Self::MayLackWalls | Self::Weight(..) | Self::ValuesAsWeights => {
                format != Format::Ros
            }
            Self::Axes(_) => matches!(format, Format::Drawn | Format::Numbers | Format::NumPy),
            Self::Header(_) => format == Format::Numbers,
            Self::WallLayer(_) | Self::FloorLayer(_) => {
                matches!(format, Format::Tiled | Format::Ldtk)
            }
            Self::Level(_) => format == Format::Ldtk,
            Self::WallShapes
            | Self::FloorProperty(_)
            | Self::WallProperty(_)
            | Self::WeightProperty(_)
            | Self::BarrierProperty(_) => format == Format::Tiled,
            Self::Hexagons(_) | Self::Barriers(_) | Self::Links(_) => true,
            Self::Threshold(_) => format == Format::Image,
            Self::UnknownIsFloor => format == Format::Ros,
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall(value) => write!(f, "{value} is a wall"),
            Self::MayLackWalls => f.write_str("there are no walls"),
            Self::Weight(value, weight) => write!(f, "{value} is floor of weight {weight}"),
            Self::ValuesAsWeights => f.write_str("the values are weights"),
            Self::Axes(Axes::Yx) => f.write_str("each line is a row"),
            Self::Axes(Axes::Xy) => f.write_str("each line is a column"),
            Self::Header(true) => f.write_str("the first line is a header"),
            Self::Header(false) => f.write_str("the first line is part of the map"),
            Self::WallLayer(name) => write!(f, "the layer {name} is walls"),
            Self::FloorLayer(name) => write!(f, "the layer {name} is the floor"),
            Self::WallProperty(name) => write!(f, "tiles with the property {name} are walls"),
            Self::FloorProperty(name) => write!(f, "tiles with the property {name} are the floor"),
            Self::WallShapes => f.write_str("the tiles' collision shapes are walls"),
            Self::Level(name) => write!(f, "the level is {name}"),
            Self::WeightProperty(name) => write!(f, "the property {name} is the weight"),
            Self::BarrierProperty(name) => {
                write!(f, "the properties {name}_up and so on bar a tile's sides")
            }
            Self::Hexagons(layout) => write!(f, "the cells are hexagons, {layout}"),
            Self::Barriers(file) => write!(f, "{} lists barriers", file.display()),
            Self::Links(file) => write!(f, "{} lists links", file.display()),
            Self::Threshold(grey) => write!(f, "grey below {grey} is a wall"),
            Self::UnknownIsFloor => f.write_str("unknown cells are floor"),
        }
    }
}

impl MapOptions {
    /// The options with one more setting.
    #[must_use]
    pub fn with(mut self, setting: Setting) -> Self {
        match setting {
            Setting::Wall(value) => self.legend = self.legend.wall(value),
            Setting::MayLackWalls => self.may_lack_walls = true,
            Setting::Weight(value, weight) => self.legend = self.legend.weight(value, weight),
            Setting::ValuesAsWeights => self.legend = self.legend.values_as_weights(),
            Setting::Axes(axes) => self.axes = axes,
            Setting::Header(header) => self.header = Some(header),
            Setting::WallLayer(name) => self.wall_layer.push(name),
            Setting::FloorLayer(name) => self.floor_layer.push(name),
            Setting::WallProperty(name) => self.wall_property.push(name),
            Setting::FloorProperty(name) => self.floor_property.push(name),
            Setting::WallShapes => self.wall_shapes = true,
            Setting::Level(name) => self.level = Some(name),
            Setting::WeightProperty(name) => self.weight_property.push(name),
            Setting::BarrierProperty(name) => self.barrier_property.push(name),
            Setting::Hexagons(layout) => self.hexagons = Some(layout),
            Setting::Barriers(file) => self.barriers.push(file),
            Setting::Links(file) => self.links.push(file),
            Setting::Threshold(grey) => self.threshold = Some(grey),
            Setting::UnknownIsFloor => self.unknown_is_floor = true,
        }
        self
    }

    /// The settings that make these options from the default ones.
    pub fn settings(&self) -> Vec<Setting> {
        let mut all: Vec<Setting> = self
            .legend
            .walls()
            .iter()
            .cloned()
            .map(Setting::Wall)
            .collect();
        all.extend(self.may_lack_walls.then_some(Setting::MayLackWalls));
        all.extend(
            self.legend
                .weights()
                .iter()
                .map(|(value, weight)| Setting::Weight(value.clone(), *weight)),
        );
        all.extend(
            self.legend
                .takes_values_as_weights()
                .then_some(Setting::ValuesAsWeights),
        );
        all.extend((self.axes != Axes::default()).then_some(Setting::Axes(self.axes)));
        all.extend(self.header.map(Setting::Header));
        all.extend(self.wall_layer.iter().cloned().map(Setting::WallLayer));
        all.extend(self.floor_layer.iter().cloned().map(Setting::FloorLayer));
        all.extend(
            self.wall_property
                .iter()
                .cloned()
                .map(Setting::WallProperty),
        );
        all.extend(
            self.weight_property
                .iter()
                .cloned()
                .map(Setting::WeightProperty),
        );
        all.extend(
            self.barrier_property
                .iter()
                .cloned()
                .map(Setting::BarrierProperty),
        );
        all.extend(
            self.floor_property
                .iter()
                .cloned()
                .map(Setting::FloorProperty),
        );
        all.extend(self.wall_shapes.then_some(Setting::WallShapes));
        all.extend(self.level.clone().map(Setting::Level));
        all.extend(self.hexagons.map(Setting::Hexagons));
        all.extend(self.barriers.iter().cloned().map(Setting::Barriers));
        all.extend(self.links.iter().cloned().map(Setting::Links));
        all.extend(self.threshold.map(Setting::Threshold));
        all.extend(self.unknown_is_floor.then_some(Setting::UnknownIsFloor));
        all
    }

    /// The files that they name.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.barriers.iter().chain(&self.links)
    }

    /// Whether they say which values are walls, or that none is.
    pub(crate) fn names_wall_values(&self) -> bool {
        self.may_lack_walls || !self.legend.walls().is_empty()
    }
}
