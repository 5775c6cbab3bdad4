//! Maps with one character a cell.

use grid_core::prelude::*;
use grid_core::{Grid, Legend, Terrain};

use crate::disk::files;
use crate::error::{At, Parsed, Problem, excerpt, refuse};
use crate::formats::raster::Raster;
use crate::formats::reading::Reading;
use crate::{Axes, Setting};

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
            named(legend, letter).or_else(|| own(letter))
        });
        Self { legend, ascii }
    }

    /// Reads exactly `height` of `rows`.
    pub(crate) fn read<'t>(
        &self,
        rows: impl Iterator<Item = (usize, &'t str)>,
        (width, height): (usize, usize),
        axes: Axes,
        reading: &mut Reading,
    ) -> Parsed<Grid> {
        let mut raster = Raster::new(width, height)?;
        let (mut count, mut is_met) = (0, [false; 128]);
        for (line, row) in rows.take(height) {
            let length = row.chars().count();
            for (x, letter) in row.chars().take(width).enumerate() {
                let known = self
                    .ascii
                    .get(letter as usize)
                    .copied()
                    .unwrap_or_else(|| named(self.legend, letter));
                let Some(terrain) = known else {
                    return Err(unknown(letter, count == 0))
                        .at(format_args!("line {line}, column {}", x + 1));
                };
                if !is_met
                    .get_mut(letter as usize)
                    .is_some_and(|is_met| std::mem::replace(is_met, true))
                {
                    // The terrain is known. This is for the list of the values that the map has.
                    _ = reading.meaning(letter);
                }
                raster.set(count * width + x, terrain);
            }
            if length != width {
                return refuse(format!(
                    "line {line}: this row has {length} cells, but the map is {width} wide"
                ));
            }
            count += 1;
        }
        if count < height {
            return refuse(format!(
                "the file ends after {count} of the map's {height} rows"
            ));
        }
        raster.into_grid(axes)
    }
}

/// What `legend` makes of a character. A digit that cannot be its own weight is simply not named.
fn named(legend: &Legend, letter: char) -> Option<Terrain> {
    legend.terrain(&letter.into()).ok().flatten()
}

fn unknown(letter: char, in_first_row: bool) -> Problem {
    let title = if in_first_row {
        " (remove the line if it is a title)"
    } else {
        ""
    };
    Problem::from(format!(
        "unknown character {}{title}",
        excerpt(&letter.to_string())
    ))
    .with_choices([
        Setting::Wall(letter.into()),
        Setting::Weight(letter.into(), 1.0),
    ])
}

pub(crate) fn parse(text: &str, reading: &mut Reading) -> Parsed<Grid> {
    let (legend, axes) = (&reading.options.legend, reading.options.axes);
    let letters = Letters::new(legend, |letter| match letter {
        '.' => Some(Terrain::PLAIN),
        '#' => Some(Terrain::Wall),
        _ => None,
    });
    // Where a space is a cell, none may be trimmed.
    let rows: Vec<(usize, &str)> = if named(legend, ' ').is_some() {
        (1..)
            .zip(text.lines())
            .filter(|(_, row)| !row.is_empty())
            .take(Grid::MAX_SIDE + 1)
            .collect()
    } else {
        files::lines(text).take(Grid::MAX_SIDE + 1).collect()
    };
    let width = rows.first().map_or(0, |(_, row)| row.chars().count());
    letters
        .read(rows.iter().copied(), (width, rows.len()), axes, reading)
        .map_err(|problem| {
            // Advice about a character only helps if the lines are the rows of a map, which are
            // equally long.
            let is_ragged =
                |pair: &&[(usize, &str)]| pair[0].1.chars().count() != pair[1].1.chars().count();
            let is_prose =
                rows.len() > 3 && 3 * rows.windows(2).filter(is_ragged).count() > 2 * rows.len();
            if is_prose && problem.advice != crate::error::Advice::None {
                crate::format::UNKNOWN_FORMAT.into()
            } else {
                problem
            }
        })
}
