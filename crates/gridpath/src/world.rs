//! Several kinds of unit on one map.

use grid_core::prelude::*;
use grid_core::{
    Edit, Error, Fill, Grid, Hexagons, Legend, LinkCost, Point, Rect, Rules, Terrain, Value,
};

use crate::options::Options;
use crate::{Agent, Pathfinder, SolverChoice};

/// A kind of unit: what the map's values mean to it, and its size.
#[derive(Clone, Debug)]
#[must_use]
pub struct Profile {
    legend: Legend,
    options: Options,
}

impl Profile {
    /// A unit of one cell. Values that `legend` does not name are plain floor to it, but it must
    /// name any infinity or not-a-number.
    pub fn new(legend: Legend) -> Self {
        Self {
            legend,
            options: Options::default(),
        }
    }

    /// As [`Builder::agent_size`](crate::Builder::agent_size).
    pub fn agent_size(mut self, size: usize) -> Self {
        self.options.agent = Agent::square(size);
        self
    }

    /// As [`Builder::agent`](crate::Builder::agent).
    pub fn agent(mut self, agent: Agent) -> Self {
        self.options.agent = Ok(agent);
        self
    }

    /// As [`Builder::solver`](crate::Builder::solver).
    pub fn solver(mut self, solver: SolverChoice) -> Self {
        self.options.solver = solver;
        self
    }
}

/// Names a profile in the [`World`] that gave it out, and in that one's clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProfileId(usize);

/// A map of your own terrain values, with a finder for each [`Profile`]. One edit reaches them all.
///
/// ```
/// # use gridpath::*;
/// let mut world = World::from_fn(5, 1, Rules::FOUR, |_, _| '.')?;
/// let keeper = world.add(Profile::new(Legend::new().weight('+', 3.0)))?;
/// let sheep = world.add(Profile::new(Legend::new().wall('+')))?;
/// world.set((2, 0), '+')?; // a door
///
/// let cost = |id| world.finder(id).cost_in(&mut Workspace::new(), (0, 0), (4, 0));
/// assert_eq!((cost(keeper)?.map(Cost::to_f64), cost(sheep)?), (Some(6.0), None));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World<V> {
    bounds: Rect,
    rules: Rules,
    values: Vec<V>,
    /// An empty grid with the hexagons, barriers and links that all profiles share.
    layout: Grid,
    profiles: Vec<Member>,
    /// How many have been added. No id is used twice.
    added: usize,
}

#[derive(Clone, Debug)]
struct Member {
    id: ProfileId,
    legend: Legend,
    finder: Pathfinder,
}

impl<V: Copy + Into<Value>> World<V> {
    /// The world whose cell `(x, y)` holds `rows[y][x]`.
    ///
    /// # Errors
    ///
    /// If the rows differ in length, or the size is past the limits.
    pub fn new(rows: &[impl AsRef<[V]>], rules: Rules) -> Result<Self, Error> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        for (y, row) in rows.iter().enumerate() {
            Error::check_length(format_args!("row {y}"), row.as_ref().len(), width)?;
        }
        Self::from_fn(width, rows.len(), rules, |x, y| rows[y].as_ref()[x])
    }

    /// The world whose cells hold `value(x, y)`.
    ///
    /// # Errors
    ///
    /// If the size is past the limits.
    pub fn from_fn(
        width: usize,
        height: usize,
        rules: Rules,
        mut value: impl FnMut(usize, usize) -> V,
    ) -> Result<Self, Error> {
        let layout = Grid::new(width, height)?;
        let bounds = Rect::new((0, 0), width, height);
        let values = bounds.cells().map(|(x, y)| value(x, y)).collect();
        Ok(Self {
            bounds,
            rules,
            values,
            layout,
            profiles: Vec::new(),
            added: 0,
        })
    }

    /// The same world with hexagons for cells. It must have no profiles yet.
    ///
    /// # Errors
    ///
    /// If it has profiles, or its rules do not suit hexagons.
    ///
    /// ```
    /// # use gridpath::*;
    /// let world = World::from_fn(4, 4, Rules::default(), |_, _| '.')?;
    /// let mut world = world.with_hexagons(Hexagons::OddR)?;
    /// let scout = world.add(Profile::new(Legend::new().wall('#')))?;
    /// let cost = world.finder(scout).cost_in(&mut Workspace::new(), (0, 0), (1, 2))?;
    /// assert_eq!(cost.map(Cost::to_f64), Some(2.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_hexagons(mut self, layout: Hexagons) -> Result<Self, Error> {
        if !self.profiles.is_empty() {
            return Err(Error::Conflict {
                what: "hexagons",
                why: "must be chosen before a profile is added",
            });
        }
        self.layout.set_hexagons(layout)?;
        self.rules.check_grid(&self.layout)?;
        Ok(self)
    }

    /// Prepares a finder for one more kind of unit.
    ///
    /// # Errors
    ///
    /// If the legend does not fit the values, and those of [`Builder::build`](crate::Builder::build).
    pub fn add(&mut self, profile: Profile) -> Result<ProfileId, Error> {
        let (Profile { legend, options }, Rect { width, height, .. }) = (profile, self.bounds);
        let mut grid = legend.grid(width, height, |x, y| self.values[y * width + x])?;
        grid.copy_topology(&self.layout);
        let mut builder = Pathfinder::builder(grid, self.rules);
        builder.options = options;
        let (id, finder) = (ProfileId(self.added), builder.build()?);
        self.profiles.push(Member { id, legend, finder });
        self.added += 1;
        Ok(id)
    }

    /// Takes a profile out, so that it holds no memory and has no say in edits. It gives that
    /// profile's finder, if the world had it.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut world = World::from_fn(4, 4, Rules::FOUR, |_, _| '.')?;
    /// let ghost = world.add(Profile::new(Legend::new()))?;
    /// assert!(world.remove(ghost).is_some() && world.remove(ghost).is_none());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn remove(&mut self, profile: ProfileId) -> Option<Pathfinder> {
        self.place_of(profile)
            .map(|place| self.profiles.remove(place).finder)
    }

    /// The finder of a profile. Query it with a [`Workspace`](crate::Workspace).
    ///
    /// # Panics
    ///
    /// If the profile was removed, or this world never had one of that id.
    pub fn finder(&self, profile: ProfileId) -> &Pathfinder {
        &self.profiles[self.place_of(profile).expect("the world has this profile")].finder
    }

    fn place_of(&self, profile: ProfileId) -> Option<usize> {
        self.profiles
            .binary_search_by_key(&profile.0, |member| member.id.0)
            .ok()
    }

    /// The rectangle of all cells.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The value of `cell`, if that is on the map.
    pub fn get(&self, cell: Point) -> Option<V> {
        self.bounds
            .contains(cell)
            .then(|| self.values[self.bounds.index(cell)])
    }

    /// Sets the value of `cell`.
    ///
    /// # Errors
    ///
    /// Those of [`Pathfinder::apply`], for any profile. Nothing has then changed, for any.
    pub fn set(&mut self, cell: Point, value: V) -> Result<(), Error> {
        self.set_rect(cell.into(), value)
    }

    /// Sets the value of every cell of `rect`.
    ///
    /// # Errors
    ///
    /// Those of [`Pathfinder::apply`], for any profile. Nothing has then changed, for any.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut world = World::from_fn(4, 4, Rules::FOUR, |_, _| '.')?;
    /// world.set_rect(Rect::new((1, 1), 2, 2), '#')?;
    /// assert_eq!((world.get((2, 2)), world.get((3, 3))), (Some('#'), Some('.')));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_rect(&mut self, rect: Rect, value: V) -> Result<(), Error> {
        rect.check_within(self.bounds.width, self.bounds.height)?;
        let label = value.into();
        self.edit_profiles(|legend| {
            let terrain = legend.terrain(&label)?.unwrap_or(Terrain::PLAIN);
            let walls = Edit::Walls(rect, Fill::All(terrain == Terrain::Wall));
            let weights = Edit::Weights(rect, Fill::All(terrain.weight()));
            // A weight that changes under a wall costs a solver no repair.
            Ok(if terrain == Terrain::Wall {
                [walls, weights]
            } else {
                [weights, walls]
            })
        })?;
        for cell in rect.cells() {
            self.values[self.bounds.index(cell)] = value;
        }
        Ok(())
    }

    /// [`Pathfinder::set_barrier`] for every profile.
    ///
    /// # Errors
    ///
    /// Those of [`Pathfinder::apply`], for any profile. Nothing has then changed, for any.
    pub fn set_barrier(&mut self, from: Point, to: Point, is_barred: bool) -> Result<(), Error> {
        self.edit_layout(&Edit::Barrier(from, to, is_barred))
    }

    /// [`Pathfinder::set_link`] for every profile.
    ///
    /// # Errors
    ///
    /// Those of [`Pathfinder::apply`], for any profile. Nothing has then changed, for any.
    pub fn set_link(&mut self, from: Point, to: Point, cost: Option<f64>) -> Result<(), Error> {
        self.edit_layout(&Edit::Link(from, to, cost.map(LinkCost::new).transpose()?))
    }

    fn edit_layout(&mut self, edit: &Edit) -> Result<(), Error> {
        edit.check(&self.layout)?;
        self.edit_profiles(|_| Ok([edit.clone()]))?;
        edit.apply(&mut self.layout)
    }

    /// Makes the `edits` of each profile, which depend on its legend, or on an error none at all.
    fn edit_profiles<const N: usize>(
        &mut self,
        edits: impl Fn(&Legend) -> Result<[Edit; N], Error>,
    ) -> Result<(), Error> {
        let mut undos = Vec::new();
        let mut profiles = self.profiles.iter_mut().enumerate();
        let made = profiles.try_for_each(|(profile, Member { legend, finder, .. })| {
            for edit in edits(legend)? {
                if let Some(undo) = edit.undoing(finder.grid())? {
                    finder.apply(&edit)?;
                    undos.push((profile, undo));
                }
            }
            Ok(())
        });
        if made.is_err() {
            for (profile, undo) in undos.into_iter().rev() {
                self.profiles[profile].finder.apply(&undo)?;
            }
        }
        made
    }
}
