//! The picture of one query as each solver explored it.

use grid_bench::Picture;
use grid_bench::results::{MapResult, Results};

use crate::charts::{Canvas, wrap};
use crate::style::style;
use crate::{Error, drawing};

/// The map on which most solvers have a picture, and among those the one with most walls.
pub(crate) fn chosen_map(results: &Results) -> Option<&MapResult> {
    let pictured = |map: &MapResult| {
        map.solvers
            .iter()
            .filter(|result| result.search.is_some())
            .count()
    };
    let walls = |map: &MapResult| {
        map.thumbnail
            .pixels()
            .into_iter()
            .flatten()
            .filter(|&shade| shade >= Picture::WALL)
            .count()
    };
    results
        .maps
        .iter()
        .filter(|map| pictured(map) > 0)
        .max_by_key(|map| (pictured(map), walls(map)))
}

pub(crate) fn draw(results: &Results, map: &MapResult, width: f64) -> Result<Canvas, Error> {
    let tiles: Vec<_> = map
        .solvers
        .iter()
        .filter_map(|result| Some((&*result.name, result.search.as_ref()?)))
        .collect();
    let (mut canvas, columns) = (
        Canvas::new(width, std::iter::empty()),
        (width / 220.0).round(),
    );
    let side = width / columns - 12.0;
    for row in tiles.chunks(columns as usize) {
        let lines = row
            .iter()
            .map(|(name, _)| wrap(name, side).len())
            .max()
            .unwrap_or(1);
        let top = canvas.bottom + 16.0 * lines as f64;
        for (&(name, search), column) in row.iter().zip(0..) {
            let x = 6.0 + f64::from(column) * (side + 12.0);
            canvas.lines((x, canvas.bottom + 4.0), "start", &wrap(name, side));
            let picture =
                drawing::thumbnail(&map.thumbnail, Some((search, style(results, name).colour)))?;
            canvas.add(&drawing::svg_image(&picture, [x, top, side, side]));
        }
        canvas.bottom = top + side + 14.0;
    }
    Ok(canvas)
}
