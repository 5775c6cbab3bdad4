use std::process::ExitCode;

use grid_bench::gate::Verdict;

/// How a command ended. Scripts rely on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Success = 0,
    /// There is no full path, or a solver was wrong.
    Failure = 1,
    /// Bad input or usage, or nothing to compare.
    Unusable = 2,
    Regression = 3,
    TooNoisy = 4,
    /// By the shell's convention for Ctrl-C.
    Interrupted = 130,
}

impl Status {
    pub(crate) fn failure_if(failed: bool) -> Self {
        if failed { Self::Failure } else { Self::Success }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Success,
            Verdict::Wrong => Self::Failure,
            Verdict::Mismatch => Self::Unusable,
            Verdict::Regression => Self::Regression,
            Verdict::Noisy => Self::TooNoisy,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
