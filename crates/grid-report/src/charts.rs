//! Three kinds of chart, all on logarithmic axes and with a legend on top.

use std::ops::Range;

use grid_bench::analysis::geometric_mean;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Error, failed};

pub(crate) const WIDTH: u32 = 880;
const INK: RGBColor = RGBColor(0x33, 0x3A, 0x45);
const RULE: RGBColor = RGBColor(0xE3, 0xE6, 0xEB);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

/// One solver's points.
pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) colour: RGBColor,
    pub(crate) points: Vec<(f64, f64)>,
}

fn font() -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK)
}

/// A name that fits a margin, and that XML can hold.
pub(crate) fn label(name: &str) -> String {
    let letters: Vec<char> = name
        .chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect();
    if letters.len() > 24 {
        ['…'].iter().chain(&letters[letters.len() - 23..]).collect()
    } else {
        letters.iter().collect()
    }
}

#[allow(
    clippy::trivially_copy_pass_by_ref,
    reason = "plotters passes a reference"
)]
fn tick(value: &f64) -> String {
    let (scaled, suffix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(unit, _)| *value >= unit * 0.999)
        .unwrap_or((1.0, ""));
    format!(
        "{}{suffix}",
        format!("{:.4}", value / scaled)
            .trim_end_matches('0')
            .trim_end_matches('.')
    )
}

/// Whole powers of ten around the values.
fn decades(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.fold((f64::MAX, f64::MIN_POSITIVE), |(low, high), value| {
        (low.min(value), high.max(value))
    });
    10f64.powf((low.min(high) / 1.1).log10().floor())..10f64.powf((high * 1.1).log10().ceil())
}

fn powers(range: &Range<f64>) -> Vec<f64> {
    (range.start.log10().round() as i32..=range.end.log10().round() as i32)
        .map(|power| 10f64.powi(power))
        .collect()
}

fn canvas(
    height: u32,
    series: &[Series],
    draw: impl FnOnce(&Area) -> Drawn,
) -> Result<String, Error> {
    let (mut places, mut at) = (Vec::new(), (24, 20));
    for one in series {
        let width = 44 + 8 * label(&one.name).chars().count() as i32;
        at = if at.0 + width > WIDTH as i32 {
            (24, at.1 + 22)
        } else {
            at
        };
        places.push(at);
        at.0 += width;
    }
    let mut svg = String::new();
    let paint = |root: Area| -> Drawn {
        root.fill(&WHITE)?;
        for (one, (x, y)) in series.iter().zip(places) {
            root.draw(&Circle::new((x, y), 6, one.colour.filled()))?;
            root.draw(&Text::new(
                label(&one.name),
                (x + 11, y),
                font().pos(Pos::new(HPos::Left, VPos::Center)),
            ))?;
        }
        draw(&root.margin(at.1 + 18, 8, 8, 28))?;
        Ok(root.present()?)
    };
    paint(SVGBackend::with_string(&mut svg, (WIDTH, height + at.1 as u32)).into_drawing_area())
        .map_err(failed)?;
    Ok(svg)
}

/// Named rows with dots on them. A point is its value and its row's index, which may be a little
/// off to spread dots.
pub(crate) fn rows(names: &[String], series: &[Series], axis: &str) -> Result<String, Error> {
    let is_crowded = series.iter().any(|one| one.points.len() > 4 * names.len());
    canvas(
        names.len() as u32 * if is_crowded { 48 } else { 28 } + 80,
        series,
        |area| {
            let values = decades(
                series
                    .iter()
                    .flat_map(|one| &one.points)
                    .map(|point| point.0),
            );
            let (ticks, last) = (powers(&values), names.len() as f64 - 1.0);
            let mut chart = ChartBuilder::on(area)
                .x_label_area_size(48)
                .y_label_area_size(190)
                .build_cartesian_2d(values.clone().log_scale(), -0.6..last + 0.6)?;
            chart
                .configure_mesh()
                .disable_y_mesh()
                .y_labels(0)
                .x_labels(ticks.len())
                .x_label_formatter(&tick)
                .x_desc(axis)
                .label_style(font())
                .axis_style(RULE)
                .bold_line_style(RULE)
                .light_line_style(TRANSPARENT)
                .draw()?;
            for (row, name) in names.iter().enumerate() {
                let y = last - row as f64;
                chart.draw_series(LineSeries::new([(values.start, y), (values.end, y)], RULE))?;
                let text = Text::new(
                    label(name),
                    (-10, 0),
                    font().pos(Pos::new(HPos::Right, VPos::Center)),
                );
                let ((left, top), (x, y)) = (
                    area.get_base_pixel(),
                    chart.backend_coord(&(values.start, y)),
                );
                area.draw(&(EmptyElement::at((x - left, y - top)) + text))?;
            }
            for one in series {
                let (size, opacity) = if is_crowded { (3, 0.4) } else { (6, 0.85) };
                chart.draw_series(one.points.iter().map(|&(value, row)| {
                    Circle::new((value, last - row), size, one.colour.mix(opacity).filled())
                }))?;
            }
            Ok(())
        },
    )
}

/// How [`plane`] draws a series.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marks {
    Line,
    /// Faint dots, and a large one at their geometric mean.
    Cloud,
}

/// Two quantities against each other. `x_label` names the ticks of the first, if they are not plain
/// numbers.
pub(crate) fn plane(
    series: &[Series],
    marks: Marks,
    (x_axis, y_axis): (&str, &str),
    x_label: Option<&dyn Fn(&f64) -> String>,
) -> Result<String, Error> {
    canvas(420, series, |area| {
        let points = || series.iter().flat_map(|one| &one.points);
        let (xs, ys) = (
            decades(points().map(|point| point.0)),
            decades(points().map(|point| point.1)),
        );
        let (x_ticks, y_ticks) = (powers(&xs).len(), powers(&ys).len());
        let mut chart = ChartBuilder::on(area)
            .x_label_area_size(48)
            .y_label_area_size(68)
            .build_cartesian_2d(xs.log_scale(), ys.log_scale())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(x_ticks)
            .y_labels(y_ticks)
            .x_label_formatter(x_label.unwrap_or(&tick))
            .y_label_formatter(&tick)
            .x_desc(x_axis)
            .y_desc(y_axis);
        mesh.label_style(font())
            .axis_style(RULE)
            .bold_line_style(RULE)
            .light_line_style(TRANSPARENT)
            .draw()?;
        for one in series {
            let opacity = if marks == Marks::Line { 1.0 } else { 0.35 };
            chart.draw_series(
                one.points
                    .iter()
                    .map(|&point| Circle::new(point, 3, one.colour.mix(opacity).filled())),
            )?;
        }
        for one in series {
            if marks == Marks::Line {
                chart.draw_series(LineSeries::new(
                    one.points.iter().copied(),
                    one.colour.stroke_width(2),
                ))?;
            } else if let Some(centre) = geometric_mean(one.points.iter().map(|point| point.0))
                .zip(geometric_mean(one.points.iter().map(|point| point.1)))
            {
                chart.draw_series([
                    Circle::new(centre, 10, WHITE.filled()),
                    Circle::new(centre, 8, one.colour.filled()),
                ])?;
            }
        }
        Ok(())
    })
}
