//! The cells that a shape takes.
//!
//! It takes each cell that it enters by more than a margin of one pixel. Where it is so thin that
//! it passes between the centres of two cells and takes neither, it takes the one that it lies in.
//! So a little overlap is forgiven, and no step leads across a shape. A drawing library covers pixels
//! by their centres or their area, which gives neither.

use std::collections::BTreeSet;
use std::ops::Range;

use super::document::Spot;
use super::outline::Outline;
use crate::error::{Parsed, refuse};

/// What one map's shapes may cost in all, in rows of an edge. That takes a second or two.
const MOST_WORK: u64 = 20_000_000;
/// This many cells are filled in the time of one row of an edge.
const CELLS_PER_WORK: u64 = 16;
/// Keeps a shape that ends exactly on the margin out of the cell.
const SLACK: f64 = 1e-9;

/// A stretch of one row.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Span {
    pub(super) y: i64,
    pub(super) columns: Range<i64>,
}

/// The cells that are wanted.
#[derive(Clone)]
pub(super) struct Window {
    pub(super) columns: Range<i64>,
    pub(super) rows: Range<i64>,
}

pub(super) struct Rasteriser {
    /// In columns and in rows.
    margin: Spot,
    work: u64,
}

/// The whole numbers from `low` to `high` that lie within `limits`.
fn between(low: f64, high: f64, limits: &Range<i64>) -> Range<i64> {
    (low.ceil() as i64).max(limits.start)..(high.floor() as i64).saturating_add(1).min(limits.end)
}

/// The `x` of an edge at a `y` that it reaches.
fn x_at([(x, y), (end_x, end_y)]: [Spot; 2], at: f64) -> f64 {
    x + (end_x - x) * ((at - y) / (end_y - y)).clamp(0.0, 1.0)
}

/// Where an edge crosses the lines through the centres of `rows`: each row, and the `x` there.
fn crossings(edge: [Spot; 2], rows: &Range<i64>) -> impl Iterator<Item = (i64, f64)> + use<> {
    let (top, bottom) = (edge[0].1.min(edge[1].1), edge[0].1.max(edge[1].1));
    let rows = between(top - 0.5, bottom - 0.5, rows).filter(move |&row| row as f64 + 0.5 < bottom);
    rows.map(move |row| (row, x_at(edge, row as f64 + 0.5)))
}

impl Rasteriser {
    pub(super) fn new(margin: Spot) -> Self {
        Self {
            margin: (margin.0 + SLACK, margin.1 + SLACK),
            work: 0,
        }
    }

    pub(super) fn charge(&mut self, work: u64) -> Parsed<()> {
        self.work += work;
        if self.work > MOST_WORK {
            refuse(
                "the shapes are past the limit of what can be drawn: there are too many large ones",
            )
        } else {
            Ok(())
        }
    }

    /// `outline` is in columns and rows.
    pub(super) fn spans(&mut self, outline: &Outline, window: &Window) -> Parsed<Vec<Span>> {
        let points = &outline.points;
        if !points
            .iter()
            .all(|point| point.0.abs() < 1e12 && point.1.abs() < 1e12)
        {
            return refuse("a position or size is not a finite number of ordinary size");
        }
        let closing = points
            .last()
            .zip(points.first())
            .filter(|_| outline.is_closed);
        let mut edges: Vec<[Spot; 2]> = points.windows(2).map(|ends| [ends[0], ends[1]]).collect();
        edges.extend(closing.map(|(&last, &first)| [last, first]));

        let (mut spans, mut across, mut down) = (Vec::new(), Vec::new(), Vec::new());
        for &edge in &edges {
            let before = spans.len() + across.len() + down.len();
            spans.extend(self.entered_by(edge, window));
            across.extend(crossings(edge, &window.rows));
            down.extend(crossings(edge.map(|(x, y)| (y, x)), &window.columns));
            self.charge((1 + spans.len() + across.len() + down.len() - before) as u64)?;
        }
        for list in [&mut across, &mut down] {
            list.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        }
        if outline.is_closed {
            // A closed outline crosses each row an even number of times.
            let inside = across.chunks_exact(2).map(|pair| Span {
                y: pair[0].0,
                columns: between(pair[0].1 - 0.5, pair[1].1 - 0.5, &window.columns),
            });
            spans.extend(inside);
        }
        let mut spans = merged(spans);
        self.charge(
            spans
                .iter()
                .map(|span| (span.columns.end - span.columns.start) as u64)
                .sum::<u64>()
                / CELLS_PER_WORK,
        )?;

        let between_columns = across
            .iter()
            .map(|&(row, x)| either_side(x).map(|column| (column, row)));
        let between_rows = down
            .iter()
            .map(|&(column, y)| either_side(y).map(|row| (column, row)));
        let is_wanted =
            |(x, y): (i64, i64)| window.columns.contains(&x) && window.rows.contains(&y);
        let mut thin = BTreeSet::new();
        for cells in between_columns.chain(between_rows) {
            if cells
                .into_iter()
                .all(|cell| is_wanted(cell) && !thin.contains(&cell) && !holds(&spans, cell))
            {
                thin.insert(cells[0]);
            }
        }
        if spans.is_empty() && thin.is_empty() {
            // A point or a speck is not lost either.
            let mean = |axis: fn(&Spot) -> f64| {
                (points.iter().map(axis).sum::<f64>() / points.len() as f64).floor() as i64
            };
            let is_small = points.iter().all(|point| {
                (point.0 - points[0].0).abs() <= 1.0 && (point.1 - points[0].1).abs() <= 1.0
            });
            thin.extend(
                Some((mean(|point| point.0), mean(|point| point.1)))
                    .filter(|&cell| is_small && !points.is_empty() && is_wanted(cell)),
            );
        }
        spans.extend(thin.into_iter().map(|(x, y)| Span {
            y,
            columns: x..x + 1,
        }));
        Ok(spans)
    }

    /// The cells that an edge enters by more than the margin.
    fn entered_by(&self, edge: [Spot; 2], window: &Window) -> impl Iterator<Item = Span> {
        let (top, bottom) = (edge[0].1.min(edge[1].1), edge[0].1.max(edge[1].1));
        let (margin_x, margin_y) = self.margin;
        between(top - 1.0 + margin_y, bottom - margin_y, &window.rows).map(move |y| {
            let [one, other] = if top < bottom {
                [y as f64 + margin_y, y as f64 + 1.0 - margin_y].map(|at| x_at(edge, at))
            } else {
                edge.map(|end| end.0)
            };
            Span {
                y,
                columns: between(
                    one.min(other) - 1.0 + margin_x,
                    one.max(other) - margin_x,
                    &window.columns,
                ),
            }
        })
    }
}

/// The cell that holds a coordinate, and then the one whose centre lies on its other side.
fn either_side(at: f64) -> [i64; 2] {
    let own = at.floor() as i64;
    [
        own,
        if at - at.floor() < 0.5 {
            own - 1
        } else {
            own + 1
        },
    ]
}

/// In order, with none empty and none overlapping.
fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|span| !span.columns.is_empty());
    spans.sort_unstable_by_key(|span| (span.y, span.columns.start));
    spans.dedup_by(|next, kept| {
        let joins = next.y == kept.y && next.columns.start <= kept.columns.end;
        if joins {
            kept.columns.end = kept.columns.end.max(next.columns.end);
        }
        joins
    });
    spans
}

fn holds(merged: &[Span], (x, y): (i64, i64)) -> bool {
    let after = merged.partition_point(|span| (span.y, span.columns.end) <= (y, x));
    merged
        .get(after)
        .is_some_and(|span| span.y == y && span.columns.contains(&x))
}
