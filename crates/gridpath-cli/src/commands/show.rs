use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use grid_core::Map;
use grid_core::prelude::*;
use grid_report::drawing::{self, Drawing};

use crate::arguments::OneMap;
use crate::files::Files;
use crate::output::Output;
use crate::status::Status;

/// Show a map as it was read: size, walls and regions
#[derive(Args)]
#[command(after_help = "Example:\n  gridpath show level.tmx --wall-layer Walls --draw level.png")]
pub(crate) struct Show {
    /// Draw it as an SVG or PNG, with a colour for each region
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    #[command(flatten)]
    map: OneMap,
}

impl Show {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        Files::default()
            .reading(self.map.files())
            .writing(&self.draw)
            .check()?;
        let grid_io::LoadedMap {
            grid,
            frame,
            format,
            ..
        } = self.map.read()?;
        let map = Map::new(grid, self.map.rules.rules());
        let (grid, regions) = (map.grid(), map.regions().count());
        if let Some(file) = &self.draw {
            Drawing::new(grid).regions(&map).save(file)?;
        }
        let (width, height, walls) = (grid.width(), grid.height(), grid.wall_count());
        let weights =
            (!grid.is_uniform()).then(|| [grid.lightest().to_f64(), grid.heaviest().to_f64()]);
        let resolution = frame.world_in_metres().ok().map(|world| world.resolution);
        let topology = grid.topology();
        let (barriers, links) = (topology.barrier_count(), topology.links().len());
        let hexagons = topology.hexagons().map(|layout| layout.to_string());
        let json = || {
            serde_json::json!({
                "width": width,
                "height": height,
                "walls": walls,
                "regions": regions,
                "weights": weights,
                "origin": frame.origin,
                "resolution": resolution,
                "hexagons": hexagons,
                "barriers": barriers,
                "links": links,
            })
        };
        output.print(json, || {
            let lines = [
                drawing::as_text(grid, std::iter::empty(), &[]),
                Some(format!(
                    "{format}: width {width}, height {height}, walls {walls}, regions {regions}"
                )),
                weights
                    .map(|[lightest, heaviest]| format!("weights from {lightest} to {heaviest}")),
                hexagons
                    .as_ref()
                    .map(|layout| format!("hexagons, {layout}")),
                (barriers + links > 0).then(|| format!("barriers {barriers}, links {links}")),
                (frame.origin != (0, 0))
                    .then(|| format!("the top-left cell is {},{}", frame.origin.0, frame.origin.1)),
                frame.world.map(|world| {
                    format!(
                        "{} {unit} a cell, with the lower-left corner at {},{} {unit}",
                        world.resolution,
                        world.origin[0],
                        world.origin[1],
                        unit = world.unit
                    )
                }),
            ];
            lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
        })?;
        Ok(Status::Success)
    }
}
