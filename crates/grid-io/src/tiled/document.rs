//! What TMX and JSON are both read into.

use super::data::Data;

#[derive(Default)]
pub(super) struct Document<'t> {
    pub(super) orientation: String,
    /// On hexagons: which axis is staggered, and whether its odd or its even lines are.
    pub(super) stagger: (String, String),
    pub(super) size: (usize, usize),
    pub(super) is_infinite: bool,
    /// From the bottom up, with groups flattened.
    pub(super) layers: Vec<Layer<'t>>,
    /// The names of object and image layers, which hold no tiles.
    pub(super) other_layers: Vec<String>,
    pub(super) tilesets: Vec<Tileset>,
}

pub(super) struct Layer<'t> {
    /// The names of its groups, and last its own.
    pub(super) names: Vec<String>,
    pub(super) chunks: Vec<Chunk<'t>>,
}

impl Layer<'_> {
    pub(super) fn name(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }
}

/// A rectangle of tiles. A finite map's layer is one chunk.
pub(super) struct Chunk<'t> {
    pub(super) corner: (i32, i32),
    pub(super) size: (usize, usize),
    pub(super) data: Data<'t>,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub(super) first_gid: u32,
    /// The file that holds it, if it is not embedded.
    pub(super) source: Option<String>,
    pub(super) properties: Vec<Property>,
}

#[derive(Clone)]
pub(super) struct Property {
    /// The tile's id within its tileset, or its global id once tilesets are merged.
    pub(super) tile: u32,
    pub(super) name: String,
    pub(super) value: String,
}
