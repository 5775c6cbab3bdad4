use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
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
    /// Write the field to this .csv or .json file, and print only a summary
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

#[derive(Clone, Copy)]
enum Format {
    Csv,
    Json,
}

impl Format {
    /// A name with no extension, as a pipe has, gets CSV.
    fn of(file: &Path) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        match &*extension.to_lowercase() {
            "" | "csv" | "txt" => Ok(Self::Csv),
            "json" => Ok(Self::Json),
            _ => bail!(
                "{}: a field is written as .csv or .json, and not as .{extension}",
                file.display()
            ),
        }
    }

    fn write(self, listing: Listing, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Csv => listing.write_csv(out),
            Self::Json => listing.write_json(out),
        }
    }
}

impl Field {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        Files::default()
            .reading(self.map.files())
            .writing(&self.out)
            .writing(&self.draw)
            .check()?;
        let saved = self
            .out
            .as_deref()
            .map(|file| Format::of(file).map(|format| (file, format)))
            .transpose()?;
        let (map, builder) = self.map.read_for(&self.agent)?;
        let explain = |error| self.map.explain(&map, error);
        let finder = builder
            .purpose(gridpath::Purpose::OneQuery)
            .build()
            .map_err(|error| self.map.explain(&map, error))?;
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
            .map_err(|error| self.map.explain(&map, error))?;

        let listing = Listing {
            field: &field,
            map: &map,
            metres_per_cost,
        };
        if let Some((file, format)) = saved {
            grid_io::write_whole_with(file, |out| format.write(listing, out))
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
            let format = if output.json {
                Format::Json
            } else {
                Format::Csv
            };
            output::stream(|out| format.write(listing, out))?;
        }
        Ok(Status::failure_if(field.cells().next().is_none()))
    }
}
