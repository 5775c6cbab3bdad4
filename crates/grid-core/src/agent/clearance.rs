//! How far each cell's centre is from the nearest wall, by an exact distance transform in linear
//! time.
//!
//! Walls count as the squares that they are, so distances run to their edges and are whole numbers
//! of half cells along each axis. The method is the lower envelope of parabolas, from Felzenszwalb
//! and Huttenlocher, "Distance Transforms of Sampled Functions" (2012). Here the parabolas stand on
//! the borders between columns.

use crate::prelude::*;
use crate::{Grid, Point, Rect};

/// More rows than any map has.
const FAR: u16 = u16::MAX;

/// Gives `visit` each cell of `cells`, row by row, with its squared distance in half cells. The
/// edge of the map is a wall. Walls more than `reach` cells away may be missed.
pub(super) fn for_each(grid: &Grid, cells: Rect, reach: usize, mut visit: impl FnMut(Point, u64)) {
    let window = cells.grown(reach, grid);
    let rows_to_wall = rows_to_wall(grid, window);
    let beyond = |is_edge: bool| squared_gap(if is_edge { 0 } else { FAR });
    let mut envelope = Envelope::default();
    for y in cells.rows() {
        let row = &rows_to_wall[window.index((window.x, y))..][..window.width];
        envelope.clear();
        let mut left = beyond(window.x == 0);
        let columns = row.iter().map(|&rows| squared_gap(rows));
        for (border, right) in
            (0..).zip(columns.chain([beyond(window.columns().end == grid.width())]))
        {
            envelope.add(Parabola {
                at: 2 * border,
                height: left.min(right),
            });
            left = right;
        }
        for x in cells.columns() {
            let column = x - window.x;
            let least = envelope
                .least_at(2 * column as i64 + 1)
                .min(squared_gap(row[column]));
            visit((x, y), least as u64);
        }
    }
}

/// The square of the half cells from a centre to the nearest edge of a cell this many rows away.
fn squared_gap(rows: u16) -> i64 {
    (2 * i64::from(rows) - 1).max(0).pow(2)
}

/// For each cell of `window`, the rows to the nearest wall in its column.
fn rows_to_wall(grid: &Grid, window: Rect) -> Vec<u16> {
    let beyond = |is_edge: bool| vec![if is_edge { 0 } else { FAR }; window.width];
    let (mut all, mut running) = (Vec::with_capacity(window.area()), beyond(window.y == 0));
    for y in window.rows() {
        for (rows, x) in running.iter_mut().zip(window.columns()) {
            *rows = if grid.is_wall((x, y)) {
                0
            } else {
                rows.saturating_add(1)
            };
        }
        all.extend_from_slice(&running);
    }
    let mut running = beyond(window.rows().end == grid.height());
    for row in all.chunks_exact_mut(window.width.max(1)).rev() {
        for (rows, below) in row.iter_mut().zip(&mut running) {
            *rows = below.saturating_add(1).min(*rows);
            *below = *rows;
        }
    }
    all
}

#[derive(Clone, Copy)]
struct Parabola {
    at: i64,
    height: i64,
}

impl Parabola {
    fn value(self, x: i64) -> i64 {
        (x - self.at).pow(2) + self.height
    }
}

/// The parabolas that are the lowest somewhere, from left to right.
#[derive(Default)]
struct Envelope {
    lowest: Vec<Parabola>,
    current: usize,
}

impl Envelope {
    fn clear(&mut self) {
        self.lowest.clear();
        self.current = 0;
    }

    /// It must stand to the right of all the others.
    fn add(&mut self, new: Parabola) {
        // The last is hidden if the new one meets it no further right than the one before does.
        while let [.., before, last] = self.lowest[..]
            && (new.value(0) - last.value(0)) * (last.at - before.at)
                <= (last.value(0) - before.value(0)) * (new.at - last.at)
        {
            self.lowest.pop();
        }
        self.lowest.push(new);
    }

    /// `x` must not fall from one call to the next.
    fn least_at(&mut self, x: i64) -> i64 {
        while self
            .lowest
            .get(self.current + 1)
            .is_some_and(|next| next.value(x) <= self.lowest[self.current].value(x))
        {
            self.current += 1;
        }
        self.lowest[self.current].value(x)
    }
}
