use grid_core::{Cost, Error, Map, Point, Stride};

/// A path with both ends, stored as waypoints joined by straight or diagonal runs, or by links.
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

    /// The start, each cell where the path turns or a link begins or ends, and the end.
    ///
    /// On hexagons the runs are straight in `x` and `y`, and not on the screen. Walk the
    /// [`cells`](Self::cells) there.
    #[inline]
    pub fn waypoints(&self) -> &[Point] {
        self.0.waypoints()
    }

    /// Where it takes a link: each `i` for which a link leads from waypoint `i` to the next.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(99, 1)?, Rules::FOUR)?;
    /// finder.set_link((2, 0), (90, 0), Some(0.5))?;
    /// let path = finder.find((0, 0), (98, 0))?.expect("the map is empty");
    /// assert_eq!(path.waypoints(), [(0, 0), (2, 0), (90, 0), (98, 0)]);
    /// assert_eq!((path.jumps(), path.cost().to_f64()), (&[1][..], 10.5));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn jumps(&self) -> &[usize] {
        self.0.jumps()
    }

    /// Every step and link from the start to the end.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// finder.set_link((0, 0), (7, 6), Some(1.0))?;
    /// let mut path = finder.find((0, 0), (7, 7))?.unwrap();
    /// assert!(path.strides().map(|stride| stride.is_jump).eq([true, false]));
    /// path.clear();
    /// assert_eq!(path.strides().count(), 0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn strides(&self) -> impl Iterator<Item = Stride> + Clone {
        self.0.strides()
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
