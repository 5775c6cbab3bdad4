use std::collections::BTreeMap;

use crate::{Error, Point};

/// What it costs to take a link, in the units that costs print in. No weight multiplies it.
///
/// A search rounds it to the map's [`Tick`](crate::Tick), which is a thousandth or finer unless
/// every weight is in the millions.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct LinkCost(f64);

/// It is never not-a-number.
impl Eq for LinkCost {}

impl LinkCost {
    /// Takes a number from 0 to 10¹⁵.
    ///
    /// # Errors
    ///
    /// If it is below 0 or too large.
    pub fn new(cost: f64) -> Result<Self, Error> {
        if (0.0..=1e15).contains(&cost) {
            Ok(Self(cost.abs()))
        } else {
            Err(Error::OutOfRange {
                what: "a link's cost",
                given: cost,
                allowed: "from 0 to 1e15",
            })
        }
    }

    /// The cost as a number.
    pub fn to_f64(self) -> f64 {
        self.0
    }
}

/// A way from one cell to any other, such as a portal or a stair. It leads one way, and is closed
/// while either end is a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where it begins.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// What it costs.
    pub cost: LinkCost,
}

/// The links of a map, in order of their ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    by_start: BTreeMap<(Point, Point), LinkCost>,
    /// The same, with the two cells of each key the other way round.
    by_end: BTreeMap<(Point, Point), LinkCost>,
}

impl Links {
    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_start.is_empty()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.by_start.len()
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = Link> + Clone {
        self.by_start
            .iter()
            .map(|(&(from, to), &cost)| Link { from, to, cost })
    }

    /// The cost of the link from one cell to another, if there is one.
    pub fn cost(&self, from: Point, to: Point) -> Option<LinkCost> {
        self.by_start.get(&(from, to)).copied()
    }

    /// Those that begin at `from`.
    pub fn leaving(&self, from: Point) -> impl Iterator<Item = Link> {
        others(&self.by_start, from).map(move |(to, cost)| Link { from, to, cost })
    }

    /// Those that end at `to`.
    pub fn arriving(&self, to: Point) -> impl Iterator<Item = Link> {
        others(&self.by_end, to).map(move |(from, cost)| Link { from, to, cost })
    }

    pub(crate) fn set(&mut self, from: Point, to: Point, cost: Option<LinkCost>) {
        for (links, key) in [
            (&mut self.by_start, (from, to)),
            (&mut self.by_end, (to, from)),
        ] {
            match cost {
                Some(cost) => links.insert(key, cost),
                None => links.remove(&key),
            };
        }
    }
}

fn others(
    links: &BTreeMap<(Point, Point), LinkCost>,
    cell: Point,
) -> impl Iterator<Item = (Point, LinkCost)> {
    let range = links.range((cell, (0, 0))..=(cell, (usize::MAX, usize::MAX)));
    range.map(|(&(_, other), &cost)| (other, cost))
}
