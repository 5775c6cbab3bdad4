//! Enters a solver of your own, here a breadth-first search, in a regression gate.
//!
//! Run it with `BASELINE --accept` once, and with `BASELINE` alone from then on.

use std::collections::VecDeque;
use std::process::ExitCode;

use grid_bench::gate::{self, Cases};
use grid_bench::{Contestant, Plan, Selection};
use grid_core::{Expansion, Map, Moves, Observer, Path, Point, Solver, Unsupported};

struct BreadthFirst;

impl Solver for BreadthFirst {
    type Searcher = ();

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        Unsupported::unless_uniform(map)?;
        if map.rules().moves == Moves::Four {
            Ok(Self)
        } else {
            Err("it needs 4 moves".into())
        }
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        (): &mut (),
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let (grid, (start, goal)) = (map.grid(), ends);
        let (mut toward_goal, mut queue) = (vec![None; grid.area()], VecDeque::from([goal]));
        while toward_goal[grid.index(start)].is_none() {
            let cell @ (x, y) = queue.pop_front()?;
            observer.expand(Expansion { cell, g: 0, h: 0 });
            for next in [
                (x + 1, y),
                (x, y + 1),
                (x.wrapping_sub(1), y),
                (x, y.wrapping_sub(1)),
            ] {
                if next != goal && !grid.is_wall(next) && toward_goal[grid.index(next)].is_none() {
                    toward_goal[grid.index(next)] = Some(cell);
                    queue.push_back(next);
                }
            }
        }
        std::iter::successors(Some(start), |&cell| toward_goal[grid.index(cell)])
            .for_each(|cell| path.push(cell));
        Some(map.price(path))
    }
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let baseline = std::path::PathBuf::from(std::env::args().nth(1).ok_or("name a baseline file")?);
    let cases = Cases::new(
        Plan::new(Selection::default())?,
        vec![Contestant::of::<BreadthFirst>("bfs")],
    )?;
    let accept = std::env::args().any(|argument| argument == "--accept");
    let report = if accept {
        gate::accept(&cases, &baseline, &())
    } else {
        gate::against_baseline(&cases, &baseline, 0.0, &())
    }?;
    println!(
        "{}: {} cases, {:#?}",
        report.verdict.label(),
        report.compared,
        report.findings
    );
    Ok(report.verdict.status().into())
}
