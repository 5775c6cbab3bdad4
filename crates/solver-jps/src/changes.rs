use grid_core::search::Cell;
use grid_core::{Identity, Map, Rect, bytes_of};

/// The side of a block in cells.
const BLOCK: usize = 16;

/// When each block of the jump table last changed, so that searchers know which of their links
/// still hold.
pub(crate) struct Changes {
    /// No other table has the same.
    pub(crate) identity: Identity,
    /// The number of edits so far.
    pub(crate) now: u32,
    stamps: Vec<u32>,
    columns: usize,
}

impl Changes {
    pub(crate) fn new(map: &Map) -> Self {
        let (columns, rows) = (
            map.grid().width().div_ceil(BLOCK),
            map.grid().height().div_ceil(BLOCK),
        );
        Self {
            identity: Identity::default(),
            now: 0,
            stamps: vec![0; columns * rows],
            columns,
        }
    }

    pub(crate) fn begin_edit(&mut self, map: &Map) {
        if self.now == u32::MAX {
            *self = Self::new(map);
        }
        self.now += 1;
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn between(a: Cell, b: Cell) -> Rect {
        Rect::around([a.point(), b.point()])
    }

    fn blocks(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (columns, span) = (self.columns, |cells: std::ops::Range<usize>| {
            cells.start / BLOCK..cells.end.div_ceil(BLOCK)
        });
        span(rect.rows())
            .flat_map(move |row| span(rect.columns()).map(move |column| row * columns + column))
    }

    pub(crate) fn mark(&mut self, rect: Rect) {
        self.blocks(rect)
            .for_each(|block| self.stamps[block] = self.now);
    }

    pub(crate) fn is_unchanged(&self, rect: Rect, since: u32) -> bool {
        self.blocks(rect).all(|block| self.stamps[block] <= since)
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.stamps)
    }
}
