use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Verdict;

/// The chance, over a whole run, of calling a slowdown below the threshold a regression.
const ALPHA: f64 = 0.05;

/// A ratio of times, with the bounds that it is confidently within.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) low: f64,
    pub(super) ratio: f64,
    pub(super) high: f64,
}

impl Estimate {
    /// From independent logarithms of the ratio, by Student's t, with Bonferroni's correction for `tests`.
    pub(super) fn new(logs: &[f64], tests: usize) -> Self {
        let count = logs.len() as f64;
        let mean = logs.iter().sum::<f64>() / count;
        let error = (logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
        let margin = StudentsT::new(0.0, 1.0, count - 1.0)
            .map_or(f64::INFINITY, |t| error * t.inverse_cdf(1.0 - ALPHA / tests as f64));
        Self { low: (mean - margin).exp(), ratio: mean.exp(), high: (mean + margin).exp() }
    }

    pub(super) fn verdict(self, threshold: f64) -> Verdict {
        match (self.low > 1.0 + threshold, self.high <= 1.0 + threshold) {
            (true, _) => Verdict::Regression,
            (_, true) => Verdict::Pass,
            _ => Verdict::Noisy,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(ratios: &[f64], tests: usize) -> Verdict {
        Estimate::new(&ratios.iter().map(|ratio| ratio.ln()).collect::<Vec<_>>(), tests).verdict(0.1)
    }

    #[test]
    fn only_confidence_decides() {
        assert_eq!(verdict(&[1.01, 0.99, 1.0, 1.02, 0.98], 6), Verdict::Pass);
        assert_eq!(verdict(&[1.25, 1.24, 1.27, 1.26, 1.23], 6), Verdict::Regression);
        assert_eq!(verdict(&[0.7, 1.9, 1.0, 1.6, 1.3], 6), Verdict::Noisy);
        assert_eq!(verdict(&[2.0], 1), Verdict::Noisy);
    }

    #[test]
    fn more_tests_need_more_evidence() {
        let ratios = [1.15, 1.2, 1.13, 1.19, 1.16];
        assert_eq!((verdict(&ratios, 1), verdict(&ratios, 100)), (Verdict::Regression, Verdict::Noisy));
    }

    #[test]
    fn the_bounds_match_a_table_of_t() {
        // The one-sided 5% point for 3 degrees of freedom is 2.353, and this standard error is 1/sqrt(3).
        assert!((Estimate::new(&[-1.0, -1.0, 1.0, 1.0], 1).high.ln() - 2.353 / 3f64.sqrt()).abs() < 1e-3);
    }
}
