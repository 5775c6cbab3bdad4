//! The outlines of objects and of tiles' collision shapes, in the pixels of the screen.

use std::f64::consts::FRAC_PI_2;

use grid_core::moves::Direction;

use super::catalogue::Placed;
use super::document::{Object, Shape, Spot};
use super::projection::Projection;

/// A curve is drawn as straight pieces that stray from it by less than this.
const CURVE_ERROR: f64 = 0.1;
const MOST_PIECES_PER_QUARTER: f64 = 256.0;

/// A line through some points. If it is closed, it has an inside too.
pub(super) struct Outline {
    pub(super) points: Vec<Spot>,
    pub(super) is_closed: bool,
}

/// How a tile is turned over, from the top bits of its id.
#[derive(Clone, Copy)]
pub(super) struct Flips(pub(super) u32);

impl Flips {
    fn is_diagonal(self) -> bool {
        self.0 & 1 << 29 != 0
    }

    /// Flips a place that is measured from the tile's centre. The diagonal flip comes first.
    fn apply(self, (x, y): Spot) -> Spot {
        let (x, y) = if self.is_diagonal() { (y, x) } else { (x, y) };
        (
            if self.0 & 1 << 31 == 0 { x } else { -x },
            if self.0 & 1 << 30 == 0 { y } else { -y },
        )
    }

    pub(super) fn direction(self, direction: Direction) -> Direction {
        let (x, y) = self.apply((direction.delta().0.into(), direction.delta().1.into()));
        Direction::toward(x as i32, y as i32)
    }
}

impl Outline {
    pub(super) fn map(mut self, change: impl Fn(Spot) -> Spot) -> Self {
        self.points
            .iter_mut()
            .for_each(|point| *point = change(*point));
        self
    }

    pub(super) fn moved(self, (dx, dy): Spot) -> Self {
        self.map(|(x, y)| (x + dx, y + dy))
    }

    fn turned(self, object: &Object) -> Self {
        let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        // Rounding keeps a right angle exact, and the result the same on every platform.
        let round = |pixels: f64| (pixels * 1e6).round() / 1e6;
        self.map(|(x, y)| (round(x * cos - y * sin), round(x * sin + y * cos)))
    }

    fn rectangle((width, height): Spot) -> Self {
        Self {
            points: vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)],
            is_closed: true,
        }
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii.
    fn rounded((width, height): Spot, (across, down): Spot) -> Self {
        let pieces = (across.max(down) / CURVE_ERROR)
            .sqrt()
            .clamp(2.0, MOST_PIECES_PER_QUARTER) as u32;
        let centres = [
            (width - across, height - down),
            (across, height - down),
            (across, down),
            (width - across, down),
        ];
        let mut points = Vec::new();
        for ((x, y), quarter) in centres.into_iter().zip(0u32..) {
            points.extend((0..=pieces).map(|piece| {
                let (sin, cos) = ((f64::from(quarter) + f64::from(piece) / f64::from(pieces))
                    * FRAC_PI_2)
                    .sin_cos();
                (x + across * cos, y + down * sin)
            }));
        }
        Self {
            points,
            is_closed: true,
        }
    }

    /// The shape of an object that is no tile, from its position and before it is turned.
    fn of_shape(object: &Object) -> Self {
        let size @ (width, height) = (object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
        match &object.shape {
            None | Some(Shape::Text) => Self::rectangle(size),
            Some(Shape::Point) => Self::rectangle((0.0, 0.0)),
            Some(Shape::Ellipse) => Self::rounded(size, (width / 2.0, height / 2.0)),
            Some(Shape::Capsule) => {
                Self::rounded(size, (width.min(height) / 2.0, width.min(height) / 2.0))
            }
            Some(Shape::Polygon(points)) => Self {
                points: points.clone(),
                is_closed: true,
            },
            Some(Shape::Polyline(points)) => Self {
                points: points.clone(),
                is_closed: false,
            },
        }
    }
}

impl Placed<'_> {
    fn own_size(self, projection: Projection) -> Spot {
        let size = self
            .tile
            .and_then(|tile| tile.size)
            .unwrap_or(self.tileset.tile_size);
        if size.0 > 0.0 && size.1 > 0.0 {
            size
        } else {
            projection.tile
        }
    }

    /// Its collision shapes when it is drawn at `size` with its top left at 0,0.
    fn shapes(
        self,
        projection: Projection,
        size: Spot,
        flips: Flips,
    ) -> impl Iterator<Item = Outline> {
        let own = self.own_size(projection);
        self.tile
            .into_iter()
            .flat_map(|tile| &tile.shapes)
            .map(move |shape| {
                let outline = Outline::of_shape(shape).turned(shape).moved(shape.position);
                outline.map(|(x, y)| {
                    let (x, y) = flips.apply((x / own.0 - 0.5, y / own.1 - 0.5));
                    ((x + 0.5) * size.0, (y + 0.5) * size.1)
                })
            })
    }

    /// Its collision shapes on a tile layer, from the first corner of its cell. Tiled stands a tile
    /// on the bottom left of its cell.
    pub(super) fn shapes_in_cell(
        self,
        projection: Projection,
        flips: Flips,
    ) -> impl Iterator<Item = Outline> {
        let size = if self.tileset.fits_grid {
            projection.tile
        } else {
            self.own_size(projection)
        };
        let size = if flips.is_diagonal() {
            (size.1, size.0)
        } else {
            size
        };
        let left = if projection.is_isometric {
            -projection.tile.0 / 2.0
        } else {
            projection.on_screen((0.0, projection.tile.1)).0
        };
        let corner = (
            left + self.tileset.offset.0,
            projection.tile.1 - size.1 + self.tileset.offset.1,
        );
        self.shapes(projection, size, flips)
            .map(move |outline| outline.moved(corner))
    }

    /// The top left of an object of this tile, from the object's position.
    fn corner_of_object(self, projection: Projection, size: Spot) -> Spot {
        let alignment = match &*self.tileset.alignment {
            "" | "unspecified" if projection.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            named => named,
        };
        let share = |first: &str, last: &str| {
            if alignment.contains(first) {
                0.0
            } else if alignment.contains(last) {
                1.0
            } else {
                0.5
            }
        };
        let (own, offset) = (self.own_size(projection), self.tileset.offset);
        (
            (offset.0 / own.0 - share("left", "right")) * size.0,
            (offset.1 / own.1 - share("top", "bottom")) * size.1,
        )
    }
}

/// Which part of a tile object is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Whole,
    CollisionShapes,
}

/// The outlines of an object, before its layer's offset.
pub(super) fn of_object(
    object: &Object,
    placed: Option<Placed>,
    projection: Projection,
    part: Part,
) -> Vec<Outline> {
    let outlines = match placed {
        None => vec![Outline::of_shape(object).map(|point| projection.on_screen(point))],
        Some(placed) => {
            let own = placed.own_size(projection);
            let given = |length: Option<f64>| length.filter(|&length| length != 0.0);
            let size = (
                given(object.width).unwrap_or(own.0),
                given(object.height).unwrap_or(own.1),
            );
            let outlines = match part {
                Part::CollisionShapes => placed
                    .shapes(projection, size, Flips(object.gid.unwrap_or(0)))
                    .collect(),
                Part::Whole if projection.is_isometric => vec![footprint(size, projection)],
                Part::Whole => vec![Outline::rectangle(size)],
            };
            let corner = placed.corner_of_object(projection, size);
            outlines
                .into_iter()
                .map(|outline| outline.moved(corner))
                .collect()
        }
    };
    let position = projection.on_screen(object.position);
    outlines
        .into_iter()
        .map(|outline| outline.turned(object).moved(position))
        .collect()
}

/// An isometric picture stands on the diamond that is as wide as it is.
fn footprint((width, height): Spot, projection: Projection) -> Outline {
    let depth = width * projection.tile.1 / projection.tile.0;
    let (middle, waist) = (width / 2.0, height - depth / 2.0);
    Outline {
        points: vec![
            (middle, height - depth),
            (width, waist),
            (middle, height),
            (0.0, waist),
        ],
        is_closed: true,
    }
}
