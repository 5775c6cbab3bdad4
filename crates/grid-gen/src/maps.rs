use std::fmt;
use std::str::FromStr;

use grid_core::prelude::*;
use grid_core::{Error, Grid, Point, Rect, Weight};

use crate::Random;

/// A kind of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Open ground with a few large blocks.
    Open,
    /// Walls scattered cell by cell.
    Random,
    /// A maze with one way between any two places.
    Maze,
    /// Square rooms with doors.
    Rooms,
    /// Caves grown by a cellular automaton.
    Caves,
    /// Rows of shelves between aisles.
    Warehouse,
    /// Rolling weights from 1 to 9, with lakes.
    Terrain,
    /// Weights from 1 to 9, drawn cell by cell.
    Noisy,
    /// Ground of weight 2 with lakes and mud of weight 6, crossed by roads of weight 1.
    Roads,
    /// [`Rooms`](Self::Rooms) whose doors weigh 4.
    Doors,
    /// [`Open`](Self::Open) ground whose weight rises from 1 to 9 beside a wall, as for a robot.
    Inflated,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 11] = [
        Self::Open,
        Self::Random,
        Self::Maze,
        Self::Rooms,
        Self::Caves,
        Self::Warehouse,
        Self::Terrain,
        Self::Noisy,
        Self::Roads,
        Self::Doors,
        Self::Inflated,
    ];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|kind| kind.to_string() == name);
        found.ok_or_else(|| {
            Error::unknown(
                "the kind of map",
                name,
                &Self::ALL.map(|kind| kind.to_string()),
            )
        })
    }
}

/// Everything that decides a generated map.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The kind of map.
    pub kind: Kind,
    /// Its columns.
    pub width: usize,
    /// Its rows.
    pub height: usize,
    /// The seed.
    pub seed: u64,
    /// The percentage of walls in a random map. The default is 20.
    pub density: Option<usize>,
    /// The size of a corridor (4), room (15), shelf (10), hill (32), cave (4) or block (a tenth of
    /// the map).
    pub scale: Option<usize>,
}

impl Recipe {
    /// A square map with the default density and scale.
    pub fn square(kind: Kind, side: usize, seed: u64) -> Self {
        Self {
            kind,
            width: side,
            height: side,
            seed,
            density: None,
            scale: None,
        }
    }

    /// Makes the map.
    pub fn generate(self) -> Result<Grid, Error> {
        let Self { width, height, .. } = self;
        Grid::check_size(width, height)?;
        let random = &mut Random::new(self.seed);
        let scale = |default: usize| self.scale.unwrap_or(default).clamp(1, Grid::MAX_SIDE);
        match self.kind {
            Kind::Open => open(
                Grid::new(width, height)?,
                scale(width.min(height) / 10),
                random,
            ),
            Kind::Random => Grid::from_fn(width, height, |_, _| {
                random.below(100) < self.density.unwrap_or(20)
            }),
            Kind::Maze => chambers((width, height), scale(4), scale(4), 0, random),
            Kind::Rooms => chambers((width, height), scale(15), 1, 60, random),
            Kind::Caves => caves((width, height), scale(4), random),
            Kind::Warehouse => {
                let (shelf, margin) = (scale(10), width / 10);
                let is_shelf = |x: usize, y: usize| {
                    (margin..width - margin).contains(&x)
                        && (x - margin) % (shelf + 2) >= 2
                        && y % 4 >= 2
                };
                Grid::from_fn(width, height, |x, y| is_shelf(x, y) && y + 1 < height)
            }
            Kind::Terrain => {
                let hills = Hills::new((width, height), scale(32), random);
                weighted(
                    Grid::from_fn(width, height, |x, y| hills.at((x, y)) < 100)?,
                    |cell| 1 + hills.at(cell).saturating_sub(100) / 100,
                )
            }
            Kind::Noisy => weighted(Grid::new(width, height)?, |_| 1 + random.below(9)),
            Kind::Roads => roads((width, height), scale(32), random),
            Kind::Doors => {
                let side = scale(15);
                let is_door = |(x, y): Point| x % (side + 1) == side || y % (side + 1) == side;
                let rooms = chambers((width, height), side, 1, 60, random)?;
                weighted(rooms, |cell| if is_door(cell) { 4 } else { 1 })
            }
            Kind::Inflated => inflated(
                Self {
                    kind: Kind::Open,
                    ..self
                }
                .generate()?,
            ),
        }
    }
}

fn weighted(mut grid: Grid, mut weight: impl FnMut(Point) -> usize) -> Result<Grid, Error> {
    for cell in grid.bounds().cells() {
        if !grid.is_wall(cell) {
            grid.set_weight(cell, Weight::new(weight(cell) as f64)?)?;
        }
    }
    Ok(grid)
}

/// The roads follow the contours of a second, larger landscape, so that they wind and meet.
fn roads(size: Point, scale: usize, random: &mut Random) -> Result<Grid, Error> {
    let (hills, contours) = (
        Hills::new(size, scale, random),
        Hills::new(size, 3 * scale, random),
    );
    let band = |cell| contours.at(cell) / 250;
    let is_road = |(x, y): Point| {
        let others = [(x.saturating_sub(2), y), (x, y.saturating_sub(2))];
        others.into_iter().any(|other| band(other) != band((x, y)))
    };
    let is_lake = |cell| hills.at(cell) < 200 && !is_road(cell);
    weighted(
        Grid::from_fn(size.0, size.1, |x, y| is_lake((x, y)))?,
        |cell| match hills.at(cell) {
            _ if is_road(cell) => 1,
            ..350 => 6,
            _ => 2,
        },
    )
}

fn inflated(grid: Grid) -> Result<Grid, Error> {
    /// The weights at 1, 2, 3 and more steps from a wall.
    const FALLING: [usize; 5] = [9, 7, 5, 3, 2];
    let walls = grid.clone();
    let has_wall_within = |cell: Point, steps: usize| {
        let around = Rect::new(cell, 1, 1).grown(steps, &walls);
        around
            .rows()
            .any(|y| (walls.floor_bits((around.x, y)).trailing_ones() as usize) < around.width)
    };
    weighted(grid, |cell| {
        let nearest = (1..)
            .zip(FALLING)
            .find(|&(steps, _)| has_wall_within(cell, steps));
        nearest.map_or(1, |(_, weight)| weight)
    })
}

fn fill(grid: &mut Grid, rect: Rect, wall: bool) -> Result<(), Error> {
    if !grid.contains((rect.x, rect.y)) {
        return Ok(());
    }
    rect.grown(0, grid.bounds())
        .cells()
        .try_for_each(|cell| grid.set_wall(cell, wall))
}

fn open(mut grid: Grid, block: usize, random: &mut Random) -> Result<Grid, Error> {
    for _ in 0..grid.area() / (3 * (block + 1) * (block + 1)) {
        let corner = (random.below(grid.width()), random.below(grid.height()));
        fill(
            &mut grid,
            Rect::new(corner, 1 + random.below(block), 1 + random.below(block)),
            true,
        )?;
    }
    Ok(grid)
}

/// Square chambers, joined by doors along a depth-first spanning tree and through `extra_percent`
/// of other walls.
fn chambers(
    (width, height): Point,
    side: usize,
    door: usize,
    extra_percent: usize,
    random: &mut Random,
) -> Result<Grid, Error> {
    let pitch = side + 1;
    let mut grid = Grid::from_fn(width, height, |x, y| x % pitch == side || y % pitch == side)?;
    let (columns, rows) = (width.div_ceil(pitch), height.div_ceil(pitch));
    let mut join = |a: Point, b: Point, random: &mut Random| {
        let (x, y) = (a.0.min(b.0) * pitch, a.1.min(b.1) * pitch);
        let mut along = |room: usize| random.below(room.min(side).saturating_sub(door) + 1);
        let rect = if a.1 == b.1 {
            Rect::new((x + side, y + along(height - y)), 1, door)
        } else {
            Rect::new((x + along(width - x), y + side), door, 1)
        };
        fill(&mut grid, rect, false)
    };
    let mut visited = vec![false; columns * rows];
    let mut trail: Vec<Point> = vec![(0, 0)];
    while let Some(&(x, y)) = trail.last() {
        visited[y * columns + x] = true;
        let around = [
            (x + 1, y),
            (x, y + 1),
            (x.wrapping_sub(1), y),
            (x, y.wrapping_sub(1)),
        ];
        let mut new = around
            .into_iter()
            .filter(|&(x, y)| x < columns && y < rows && !visited[y * columns + x]);
        if let Some(next) = new.nth(random.below(new.clone().count())) {
            join((x, y), next, random)?;
            trail.push(next);
        } else {
            trail.pop();
            for &next in around[..2]
                .iter()
                .filter(|&&(x, y)| x < columns && y < rows)
            {
                if random.below(100) < extra_percent {
                    join((x, y), next, random)?;
                }
            }
        }
    }
    Ok(grid)
}

/// Coarse noise, rounded off by letting each cell follow the majority around it.
fn caves((width, height): Point, scale: usize, random: &mut Random) -> Result<Grid, Error> {
    let smoothed = |mut grid: Grid, rounds: usize| {
        for _ in 0..rounds {
            let floor_around = |x: usize, y: usize| {
                (y.saturating_sub(1)..=y + 1)
                    .map(|y| (grid.floor_bits((x.saturating_sub(1), y)) & 7).count_ones())
                    .sum::<u32>()
            };
            grid = Grid::from_fn(grid.width(), grid.height(), |x, y| floor_around(x, y) < 5)?;
        }
        Ok::<_, Error>(grid)
    };
    let coarse = smoothed(
        Grid::from_fn(width.div_ceil(scale), height.div_ceil(scale), |_, _| {
            random.below(100) < 44
        })?,
        4,
    )?;
    smoothed(
        Grid::from_fn(width, height, |x, y| coarse.is_wall((x / scale, y / scale)))?,
        2,
    )
}

/// Heights below 1000, interpolated between random ones on a coarse lattice.
struct Hills {
    heights: Vec<usize>,
    columns: usize,
    scale: usize,
}

impl Hills {
    fn new((width, height): Point, scale: usize, random: &mut Random) -> Self {
        let columns = width / scale + 2;
        Self {
            heights: (0..columns * (height / scale + 2))
                .map(|_| random.below(1000))
                .collect(),
            columns,
            scale,
        }
    }

    fn at(&self, (x, y): Point) -> usize {
        let blend = |a: usize, b: usize, at: usize| {
            (a * (self.scale - at % self.scale) + b * (at % self.scale)) / self.scale
        };
        let row = |row: usize| {
            let first = row * self.columns + x / self.scale;
            blend(self.heights[first], self.heights[first + 1], x)
        };
        blend(row(y / self.scale), row(y / self.scale + 1), y)
    }
}
