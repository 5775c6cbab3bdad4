//! The one place that says how a cell can be left or entered, under everything that bears on it.

use crate::direction::Direction;
use crate::moves::Movement;
use crate::path::Stride;
use crate::{Blocked, Cost, Link, Map, Path, Point};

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
    /// What it costs. Any that is too dear to hold is just above [`Cost::MAX_TICKS`].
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

    /// The neighbour mask (see [`crate::moves`]) of `cell`, which must be on the map.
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
        let (grid, rules) = (self.map.grid(), self.map.rules());
        if self.is_wall(cell) {
            0
        } else if self.map.is_plain() {
            Movement::of(rules, false).legal(self.neighbours(cell))
        } else if self
            .blocked
            .is_some_and(|blocked| blocked.around(cell) != 0)
        {
            grid.topology()
                .legal_steps(rules, cell, self.neighbours(cell))
        } else {
            self.map.step_table().steps[grid.index(cell)]
        }
    }

    /// The set of directions from which a step into the floor cell `cell` is legal.
    #[inline]
    fn steps_into(&self, cell: Point) -> u8 {
        if self.map.grid().topology().barrier_count() == 0 {
            return self.steps_from(cell);
        }
        Direction::each(self.neighbours(cell))
            .filter(|back| self.steps_from(back.step_from(cell)) & back.opposite().bit() != 0)
            .fold(0, |set, back| set | back.bit())
    }

    /// The legal steps from the floor cell `cell`, or into it if `flow` is inward, in the order of
    /// [`Direction::ALL`].
    #[inline(always)]
    pub fn steps(self, cell: Point, flow: Flow) -> impl Iterator<Item = Edge> + use<'a> {
        let (grid, metric) = (self.map.grid(), self.map.metric());
        let directions = match flow {
            Flow::Outward => self.steps_from(cell),
            Flow::Inward => self.steps_into(cell),
        };
        Direction::each(directions).map(move |direction| {
            let other = direction.step_from(cell);
            let weight = grid.weight_units(if flow == Flow::Outward { other } else { cell });
            let ticks = metric
                .step(direction)
                .saturating_mul(weight)
                .min(Cost::MAX_TICKS + 1);
            Edge {
                other,
                direction,
                ticks,
            }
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
