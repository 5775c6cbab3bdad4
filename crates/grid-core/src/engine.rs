use std::fmt;
use std::sync::Arc;

use crate::search::Flow;
use crate::{
    Abilities, AnySolver, Cost, Edit, Error, Map, Observer, Path, Point, Request, Role, Trace,
};
use crate::{Field, Unsupported, Workspace};

/// A map and the solver prepared for it, behind the checks that all solvers share.
///
/// The map can only be edited through the engine, so the solver's tables are never stale. Clones
/// share those tables until one is edited.
#[derive(Clone)]
pub struct Engine {
    map: Map,
    name: String,
    solver: Arc<dyn AnySolver>,
}

impl Engine {
    /// Takes a `solver` that was prepared for `map`.
    pub fn new(map: Map, name: impl Into<String>, solver: Box<dyn AnySolver>) -> Self {
        Self {
            map,
            name: name.into(),
            solver: solver.into(),
        }
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The name of the solver that answers.
    pub fn name(&self) -> &str {
        self.solver.chosen().unwrap_or(&self.name)
    }

    /// What that solver serves.
    pub fn abilities(&self) -> Abilities {
        self.solver.abilities()
    }

    /// The solver's saved form, if it has one.
    pub fn saved_form(&self) -> Option<Vec<u8>> {
        self.solver.saved_form(&self.map)
    }

    /// The bytes in the map's and the solver's tables, without the grid.
    pub fn memory_bytes(&self) -> usize {
        self.map.memory_bytes() + self.solver.table_bytes()
    }

    /// Writes a shortest path into `path` and returns true, or empties `path` and returns false.
    #[inline]
    pub fn find(
        &self,
        workspace: &mut Workspace,
        (start, goal): (Point, Point),
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Result<bool, Error> {
        Ok(self
            .answer(workspace, &Request::new(start, &[goal]), path, trace)?
            .is_some())
    }

    /// [`find`](Self::find) for any request. If it has several goals, they must be floor cells that
    /// the start can reach.
    ///
    /// # Panics
    ///
    /// If the solver's [`abilities`](Self::abilities) do not allow the request.
    pub fn find_for(
        &self,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Result<bool, Error> {
        let abilities = self.abilities();
        assert!(abilities.goals.allow(request.goals));
        assert!(abilities.avoids_blockers || request.blocked.is_none());
        Ok(self.answer(workspace, request, path, trace)?.is_some())
    }

    /// The cost of a shortest path.
    pub fn cost(
        &self,
        workspace: &mut Workspace,
        (start, goal): (Point, Point),
    ) -> Result<Option<Cost>, Error> {
        let mut path = std::mem::take(&mut workspace.spare_path);
        let cost = self.answer(
            workspace,
            &Request {
                needs_path: false,
                ..Request::new(start, &[goal])
            },
            &mut path,
            None,
        );
        workspace.spare_path = path;
        cost
    }

    /// [`cost`](Self::cost) from `start` to each of `goals`.
    pub fn costs(
        &self,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Point],
    ) -> Result<Vec<Option<Cost>>, Error> {
        let map = &self.map;
        map.region_of(Role::Start, start)?;
        goals
            .iter()
            .try_for_each(|&goal| map.grid().check_floor(Role::Goal, goal))?;
        let are_reachable: Vec<bool> = map.with_reach(start, |region| {
            goals.iter().map(|&goal| region.contains(goal)).collect()
        });
        let reachable: Vec<Point> = goals
            .iter()
            .zip(&are_reachable)
            .filter_map(|(&goal, is_reachable)| is_reachable.then_some(goal))
            .collect();
        let Some(ticks) = self
            .solver
            .measure_each_in(map, workspace, start, &reachable)
        else {
            return goals
                .iter()
                .map(|&goal| self.cost(workspace, (start, goal)))
                .collect();
        };
        let mut costs = ticks.into_iter().map(|ticks| map.tick().times(ticks));
        are_reachable
            .into_iter()
            .map(|is_reachable| is_reachable.then(|| costs.next()).flatten().transpose())
            .collect()
    }

    /// The solver's [`field`](crate::Solver::field), if it has a quicker way than single steps.
    pub fn field(&self, workspace: &mut Workspace, sources: &[Point], flow: Flow) -> Option<Field> {
        self.solver.field_in(&self.map, workspace, sources, flow)
    }

    #[inline(always)]
    fn answer(
        &self,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        mut trace: Option<&mut Trace>,
    ) -> Result<Option<Cost>, Error> {
        let (map, start, first_goal) = (&self.map, request.start, request.goals[0]);
        path.clear();
        let is_same_region =
            map.region_of(Role::Start, start)? == map.region_of(Role::Goal, first_goal)?;
        if !(is_same_region && map.is_plain() || map.may_reach(start, first_goal)) {
            return Ok(None);
        }
        let ticks = if request.goals.contains(&start) {
            path.push(start);
            Some(0)
        } else {
            self.solver
                .answer_in(map, workspace, request, path, trace.as_deref_mut())
        };
        let Some(ticks) = ticks else {
            path.clear();
            if trace.is_some_and(Observer::gives_up) {
                return Err(Error::Abandoned);
            }
            // Learning what the start can reach makes the next such query immediate.
            map.with_reach(start, |_| ());
            return Ok(None);
        };
        let cost = map.tick().times(ticks).inspect_err(|_| path.clear())?;
        path.set_cost(cost);
        Ok(Some(cost))
    }

    /// Makes an edit, and has the solver follow it. On an error nothing has changed.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        let Some(undo) = edit.undoing(self.map.grid())? else {
            return Ok(());
        };
        self.map.apply(edit);
        let followed = self.map.grid().check_weights().and_then(|()| {
            self.follow(edit).map_err(|reason| Error::Unsupported {
                solver: self.name.clone(),
                reason,
            })
        });
        if followed.is_err() {
            self.map.apply(&undo);
        }
        followed
    }

    fn follow(&mut self, edit: &Edit) -> Result<(), Unsupported> {
        let abilities = self.abilities();
        if !abilities.follows_edits {
            return Err("its index cannot follow an edit".into());
        }
        abilities.check(&self.map)?;
        match Arc::get_mut(&mut self.solver) {
            Some(solver) => solver.follow_edit(&self.map, edit)?,
            None => self.solver = self.solver.for_map(&self.map)?.into(),
        }
        Ok(())
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.map.grid();
        write!(
            f,
            "{} on {}x{}, {}",
            self.name(),
            grid.width(),
            grid.height(),
            self.map.rules()
        )
    }
}
