//! Pictures as maps: plain images, and ROS maps, which are a YAML file and an image.

use std::io::Cursor;
use std::path::Path;

use grid_core::{Grid, Legend, Terrain, Weight};
use image::{DynamicImage, ImageDecoder, ImageReader};
use serde::Deserialize;

use crate::error::{At, Parsed, refuse};
use crate::files::ReadFile;
use crate::meaning::meaning;
use crate::raster::Raster;
use crate::{Axes, MapOptions, World, files};

/// Deflate shrinks data at most about 1032 times, and a pixel takes at least a bit.
const MOST_PIXELS_PER_BYTE: usize = 1040 * 8;

fn decode(bytes: &[u8]) -> Parsed<DynamicImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    if reader
        .format()
        .is_none_or(|format| !format.reading_enabled())
    {
        return refuse("the file is not a PNG or PGM image");
    }
    // This bounds what the decoder takes for itself. The pixels are bounded below.
    reader.limits(image::Limits::default());
    let decoder = reader.into_decoder().at("the image is damaged")?;
    let (width, height) = decoder.dimensions();
    Grid::check_size(width as usize, height as usize)?;
    if width as usize * height as usize / MOST_PIXELS_PER_BYTE > bytes.len() {
        return refuse(format!(
            "the header promises {width}x{height} pixels, more than the file can hold"
        ));
    }
    DynamicImage::from_decoder(decoder).at("the image is truncated or damaged")
}

/// Applies `terrain` to each pixel's red, green, blue and alpha.
fn to_grid(image: DynamicImage, terrain: impl Fn([u8; 4]) -> Parsed<Terrain>) -> Parsed<Grid> {
    let width = image.width() as usize;
    let mut raster = Raster::new(width, image.height() as usize)?;
    let greys: [_; 256] =
        std::array::from_fn(|grey| terrain([grey as u8, grey as u8, grey as u8, 255]).ok());
    let mut set = |index: usize, pixel @ [red, green, blue, alpha]: [u8; 4]| {
        let known = greys[usize::from(red)].filter(|_| red == green && red == blue && alpha == 255);
        let place = || terrain(pixel).at(format_args!("pixel {},{}", index % width, index / width));
        known
            .map_or_else(place, Ok)
            .map(|terrain| raster.set(index, terrain))
    };
    match image {
        DynamicImage::ImageLuma8(image) => image
            .iter()
            .enumerate()
            .try_for_each(|(index, &grey)| set(index, [grey, grey, grey, 255])),
        DynamicImage::ImageRgb8(image) => image
            .as_chunks()
            .0
            .iter()
            .enumerate()
            .try_for_each(|(index, &[r, g, b])| set(index, [r, g, b, 255])),
        other => other
            .into_rgba8()
            .as_chunks()
            .0
            .iter()
            .enumerate()
            .try_for_each(|(index, &pixel)| set(index, pixel)),
    }?;
    raster.into_grid(Axes::Yx)
}

/// Dark is wall. A transparent pixel shows white paper.
pub(crate) fn parse_image(bytes: &[u8], legend: &Legend, threshold: Option<u8>) -> Parsed<Grid> {
    to_grid(decode(bytes)?, |pixel| {
        let [red, green, blue, alpha] = pixel.map(u32::from);
        let luma = (2126 * red + 7152 * green + 722 * blue) / 10_000;
        let grey = 255 - (255 - luma) * alpha / 255;
        let by_threshold = if grey < threshold.unwrap_or(128).into() {
            Terrain::Wall
        } else {
            Terrain::PLAIN
        };
        Ok(meaning(legend, grey)?.unwrap_or(by_threshold))
    })
}

#[derive(Deserialize)]
struct RosMap {
    image: String,
    resolution: f64,
    origin: [f64; 3],
    occupied_thresh: f64,
    free_thresh: f64,
    negate: Option<Flag>,
    mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "0, 1, true or false")]
enum Flag {
    Number(f64),
    Truth(bool),
}

fn parse_yaml(text: &str) -> Parsed<RosMap> {
    serde_saphyr::from_str(text).at("not a ROS map")
}

/// The image that a ROS map's YAML names.
pub(crate) fn ros_image_name(text: &str) -> Option<String> {
    parse_yaml(text).ok().map(|map| map.image)
}

pub(crate) fn parse_ros(
    file: &Path,
    text: &str,
    options: &MapOptions,
    read: ReadFile,
) -> Parsed<(Grid, World)> {
    let map = parse_yaml(text)?;
    let (free, occupied) = (map.free_thresh, map.occupied_thresh);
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
    let negate = matches!(map.negate, Some(Flag::Truth(true)))
        || matches!(map.negate, Some(Flag::Number(number)) if number != 0.0);
    let mode = map.mode.as_deref().unwrap_or("trinary").to_lowercase();
    let (is_scale, is_raw) = (mode == "scale", mode == "raw");
    if !(is_scale || is_raw || mode == "trinary") {
        return refuse(format!("mode must be trinary, scale or raw, not `{mode}`"));
    }
    let unknown = if options.unknown_is_floor {
        Terrain::PLAIN
    } else {
        Terrain::Wall
    };
    let graded = |share: f64| Ok(Terrain::Floor(Weight::new(1.0 + 9.0 * share)?));
    let image_file = files::beside(file, &map.image);
    let image = decode(&read(&image_file).at("image")?)
        .at(format_args!("image {}", image_file.display()))?;
    let grid = to_grid(image, |[red, green, blue, alpha]| {
        let grey = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        let occupancy = if negate {
            grey / 255.0
        } else {
            1.0 - grey / 255.0
        };
        match grey.round() as u8 {
            _ if alpha < 255 => Ok(unknown),
            percent @ ..100 if is_raw => graded(f64::from(percent) / 100.0),
            percent if is_raw => Ok(if percent > 100 {
                unknown
            } else {
                Terrain::Wall
            }),
            _ if occupancy >= occupied => Ok(Terrain::Wall),
            _ if occupancy <= free => Ok(Terrain::PLAIN),
            _ if is_scale => graded((occupancy - free) / (occupied - free)),
            _ => Ok(unknown),
        }
    })?;
    Ok((
        grid,
        World {
            resolution: map.resolution,
            origin: map.origin,
        },
    ))
}
