//! Tiled's XML maps, tilesets and templates. They are read as a stream of events, so that no depth
//! can exhaust the stack.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};

use super::data::Data;
use super::document::{Chunk, Content, Document, Layer, Object, Shape, Spot, Tile, Tileset};
use super::properties::Properties;
use crate::error::{Parsed, Problem, excerpt, line_at, refuse};

const MAX_DEPTH: usize = 100;

#[derive(Default)]
struct Reader<'t> {
    document: Document<'t>,
    /// The names of the open elements.
    open: Vec<String>,
    groups: Vec<Layer<'t>>,
    layer_size: (usize, usize),
    /// The encoding and compression of the open `data` element.
    encoding: (String, String),
    /// The open tile of a tileset, with its id.
    tile: Option<(u32, Tile)>,
    object: Option<Object>,
    /// The names of the open properties.
    members: Vec<String>,
}

pub(super) fn parse(text: &str) -> Parsed<Document<'_>> {
    let (mut events, mut reader) = (quick_xml::Reader::from_str(text), Reader::default());
    loop {
        let offset = events.buffer_position() as usize;
        let step = events
            .read_event()
            .map_err(Problem::from)
            .and_then(|event| {
                match event {
                    Event::Start(element) => reader.start(&element)?,
                    Event::Empty(element) => reader.start(&element).map(|()| reader.end())?,
                    Event::End(_) => reader.end(),
                    Event::Text(_) => reader.text(
                        text.get(offset..events.buffer_position() as usize)
                            .unwrap_or_default(),
                    ),
                    Event::Eof => {
                        return reader.open.last().map_or(Ok(false), |name| {
                            refuse(format!("the file ends inside <{name}>"))
                        });
                    }
                    _ => {}
                }
                Ok(true)
            });
        if !step.map_err(|problem| problem.at(format_args!("line {}", line_at(text, offset))))? {
            return Ok(reader.document);
        }
    }
}

fn optional<T: FromStr>(element: &BytesStart, name: &str) -> Parsed<Option<T>> {
    let Some(found) = element.try_get_attribute(name)? else {
        return Ok(None);
    };
    let value = found.normalized_value(quick_xml::XmlVersion::Implicit1_0)?;
    value
        .parse()
        .map(Some)
        .or_else(|_| refuse(format!("{} is not a valid {name}", excerpt(&value))))
}

fn attribute<T: FromStr + Default>(element: &BytesStart, name: &str) -> Parsed<T> {
    optional(element, name).map(Option::unwrap_or_default)
}

fn pair<T: FromStr + Default>(element: &BytesStart, first: &str, second: &str) -> Parsed<(T, T)> {
    Ok((attribute(element, first)?, attribute(element, second)?))
}

/// The properties of an element as it begins: only its class. Tiled 1.9 wrote `class` where the
/// others write `type`.
fn classed(element: &BytesStart) -> Parsed<Properties> {
    let class = optional(element, "type")?.map_or_else(|| attribute(element, "class"), Ok)?;
    Ok(Properties::of_class(class))
}

fn points(element: &BytesStart) -> Parsed<Vec<Spot>> {
    let point = |text: &str| {
        let numbers = text
            .split_once(',')
            .and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
        numbers.ok_or_else(|| format!("{} is not a point", excerpt(text)).into())
    };
    attribute::<String>(element, "points")?
        .split_whitespace()
        .map(point)
        .collect()
}

fn tileset(element: &BytesStart) -> Parsed<Tileset> {
    Ok(Tileset {
        first_gid: attribute(element, "firstgid")?,
        source: optional::<String>(element, "source")?.filter(|source| !source.is_empty()),
        tile_size: pair(element, "tilewidth", "tileheight")?,
        alignment: attribute(element, "objectalignment")?,
        fits_grid: attribute::<String>(element, "tilerendersize")? == "grid",
        ..Tileset::default()
    })
}

fn object(element: &BytesStart) -> Parsed<Object> {
    Ok(Object {
        id: attribute(element, "id")?,
        properties: classed(element)?,
        position: pair(element, "x", "y")?,
        width: optional(element, "width")?,
        height: optional(element, "height")?,
        rotation: optional(element, "rotation")?,
        gid: optional(element, "gid")?,
        template: optional(element, "template")?,
        ..Object::default()
    })
}

fn shape(name: &str, element: &BytesStart) -> Parsed<Shape> {
    Ok(match name {
        "ellipse" => Shape::Ellipse,
        "capsule" => Shape::Capsule,
        "point" => Shape::Point,
        "text" => Shape::Text,
        "polygon" => Shape::Polygon(points(element)?),
        "polyline" => Shape::Polyline(points(element)?),
        // Passing over it could change a wall.
        other => return refuse(format!("unknown shape {}", excerpt(other))),
    })
}

impl<'t> Reader<'t> {
    fn content(&mut self) -> Option<&mut Content<'t>> {
        self.document
            .layers
            .last_mut()
            .map(|layer| &mut layer.content)
    }

    fn last_data(&mut self) -> Option<&mut Data<'t>> {
        match self.content()? {
            Content::Tiles(chunks) => chunks.last_mut().map(|chunk| &mut chunk.data),
            _ => None,
        }
    }

    fn add_chunk(&mut self, corner: (i32, i32), size: (usize, usize)) -> Parsed<()> {
        let data = match &*self.encoding.0 {
            "" => Data::Ids(Vec::new()),
            "csv" => Data::Csv("".into()),
            "base64" => Data::Base64 {
                text: "".into(),
                compression: self.encoding.1.clone(),
            },
            other => return refuse(format!("unknown encoding {}", excerpt(other))),
        };
        let Some(Content::Tiles(chunks)) = self.content() else {
            return refuse("tile data outside a layer");
        };
        chunks.push(Chunk { corner, size, data });
        Ok(())
    }

    fn layer(&self, element: &BytesStart, content: Content<'t>) -> Parsed<Layer<'t>> {
        let (name, offset) = (
            attribute(element, "name")?,
            pair(element, "offsetx", "offsety")?,
        );
        Ok(self.groups.last().unwrap_or(&Layer::default()).child(
            name,
            offset,
            Properties::of_class(attribute(element, "class")?),
            content,
        ))
    }

    /// Those of the open element called `owner`, if they can matter.
    fn properties(&mut self, owner: &str) -> Option<&mut Properties> {
        match owner {
            "object" => self.object.as_mut().map(|object| &mut object.properties),
            "tile" => self.tile.as_mut().map(|(_, tile)| &mut tile.properties),
            "group" => self.groups.last_mut().map(|group| &mut group.properties),
            "layer" | "objectgroup" if self.tile.is_none() => self
                .document
                .layers
                .last_mut()
                .map(|layer| &mut layer.properties),
            _ => None,
        }
    }

    fn start_property(&mut self, element: &BytesStart) -> Parsed<()> {
        self.members.push(attribute(element, "name")?);
        let name = self.members.join(".");
        let mut owners = self
            .open
            .iter()
            .rev()
            .filter(|name| !name.starts_with("propert"));
        let owner = owners.next().cloned().unwrap_or_default();
        match self.properties(&owner) {
            Some(properties) if attribute::<String>(element, "type")? == "class" => {
                properties.set_class(name + ".", attribute(element, "propertytype")?);
            }
            Some(properties) => properties.set(name, attribute(element, "value")?),
            None => {}
        }
        Ok(())
    }

    fn start(&mut self, element: &BytesStart) -> Parsed<()> {
        if self.open.len() == MAX_DEPTH {
            return refuse(format!("elements are nested more than {MAX_DEPTH} deep"));
        }
        let name = element.name().into_inner().to_owned();
        match (self.open.last().map_or("", String::as_str), &*name) {
            ("", "map") => {
                self.document.orientation = attribute(element, "orientation")?;
                self.document.stagger = pair(element, "staggeraxis", "staggerindex")?;
                self.document.hexagon_side = attribute(element, "hexsidelength")?;
                self.document.skew = pair(element, "skewx", "skewy")?;
                self.document.size = pair(element, "width", "height")?;
                self.document.tile_size = pair(element, "tilewidth", "tileheight")?;
                self.document.is_infinite = attribute::<u8>(element, "infinite")? != 0;
            }
            ("" | "map" | "template", "tileset") => self.document.tilesets.push(tileset(element)?),
            ("tileset", "tileoffset") => {
                if let Some(tileset) = self.document.tilesets.last_mut() {
                    tileset.offset = pair(element, "x", "y")?;
                }
            }
            ("tileset", "tile") => {
                let (width, height) = (optional(element, "width")?, optional(element, "height")?);
                let tile = Tile {
                    properties: classed(element)?,
                    size: width.zip(height),
                    ..Tile::default()
                };
                self.tile = Some((attribute(element, "id")?, tile));
            }
            ("tile", "image") => {
                let size = optional(element, "width")?.zip(optional(element, "height")?);
                if let Some((_, tile)) = &mut self.tile {
                    tile.size = tile.size.or(size);
                }
            }
            ("properties", "property") => self.start_property(element)?,
            ("objectgroup" | "template", "object") => self.object = Some(object(element)?),
            ("object", "properties" | "image") => {}
            ("object", other) => {
                if let Some(object) = &mut self.object {
                    object.shape = Some(shape(other, element)?);
                }
            }
            (_, "group") => self.groups.push(self.layer(element, Content::default())?),
            ("map" | "group", "imagelayer") => self
                .document
                .layers
                .push(self.layer(element, Content::default())?),
            ("map" | "group", "objectgroup") => self
                .document
                .layers
                .push(self.layer(element, Content::Objects(Vec::new()))?),
            ("map" | "group", "layer") => {
                self.layer_size = pair(element, "width", "height")?;
                self.document
                    .layers
                    .push(self.layer(element, Content::Tiles(Vec::new()))?);
            }
            ("layer", "data") => {
                self.encoding = pair(element, "encoding", "compression")?;
                if !self.document.is_infinite {
                    self.add_chunk((0, 0), self.layer_size)?;
                }
            }
            ("data", "chunk") => {
                self.add_chunk(pair(element, "x", "y")?, pair(element, "width", "height")?)?;
            }
            ("data" | "chunk", "tile") => {
                if let Some(Data::Ids(ids)) = self.last_data() {
                    ids.push(attribute(element, "gid")?);
                }
            }
            _ => {}
        }
        self.open.push(name);
        Ok(())
    }

    fn end(&mut self) {
        match self.open.pop().as_deref() {
            Some("group") => _ = self.groups.pop(),
            Some("property") => _ = self.members.pop(),
            Some("tile") => {
                if let Some((id, tile)) = self.tile.take()
                    && let Some(tileset) = self.document.tilesets.last_mut()
                {
                    tileset.tiles.insert(id, tile);
                }
            }
            Some("object") => {
                let object = self.object.take();
                if let Some((_, tile)) = &mut self.tile {
                    tile.shapes.extend(object);
                } else if let Some(Content::Objects(objects)) = self.content() {
                    objects.extend(object);
                } else {
                    self.document.template = object;
                }
            }
            _ => {}
        }
    }

    fn text(&mut self, piece: &'t str) {
        let holder = if self.document.is_infinite {
            "chunk"
        } else {
            "data"
        };
        if matches!(&self.open[..], [.., above, name] if name == holder && above != "image")
            && let Some(Data::Csv(text) | Data::Base64 { text, .. }) = self.last_data()
        {
            *text += piece;
        }
    }
}
