//! Maps of the Tiled editor. TMX and JSON are read into one small model, which the options then
//! turn into a grid.

mod data;
mod document;
mod json;
mod tmx;
mod walls;

use std::borrow::Cow;
use std::path::Path;

use grid_core::Grid;

use self::document::{Document, Property};
use crate::error::{At, Parsed, refuse};
use crate::files::ReadFile;
use crate::{MapOptions, files};

fn parse_document(text: &str) -> Parsed<Document<'_>> {
    match text.trim_start().chars().next() {
        None => refuse("the file is empty"),
        Some('<') => tmx::parse(text),
        Some(_) => json::parse(text),
    }
}

/// The grid, and Tiled's coordinates of its top-left cell.
pub(crate) fn parse(
    file: &Path,
    text: &str,
    options: &MapOptions,
    read: ReadFile,
) -> Parsed<(Grid, (i64, i64))> {
    let document = parse_document(text)?;
    match &*document.orientation {
        "orthogonal" | "isometric" | "oblique" | "hexagonal" => {}
        "" if document.layers.is_empty() && !document.tilesets.is_empty() => {
            return refuse("this is a tileset, not a map");
        }
        "" => return refuse("this is not a Tiled map: it has no orientation"),
        other => {
            return refuse(format!(
                "a {other} map cannot be read: only orthogonal, isometric, oblique and \
                 hexagonal maps can"
            ));
        }
    }
    walls::to_grid(&document, options, &|| properties(file, &document, read))
}

/// The properties of all tiles, by global id. External tilesets are read only for this.
fn properties(file: &Path, document: &Document, read: ReadFile) -> Parsed<Vec<Property>> {
    let mut all = Vec::new();
    for tileset in &document.tilesets {
        let mut properties = Cow::Borrowed(&tileset.properties[..]);
        if let Some(source) = &tileset.source {
            let path = files::beside(file, source);
            let bytes = read(&path).at(format_args!(
                "the tileset with first id {}",
                tileset.first_gid
            ))?;
            let text = files::decode(&bytes);
            let found = parse_document(&text).and_then(|mut external| {
                external
                    .tilesets
                    .pop()
                    .ok_or_else(|| "this is not a tileset".into())
            });
            properties = found
                .at(format_args!("tileset {}", path.display()))?
                .properties
                .into();
        }
        all.extend(properties.iter().map(|property| Property {
            tile: property.tile.saturating_add(tileset.first_gid),
            ..property.clone()
        }));
    }
    Ok(all)
}
