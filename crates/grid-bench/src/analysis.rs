//! Figures that follow from results.

use crate::results::{MapResult, Results, SolverResult};

/// The value at `share` of the way through `values`, by nearest rank.
pub fn percentile(values: &[u64], share: f64) -> Option<u64> {
    let rank = ((values.len() as f64 * share).ceil() as usize).min(values.len()).checked_sub(1)?;
    Some(*values.to_vec().select_nth_unstable(rank).1)
}

/// The arithmetic mean.
pub fn mean(values: &[u64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().map(|&value| value as f64).sum::<f64>() / values.len() as f64)
}

/// The geometric mean of the values above 0.
pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values
        .into_iter()
        .filter(|&value| value > 0.0)
        .fold((0.0, 0), |(sum, count), value| (sum + value.ln(), count + 1));
    (count > 0).then(|| (sum / f64::from(count)).exp())
}

/// A number to three significant digits, or whole if it has more.
pub fn figure(value: f64) -> String {
    let decimals = if value == 0.0 { 0.0 } else { 2.0 - value.abs().log10().floor() };
    format!("{value:.*}", decimals.clamp(0.0, 6.0) as usize)
}

/// A number of bytes in kB or MB.
pub fn bytes(bytes: u64) -> String {
    if bytes < 1_000_000 {
        format!("{} kB", figure(bytes as f64 / 1e3))
    } else {
        format!("{} MB", figure(bytes as f64 / 1e6))
    }
}

impl SolverResult {
    /// Whether its times count in rankings: it is exact, was right, and was timed.
    pub fn is_ranked(&self) -> bool {
        self.exact && !self.is_faulty() && !self.nanos.is_empty()
    }

    /// The mean query time in microseconds.
    pub fn mean_us(&self) -> Option<f64> {
        mean(&self.nanos).map(|nanos| nanos / 1e3)
    }

    /// A percentile of the query time in microseconds. `share` is from 0 to 1.
    pub fn percentile_us(&self, share: f64) -> Option<f64> {
        percentile(&self.nanos, share).map(|nanos| nanos as f64 / 1e3)
    }

    /// The mean edit time in microseconds.
    pub fn edit_us(&self) -> Option<f64> {
        mean(&self.edit_nanos).map(|nanos| nanos / 1e3)
    }

    /// Why it did not run all of a map's `queries`, or what else a reader must know.
    pub fn note(&self, queries: usize) -> String {
        match (&self.failure, &self.declined) {
            (Some(failure), _) => format!("failed: {failure}"),
            (_, Some(reason)) => format!("declined: {reason}"),
            _ if self.wrong > 0 => format!("wrong on {} of {} queries", self.wrong, self.queries),
            _ if self.queries < queries => format!("out of time after {} of {queries} queries", self.queries),
            _ if !self.exact => format!("inexact: too long on {} of {} queries", self.excess.len(), self.queries),
            _ => String::new(),
        }
    }
}

impl MapResult {
    /// How many times faster `solver` was than `baseline`, on the queries that both finished.
    pub fn speedup(&self, solver: &str, baseline: &str) -> Option<f64> {
        let [ours, theirs] = [solver, baseline].map(|name| self.solver(name).filter(|result| result.is_ranked()));
        let (ours, theirs) = (&ours?.nanos, &theirs?.nanos);
        let common = ours.len().min(theirs.len());
        Some(mean(&theirs[..common])?.max(1.0) / mean(&ours[..common])?.max(1.0))
    }

    /// The solver that no other beat here.
    pub fn fastest(&self) -> Option<&SolverResult> {
        let ranked = self.solvers.iter().filter(|solver| solver.is_ranked());
        ranked.reduce(|best, other| if self.speedup(&other.name, &best.name) > Some(1.0) { other } else { best })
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

impl Results {
    /// Whether no solver was wrong, crashed or hung.
    pub fn all_agree(&self) -> bool {
        !self.maps.iter().flat_map(|map| &map.solvers).any(SolverResult::is_faulty)
    }

    /// How `solver` compares with `baseline` over the maps that both ran.
    pub fn lead(&self, solver: &str, baseline: &str) -> Option<Lead> {
        let ratios: Vec<f64> = self.maps.iter().filter_map(|map| map.speedup(solver, baseline)).collect();
        Some(Lead { maps: ratios.len(), ratio: geometric_mean(ratios)? })
    }

    /// The exact solvers that were never wrong, fastest first.
    ///
    /// They run different maps, so they are ordered by how many others beat them on the maps that each pair shares.
    pub fn ranking(&self) -> Vec<&str> {
        let results = |name| self.maps.iter().filter_map(move |map| map.solver(name));
        let names = self.options.solvers.iter().map(String::as_str);
        let names: Vec<&str> = names
            .filter(|name| results(name).any(SolverResult::is_ranked) && !results(name).any(SolverResult::is_faulty))
            .collect();
        let mut ranking = names.clone();
        ranking.sort_by_cached_key(|name| {
            let leads: Vec<f64> = names.iter().filter_map(|other| Some(self.lead(other, name)?.ratio)).collect();
            (leads.iter().filter(|&&ratio| ratio > 1.0).count(), geometric_mean(leads).map(f64::to_bits))
        });
        ranking
    }

    /// The solver that speed-ups are given against: `pathfinding`, or `heap`, or the slowest of those that ran most maps.
    pub fn baseline(&self) -> Option<&str> {
        let ranking = self.ranking();
        let usual = ["pathfinding", "heap"].into_iter().find(|name| ranking.contains(name));
        usual.or_else(|| ranking.into_iter().max_by_key(|name| self.lead(name, name).map(|lead| lead.maps)))
    }
}
