//! ESRI's ASCII grids: a few lines of header, and then the values from the top left.

use std::collections::BTreeMap;

use grid_core::{Grid, Terrain, Value};

use crate::error::{At, Parsed, Problem, excerpt, refuse};
use crate::raster::Raster;
use crate::reading::Reading;
use crate::table::parse_number;
use crate::{Axes, Setting, World, files};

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
const DEFAULT_NODATA: f64 = -9999.0;

pub(crate) fn is_opening(text: &str) -> bool {
    files::lines(text)
        .next()
        .and_then(|(_, line)| fields(line).next())
        .is_some_and(|word| KEYS[..2].iter().any(|key| word.eq_ignore_ascii_case(key)))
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

pub(crate) fn parse(text: &str, reading: &mut Reading) -> Parsed<(Grid, Option<World>)> {
    let (mut lines, mut header) = (files::lines(text).peekable(), BTreeMap::new());
    let key_of = |line: &str| {
        KEYS.into_iter().find(|key| {
            fields(line)
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case(key))
        })
    };
    while let Some(&(number, line)) = lines.peek()
        && let Some(key) = key_of(line)
    {
        let value = parse_number(fields(line).nth(1).unwrap_or_default());
        header.insert(key, value.at(format_args!("line {number}: {key}"))?);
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
    let nodata = header
        .get("nodata_value")
        .copied()
        .unwrap_or(DEFAULT_NODATA);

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
                let terrain = parse_number(field).and_then(|number| {
                    if is_nodata(number, nodata) {
                        Ok(Terrain::Wall)
                    } else {
                        reading.number(number)
                    }
                });
                last = (field, terrain.at(format_args!("line {line}"))?);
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
    let options = reading.options;
    if options.legend == grid_core::Legend::new() && !options.may_lack_walls {
        let note = Problem::from("only NODATA was read, as walls, and every other cell weighs 1");
        reading
            .notes
            .push(note.with_choices([Setting::ValuesAsWeights]));
    }
    Ok((raster.into_grid(Axes::Yx)?, world(&header)))
}

/// Programs that hold 32-bit floats print the header's value and the cells' to different digits.
fn is_nodata(number: f64, nodata: f64) -> bool {
    Value::Number(number) == Value::Number(nodata)
        || (nodata.abs() > 1e30 && (number / nodata - 1.0).abs() < 1e-5)
}

/// Where the grid lies, unless the header does not say or its cells are not square.
fn world(header: &BTreeMap<&str, f64>) -> Option<World> {
    let square = header
        .get("dx")
        .filter(|&side| header.get("dy") == Some(side));
    let &resolution = header
        .get("cellsize")
        .or(square)
        .filter(|side| side.is_normal() && **side > 0.0)?;
    let edge = |corner: &str, centre: &str| {
        let from_centre = header.get(centre).map(|centre| centre - resolution / 2.0);
        header
            .get(corner)
            .copied()
            .or(from_centre)
            .filter(|edge| edge.is_finite())
    };
    let origin = [
        edge("xllcorner", "xllcenter")?,
        edge("yllcorner", "yllcenter")?,
        0.0,
    ];
    Some(World { resolution, origin })
}
