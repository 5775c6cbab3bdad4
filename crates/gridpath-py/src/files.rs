//! Map files, with their options and errors in Python's words.

use std::path::PathBuf;

use grid_core::prelude::*;
use gridpath::io::{self, Axes, MapOptions, Positions, Setting};
use gridpath::{Grid, Role, Value};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::cells::Cells;
use crate::errors::OrRaise;
use crate::raster::Raster;

fn value(given: &Bound<PyAny>) -> PyResult<Value> {
    given
        .extract::<f64>()
        .map(Value::from)
        .or_else(|_| Ok(given.extract::<String>()?.as_str().into()))
}

/// The setting that one value of a keyword makes.
fn setting(keyword: &str, given: &Bound<PyAny>) -> PyResult<Setting> {
    Ok(match keyword {
        "wall" if given.is_none() => Setting::MayLackWalls,
        "wall" => Setting::Wall(value(given)?),
        "weight" if given.eq("cell")? => Setting::ValuesAsWeights,
        "weight" => Setting::Weight(value(&given.get_item(0)?)?, given.get_item(1)?.extract()?),
        "axes" => Setting::Axes(if given.eq("xy")? { Axes::Xy } else { Axes::Yx }),
        "header" => Setting::Header(given.extract()?),
        "wall_layer" => Setting::WallLayer(given.extract()?),
        "floor_layer" => Setting::FloorLayer(given.extract()?),
        "wall_property" => Setting::WallProperty(given.extract()?),
        "floor_property" => Setting::FloorProperty(given.extract()?),
        "weight_property" => Setting::WeightProperty(given.extract()?),
        "barrier_property" => Setting::BarrierProperty(given.extract()?),
        "wall_shapes" => Setting::WallShapes,
        "level" => Setting::Level(given.extract()?),
        "hex" => Setting::Hexagons(given.extract::<String>()?.parse().or_raise()?),
        "barriers" => Setting::Barriers(given.extract()?),
        "links" => Setting::Links(given.extract()?),
        "threshold" => Setting::Threshold(given.extract().map_err(|_| {
            PyValueError::new_err("threshold must be a whole number from 0 to 255")
        })?),
        "unknown" => Setting::UnknownIsFloor,
        other => return Err(PyTypeError::new_err(format!("there is no option {other}"))),
    })
}

/// The inverse of [`setting`], as it would be typed.
fn keyword(setting: &Setting) -> String {
    let literal = |value: &Value| {
        if value.number().is_some_and(f64::is_finite) {
            value.to_string()
        } else {
            format!("{:?}", value.to_string())
        }
    };
    match setting {
        Setting::Wall(wall) => format!("wall={}", literal(wall)),
        Setting::MayLackWalls => "wall=[]".to_owned(),
        Setting::Weight(floor, weight) => format!("weight={{{}: {weight}}}", literal(floor)),
        Setting::ValuesAsWeights => r#"weight="cell""#.to_owned(),
        Setting::Axes(axes) => format!("axes={:?}", if *axes == Axes::Xy { "xy" } else { "yx" }),
        Setting::Header(header) => format!("header={}", if *header { "True" } else { "False" }),
        Setting::WallLayer(name) => format!("wall_layer={name:?}"),
        Setting::FloorLayer(name) => format!("floor_layer={name:?}"),
        Setting::WallProperty(name) => format!("wall_property={name:?}"),
        Setting::FloorProperty(name) => format!("floor_property={name:?}"),
        Setting::WeightProperty(name) => format!("weight_property={name:?}"),
        Setting::BarrierProperty(name) => format!("barrier_property={name:?}"),
        Setting::WallShapes => "wall_shapes=True".to_owned(),
        Setting::Level(name) => format!("level={name:?}"),
        Setting::Hexagons(layout) => format!(r#"hex="{layout}""#),
        Setting::Barriers(file) => format!("barriers={:?}", file.to_string_lossy()),
        Setting::Links(file) => format!("links={:?}", file.to_string_lossy()),
        Setting::Threshold(grey) => format!("threshold={grey}"),
        Setting::UnknownIsFloor => r#"unknown="floor""#.to_owned(),
    }
}

/// The map, its frame and the notes on it.
#[pyfunction]
pub(crate) fn load(
    py: Python,
    file: PathBuf,
    keywords: Vec<(String, Bound<PyAny>)>,
) -> PyResult<(Raster, FrameNumbers, Vec<String>)> {
    let mut options = MapOptions::default();
    for (keyword, given) in keywords {
        options = options.with(setting(&keyword, &given)?);
    }
    let map = py
        .detach(|| io::read_map(&file, &options))
        .map_err(|error| PyValueError::new_err(error.worded(keyword)))?;
    let notes = map.notes.iter().map(|note| note.worded(keyword)).collect();
    let world = map
        .frame
        .world_in_metres()
        .ok()
        .map(|world| (world.resolution, world.origin.into()));
    Ok((Raster(Some(map.grid)), (map.frame.origin, world), notes))
}

/// What the file calls the top-left cell, and its resolution and origin in metres if it has them.
type FrameNumbers = ((i64, i64), Option<(f64, (f64, f64, f64))>);

/// Converts between cells and metres.
#[pyclass(frozen, module = "pygridpath._native")]
pub(crate) struct Frame {
    /// Only its size counts.
    grid: Grid,
    frame: io::Frame,
}

#[pymethods]
impl Frame {
    #[new]
    fn new(
        shape: (usize, usize),
        resolution: f64,
        origin: [f64; 3],
        agent_size: usize,
    ) -> PyResult<Self> {
        let frame = io::Frame {
            origin: (0, 0),
            world: Some(io::World {
                resolution,
                origin,
                unit: io::Unit::Metres,
            }),
            positions: Positions::Metres { agent_size },
        };
        Ok(Self {
            grid: Grid::new(shape.1, shape.0).or_raise()?,
            frame,
        })
    }

    fn cell_at(&self, x: f64, y: f64) -> PyResult<(usize, usize)> {
        let (column, row) = self
            .frame
            .locate(&self.grid, Role::Cell, (x, y))
            .map_err(|error| PyIndexError::new_err(error.to_string()))?;
        Ok((row, column))
    }

    fn positions(&self, cells: Cells) -> Vec<(f64, f64)> {
        cells
            .0
            .into_iter()
            .map(|cell| self.frame.place(&self.grid, cell))
            .collect()
    }
}
