//! Tiled's XML maps and tilesets. They are read as a stream of events, so that no depth can exhaust
//! the stack.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};

use super::data::Data;
use super::document::{Chunk, Document, Layer, Property, Tileset};
use crate::error::{Parsed, Problem, excerpt, line_at, refuse};

const MAX_DEPTH: usize = 100;

#[derive(Default)]
struct Reader<'t> {
    document: Document<'t>,
    /// The names of the open elements.
    open: Vec<String>,
    groups: Vec<String>,
    layer_size: (usize, usize),
    /// The encoding and compression of the open `data` element.
    encoding: (String, String),
    tile: u32,
}

/// A map, or a tileset as a document with nothing else in it.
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

fn attribute<T: FromStr + Default>(element: &BytesStart, name: &str) -> Parsed<T> {
    let Some(found) = element.try_get_attribute(name)? else {
        return Ok(T::default());
    };
    let value = found.normalized_value(quick_xml::XmlVersion::Implicit1_0)?;
    value
        .parse()
        .or_else(|_| refuse(format!("{} is not a valid {name}", excerpt(&value))))
}

fn size(element: &BytesStart) -> Parsed<(usize, usize)> {
    Ok((attribute(element, "width")?, attribute(element, "height")?))
}

impl<'t> Reader<'t> {
    fn chunks(&mut self) -> Option<&mut Vec<Chunk<'t>>> {
        self.document
            .layers
            .last_mut()
            .map(|layer| &mut layer.chunks)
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
        self.chunks()
            .ok_or("tile data outside a layer")?
            .push(Chunk { corner, size, data });
        Ok(())
    }

    fn start(&mut self, element: &BytesStart) -> Parsed<()> {
        if self.open.len() == MAX_DEPTH {
            return refuse(format!("elements are nested more than {MAX_DEPTH} deep"));
        }
        let name = element.name().into_inner().to_owned();
        let above = |levels: usize| {
            self.open
                .iter()
                .rev()
                .nth(levels)
                .map_or("", String::as_str)
        };
        match (above(0), &*name) {
            ("", "map") => {
                self.document.orientation = attribute(element, "orientation")?;
                self.document.stagger = (
                    attribute(element, "staggeraxis")?,
                    attribute(element, "staggerindex")?,
                );
                self.document.size = size(element)?;
                self.document.is_infinite = attribute::<u8>(element, "infinite")? != 0;
            }
            ("" | "map", "tileset") => {
                let source = Some(attribute::<String>(element, "source")?)
                    .filter(|source| !source.is_empty());
                self.document.tilesets.push(Tileset {
                    first_gid: attribute(element, "firstgid")?,
                    source,
                    properties: Vec::new(),
                });
            }
            ("tileset", "tile") => self.tile = attribute(element, "id")?,
            ("properties", "property") if (above(1), above(2)) == ("tile", "tileset") => {
                let property = Property {
                    tile: self.tile,
                    name: attribute(element, "name")?,
                    value: attribute(element, "value")?,
                };
                self.document
                    .tilesets
                    .last_mut()
                    .ok_or("a tileset outside the map")?
                    .properties
                    .push(property);
            }
            (_, "group") => self.groups.push(attribute(element, "name")?),
            ("map" | "group", "objectgroup" | "imagelayer") => {
                self.document.other_layers.push(attribute(element, "name")?);
            }
            ("map" | "group", "layer") => {
                self.layer_size = size(element)?;
                self.document.layers.push(Layer {
                    names: [&self.groups[..], &[attribute(element, "name")?]].concat(),
                    chunks: Vec::new(),
                });
            }
            ("layer", "data") => {
                self.encoding = (
                    attribute(element, "encoding")?,
                    attribute(element, "compression")?,
                );
                if !self.document.is_infinite {
                    self.add_chunk((0, 0), self.layer_size)?;
                }
            }
            ("data", "chunk") => {
                self.add_chunk(
                    (attribute(element, "x")?, attribute(element, "y")?),
                    size(element)?,
                )?;
            }
            ("data" | "chunk", "tile") => {
                if let Some(Chunk {
                    data: Data::Ids(ids),
                    ..
                }) = self.chunks().and_then(|chunks| chunks.last_mut())
                {
                    ids.push(attribute(element, "gid")?);
                }
            }
            _ => {}
        }
        self.open.push(name);
        Ok(())
    }

    fn end(&mut self) {
        if self.open.pop().is_some_and(|name| name == "group") {
            self.groups.pop();
        }
    }

    fn text(&mut self, piece: &'t str) {
        let holder = if self.document.is_infinite {
            "chunk"
        } else {
            "data"
        };
        if matches!(&self.open[..], [.., above, name] if name == holder && above != "image")
            && let Some(Chunk {
                data: Data::Csv(text) | Data::Base64 { text, .. },
                ..
            }) = self.chunks().and_then(|chunks| chunks.last_mut())
        {
            *text += piece;
        }
    }
}
