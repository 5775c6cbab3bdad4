use grid_core::prelude::*;
use grid_core::{Grid, Point};

/// A map as text, with `*` for the cells of `path`, or `None` if it would not fit a terminal.
///
/// A weight other than 1 shows as its digit, or as `~` if it has more than one. The start of a link
/// is `o`. Hexagons are spaced out, so that their lines can be shifted.
pub fn as_text(
    grid: &Grid,
    path: impl Iterator<Item = Point>,
    marks: &[(Point, char)],
) -> Option<String> {
    (grid.width() <= 100 && grid.height() <= 60).then(|| {
        let symbol = |cell| match grid.weight(cell).thousandths() {
            _ if grid.is_wall(cell) => '#',
            _ if grid.topology().links().leaving(cell).next().is_some() => 'o',
            1000 => '.',
            weight => char::from_digit(weight as u32 / 1000, 10)
                .filter(|_| weight % 1000 == 0)
                .unwrap_or('~'),
        };
        let mut cells: Vec<char> = grid.bounds().cells().map(symbol).collect();
        path.map(|cell| (cell, '*'))
            .chain(marks.iter().copied())
            .for_each(|(cell, mark)| cells[grid.index(cell)] = mark);
        let place = |(x, y): Point| match grid.topology().hexagons() {
            None => (x, y),
            Some(layout) if layout.shifts_rows() => {
                (2 * x + usize::from(layout.is_shifted((x, y))), y)
            }
            Some(layout) => (2 * x, 2 * y + usize::from(layout.is_shifted((x, y)))),
        };
        let mut lines: Vec<Vec<char>> = Vec::new();
        for (cell, symbol) in grid.bounds().cells().zip(cells) {
            let (column, line) = place(cell);
            lines.resize(lines.len().max(line + 1), Vec::new());
            lines[line].resize(column, ' ');
            lines[line].push(symbol);
        }
        lines
            .into_iter()
            .map(String::from_iter)
            .collect::<Vec<_>>()
            .join("\n")
    })
}
