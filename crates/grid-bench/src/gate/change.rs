//! Judging how a solver's figures changed, over all maps and on each.

use serde::Serialize;

use super::statistics::{Bounds, Estimate};
use super::{Finding, Verdict};

/// What is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quantity {
    /// The time of queries at first sight.
    Queries,
    /// The time to prepare.
    Preparation,
    /// The time of edits.
    Edits,
    /// The bytes of the tables and one thread's scratch memory.
    Memory,
}

impl Quantity {
    /// Those that a clock measures.
    pub(super) const TIMED: [Self; 3] = [Self::Queries, Self::Preparation, Self::Edits];

    /// A word for it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Queries => "queries",
            Self::Preparation => "preparation",
            Self::Edits => "edits",
            Self::Memory => "memory",
        }
    }
}

/// How changes are judged.
#[derive(Clone, Copy)]
pub(super) struct Judge {
    /// The growth that is still a pass, as a share.
    pub(super) tolerance: f64,
    /// How many times [`findings`](Self::findings) is called in the whole run.
    pub(super) judgements: usize,
}

impl Judge {
    /// The finding for `solver` over all `cases`, and then one for each case that stands out.
    ///
    /// A case is a name and the new figure over the old.
    pub(super) fn findings(
        self,
        solver: &str,
        quantity: Quantity,
        cases: &[(&str, Estimate)],
    ) -> Vec<Finding> {
        if cases.is_empty() {
            return Vec::new();
        }
        // Half of the allowed error goes to the solvers as wholes, and half to the single maps.
        let tests = 2 * self.judgements;
        let overall = Estimate::mean(
            &cases
                .iter()
                .map(|&(_, estimate)| estimate)
                .collect::<Vec<_>>(),
        );
        let mut findings = vec![self.finding(solver, quantity, overall, tests)];
        for &(name, estimate) in cases {
            let finding = self.finding(name, quantity, estimate, tests * cases.len());
            let is_clearly_better = finding
                .bounds
                .is_some_and(|bounds| bounds.high * (1.0 + self.tolerance) < 1.0);
            // Where the whole is slower, an unclear part adds nothing.
            let is_news = finding.verdict == Verdict::Regression
                || findings[0].verdict != Verdict::Regression;
            if (estimate.ratio() > 1.0 + self.tolerance && is_news) || is_clearly_better {
                findings.push(finding);
            }
        }
        findings
    }

    fn finding(self, case: &str, quantity: Quantity, estimate: Estimate, tests: usize) -> Finding {
        let bounds @ Bounds { low, high } = estimate.bounds(tests);
        let verdict = if low > 1.0 + self.tolerance {
            Verdict::Regression
        } else if high <= 1.0 + self.tolerance {
            Verdict::Pass
        } else {
            Verdict::Noisy
        };
        let (less, more) = if quantity == Quantity::Memory {
            ("smaller", "larger")
        } else {
            ("faster", "slower")
        };
        let direction = if high < 1.0 {
            less
        } else if low > 1.0 {
            more
        } else {
            "no clear change"
        };
        let percent = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
        let certainty = match quantity {
            Quantity::Memory => String::new(),
            _ if high > 100.0 * estimate.ratio() => ", from too few passes to bound it".to_owned(),
            _ => format!(
                ", confidently between {} and {}",
                percent(low),
                percent(high)
            ),
        };
        let detail = format!(
            "{}: {direction}, {}{certainty}",
            quantity.label(),
            percent(estimate.ratio())
        );
        Finding {
            quantity: Some(quantity),
            ratio: Some(estimate.ratio()),
            bounds: Some(bounds),
            ..Finding::new(verdict, case, detail)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdicts(judgements: usize, maps: &[&[f64]]) -> Vec<Verdict> {
        let cases: Vec<_> = maps
            .iter()
            .map(|ratios| ("a", Estimate::of(ratios.iter().map(|x| x.ln()))))
            .collect();
        let findings = Judge {
            tolerance: 0.1,
            judgements,
        }
        .findings("s", Quantity::Queries, &cases);
        findings.iter().map(|finding| finding.verdict).collect()
    }

    const SAME: &[f64] = &[1.01, 0.99, 1.0, 1.02, 0.98, 1.0];
    const SLOWER: &[f64] = &[1.25, 1.24, 1.27, 1.26, 1.23, 1.25];

    #[test]
    fn only_confidence_decides() {
        assert_eq!(verdicts(3, &[SAME]), [Verdict::Pass]);
        assert_eq!(verdicts(3, &[SLOWER]), [Verdict::Regression; 2]);
        assert_eq!(
            verdicts(3, &[&[0.7, 1.9, 1.0, 1.6, 1.3]]),
            [Verdict::Noisy; 2]
        );
        assert_eq!(verdicts(1, &[&[2.0]]), [Verdict::Noisy; 2]);
    }

    #[test]
    fn one_slow_map_is_not_lost_in_the_mean() {
        assert_eq!(
            verdicts(3, &[SAME, SAME, SAME, SAME, SLOWER]),
            [Verdict::Pass, Verdict::Regression]
        );
    }

    #[test]
    fn more_tests_need_more_evidence() {
        let ratios: &[f64] = &[1.15, 1.2, 1.17, 1.19];
        assert_eq!(
            [1, 100].map(|tests| verdicts(tests, &[ratios])[0]),
            [Verdict::Regression, Verdict::Noisy]
        );
    }
}
