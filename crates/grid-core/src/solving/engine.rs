use std::fmt;
use std::sync::Arc;

use crate::prelude::*;
use crate::solving::backend::{Backend, Prepared, Progress, Request, SolverInfo};
use crate::walking::passage::Flow;
use crate::{
    Cost, Edit, Error, Field, Map, Observer, Path, Point, Purpose, Role, Setup, Trace, Unsupported,
    Workspace,
};

/// A solver with its options: all that an [`Engine`] is prepared from, but for the map.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What the user calls it, with any variant.
    pub name: String,
    /// What it declares.
    pub info: SolverInfo,
    /// Its options.
    pub setup: Setup,
}

impl From<SolverInfo> for Choice {
    fn from(info: SolverInfo) -> Self {
        Self {
            name: info.name.to_owned(),
            info,
            setup: Setup::default(),
        }
    }
}

impl Choice {
    /// Whether its paths are the shortest under `rules`.
    pub fn is_exact(&self, rules: crate::Rules) -> bool {
        (self.info.is_exact)(self.setup.variant, rules)
    }

    /// Prepares it for `map`.
    pub fn prepare(&self, map: Map) -> Result<Engine, Error> {
        self.prepare_with(map, &mut |_, _| ())
    }

    /// [`prepare`](Self::prepare) with reports of its progress.
    pub fn prepare_with(&self, map: Map, progress: Progress) -> Result<Engine, Error> {
        map.rules().check_grid(map.grid())?;
        let backend = self
            .backend(&map, self.setup, progress)
            .map_err(|reason| self.refusal(reason))?;
        Ok(self.holding(map, backend))
    }

    /// The engine of a `backend` of this solver that is prepared for `map`.
    pub fn holding(&self, map: Map, backend: Box<dyn Backend>) -> Engine {
        Engine {
            map,
            choice: self.clone(),
            backend: backend.into(),
        }
    }

    fn backend(&self, map: &Map, setup: Setup, progress: Progress) -> Prepared {
        self.info.check(map)?;
        (self.info.prepare)(map, setup, progress)
    }

    fn refusal(&self, reason: Unsupported) -> Error {
        Error::Unsupported {
            solver: self.name.clone(),
            reason,
        }
    }
}

/// A map and the solver prepared for it, behind the checks that all solvers share.
///
/// The map can only be edited through the engine, so the solver's tables are never stale. Clones
/// share those tables until one is edited.
#[derive(Clone)]
pub struct Engine {
    map: Map,
    choice: Choice,
    backend: Arc<dyn Backend>,
}

impl Engine {
    /// What it was prepared from.
    pub fn choice(&self) -> &Choice {
        &self.choice
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The name of the solver that answers.
    pub fn name(&self) -> &str {
        self.backend
            .chosen()
            .map_or(&self.choice.name, |info| info.name)
    }

    /// What that solver declares.
    pub fn info(&self) -> &SolverInfo {
        self.backend.chosen().unwrap_or(&self.choice.info)
    }

    /// The solver's saved form, if it has one.
    pub fn saved_form(&self) -> Option<Vec<u8>> {
        self.backend.save(&self.map)
    }

    /// The bytes in the map's and the solver's tables, without the grid.
    pub fn memory_bytes(&self) -> usize {
        self.map.memory_bytes() + self.backend.memory_bytes()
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
    /// If the solver has not [declared](Self::info) that it takes such a request.
    pub fn find_for(
        &self,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Result<bool, Error> {
        assert!(self.info().goals.allow(request.goals));
        assert!(self.info().avoids_blockers || request.blocked.is_none());
        Ok(self.answer(workspace, request, path, trace)?.is_some())
    }

    /// The cost of a shortest path.
    pub fn cost(
        &self,
        workspace: &mut Workspace,
        (start, goal): (Point, Point),
    ) -> Result<Option<Cost>, Error> {
        self.cost_for(workspace, Request::new(start, &[goal]))
    }

    /// [`cost`](Self::cost) for a request that has one goal and no blockers.
    #[inline]
    pub fn cost_for(
        &self,
        workspace: &mut Workspace,
        mut request: Request,
    ) -> Result<Option<Cost>, Error> {
        let mut path = std::mem::take(&mut workspace.spare_path);
        request.needs_path = false;
        let cost = self.answer(workspace, &request, &mut path, None);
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
        let mut reach = map.reach(start);
        let are_reachable: Vec<bool> = goals.iter().map(|&goal| reach.contains(goal)).collect();
        let reachable: Vec<Point> = goals
            .iter()
            .zip(&are_reachable)
            .filter_map(|(&goal, is_reachable)| is_reachable.then_some(goal))
            .collect();
        let Some(ticks) = self.backend.costs(map, workspace, start, &reachable) else {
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

    /// The solver's [`field`](Backend::field), if it has a quicker way than single steps.
    pub fn field(&self, workspace: &mut Workspace, sources: &[Point], flow: Flow) -> Option<Field> {
        self.backend.field(&self.map, workspace, sources, flow)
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
        if !(is_same_region || map.regions().may_reach(map.grid(), start, first_goal)) {
            return Ok(None);
        }
        let ticks = if request.goals.contains(&start)
            && request.positions.is_none_or(|[from, to]| from == to)
        {
            path.push(start);
            Some(0)
        } else {
            self.backend
                .search(map, workspace, request, path, trace.as_deref_mut())
        };
        let Some(ticks) = ticks else {
            path.clear();
            if trace.is_some_and(Observer::gives_up) {
                return Err(Error::Abandoned);
            }
            // Learning what the start can reach makes the next such query immediate.
            map.reach(start).contains(first_goal);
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
        let followed = self.map.rules().check_grid(self.map.grid()).and_then(|()| {
            self.follow(edit)
                .map_err(|reason| self.choice.refusal(reason))
        });
        if followed.is_err() {
            self.map.apply(&undo);
        }
        followed
    }

    fn follow(&mut self, edit: &Edit) -> Result<(), Unsupported> {
        let Choice { info, setup, .. } = &mut self.choice;
        if !info.editable {
            return Err(Unsupported::of_edits());
        }
        info.check(&self.map)?;
        if setup.purpose == Purpose::StaticMap {
            setup.purpose = Purpose::ManyQueries;
        }
        match Arc::get_mut(&mut self.backend) {
            Some(backend) => backend.follow(&self.map, edit)?,
            None => {
                self.backend = self
                    .choice
                    .backend(&self.map, self.choice.setup, &mut |_, _| ())?
                    .into();
            }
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
