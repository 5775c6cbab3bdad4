use grid_core::{Grid, Point};

/// A map as text, with `*` for the cells of `path`, or `None` if it would not fit a terminal.
///
/// A weight other than 1 shows as its digit, or as `~` if it has more than one.
pub fn as_text(
    grid: &Grid,
    path: impl Iterator<Item = Point>,
    marks: &[(Point, char)],
) -> Option<String> {
    (grid.width() <= 100 && grid.height() <= 60).then(|| {
        let symbol = |cell| match grid.weight(cell).thousandths() {
            _ if grid.is_wall(cell) => '#',
            1000 => '.',
            weight => char::from_digit(weight as u32 / 1000, 10)
                .filter(|_| weight % 1000 == 0)
                .unwrap_or('~'),
        };
        let mut cells: Vec<char> = grid.bounds().cells().map(symbol).collect();
        path.map(|cell| (cell, '*'))
            .chain(marks.iter().copied())
            .for_each(|(cell, mark)| cells[grid.index(cell)] = mark);
        cells
            .chunks(grid.width())
            .map(String::from_iter)
            .collect::<Vec<_>>()
            .join("\n")
    })
}
