use crate::prelude::*;
use crate::walking::direction::Direction;
use crate::{Grid, Rect};

/// Recomputes the neighbour masks (see [`crate::walking::moves`]) of the cells in `rect`.
pub(crate) fn refresh(masks: &mut [u8], grid: &Grid, rect: Rect) {
    // Three rows of one byte a cell, starting one column to the left, make the inner loop
    // vectorise.
    let span = (rect.width + 1).next_multiple_of(8) + 1;
    // A small edit should not allocate.
    let (mut small, mut large) = ([0u8; 3 * 65], Vec::new());
    let buffer = small.get_mut(..3 * span).unwrap_or_else(|| {
        large.resize(3 * span, 0);
        &mut large
    });
    let (mut above, rest) = buffer.split_at_mut(span);
    let (mut row, mut below) = rest.split_at_mut(span);
    unpack(above, grid, rect, rect.y.wrapping_sub(1));
    unpack(row, grid, rect, rect.y);
    for y in rect.rows() {
        unpack(below, grid, rect, y + 1);
        let out = &mut masks[grid.index((rect.x, y))..][..rect.width];
        let squares = above.windows(3).zip(row.windows(3)).zip(below.windows(3));
        for (mask, ((above, row), below)) in out.iter_mut().zip(squares) {
            *mask = Direction::ALL.into_iter().fold(0, |mask, direction| {
                let (x, y) = direction.step_from((1, 1));
                mask | [above, row, below][y][x] & direction.bit()
            });
        }
        (above, row, below) = (row, below, above);
    }
}

/// Writes all ones for each floor cell of row `y`, from one column left of `rect` to one column
/// right of it.
fn unpack(out: &mut [u8], grid: &Grid, rect: Rect, y: usize) {
    out[0] = u8::MAX * u8::from(!grid.is_wall((rect.x.wrapping_sub(1), y)));
    for (word, chunk) in out[1..].chunks_mut(64).enumerate() {
        let bits = grid.floor_bits((rect.x + word * 64, y));
        for (byte, cells) in bits
            .to_le_bytes()
            .into_iter()
            .zip(chunk.chunks_exact_mut(8))
        {
            let one_bit_a_byte = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            let ones = ((one_bit_a_byte + 0x7F7F_7F7F_7F7F_7F7F) >> 7) & 0x0101_0101_0101_0101;
            cells.copy_from_slice(&(ones * 0xFF).to_le_bytes());
        }
    }
}
