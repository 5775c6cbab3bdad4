//! Holding the times that an outside program reports against the wall clock, and against what is
//! possible.
//!
//! A program times itself, because the pipe and the JSON would swamp a fast solver. Where its
//! figures cannot be true, the wall clock stands in for them.

use std::time::Duration;

use crate::analysis::figure;

/// What the pipe and the JSON may add to the wall clock. These are generous, so that an honest
/// script passes.
const NANOS_PER_REQUEST: u64 = 300_000;
const NANOS_PER_REPLY: u64 = 20_000;
const NANOS_PER_BYTE: u64 = 100;
/// What starting an interpreter or a virtual machine may add to the preparation.
const NANOS_TO_START: u64 = 1_000_000_000;
/// A coarse clock may run this far ahead of ours. That of Windows ticks every 16 ms.
const CLOCK_TICK_NANOS: u64 = 20_000_000;
/// No processor answers a query and reads a clock twice in less. Each waypoint takes a nanosecond
/// more.
const LEAST_QUERY_NANOS: u64 = 10;

/// The replies of one kind: to the map, to queries or to edits.
#[derive(Clone, Copy, Default)]
pub(super) struct Ledger {
    requests: u64,
    replies: u64,
    claimed: u64,
    wall: u64,
    /// The part of `wall` that may have gone to something other than the work.
    allowed: u64,
    /// The least that the work can have taken.
    least: u64,
}

impl Ledger {
    pub(super) fn for_preparation() -> Self {
        Self {
            allowed: NANOS_TO_START,
            ..Self::default()
        }
    }

    /// Notes a request of `bytes`, whose last reply came after `wall`.
    pub(super) fn note_request(&mut self, bytes: usize, wall: Duration) {
        self.requests += 1;
        self.wall += wall.as_nanos() as u64;
        self.allowed += NANOS_PER_REQUEST + NANOS_PER_BYTE * bytes as u64;
    }

    pub(super) fn note_reply(&mut self, bytes: usize, claimed: u64) {
        self.replies += 1;
        self.claimed = self.claimed.saturating_add(claimed);
        self.allowed += NANOS_PER_REPLY + NANOS_PER_BYTE * bytes as u64;
    }

    pub(super) fn note_path(&mut self, waypoints: usize) {
        self.least += LEAST_QUERY_NANOS + waypoints as u64;
    }

    /// Allows for a program whose every request takes `overhead`, as one that starts another
    /// program does.
    pub(super) fn allow_per_request(&mut self, overhead: Duration) {
        self.allowed += 2 * self.requests * overhead.as_nanos() as u64;
    }

    /// Whether far more time passed than was claimed.
    pub(super) fn is_understated(&self) -> bool {
        self.wall.saturating_sub(self.allowed) / 2 > self.claimed
    }

    /// What the wall clock says in place of the claims, unless they can be true. `work` names what
    /// was timed.
    pub(super) fn correction(&self, work: &str) -> Option<Correction> {
        let is_overstated = self.claimed > self.wall + self.wall / 10 + CLOCK_TICK_NANOS;
        if self.claimed >= self.least && !is_overstated && !self.is_understated() {
            return None;
        }
        let [claimed, wall] = [self.claimed, self.wall].map(|nanos| figure(nanos as f64 / 1e3));
        Some(Correction {
            reason: format!(
                "it reported {claimed} µs for {work}, and the wall clock showed {wall} µs"
            ),
            nanos_each: self.wall / self.replies.max(1),
        })
    }
}

/// Times that were not believed, and what stands in for them.
#[derive(Clone, Debug)]
pub(crate) struct Correction {
    pub(crate) reason: String,
    pub(crate) nanos_each: u64,
}

/// The corrections of one session. A solver in this process needs none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Audit {
    pub(crate) preparation: Option<Correction>,
    pub(crate) queries: Option<Correction>,
    pub(crate) edits: Option<Correction>,
}

impl Audit {
    /// Why some time was not believed.
    pub(crate) fn doubt(&self) -> Option<&str> {
        let first = self
            .queries
            .as_ref()
            .or(self.preparation.as_ref())
            .or(self.edits.as_ref());
        first.map(|correction| &*correction.reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hundred_queries(claimed_each: u64, wall: Duration) -> Ledger {
        let mut ledger = Ledger::default();
        ledger.note_request(2000, wall);
        for _ in 0..100 {
            ledger.note_reply(80, claimed_each);
            ledger.note_path(6);
        }
        ledger
    }

    #[test]
    fn only_possible_times_are_believed() {
        let corrected = |claimed_each, wall_millis| {
            let ledger = hundred_queries(claimed_each, Duration::from_millis(wall_millis));
            ledger
                .correction("queries")
                .map(|correction| correction.nanos_each)
        };
        assert_eq!(corrected(2_000, 1), None);
        assert_eq!(corrected(900_000, 100), None);
        assert_eq!(corrected(0, 1), Some(10_000));
        assert_eq!(corrected(2_000, 100), Some(1_000_000));
        assert_eq!(corrected(u64::MAX, 100), Some(1_000_000));
    }

    #[test]
    fn a_slow_wrapper_is_allowed_for() {
        let mut ledger = hundred_queries(2_000, Duration::from_millis(100));
        ledger.allow_per_request(Duration::from_millis(90));
        assert!(ledger.correction("queries").is_none());
    }
}
