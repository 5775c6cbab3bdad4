//! Who agreed with the oracle, and who won.

use crate::analysis::{geometric_mean, mean};
use crate::results::{MapResult, Results, SolverResult};

/// What the checked answers of a run show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// Some exact solver ran, and no solver was wrong.
    Agreed,
    /// A solver was wrong, crashed or hung.
    Faulty,
    /// Every path was legal, but no solver that ran is meant to find the shortest.
    OnlyInexact,
    /// No solver answered anything.
    NothingRan,
}

impl Agreement {
    /// The agreement on `maps`.
    pub fn of(maps: &[MapResult]) -> Self {
        let results = || maps.iter().flat_map(|map| &map.solvers);
        if results().any(SolverResult::is_faulty) {
            Self::Faulty
        } else if results().any(|result| result.exact && result.queries > 0) {
            Self::Agreed
        } else if results().any(|result| result.queries > 0) {
            Self::OnlyInexact
        } else {
            Self::NothingRan
        }
    }
}

/// One solver against another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// The geometric mean of its speed-ups.
    pub ratio: f64,
    /// The number of maps that both ran.
    pub maps: usize,
}

/// What decides which solvers can run a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(
    clippy::struct_excessive_bools,
    reason = "they are separate properties"
)]
pub struct Class {
    /// Whether its paths are at any angle.
    pub any_angle: bool,
    /// Whether the map has weights.
    pub weighted: bool,
    /// Whether it is edited between the queries.
    pub edited: bool,
    /// Whether it has 4 moves and not 8.
    pub four_moves: bool,
}

impl Class {
    fn of(map: &MapResult) -> Self {
        Self {
            any_angle: map.rules.starts_with("--moves any"),
            weighted: map.weighted,
            edited: map.edits > 0,
            four_moves: map.rules.starts_with("--moves 4"),
        }
    }
}

/// Some maps of a run, and the solvers that can win on them. One that was wrong anywhere in the run
/// cannot.
#[derive(Clone, Debug)]
pub struct Standings<'a> {
    /// The maps.
    pub maps: Vec<&'a MapResult>,
    solvers: Vec<&'a str>,
}

impl Results {
    /// Whether some exact solver ran, and none was wrong, crashed or hung.
    pub fn all_agree(&self) -> bool {
        Agreement::of(&self.maps) == Agreement::Agreed
    }

    /// The standings over all maps.
    pub fn standings(&self) -> Standings<'_> {
        let is_sound = |name: &&str| {
            !self
                .maps
                .iter()
                .filter_map(|map| map.solver(name))
                .any(SolverResult::is_faulty)
        };
        let solvers = self
            .options
            .solvers
            .iter()
            .map(String::as_str)
            .filter(is_sound)
            .collect();
        Standings {
            maps: self.maps.iter().collect(),
            solvers,
        }
    }
}

impl<'a> Standings<'a> {
    /// The times of `solver` on `map`, if they count.
    fn times(&self, map: &'a MapResult, solver: &str) -> Option<&'a [u64]> {
        let result = map
            .solver(solver)
            .filter(|_| self.solvers.contains(&solver))?;
        (result.exact && !result.nanos.is_empty()).then_some(&result.nanos)
    }

    /// How many times faster `solver` was than `baseline` on `map`, over the queries that both
    /// finished.
    pub fn speedup(&self, map: &'a MapResult, solver: &str, baseline: &str) -> Option<f64> {
        let (ours, theirs) = (self.times(map, solver)?, self.times(map, baseline)?);
        let common = ours.len().min(theirs.len());
        Some(mean(&theirs[..common])?.max(1.0) / mean(&ours[..common])?.max(1.0))
    }

    /// The solver that no other beat on `map`.
    pub fn fastest(&self, map: &'a MapResult) -> Option<&'a str> {
        let timed = self
            .solvers
            .iter()
            .copied()
            .filter(|solver| self.times(map, solver).is_some());
        timed.reduce(|best, other| {
            if self.speedup(map, other, best) > Some(1.0) {
                other
            } else {
                best
            }
        })
    }

    /// How `solver` compares with `baseline` over the maps that both ran.
    pub fn lead(&self, solver: &str, baseline: &str) -> Option<Lead> {
        let ratios: Vec<f64> = self
            .maps
            .iter()
            .filter_map(|map| self.speedup(map, solver, baseline))
            .collect();
        Some(Lead {
            maps: ratios.len(),
            ratio: geometric_mean(ratios)?,
        })
    }

    /// The number of maps on which the times of `solver` count.
    pub fn maps_run(&self, solver: &str) -> usize {
        self.maps
            .iter()
            .filter(|map| self.times(map, solver).is_some())
            .count()
    }

    /// The exact solvers, fastest first.
    ///
    /// They run different maps, so they are ordered by how many others beat them on the maps that
    /// each pair shares.
    pub fn ranking(&self) -> Vec<&'a str> {
        let names: Vec<&str> = self
            .solvers
            .iter()
            .copied()
            .filter(|name| self.maps_run(name) > 0)
            .collect();
        let mut ranking = names.clone();
        ranking.sort_by_cached_key(|name| {
            let leads: Vec<f64> = names
                .iter()
                .filter_map(|other| Some(self.lead(other, name)?.ratio))
                .collect();
            (
                leads.iter().filter(|&&ratio| ratio > 1.0).count(),
                geometric_mean(leads).map(f64::to_bits),
            )
        });
        ranking
    }

    /// The solver that speed-ups are given against: `pathfinding`, or `heap`, or the slowest of
    /// those that ran most maps.
    pub fn baseline(&self) -> Option<&'a str> {
        let ranking = self.ranking();
        let usual = ["pathfinding", "heap"]
            .into_iter()
            .find(|name| ranking.contains(name));
        usual.or_else(|| ranking.into_iter().max_by_key(|name| self.maps_run(name)))
    }

    fn keeping(&self, keep: impl Fn(&'a MapResult) -> bool) -> Self {
        Self {
            maps: self.maps.iter().copied().filter(|map| keep(map)).collect(),
            solvers: self.solvers.clone(),
        }
    }

    /// The standings on the maps that `solver` did not run.
    #[must_use]
    pub fn without_maps_of(&self, solver: &str) -> Self {
        self.keeping(|map| self.times(map, solver).is_none())
    }

    /// The standings within each class of map that the run has.
    pub fn classes(&self) -> Vec<(Class, Self)> {
        let classes: std::collections::BTreeSet<Class> =
            self.maps.iter().map(|map| Class::of(map)).collect();
        classes
            .into_iter()
            .map(|class| (class, self.keeping(|map| Class::of(map) == class)))
            .collect()
    }
}
