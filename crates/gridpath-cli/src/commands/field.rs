use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use grid_io::Positions;
use grid_report::drawing::Drawing;
use grid_report::field::Listing;
use gridpath::{FieldQuery, Role, Workspace};

use crate::arguments::{AgentArguments, OneMap, Position, non_negative};
use crate::files::Files;
use crate::output::{self, Output};
use crate::status::Status;

/// Print the cost and the next step at every cell, as CSV: a flow field, or a movement range
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridpath field level.map --to 30,12 --out field.csv --draw field.png
  gridpath field level.map --from 4,4 --limit 6")]
pub(crate) struct Field {
    /// A goal that the steps lead to. Repeat it for the nearest of several
    #[arg(
        long,
        value_name = "X,Y",
        allow_hyphen_values = true,
        required_unless_present = "from"
    )]
    to: Vec<Position>,
    /// In place of goals: the cell that costs are counted from
    #[arg(
        long,
        value_name = "X,Y",
        allow_hyphen_values = true,
        conflicts_with = "to"
    )]
    from: Option<Position>,
    /// Leave out the cells that cost more
    #[arg(long, value_name = "COST", value_parser = non_negative)]
    limit: Option<f64>,
    /// A cell that counts as a wall, unless the agent starts on it. Repeat it for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    avoid: Vec<Position>,
    /// Write the CSV here, and print only a summary
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw the field as an SVG or PNG, and print only a summary
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    #[command(flatten)]
    agent: AgentArguments,
    #[command(flatten)]
    map: OneMap,
}

impl Field {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        Files::default()
            .reading(self.map.files())
            .writing(&self.out)
            .writing(&self.draw)
            .check()?;
        let (map, builder) = self.map.read_for(&self.agent)?;
        let explain = |error| self.map.explain(&map, error);
        let finder = builder.single_query(true).build().map_err(explain)?;
        let sources = self
            .from
            .iter()
            .map(|from| from.cell(&map, Role::Start))
            .chain(self.to.iter().map(|to| to.cell(&map, Role::Goal)));
        let sources = sources.collect::<Result<Vec<_>, _>>().map_err(explain)?;
        let blockers = Position::blockers(&self.avoid, &map).map_err(explain)?;
        let query = match self.from {
            Some(_) => FieldQuery::range(sources[0]),
            None => FieldQuery::to(sources.iter().copied()),
        };
        let metres_per_cost = self.map.length_per_cost(&map);
        let limit = self.limit.map(|limit| {
            if map.frame.positions == Positions::Cells {
                limit
            } else {
                limit / metres_per_cost
            }
        });
        let query = query.limit(limit).avoiding(&blockers);
        let field = finder
            .field_in(&mut Workspace::new(), &query)
            .map_err(explain)?;

        let listing = Listing {
            field: &field,
            map: &map,
            metres_per_cost,
        };
        if let Some(file) = &self.out {
            grid_io::write_whole_with(file, |out| listing.write_csv(out))
                .with_context(|| file.display().to_string())?;
        }
        if let Some(file) = &self.draw {
            Drawing::new(&map.grid).field(&field, &sources).save(file)?;
        }
        if self.out.is_some() || self.draw.is_some() {
            let reached = field.cells().count();
            output.print(
                || serde_json::json!({ "reached": reached }),
                || format!("cells in range: {reached}"),
            )?;
        } else {
            let write = if output.json {
                Listing::write_json
            } else {
                Listing::write_csv
            };
            output::stream(|out| write(listing, out))?;
        }
        Ok(Status::failure_if(field.cells().next().is_none()))
    }
}
