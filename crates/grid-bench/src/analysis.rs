//! Figures that follow from results.

use crate::results::SolverResult;

/// The value at `share` of the way through `values`, by nearest rank.
pub fn percentile(values: &[u64], share: f64) -> Option<u64> {
    let rank = ((values.len() as f64 * share).ceil() as usize)
        .min(values.len())
        .checked_sub(1)?;
    Some(*values.to_vec().select_nth_unstable(rank).1)
}

/// The arithmetic mean.
pub fn mean(values: &[u64]) -> Option<f64> {
    (!values.is_empty())
        .then(|| values.iter().map(|&value| value as f64).sum::<f64>() / values.len() as f64)
}

/// The geometric mean of the values above 0.
pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values
        .into_iter()
        .filter(|&value| value > 0.0)
        .fold((0.0, 0), |(sum, count), value| {
            (sum + value.ln(), count + 1)
        });
    (count > 0).then(|| (sum / f64::from(count)).exp())
}

/// A number to three significant digits, or whole if it has more.
pub fn figure(value: f64) -> String {
    let decimals = if value == 0.0 {
        0.0
    } else {
        2.0 - value.abs().log10().floor()
    };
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
    /// The mean query time in microseconds.
    pub fn mean_us(&self) -> Option<f64> {
        mean(&self.nanos).map(|nanos| nanos / 1e3)
    }

    /// The mean microseconds of the first queries that a new solver answered.
    pub fn first_us(&self) -> Option<f64> {
        self.mean_us_where(|query| self.first_queries.contains(&query))
    }

    /// The mean microseconds of the queries after those.
    pub fn steady_us(&self) -> Option<f64> {
        self.mean_us_where(|query| {
            !self.first_queries.is_empty() && !self.first_queries.contains(&query)
        })
    }

    fn mean_us_where(&self, is_counted: impl Fn(usize) -> bool) -> Option<f64> {
        let counted = self
            .nanos
            .iter()
            .enumerate()
            .filter(|&(query, _)| is_counted(query));
        mean(&counted.map(|(_, &nanos)| nanos).collect::<Vec<_>>()).map(|nanos| nanos / 1e3)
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
        let mut notes = Vec::new();
        if self.wrong > 0 {
            notes.push(format!(
                "wrong on {} of {} queries",
                self.wrong, self.queries
            ));
        }
        notes.extend(
            self.failure
                .iter()
                .map(|failure| format!("failed: {failure}")),
        );
        notes.extend(
            self.declined
                .iter()
                .map(|reason| format!("declined: {reason}")),
        );
        if notes.is_empty() && self.queries < queries {
            notes.push(format!(
                "out of time after {} of {queries} queries",
                self.queries
            ));
        }
        if !self.exact && self.queries > 0 {
            notes.push(format!(
                "inexact: too long on {} of {} queries",
                self.excess.len(),
                self.queries
            ));
        }
        notes.extend(
            self.doubt
                .iter()
                .map(|doubt| format!("timed by the wall clock: {doubt}")),
        );
        notes.join("; ")
    }
}
