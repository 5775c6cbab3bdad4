//! Pictures as maps.

use std::io::Cursor;

use grid_core::prelude::*;
use grid_core::{Grid, Terrain};
use image::codecs::pnm::{PnmDecoder, PnmSubtype};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::Axes;
use crate::error::{At, Parsed, Problem, refuse};
use crate::formats::raster::Raster;
use crate::formats::reading::Reading;

/// Deflate shrinks data at most about 1032 times, and a pixel takes at least a bit.
const MOST_PIXELS_PER_BYTE: usize = 1040 * 8;
/// The decoders of BMP, JPEG and GIF hold several copies of the pixels.
const MOST_PIXELS_OF_OTHER_FORMATS: usize = 8192 * 8192;

/// Whether `bytes` begin as an image of a format that is read. The marks of BMP and PGM are only
/// two letters, which text could begin with too.
pub(crate) fn has_magic(bytes: &[u8]) -> bool {
    matches!(
        image::guess_format(bytes),
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif)
    )
}

/// The pixels as they are stored, and how a viewer would turn them.
pub(crate) fn decode(bytes: &[u8]) -> Parsed<(DynamicImage, image::metadata::Orientation)> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let Some(format) = reader.format().filter(ImageFormat::reading_enabled) else {
        return refuse("the file is not a PNG, PGM, BMP, JPEG or GIF image");
    };
    // This bounds what the decoder takes for itself. The pixels are bounded below.
    reader.limits(image::Limits::default());
    let mut decoder = reader.into_decoder().at("the image is damaged")?;
    let (width, height) = decoder.dimensions();
    Grid::check_size(width as usize, height as usize)?;
    let pixels = width as usize * height as usize;
    if pixels / MOST_PIXELS_PER_BYTE > bytes.len() {
        return refuse(format!(
            "the header promises {width}x{height} pixels, more than the file can hold"
        ));
    }
    if pixels > MOST_PIXELS_OF_OTHER_FORMATS
        && !matches!(format, ImageFormat::Png | ImageFormat::Pnm)
    {
        return refuse(format!(
            "{width}x{height} pixels are past the limit of 8192x8192 for this format: \
             save it as PNG"
        ));
    }
    let orientation = decoder
        .orientation()
        .unwrap_or(image::metadata::Orientation::NoTransforms);
    let image = if format == ImageFormat::Jpeg {
        decode_jpeg(bytes, (width, height))
    } else {
        DynamicImage::from_decoder(decoder).map_err(Problem::from)
    };
    Ok((image.at("the image is truncated or damaged")?, orientation))
}

/// The `image` crate has this decoder fill in whatever is missing or damaged, which would be floor.
fn decode_jpeg(bytes: &[u8], (width, height): (u32, u32)) -> Parsed<DynamicImage> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(Grid::MAX_SIDE)
        .set_max_height(Grid::MAX_SIDE)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let pixels = JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode()?;
    let image = RgbImage::from_raw(width, height, pixels).ok_or("pixels are missing")?;
    Ok(image.into())
}

/// The greatest sample of an image.
fn full_scale(image: &DynamicImage) -> u16 {
    let colour = image.color();
    if colour.bytes_per_pixel() == colour.channel_count() {
        u8::MAX.into()
    } else {
        u16::MAX
    }
}

/// Applies `terrain` to each pixel's red, green, blue and alpha, which run up to its second
/// argument.
pub(crate) fn to_grid(
    image: DynamicImage,
    mut terrain: impl FnMut([u16; 4], u16) -> Parsed<Terrain>,
) -> Parsed<Grid> {
    let (width, full) = (image.width() as usize, full_scale(&image));
    let mut raster = Raster::new(width, image.height() as usize)?;
    let mut greys = vec![None; usize::from(full) + 1];
    let mut set = |(index, pixel @ [red, green, blue, alpha]): (usize, [u16; 4])| {
        let slot = &mut greys[usize::from(red)];
        let is_grey = red == green && red == blue && alpha == full;
        let found = match *slot {
            Some(known) if is_grey => known,
            _ => terrain(pixel, full).at(format_args!(
                "pixel {},{}",
                index % width,
                index / width
            ))?,
        };
        if is_grey {
            *slot = Some(found);
        }
        raster.set(index, found);
        Parsed::Ok(())
    };
    let grey = |grey: u16| [grey, grey, grey, full];
    match image {
        DynamicImage::ImageLuma8(image) => image
            .iter()
            .map(|&level| grey(level.into()))
            .enumerate()
            .try_for_each(&mut set),
        DynamicImage::ImageLuma16(image) => image
            .iter()
            .copied()
            .map(grey)
            .enumerate()
            .try_for_each(&mut set),
        DynamicImage::ImageRgb8(image) => {
            let pixels = image
                .as_chunks()
                .0
                .iter()
                .map(|&[r, g, b]| [r, g, b, u8::MAX].map(u16::from));
            pixels.enumerate().try_for_each(&mut set)
        }
        deep if full == u16::MAX => deep
            .into_rgba16()
            .as_chunks()
            .0
            .iter()
            .copied()
            .enumerate()
            .try_for_each(&mut set),
        other => other
            .into_rgba8()
            .as_chunks()
            .0
            .iter()
            .map(|pixel: &[u8; 4]| pixel.map(u16::from))
            .enumerate()
            .try_for_each(&mut set),
    }?;
    raster.into_grid(Axes::Yx)
}

/// The greatest sample that a PGM file declares. The decoder scales that up to the full range.
fn declared_scale(bytes: &[u8]) -> Option<u64> {
    let decoder = PnmDecoder::new(bytes).ok()?;
    matches!(decoder.subtype(), PnmSubtype::Graymap(_))
        .then(|| decoder.header().maximal_sample().into())
}

/// Dark is wall. A transparent pixel shows white paper.
pub(crate) fn parse(bytes: &[u8], reading: &mut Reading) -> Parsed<Grid> {
    let (mut image, orientation) = decode(bytes)?;
    image.apply_orientation(orientation);
    let (threshold, declared) = (
        u64::from(reading.options.threshold.unwrap_or(128)),
        declared_scale(bytes),
    );
    to_grid(image, |pixel, full| {
        let ([red, green, blue, alpha], full) = (pixel.map(u64::from), u64::from(full));
        let luma = (2126 * red + 7152 * green + 722 * blue) / 10_000;
        let grey = full - (full - luma) * alpha / full;
        let by_threshold = if grey * 255 < threshold * full {
            Terrain::Wall
        } else {
            Terrain::PLAIN
        };
        let value = declared.map_or(grey, |declared| (grey * declared + full / 2) / full);
        Ok(reading.meaning(value as u32)?.unwrap_or(by_threshold))
    })
}
