//! Turns a Tiled document into walls and weights, as the options say.

use std::collections::{BTreeMap, BTreeSet};

use grid_core::moves::Direction;
use grid_core::{Grid, Hexagons, Terrain, Value, Weight};

use super::document::{Document, Layer, Property};
use crate::error::{At, Parsed, Problem, excerpt, refuse};
use crate::meaning::meaning;
use crate::raster::Raster;
use crate::{Axes, MapOptions, Setting};

type Properties<'a> = &'a dyn Fn() -> Parsed<Vec<Property>>;

pub(super) fn to_grid(
    document: &Document,
    options: &MapOptions,
    properties: Properties,
) -> Parsed<(Grid, (i64, i64))> {
    let (origin, (width, height)) = bounds(document)?;
    let mut raster = Raster::new(width, height)?;
    let with_advice = |cause: String| advise(cause, document, properties);
    let wall_names = [
        &options.wall_layer,
        &options.floor_layer,
        &options.wall_property,
        &options.barrier_property,
    ];
    if !options.names_wall_values() && wall_names.iter().all(|names| names.is_empty()) {
        return Err(with_advice("say what makes a wall".to_owned()));
    }
    for name in options.wall_layer.iter().chain(&options.floor_layer) {
        if !document
            .layers
            .iter()
            .any(|layer| layer.names.contains(name))
        {
            let why = if document.other_layers.contains(name) {
                "holds objects or an image, not tiles"
            } else {
                "does not exist"
            };
            return Err(with_advice(format!("the layer {} {why}", excerpt(name))));
        }
    }
    let by_property = tile_meanings(options, properties, &with_advice)?;

    let (barred_sides, mut barred) = (barred_sides(options, properties, &with_advice)?, Vec::new());
    let mut has_floor = vec![
        false;
        if options.floor_layer.is_empty() {
            0
        } else {
            width * height
        }
    ];
    for layer in &document.layers {
        let named_in = |names: &[String]| names.iter().any(|name| layer.names.contains(name));
        let (is_wall, is_floor) = (
            named_in(&options.wall_layer),
            named_in(&options.floor_layer),
        );
        // A map uses few tiles, so their meanings are remembered in a small table.
        let mut remembered = [(0, None); 256];
        for_each_tile(layer, origin, (width, height), |index, id| {
            let (known, terrain) = &mut remembered[id as usize % 256];
            if *known != id {
                let named = meaning(&options.legend, id)?.or(by_property.get(&id).copied());
                (*known, *terrain) = (id, if is_wall { Some(Terrain::Wall) } else { named });
            }
            if let Some(terrain) = *terrain {
                raster.set(index, terrain);
            }
            barred.extend(barred_sides.get(&id).map(|&sides| (index, sides)));
            if is_floor {
                has_floor[index] = true;
            }
            Ok(())
        })
        .at(format_args!("layer {}", excerpt(layer.name())))?;
    }
    for (wall, has_floor) in raster.walls.iter_mut().zip(has_floor) {
        *wall |= !has_floor;
    }
    let mut grid = raster.into_grid(Axes::Yx)?;
    grid.set_hexagons(
        hexagons(document).map(|layout| crate::topology::layout_from(layout, origin)),
    )?;
    for (index, sides) in barred {
        bar_entry(&mut grid, (index % width, index / width), sides)?;
    }
    Ok((grid, origin))
}

/// Tiled takes a map that does not say as staggered in its odd rows.
fn hexagons(document: &Document) -> Option<Hexagons> {
    let layout = match (document.stagger.0 == "x", document.stagger.1 == "even") {
        (false, false) => Hexagons::OddR,
        (false, true) => Hexagons::EvenR,
        (true, false) => Hexagons::OddQ,
        (true, true) => Hexagons::EvenQ,
    };
    (document.orientation == "hexagonal").then_some(layout)
}

/// For each tile that has any, the set of sides from which it cannot be entered.
fn barred_sides(
    options: &MapOptions,
    properties: Properties,
    with_advice: &dyn Fn(String) -> Problem,
) -> Parsed<BTreeMap<u32, u8>> {
    let mut sides = BTreeMap::new();
    for name in &options.barrier_property {
        let mut is_known = false;
        for property in properties()? {
            for (suffix, side) in [
                ("up", Direction::North),
                ("down", Direction::South),
                ("left", Direction::West),
                ("right", Direction::East),
            ] {
                if property.name == format!("{name}_{suffix}") {
                    is_known = true;
                    if Value::parse_number(&property.value) != Some(0.0) {
                        *sides.entry(property.tile).or_insert(0) |= side.bit();
                    }
                }
            }
        }
        if !is_known {
            return Err(with_advice(format!(
                "no tile has the property `{name}_up`, `_down`, `_left` or `_right`"
            )));
        }
    }
    Ok(sides)
}

fn bar_entry(grid: &mut Grid, cell: (usize, usize), sides: u8) -> Parsed<()> {
    for side in Direction::each(sides) {
        if grid.contains(side.step_from(cell)) {
            grid.set_barrier(side.step_from(cell), cell, true)?;
        }
    }
    Ok(())
}

/// The top-left cell and the size. An infinite map is as large as its chunks.
fn bounds(document: &Document) -> Parsed<((i64, i64), (usize, usize))> {
    let chunks = || document.layers.iter().flat_map(|layer| &layer.chunks);
    chunks().try_for_each(|chunk| Grid::check_size(chunk.size.0, chunk.size.1))?;
    if !document.is_infinite {
        return Ok(((0, 0), document.size));
    }
    let corners = chunks().map(|chunk| {
        let (x, y) = (i64::from(chunk.corner.0), i64::from(chunk.corner.1));
        [x, y, x + chunk.size.0 as i64, y + chunk.size.1 as i64]
    });
    let union = corners.reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    });
    let [left, top, right, bottom] = union.ok_or("the infinite map has no tiles")?;
    let side = |length: i64| usize::try_from(length).unwrap_or(usize::MAX);
    Ok(((left, top), (side(right - left), side(bottom - top))))
}

/// Visits the index and id of each tile that is not empty.
fn for_each_tile(
    layer: &Layer,
    origin: (i64, i64),
    (width, height): (usize, usize),
    mut visit: impl FnMut(usize, u32) -> Parsed<()>,
) -> Parsed<()> {
    for chunk in &layer.chunks {
        let (left, top) = (
            i64::from(chunk.corner.0) - origin.0,
            i64::from(chunk.corner.1) - origin.1,
        );
        let (columns, rows) = chunk.size;
        if left < 0
            || top < 0
            || left + columns as i64 > width as i64
            || top + rows as i64 > height as i64
        {
            return refuse(format!(
                "its {columns}x{rows} tiles do not fit the map of {width}x{height}"
            ));
        }
        let (mut row, mut column) = (top as usize * width + left as usize, 0);
        let visited = chunk.data.for_each(columns * rows, |id| {
            let index = row + column;
            (row, column) = if column + 1 == columns {
                (row + width, 0)
            } else {
                (row, column + 1)
            };
            if id == 0 { Ok(()) } else { visit(index, id) }
        });
        let (x, y) = chunk.corner;
        if layer.chunks.len() > 1 {
            visited.at(format_args!("chunk at {x},{y}"))
        } else {
            visited
        }?;
    }
    Ok(())
}

/// What the property options make of each tile, by global id.
fn tile_meanings(
    options: &MapOptions,
    properties: Properties,
    with_advice: &dyn Fn(String) -> Problem,
) -> Parsed<BTreeMap<u32, Terrain>> {
    let mut meanings = BTreeMap::new();
    let wanted = || options.wall_property.iter().chain(&options.weight_property);
    let properties = if wanted().next().is_some() {
        properties()?
    } else {
        Vec::new()
    };
    if let Some(name) =
        wanted().find(|&name| !properties.iter().any(|property| property.name == *name))
    {
        return Err(with_advice(format!(
            "no tile has the property {}",
            excerpt(name)
        )));
    }
    for Property { tile, name, value } in &properties {
        let value = || {
            Value::parse_number(value.trim()).ok_or_else(|| {
                format!(
                    "the property {} of tile {tile} is {}, not a number, true or false",
                    excerpt(name),
                    excerpt(value)
                )
            })
        };
        if options.wall_property.contains(name) && value()? != 0.0 {
            meanings.insert(*tile, Terrain::Wall);
        } else if options.weight_property.contains(name) {
            // A wall's weight is often 0 or -1, and does not matter.
            let is_wall = |other: &Property| {
                other.tile == *tile
                    && options.wall_property.contains(&other.name)
                    && Value::parse_number(&other.value) != Some(0.0)
            };
            match Weight::new(value()?) {
                Ok(weight) => _ = meanings.entry(*tile).or_insert(Terrain::Floor(weight)),
                Err(_) if properties.iter().any(is_wall) => {}
                Err(error) => {
                    return refuse(format!(
                        "the property {} of tile {tile}: {error}",
                        excerpt(name)
                    ));
                }
            }
        }
    }
    Ok(meanings)
}

/// A refusal with the settings that this map can take.
fn advise(mut cause: String, document: &Document, properties: Properties) -> Problem {
    let layers: BTreeSet<String> = document
        .layers
        .iter()
        .map(|layer| layer.name().to_owned())
        .collect();
    if layers.is_empty() {
        cause += ". The map has no tile layers";
    }
    let properties = properties().unwrap_or_else(|problem| {
        cause = format!(
            "{cause} (tile properties are not listed: {})",
            problem.cause
        );
        Vec::new()
    });
    let names = |is_number: bool| -> BTreeSet<String> {
        let usable = properties
            .iter()
            .filter(|property| Value::parse_number(&property.value).is_some());
        let chosen = usable.filter(|property| property.value.parse::<f64>().is_ok() == is_number);
        chosen.map(|property| property.name.clone()).collect()
    };
    let mut choices: Vec<Setting> = layers.iter().cloned().map(Setting::WallLayer).collect();
    choices.extend(layers.into_iter().map(Setting::FloorLayer));
    choices.extend(names(false).into_iter().map(Setting::WallProperty));
    choices.extend(names(true).into_iter().map(Setting::WeightProperty));
    choices.push(Setting::MayLackWalls);
    Problem::from(cause).with_choices(choices)
}
