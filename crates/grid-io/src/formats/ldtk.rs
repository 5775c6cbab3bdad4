//! Projects of the `LDtk` editor. A level's `IntGrid` layers are read as the tile layers of a Tiled
//! map are, with their values as the tile ids.

use std::path::Path;

use grid_core::Grid;
use grid_core::prelude::*;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::disk::files::{self, ReadFile};
use crate::error::{At, Parsed, Problem, excerpt, refuse};
use crate::formats::reading::Reading;
use crate::formats::tiled::{self, Chunk, Content, Data, Document, Layer};
use crate::{MapOptions, Setting};

/// A project, one of its worlds or a level, which have some of the same fields.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Part<'t> {
    identifier: String,
    #[serde(borrow)]
    worlds: Vec<Part<'t>>,
    levels: Vec<Part<'t>>,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Instance<'t>>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Instance<'t> {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    cell_pixels: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(borrow, rename = "intGridCsv")]
    values: Option<&'t RawValue>,
}

pub(crate) fn is_opening(text: &str) -> bool {
    text.get(..text.len().min(200))
        .is_some_and(|opening| opening.contains("\"LDtk "))
}

/// Each level with its name, which begins with its world's if there are several worlds.
fn levels(mut project: Part) -> Vec<(String, Part)> {
    if project.layer_instances.is_some() {
        return vec![(project.identifier.clone(), project)];
    }
    let has_many = project.worlds.len() > 1;
    let mut worlds = std::mem::take(&mut project.worlds);
    worlds.push(project);
    let mut levels = Vec::new();
    for world in worlds {
        let prefix = if has_many {
            world.identifier + "/"
        } else {
            String::new()
        };
        levels.extend(
            world
                .levels
                .into_iter()
                .map(|level| (format!("{prefix}{}", level.identifier), level)),
        );
    }
    levels
}

/// The files that a project keeps its levels in.
pub(crate) fn level_files(text: &str) -> Vec<String> {
    let levels = levels(serde_json::from_str(text).unwrap_or_default());
    levels
        .into_iter()
        .filter_map(|(_, level)| level.external_rel_path)
        .collect()
}

pub(crate) fn parse(
    file: &Path,
    text: &str,
    reading: &mut Reading,
    read: ReadFile,
) -> Parsed<Grid> {
    let mut levels = levels(serde_json::from_str(text)?);
    let choices: Vec<_> = levels
        .iter()
        .map(|(name, _)| Setting::Level(name.clone()))
        .collect();
    let place = match &reading.options.level {
        _ if levels.is_empty() => Err("the project has no levels".to_owned()),
        None if levels.len() == 1 => Ok(0),
        None => Err(format!("the project has {} levels", levels.len())),
        Some(wanted) => levels
            .iter()
            .position(|(name, _)| name == wanted)
            .ok_or_else(|| format!("no level is named {}", excerpt(wanted))),
    };
    let place = place.map_err(|cause| Problem::from(cause).with_choices(choices))?;
    let (name, level) = levels.swap_remove(place);
    let (bytes, external);
    let instances = match (level.layer_instances, level.external_rel_path) {
        (Some(instances), _) => instances,
        (None, Some(path)) => {
            let path = files::beside(file, &path);
            bytes = read(&path).at(format_args!("level {}", excerpt(&name)))?;
            external = files::decode(&bytes);
            serde_json::from_str::<Part>(&external)
                .at(path.display())?
                .layer_instances
                .unwrap_or_default()
        }
        (None, None) => Vec::new(),
    };
    let document =
        document(&instances, reading.options).at(format_args!("level {}", excerpt(&name)))?;
    tiled::check_unmixed(&document, reading.options)
        .at(format_args!("level {}", excerpt(&name)))?;
    Ok(tiled::to_grid(file, &document, reading, read)?.0)
}

/// The grid is that of the finest layer that the options name, or else of the finest of all.
fn document<'t>(instances: &[Instance<'t>], options: &MapOptions) -> Parsed<Document<'t>> {
    let is_named = |layer: &Instance| {
        options.wall_layer.contains(&layer.name) || options.floor_layer.contains(&layer.name)
    };
    let grids = instances.iter().filter(|layer| layer.kind == "IntGrid");
    let finest = grids
        .min_by_key(|layer| (!is_named(layer), layer.cell_pixels))
        .ok_or("it has no IntGrid layer")?;
    Grid::check_size(finest.width, finest.height)?;
    // LDtk lists the topmost layer first.
    let layers = instances.iter().rev().map(|layer| {
        let content = if layer.kind == "IntGrid" {
            let data = values(layer, finest).at(format_args!("layer {}", excerpt(&layer.name)))?;
            Content::Tiles(vec![Chunk {
                corner: (0, 0),
                size: (finest.width, finest.height),
                data,
            }])
        } else {
            Content::Other("is not an IntGrid layer")
        };
        Ok(Layer {
            names: vec![layer.name.clone()],
            offset: (layer.offset_x, layer.offset_y),
            content,
            ..Layer::default()
        })
    });
    Ok(Document {
        size: (finest.width, finest.height),
        tile_size: (finest.cell_pixels.into(), finest.cell_pixels.into()),
        layers: layers.collect::<Parsed<_>>()?,
        ..Document::default()
    })
}

/// The values of `layer` at the centres of the cells of `grid`.
fn values<'t>(layer: &Instance<'t>, grid: &Instance) -> Parsed<Data<'t>> {
    let list = layer.values.map_or("", RawValue::get);
    let data = Data::Csv(list.trim_start_matches('[').trim_end_matches(']').into());
    if (layer.width, layer.height) == (grid.width, grid.height) {
        return Ok(data);
    }
    Grid::check_size(layer.width, layer.height)?;
    if layer.cell_pixels == 0 {
        return refuse("its cells have no size");
    }
    let mut own = Vec::new();
    data.for_each(layer.width * layer.height, |value| {
        own.push(value);
        Ok(())
    })?;
    Ok(Data::Scaled {
        ids: own,
        width: layer.width,
        onto_width: grid.width,
        ratio: f64::from(grid.cell_pixels) / f64::from(layer.cell_pixels),
    })
}
