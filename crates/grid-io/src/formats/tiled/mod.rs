//! Maps of the Tiled editor. TMX and JSON are read into one small model, which the options then
//! turn into a grid.
//!
//! The `tiled` crate checks this reader in the tests, and cannot replace it. As of 0.16 it reads no
//! JSON map and no project, whose classes give tiles their properties. It also inflates a layer with
//! no limit on its size, and its errors name no line. XML, JSON, base64 and the compressions are all
//! read by libraries.

mod advice;
mod catalogue;
mod data;
mod document;
mod effect;
mod ids;
mod json;
mod outline;
mod painter;
mod projection;
mod properties;
mod rasterise;
mod tmx;

use std::path::{Path, PathBuf};

use grid_core::Grid;

use self::catalogue::Catalogue;
pub(crate) use self::data::Data;
pub(crate) use self::document::{Chunk, Content, Document, Layer};
pub(crate) use self::ids::check_unmixed;
use crate::disk::files::{self, ReadFile};
use crate::error::{Parsed, refuse};
use crate::formats::reading::Reading;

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
    reading: &mut Reading,
    read: ReadFile,
) -> Parsed<(Grid, (i64, i64))> {
    let document = parse_document(text)?;
    match &*document.orientation {
        "orthogonal" | "isometric" | "oblique" | "hexagonal" => {
            to_grid(file, &document, reading, read)
        }
        "" if document.layers.is_empty() && !document.tilesets.is_empty() => {
            refuse("this is a tileset, not a map")
        }
        "" => refuse("this is not a Tiled map: it has no orientation"),
        other => refuse(format!(
            "a {other} map cannot be read: only orthogonal, isometric, oblique and hexagonal \
             maps can"
        )),
    }
}

pub(crate) fn to_grid(
    file: &Path,
    document: &Document,
    reading: &mut Reading,
    read: ReadFile,
) -> Parsed<(Grid, (i64, i64))> {
    let catalogue = Catalogue::new(file, document, reading.options, (read, parse_document));
    let bounds = painter::bounds(document)?;
    advice::check_options(document, &catalogue, reading.options)?;
    ids::check_named(document, reading.options)?;
    let (grid, used) = painter::paint(document, &catalogue, bounds, reading)?;
    advice::check_classes(&catalogue, &used, reading.options)?;
    reading
        .notes
        .extend(advice::notes(document, &catalogue, &used, reading.options));
    Ok((grid, bounds.origin))
}

/// The projects in the nearest folder that has any, from that of `map` upward.
pub(crate) fn projects_of(map: &Path) -> Vec<PathBuf> {
    let map = std::fs::canonicalize(map).unwrap_or_default();
    let projects_in = |folder: &Path| {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|file| files::extension(file) == "tiled-project")
            .collect();
        found.sort();
        found
    };
    map.ancestors()
        .skip(1)
        .map(projects_in)
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}
