//! What TMX and JSON are both read into. Lengths are in pixels, unless they count tiles.

use std::collections::BTreeMap;

use super::data::Data;
use super::properties::Properties;

pub(crate) type Spot = (f64, f64);

/// A map. A tileset or a template is a document with little else in it.
#[derive(Default)]
pub(crate) struct Document<'t> {
    pub(crate) orientation: String,
    /// On hexagons: which axis is staggered, and whether its odd or its even lines are.
    pub(crate) stagger: (String, String),
    pub(crate) hexagon_side: f64,
    /// On an oblique map: how far each row is to the right of the last, and each column below.
    pub(crate) skew: Spot,
    /// In tiles.
    pub(crate) size: (usize, usize),
    pub(crate) tile_size: Spot,
    pub(crate) is_infinite: bool,
    /// From the bottom up, with groups flattened.
    pub(crate) layers: Vec<Layer<'t>>,
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) template: Option<Object>,
}

#[derive(Default)]
pub(crate) struct Layer<'t> {
    /// The names of its groups, and last its own.
    pub(crate) names: Vec<String>,
    /// Its own and its groups' together.
    pub(crate) offset: Spot,
    /// Likewise.
    pub(crate) properties: Properties,
    pub(crate) content: Content<'t>,
}

pub(crate) enum Content<'t> {
    Tiles(Vec<Chunk<'t>>),
    Objects(Vec<Object>),
    /// It cannot be read, for this reason.
    Other(&'static str),
}

impl Default for Content<'_> {
    fn default() -> Self {
        Self::Other("holds an image")
    }
}

impl<'t> Layer<'t> {
    /// A layer or a group inside this group.
    pub(crate) fn child(
        &self,
        name: String,
        offset: Spot,
        own: Properties,
        content: Content<'t>,
    ) -> Self {
        Self {
            names: [&self.names[..], &[name]].concat(),
            offset: (self.offset.0 + offset.0, self.offset.1 + offset.1),
            properties: own.over(&self.properties),
            content,
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }

    /// Whether it, or a group that it is in, has one of `names`.
    pub(crate) fn is_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.names.contains(name))
    }

    pub(crate) fn chunks(&self) -> &[Chunk<'t>] {
        if let Content::Tiles(chunks) = &self.content {
            chunks
        } else {
            &[]
        }
    }

    pub(crate) fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content {
            objects
        } else {
            &[]
        }
    }
}

/// A rectangle of tiles. A finite map's layer is one chunk.
pub(crate) struct Chunk<'t> {
    pub(crate) corner: (i32, i32),
    pub(crate) size: (usize, usize),
    pub(crate) data: Data<'t>,
}

#[derive(Clone, Default)]
pub(crate) struct Tileset {
    pub(crate) first_gid: u32,
    /// The file that holds it, if it is not embedded.
    pub(crate) source: Option<String>,
    pub(crate) tile_size: Spot,
    /// How far its tiles are drawn from their places.
    pub(crate) offset: Spot,
    /// Where a tile object's anchor is, such as `topleft`.
    pub(crate) alignment: String,
    /// Whether its tiles are drawn at the map's size and not their own.
    pub(crate) fits_grid: bool,
    /// Those that have something of their own, by their ids within it.
    pub(crate) tiles: BTreeMap<u32, Tile>,
}

#[derive(Clone, Default)]
pub(crate) struct Tile {
    pub(crate) properties: Properties,
    /// Its collision shapes.
    pub(crate) shapes: Vec<Object>,
    /// That of its own image, in a collection of images.
    pub(crate) size: Option<Spot>,
}

/// What is `None` comes from its template, if it has one.
#[derive(Clone, Default)]
pub(crate) struct Object {
    pub(crate) id: u32,

    pub(crate) position: Spot,
    pub(crate) width: Option<f64>,
    pub(crate) height: Option<f64>,
    /// In degrees, clockwise about its position.
    pub(crate) rotation: Option<f64>,
    /// Its tile, with the flags of its flips.
    pub(crate) gid: Option<u32>,
    pub(crate) shape: Option<Shape>,
    pub(crate) template: Option<String>,
    pub(crate) properties: Properties,
}

impl Object {
    /// The same, with what it does not say itself from the object of its template.
    pub(crate) fn over(self, base: &Self) -> Self {
        Self {
            width: self.width.or(base.width),
            height: self.height.or(base.height),
            rotation: self.rotation.or(base.rotation),
            gid: self.gid.or(base.gid),
            shape: self.shape.or_else(|| base.shape.clone()),
            properties: self.properties.over(&base.properties),
            ..self
        }
    }
}

/// What an object is, if not a rectangle.
#[derive(Clone)]
pub(crate) enum Shape {
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Vec<Spot>),
    Polyline(Vec<Spot>),
}
