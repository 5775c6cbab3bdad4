use grid_core::prelude::*;
use grid_core::{Cost, Error, Map, Point, Stride};

/// A path with both ends, stored as waypoints joined by straight or diagonal runs, or by links.
/// Once it is [smoothed](crate::Pathfinder::smooth), they are joined by lines at any angle.
///
/// Only a [`Pathfinder`](crate::Pathfinder) writes one, so its cost always belongs to its waypoints.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// The way by single steps.
    walk: grid_core::Path,
    /// The lines that take its place, if it is smoothed.
    lines: Option<Box<grid_core::Path>>,
}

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
        Ok(Self::of_walk(path))
    }

    pub(crate) fn of_walk(walk: grid_core::Path) -> Self {
        Self { walk, lines: None }
    }

    pub(crate) fn walk(&self) -> &grid_core::Path {
        &self.walk
    }

    /// For a solver to write in.
    #[inline]
    pub(crate) fn walk_mut(&mut self) -> &mut grid_core::Path {
        self.lines = None;
        &mut self.walk
    }

    pub(crate) fn with_lines(self, lines: grid_core::Path) -> Self {
        Self {
            lines: Some(lines.into()),
            ..self
        }
    }

    pub(crate) fn is_smoothed(&self) -> bool {
        self.lines.is_some()
    }

    /// What a unit follows.
    #[inline]
    pub(crate) fn followed(&self) -> &grid_core::Path {
        self.lines.as_deref().unwrap_or(&self.walk)
    }

    /// What the path costs.
    #[inline]
    pub fn cost(&self) -> Cost {
        self.followed().cost()
    }

    /// The start, each cell where the path turns or a link begins or ends, and the end.
    ///
    /// On hexagons the runs are straight in `x` and `y`, and not on the screen. Walk the
    /// [`cells`](Self::cells) there.
    #[inline]
    pub fn waypoints(&self) -> &[Point] {
        self.followed().waypoints()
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
        self.followed().jumps()
    }

    /// Every step and link between its [`cells`](Self::cells).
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
        self.walk.strides()
    }

    /// Every cell from the start to the end. Smoothing leaves these as they were.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        self.walk.cells()
    }

    /// Empties the path and keeps its memory.
    pub fn clear(&mut self) {
        self.walk_mut().clear();
    }
}

impl std::fmt::Debug for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.followed().fmt(f)
    }
}
