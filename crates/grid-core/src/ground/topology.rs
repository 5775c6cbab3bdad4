//! Which steps a cell has, apart from walls: hexagons, barriers and links.

use crate::prelude::*;
use crate::walking::direction::Direction;
use crate::walking::moves::Movement;
use crate::{Corners, Error, Hexagons, LinkCost, Links, Point, Rect, Role, Rules};

/// How the cells of a grid are joined. A *plain* one is square, with no barrier and no link.
///
/// ```
/// # use grid_core::prelude::*;
/// let mut grid = grid_core::Grid::new(9, 9)?;
/// grid.set_barrier((3, 4), (3, 3), true)?; // a ledge that cannot be climbed
/// grid.set_link((0, 0), (8, 8), Some(2.5))?; // a portal
/// assert!(grid.topology().has_barrier((3, 4), (3, 3)) && grid.topology().links().len() == 1);
/// # Ok::<(), grid_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topology {
    bounds: Rect,
    hexagons: Option<Hexagons>,
    /// For each cell, the directions in which it may not be left. It is empty without barriers.
    barred: Vec<u8>,
    barrier_count: usize,
    links: Links,
}

impl Topology {
    pub(crate) fn plain(width: usize, height: usize) -> Self {
        Self {
            bounds: Rect::new((0, 0), width, height),
            hexagons: None,
            barred: Vec::new(),
            barrier_count: 0,
            links: Links::default(),
        }
    }

    /// Whether it is square, with no barrier and no link.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.hexagons.is_none() && self.barrier_count == 0 && self.links.is_empty()
    }

    /// The names of what it has, among `hexagons`, `barriers` and `links`.
    pub fn features(&self) -> Vec<&'static str> {
        let features = [
            self.hexagons.map(|_| "hexagons"),
            (self.barrier_count > 0).then_some("barriers"),
            (!self.links.is_empty()).then_some("links"),
        ];
        features.into_iter().flatten().collect()
    }

    /// The layout, if the cells are hexagons.
    #[inline]
    pub fn hexagons(&self) -> Option<Hexagons> {
        self.hexagons
    }

    /// The links.
    #[inline]
    pub fn links(&self) -> &Links {
        &self.links
    }

    /// The number of barriers. A thin wall is two.
    pub fn barrier_count(&self) -> usize {
        self.barrier_count
    }

    /// Whether a barrier forbids the step from one cell to another.
    #[inline]
    pub fn has_barrier(&self, from: Point, to: Point) -> bool {
        self.barrier_count > 0 && self.barred_from(from) & Direction::between(from, to).bit() != 0
    }

    /// The steps that barriers forbid, row by row.
    pub fn barriers(&self) -> impl Iterator<Item = (Point, Point)> {
        self.barriers_in(self.bounds)
    }

    /// Those that begin in `rect`.
    pub fn barriers_in(&self, rect: Rect) -> impl Iterator<Item = (Point, Point)> {
        let rect = if self.barrier_count == 0 {
            Rect::default()
        } else {
            rect
        };
        // Barriers are few, and a row's bytes can be passed over all at once.
        let has_any = move |&y: &usize| {
            let row = &self.barred[self.bounds.index((rect.x, y))..][..rect.width];
            row.iter().fold(0, |any, steps| any | steps) != 0
        };
        let cells = rect
            .rows()
            .filter(has_any)
            .flat_map(move |y| rect.columns().map(move |x| (x, y)));
        cells.flat_map(|from| {
            Direction::each(self.barred_from(from)).map(move |step| (from, step.step_from(from)))
        })
    }

    /// Whether some step or link may lead only one way.
    #[inline]
    pub(crate) fn has_one_ways(&self) -> bool {
        self.barrier_count > 0 || !self.links.is_empty()
    }

    /// Refuses rules that mean nothing for these cells.
    pub fn check_rules(&self, rules: Rules) -> Result<(), Error> {
        if self.hexagons.is_some() && rules != Rules::default() {
            return Err(Error::Conflict {
                what: "hexagons",
                why: "have 6 moves of length 1, so leave the moves, corners and costs unset",
            });
        }
        Ok(())
    }

    /// Refuses `what` if the cells are hexagons.
    pub fn check_square(&self, what: &'static str) -> Result<(), Error> {
        match self.hexagons {
            Some(_) => Err(Error::Conflict {
                what,
                why: "has no meaning on hexagons",
            }),
            None => Ok(()),
        }
    }

    /// The set of legal steps from `cell`, whose neighbour mask (see [`crate::walking::moves`]) is `floor`.
    #[inline]
    pub(crate) fn legal_steps(&self, rules: Rules, cell: Point, floor: u8) -> u8 {
        let open = floor & !self.barred_from(cell);
        if let Some(layout) = self.hexagons {
            return open & layout.directions(cell);
        }
        let steps = Movement::of(rules, false).legal(floor);
        if self.barrier_count == 0 {
            return steps;
        }
        let is_legal = |step: &Direction| {
            if step.is_diagonal() {
                let is_floor = |side: Direction| floor & side.bit() != 0;
                self.allows_diagonal(rules.corners, cell, *step, is_floor)
            } else {
                open & step.bit() != 0
            }
        };
        Direction::each(steps)
            .filter(is_legal)
            .fold(0, |set, step| set | step.bit())
    }

    /// Whether barriers have a part in forbidding the step from `cell` in `direction`. `is_floor`
    /// tells of the cells beside a diagonal.
    pub fn bars(
        &self,
        corners: Corners,
        cell: Point,
        direction: Direction,
        is_floor: impl Fn(Direction) -> bool,
    ) -> bool {
        if self.hexagons.is_some() || !direction.is_diagonal() {
            return self.barred_from(cell) & direction.bit() != 0;
        }
        let is_near_a_barrier = !self.allows_diagonal(Corners::Never, cell, direction, |_| true);
        is_near_a_barrier && !self.allows_diagonal(corners, cell, direction, is_floor)
    }

    /// Whether enough of the two ways round a `diagonal` step are open. `is_floor` tells of the
    /// cells beside it.
    #[inline]
    pub fn allows_diagonal(
        &self,
        corners: Corners,
        cell: Point,
        diagonal: Direction,
        is_floor: impl Fn(Direction) -> bool,
    ) -> bool {
        let (dx, dy) = diagonal.delta();
        let (across, down) = (Direction::toward(dx, 0), Direction::toward(0, dy));
        let is_open = |first: Direction, second: Direction| {
            (corners == Corners::Always || is_floor(first))
                && self.barred_from(cell) & first.bit() == 0
                && self.barred_from(first.step_from(cell)) & second.bit() == 0
        };
        match corners {
            Corners::Never => is_open(across, down) && is_open(down, across),
            Corners::OneWall | Corners::Always => is_open(across, down) || is_open(down, across),
        }
    }

    #[inline]
    fn barred_from(&self, cell: Point) -> u8 {
        if self.barrier_count > 0 && self.bounds.contains(cell) {
            self.barred[self.bounds.index(cell)]
        } else {
            0
        }
    }

    fn check_ends(&self, role: Role, ends: [Point; 2]) -> Result<(), Error> {
        let Rect { width, height, .. } = self.bounds;
        match ends.into_iter().find(|&cell| !self.bounds.contains(cell)) {
            Some(cell) => Err(Error::Outside {
                role,
                cell,
                width,
                height,
            }),
            None => Ok(()),
        }
    }

    #[cold]
    pub(crate) fn check_barrier(&self, from: Point, to: Point) -> Result<(), Error> {
        self.check_ends(Role::BarrierEnd, [from, to])?;
        check_neighbours(self.hexagons, from, to)
    }

    #[cold]
    pub(crate) fn check_link(&self, from: Point, to: Point) -> Result<(), Error> {
        self.check_ends(Role::LinkEnd, [from, to])?;
        if from == to {
            return Err(Error::LinkToItself(from));
        }
        Ok(())
    }

    pub(crate) fn set_hexagons(&mut self, hexagons: Option<Hexagons>) -> Result<(), Error> {
        self.barriers()
            .try_for_each(|(from, to)| check_neighbours(hexagons, from, to))?;
        self.hexagons = hexagons;
        Ok(())
    }

    /// The ends must have passed [`check_barrier`](Self::check_barrier).
    #[cold]
    pub(crate) fn write_barrier(&mut self, from: Point, to: Point, is_barred: bool) {
        if self.has_barrier(from, to) == is_barred {
            return;
        }
        self.barred.resize(self.bounds.area(), 0);
        self.barred[self.bounds.index(from)] ^= Direction::between(from, to).bit();
        if is_barred {
            self.barrier_count += 1;
        } else {
            self.barrier_count -= 1;
        }
        if self.barrier_count == 0 {
            self.barred = Vec::new();
        }
    }

    #[cold]
    pub(crate) fn write_link(&mut self, from: Point, to: Point, cost: Option<LinkCost>) {
        self.links.set(from, to, cost);
    }

    /// What a grid's fingerprint takes from it: nothing if it is plain.
    pub(crate) fn fingerprint_bytes(&self) -> Vec<u8> {
        let mut bytes = self
            .hexagons
            .map(|layout| layout.to_string().into_bytes())
            .unwrap_or_default();
        bytes.extend(&self.barred);
        for link in self.links.iter() {
            let ends = [link.from.0, link.from.1, link.to.0, link.to.1];
            bytes.extend(
                ends.into_iter()
                    .flat_map(|number| (number as u32).to_le_bytes()),
            );
            bytes.extend(link.cost.to_f64().to_le_bytes());
        }
        bytes
    }
}

fn check_neighbours(hexagons: Option<Hexagons>, from: Point, to: Point) -> Result<(), Error> {
    let steps = match hexagons {
        Some(layout) => layout.distance(from, to),
        None => (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u64,
    };
    if steps == 1 {
        return Ok(());
    }
    Err(Error::NotNeighbours { from, to })
}
