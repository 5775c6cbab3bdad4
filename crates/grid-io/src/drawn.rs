//! Maps with one character a cell.

use grid_core::Grid;

use crate::error::{At, Parsed, excerpt};
use crate::legend::{FLOOR, Legend, Terrain};
use crate::raster::Raster;
use crate::{Axes, files};

/// What each character means.
pub(crate) struct Letters<'a> {
    legend: &'a Legend,
    ascii: [Option<Terrain>; 128],
}

impl<'a> Letters<'a> {
    /// The options' meanings come before the format's own.
    pub(crate) fn new(legend: &'a Legend, own: impl Fn(char) -> Option<Terrain>) -> Self {
        let ascii = std::array::from_fn(|code| {
            let letter = char::from(code as u8);
            let as_digit = || legend.of_number(letter.to_digit(10)?.into()).ok().flatten();
            legend.of_text(&letter.to_string()).or_else(as_digit).or_else(|| own(letter))
        });
        Self { legend, ascii }
    }

    /// Reads exactly `height` of `rows`.
    pub(crate) fn read<'t>(
        &self,
        rows: impl Iterator<Item = (usize, &'t str)>,
        (width, height): (usize, usize),
        axes: Axes,
    ) -> Parsed<Grid> {
        let mut raster = Raster::new(width, height)?;
        let mut count = 0;
        for (line, row) in rows.take(height) {
            let length = row.chars().count();
            for (x, letter) in row.chars().take(width).enumerate() {
                let known = self
                    .ascii
                    .get(letter as usize)
                    .copied()
                    .unwrap_or_else(|| self.legend.of_text(&letter.to_string()));
                let Some(terrain) = known else {
                    return Err(unknown(letter, count == 0)).at(format_args!("line {line}, column {}", x + 1));
                };
                raster.set(count * width + x, terrain);
            }
            if length != width {
                return Err(format!("line {line}: this row has {length} cells, but the map is {width} wide"));
            }
            count += 1;
        }
        if count < height {
            return Err(format!("the file ends after {count} of the map's {height} rows"));
        }
        raster.into_grid(axes)
    }
}

fn unknown(letter: char, in_first_row: bool) -> String {
    let (text, title) = (letter.to_string(), if in_first_row { ", or remove the line if it is a title" } else { "" });
    let (wall, floor) = (crate::quote(&text), crate::quote(&format!("{text}=1")).into_owned());
    format!("unknown character {}: pass --wall={wall} or --weight={floor}{title}", excerpt(&text))
}

pub(crate) fn parse(text: &str, legend: &Legend, axes: Axes) -> Parsed<Grid> {
    let letters = Letters::new(legend, |letter| match letter {
        '.' => Some(FLOOR),
        '#' => Some(None),
        _ => None,
    });
    // Where a space is a cell, none may be trimmed.
    let rows: Vec<(usize, &str)> = if legend.of_text(" ").is_some() {
        (1..).zip(text.lines()).filter(|(_, row)| !row.is_empty()).take(Grid::MAX_SIDE + 1).collect()
    } else {
        files::lines(text).take(Grid::MAX_SIDE + 1).collect()
    };
    let width = rows.first().map_or(0, |(_, row)| row.chars().count());
    letters.read(rows.iter().copied(), (width, rows.len()), axes)
}
