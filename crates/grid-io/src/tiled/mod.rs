//! Maps of the Tiled editor. TMX and JSON are read into one small model, which the options then turn into a grid.

mod data;
mod json;
mod tmx;
mod walls;

use std::borrow::Cow;
use std::path::Path;

use grid_core::Grid;

use self::data::Data;
use crate::error::{At, Parsed};
use crate::legend::Legend;
use crate::map::ReadFile;
use crate::{MapOptions, files};

#[derive(Default)]
struct Document<'t> {
    orientation: String,
    size: (usize, usize),
    is_infinite: bool,
    /// From the bottom up, with groups flattened.
    layers: Vec<Layer<'t>>,
    /// The names of object and image layers, which hold no tiles.
    other_layers: Vec<String>,
    tilesets: Vec<Tileset>,
}

struct Layer<'t> {
    /// The names of its groups, and last its own.
    names: Vec<String>,
    chunks: Vec<Chunk<'t>>,
}

impl Layer<'_> {
    fn name(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }
}

/// A rectangle of tiles. A finite map's layer is one chunk.
struct Chunk<'t> {
    corner: (i32, i32),
    size: (usize, usize),
    data: Data<'t>,
}

#[derive(Default)]
struct Tileset {
    first_gid: u32,
    /// The file that holds it, if it is not embedded.
    source: Option<String>,
    properties: Vec<Property>,
}

#[derive(Clone)]
struct Property {
    /// The tile's id within its tileset, or its global id once tilesets are merged.
    tile: u32,
    name: String,
    value: String,
}

fn parse_document(text: &str) -> Parsed<Document<'_>> {
    match text.trim_start().chars().next() {
        None => Err("the file is empty".to_owned()),
        Some('<') => tmx::parse(text),
        Some(_) => json::parse(text),
    }
}

/// The grid, and Tiled's coordinates of its top-left cell.
pub(crate) fn parse(
    file: &Path,
    text: &str,
    legend: &Legend,
    options: &MapOptions,
    read: ReadFile,
) -> Parsed<(Grid, (i64, i64))> {
    let document = parse_document(text)?;
    match &*document.orientation {
        "orthogonal" | "isometric" | "oblique" => {}
        "" if document.layers.is_empty() && !document.tilesets.is_empty() => {
            return Err("this is a tileset, not a map".to_owned());
        }
        "" => return Err("this is not a Tiled map: it has no orientation".to_owned()),
        other => {
            return Err(format!("a {other} map is not a square grid: only orthogonal, isometric and oblique maps are"));
        }
    }
    walls::to_grid(&document, legend, options, &|| properties(file, &document, read))
}

/// The properties of all tiles, by global id. External tilesets are read only for this.
fn properties(file: &Path, document: &Document, read: ReadFile) -> Parsed<Vec<Property>> {
    let mut all = Vec::new();
    for tileset in &document.tilesets {
        let mut properties = Cow::Borrowed(&tileset.properties[..]);
        if let Some(source) = &tileset.source {
            let path = files::beside(file, source);
            let bytes = read(&path).at(format_args!("the tileset with first id {}", tileset.first_gid))?;
            let text = files::decode(&bytes);
            let found = parse_document(&text)
                .and_then(|mut external| external.tilesets.pop().ok_or_else(|| "this is not a tileset".to_owned()));
            properties = found.at(format_args!("tileset {}", path.display()))?.properties.into();
        }
        all.extend(
            properties
                .iter()
                .map(|property| Property { tile: property.tile.saturating_add(tileset.first_gid), ..property.clone() }),
        );
    }
    Ok(all)
}
