//! Regression gates for CI: exact counters against a committed baseline, time against another
//! build, absolute budgets, and one saved run against another.

mod budgets;
mod change;
mod compare;
mod counters;
mod statistics;
mod timing;

use serde::Serialize;

pub use self::budgets::{Budgets, within_budgets};
pub use self::change::Quantity;
pub use self::compare::compare;
pub use self::counters::{accept, accept_and_prune, against_baseline};
pub use self::statistics::Bounds;
pub use self::timing::{OtherBuild, Pair, against_build};
use crate::results::SolverResult;
use crate::{Contestant, Error, Plan};

/// How a gate, or one of its findings, came out. Later variants take precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// No worse.
    Pass,
    /// Too noisy to tell.
    Noisy,
    /// Slower, or more work.
    Regression,
    /// The two sides cannot be compared.
    Mismatch,
    /// A wrong answer, a crash or a hang.
    Wrong,
}

impl Verdict {
    /// The exit status that stands for it.
    pub fn status(self) -> u8 {
        match self {
            Self::Pass => 0,
            Self::Wrong => 1,
            Self::Mismatch => 2,
            Self::Regression => 3,
            Self::Noisy => 4,
        }
    }

    /// A few words for it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Wrong => "wrong or failed",
            Self::Mismatch => "not comparable",
            Self::Regression => "regression",
            Self::Noisy => "too noisy to tell",
        }
    }
}

/// Something that a gate has to say about a case.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// How it came out.
    pub verdict: Verdict,
    /// `MAP/SOLVER`, a solver over all maps, a map, or `all`.
    pub case: String,
    /// What was compared, where it was timed in two builds or two runs.
    pub quantity: Option<Quantity>,
    /// The new figure over the old, where there is one.
    pub ratio: Option<f64>,
    /// What that ratio is confidently between, where it is uncertain.
    pub bounds: Option<Bounds>,
    /// What was found.
    pub detail: String,
    /// The command that shows a wrong answer.
    pub command: Option<String>,
}

impl Finding {
    fn new(verdict: Verdict, case: &str, detail: impl Into<String>) -> Self {
        let (case, detail) = (case.to_owned(), detail.into());
        Self {
            verdict,
            case,
            quantity: None,
            ratio: None,
            bounds: None,
            detail,
            command: None,
        }
    }

    fn of_fault(case: &str, result: &SolverResult) -> Option<Self> {
        if !result.is_faulty() {
            return None;
        }
        let wrong = result.examples.first();
        let example = wrong.map(|wrong| {
            format!(
                ". From {:?} to {:?}: {}",
                wrong.start, wrong.goal, wrong.fault
            )
        });
        let detail = result.note(result.queries) + &example.unwrap_or_default();
        Some(Self {
            command: wrong.and_then(|wrong| wrong.command.clone()),
            ..Self::new(Verdict::Wrong, case, detail)
        })
    }
}

/// A figure of this build, as github-action-benchmark's `customSmallerIsBetter` reads it.
#[derive(Clone, Debug, Serialize)]
pub struct Measurement {
    /// The case and the quantity.
    pub name: String,
    /// Its unit.
    pub unit: &'static str,
    /// Its value.
    pub value: f64,
}

/// What a gate found.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The worst of the findings.
    pub verdict: Verdict,
    /// How many cases were compared, or accepted.
    pub compared: usize,
    /// The worst first.
    pub findings: Vec<Finding>,
    /// This build's figures.
    pub measurements: Vec<Measurement>,
}

impl Report {
    fn new(compared: usize, mut findings: Vec<Finding>, measurements: Vec<Measurement>) -> Self {
        if compared == 0 {
            findings.push(Finding::new(
                Verdict::Mismatch,
                "all",
                "nothing was compared",
            ));
        }
        findings.sort_by(|a, b| {
            b.verdict
                .cmp(&a.verdict)
                .then(b.ratio.unwrap_or(0.0).total_cmp(&a.ratio.unwrap_or(0.0)))
        });
        Self {
            verdict: findings
                .first()
                .map_or(Verdict::Pass, |worst| worst.verdict),
            compared,
            findings,
            measurements,
        }
    }

    /// The findings of this gate and of another on the same cases.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.findings.extend(other.findings);
        self.measurements.extend(other.measurements);
        Self::new(
            self.compared.max(other.compared),
            self.findings,
            self.measurements,
        )
    }
}

/// What a gate runs.
pub struct Cases {
    plan: Plan,
    contestants: Vec<Contestant>,
    only: Option<String>,
}

impl Cases {
    /// The side of the built-in suite's maps in a gate, which must be quick.
    pub const SUITE_SIDE: usize = 128;

    /// Each contestant on each workload.
    pub fn new(plan: Plan, contestants: Vec<Contestant>) -> Result<Self, Error> {
        crate::contestant::check_names(&contestants)?;
        Ok(Self {
            plan,
            contestants,
            only: None,
        })
    }

    /// Narrows the gate to one `MAP/SOLVER`, one `SOLVER` or one `MAP`. The rest are not missed.
    #[must_use]
    pub fn only(mut self, case: &str) -> Self {
        if self.plan.all_names.iter().any(|map| map == case) {
            self.plan.keep_only(case);
        } else {
            if let Some((map, _)) = case.rsplit_once('/') {
                self.plan.keep_only(map);
            }
            self.contestants
                .retain(|contestant| case.rsplit('/').next() == Some(contestant.name()));
        }
        Self {
            only: Some(case.to_owned()),
            ..self
        }
    }

    /// Whether `case`, a `MAP/SOLVER` or a solver's name, is among those asked for.
    fn includes(&self, case: &str) -> bool {
        let (map, solver) = case.rsplit_once('/').unwrap_or(("", case));
        self.only
            .as_deref()
            .is_none_or(|only| [case, map, solver].contains(&only))
    }
}

/// How many queries a contestant runs. A count, unlike a time limit, is the same on every machine.
fn query_quota(contestant: &Contestant, queries: usize) -> usize {
    if contestant.is_slow() {
        queries.min(8)
    } else {
        queries
    }
}
