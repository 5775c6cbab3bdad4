use crate::walking::moves::Direction;

/// A cell's 3x3 block in a row-by-row array, which is read with no further bounds checks.
///
/// At the left and right edges of a map it wraps into other rows, where no legal step leads.
pub(super) struct Around<'a, T>([&'a [T; 3]; 3]);

impl<'a, T: Copy> Around<'a, T> {
    /// `None` if a neighbour of `index` would lie past an end of `items`.
    #[inline(always)]
    pub(super) fn new(items: &'a [T], index: usize, width: usize) -> Option<Self> {
        // Narrowing tells the compiler that the sums cannot overflow, so one check serves all three
        // rows.
        let width = usize::from(width as u16);
        let block = items
            .get(index.checked_sub(width + 1)?..)?
            .get(..2 * width + 3)?;
        Some(Self([
            block.first_chunk()?,
            block[width..].first_chunk()?,
            block.last_chunk()?,
        ]))
    }

    #[inline(always)]
    pub(super) fn get(&self, step: Direction) -> T {
        let (dx, dy) = step.delta();
        self.0[(dy + 1) as usize][(dx + 1) as usize]
    }
}
