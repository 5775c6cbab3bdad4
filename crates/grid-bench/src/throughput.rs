//! Queries a second on all cores.

use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use grid_core::{Path, Workspace};

use crate::pass::Runner;

/// About how long each core works, unless the queries run out first.
const NANOS_PER_CORE: u64 = 40_000_000;

/// Shares the queries of a new solver among the cores, so that each is still seen once. `nanos` are
/// their times.
pub(crate) fn throughput(runner: Runner, nanos: &[u64]) -> Option<f64> {
    if !runner.workload.patches.is_empty() {
        return None;
    }
    let session = runner.prepare().ok()?;
    let (engine, threads) = (session.engine()?, rayon::current_num_threads());
    let totals = nanos.iter().scan(0u64, |total, &nanos| {
        Some(std::mem::replace(total, total.saturating_add(nanos)))
    });
    let fitting = totals
        .take_while(|&before| before < NANOS_PER_CORE * threads as u64)
        .count();
    let queries = &runner.workload.queries[..fitting.max(threads).min(nanos.len())];

    // Each core has its own share and its own clock, so one that wakes late does not count as slow.
    let (ready, next_share) = (Barrier::new(threads), AtomicUsize::new(0));
    let seconds = rayon::broadcast(|_| {
        let (mut workspace, mut path) = (Workspace::default(), Path::new());
        let share = queries
            .iter()
            .skip(next_share.fetch_add(1, Ordering::Relaxed))
            .step_by(threads);
        ready.wait();
        let began = Instant::now();
        for query in share {
            _ = engine.find(&mut workspace, query.row.ends, &mut path, None);
        }
        began.elapsed().as_secs_f64()
    });
    let mean_seconds = seconds.iter().sum::<f64>() / threads.min(queries.len()) as f64;
    Some(queries.len() as f64 / mean_seconds).filter(|rate| rate.is_finite())
}
