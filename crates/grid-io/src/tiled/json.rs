//! Tiled's JSON maps and tilesets.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::data::Data;
use super::document::{Chunk, Document, Layer, Property, Tileset};
use crate::error::{At, Parsed, excerpt, refuse};

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonMap<'t> {
    orientation: String,
    staggeraxis: String,
    staggerindex: String,
    width: usize,
    height: usize,
    infinite: bool,
    #[serde(borrow)]
    layers: Vec<JsonLayer<'t>>,
    tilesets: Vec<JsonTileset>,
}

/// A layer or a chunk, which has some of the same fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer<'t> {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    x: f64,
    y: f64,
    width: usize,
    height: usize,
    compression: String,
    #[serde(borrow)]
    data: Option<&'t RawValue>,
    chunks: Vec<JsonLayer<'t>>,
    layers: Vec<JsonLayer<'t>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: Option<String>,
    tilewidth: Option<u32>,
    tiles: Value,
    /// Where Tiled kept them before version 1.2.
    tileproperties: BTreeMap<u32, BTreeMap<String, Value>>,
}

impl From<JsonTileset> for Tileset {
    fn from(json: JsonTileset) -> Self {
        let property = |tile, name: &str, value: &Value| Property {
            tile,
            name: name.to_owned(),
            value: value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned),
        };
        let mut properties = Vec::new();
        for tile in json.tiles.as_array().into_iter().flatten() {
            for entry in tile["properties"].as_array().into_iter().flatten() {
                properties.extend(
                    tile["id"]
                        .as_u64()
                        .zip(entry["name"].as_str())
                        .map(|(id, name)| property(id as u32, name, &entry["value"])),
                );
            }
        }
        for (&id, entries) in &json.tileproperties {
            properties.extend(
                entries
                    .iter()
                    .map(|(name, value)| property(id, name, value)),
            );
        }
        Self {
            first_gid: json.firstgid,
            source: json.source,
            properties,
        }
    }
}

/// A map, or a tileset as a document with nothing else in it.
pub(super) fn parse(text: &str) -> Parsed<Document<'_>> {
    let mut map: JsonMap = serde_json::from_str(text)?;
    if map.orientation.is_empty() && map.layers.is_empty() {
        map.tilesets.extend(
            Some(serde_json::from_str::<JsonTileset>(text)?)
                .filter(|tileset| tileset.tilewidth.is_some() || !tileset.tiles.is_null()),
        );
    }
    let tilesets = map.tilesets.into_iter().map(Tileset::from).collect();
    let mut document = Document {
        orientation: map.orientation,
        stagger: (map.staggeraxis, map.staggerindex),
        size: (map.width, map.height),
        is_infinite: map.infinite,
        tilesets,
        ..Document::default()
    };
    flatten(map.layers, &[], &mut document)?;
    Ok(document)
}

/// Its depth is bounded by the JSON parser's.
fn flatten<'t>(
    layers: Vec<JsonLayer<'t>>,
    groups: &[String],
    document: &mut Document<'t>,
) -> Parsed<()> {
    for layer in layers {
        let names = [groups, std::slice::from_ref(&layer.name)].concat();
        match &*layer.kind {
            "group" => flatten(layer.layers, &names, document)?,
            "tilelayer" => {
                let parts = if document.is_infinite {
                    &layer.chunks[..]
                } else {
                    std::slice::from_ref(&layer)
                };
                let chunks = parts.iter().map(|part| {
                    let raw = part.data.map_or("[]", RawValue::get);
                    let data = match raw.strip_prefix('[').and_then(|ids| ids.strip_suffix(']')) {
                        Some(ids) => Data::Csv(ids.into()),
                        None => Data::Base64 {
                            text: serde_json::from_str::<String>(raw)?.into(),
                            compression: layer.compression.clone(),
                        },
                    };
                    Ok(Chunk {
                        corner: (part.x as i32, part.y as i32),
                        size: (part.width, part.height),
                        data,
                    })
                });
                let chunks = chunks
                    .collect::<serde_json::Result<_>>()
                    .at(format_args!("layer {}", excerpt(&layer.name)))?;
                document.layers.push(Layer { names, chunks });
            }
            "objectgroup" | "imagelayer" => document.other_layers.push(layer.name),
            // Passing over it could drop walls.
            other => {
                return refuse(format!(
                    "layer {}: unknown type {}",
                    excerpt(&layer.name),
                    excerpt(other)
                ));
            }
        }
    }
    Ok(())
}
