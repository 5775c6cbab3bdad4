//! The `serde` forms of the model. Each is checked on loading, as its constructor would check it.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::prelude::*;
use crate::{
    Corners, Cost, Error, Grid, Hexagons, Moves, Path, Point, StepCosts, Tick, Weight, WeightUnit,
};

/// Saves `$type` as a `$form`, by `From` one way and `TryFrom` the other.
macro_rules! saved_as {
    ($type:ty, $form:ty) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$form>::from(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$form>::deserialize(deserializer)?
                    .try_into()
                    .map_err(D::Error::custom)
            }
        }
    };
}

/// Saves each `$type` as the text that it prints and parses.
macro_rules! saved_as_text {
    ($($type:ty)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

saved_as_text!(Moves Corners StepCosts Hexagons);
saved_as!(Weight, f64);
saved_as!(Grid, SavedGrid);
saved_as!(Cost, SavedCost);
saved_as!(Path, SavedPath);

impl From<&Weight> for f64 {
    fn from(weight: &Weight) -> Self {
        weight.to_f64()
    }
}

#[derive(Serialize, Deserialize)]
struct SavedGrid {
    /// `#` is a wall and `.` floor.
    rows: Vec<String>,
    weights: Option<Vec<Weight>>,
    #[serde(default)]
    hexagons: Option<Hexagons>,
    #[serde(default)]
    barriers: Vec<(Point, Point)>,
    #[serde(default)]
    links: Vec<(Point, Point, f64)>,
}

impl From<&Grid> for SavedGrid {
    fn from(grid: &Grid) -> Self {
        Self {
            rows: grid.to_rows(),
            weights: grid.weights().map(<[Weight]>::to_vec),
            hexagons: grid.topology().hexagons(),
            barriers: grid.topology().barriers().collect(),
            links: grid
                .topology()
                .links()
                .iter()
                .map(|link| (link.from, link.to, link.cost.to_f64()))
                .collect(),
        }
    }
}

impl TryFrom<SavedGrid> for Grid {
    type Error = Error;

    fn try_from(saved: SavedGrid) -> Result<Self, Error> {
        let mut grid = Self::from_rows(&saved.rows)?;
        if let Some(weights) = saved.weights {
            grid.set_all_weights(weights)?;
        }
        grid.set_hexagons(saved.hexagons)?;
        for (from, to) in saved.barriers {
            grid.set_barrier(from, to, true)?;
        }
        for (from, to, cost) in saved.links {
            grid.set_link(from, to, Some(cost))?;
        }
        Ok(grid)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedCost {
    ticks: u64,
    octile: bool,
    weight_exponent: i32,
}

impl From<&Cost> for SavedCost {
    fn from(cost: &Cost) -> Self {
        Self {
            ticks: cost.ticks(),
            octile: cost.tick().is_octile,
            weight_exponent: cost.tick().weight.exponent,
        }
    }
}

impl TryFrom<SavedCost> for Cost {
    type Error = String;

    fn try_from(
        SavedCost {
            ticks,
            octile,
            weight_exponent: exponent,
        }: SavedCost,
    ) -> Result<Self, String> {
        if !WeightUnit::EXPONENTS.contains(&exponent) {
            return Err(format!("no weight has the exponent {exponent}"));
        }
        Tick {
            is_octile: octile,
            weight: WeightUnit { exponent },
        }
        .times(ticks)
        .map_err(|error| error.to_string())
    }
}

#[derive(Serialize, Deserialize)]
struct SavedPath {
    waypoints: Vec<Point>,
    #[serde(default)]
    jumps: Vec<usize>,
    cost: Cost,
}

impl From<&Path> for SavedPath {
    fn from(path: &Path) -> Self {
        Self {
            waypoints: path.waypoints().to_vec(),
            jumps: path.jumps().to_vec(),
            cost: path.cost(),
        }
    }
}

impl TryFrom<SavedPath> for Path {
    type Error = String;

    fn try_from(
        SavedPath {
            waypoints,
            jumps,
            cost,
        }: SavedPath,
    ) -> Result<Self, String> {
        let mut path = Self::new();
        let mut jumps = jumps.into_iter().peekable();
        for (place, (x, y)) in waypoints.into_iter().enumerate() {
            let is_jump = jumps
                .next_if(|&jump| place.checked_sub(1) == Some(jump))
                .is_some();
            let (from_x, from_y) = path.waypoints().last().copied().unwrap_or((x, y));
            let (columns, rows) = (x.abs_diff(from_x), y.abs_diff(from_y));
            if x.max(y) >= Grid::MAX_SIDE || (columns != rows && columns.min(rows) != 0 && !is_jump)
            {
                let cause = "is not on a map, straight or diagonally from the one before";
                return Err(format!("the waypoint {x},{y} {cause}"));
            }
            path.go_to((x, y), is_jump);
        }
        if let Some(jump) = jumps.next() {
            return Err(format!(
                "the jump {jump} is out of order, or past the waypoints"
            ));
        }
        let (runs, is_free) = (path.waypoints().len().saturating_sub(1), cost == Cost::ZERO);
        if (runs == 0 && !is_free) || (runs > path.jumps().len() && is_free) {
            return Err(format!(
                "a path of {} waypoints cannot cost {cost}",
                path.waypoints().len()
            ));
        }
        path.set_cost(cost);
        Ok(path)
    }
}
