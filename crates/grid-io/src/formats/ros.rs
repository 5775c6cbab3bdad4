//! ROS maps, which are a YAML file and an image. They are read as the map server of nav2 1.5.0
//! does.

use std::path::Path;

use grid_core::{Grid, Terrain, Weight};
use serde::Deserialize;

use crate::World;
use crate::disk::files;
use crate::disk::files::ReadFile;
use crate::error::{At, Parsed, Problem, refuse};
use crate::formats::images;
use crate::formats::reading::Reading;

/// What map savers write for a cell that is unknown.
const UNKNOWN_GREY: u8 = 205;

#[derive(Deserialize)]
struct RosMap {
    image: String,
    resolution: f64,
    origin: [f64; 3],
    occupied_thresh: f32,
    free_thresh: f32,
    negate: Option<Flag>,
    mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "0, 1, true or false")]
enum Flag {
    Number(f64),
    Truth(bool),
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

impl RosMap {
    fn mode(&self) -> Parsed<Mode> {
        match &*self.mode.as_deref().unwrap_or("trinary").to_lowercase() {
            "trinary" => Ok(Mode::Trinary),
            "scale" => Ok(Mode::Scale),
            "raw" => Ok(Mode::Raw),
            other => refuse(format!("mode must be trinary, scale or raw, not `{other}`")),
        }
    }

    fn is_negated(&self) -> bool {
        match self.negate {
            Some(Flag::Number(number)) => number != 0.0,
            Some(Flag::Truth(truth)) => truth,
            None => false,
        }
    }

    /// How occupied a pixel is, in percent, or `None` if that is unknown. nav2 reckons in 32 bits.
    fn occupancy(&self, mode: Mode, grey: u8, is_opaque: bool) -> Option<u8> {
        let (shade, free, occupied) = (
            f32::from(grey) / 255.0,
            self.free_thresh,
            self.occupied_thresh,
        );
        match if self.is_negated() {
            shade
        } else {
            1.0 - shade
        } {
            _ if mode == Mode::Raw => Some(grey).filter(|&percent| percent <= 100),
            _ if !is_opaque => None,
            share if share <= free => Some(0),
            share if share >= occupied => Some(100),
            share if mode == Mode::Scale => {
                Some(((share - free) / (occupied - free) * 100.0).round() as u8)
            }
            _ => None,
        }
    }
}

fn parse_yaml(text: &str) -> Parsed<RosMap> {
    serde_saphyr::from_str(text).at("not a ROS map")
}

/// The image that a ROS map's YAML names.
pub(crate) fn image_name(text: &str) -> Option<String> {
    parse_yaml(text).ok().map(|map| map.image)
}

pub(crate) fn parse(
    file: &Path,
    text: &str,
    reading: &mut Reading,
    read: ReadFile,
) -> Parsed<(Grid, World)> {
    let map = parse_yaml(text)?;
    let (free, occupied, mode) = (map.free_thresh, map.occupied_thresh, map.mode()?);
    if !(map.resolution > 0.0
        && map.resolution.is_finite()
        && map.origin.iter().all(|value| value.is_finite()))
    {
        return refuse("resolution must be above 0, and origin must be three finite numbers");
    }
    if !(0.0 <= free && free <= occupied && occupied <= 1.0) {
        return refuse(format!(
            "the thresholds need 0 <= free_thresh ({free}) <= occupied_thresh ({occupied}) <= 1"
        ));
    }
    let unknown = if reading.options.unknown_is_floor {
        Terrain::PLAIN
    } else {
        Terrain::Wall
    };
    let image_file = files::beside(file, &map.image);
    let (image, _) = images::decode(&read(&image_file).at("image")?)
        .at(format_args!("image {}", image_file.display()))?;
    let mut has_free_grey = false;
    let grid = images::to_grid(image, |pixel, full| {
        // The luma of Rec. 601, by which nav2's image library turns colour to grey.
        let [red, green, blue, alpha] =
            pixel.map(|sample| f64::from(sample) * 255.0 / f64::from(full));
        let grey = (0.299 * red + 0.587 * green + 0.114 * blue).round() as u8;
        let occupancy = map.occupancy(mode, grey, alpha.round() >= 255.0);
        has_free_grey |= (mode, grey, occupancy) == (Mode::Trinary, UNKNOWN_GREY, Some(0));
        Ok(match occupancy {
            None => unknown,
            Some(100) => Terrain::Wall,
            Some(percent) => Terrain::Floor(Weight::new(1.0 + 0.09 * f64::from(percent))?),
        })
    })?;
    if has_free_grey && !reading.options.unknown_is_floor {
        reading.notes.push(Problem::from(format!(
            "free_thresh {free} makes the grey {UNKNOWN_GREY} free, as it is to nav2, though map \
             savers write that for unknown cells. With 0.196 they stay unknown"
        )));
    }
    Ok((
        grid,
        World {
            resolution: map.resolution,
            origin: map.origin,
            unit: crate::Unit::Metres,
        },
    ))
}
