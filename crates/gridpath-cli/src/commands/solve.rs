use std::path::{Path as FilePath, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use grid_io::{LoadedMap, World};
use grid_report::drawing::{self, Drawing, MAX_LABELLED_SIDE};
use gridpath::{Outcome, Path, Pathfinder, Point, Query, Role, SolverChoice, Trace};
use serde::Serialize;
use serde_json::{Value, json};

use crate::arguments::{AgentArguments, OneMap, Position};
use crate::files::Files;
use crate::output::Output;

/// Find one path, or many
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridpath solve level.map --from 1,1 --to 30,12 --draw path.svg
  gridpath solve level.csv --wall 1 --moves 4 --from 0,0 --to 9,4 --to 2,7 --closest
  gridpath solve office.yaml --metres --from 0.5,0.5 --to 3,1.5 --agent-size 2 --smooth
  gridpath solve level.map --index level.hub --queries recorded.csv --json")]
#[allow(clippy::struct_excessive_bools, reason = "they are flags")]
pub(crate) struct Solve {
    /// The start
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, required_unless_present = "queries")]
    from: Option<Position>,
    /// The goal. Repeat it for the nearest of several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, required_unless_present = "queries")]
    to: Vec<Position>,
    /// Answer the queries of a CSV file or a scenario, on all cores
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "draw", "metres"])]
    queries: Option<PathBuf>,
    /// naive, heap, array, jps, flood or hub. The first two take a heuristic, as in heap:euclidean
    #[arg(long, value_name = "NAME", default_value = "auto")]
    solver: SolverChoice,
    /// Use an index that `gridpath index` saved
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,
    /// If no goal can be reached, go to the closest cell that can
    #[arg(long)]
    closest: bool,
    /// Drop the waypoints that a straight line can skip. This is not the shortest any-angle path
    #[arg(long)]
    smooth: bool,
    /// Stop after this many expansions, with the best partial path
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// On a ROS map: take and give positions and costs in metres
    #[arg(long, alias = "meters")]
    metres: bool,
    /// Draw the map, the path and the explored cells as an SVG or PNG
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    /// In the drawing of a small map, label explored cells with F (top), G (left) and H (right)
    #[arg(long, requires = "draw")]
    scores: bool,
    #[command(flatten)]
    agent: AgentArguments,
    #[command(flatten)]
    map: OneMap,
}

#[derive(Serialize)]
struct Answer<'a> {
    outcome: &'static str,
    solver: &'a str,
    exact: bool,
    cost: Option<f64>,
    cells: Vec<(i64, i64)>,
    waypoints: Vec<(i64, i64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metres: Option<Value>,
}

impl Solve {
    pub(crate) fn run(self, output: Output) -> Result<u8> {
        Files::default().reading([&self.map.file]).reading(&self.index).writing(&self.draw).check()?;
        let map = self.map.read()?;
        let builder = self.map.builder(&map, &self.agent).solver(self.solver.clone());
        let mut finder = match &self.index {
            Some(file) => {
                builder.load_index(&grid_io::read_bytes(file)?).with_context(|| file.display().to_string())?
            }
            // A* is what the scores explain, and the automatic choice may skip most cells.
            None if self.scores && self.solver.info().is_none() => builder.solver("heap".parse()?).build()?,
            None => builder.build().map_err(|error| self.map.explain(&map, error))?,
        };
        match &self.queries {
            Some(file) => self.solve_many(&mut finder, &map, file, output),
            None => self.solve_one(&mut finder, &map, output),
        }
    }

    fn query(&self, start: Point, goals: &[Point]) -> Query {
        let query =
            if let [goal] = goals { Query::new(start, *goal) } else { Query::nearest(start, goals.iter().copied()) };
        if self.closest { query.or_closest() } else { query }
    }

    /// The waypoints and cost to show.
    fn shown(&self, finder: &Pathfinder, path: &Path) -> (Vec<Point>, f64) {
        let smooth = self.smooth.then(|| finder.smooth(path));
        let (waypoints, cost) =
            smooth.as_ref().map_or((path.waypoints(), path.cost()), |smooth| (smooth.waypoints(), smooth.cost()));
        (waypoints.to_vec(), (cost.to_f64() * 1e6).round() / 1e6)
    }

    fn answer<'a>(
        &self,
        finder: &'a Pathfinder,
        map: &LoadedMap,
        outcome: &Outcome,
        world: Option<World>,
        with_cells: bool,
    ) -> Answer<'a> {
        let (waypoints, cost) = outcome.path().map(|path| self.shown(finder, path)).unzip();
        let (waypoints, rules) = (waypoints.unwrap_or_default(), finder.rules());
        let straight_step = (rules.metric().straight * 1000) as f64 / rules.ticks_per_unit() as f64;
        let metres = world.map(|world| {
            let waypoints: Vec<_> = waypoints.iter().map(|&cell| world.centre(&map.grid, cell)).collect();
            json!({ "cost": cost.map(|cost| (cost / straight_step * world.resolution * 1e6).round() / 1e6), "waypoints": waypoints })
        });
        Answer {
            outcome: outcome.name(),
            solver: finder.solver(),
            exact: self.solver.is_exact(rules),
            cost,
            cells: outcome
                .path()
                .filter(|_| with_cells)
                .into_iter()
                .flat_map(Path::cells)
                .map(|cell| map.frame.position(cell))
                .collect(),
            waypoints: waypoints.into_iter().map(|cell| map.frame.position(cell)).collect(),
            metres,
        }
    }

    fn solve_one(&self, finder: &mut Pathfinder, map: &LoadedMap, output: Output) -> Result<u8> {
        let explain = |error| self.map.explain(map, error);
        let world =
            self.metres.then(|| map.frame.world.context("--metres needs a ROS map, which has a scale")).transpose()?;
        let start = self.from.context("name a start with --from")?.cell(map, Role::Start, world).map_err(explain)?;
        let goals = self
            .to
            .iter()
            .map(|goal| goal.cell(map, Role::Goal, world))
            .collect::<Result<Vec<_>, _>>()
            .map_err(explain)?;
        ensure!(
            !self.scores || Drawing::new(&map.grid).has_room_for_labels(),
            "--scores needs a map of at most {MAX_LABELLED_SIDE} cells a side"
        );
        let mut trace = self.draw.as_ref().map(|_| Trace::recording());
        let outcome = finder.search_with(&self.query(start, &goals), self.budget, trace.as_mut()).map_err(explain)?;

        if let Some((file, expansions)) = self.draw.as_ref().zip(trace.and_then(|trace| trace.expansions)) {
            let waypoints = outcome.path().map(|path| self.shown(finder, path).0).unwrap_or_default();
            Drawing::new(&map.grid)
                .explored(&expansions, self.scores.then(|| finder.rules()))
                .path(&waypoints, start, &goals)
                .save(file)?;
        }
        let answer = self.answer(finder, map, &outcome, world, output.json);
        output.print(
            || serde_json::to_string(&answer).unwrap_or_default(),
            || {
                let marks: Vec<_> = goals.iter().map(|&goal| (goal, 'G')).chain([(start, 'S')]).collect();
                let picture = drawing::as_text(&map.grid, outcome.path().into_iter().flat_map(Path::cells), &marks);
                let metres = answer
                    .metres
                    .as_ref()
                    .map(|metres| format!("in metres: cost {}, waypoints {}", metres["cost"], metres["waypoints"]));
                [picture, Some(answer.line()), metres].into_iter().flatten().collect::<Vec<_>>().join("\n")
            },
        )?;
        Ok(u8::from(!matches!(outcome, Outcome::Found(_))))
    }

    fn solve_many(&self, finder: &mut Pathfinder, map: &LoadedMap, file: &FilePath, output: Output) -> Result<u8> {
        let rows = grid_io::read_queries(file, map)?.rows;
        let ends: Vec<_> = rows.iter().map(|row| row.ends).collect();
        let outcomes: Vec<_> = if self.closest || self.budget.is_some() {
            ends.iter()
                .map(|&(start, goal)| finder.search_with(&self.query(start, &[goal]), self.budget, None))
                .collect()
        } else {
            finder.find_batch(&ends).into_iter().map(|path| Ok(path?.map_or(Outcome::NoPath, Outcome::Found))).collect()
        };
        let mut answers = Vec::new();
        for (outcome, row) in outcomes.into_iter().zip(&rows) {
            let outcome = outcome
                .map_err(|error| map.frame.explain(error))
                .with_context(|| format!("{}: line {}", file.display(), row.line))?;
            answers.push(self.answer(finder, map, &outcome, None, output.json));
        }
        // A `Value` for each cell of each path would take many times the memory and time.
        let json = || {
            format!(
                r#"{{"solver":{},"results":{}}}"#,
                json!(finder.solver()),
                serde_json::to_string(&answers).unwrap_or_default()
            )
        };
        output.print(json, || answers.iter().map(Answer::line).collect::<Vec<_>>().join("\n"))?;
        Ok(u8::from(answers.iter().any(|answer| answer.outcome != "found")))
    }
}

impl Answer<'_> {
    fn line(&self) -> String {
        let Some(cost) = self.cost else { return format!("{} ({})", self.outcome, self.solver) };
        let waypoints: Vec<_> = self.waypoints.iter().map(|(x, y)| format!("{x},{y}")).collect();
        format!(
            "{} ({}{}): cost {cost} via {}",
            self.outcome,
            self.solver,
            if self.exact { "" } else { ", inexact" },
            waypoints.join(" ")
        )
    }
}
