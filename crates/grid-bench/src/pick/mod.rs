//! Choosing a solver for production.

mod snippet;

use std::time::Duration;

use serde::Serialize;

use self::snippet::{Example, cargo_line, code};
use crate::analysis::{bytes, figure, geometric_mean, percentile};
use crate::contestant::check_names;
use crate::measure::measure;
use crate::results::SolverResult;
use crate::workload::Workload;
use crate::{Contestant, Error, Plan, Progress, Timing};

/// The most edits that are made on one map. At a higher rate fewer queries are run, and then fewer
/// edits between them.
const MOST_EDITS: f64 = 40_000.0;
const FEWEST_QUERIES: usize = 8;
/// Differences below this share are within the noise of any machine.
const LEAST_NOISE: f64 = 0.05;
const TIMING: Timing = Timing {
    passes: 7,
    time_limit: Duration::from_millis(800),
};

/// What the solver must do. The default is a static map that serves very many queries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Needs {
    /// The most bytes for one map.
    pub memory_limit: Option<u64>,
    /// The most milliseconds to prepare one map.
    pub prepare_limit_ms: Option<f64>,
    /// Single-cell edits for each query.
    pub edit_rate: f64,
    /// The queries that a map serves in its life, over which preparation is spread.
    pub query_count: Option<u64>,
    /// Whether the 99th percentile matters, and not the mean.
    pub p99: bool,
}

/// A solver's measurements. They are geometric means over the maps, unless they say otherwise.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figures {
    /// The mean query.
    pub mean_us: f64,
    /// The mean of a new solver's first queries.
    pub first_us: f64,
    /// The 99th percentile.
    pub p99_us: f64,
    /// Preparation.
    pub build_ms: f64,
    /// Preparation on the worst map.
    pub worst_build_ms: f64,
    /// The tables and one thread's scratch memory, on the worst map. An outside program that does
    /// not say has 0.
    pub memory_bytes: u64,
    /// The mean edit, if edits matter.
    pub edit_us: Option<f64>,
    /// What it is ranked by: a query, with its share of the edits and the preparation.
    pub score_us: f64,
    /// The share by which its passes differed.
    pub noise: f64,
}

/// A solver that was considered.
#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    /// Its name.
    pub solver: String,
    /// Its measurements, unless it could not run.
    #[serde(flatten)]
    pub figures: Option<Figures>,
    /// Why it was not chosen.
    pub reason: Option<String>,
    /// Whether its paths are the shortest.
    pub exact: bool,
}

/// The answer of [`pick`].
#[derive(Clone, Debug, Serialize)]
pub struct Recommendation {
    /// The solver to ship, unless none meets the limits.
    pub solver: Option<String>,
    /// The next best.
    pub runner_up: Option<String>,
    /// The number of queries from which the slower to prepare of those two is the better.
    pub pays_off_after: Option<u64>,
    /// What was asked for, or assumed.
    pub needs: Needs,
    /// All solvers, best first.
    pub candidates: Vec<Candidate>,
    /// The line for `Cargo.toml`, if the solver is one of ours.
    pub cargo: Option<String>,
    /// A program that uses that solver on the first map.
    pub code: Option<String>,
    /// Whether some solver gave a wrong answer.
    pub wrong: bool,
}

/// Makes the workload's edits come at the rate of `needs`, or takes that rate from its own edits.
fn match_edits(workload: &mut Workload, needs: &mut Needs, seed: u64) -> Result<(), Error> {
    if workload.patches.is_empty() && needs.edit_rate > 0.0 {
        workload
            .queries
            .truncate(((MOST_EDITS / needs.edit_rate) as usize).max(FEWEST_QUERIES));
        workload.add_edits(
            needs
                .edit_rate
                .min(MOST_EDITS / workload.queries.len() as f64),
            seed,
        )?;
    } else if needs.edit_rate == 0.0 {
        needs.edit_rate = workload.patches.len() as f64 / workload.recorded_queries.max(1) as f64;
    }
    Ok(())
}

/// Measures `contestants` on `plan`, and recommends one.
pub fn pick(
    mut plan: Plan,
    contestants: &[Contestant],
    mut needs: Needs,
    progress: &dyn Progress,
) -> Result<Recommendation, Error> {
    check_names(contestants)?;
    // The oracle's time grows with the map.
    plan.sample_for_area = Some(|area| (80_000_000 / area).clamp(FEWEST_QUERIES, 400));
    let mut standings: Vec<(Contestant, Result<Vec<Figures>, String>)> = contestants
        .iter()
        .map(|contestant| (contestant.clone(), Ok(Vec::new())))
        .collect();
    let (mut wrong, mut example) = (false, None);
    plan.for_each(progress, |mut workload| {
        workload.drop_repeats();
        match_edits(&mut workload, &mut needs, plan.selection.seed)?;
        workload.consult_oracle()?;
        example = example.take().or_else(|| example_of(&workload));
        for (contestant, standing) in &mut standings {
            if needs.edit_rate > 0.0 && contestant.info().is_some_and(|info| !info.editable) {
                *standing = Err("it cannot follow edits".to_owned());
            }
        }
        let running: Vec<Contestant> = standings
            .iter()
            .filter(|(_, standing)| standing.is_ok())
            .map(|(contestant, _)| contestant.clone())
            .collect();
        let map = measure(&workload, &running, TIMING);
        wrong |= map.solvers.iter().any(SolverResult::is_faulty);
        let common = map
            .solvers
            .iter()
            .map(|result| result.nanos.len())
            .filter(|&count| count > 0)
            .min()
            .unwrap_or(0);
        for ((_, standing), result) in standings
            .iter_mut()
            .filter(|(_, standing)| standing.is_ok())
            .zip(map.solvers)
        {
            match figures(&workload, result, common, needs) {
                Ok(figures) => standing.iter_mut().for_each(|all| all.push(figures)),
                Err(reason) => *standing = Err(format!("on {}, {reason}", workload.name)),
            }
        }
        Ok(())
    })?;

    let rules = plan.selection.rules.unwrap_or_default();
    let mut candidates: Vec<Candidate> = standings
        .into_iter()
        .map(|(contestant, standing)| {
            let (figures, reason) = assess(standing, needs);
            let exact = contestant
                .choice()
                .is_none_or(|choice| choice.is_exact(rules));
            Candidate {
                solver: contestant.name().to_owned(),
                figures,
                reason,
                exact,
            }
        })
        .collect();
    rank(&mut candidates);
    let mut eligible = candidates.iter().filter_map(|candidate| {
        Some((
            candidate.solver.clone(),
            candidate.figures.filter(|_| candidate.reason.is_none())?,
        ))
    });
    let (best, second) = (eligible.next(), eligible.next());
    if let Some((name, winner)) = &best {
        for candidate in candidates
            .iter_mut()
            .filter(|candidate| candidate.solver != *name && candidate.reason.is_none())
        {
            candidate.reason = candidate.figures.map(|loser| why_behind(loser, *winner));
        }
    }
    let is_listed = |name: &&str| {
        contestants
            .iter()
            .any(|one| one.name() == *name && one.choice().is_some())
    };
    let shipped = best
        .as_ref()
        .map(|(name, _)| &**name)
        .filter(is_listed)
        .zip(example);
    Ok(Recommendation {
        pays_off_after: best
            .as_ref()
            .zip(second.as_ref())
            .and_then(|(best, second)| break_even(best.1, second.1)),
        cargo: shipped.as_ref().map(|(name, _)| cargo_line(name)),
        code: shipped
            .as_ref()
            .map(|(name, example)| code(name, &plan.selection, example)),
        solver: best.map(|best| best.0),
        runner_up: second.map(|second| second.0),
        needs,
        candidates,
        wrong,
    })
}

/// A query that the map can answer as it is read, with a path if there is such a one.
fn example_of(workload: &Workload) -> Option<Example> {
    let is_floor = |cell| !workload.grid.is_wall(cell);
    let usable = workload
        .queries
        .iter()
        .filter(|query| is_floor(query.row.ends.0) && is_floor(query.row.ends.1));
    let (start, goal) = usable
        .min_by_key(|query| query.shortest.is_none())?
        .row
        .ends;
    Some(Example {
        file: workload.origin.file.clone()?,
        start,
        goal,
        agent: workload.agent,
    })
}

fn figures(
    workload: &Workload,
    mut result: SolverResult,
    common: usize,
    needs: Needs,
) -> Result<Figures, String> {
    result.nanos.truncate(common);
    let (mean_us, p99_us) = result
        .mean_us()
        .zip(result.percentile_us(0.99))
        .ok_or_else(|| {
            result
                .declined
                .clone()
                .unwrap_or_else(|| result.note(workload.queries.len()))
        })?;
    let edit_us = result.edit_us();
    let preparation_us = needs
        .query_count
        .map_or(0.0, |count| result.build_ms * 1e3 / count as f64);
    let [low, middle, high] =
        [0.25, 0.5, 0.75].map(|share| percentile(&result.pass_nanos, share).unwrap_or(0) as f64);
    Ok(Figures {
        mean_us,
        first_us: result.first_us().unwrap_or(mean_us),
        p99_us,
        build_ms: result.build_ms,
        worst_build_ms: result.build_ms,
        memory_bytes: result.memory_bytes.unwrap_or(0),
        edit_us,
        score_us: if needs.p99 { p99_us } else { mean_us }
            + needs.edit_rate * edit_us.unwrap_or(0.0)
            + preparation_us,
        noise: (high - low) / middle.max(1.0) / 2.0,
    })
}

/// A solver's figures over all maps, and why it cannot be chosen.
fn assess(
    standing: Result<Vec<Figures>, String>,
    needs: Needs,
) -> (Option<Figures>, Option<String>) {
    let maps = match standing {
        Ok(maps) => maps,
        Err(reason) => return (None, Some(reason)),
    };
    let overall = |value: fn(&Figures) -> f64| geometric_mean(maps.iter().map(value));
    let figures = Figures {
        mean_us: overall(|map| map.mean_us).unwrap_or(0.0),
        first_us: overall(|map| map.first_us).unwrap_or(0.0),
        worst_build_ms: maps.iter().map(|map| map.build_ms).fold(0.0, f64::max),
        p99_us: overall(|map| map.p99_us).unwrap_or(0.0),
        build_ms: overall(|map| map.build_ms).unwrap_or(0.0),
        memory_bytes: maps.iter().map(|map| map.memory_bytes).max().unwrap_or(0),
        edit_us: overall(|map| map.edit_us.unwrap_or(0.0)),
        score_us: overall(|map| map.score_us).unwrap_or(0.0),
        noise: overall(|map| map.noise).unwrap_or(0.0),
    };
    if needs.memory_limit.is_some() && figures.memory_bytes == 0 {
        let reason = Some("it does not report its memory, which has a limit".to_owned());
        return (Some(figures), reason);
    }
    let longest_ms = figures.worst_build_ms;
    let too_large = needs
        .memory_limit
        .filter(|&limit| figures.memory_bytes > limit);
    let too_slow = needs.prepare_limit_ms.filter(|&limit| longest_ms > limit);
    let reason = too_large.map(|limit| {
        format!(
            "it needs {}, over the limit of {}",
            bytes(figures.memory_bytes),
            bytes(limit)
        )
    });
    let reason = reason.or(too_slow.map(|limit| {
        format!(
            "it takes {} ms to prepare, over the limit of {limit} ms",
            figure(longest_ms)
        )
    }));
    (Some(figures), reason)
}

fn is_within_noise(one: Figures, best: Figures) -> bool {
    // However noisy the machine, a solver that is clearly slower must not win on memory.
    one.score_us
        <= best.score_us * (1.0 + (one.noise + best.noise).clamp(LEAST_NOISE, 2.0 * LEAST_NOISE))
}

/// Sorts by score, but among those within noise of the best puts the smallest first.
fn rank(candidates: &mut [Candidate]) {
    let eligible = |candidate: &Candidate| candidate.figures.filter(|_| candidate.reason.is_none());
    candidates.sort_by_key(|candidate| {
        (
            eligible(candidate).is_none(),
            candidate
                .figures
                .map_or(u64::MAX, |figures| figures.score_us.to_bits()),
        )
    });
    if let Some(best) = candidates.first().and_then(eligible) {
        let tied = candidates
            .iter()
            .map_while(eligible)
            .enumerate()
            .filter(|&(_, figures)| is_within_noise(figures, best));
        // Memory that is not reported does not count as none.
        let smallest =
            tied.min_by_key(|(_, figures)| (figures.memory_bytes == 0, figures.memory_bytes));
        let smallest = smallest.map_or(0, |(index, _)| index);
        candidates[..=smallest].rotate_right(1);
    }
}

fn why_behind(loser: Figures, winner: Figures) -> String {
    if is_within_noise(loser, winner) {
        format!(
            "as fast within noise, but it needs {}",
            bytes(loser.memory_bytes)
        )
    } else {
        let cause = if loser.mean_us < winner.mean_us && loser.p99_us < winner.p99_us {
            " once preparation and edits are counted"
        } else {
            ""
        };
        format!(
            "{}x slower{cause}",
            figure(loser.score_us / winner.score_us)
        )
    }
}

fn break_even(a: Figures, b: Figures) -> Option<u64> {
    let queries = (a.build_ms - b.build_ms) * 1e3 / (b.mean_us - a.mean_us);
    (queries > 0.0 && queries.is_finite()).then(|| queries.ceil() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winner(scores_and_memory: &[(f64, u64)]) -> String {
        let candidate = |(index, &(score_us, memory_bytes)): (usize, _)| {
            let figures = Figures {
                mean_us: score_us,
                first_us: score_us,
                p99_us: score_us,
                worst_build_ms: 1.0,
                build_ms: 1.0,
                memory_bytes,
                edit_us: None,
                score_us,
                noise: 0.0,
            };
            Candidate {
                solver: index.to_string(),
                figures: Some(figures),
                reason: None,
                exact: true,
            }
        };
        let mut candidates: Vec<_> = scores_and_memory
            .iter()
            .enumerate()
            .map(candidate)
            .collect();
        rank(&mut candidates);
        candidates.swap_remove(0).solver
    }

    #[test]
    fn a_difference_within_noise_goes_to_less_memory() {
        assert_eq!(winner(&[(10.0, 900), (10.3, 100), (30.0, 1)]), "1");
        assert_eq!(winner(&[(12.0, 100), (10.0, 900)]), "1");
    }
}
