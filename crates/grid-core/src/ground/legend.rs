use crate::prelude::*;
use crate::{Error, Grid, Value, Weight};

/// The bits of one of Tiled's tile ids that are not the flags of its flips.
pub const TILE_ID_MASK: u32 = 0x0FFF_FFFF;

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// It cannot be entered.
    Wall,
    /// It can, at this weight.
    Floor(Weight),
}

impl Terrain {
    /// Floor of weight 1.
    pub const PLAIN: Self = Self::Floor(Weight::ONE);

    /// Its weight, which is 1 for a wall.
    #[inline]
    pub fn weight(self) -> Weight {
        if let Self::Floor(weight) = self {
            weight
        } else {
            Weight::ONE
        }
    }
}

/// What the values of a map mean: walls, or floor of some weight.
///
/// ```
/// use grid_core::Legend;
///
/// let tiles = [[0, 1, 2]];
/// let grid = Legend::new().wall(1).weight(2, 3.5).grid(3, 1, |x, y| tiles[y][x])?;
/// assert!(grid.is_wall((1, 0)) && grid.weight((2, 0)).to_f64() == 3.5);
/// # Ok::<(), grid_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Legend {
    walls: Vec<Value>,
    weights: Vec<(Value, f64)>,
    values_are_weights: bool,
    has_flips: bool,
}

impl Legend {
    /// A legend that names nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `value` a wall.
    pub fn wall(mut self, value: impl Into<Value>) -> Self {
        self.walls.push(value.into());
        self
    }

    /// Makes `value` floor of this weight.
    pub fn weight(mut self, value: impl Into<Value>, weight: f64) -> Self {
        self.weights.push((value.into(), weight));
        self
    }

    /// Makes each number that is not named otherwise its own weight.
    ///
    /// ```
    /// # use grid_core::*;
    /// let legend = Legend::new().wall(0).values_as_weights();
    /// let grid = legend.grid(3, 1, |x, _| [1, 0, 7][x])?;
    /// assert!(grid.is_wall((1, 0)));
    /// assert_eq!(grid.weight((2, 0)).to_f64(), 7.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn values_as_weights(self) -> Self {
        Self {
            values_are_weights: true,
            ..self
        }
    }

    /// Takes the numbers for Tiled's tile ids, so that a flipped tile means what the tile does.
    pub fn with_tiled_flips(self) -> Self {
        Self {
            has_flips: true,
            ..self
        }
    }

    /// The grid whose cells hold `value(x, y)`. Values that the legend does not name are plain
    /// floor.
    ///
    /// # Errors
    ///
    /// If a value has two meanings or needs one, a weight is out of range, or the size is past the
    /// limits.
    pub fn grid<V: Into<Value>>(
        &self,
        width: usize,
        height: usize,
        mut value: impl FnMut(usize, usize) -> V,
    ) -> Result<Grid, Error> {
        self.check()?;

        let has_weights = self.values_are_weights || !self.weights.is_empty();
        let (mut weights, mut first_error) = (Vec::new(), None);
        let mut grid = Grid::from_fn(width, height, |x, y| {
            let terrain = self.terrain(&value(x, y).into()).unwrap_or_else(|error| {
                first_error.get_or_insert(((x, y), error));
                Some(Terrain::Wall)
            });
            if has_weights {
                weights.push(terrain.map_or(Weight::ONE, Terrain::weight));
            }
            terrain == Some(Terrain::Wall)
        })?;
        if has_weights {
            grid.set_all_weights(weights)?;
        }
        match first_error {
            Some((cell, error)) => Err(grid.explain_weight(error).at(cell)),
            None => grid.check_weights().map(|()| grid),
        }
    }
}

/// What solvers and front ends need of a [`Legend`], and users do not.
#[easy_ext::ext(LegendParts)]
pub impl Legend {
    /// The values that are walls.
    fn walls(&self) -> &[Value] {
        &self.walls
    }

    /// The values that were given a weight.
    fn weights(&self) -> &[(Value, f64)] {
        &self.weights
    }

    /// Whether other numbers are their own weights.
    fn takes_values_as_weights(&self) -> bool {
        self.values_are_weights
    }

    /// Refuses a weight that is not valid, and a value with two meanings.
    fn check(&self) -> Result<(), Error> {
        for (value, weight) in &self.weights {
            if self.terrain(value)? != Some(Terrain::Floor(Weight::new(*weight)?)) {
                return Err(Error::TwoMeanings(value.clone()));
            }
        }
        Ok(())
    }

    /// What `value` means, if the legend says. It is an error if that is a weight which is not
    /// valid, or if it is an infinity or not-a-number that the legend does not name.
    #[inline]
    fn terrain(&self, value: &Value) -> Result<Option<Terrain>, Error> {
        if self.walls.contains(value) {
            return Ok(Some(Terrain::Wall));
        }
        let named = self.weights.iter().find(|(named, _)| named == value);
        let weight = match (named, value.number()) {
            (Some(&(_, weight)), _) => weight,
            (None, Some(number)) if !number.is_finite() => return Err(Error::NotFinite(number)),
            (None, Some(number)) if self.values_are_weights => number,
            (None, _) => {
                return self
                    .without_flips(value)
                    .map_or(Ok(None), |id| self.terrain(&id));
            }
        };
        Weight::new(weight).map(|weight| Some(Terrain::Floor(weight)))
    }

    /// The tile id that `value` stands for, if it is one with flips. Tiled writes those as numbers
    /// of 32 bits, with or without a sign.
    fn without_flips(&self, value: &Value) -> Option<Value> {
        let number = value.number().filter(|_| self.has_flips)?;
        let is_whole =
            (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&number) && number.fract() == 0.0;
        let bits = number as i64 as u32;
        (is_whole && bits > TILE_ID_MASK).then(|| (bits & TILE_ID_MASK).into())
    }
}
