//! Two kinds of chart, as SVG: named rows with marks on them, and two quantities against each
//! other.

mod axis;
mod canvas;

use std::ops::Range;

use grid_bench::analysis::geometric_mean;

pub(crate) use self::axis::Axis;
use self::canvas::LINE_HEIGHT;
pub(crate) use self::canvas::{Canvas, NARROW, Style, WIDE, wrap};
use crate::drawing::hex;
use crate::summary::grouped;

/// Within a row, each solver has a lane of its own, so that equal values do not hide each other.
const LANE: f64 = 6.5;
const PLANE_HEIGHT: f64 = 340.0;

pub(crate) struct Dot {
    pub(crate) x: f64,
    /// On a chart of rows it is the row's index, which may be a little off to spread the marks.
    pub(crate) y: f64,
    /// What it is, in words, for when it is pointed at.
    pub(crate) about: String,
}

/// One solver's marks.
pub(crate) struct Series {
    pub(crate) style: Style,
    pub(crate) dots: Vec<Dot>,
}

/// How a plane shows a series.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marks {
    Line,
    /// Small marks, and a large one at their geometric mean.
    Cloud,
}

pub(crate) enum Frame {
    /// The rows' names. If each series has a row to itself, it needs no lane.
    Rows {
        names: Vec<String>,
        has_lanes: bool,
    },
    Plane(Axis, Marks),
}

pub(crate) struct Chart {
    pub(crate) series: Vec<Series>,
    pub(crate) across: Axis,
    pub(crate) frame: Frame,
}

impl Chart {
    pub(crate) fn draw(&self, width: f64) -> Canvas {
        let mut canvas = Canvas::new(width, self.series.iter().map(|one| &one.style));
        match &self.frame {
            Frame::Rows { names, has_lanes } => self.draw_rows(&mut canvas, names, *has_lanes),
            Frame::Plane(up, marks) => self.draw_plane(&mut canvas, up, *marks),
        }
        canvas
    }

    /// Draws the rules of the horizontal axis over `rows`, and its labels and title below them.
    fn draw_across(&self, canvas: &mut Canvas, columns: &Range<f64>, rows: Range<f64>) {
        for (x, label) in self.across.ticks(columns, 36.0) {
            canvas.rule((x, rows.start), (x, rows.end));
            if let Some(label) = label {
                canvas.text((x, rows.end + 12.0), "middle", label);
            }
        }
        let title = wrap(&self.across.title, canvas.width - 10.0);
        canvas.lines((canvas.width / 2.0, rows.end + 32.0), "middle", &title);
        canvas.bottom = rows.end + 26.0 + LINE_HEIGHT * title.len() as f64;
    }

    fn draw_rows(&self, canvas: &mut Canvas, names: &[String], has_lanes: bool) {
        let columns = (canvas.width * 0.2).max(100.0)..canvas.width - 18.0;
        let lanes = if has_lanes {
            LANE * self.series.len() as f64
        } else {
            44.0
        };
        let (top, mut middles) = (canvas.bottom, Vec::new());
        let mut bottom = top;
        canvas.rule((0.0, top), (columns.end, top));
        for name in names {
            let lines = wrap(name, columns.start - 6.0);
            let text_height = LINE_HEIGHT * lines.len() as f64;
            let height = lanes.max(text_height) + 8.0;
            middles.push(bottom + height / 2.0);
            canvas.lines(
                (
                    columns.start - 6.0,
                    bottom + f64::midpoint(height - text_height, LINE_HEIGHT),
                ),
                "end",
                &lines,
            );
            bottom += height;
            canvas.rule((0.0, bottom), (columns.end, bottom));
        }
        self.draw_across(canvas, &columns, top..bottom);
        for (one, lane) in self.series.iter().zip(0..) {
            for dot in &one.dots {
                let offset = if has_lanes {
                    LANE * (f64::from(lane) + 0.5) - lanes / 2.0
                } else {
                    (dot.y - dot.y.round()) * lanes
                };
                let place = (
                    self.across.place(dot.x, &columns),
                    middles[dot.y.round() as usize] + offset,
                );
                canvas.mark(
                    &one.style,
                    place,
                    if has_lanes { 4.0 } else { 2.8 },
                    &dot.about,
                );
            }
        }
    }

    fn draw_plane(&self, canvas: &mut Canvas, up: &Axis, marks: Marks) {
        canvas.text((4.0, canvas.bottom + 4.0), "start", &up.title);
        let top = canvas.bottom + 26.0;
        let (columns, rows) = (46.0..canvas.width - 18.0, top + PLANE_HEIGHT..top);
        for (y, label) in up.ticks(&rows, LINE_HEIGHT) {
            canvas.rule((columns.start, y), (columns.end, y));
            if let Some(label) = label {
                canvas.text((columns.start - 6.0, y), "end", label);
            }
        }
        self.draw_across(canvas, &columns, top..top + PLANE_HEIGHT);
        let place = |x, y| (self.across.place(x, &columns), up.place(y, &rows));
        for one in &self.series {
            if marks == Marks::Line {
                let points = one.dots.iter().map(|dot| place(dot.x, dot.y));
                let points: Vec<String> = points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
                let pen = format!(
                    r#"fill="none" stroke="{}" stroke-width="2""#,
                    hex(one.style.colour)
                );
                canvas.add(&format!(
                    r#"<polyline points="{}" {pen}/>"#,
                    points.join(" ")
                ));
            }
            for dot in &one.dots {
                canvas.mark(&one.style, place(dot.x, dot.y), 3.8, &dot.about);
            }
        }
        for one in self.series.iter().filter(|_| marks == Marks::Cloud) {
            let mean = |value: fn(&Dot) -> f64| geometric_mean(one.dots.iter().map(value));
            if let Some((x, y)) = mean(|dot| dot.x).zip(mean(|dot| dot.y)) {
                let about = format!(
                    "{}, over all maps: {} and {}",
                    one.style.name,
                    grouped(x),
                    grouped(y)
                );
                canvas.mark(&one.style, place(x, y), 9.0, &about);
            }
        }
    }
}
