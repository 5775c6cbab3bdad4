//! ESRI's ASCII grids: a few lines of header, and then the values from the top left.

use std::collections::BTreeMap;
use std::path::Path;

use grid_core::{Grid, Legend, Terrain, Value};

use crate::disk::files;
use crate::disk::files::ReadFile;
use crate::error::{At, Parsed, excerpt, refuse};
use crate::formats::prj;
use crate::formats::raster::Raster;
use crate::formats::reading::Reading;
use crate::text::table::is_integer;
use crate::{Axes, Setting, World};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// The format's own, where the header names none.
const DEFAULT_NODATA: &str = "-9999";
/// Sides that differ by less than this share are equal, but for rounding.
const ROUNDING: f64 = 1e-6;

pub(crate) fn is_opening(text: &str) -> bool {
    files::lines(text)
        .next()
        .and_then(|(_, line)| fields(line).next())
        .is_some_and(|word| KEYS[..7].iter().any(|key| word.eq_ignore_ascii_case(key)))
}

/// The values that a separator of any kind divides a line into. A comma is a decimal one wherever
/// something else separates.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim();
    let has_commas = line.contains(", ") || !line.contains([' ', '\t', ';']);
    let is_separator = move |&byte: &u8| {
        byte <= b' ' || byte == b';' || byte == b'"' || (has_commas && byte == b',')
    };
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_separator(&byte))?..];
        let field;
        (field, rest) = rest.split_at(
            rest.bytes()
                .position(|byte| is_separator(&byte))
                .unwrap_or(rest.len()),
        );
        Some(field)
    })
}

/// No program writes thousands with a comma here, so one is always decimal, as it is to GDAL.
fn parse_number(text: &str) -> Parsed<f64> {
    grid_core::parse_number(text)
        .or_else(|| text.replacen(',', ".", 1).parse().ok())
        .ok_or_else(|| format!("{} is not a number", excerpt(text)).into())
}

/// GDAL holds any number but an integer in 32 bits, and prints it to more digits than those have.
fn value_of(number: f64) -> Value {
    if is_integer(number) || !(number as f32).is_finite() {
        number.into()
    } else {
        Value::Narrow(number, grid_core::Precision::Single)
    }
}

/// What marks a cell that has no data.
struct NoData<'t> {
    text: &'t str,
    /// `None` if it is a word, such as `null`.
    number: Option<f64>,
}

impl NoData<'_> {
    /// The header's number and the cells' are often rounded differently.
    fn is(&self, number: f64) -> bool {
        self.number.is_some_and(|nodata| {
            // No weight is so large, and programs cut the lowest float as short as `-3.4e+38`.
            let is_huge_and_near = nodata.abs() > 1e15 && (number / nodata - 1.0).abs() < 1e-3;
            let as_single = f64::from(nodata as f32);
            is_huge_and_near
                || [nodata, as_single]
                    .into_iter()
                    .any(|nodata| value_of(number) == nodata.into())
        })
    }
}

pub(crate) fn parse(
    file: &Path,
    text: &str,
    reading: &mut Reading,
    read: ReadFile,
) -> Parsed<(Grid, Option<World>)> {
    let (mut lines, mut header) = (files::lines(text).peekable(), BTreeMap::new());
    let key_of = |line: &str| {
        let word = fields(line).next()?;
        KEYS.into_iter().find(|key| word.eq_ignore_ascii_case(key))
    };
    let mut nodata = DEFAULT_NODATA;
    while let Some(&(number, line)) = lines.peek()
        && let Some(key) = key_of(line)
    {
        let value = fields(line).nth(1).unwrap_or_default();
        if key == "nodata_value" && !value.is_empty() {
            nodata = value;
        } else {
            header.insert(
                key,
                parse_number(value).at(format_args!("line {number}: {key}"))?,
            );
        }
        lines.next();
    }
    let count = |key: &str| {
        let count = header
            .get(key)
            .filter(|count| count.fract() == 0.0 && **count >= 0.0);
        count
            .map(|&count| count as usize)
            .ok_or_else(|| format!("the header needs a whole number `{key}`"))
    };
    let (width, height) = (count("ncols")?, count("nrows")?);
    let mut raster = Raster::new(width, height)?;
    let world = world(&header)?.map(|world| World {
        unit: prj::unit_beside(file, read),
        ..world
    });
    let nodata = NoData {
        text: nodata,
        number: parse_number(nodata).ok(),
    };
    let mut terrain_of = |field: &str| match parse_number(field) {
        Err(_) if field.eq_ignore_ascii_case(nodata.text) => Ok(Terrain::Wall),
        Ok(number) if nodata.is(number) => Ok(reading.wall(&value_of(number))),
        number => reading.number(value_of(number?)),
    };

    // Rows need not keep to lines, so only the count of all values is checked.
    let (mut index, mut last) = (0, ("", Terrain::PLAIN));
    for (line, row) in lines {
        for field in fields(row) {
            if index == width * height {
                return refuse(format!(
                    "line {line}: there are more values than {width}x{height}, from {}",
                    excerpt(field)
                ));
            }
            if field != last.0 {
                last = (field, terrain_of(field).at(format_args!("line {line}"))?);
            }
            raster.set(index, last.1);
            index += 1;
        }
    }
    if index < width * height {
        return refuse(format!(
            "the file ends after {index} of its {width}x{height} values"
        ));
    }
    if reading.options.legend == Legend::new() && !reading.options.may_lack_walls {
        let request = "NODATA is a wall, but say what the other values mean";
        return Err(reading.unexplained(request, Setting::MayLackWalls));
    }
    Ok((raster.into_grid(Axes::Yx)?, world))
}

/// Where the grid lies, unless the header does not say. Cells that are not square are refused.
fn world(header: &BTreeMap<&str, f64>) -> Parsed<Option<World>> {
    let side = |key: &str| header.get("cellsize").or(header.get(key)).copied();
    let Some((across, down)) = side("dx").zip(side("dy")) else {
        return Ok(None);
    };
    if (across - down).abs() > ROUNDING * across.abs() {
        return refuse(format!(
            "the cells are {across} wide and {down} high, and only square ones can be priced: \
             resample the grid"
        ));
    }
    let edge = |corner: &str, centre: &str| {
        let from_centre = header.get(centre).map(|centre| centre - across / 2.0);
        header
            .get(corner)
            .copied()
            .or(from_centre)
            .filter(|edge| edge.is_finite())
    };
    let corner = edge("xllcorner", "xllcenter").zip(edge("yllcorner", "yllcenter"));
    Ok(corner
        .filter(|_| across.is_normal() && across > 0.0)
        .map(|(x, y)| World {
            resolution: across,
            origin: [x, y, 0.0],
            unit: crate::Unit::Metres,
        }))
}
