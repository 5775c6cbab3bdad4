//! The other files that belong to a map: those that it names, whether or not the options make them
//! be read.

use std::path::{Path, PathBuf};

use quick_xml::events::Event;
use serde::Deserialize;

use crate::disk::files;
use crate::formats::ldtk;
use crate::formats::prj;
use crate::formats::ros;
use crate::formats::tiled;
use crate::workloads::dynamic;

/// The tilesets, templates, projects, levels, images and patches that `file` names, and those that
/// they name in turn.
///
/// A file that cannot be read or understood names none.
pub fn files_named_by(file: &Path) -> Vec<PathBuf> {
    let mut found = named_directly(file);
    // A map names tilesets, and they name images.
    let further: Vec<PathBuf> = found.iter().flat_map(|file| named_directly(file)).collect();
    found.extend(further);
    if matches!(&*files::extension(file), "tmx" | "tmj" | "json") {
        found.extend(tiled::projects_of(file));
    }
    found.extend(
        prj::names_beside(file)
            .into_iter()
            .filter(|prj| prj.is_file()),
    );
    found
}

fn named_directly(file: &Path) -> Vec<PathBuf> {
    let names: fn(&str) -> Vec<String> = match &*files::extension(file) {
        "yaml" | "yml" => |text| ros::image_name(text).into_iter().collect(),
        "ldtk" => ldtk::level_files,
        "scen" => |text| dynamic::patch_name(text).into_iter().collect(),
        "tmx" | "tsx" | "tx" | "xml" | "tmj" | "tsj" | "tj" | "json" => names_in_tiled,
        _ => return Vec::new(),
    };
    // Reading a pipe here would leave nothing for the reader of the map.
    let bytes = if file.is_file() {
        files::read_bytes(file).unwrap_or_default()
    } else {
        Vec::new()
    };
    names(&files::decode(&bytes))
        .iter()
        .map(|name| files::beside(file, name))
        .collect()
}

fn names_in_tiled(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    if text.trim_start().starts_with('{') {
        serde_json::from_str::<JsonPart>(text)
            .unwrap_or_default()
            .add_names(&mut names);
        return names;
    }
    let mut events = quick_xml::Reader::from_str(text);
    loop {
        match events.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                let attributes = ["source", "template"]
                    .map(|name| element.try_get_attribute(name).ok().flatten());
                let values = attributes.into_iter().flatten();
                let values = values.filter_map(|found| {
                    found
                        .normalized_value(quick_xml::XmlVersion::Implicit1_0)
                        .ok()
                });
                names.extend(values.map(String::from));
            }
            Ok(Event::Eof) | Err(_) => return names,
            Ok(_) => {}
        }
    }
}

/// A map, tileset, tile, layer or object of Tiled's JSON, as far as it names files.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonPart {
    source: Option<String>,
    image: Option<String>,
    template: Option<String>,
    tilesets: Vec<JsonPart>,
    layers: Vec<JsonPart>,
    objects: Vec<JsonPart>,
    /// A list, or before Tiled 1.2 an object.
    tiles: serde_json::Value,
}

impl JsonPart {
    fn add_names(self, names: &mut Vec<String>) {
        names.extend(
            [self.source, self.image, self.template]
                .into_iter()
                .flatten(),
        );
        let listed = self.tiles.as_array().into_iter().flatten();
        let tiles = listed.chain(
            self.tiles
                .as_object()
                .into_iter()
                .flat_map(|tiles| tiles.values()),
        );
        for tile in tiles {
            let shapes = tile["objectgroup"]["objects"]
                .as_array()
                .into_iter()
                .flatten();
            let named = shapes
                .map(|shape| &shape["template"])
                .chain([&tile["image"]]);
            names.extend(named.filter_map(|name| Some(name.as_str()?.to_owned())));
        }
        for part in [self.tilesets, self.layers, self.objects]
            .into_iter()
            .flatten()
        {
            part.add_names(names);
        }
    }
}
