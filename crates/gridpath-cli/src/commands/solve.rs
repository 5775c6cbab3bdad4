use std::io::Write;
use std::path::{Path as FilePath, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use grid_core::prelude::*;
use grid_io::{LoadedMap, Positions};
use grid_report::drawing::{self, Drawing, MAX_LABELLED_SIDE};
use gridpath::{
    Blockers, Outcome, Path, Pathfinder, Point, Purpose, Query, Role, SolverChoice, front_end,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::arguments::{AgentArguments, OneMap, Position, size};
use crate::files::Files;
use crate::output::{self, Output};
use crate::status::Status;

/// Find one path, or many
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridpath solve level.map --from 1,1 --to 30,12 --draw path.svg
  gridpath solve level.csv --wall 1 --moves 4 --from 0,0 --to 9,4 --to 2,7 --closest
  gridpath solve office.yaml --metres --from 0.5,0.5 --to 3,1.5 --radius 0.2 --smooth
  gridpath solve level.map --index level.hub --queries recorded.csv --json")]
pub(crate) struct Solve {
    /// The start
    #[arg(
        long,
        value_name = "X,Y",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    from: Option<Position>,
    /// The goal. Repeat it for the nearest of several
    #[arg(
        long,
        value_name = "X,Y",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    to: Vec<Position>,
    /// Answer the queries of a CSV file or a scenario, on all cores
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "draw"])]
    queries: Option<PathBuf>,
    /// naive, heap, array, block, jps, flood, hub, theta or taut. The first two take a heuristic, as
    /// in heap:euclidean
    #[arg(long, value_name = "NAME", default_value = "auto")]
    solver: SolverChoice,
    /// Use an index that `gridpath index` saved
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,
    /// End beside a goal, which may be a wall. With a size, each goal is the top left of a
    /// rectangle
    #[arg(long, value_name = "WxH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = size)]
    beside: Option<(usize, usize)>,
    /// A cell that counts as a wall, unless the agent starts on it. Repeat it for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    avoid: Vec<Position>,
    /// The cells of `avoid`, once the map is read.
    #[arg(skip)]
    blockers: Option<Blockers>,
    /// If no goal can be reached, go to the closest cell that can
    #[arg(long)]
    closest: bool,
    /// Replace stretches of the path by straight lines. For the shortest lines, use --moves any
    #[arg(long)]
    smooth: bool,
    /// Stop after this many expansions, with the best partial path
    #[arg(long, value_name = "N")]
    budget: Option<u64>,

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
    /// They are whole numbers, but for an end between the cells.
    waypoints: Vec<(Value, Value)>,
    /// The places among the waypoints of those that are left by a link.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    jumps: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metres: Option<Value>,
}

impl Solve {
    pub(crate) fn run(mut self, output: Output) -> Result<Status> {
        Files::default()
            .reading(self.map.files())
            .reading(&self.index)
            .writing(&self.draw)
            .check()?;
        let (map, builder) = self.map.read_for(&self.agent)?;
        if self.smooth {
            map.grid
                .topology()
                .check_square("smoothing")
                .map_err(|error| self.map.explain(&map, error))?;
        }
        self.blockers =
            Position::blockers(&self.avoid, &map).map_err(|error| self.map.explain(&map, error))?;
        let builder = builder
            .solver(self.solver.clone())
            .purpose(if self.queries.is_none() {
                Purpose::OneQuery
            } else {
                Purpose::ManyQueries
            });
        let mut finder = match &self.index {
            Some(file) => builder
                .load_index(&grid_io::read_bytes(file)?)
                .with_context(|| file.display().to_string())?,
            // A* is what the scores explain, and the automatic choice may skip most cells.
            None if self.scores
                && self.solver.to_string() == "auto"
                && !self.map.rules.rules().is_any_angle() =>
            {
                builder.solver("heap".parse()?).build()?
            }
            None => builder
                .build()
                .map_err(|error| self.map.explain(&map, error))?,
        };
        match &self.queries {
            Some(file) => self.solve_many(&finder, &map, file, output),
            None => self.solve_one(&mut finder, &map, output),
        }
    }

    fn query(&self, start: Point, goals: &[Point]) -> Query {
        self.with_options(Query::to(
            start,
            front_end::goal(goals.to_vec(), false, self.beside.as_slice()),
        ))
    }

    fn with_options(&self, query: Query) -> Query {
        let mut query = query.budget(self.budget).avoiding(&self.blockers);
        (query.closest, query.smooth) = (self.closest, self.smooth);
        query
    }

    fn answer<'a>(
        &self,
        finder: &'a Pathfinder,
        map: &LoadedMap,
        outcome: &Outcome,

        with_cells: bool,
    ) -> Answer<'a> {
        let (shown, rules) = (outcome.path(), finder.rules());
        let cost = shown.map(|path| path.cost().rounded());
        let positions = || shown.into_iter().flat_map(Path::positions);
        let number = |at: f64| {
            if at.fract() == 0.0 {
                json!(at as i64)
            } else {
                json!(at)
            }
        };
        let (left, top) = map.frame.origin;
        let metres = (map.frame.positions != Positions::Cells).then(|| {
            let waypoints: Vec<_> = positions()
                .map(|position| map.frame.of_cells(&map.grid, position))
                .collect();
            let cost = cost.map(|cost| (cost * self.map.length_per_cost(map) * 1e6).round() / 1e6);
            json!({ "cost": cost, "waypoints": waypoints })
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
            waypoints: positions()
                .map(|(x, y)| (number(x + left as f64), number(y + top as f64)))
                .collect(),
            jumps: shown.map(|path| path.jumps().to_vec()).unwrap_or_default(),
            metres,
        }
    }

    /// The query of `--from` and `--to`, and the cells to mark as its start and its goals.
    fn read_query(
        &self,
        map: &LoadedMap,
        is_any_angle: bool,
    ) -> Result<(Query, Point, Vec<Point>)> {
        let from = self.from.context("name a start with --from")?;
        let in_cells = |position: &Position, role| match role {
            Role::Goal if self.beside.is_some() => position
                .own_cell(map, role)
                .map(|(x, y)| (x as f64, y as f64)),
            _ if is_any_angle => Ok(position.in_cells(map)),
            _ => position.cell(map, role).map(|(x, y)| (x as f64, y as f64)),
        };
        let start = in_cells(&from, Role::Start)?;
        let goals = self
            .to
            .iter()
            .map(|goal| in_cells(goal, Role::Goal))
            .collect::<Result<Vec<_>>>()?;
        let query = front_end::query(start, &goals, false, self.beside.as_slice())?;
        // A point may stand on the map's right or lower edge.
        let cell = |(x, y): (f64, f64)| {
            (
                (x as usize).min(map.grid.width() - 1),
                (y as usize).min(map.grid.height() - 1),
            )
        };
        Ok((
            self.with_options(query),
            cell(start),
            goals.into_iter().map(cell).collect(),
        ))
    }

    fn solve_one(
        &self,
        finder: &mut Pathfinder,
        map: &LoadedMap,

        output: Output,
    ) -> Result<Status> {
        let (query, start, goals) = self
            .read_query(map, finder.rules().is_any_angle())
            .map_err(|error| self.map.explain(map, error))?;

        ensure!(
            !self.scores || Drawing::new(&map.grid).has_room_for_labels(),
            "--scores needs a map of at most {MAX_LABELLED_SIDE} cells a side"
        );
        let explain = |error| self.map.explain(map, error);
        let outcome = if let Some(file) = &self.draw {
            let trace = finder.trace(&query).map_err(explain)?;
            let path = trace.outcome.path().cloned().unwrap_or_default();
            Drawing::new(&map.grid)
                .explored(&trace.expansions, self.scores)
                .path(&path, finder.agent().size() == 0, start, &goals)
                .save(file)?;
            trace.outcome
        } else {
            finder.search(&query).map_err(explain)?
        };
        let answer = self.answer(finder, map, &outcome, output.json);
        output.print(
            || serde_json::to_string(&answer).unwrap_or_default(),
            || {
                let marks: Vec<_> = goals
                    .iter()
                    .map(|&goal| (goal, 'G'))
                    .chain([(start, 'S')])
                    .collect();
                let picture = drawing::as_text(
                    &map.grid,
                    outcome.path().into_iter().flat_map(Path::cells),
                    &marks,
                );
                [picture, Some(answer.line())]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join("\n")
            },
        )?;
        Ok(Status::failure_if(!matches!(outcome, Outcome::Found(_))))
    }

    fn solve_many(
        &self,
        finder: &Pathfinder,
        map: &LoadedMap,
        file: &FilePath,
        output: Output,
    ) -> Result<Status> {
        let rows = grid_io::read_queries(file, map)?.rows;
        let queries: Vec<_> = rows
            .iter()
            .map(|row| self.query(row.ends.0, &[row.ends.1]))
            .collect();
        let explain = |(outcome, row): (Result<Outcome, _>, &grid_io::Row)| {
            let outcome =
                outcome.map_err(|error| anyhow::Error::msg(map.frame.explain(&map.grid, &error)));
            outcome.with_context(|| format!("{}: line {}", file.display(), row.line))
        };
        // Every error is known before anything is printed. Only waypoints are held, and cells are
        // made as they are written.
        let outcomes = finder
            .search_batch(&queries)
            .into_iter()
            .zip(&rows)
            .map(explain)
            .collect::<Result<Vec<_>>>()?;
        let mut answers = outcomes
            .iter()
            .map(|outcome| self.answer(finder, map, outcome, output.json));
        output::stream(|out| {
            if output.json {
                write_json(out, finder.solver(), answers)
            } else {
                answers.try_for_each(|answer| writeln!(out, "{}", answer.line()))
            }
        })?;
        Ok(Status::failure_if(
            outcomes
                .iter()
                .any(|outcome| !matches!(outcome, Outcome::Found(_))),
        ))
    }
}

fn write_json<'a>(
    out: &mut dyn Write,
    solver: &str,
    answers: impl Iterator<Item = Answer<'a>>,
) -> std::io::Result<()> {
    write!(out, r#"{{"solver":{},"results":["#, json!(solver))?;
    for (index, answer) in answers.enumerate() {
        write!(
            out,
            "{}{}",
            if index == 0 { "" } else { "," },
            serde_json::to_string(&answer)?
        )?;
    }
    writeln!(out, "]}}")
}

impl Answer<'_> {
    fn line(&self) -> String {
        let Some(cost) = self.cost else {
            return format!("{} ({})", self.outcome, self.solver);
        };
        let waypoints: Vec<_> = self
            .waypoints
            .iter()
            .enumerate()
            .map(|(place, (x, y))| {
                format!(
                    "{x},{y}{}",
                    if self.jumps.contains(&place) {
                        " =>"
                    } else {
                        ""
                    }
                )
            })
            .collect();
        let metres = self.metres.as_ref().map(|metres| {
            format!(
                "\nin metres: cost {}, waypoints {}",
                metres["cost"], metres["waypoints"]
            )
        });
        format!(
            "{} ({}{}): cost {cost} via {}{}",
            self.outcome,
            self.solver,
            if self.exact { "" } else { ", inexact" },
            waypoints.join(" "),
            metres.unwrap_or_default()
        )
    }
}
