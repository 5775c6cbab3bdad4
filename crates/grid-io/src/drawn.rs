//! Maps with one character a cell.

use grid_core::{Grid, Legend, Terrain};

use crate::error::{At, Parsed, Problem, excerpt, refuse};
use crate::raster::Raster;
use crate::{Axes, Setting, files};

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
                    .unwrap_or_else(|| named(self.legend, letter));
                let Some(terrain) = known else {
                    return Err(unknown(letter, count == 0))
                        .at(format_args!("line {line}, column {}", x + 1));
                };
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

pub(crate) fn parse(text: &str, legend: &Legend, axes: Axes) -> Parsed<Grid> {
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
    letters.read(rows.iter().copied(), (width, rows.len()), axes)
}
