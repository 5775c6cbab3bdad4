//! The edges between the corners, and how they follow edits.

use std::sync::OnceLock;

use grid_core::any_angle::{Corner, CornerTable, Position, Sides, Sighting, Viewers};
use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Grid, Map, Point, Rect, bytes_of};
use rustc_hash::FxHashSet;

use crate::landmarks::{Landmarks, Sights};

/// The map becomes the base once more cells than this differ, and more than one for so many corners.
const FEWEST_CHANGES_FOR_A_NEW_BASE: usize = 256;
const CORNERS_PER_CHANGE: usize = 32;

/// A line from one corner to another.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) to: u32,
    pub(crate) offset: [i16; 2],
}

impl Edge {
    fn of(sighting: Sighting) -> Self {
        Self {
            to: sighting.corner,
            offset: sighting.offset.map(|fine| (fine >> 8) as i16),
        }
    }

    #[inline(always)]
    pub(crate) fn length(self) -> f64 {
        let [x, y] = self.offset.map(f64::from);
        (x * x + y * y).sqrt()
    }
}

/// The least and the greatest coordinates of the cells that a scan read.
#[derive(Clone, Copy)]
struct Extent([u16; 4]);

impl Extent {
    const EMPTY: Self = Self([1, 1, 0, 0]);

    #[inline(always)]
    #[allow(clippy::needless_bitwise_bool, reason = "a branch would be slower")]
    fn contains(self, (x, y): Point) -> bool {
        let (Self([left, top, right, bottom]), x, y) = (self, x as u16, y as u16);
        (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    }
}

/// One corner's edges, by the side on which they have its wall.
struct Scanned {
    by_side: [Vec<Edge>; 2],
    extent: Extent,
}

impl Scanned {
    const EMPTY: Self = Self {
        by_side: [Vec::new(), Vec::new()],
        extent: Extent::EMPTY,
    };

    /// `see` is given the corners that are met head on as well.
    fn scan(&mut self, table: &CornerTable, corner: Corner, mut see: impl FnMut(Edge)) {
        self.by_side.iter_mut().for_each(Vec::clear);
        let reached = table.scan_around(corner, |sighting| {
            let (edge, own_sides) = (Edge::of(sighting), corner.walls.sides(sighting.offset));
            see(edge);
            for (side, edges) in self.by_side.iter_mut().enumerate() {
                if own_sides.has(side) && sighting.sides != Sides::NONE {
                    edges.push(edge);
                }
            }
        });
        let cells = reached.cells();
        self.extent = Extent(
            [
                cells.x,
                cells.y,
                cells.columns().end - 1,
                cells.rows().end - 1,
            ]
            .map(|at| at as u16),
        );
    }
}

/// What a search reads of a corner.
#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub(crate) corner: Corner,
    /// Where its two sides begin among the base's edges, and where the second ends.
    first: [u32; 3],
    /// The cells in its extent that differ from the base, or 1 if it is not in the base.
    changes: u32,
}

pub(crate) struct Graph {
    pub(crate) table: CornerTable,
    pub(crate) vertices: Vec<Vertex>,
    /// The most bytes in the base's edges, or `None` if it has none.
    budget: Option<u64>,
    base: Grid,
    base_corners: usize,
    base_edges: Vec<Edge>,
    extents: Vec<Extent>,
    /// The cells that differ from the base, and how many of them are walls there.
    changed: FxHashSet<u32>,
    missing_walls: usize,
    /// The edges as they are now, of the corners with changes that a search has needed.
    current: Vec<OnceLock<Box<Scanned>>>,
    landmarks: Landmarks,
    /// Those of the base, if they are few enough.
    viewers: Option<Viewers>,
}

impl Graph {
    pub(crate) fn new(map: &Map, budget: Option<u64>) -> Self {
        let table = CornerTable::new(map);
        let mut graph = Self {
            base_corners: table.all().len(),
            table,
            vertices: Vec::new(),
            budget,
            base: map.grid().clone(),
            base_edges: Vec::new(),
            extents: Vec::new(),
            changed: FxHashSet::default(),
            missing_walls: 0,
            current: Vec::new(),
            landmarks: Landmarks::default(),
            viewers: None,
        };
        graph.add_new_corners();
        if let Some(budget) = budget {
            graph.scan_base(budget);
        }
        graph
    }

    fn add_new_corners(&mut self) {
        let new = &self.table.all()[self.vertices.len()..];
        self.vertices.extend(new.iter().map(|&corner| Vertex {
            corner,
            first: [0; 3],
            changes: 1,
        }));
        self.extents.resize(self.vertices.len(), Extent::EMPTY);
        self.current.resize_with(self.vertices.len(), OnceLock::new);
    }

    /// The corners that the `budget` leaves out are scanned when they are needed.
    fn scan_base(&mut self, budget: u64) {
        let (mut scanned, mut sights) = (Scanned::EMPTY, Sights::default());
        let most_edges = (budget / size_of::<Edge>() as u64).min(u64::from(u32::MAX / 2));
        for (vertex, extent) in self.vertices.iter_mut().zip(&mut self.extents) {
            if sights.edges.len() as u64 >= most_edges {
                return;
            }
            scanned.scan(&self.table, vertex.corner, |edge| sights.edges.push(edge));
            sights.ends.push(sights.edges.len());
            vertex.first[0] = self.base_edges.len() as u32;
            for (edges, end) in scanned.by_side.iter().zip(&mut vertex.first[1..]) {
                self.base_edges.extend(edges);
                *end = self.base_edges.len() as u32;
            }
            (vertex.changes, *extent) = (0, scanned.extent);
        }
        self.base_edges.shrink_to_fit();
        self.landmarks = Landmarks::new(&self.table, &sights);
        self.viewers = Viewers::new(
            &self.base,
            &self.table,
            self.base.area().min(most_edges as usize),
        );
    }

    /// The edges of a corner that have its wall on one side.
    #[inline(always)]
    pub(crate) fn edges(&self, number: u32, side: usize) -> &[Edge] {
        let vertex = &self.vertices[number as usize];
        if vertex.changes == 0 {
            &self.base_edges[vertex.first[side] as usize..vertex.first[side + 1] as usize]
        } else {
            &self.current(number).by_side[side]
        }
    }

    #[inline(never)]
    fn current(&self, number: u32) -> &Scanned {
        self.current[number as usize].get_or_init(|| {
            let mut scanned = Scanned::EMPTY;
            scanned.scan(&self.table, self.table.all()[number as usize], |_| ());
            scanned.into()
        })
    }

    /// Calls `see` with each corner that an end sees along a tangent, and the length of that line. It
    /// returns how much it read.
    #[inline]
    pub(crate) fn corners_seen_from(&self, end: Position, mut see: impl FnMut(u32, f64)) -> u64 {
        let Some(viewers) = self
            .viewers
            .as_ref()
            .filter(|_| self.changed.is_empty() && self.table.is_plain(end))
        else {
            return self
                .table
                .scan_from(end, |seen| {
                    if seen.sides != Sides::NONE {
                        see(seen.corner, seen.length());
                    }
                })
                .rows;
        };
        let length_to =
            |corner: usize| end.distance(self.vertices[corner].corner.cell.point().into());
        viewers.ports_of(end.cell()).fold(0, |count, port| {
            see(port as u32 / 2, length_to(port / 2));
            count + 1
        })
    }

    /// The landmarks, unless a way has opened that they do not know.
    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        (self.missing_walls == 0).then_some(&self.landmarks)
    }

    pub(crate) fn follow_walls(&mut self, map: &Map, rect: Rect) {
        let (grid, most) = (
            map.grid(),
            FEWEST_CHANGES_FOR_A_NEW_BASE.max(self.vertices.len() / CORNERS_PER_CHANGE),
        );
        let is_toggled = |&cell: &Point| {
            (grid.is_wall(cell) != self.base.is_wall(cell))
                != self.changed.contains(&Cell::new(cell).bits())
        };
        let toggled: Vec<Point> = rect.cells().filter(is_toggled).take(most + 1).collect();
        // Corners that are gone keep their numbers until then, so those count too.
        let gained = self.vertices.len() - self.base_corners;
        if (self.changed.len() + toggled.len()).max(gained / CORNERS_PER_CHANGE) > most {
            *self = Self::new(map, self.budget);
            return;
        }
        self.table.refresh(grid, rect);
        self.add_new_corners();
        for cell in toggled {
            self.toggle(cell);
        }
    }

    fn toggle(&mut self, cell: Point) {
        let bits = Cell::new(cell).bits();
        let differs = self.changed.insert(bits) || !self.changed.remove(&bits);
        if self.base.is_wall(cell) {
            self.missing_walls = if differs {
                self.missing_walls + 1
            } else {
                self.missing_walls - 1
            };
        }
        for (number, (vertex, extent)) in self.vertices.iter_mut().zip(&self.extents).enumerate() {
            if extent.contains(cell) {
                vertex.changes = if differs {
                    vertex.changes + 1
                } else {
                    vertex.changes - 1
                };
            } else if vertex.changes == 0 {
                continue;
            }
            vertex.corner = self.table.all()[number];
            let current = &mut self.current[number];
            if current
                .get()
                .is_some_and(|scanned| vertex.changes == 0 || scanned.extent.contains(cell))
            {
                current.take();
            }
        }
    }

    pub(crate) fn table_bytes(&self) -> usize {
        // The count must not depend on the size of a pointer.
        let current = self.current.iter().map(|slot| {
            16 + slot.get().map_or(0, |scanned| {
                56 + scanned.by_side.iter().map(bytes_of).sum::<usize>()
            })
        });
        self.table.memory_bytes()
            + bytes_of(&self.vertices)
            + self.base.area() / 8
            + bytes_of(&self.base_edges)
            + bytes_of(&self.extents)
            + current.sum::<usize>()
            + self.landmarks.memory_bytes()
            + self.viewers.as_ref().map_or(0, Viewers::memory_bytes)
    }
}
