//! Contestants that run in this process.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use grid_core::Patch;
use grid_core::prelude::*;
use grid_core::{Engine, Error, Grid, Map, Path, Point, Rules, Trace, Workspace};
use gridpath::SolverChoice;

use super::session::{Answer, Mode, Session, Stop};

/// A solver asks whether to give up after every expansion, which is too often to read the clock.
const CALLS_PER_CLOCK_READING: u32 = 256;

struct Native {
    engine: Arc<Engine>,
    workspace: Workspace,
    path: Path,
    build_nanos: u64,
}

/// A solver's panic is its own failure, and the run goes on.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Stop> {
    let result = catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Stop::Failed(format!(
            "it crashed, panicking: {}",
            message.unwrap_or("no message")
        ))
    });
    Ok(result??)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let began = Instant::now();
    let result = work();
    (result, began.elapsed().as_nanos() as u64)
}

pub(super) fn prepare(
    choice: &SolverChoice,
    grid: &Grid,
    rules: Rules,
) -> Result<Box<dyn Session>, Stop> {
    let grid = grid.clone();
    let (engine, build_nanos) =
        timed(|| guarded(|| choice.as_ref().prepare(Map::new(grid, rules))));
    Ok(Box::new(Native {
        engine: Arc::new(engine?),
        workspace: Workspace::default(),
        path: Path::new(),
        build_nanos,
    }))
}

impl Native {
    #[inline]
    fn find(&mut self, ends: (Point, Point), trace: Option<&mut Trace>) -> Result<bool, Error> {
        self.engine
            .find(&mut self.workspace, ends, &mut self.path, trace)
    }

    fn answer(&mut self, ends: (Point, Point), mode: Mode) -> Result<Answer, Error> {
        let ((found, nanos), counters) = match mode {
            Mode::Timed => (timed(|| self.find(ends, None)), None),
            Mode::Counted(limit) => {
                let (began, calls) = (Instant::now(), std::cell::Cell::new(0u32));
                let overdue = std::cell::Cell::new(false);
                let give_up = || {
                    if calls.replace(calls.get().wrapping_add(1)) % CALLS_PER_CLOCK_READING
                        == CALLS_PER_CLOCK_READING - 1
                    {
                        overdue.set(limit.is_some_and(|limit| began.elapsed() > limit));
                    }
                    overdue.get()
                };
                let mut trace = Trace {
                    give_up: Some(&give_up),
                    ..Trace::default()
                };
                (
                    timed(|| self.find(ends, Some(&mut trace))),
                    Some(trace.counters),
                )
            }
        };
        Ok(Answer {
            nanos,
            waypoints: found?.then(|| self.path.waypoints().to_vec()),
            jumps: self.path.jumps().to_vec(),
            ticks: Some(self.path.cost().ticks()),
            counters,
        })
    }
}

impl Session for Native {
    fn solve(
        &mut self,
        queries: &[(Point, Point)],
        mode: Mode,
        answers: &mut Vec<Answer>,
    ) -> Result<(), Stop> {
        guarded(|| {
            match queries
                .iter()
                .try_for_each(|&ends| self.answer(ends, mode).map(|answer| answers.push(answer)))
            {
                Err(Error::Abandoned) => Ok(()),
                other => other,
            }
        })
    }

    fn edit(&mut self, patch: &Patch) -> Result<u64, Stop> {
        let engine = Arc::get_mut(&mut self.engine)
            .ok_or_else(|| Stop::Failed("a shared solver cannot be edited".to_owned()))?;
        let edits: Vec<_> = patch.edits().collect();
        let (edited, nanos) =
            timed(|| guarded(|| edits.iter().try_for_each(|edit| engine.apply(edit))));
        edited.map(|()| nanos)
    }

    fn build_nanos(&self) -> u64 {
        self.build_nanos
    }

    fn memory_bytes(&self) -> Option<u64> {
        Some((self.engine.memory_bytes() + self.workspace.memory_bytes()) as u64)
    }

    fn engine(&self) -> Option<&Engine> {
        Some(&self.engine)
    }

    fn share(&self) -> Option<Box<dyn Session>> {
        Some(Box::new(Self {
            engine: self.engine.clone(),
            workspace: Workspace::default(),
            path: Path::new(),
            build_nanos: self.build_nanos,
        }))
    }
}
