//! The `.map` format of the Moving AI benchmarks.

use std::fmt::Write;

use grid_core::prelude::*;
use grid_core::{Grid, Legend, Terrain, Weight};

use crate::Axes;
use crate::disk::files;
use crate::error::{At, Parsed, excerpt, refuse};
use crate::formats::drawn::Letters;
use crate::formats::reading::Reading;

/// Reads the next line, which must be `key` and a value.
pub(crate) fn header<'t>(
    lines: &mut impl Iterator<Item = (usize, &'t str)>,
    key: &str,
) -> Parsed<(usize, &'t str)> {
    let (line, text) = lines
        .next()
        .ok_or_else(|| format!("the file ends before its `{key}` line"))?;
    let (word, value) = text
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((text.trim(), ""));
    if !word.eq_ignore_ascii_case(key) {
        return refuse(format!(
            "line {line}: expected `{key}`, found {}",
            excerpt(text)
        ));
    }
    Ok((line, value.trim()))
}

pub(crate) fn count<'t>(
    lines: &mut impl Iterator<Item = (usize, &'t str)>,
    key: &str,
) -> Parsed<usize> {
    let (line, value) = header(lines, key)?;
    value.parse().or_else(|_| {
        refuse(format!(
            "line {line}: {key} must be a whole number, not {}",
            excerpt(value)
        ))
    })
}

/// Reads `height` and `width` lines, in either order, as `(width, height)`.
pub(crate) fn size<'t>(
    lines: &mut (impl Iterator<Item = (usize, &'t str)> + Clone),
) -> Parsed<(usize, usize)> {
    let line = lines.clone().next().map_or(0, |(line, _)| line);
    let (width, height) = if header(&mut lines.clone(), "width").is_ok() {
        (count(lines, "width")?, count(lines, "height")?)
    } else {
        let height = count(lines, "height")?;
        (count(lines, "width")?, height)
    };
    Grid::check_size(width, height).at(format_args!("line {line}"))?;
    Ok((width, height))
}

pub(crate) fn letters(legend: &Legend, weighted: bool) -> Letters<'_> {
    Letters::new(legend, |letter| match letter {
        '.' | 'G' | 'S' => Some(Terrain::PLAIN),
        '@' | 'O' | 'T' | 'W' => Some(Terrain::Wall),
        _ => Weight::new(letter.to_digit(10).filter(|_| weighted)?.into())
            .ok()
            .map(Terrain::Floor),
    })
}

/// Reads a size, the `map` line and the rows.
pub(crate) fn body<'t>(
    lines: &mut (impl Iterator<Item = (usize, &'t str)> + Clone),
    letters: &Letters,
    reading: &mut Reading,
) -> Parsed<Grid> {
    let size = size(lines)?;
    header(lines, "map")?;
    letters.read(lines, size, Axes::Yx, reading)
}

/// Whether the rows are those of a terrain map, whose letters A to P are kinds of ground. `O` and
/// `G` mean nothing special there.
fn is_terrain<'t>(rows: impl Iterator<Item = (usize, &'t str)>) -> bool {
    let mut has_own_letter = false;
    for letter in rows.flat_map(|(_, row)| row.bytes()) {
        if !(b'A'..=b'P').contains(&letter) {
            return false;
        }
        has_own_letter |= letter != b'O' && letter != b'G';
    }
    has_own_letter
}

pub(crate) fn parse(text: &str, reading: &mut Reading) -> Parsed<Grid> {
    let lines = &mut files::lines(text);
    let weighted = header(lines, "type")?.1 == "weighted";
    let legend = &reading.options.legend;
    // The size and the word `map` come before the rows.
    let letters = if is_terrain(lines.clone().skip(3)) {
        Letters::new(legend, |_| None)
    } else {
        letters(legend, weighted)
    };
    let grid = body(lines, &letters, reading)?;
    match lines.next() {
        Some((line, _)) => refuse(format!(
            "line {line}: there are more rows than the height of {}",
            grid.height()
        )),
        None => Ok(grid),
    }
}

/// The inverse of [`body`]. `None` if some weight is not a whole number from 1 to 9.
pub(crate) fn write_body(text: &mut String, grid: &Grid) -> Option<()> {
    write!(
        text,
        "height {}\nwidth {}\nmap\n",
        grid.height(),
        grid.width()
    )
    .ok()?;
    for y in 0..grid.height() {
        for x in 0..grid.width() {
            let weight = grid.weight((x, y));
            text.push(match weight.thousandths() {
                _ if grid.is_wall((x, y)) => '@',
                _ if !weight.is_whole_thousandths() => return None,
                1000 => '.',
                weight => {
                    char::from_digit(weight as u32 / 1000, 10).filter(|_| weight % 1000 == 0)?
                }
            });
        }
        text.push('\n');
    }
    Some(())
}

/// The text of a `.map` file, or `None` if some weight is not a whole number from 1 to 9.
///
/// A grid with weights gets `type weighted`, this project's extension in which a digit is a weight.
pub fn write_map(grid: &Grid) -> Option<String> {
    let mut text = format!(
        "type {}\n",
        if grid.is_uniform() {
            "octile"
        } else {
            "weighted"
        }
    );
    write_body(&mut text, grid).map(|()| text)
}
