//! The positions that might be in sight. It only has to leave none out: each is then tested exactly.

use grid_core::{Grid, Point};

use super::lines::is_wall;

/// A slope, as a numerator and a positive denominator.
type Slope = (i64, i64);

fn is_below(one: Slope, other: Slope) -> bool {
    one.0 * other.1 < other.0 * one.1
}

/// Calls `see` with each whole position that no wall's middle hides from `from`, with some twice.
///
/// It looks into each quarter of the plane a row at a time, in coordinates that count half cells.
pub(super) fn each_lit(grid: &Grid, is_point: bool, from: Point, mut see: impl FnMut(Point)) {
    // A wall keeps a point out of its cell, and a square out of a square of twice the side.
    let (shift, half_side) = if is_point { (1, 1) } else { (0, 2) };
    for (is_turned, sign) in [(false, 1), (false, -1), (true, 1), (true, -1)] {
        let turned = |one: i64, other: i64| {
            if is_turned {
                (other, one)
            } else {
                (one, other)
            }
        };
        let (own_column, own_row) = turned(from.0 as i64, from.1 as i64);
        let mut lit: Vec<(Slope, Slope)> = vec![((-1, 1), (1, 1))];
        for distance in 1.. {
            let (depth, row) = (2 * distance - shift, own_row + sign * distance);
            let wall_row = if is_point && sign > 0 { row - 1 } else { row };
            let is_wall_at = |offset: i64| {
                let (x, y) = turned(own_column + offset, wall_row);
                is_wall(grid, x, y)
            };
            let columns = |(low, high): (Slope, Slope)| {
                (low.0 * distance).div_euclid(low.1)..=(high.0 * distance).div_euclid(high.1)
            };
            for (mut low, high) in std::mem::take(&mut lit) {
                let near = columns((low, high));
                for offset in
                    (near.start() - 2..=near.end() + 2).filter(|&offset| is_wall_at(offset))
                {
                    let [before, after] =
                        [-half_side, half_side].map(|side| (2 * offset + shift + side, depth));
                    if !is_wall_at(offset - 1) && !is_below(before, low) && !is_below(high, low) {
                        lit.push((low, if is_below(before, high) { before } else { high }));
                    }
                    if is_below(low, after) {
                        low = after;
                    }
                }
                if !is_below(high, low) {
                    lit.push((low, high));
                }
            }
            if lit.is_empty() {
                break;
            }
            for offset in lit.iter().copied().flat_map(columns) {
                let (x, y) = turned(own_column + offset, row);
                see((x as usize, y as usize));
            }
        }
    }
}
