use grid_core::{Cost, Error, Map, Point};

/// A path with both ends, stored as waypoints joined by straight or diagonal runs.
///
/// Only a [`Pathfinder`](crate::Pathfinder) writes one, so its cost always belongs to its cells.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Path(pub(crate) grid_core::Path);

impl Path {
    /// An empty path, to be filled by queries and reused between them.
    pub fn new() -> Self {
        Self::default()
    }

    /// The path that `write` writes, at what it costs on `map`.
    pub(crate) fn priced(
        map: &Map,
        write: impl FnOnce(&mut grid_core::Path),
    ) -> Result<Self, Error> {
        let mut path = grid_core::Path::new();
        write(&mut path);
        path.set_cost(map.tick().times(map.price(&path))?);
        Ok(Self(path))
    }

    /// What the path costs.
    #[inline]
    pub fn cost(&self) -> Cost {
        self.0.cost()
    }

    /// The start, each cell where the path turns, and the end.
    #[inline]
    pub fn waypoints(&self) -> &[Point] {
        self.0.waypoints()
    }

    /// Every cell from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        self.0.cells()
    }

    /// Empties the path and keeps its memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl std::fmt::Debug for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
