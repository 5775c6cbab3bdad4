//! Turns a Tiled document into walls and weights, as the options say.

use std::collections::{BTreeMap, BTreeSet};

use grid_core::{Grid, Weight};

use super::{Document, Layer, Property};
use crate::error::{At, Parsed, excerpt};
use crate::legend::{Legend, Terrain, number};
use crate::raster::Raster;
use crate::{Axes, MapOptions, quote};

type Properties<'a> = &'a dyn Fn() -> Parsed<Vec<Property>>;

pub(super) fn to_grid(
    document: &Document,
    legend: &Legend,
    options: &MapOptions,
    properties: Properties,
) -> Parsed<(Grid, (i64, i64))> {
    let (origin, (width, height)) = bounds(document)?;
    let mut raster = Raster::new(width, height)?;
    let refuse = |why: String| format!("{why}{}", choices(document, properties));
    if [&options.wall, &options.wall_layer, &options.floor_layer, &options.wall_property]
        .iter()
        .all(|option| option.is_empty())
    {
        return Err(refuse("say what makes a wall".to_owned()));
    }
    for name in options.wall_layer.iter().chain(&options.floor_layer) {
        if !document.layers.iter().any(|layer| layer.names.contains(name)) {
            let why = if document.other_layers.contains(name) {
                "holds objects or an image, not tiles"
            } else {
                "does not exist"
            };
            return Err(refuse(format!("the layer {} {why}", excerpt(name))));
        }
    }
    let by_property = tile_meanings(options, properties, &refuse)?;

    let mut has_floor = vec![false; if options.floor_layer.is_empty() { 0 } else { width * height }];
    for layer in &document.layers {
        let named_in = |names: &[String]| names.iter().any(|name| layer.names.contains(name));
        let (is_wall, is_floor) = (named_in(&options.wall_layer), named_in(&options.floor_layer));
        // A map uses few tiles, so their meanings are remembered in a small table.
        let mut remembered = [(0, None); 256];
        for_each_tile(layer, origin, (width, height), |index, id| {
            let (known, meaning) = &mut remembered[id as usize % 256];
            if *known != id {
                let named = legend.of_number(id.into())?.or(by_property.get(&id).copied());
                (*known, *meaning) = (id, if is_wall { Some(None) } else { named });
            }
            if let Some(terrain) = *meaning {
                raster.set(index, terrain);
            }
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
    Ok((raster.into_grid(Axes::Yx)?, origin))
}

/// The top-left cell and the size. An infinite map is as large as its chunks.
fn bounds(document: &Document) -> Parsed<((i64, i64), (usize, usize))> {
    let chunks = || document.layers.iter().flat_map(|layer| &layer.chunks);
    chunks().try_for_each(|chunk| Grid::check_size(chunk.size.0, chunk.size.1)).plain()?;
    if !document.is_infinite {
        return Ok(((0, 0), document.size));
    }
    let corners = chunks().map(|chunk| {
        let (x, y) = (i64::from(chunk.corner.0), i64::from(chunk.corner.1));
        [x, y, x + chunk.size.0 as i64, y + chunk.size.1 as i64]
    });
    let union = corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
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
        let (left, top) = (i64::from(chunk.corner.0) - origin.0, i64::from(chunk.corner.1) - origin.1);
        let (columns, rows) = chunk.size;
        if left < 0 || top < 0 || left + columns as i64 > width as i64 || top + rows as i64 > height as i64 {
            return Err(format!("its {columns}x{rows} tiles do not fit the map of {width}x{height}"));
        }
        let (mut row, mut column) = (top as usize * width + left as usize, 0);
        let place = if layer.chunks.len() > 1 {
            format!("chunk at {},{}: ", chunk.corner.0, chunk.corner.1)
        } else {
            String::new()
        };
        let visited = chunk.data.for_each(columns * rows, |id| {
            let index = row + column;
            (row, column) = if column + 1 == columns { (row + width, 0) } else { (row, column + 1) };
            if id == 0 { Ok(()) } else { visit(index, id) }
        });
        visited.map_err(|cause| place + &cause)?;
    }
    Ok(())
}

/// What the property options make of each tile, by global id.
fn tile_meanings(
    options: &MapOptions,
    properties: Properties,
    refuse: &dyn Fn(String) -> String,
) -> Parsed<BTreeMap<u32, Terrain>> {
    let mut meanings = BTreeMap::new();
    let wanted = || options.wall_property.iter().chain(&options.weight_property);
    let properties = if wanted().next().is_some() { properties()? } else { Vec::new() };
    if let Some(name) = wanted().find(|&name| !properties.iter().any(|property| property.name == *name)) {
        return Err(refuse(format!("no tile has the property {}", excerpt(name))));
    }
    for Property { tile, name, value } in &properties {
        let value = || {
            number(value.trim()).ok_or_else(|| {
                format!(
                    "the property {} of tile {tile} is {}, not a number, true or false",
                    excerpt(name),
                    excerpt(value)
                )
            })
        };
        if options.wall_property.contains(name) && value()? != 0.0 {
            meanings.insert(*tile, None);
        } else if options.weight_property.contains(name) {
            // A wall's weight is often 0 or -1, and does not matter.
            let is_wall = |other: &Property| {
                other.tile == *tile && options.wall_property.contains(&other.name) && number(&other.value) != Some(0.0)
            };
            match Weight::new(value()?) {
                Ok(weight) => _ = meanings.entry(*tile).or_insert(Some(weight)),
                Err(_) if properties.iter().any(is_wall) => {}
                Err(error) => return Err(format!("the property {} of tile {tile}: {error}", excerpt(name))),
            }
        }
    }
    Ok(meanings)
}

/// The options that this map can take, ready to paste.
fn choices(document: &Document, properties: Properties) -> String {
    let layers: BTreeSet<&str> = document.layers.iter().map(Layer::name).collect();
    let mut lines: Vec<String> = ["--wall-layer", "--floor-layer"]
        .iter()
        .flat_map(|option| layers.iter().map(move |name| format!("{option}={}", quote(name))))
        .collect();
    match properties() {
        Ok(properties) => {
            let option = |property: &Property| {
                let kind = if property.value.parse::<f64>().is_ok() { "weight" } else { "wall" };
                number(&property.value).map(|_| format!("--{kind}-property={}", quote(&property.name)))
            };
            lines.extend(properties.iter().filter_map(option).collect::<BTreeSet<_>>());
        }
        Err(cause) => lines.push(format!("(tile properties are not listed: {cause})")),
    }
    lines.push("--wall=none   (if the map has no walls)".to_owned());
    let lead = if layers.is_empty() { "The map has no tile layers. It" } else { "The map" };
    format!(". {lead} can take these options:\n  {}", lines.join("\n  "))
}
