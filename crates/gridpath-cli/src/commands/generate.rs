use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use grid_core::Step;
use grid_gen::{Kind, Recipe};
use gridpath::{Cost, Grid, Pathfinder, Rules};

use crate::arguments::from_one;
use crate::arguments::size;
use crate::files::Files;
use crate::output::Output;
use crate::status::Status;

/// Write a seeded map and its scenario
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridpath gen caves --size 512 --out caves.map
  gridpath gen rooms --size 300x200 --edits 500 --out changing.scen")]
pub(crate) struct Generate {
    /// open, random, maze, rooms, caves, warehouse, or with weights: terrain (smooth), noisy,
    /// roads, doors or inflated
    kind: Kind,
    /// The side, or the width and height
    #[arg(long, value_name = "N|WxH", default_value = "256", value_parser = size)]
    size: (usize, usize),
    /// The seed. The same options give the same bytes on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// random: the share of walls [default: 20]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    density: Option<u8>,
    /// The size in cells of a corridor, room, shelf, hill, cave or block
    #[arg(long, value_name = "N", value_parser = from_one())]
    scale: Option<usize>,
    /// The queries in the scenario. With 0 there is none
    #[arg(long, alias = "sample", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    queries: u32,
    /// Write a scenario with this many edits among its queries, and its .patch file, in place of a
    /// map
    #[arg(long, value_name = "N", value_parser = from_one())]
    edits: Option<usize>,
    /// Also write this many one-way barriers, as NAME.barriers.csv, for --barriers
    #[arg(long, value_name = "N", value_parser = from_one())]
    barriers: Option<usize>,
    /// Also write this many pairs of links, as NAME.links.csv, for --links
    #[arg(long, value_name = "N", value_parser = from_one())]
    links: Option<usize>,
    /// Put the barriers on all six sides of hexagons in this layout
    #[arg(long, value_name = "odd-r|even-r|odd-q|even-q")]
    hex: Option<gridpath::Hexagons>,
    /// The .map or .scen file, or a folder for it [default: KIND.map]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Generate {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        let Self {
            kind,
            size: (width, height),
            seed,
            scale,
            ..
        } = self;
        let grid = Recipe {
            kind,
            width,
            height,
            seed,
            density: self.density.map(usize::from),
            scale,
        }
        .generate()?;
        let extension = if self.edits.is_some() { "scen" } else { "map" };
        let file = match self.out.clone().unwrap_or_default() {
            folder if folder.is_dir() || folder.extension().is_none() => {
                folder.join(format!("{kind}.{extension}"))
            }
            file => file,
        };
        ensure!(
            file.extension()
                .is_some_and(|found| found.eq_ignore_ascii_case(extension)),
            "{}: the name must end in .{extension}",
            file.display()
        );
        let mut files = match self.edits {
            Some(edits) => self.scenario_of_edits(&grid, edits, &file)?,
            None => self.map_and_scenario(&grid, &file)?,
        };
        files.extend(self.lists(grid, &file)?);
        for (file, text) in &files {
            std::fs::create_dir_all(file.with_file_name(""))
                .and_then(|()| grid_io::write_whole(file, text.as_bytes()))
                .with_context(|| file.display().to_string())?;
        }
        let names: Vec<_> = files
            .iter()
            .map(|(file, _)| file.display().to_string())
            .collect();
        output.print(
            || serde_json::json!({ "files": names }),
            || format!("wrote {}", names.join(" and ")),
        )?;
        Ok(Status::Success)
    }

    /// The lists of barriers and links beside `file`, each with its text. One may only replace the
    /// same text.
    fn lists(&self, mut grid: Grid, file: &Path) -> Result<Vec<(PathBuf, String)>> {
        let mut lists = Vec::new();
        grid.set_hexagons(self.hex)?;
        if let Some(count) = self.barriers {
            grid_gen::add_barriers(&mut grid, count, self.seed);
            lists.push((
                file.with_extension("barriers.csv"),
                grid_io::write_barriers(&grid),
            ));
        }
        if let Some(count) = self.links {
            grid_gen::add_links(&mut grid, count, self.seed)?;
            lists.push((
                file.with_extension("links.csv"),
                grid_io::write_links(&grid),
            ));
        }
        for (list, text) in &lists {
            Files::default()
                .writing_unnamed([list.clone()], |old| text_of(old) == *text)
                .check()?;
        }
        Ok(lists)
    }

    /// Declares the main `file`. Unless the user named it, it may only replace the same `text`.
    fn declare(&self, file: &Path, text: &str) -> Files {
        if self.out.as_deref() == Some(file) {
            Files::default().writing([file])
        } else {
            Files::default().writing_unnamed([file.to_owned()], |file| text_of(file) == text)
        }
    }

    /// Each file with its text, if they are safe to write.
    fn map_and_scenario(&self, grid: &Grid, file: &Path) -> Result<Vec<(PathBuf, String)>> {
        let map = grid_io::write_map(grid).context("a .map file cannot hold these weights")?;
        let scenario_file = (self.queries > 0).then(|| file.with_extension("map.scen"));
        let is_ours =
            |scenario: &Path| grid_io::is_written_scenario(&text_of(scenario), &name_of(file));
        self.declare(file, &map)
            .writing_unnamed(scenario_file.clone(), is_ours)
            .check()?;

        let mut files = vec![(file.to_owned(), map)];
        if let Some(scenario_file) = scenario_file.filter(|_| grid.wall_count() < grid.area()) {
            let queries =
                grid_gen::queries(grid, Rules::default(), self.queries as usize, self.seed);
            let paths = Pathfinder::new(grid.clone(), Rules::default())?.find_batch(&queries);
            let costs = paths
                .into_iter()
                .map(|path| Ok(path?.map(|path| path.cost())))
                .collect::<Result<Vec<_>>>()?;
            let rows: Vec<_> = queries.into_iter().zip(costs).collect();
            files.push((
                scenario_file,
                grid_io::write_scenario(&name_of(file), grid, &rows),
            ));
        }
        Ok(files)
    }

    /// Each file with its text, if they are safe to write.
    fn scenario_of_edits(
        &self,
        grid: &Grid,
        edits: usize,
        file: &Path,
    ) -> Result<Vec<(PathBuf, String)>> {
        let steps = grid_gen::script(grid, self.queries as usize, edits, self.seed);
        let patch_file = file.with_extension("patch");
        let texts =
            grid_io::write_dynamic(&name_of(&patch_file), grid, &steps, &costs(grid, &steps)?);
        let (scenario, patches) = texts.context("a scenario of edits cannot hold these weights")?;
        let is_ours = |old: &Path| {
            text_of(old) == patches || grid_io::is_written_dynamic(&text_of(file), &name_of(old))
        };
        self.declare(file, &scenario)
            .writing_unnamed([patch_file.clone()], is_ours)
            .check()?;
        Ok(vec![(file.to_owned(), scenario), (patch_file, patches)])
    }
}

fn name_of(file: &Path) -> String {
    file.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// What `file` holds now, or nothing if it is not a file of text.
fn text_of(file: &Path) -> String {
    if file.is_file() {
        std::fs::read_to_string(file).unwrap_or_default()
    } else {
        String::new()
    }
}

/// The cost of each query among `steps`.
fn costs(grid: &Grid, steps: &[Step]) -> Result<Vec<Option<Cost>>> {
    let (mut finder, mut costs) = (Pathfinder::new(grid.clone(), Rules::default())?, Vec::new());
    for step in steps {
        match step {
            Step::Edit(patch) => patch.edits().try_for_each(|edit| finder.apply(&edit))?,
            Step::Query((start, goal)) => costs.push(finder.cost(*start, *goal)?),
        }
    }
    Ok(costs)
}
