//! Tiled's JSON maps, tilesets, templates and projects.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::data::Data;
use super::document::{Chunk, Content, Document, Layer, Object, Shape, Spot, Tile, Tileset};
use super::properties::Properties;
use crate::error::{At, Parsed, excerpt, refuse};

/// A map or a template.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonMap<'t> {
    orientation: String,
    staggeraxis: String,
    staggerindex: String,
    hexsidelength: f64,
    skewx: f64,
    skewy: f64,
    width: usize,
    height: usize,
    tilewidth: f64,
    tileheight: f64,
    infinite: bool,
    #[serde(borrow)]
    layers: Vec<JsonLayer<'t>>,
    tilesets: Vec<JsonTileset>,
    tileset: Option<JsonTileset>,
    object: Option<JsonObject>,
}

/// A layer or a chunk, which has some of the same fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer<'t> {
    #[serde(rename = "type")]
    kind: String,
    class: String,
    name: String,
    x: f64,
    y: f64,
    offsetx: f64,
    offsety: f64,
    width: usize,
    height: usize,
    compression: String,
    properties: Value,
    #[serde(borrow)]
    data: Option<&'t RawValue>,
    chunks: Vec<JsonLayer<'t>>,
    layers: Vec<JsonLayer<'t>>,
    objects: Vec<JsonObject>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: Option<String>,
    tilewidth: Option<f64>,
    tileheight: f64,
    tileoffset: JsonPoint,
    objectalignment: String,
    tilerendersize: String,
    /// A list, or before Tiled 1.2 an object with the ids as keys.
    tiles: Value,
    /// Where Tiled kept them before version 1.2.
    tileproperties: BTreeMap<u32, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTile {
    id: u32,
    #[serde(rename = "type")]
    kind: Option<String>,
    class: String,
    properties: Value,
    objectgroup: Option<JsonShapes>,
    width: Option<f64>,
    height: Option<f64>,
    imagewidth: Option<f64>,
    imageheight: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonShapes {
    objects: Vec<JsonObject>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonObject {
    id: u32,
    #[serde(rename = "type")]
    kind: Option<String>,
    class: String,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    rotation: Option<f64>,
    gid: Option<u32>,
    template: Option<String>,
    properties: Value,
    ellipse: bool,
    capsule: bool,
    point: bool,
    text: Option<Value>,
    polygon: Option<Vec<JsonPoint>>,
    polyline: Option<Vec<JsonPoint>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonPoint {
    x: f64,
    y: f64,
}

/// The properties of an owner of this `class`.
fn properties(class: String, json: &Value) -> Properties {
    let mut properties = Properties::of_class(class);
    add_properties(&mut properties, "", json);
    properties
}

/// `json` is a list of names and values. Members, and all properties before Tiled 1.2, are an object.
fn add_properties(properties: &mut Properties, prefix: &str, json: &Value) {
    let listed = json.as_array().into_iter().flatten().filter_map(|entry| {
        // A project spells it with a capital.
        let class = entry["propertytype"]
            .as_str()
            .or(entry["propertyType"].as_str());
        Some((entry["name"].as_str()?, &entry["value"], class))
    });
    let keyed = json.as_object().into_iter().flatten();
    for (name, value, class) in listed.chain(keyed.map(|(name, value)| (&**name, value, None))) {
        let name = format!("{prefix}{name}");
        match value {
            Value::Object(_) => {
                let prefix = name + ".";
                add_properties(properties, &prefix, value);
                properties.set_class(prefix, class.unwrap_or_default().to_owned());
            }
            Value::String(text) => properties.set(name, text.clone()),
            other => properties.set(name, other.to_string()),
        }
    }
}

impl From<JsonObject> for Object {
    fn from(json: JsonObject) -> Self {
        let spots = |points: Vec<JsonPoint>| -> Vec<Spot> {
            points.iter().map(|point| (point.x, point.y)).collect()
        };
        let shapes = [
            json.ellipse.then_some(Shape::Ellipse),
            json.capsule.then_some(Shape::Capsule),
            json.point.then_some(Shape::Point),
            json.text.map(|_| Shape::Text),
            json.polygon.map(spots).map(Shape::Polygon),
            json.polyline.map(spots).map(Shape::Polyline),
        ];
        Self {
            id: json.id,

            position: (json.x, json.y),
            width: json.width,
            height: json.height,
            rotation: json.rotation,
            gid: json.gid,
            shape: shapes.into_iter().flatten().next(),
            template: json.template,
            properties: properties(json.kind.unwrap_or(json.class), &json.properties),
        }
    }
}

impl From<JsonTile> for Tile {
    fn from(json: JsonTile) -> Self {
        Self {
            properties: properties(json.kind.unwrap_or(json.class), &json.properties),
            shapes: json
                .objectgroup
                .unwrap_or_default()
                .objects
                .into_iter()
                .map(Object::from)
                .collect(),
            size: json
                .width
                .zip(json.height)
                .or(json.imagewidth.zip(json.imageheight)),
        }
    }
}

fn tileset(json: JsonTileset) -> Parsed<Tileset> {
    let listed: BTreeMap<u32, JsonTile> = match json.tiles {
        Value::Null => BTreeMap::new(),
        Value::Array(_) => Vec::<JsonTile>::deserialize(json.tiles)?
            .into_iter()
            .map(|tile| (tile.id, tile))
            .collect(),
        keyed => Deserialize::deserialize(keyed)?,
    };
    let mut tiles: BTreeMap<u32, Tile> = listed
        .into_iter()
        .map(|(id, tile)| (id, tile.into()))
        .collect();
    for (id, own) in &json.tileproperties {
        add_properties(&mut tiles.entry(*id).or_default().properties, "", own);
    }
    Ok(Tileset {
        first_gid: json.firstgid,
        source: json.source,
        tile_size: (json.tilewidth.unwrap_or_default(), json.tileheight),
        offset: (json.tileoffset.x, json.tileoffset.y),
        alignment: json.objectalignment,
        fits_grid: json.tilerendersize == "grid",
        tiles,
    })
}

pub(super) fn parse(text: &str) -> Parsed<Document<'_>> {
    let mut map: JsonMap = serde_json::from_str(text)?;
    if map.orientation.is_empty() && map.layers.is_empty() {
        let own = Some(serde_json::from_str::<JsonTileset>(text)?);
        map.tilesets
            .extend(own.filter(|tileset| tileset.tilewidth.is_some() || !tileset.tiles.is_null()));
    }
    let tilesets = map.tilesets.into_iter().chain(map.tileset).map(tileset);
    let mut document = Document {
        orientation: map.orientation,
        stagger: (map.staggeraxis, map.staggerindex),
        hexagon_side: map.hexsidelength,
        skew: (map.skewx, map.skewy),
        size: (map.width, map.height),
        tile_size: (map.tilewidth, map.tileheight),
        is_infinite: map.infinite,
        layers: Vec::new(),
        tilesets: tilesets.collect::<Parsed<_>>().at("a tileset")?,
        template: map.object.map(Object::from),
    };
    flatten(map.layers, &Layer::default(), &mut document)?;
    Ok(document)
}

/// Its depth is bounded by the JSON parser's.
fn flatten<'t>(
    layers: Vec<JsonLayer<'t>>,
    group: &Layer<'t>,
    document: &mut Document<'t>,
) -> Parsed<()> {
    for json in layers {
        let place = format!("layer {}", excerpt(&json.name));
        let content = match &*json.kind {
            "tilelayer" => Content::Tiles(chunks(&json, document.is_infinite).at(place)?),
            "objectgroup" => Content::Objects(json.objects.into_iter().map(Object::from).collect()),
            "group" | "imagelayer" => Content::default(),
            // Passing over it could drop walls.
            other => return refuse(format!("{place}: unknown type {}", excerpt(other))),
        };
        let own = properties(json.class, &json.properties);
        let layer = group.child(json.name, (json.offsetx, json.offsety), own, content);
        if json.kind == "group" {
            flatten(json.layers, &layer, document)?;
        } else {
            document.layers.push(layer);
        }
    }
    Ok(())
}

fn chunks<'t>(layer: &JsonLayer<'t>, is_infinite: bool) -> serde_json::Result<Vec<Chunk<'t>>> {
    let parts = if is_infinite {
        &layer.chunks[..]
    } else {
        std::slice::from_ref(layer)
    };
    let chunk = |part: &JsonLayer<'t>| {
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
    };
    parts.iter().map(chunk).collect()
}

/// The default properties of each class that a project defines.
pub(super) fn classes(project: &str) -> Parsed<BTreeMap<String, Properties>> {
    let project: Value = serde_json::from_str(project)?;
    let types = project["propertyTypes"].as_array().into_iter().flatten();
    let classes = types.filter(|kind| kind["type"] == "class");
    Ok(classes
        .filter_map(|class| {
            Some((
                class["name"].as_str()?.to_owned(),
                properties(String::new(), &class["members"]),
            ))
        })
        .collect())
}
