use std::ops::Range;

use grid_core::prelude::*;
use grid_core::{Grid, Point, Rect};

/// The cells near some sources, numbered row by row. Nothing is kept for the ground between distant
/// sources.
#[derive(Clone, Debug)]
pub(super) struct Window {
    top: usize,
    /// Each row's first span, and the end of the last row's.
    rows: Vec<usize>,
    spans: Vec<Span>,
}

/// A stretch of one row.
#[derive(Clone, Debug)]
struct Span {
    y: usize,
    columns: Range<usize>,
    /// The number of its first cell.
    first: usize,
}

impl Window {
    /// At least the cells within `radius` steps of a source.
    pub(super) fn around(sources: &[Point], radius: usize, grid: &Grid) -> Self {
        let all = Rect::around(sources.iter().copied()).grown(radius, grid);
        let mut rects: Vec<Rect> = sources
            .iter()
            .map(|&cell| Rect::new(cell, 1, 1).grown(radius, grid))
            .collect();
        let area = |rect: &Rect| rect.area() as u64;
        if rects.iter().map(area).sum::<u64>() >= area(&all) {
            rects = vec![all];
        }

        let mut spans: Vec<Span> = rects
            .iter()
            .flat_map(|rect| {
                rect.rows().map(|y| Span {
                    y,
                    columns: rect.columns(),
                    first: 0,
                })
            })
            .collect();
        spans.sort_unstable_by_key(|span| (span.y, span.columns.start));
        spans.dedup_by(|next, kept| {
            let overlaps = next.y == kept.y && next.columns.start <= kept.columns.end;
            if overlaps {
                kept.columns.end = kept.columns.end.max(next.columns.end);
            }
            overlaps
        });
        let (mut rows, mut cells) = (Vec::with_capacity(all.height + 1), 0);
        for (index, span) in spans.iter_mut().enumerate() {
            rows.resize(span.y - all.y + 1, index);
            span.first = cells;
            cells += span.columns.len();
        }
        rows.push(spans.len());
        Self {
            top: all.y,
            rows,
            spans,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.spans
            .last()
            .map_or(0, |span| span.first + span.columns.len())
    }

    /// The number of a cell, if it is in the window.
    #[inline]
    pub(super) fn index(&self, (x, y): Point) -> Option<usize> {
        let &[first, end] = self.rows.get(y.checked_sub(self.top)?..)?.first_chunk()?;
        let spans = &self.spans[first..end];
        let span = spans.get(spans.partition_point(|span| span.columns.end <= x))?;
        Some(span.first + x.checked_sub(span.columns.start)?)
    }

    /// Its cells, in order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Point> {
        self.spans()
            .flat_map(|(y, columns)| columns.map(move |x| (x, y)))
    }

    /// Each stretch's row and columns, in order.
    pub(super) fn spans(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.spans.iter().map(|span| (span.y, span.columns.clone()))
    }
}
