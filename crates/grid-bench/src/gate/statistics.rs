//! Ratios of times, and how sure they are.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The chance, over a whole run, of calling a slowdown below the tolerance a regression.
const ALPHA: f64 = 0.05;
/// One in this many samples is set aside at each end, since another process can make any one of
/// them arbitrarily slow.
const TRIMMED: usize = 5;

/// The logarithm of a time or of a ratio, as far as some samples show it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    log: f64,
    /// The square of its standard error. It is infinite where there was only one sample.
    variance: f64,
    degrees_of_freedom: f64,
}

/// The ratios that a change is confidently between.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Bounds {
    /// The lowest.
    pub low: f64,
    /// The highest. It is infinite, and `null` in JSON, where nothing shows the noise.
    pub high: f64,
}

impl Estimate {
    /// The trimmed mean of independent `logs`, with the standard error that their winsorized
    /// variance gives.
    pub(super) fn of(logs: impl IntoIterator<Item = f64>) -> Self {
        let mut logs: Vec<f64> = logs.into_iter().collect();
        if logs.len() < 2 {
            return Self {
                log: logs.pop().unwrap_or(0.0),
                variance: f64::INFINITY,
                degrees_of_freedom: 1.0,
            };
        }
        logs.sort_by(f64::total_cmp);
        let kept = &logs[logs.len() / TRIMMED..logs.len() - logs.len() / TRIMMED];
        let clamped = || {
            logs.iter()
                .map(|log| log.clamp(kept[0], kept[kept.len() - 1]))
        };
        let centre = clamped().sum::<f64>() / logs.len() as f64;
        let count = kept.len() as f64;
        Self {
            log: kept.iter().sum::<f64>() / count,
            variance: clamped().map(|log| (log - centre).powi(2)).sum::<f64>()
                / (count * (count - 1.0)),
            degrees_of_freedom: count - 1.0,
        }
    }

    /// A value that is counted and not timed.
    pub(super) fn exact(log: f64) -> Self {
        Self {
            log,
            variance: 0.0,
            degrees_of_freedom: 1.0,
        }
    }

    /// The sum of independent `parts`, each times its factor, with Welch and Satterthwaite's
    /// degrees of freedom.
    pub(super) fn combined(parts: &[(Self, f64)]) -> Self {
        let variances = || {
            parts
                .iter()
                .map(|(part, factor)| (part.variance * factor * factor, part.degrees_of_freedom))
        };
        let variance: f64 = variances().map(|(variance, _)| variance).sum();
        let freedom = variance.powi(2)
            / variances()
                .map(|(variance, freedom)| variance.powi(2) / freedom)
                .sum::<f64>();
        Self {
            log: parts.iter().map(|(part, factor)| part.log * factor).sum(),
            variance,
            degrees_of_freedom: if freedom.is_finite() { freedom } else { 1.0 },
        }
    }

    /// The mean of independent `parts`: the geometric mean of their ratios.
    pub(super) fn mean(parts: &[Self]) -> Self {
        Self::combined(
            &parts
                .iter()
                .map(|&part| (part, 1.0 / parts.len() as f64))
                .collect::<Vec<_>>(),
        )
    }

    /// Another value with the same noise.
    pub(super) fn centred_on(self, log: f64) -> Self {
        Self { log, ..self }
    }

    pub(super) fn ratio(self) -> f64 {
        self.log.exp()
    }

    /// By Student's t, with Bonferroni's correction for the number of `tests` in the run.
    pub(super) fn bounds(self, tests: usize) -> Bounds {
        let margin = StudentsT::new(0.0, 1.0, self.degrees_of_freedom).map_or(f64::INFINITY, |t| {
            self.variance.sqrt() * t.inverse_cdf(1.0 - ALPHA / tests.max(1) as f64)
        });
        Bounds {
            low: (self.log - margin).exp(),
            high: (self.log + margin).exp(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bounds_match_a_table_of_t() {
        // The one-sided 5% point for 3 degrees of freedom is 2.353, and this standard error is
        // 1/sqrt(3).
        assert!(
            (Estimate::of([-1.0, -1.0, 1.0, 1.0]).bounds(1).high.ln() - 2.353 / 3f64.sqrt()).abs()
                < 1e-3
        );
    }

    #[test]
    fn one_disturbed_sample_does_not_decide() {
        let Bounds { low, high } =
            Estimate::of([1.01, 0.99, 1.0, 1.02, 0.98, 9.0].map(f64::ln)).bounds(1);
        assert!(0.95 < low && high < 1.05, "{low} to {high}");
    }

    #[test]
    fn many_maps_are_surer_than_one_and_one_sample_shows_nothing() {
        let one = Estimate::of([-1.0, -1.0, 1.0, 1.0]);
        let four = Estimate::mean(&[one; 4]);
        assert!(
            (four.variance - one.variance / 4.0).abs() < 1e-12
                && (four.degrees_of_freedom - 12.0).abs() < 1e-9
        );
        assert_eq!(
            Estimate::mean(&[one, Estimate::of([0.0])]).bounds(1),
            Bounds {
                low: 0.0,
                high: f64::INFINITY
            }
        );
        assert_eq!(
            Estimate::mean(&[Estimate::exact(0.0)]).bounds(9),
            Bounds {
                low: 1.0,
                high: 1.0
            }
        );
    }
}
