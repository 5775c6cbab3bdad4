//! What the options add to a map of any format: hexagons, and lists of barriers and links.

use std::fmt::Write;
use std::path::Path;

use grid_core::prelude::*;
use grid_core::{Grid, Hexagons, Role};

use crate::disk::files::{self, ReadFile};
use crate::error::{At, Parsed};
use crate::text::pairs::{self, Layout, Pair};
use crate::{Error, LoadedMap, MapOptions};

const BARRIERS: Layout = Layout {
    names: "from_x, from_y, to_x and to_y",
    has_cost: false,
};
const LINKS: Layout = Layout {
    names: "from_x, from_y, to_x, to_y and cost",
    has_cost: true,
};

/// The layout of a grid whose top-left cell the user calls `origin`, or the other way round.
pub(crate) fn layout_from(layout: Hexagons, (x, y): (i64, i64)) -> Hexagons {
    match layout {
        Hexagons::OddR if y % 2 != 0 => Hexagons::EvenR,
        Hexagons::EvenR if y % 2 != 0 => Hexagons::OddR,
        Hexagons::OddQ if x % 2 != 0 => Hexagons::EvenQ,
        Hexagons::EvenQ if x % 2 != 0 => Hexagons::OddQ,
        same => same,
    }
}

/// Adds them to `map`, which was read from `file`.
pub(crate) fn add(
    file: &Path,
    map: &mut LoadedMap,
    options: &MapOptions,
    read: ReadFile,
) -> Result<(), Error> {
    let LoadedMap { grid, frame, .. } = map;
    if let Some(wanted) = options.hexagons {
        let own = grid
            .topology()
            .hexagons()
            .map(|own| layout_from(own, frame.origin));
        if let Some(own) = own.filter(|&own| own != wanted) {
            return Err(Error::new(
                file,
                format!("the map says that its hexagons are {own}, not {wanted}"),
            ));
        }
        grid.set_hexagons(layout_from(wanted, frame.origin))
            .in_file(file)?;
    }
    let read_list = |file: &Path, layout, visit: &mut dyn FnMut(Pair) -> Parsed<()>| {
        pairs::for_each(&files::decode(&read(file)?), layout, visit).in_file(file)
    };
    for file in &options.barriers {
        read_list(file, BARRIERS, &mut |pair| {
            let [from, to] =
                [pair.from, pair.to].map(|end| frame.whole_cell(grid, Role::BarrierEnd, end));
            Ok(grid.set_barrier(from?, to?, true)?)
        })?;
    }
    for file in &options.links {
        read_list(file, LINKS, &mut |pair| {
            let [from, to] =
                [pair.from, pair.to].map(|end| frame.whole_cell(grid, Role::LinkEnd, end));
            let (from, to) = (from?, to?);
            let earlier = grid
                .topology()
                .links()
                .cost(from, to)
                .map(grid_core::LinkCost::to_f64);
            grid.set_link(from, to, pair.cost)?;
            // Of two links between the same cells, a path takes the cheaper.
            if earlier.is_some() && earlier < pair.cost {
                grid.set_link(from, to, earlier)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// The barriers of `grid` as a file for [`MapOptions::barriers`].
pub fn write_barriers(grid: &Grid) -> String {
    let mut text = "from_x,from_y,to_x,to_y\n".to_owned();
    for ((x, y), (to_x, to_y)) in grid.topology().barriers() {
        _ = writeln!(text, "{x},{y},{to_x},{to_y}");
    }
    text
}

/// The links of `grid` as a file for [`MapOptions::links`].
pub fn write_links(grid: &Grid) -> String {
    let mut text = "from_x,from_y,to_x,to_y,cost\n".to_owned();
    for link in grid.topology().links().iter() {
        let ((x, y), (to_x, to_y)) = (link.from, link.to);
        _ = writeln!(text, "{x},{y},{to_x},{to_y},{}", link.cost.to_f64());
    }
    text
}
