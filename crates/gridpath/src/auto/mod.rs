//! The automatic choice of a solver.
//!
//! The choice depends only on the map as it stands, so an edited finder answers as a fresh one
//! would. An edit can therefore change the solver, and the next edit change it back. To make that
//! cheap, a solver that is set aside goes on following edits for a while.

mod policy;
mod texture;

use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{
    Abilities, Backend, Edit, Field, LoadError, Map, Path, Point, Prepared, Progress, Purpose,
    Request, Setup, SolverInfo, Trace, Unsupported, Weights, Workspace,
};

use self::policy::Policy;
use crate::solvers::{self, SOLVERS};

/// A solver that has not been chosen for this many edits is dropped. By then they have cost more
/// than preparing it.
const EDITS_KEPT_ASIDE: u32 = 4096;

pub(crate) const AUTO: SolverInfo = SolverInfo {
    load,
    ..SolverInfo::new(
        "auto",
        Abilities::new(Weights::Any)
            .with_topology()
            .with_any_angle(),
        |map, setup, progress| Ok(Box::new(Auto::new(map, setup, progress)?)),
    )
};

struct Auto {
    policy: Policy,
    setup: Setup,
    /// The chosen solver, and then those set aside.
    held: Vec<Held>,
}

struct Held {
    info: &'static SolverInfo,
    solver: Box<dyn Backend>,
    edits_aside: u32,
}

/// Begins with the listed solver whose saved form `bytes` are.
fn load(map: &Map, setup: Setup, bytes: &[u8]) -> Prepared<LoadError> {
    for info in SOLVERS {
        match (info.load)(map, setup, bytes) {
            Err(LoadError::NotAnIndex) => {}
            loaded => {
                let held = vec![Held {
                    info,
                    solver: loaded?,
                    edits_aside: 0,
                }];
                return Ok(Box::new(Auto {
                    policy: Policy::default(),
                    setup,
                    held,
                }));
            }
        }
    }
    Err(LoadError::NotAnIndex)
}

/// The solvers of this build that serve `map` and follow edits.
fn serving(map: &Map) -> impl Iterator<Item = &'static SolverInfo> {
    SOLVERS
        .iter()
        .filter(|info| info.editable && !info.reference && info.check(map).is_ok())
}

fn none_serves() -> Unsupported {
    "none of the solvers in this build serves it".into()
}

impl Auto {
    /// For a static map it may choose a solver that cannot follow edits. The first edit then replaces
    /// that one.
    fn new(map: &Map, setup: Setup, progress: Progress) -> Result<Self, Unsupported> {
        let mut auto = Self {
            policy: Policy::default(),
            setup,
            held: Vec::new(),
        };
        let has_index = setup.purpose == Purpose::StaticMap
            && auto
                .policy
                .index_for(map)
                .and_then(solvers::named)
                .is_some_and(|info| auto.put_first(info, map, progress).is_ok());
        if !has_index {
            auto.choose(map, progress)?;
        }
        Ok(auto)
    }

    /// Puts the best editable solver for `map` first, or another if this build lacks that.
    fn choose(&mut self, map: &Map, progress: Progress) -> Result<(), Unsupported> {
        let name = match self.setup.purpose {
            _ if map.rules().is_any_angle() => "taut",
            Purpose::OneQuery => self.policy.editable_for_one_query(map),
            _ => self.policy.editable_for(map),
        };
        let info = solvers::named(name)
            .or_else(|| serving(map).next())
            .ok_or_else(none_serves)?;
        self.put_first(info, map, progress)
    }

    fn put_first(
        &mut self,
        info: &'static SolverInfo,
        map: &Map,
        progress: Progress,
    ) -> Result<(), Unsupported> {
        let place = self
            .held
            .iter()
            .position(|held| held.info.name == info.name)
            .unwrap_or(self.held.len());
        if place == self.held.len() {
            info.check(map)?;
            let solver = (info.prepare)(map, self.setup, progress)?;
            self.held.push(Held {
                info,
                solver,
                edits_aside: 0,
            });
        }
        self.held.swap(0, place);
        self.held[0].edits_aside = 0;
        Ok(())
    }
}

impl Backend for Auto {
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        self.held[0]
            .solver
            .search(map, workspace, request, path, trace)
    }

    fn costs(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Point],
    ) -> Option<Vec<u64>> {
        self.held[0].solver.costs(map, workspace, start, goals)
    }

    fn field(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        sources: &[Point],
        flow: Flow,
    ) -> Option<Field> {
        let name = Policy::for_whole_field(map).filter(|&name| {
            self.setup.purpose == Purpose::OneQuery && name != self.held[0].info.name
        });
        // Without tables that solver takes no time to prepare.
        let other = name
            .and_then(solvers::named)
            .and_then(|info| (info.prepare)(map, self.setup, &mut |_, _| ()).ok());
        other
            .as_ref()
            .unwrap_or(&self.held[0].solver)
            .field(map, workspace, sources, flow)
    }

    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        serving(map).next().ok_or_else(none_serves)?;
        self.policy.follow(map, edit);
        self.held.retain_mut(|held| {
            held.edits_aside += 1;
            held.info.editable
                && held.edits_aside <= EDITS_KEPT_ASIDE
                && held.solver.follow(map, edit).is_ok()
        });
        self.choose(map, &mut |_, _| ())
    }

    fn save(&self, map: &Map) -> Option<Vec<u8>> {
        self.held[0].solver.save(map)
    }

    fn memory_bytes(&self) -> usize {
        self.policy.memory_bytes()
            + self
                .held
                .iter()
                .map(|held| held.solver.memory_bytes())
                .sum::<usize>()
    }

    fn chosen(&self) -> Option<&'static SolverInfo> {
        Some(self.held[0].info)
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
            Setup::default(),
            &mut |_, _| (),
        )
        .unwrap();
        let mut addresses = Vec::new();
        for frame in 0..2 * EDITS_KEPT_ASIDE {
            let weight = if frame < 10 && frame % 2 == 0 {
                Weight::new(2.0).unwrap()
            } else {
                Weight::ONE
            };
            let edit = Edit::Weights(Rect::new((3, 3), 1, 1), Fill::All(weight));
            edit.apply(&mut grid).unwrap();
            auto.follow(&Map::new(grid.clone(), Rules::default()), &edit)
                .unwrap();
            assert_eq!(auto.held[0].info.name == "jps", weight == Weight::ONE);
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
