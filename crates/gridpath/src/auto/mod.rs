//! The automatic choice of a solver.
//!
//! The choice depends only on the map as it stands, so an edited finder answers as a fresh one
//! would. An edit can therefore change the solver, and the next edit change it back. To make that
//! cheap, a solver that is set aside goes on following edits for a while.

mod policy;
mod texture;

use grid_core::search::Flow;
use grid_core::{
    Abilities, AnySolver, Budget, Edit, Field, Map, Path, Point, Request, Setup, Trace,
    Unsupported, Weights, Workspace,
};

use self::policy::Policy;
use crate::solvers::SolverInfo;

/// A solver that has not been chosen for this many edits is dropped. By then they have cost more
/// than preparing it.
const EDITS_KEPT_ASIDE: u32 = 4096;

pub(crate) struct Auto {
    policy: Policy,
    budget: Option<Budget>,
    is_for_one_query: bool,
    /// The chosen solver, and then those set aside.
    held: Vec<Held>,
}

struct Held {
    info: &'static SolverInfo,
    solver: Box<dyn AnySolver>,
    edits_aside: u32,
}

impl Auto {
    /// `is_static` lets it choose a solver that cannot follow edits. The first edit then replaces
    /// that one.
    pub(crate) fn new(map: &Map, setup: &mut Setup, is_static: bool) -> Self {
        let mut auto = Self {
            policy: Policy::default(),
            budget: setup.budget,
            is_for_one_query: setup.is_for_one_query,
            held: Vec::new(),
        };
        if let Some(info) = is_static
            .then(|| auto.policy.index_for(map))
            .flatten()
            .and_then(SolverInfo::named)
            && let Ok(solver) = (info.prepare)(map, setup)
        {
            return Self::holding(info, solver, setup);
        }
        auto.choose(map, setup);
        auto
    }

    /// Begins with a solver that is already prepared.
    pub(crate) fn holding(
        info: &'static SolverInfo,
        solver: Box<dyn AnySolver>,
        setup: &Setup,
    ) -> Self {
        Self {
            policy: Policy::default(),
            budget: setup.budget,
            is_for_one_query: setup.is_for_one_query,
            held: vec![Held {
                info,
                solver,
                edits_aside: 0,
            }],
        }
    }

    fn setup(&self) -> Setup<'static> {
        let mut setup = Setup::default();
        setup.budget = self.budget;
        setup.is_for_one_query = self.is_for_one_query;
        setup
    }

    /// Puts the best editable solver for `map` first.
    fn choose(&mut self, map: &Map, setup: &mut Setup) {
        let name = if self.is_for_one_query {
            self.policy.editable_for_one_query(map)
        } else {
            self.policy.editable_for(map)
        };
        let index = self
            .held
            .iter()
            .position(|held| held.info.name == name)
            .unwrap_or_else(|| {
                let info = SolverInfo::named(name).expect("the policy names listed solvers");
                let solver = (info.prepare)(map, setup)
                    .expect("the policy names a solver that serves the map");
                self.held.push(Held {
                    info,
                    solver,
                    edits_aside: 0,
                });
                self.held.len() - 1
            });
        self.held.swap(0, index);
        self.held[0].edits_aside = 0;
    }
}

impl AnySolver for Auto {
    fn abilities(&self) -> Abilities {
        let mut abilities = self.held[0].solver.abilities();
        (abilities.weights, abilities.follows_edits) = (Weights::Any, true);
        abilities.with_any_topology()
    }

    fn answer_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        self.held[0]
            .solver
            .answer_in(map, workspace, request, path, trace)
    }

    fn measure_each_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Point],
    ) -> Option<Vec<u64>> {
        self.held[0]
            .solver
            .measure_each_in(map, workspace, start, goals)
    }

    fn field_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        sources: &[Point],
        flow: Flow,
    ) -> Option<Field> {
        let name = Policy::for_whole_field(map)
            .filter(|&name| self.is_for_one_query && name != self.held[0].info.name);
        // Without tables that solver takes no time to prepare.
        let other = name
            .and_then(SolverInfo::named)
            .and_then(|info| (info.prepare)(map, &mut self.setup()).ok());
        other
            .as_ref()
            .unwrap_or(&self.held[0].solver)
            .field_in(map, workspace, sources, flow)
    }

    fn follow_edit(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        self.policy.follow(map, edit);
        self.held.retain_mut(|held| {
            held.edits_aside += 1;
            held.info.editable
                && held.edits_aside <= EDITS_KEPT_ASIDE
                && held.solver.follow_edit(map, edit).is_ok()
        });
        self.choose(map, &mut self.setup());
        Ok(())
    }

    fn for_map(&self, map: &Map) -> Result<Box<dyn AnySolver>, Unsupported> {
        Ok(Box::new(Self::new(map, &mut self.setup(), false)))
    }

    fn saved_form(&self, map: &Map) -> Option<Vec<u8>> {
        self.held[0].solver.saved_form(map)
    }

    fn table_bytes(&self) -> usize {
        self.policy.memory_bytes()
            + self
                .held
                .iter()
                .map(|held| held.solver.table_bytes())
                .sum::<usize>()
    }

    fn chosen(&self) -> Option<&str> {
        Some(self.held[0].info.name)
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{Fill, Grid, Rect, Rules, Weight};

    use super::*;

    #[test]
    fn toggling_a_weight_prepares_each_solver_once() {
        let mut grid = Grid::new(40, 40).unwrap();
        let mut auto = Auto::new(
            &Map::new(grid.clone(), Rules::default()),
            &mut Setup::default(),
            false,
        );
        let mut addresses = Vec::new();
        for frame in 0..2 * EDITS_KEPT_ASIDE {
            let weight = if frame < 10 && frame % 2 == 0 {
                Weight::new(2.0).unwrap()
            } else {
                Weight::ONE
            };
            let edit = Edit::Weights(Rect::new((3, 3), 1, 1), Fill::All(weight));
            edit.apply(&mut grid).unwrap();
            auto.follow_edit(&Map::new(grid.clone(), Rules::default()), &edit)
                .unwrap();
            assert_eq!(auto.chosen() == Some("jps"), weight == Weight::ONE);
            addresses.push(std::ptr::from_ref(&*auto.held[0].solver).addr());
            assert_eq!(
                auto.held.len(),
                if frame < 8 + EDITS_KEPT_ASIDE + 1 {
                    2
                } else {
                    1
                },
                "{frame}"
            );
        }
        assert!(addresses[..10].windows(3).all(|three| three[0] == three[2]));
    }
}
