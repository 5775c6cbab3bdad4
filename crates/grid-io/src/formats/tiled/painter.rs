//! Lays a document's layers onto a grid, from the bottom up.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Grid, Legend, Point, TILE_ID_MASK, Terrain, Weight};

use super::catalogue::Catalogue;
use super::document::{Chunk, Document, Layer, Object, Spot};
use super::effect::Effect;
use super::outline::{self, Flips, Outline, Part};
use super::projection::Projection;
use super::properties::Properties;
use super::rasterise::{Rasteriser, Span, Window};
use crate::Axes;
use crate::error::{At, Parsed, excerpt, refuse};
use crate::formats::raster::Raster;
use crate::formats::reading::Reading;
use crate::topology::layout_from;

/// A tile's collision shapes reach at most this many cells from its own.
const MOST_REACH: i64 = 1024;

/// The map's cells, in Tiled's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) origin: (i64, i64),
    width: usize,
    height: usize,
}

/// The cells at and beside the corners of `chunk`, both as stored and where its layer's offset
/// moves them. On hexagons, neighbouring lines can move by different amounts.
fn outermost_cells(
    chunk: &Chunk,
    layer: &Layer,
    projection: Projection,
) -> impl Iterator<Item = (i64, i64)> {
    let ends = |first: i32, count: usize| {
        let (first, last) = (i64::from(first), i64::from(first) + count as i64 - 1);
        [first, last.min(first + 1), first.max(last - 1), last]
    };
    let (columns, rows) = (
        ends(chunk.corner.0, chunk.size.0),
        ends(chunk.corner.1, chunk.size.1),
    );
    let offset = projection.in_cells(layer.offset);
    let cells = rows.into_iter().flat_map(move |y| columns.map(|x| (x, y)));
    cells.flat_map(move |cell| [cell, projection.moved(cell, offset)])
}

/// An infinite map is as large as its chunks, wherever their layers' offsets put them.
pub(super) fn bounds(document: &Document) -> Parsed<Bounds> {
    let chunks = || document.layers.iter().flat_map(Layer::chunks);
    chunks().try_for_each(|chunk| Grid::check_size(chunk.size.0, chunk.size.1))?;
    let (mut origin, mut size) = ((0, 0), document.size);
    if document.is_infinite {
        let projection = Projection::of(document);
        let cells = document.layers.iter().flat_map(|layer| {
            let chunks = layer.chunks().iter();
            chunks.flat_map(move |chunk| outermost_cells(chunk, layer, projection))
        });
        let corners = cells.map(|(x, y)| [x, y, x + 1, y + 1]);
        let union = corners.reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        });
        let [left, top, right, bottom] = union.ok_or("the infinite map has no tiles")?;
        let side = |length: i64| usize::try_from(length).unwrap_or(usize::MAX);
        (origin, size) = ((left, top), (side(right - left), side(bottom - top)));
    }
    Grid::check_size(size.0, size.1)?;
    Ok(Bounds {
        origin,
        width: size.0,
        height: size.1,
    })
}

impl Bounds {
    fn window(self) -> Window {
        let (left, top) = self.origin;
        Window {
            columns: left..left + self.width as i64,
            rows: top..top + self.height as i64,
        }
    }

    #[inline]
    fn index(self, (x, y): (i64, i64)) -> Option<usize> {
        let (x, y) = ((x - self.origin.0) as u64, (y - self.origin.1) as u64);
        (x < self.width as u64 && y < self.height as u64)
            .then(|| y as usize * self.width + x as usize)
    }
}

/// What a tile does on one layer.
#[derive(Clone, Default)]
struct Stamp {
    effect: Effect,
    /// The cells that its collision shapes take, from its own.
    shapes: Option<Rc<[Span]>>,
}

struct Painter<'a, 'r> {
    reading: &'a mut Reading<'r>,
    catalogue: &'a Catalogue,
    projection: Projection,
    rasteriser: Rasteriser,
    canvas: Canvas,
    /// The ids of the tiles on tile layers.
    used: BTreeSet<u32>,
    /// The properties of the layer that is being painted, which count for all that is on it.
    inherited: Properties,
}

struct Canvas {
    bounds: Bounds,
    raster: Raster,
    /// Empty unless the options say what is floor.
    is_floor: Vec<bool>,
    /// For each cell, the number that it was given in place of a weight. Empty until one is.
    bad_weights: Vec<Option<f32>>,
    /// For each cell, the set of sides from which it cannot be entered. Empty until one has any.
    barred: Vec<u8>,
}

/// The grid, and the ids of the tiles on its tile layers.
pub(super) fn paint(
    document: &Document,
    catalogue: &Catalogue,
    bounds: Bounds,
    reading: &mut Reading,
) -> Parsed<(Grid, BTreeSet<u32>)> {
    let (projection, options) = (Projection::of(document), reading.options);
    let names_floor = !options.floor_layer.is_empty() || !options.floor_property.is_empty();
    let canvas = Canvas {
        bounds,
        raster: Raster::new(bounds.width, bounds.height)?,
        is_floor: vec![
            false;
            if names_floor {
                bounds.width * bounds.height
            } else {
                0
            }
        ],
        bad_weights: Vec::new(),
        barred: Vec::new(),
    };
    let rasteriser = Rasteriser::new(projection.margin());
    let mut painter = Painter {
        reading,
        catalogue,
        projection,
        rasteriser,
        canvas,
        used: BTreeSet::new(),
        inherited: Properties::default(),
    };
    for layer in &document.layers {
        painter
            .layer(layer)
            .at(format_args!("layer {}", excerpt(layer.name())))?;
    }
    Ok((painter.canvas.into_grid(projection)?, painter.used))
}

impl Painter<'_, '_> {
    fn layer(&mut self, layer: &Layer) -> Parsed<()> {
        self.inherited = self.catalogue.complete(layer.properties.clone());
        let mut stamps = BTreeMap::new();
        for chunk in layer.chunks() {
            let ((x, y), painted) = (chunk.corner, self.chunk(layer, chunk, &mut stamps));
            if layer.chunks().len() > 1 {
                painted.at(format_args!("chunk at {x},{y}"))
            } else {
                painted
            }?;
        }
        for object in layer.objects() {
            self.object(layer, object)
                .at(format_args!("object {}", object.id))?;
        }
        Ok(())
    }

    fn chunk(
        &mut self,
        layer: &Layer,
        chunk: &Chunk,
        stamps: &mut BTreeMap<u32, Stamp>,
    ) -> Parsed<()> {
        let (bounds, (columns, rows)) = (self.canvas.bounds, chunk.size);
        let (left, top) = (i64::from(chunk.corner.0), i64::from(chunk.corner.1));
        let last = (left + columns as i64 - 1, top + rows as i64 - 1);
        if bounds.index((left, top)).and(bounds.index(last)).is_none() {
            return refuse(format!(
                "its {columns}x{rows} tiles do not fit the map of {}x{}",
                bounds.width, bounds.height
            ));
        }
        let offset =
            Some(self.projection.in_cells(layer.offset)).filter(|&offset| offset != (0.0, 0.0));
        // A map uses few tiles, so a small table answers for most.
        let mut recent = vec![(0, Stamp::default()); if columns * rows > 1024 { 256 } else { 8 }];
        let (mut next, last_slot) = ((left, top), recent.len() - 1);
        chunk.data.for_each(columns * rows, |gid| {
            let cell = next;
            next = if cell.0 == last.0 {
                (left, cell.1 + 1)
            } else {
                (cell.0 + 1, cell.1)
            };
            if gid & TILE_ID_MASK == 0 {
                return Ok(());
            }
            let (known, stamp) = &mut recent[gid as usize & last_slot];
            if *known != gid {
                if let Entry::Vacant(entry) = stamps.entry(gid) {
                    let id = gid & TILE_ID_MASK;
                    entry.insert(self.stamp(layer, gid).at(format_args!("tile {id}"))?);
                }
                (*known, *stamp) = (gid, stamps[&gid].clone());
            }
            let (x, y) = offset.map_or(cell, |offset| self.projection.moved(cell, offset));
            if let Some(index) = bounds.index((x, y)) {
                self.canvas.apply(index, &stamp.effect);
            }
            if let Some(shapes) = &stamp.shapes {
                self.rasteriser.charge(shapes.len() as u64 / 4)?;
                for Span { y: dy, columns } in shapes.iter() {
                    self.canvas
                        .block(y + dy, x + columns.start..x + columns.end);
                }
            }
            Ok(())
        })
    }

    fn stamp(&mut self, layer: &Layer, gid: u32) -> Parsed<Stamp> {
        let (id, placed) = (
            gid & TILE_ID_MASK,
            self.catalogue.tile(gid).and_then(Result::ok),
        );
        let tile = placed.and_then(|placed| placed.tile);
        self.rasteriser.charge(4)?;
        self.used.extend(tile.map(|_| id));
        let properties = self.catalogue.properties(tile, None).over(&self.inherited);
        let mut stamp = Stamp {
            effect: Effect::new(self.reading, layer, Some(id), &properties, Flips(gid))?,
            shapes: None,
        };
        let has_shapes =
            self.reading.options.wall_shapes && tile.is_some_and(|tile| !tile.shapes.is_empty());
        if has_shapes && self.projection.hexagons.is_some() {
            stamp.effect.is_wall = true;
        } else if let Some(placed) = placed.filter(|_| has_shapes) {
            let window = Window {
                columns: -MOST_REACH..MOST_REACH,
                rows: -MOST_REACH..MOST_REACH,
            };
            let mut spans = Vec::new();
            for outline in placed.shapes_in_cell(self.projection, Flips(gid)) {
                spans.extend(self.rasteriser.spans(
                    &outline.map(|point| self.projection.in_cells(point)),
                    &window,
                )?);
            }
            stamp.shapes = Some(spans.into());
        }
        Ok(stamp)
    }

    fn object(&mut self, layer: &Layer, object: &Object) -> Parsed<()> {
        let options = self.reading.options;
        let resolved = match self.catalogue.resolve(object) {
            Ok(resolved) => resolved,
            // Its template could give it a tile that the legend names.
            Err(cause)
                if layer.is_among(&options.wall_layer)
                    || layer.is_among(&options.floor_layer)
                    || options.legend != Legend::new() =>
            {
                return refuse(cause);
            }
            // No option could give it an effect.
            Err(_) => return Ok(()),
        };
        let (object, tile) = (&resolved.object, resolved.tile());
        let properties = self
            .catalogue
            .properties(tile, Some(object))
            .over(&self.inherited);
        let effect = Effect::new(
            self.reading,
            layer,
            resolved.id,
            &properties,
            Flips(object.gid.unwrap_or(0)),
        )?;
        let has_shapes = options.wall_shapes && tile.is_some_and(|tile| !tile.shapes.is_empty());
        let wall = Effect {
            is_wall: has_shapes,
            ..Effect::default()
        };
        for (part, effect) in [(Part::Whole, effect), (Part::CollisionShapes, wall)] {
            if effect != Effect::default() {
                let placed = resolved.placed.clone().transpose()?;
                for outline in outline::of_object(object, placed, self.projection, part) {
                    self.draw(&outline.moved(layer.offset), &effect)?;
                }
            }
        }
        Ok(())
    }

    /// On hexagons the shifted lines are drawn apart from the others.
    fn draw(&mut self, outline: &Outline, effect: &Effect) -> Parsed<()> {
        let (projection, bounds) = (self.projection, self.canvas.bounds);
        let mut shifts = vec![projection.shift((0, 0)), projection.shift((1, 1))];
        shifts.dedup();
        for shift in shifts {
            let place = |&point: &Spot| {
                (
                    projection.place(point).0 - shift.0,
                    projection.place(point).1 - shift.1,
                )
            };
            let points = outline.points.iter().map(place).collect();
            for Span { y, columns } in self
                .rasteriser
                .spans(&Outline { points, ..*outline }, &bounds.window())?
            {
                let cells = columns
                    .map(|x| (x, y))
                    .filter(|&cell| projection.shift(cell) == shift);
                cells
                    .filter_map(|cell| bounds.index(cell))
                    .for_each(|index| self.canvas.apply(index, effect));
            }
        }
        Ok(())
    }
}

impl Canvas {
    #[inline]
    fn apply(&mut self, index: usize, effect: &Effect) {
        let area = self.raster.walls.len();
        self.raster.walls[index] |= effect.is_wall;
        if let Some(is_floor) = effect.is_floor {
            self.is_floor[index] = is_floor;
        }
        if let Some(weight) = effect.weight {
            self.raster
                .set(index, Terrain::Floor(weight.unwrap_or(Weight::ONE)));
            if weight.is_err() {
                self.bad_weights.resize(area, None);
            }
            if let Some(bad) = self.bad_weights.get_mut(index) {
                *bad = weight.err().map(|number| number as f32);
            }
        }
        if effect.barred != 0 {
            self.barred.resize(area, 0);
            self.barred[index] |= effect.barred;
        }
    }

    fn block(&mut self, y: i64, columns: std::ops::Range<i64>) {
        let all = self.bounds.window().columns;
        let (first, end) = (columns.start.max(all.start), columns.end.min(all.end));
        if let Some(index) = self.bounds.index((first, y)).filter(|_| first < end) {
            self.raster.walls[index..][..(end - first) as usize].fill(true);
        }
    }

    fn into_grid(mut self, projection: Projection) -> Parsed<Grid> {
        let Bounds { origin, width, .. } = self.bounds;
        for (wall, is_floor) in self.raster.walls.iter_mut().zip(self.is_floor) {
            *wall |= !is_floor;
        }
        let mut bad_weights = self.bad_weights.iter().zip(&self.raster.walls).enumerate();
        if let Some((index, (Some(weight), _))) =
            bad_weights.find(|(_, (bad, wall))| bad.is_some() && !**wall)
        {
            let (x, y) = (
                (index % width) as i64 + origin.0,
                (index / width) as i64 + origin.1,
            );
            return refuse(format!(
                "cell {x},{y} is floor, but its weight property is {weight}: a weight must be \
                 above 0, from 1e-15 to 1e15"
            ));
        }
        let mut grid = self.raster.into_grid(Axes::Yx)?;
        grid.set_hexagons(
            projection
                .hexagons
                .map(|layout| layout_from(layout, origin)),
        )?;
        for (index, &sides) in self
            .barred
            .iter()
            .enumerate()
            .filter(|(_, sides)| **sides != 0)
        {
            bar_entry(&mut grid, (index % width, index / width), sides)?;
        }
        Ok(grid)
    }
}

/// A hexagon has two sides toward each of the lines beside its own.
fn bar_entry(grid: &mut Grid, cell: Point, sides: u8) -> Parsed<()> {
    let hexagons = grid.topology().hexagons();
    let directions = hexagons.map_or(sides, |layout| layout.directions(cell));
    for direction in Direction::each(directions) {
        let ((dx, dy), from) = (direction.delta(), direction.step_from(cell));
        let side = match hexagons {
            Some(layout) if direction.is_diagonal() && layout.shifts_rows() => {
                Direction::toward(0, dy)
            }
            Some(_) if direction.is_diagonal() => Direction::toward(dx, 0),
            _ => direction,
        };
        if sides & side.bit() != 0 && grid.contains(from) {
            grid.set_barrier(from, cell, true)?;
        }
    }
    Ok(())
}
