use grid_core::any_angle::{Position, Spot, walk_along};
use grid_core::prelude::*;
use grid_core::{Cost, Error, Map, Point, Stride};

/// A path with both ends, stored as waypoints joined by straight or diagonal runs, or by links.
/// Under [`Rules::ANY`](crate::Rules::ANY), or once it is [smoothed](crate::Pathfinder::smooth), they are
/// joined by lines at any angle.
///
/// Only a [`Pathfinder`](crate::Pathfinder) writes one, so its cost always belongs to its waypoints.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// The way by single steps.
    walk: grid_core::Path,
    /// The lines that take its place, or none.
    lines: grid_core::Path,
    /// The two ends, if either lies between the cells.
    ends: Option<[Position; 2]>,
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
        Self {
            walk,
            ..Self::default()
        }
    }

    pub(crate) fn walk(&self) -> &grid_core::Path {
        &self.walk
    }

    /// For a solver to write in.
    #[inline]
    pub(crate) fn walk_mut(&mut self) -> &mut grid_core::Path {
        self.lines.clear();
        self.ends = None;
        &mut self.walk
    }

    /// For a solver to write lines in. [`finish_lines`](Self::finish_lines) must follow.
    pub(crate) fn lines_mut(&mut self) -> &mut grid_core::Path {
        self.clear();
        &mut self.lines
    }

    /// Gives the lines their true ends, and works out the cells along them.
    pub(crate) fn finish_lines(&mut self, map: &Map, [start, goal]: [Spot; 2]) {
        let ends = [start.position, goal.position];
        self.lines
            .set_ends(start.position.cell(), goal.position.cell());
        self.ends = (!ends.iter().all(|end| end.is_whole())).then_some(ends);
        let positions: Vec<Position> = self.exact_positions().collect();
        let is_wall = |cell| map.grid().is_wall(cell);
        walk_along(
            map.rules().moves,
            (start.cell, goal.cell),
            &positions,
            is_wall,
            |cell| self.walk.push(cell),
        );
    }

    pub(crate) fn exact_positions(&self) -> impl DoubleEndedIterator<Item = Position> + Clone {
        let waypoints = self.waypoints();
        waypoints
            .iter()
            .enumerate()
            .map(move |(place, &cell)| match self.ends {
                Some([start, _]) if place == 0 => start,
                Some([_, goal]) if place + 1 == waypoints.len() => goal,
                _ => cell.into(),
            })
    }

    pub(crate) fn with_lines(self, lines: grid_core::Path) -> Self {
        Self { lines, ..self }
    }

    pub(crate) fn is_smoothed(&self) -> bool {
        !self.lines.waypoints().is_empty()
    }

    /// What a unit follows.
    #[inline]
    pub(crate) fn followed(&self) -> &grid_core::Path {
        if self.is_smoothed() {
            &self.lines
        } else {
            &self.walk
        }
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

    /// The [`waypoints`](Self::waypoints), with the fractions of an end that lies between the cells.
    /// There such an end is rounded down.
    pub fn positions(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        self.exact_positions().map(Position::to_f64)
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

    /// Every cell from the start to the end. Smoothing leaves these as they were. At any angle they
    /// are floor cells that the lines cross or touch, as a walk of 8 moves.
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
