//! The one place that says how a cell can be left or entered, under everything that bears on it.

use crate::prelude::*;
use crate::walking::direction::Direction;

use crate::walking::path::Stride;
use crate::{Blocked, Link, Map, Path, Point};

/// Which way the paths of a search run. With weights it matters, since a step pays for the cell
/// that it enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Away from the cells that the search begins at.
    Outward,
    /// Toward them.
    Inward,
}

impl Flow {
    /// The other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Outward => Self::Inward,
            Self::Inward => Self::Outward,
        }
    }
}

/// A step or a link, as seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Its other end.
    pub other: Point,
    /// The direction in which that lies, or [`Direction::None`] for a link.
    pub direction: Direction,
    /// What it costs, up to [`TOO_DEAR`](crate::TOO_DEAR).
    pub ticks: u64,
}

/// A map as one query sees it, with any blocked positions as walls.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    /// The map.
    pub map: &'a Map,
    /// What is blocked on it.
    pub blocked: Option<Blocked<'a>>,
}

impl<'a> From<&'a Map> for Passage<'a> {
    fn from(map: &'a Map) -> Self {
        Self { map, blocked: None }
    }
}

impl<'a> Passage<'a> {
    /// Whether `cell` is a wall, blocked or off the map.
    #[inline]
    pub fn is_wall(&self, cell: Point) -> bool {
        self.map.grid().is_wall(cell) || self.blocked.is_some_and(|blocked| blocked.contains(cell))
    }

    /// The neighbour mask (see [`crate::walking::moves`]) of `cell`, which must be on the map.
    #[inline(always)]
    pub fn neighbours(&self, cell: Point) -> u8 {
        let floor = self.map.neighbours()[self.map.grid().index(cell)];
        match &self.blocked {
            Some(blocked) => floor & !blocked.around(cell),
            None => floor,
        }
    }

    /// The set of directions in which a step from `cell` is legal. A wall has none.
    #[inline]
    pub fn steps_from(&self, cell: Point) -> u8 {
        if self.is_wall(cell) {
            0
        } else {
            self.steps_out_of(cell)
        }
    }

    #[inline(always)]
    fn steps_out_of(&self, floor: Point) -> u8 {
        let grid = self.map.grid();
        match self.blocked.map_or(0, |blocked| blocked.around(floor)) {
            0 => self.map.steps_at(grid.index(floor)),
            blocked => {
                let open = self.map.neighbours()[grid.index(floor)] & !blocked;
                grid.topology().legal_steps(self.map.rules(), floor, open)
            }
        }
    }

    /// The set of directions in which a legal step leads from the floor cell `cell`, or into it if
    /// `flow` is inward.
    #[inline(always)]
    pub(crate) fn directions(&self, cell: Point, flow: Flow) -> u8 {
        if flow == Flow::Outward || self.map.grid().topology().barrier_count() == 0 {
            return self.steps_out_of(cell);
        }
        Direction::each(self.neighbours(cell))
            .filter(|back| self.steps_out_of(back.step_from(cell)) & back.opposite().bit() != 0)
            .fold(0, |set, back| set | back.bit())
    }

    /// What the step in one of those directions costs.
    #[inline(always)]
    pub(crate) fn toll(&self, cell: Point, direction: Direction, flow: Flow) -> u64 {
        match flow {
            Flow::Outward => self.map.toll(cell, direction),
            Flow::Inward => self
                .map
                .toll(direction.step_from(cell), direction.opposite()),
        }
    }

    /// Those steps, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub fn steps(self, cell: Point, flow: Flow) -> impl Iterator<Item = Edge> + use<'a> {
        Direction::each(self.directions(cell, flow)).map(move |direction| Edge {
            other: direction.step_from(cell),
            direction,
            ticks: self.toll(cell, direction, flow),
        })
    }

    /// Likewise the open links, in order of their other ends.
    #[inline(always)]
    pub fn links(self, cell: Point, flow: Flow) -> impl Iterator<Item = Edge> + use<'a> {
        let is_end = self
            .map
            .step_table()
            .is_link_end(self.map.grid().index(cell));
        let links = if is_end {
            self.links_of_end(cell, flow)
        } else {
            Vec::new()
        };
        links.into_iter()
    }

    #[inline(never)]
    fn links_of_end(self, cell: Point, flow: Flow) -> Vec<Edge> {
        let links = self.map.grid().topology().links();
        let edge = |other: Point, link: Link| {
            let ticks = self.map.link_ticks(link.cost);
            (!self.is_wall(other)).then_some(Edge {
                other,
                direction: Direction::None,
                ticks,
            })
        };
        match flow {
            Flow::Outward => links
                .leaving(cell)
                .filter_map(|link| edge(link.to, link))
                .collect(),
            Flow::Inward => links
                .arriving(cell)
                .filter_map(|link| edge(link.from, link))
                .collect(),
        }
    }

    /// The [`steps`](Self::steps), and then the [`links`](Self::links).
    #[inline(always)]
    pub fn edges(self, cell: Point, flow: Flow) -> impl Iterator<Item = Edge> + use<'a> {
        self.steps(cell, flow).chain(self.links(cell, flow))
    }

    /// Whether the cheapest single way from one floor cell to another is a link.
    pub fn is_jump(self, from: Point, to: Point) -> bool {
        let edges = self
            .edges(from, Flow::Outward)
            .filter(|edge| edge.other == to);
        edges
            .min_by_key(|edge| edge.ticks)
            .is_some_and(|edge| edge.direction == Direction::None)
    }

    /// The strides of `path` that are not legal.
    pub fn illegal_strides(self, path: &Path) -> impl Iterator<Item = Stride> {
        path.strides().filter(move |&Stride { from, to, is_jump }| {
            if is_jump {
                let links = self.map.grid().topology().links();
                self.is_wall(from) || self.is_wall(to) || links.cost(from, to).is_none()
            } else {
                self.steps_from(from) & Direction::between(from, to).bit() == 0
            }
        })
    }
}

impl Map {
    /// Each legal step and open link from a floor cell, with its cost in ticks.
    pub fn strides_from(&self, from: Point) -> impl Iterator<Item = (Stride, u64)> {
        Passage::from(self)
            .edges(from, Flow::Outward)
            .map(move |edge| {
                (
                    Stride {
                        from,
                        to: edge.other,
                        is_jump: edge.direction == Direction::None,
                    },
                    edge.ticks,
                )
            })
    }
}
