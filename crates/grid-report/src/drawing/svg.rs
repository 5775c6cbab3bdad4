use super::{Drawing, INK, Stroke, data_url, hex};
use crate::Error;

/// An element that shows the image at `url` with sharp pixels.
pub(crate) fn svg_image(url: &str, [x, y, width, height]: [f64; 4]) -> String {
    let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    let sharp = r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
    format!(r#"<image {place} {sharp} href="{url}"/>"#)
}

pub(super) fn render(drawing: &Drawing) -> Result<String, Error> {
    let (tiling, zoom) = (drawing.tiling(), drawing.zoom() as f64);
    // A viewer can enlarge squares itself.
    let ground = if tiling.hexagons.is_some() {
        drawing.zoomed_ground()
    } else {
        drawing.ground()
    };
    let (width, height) = (
        (tiling.size().0 * zoom).ceil(),
        (tiling.size().1 * zoom).ceil(),
    );
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let font = format!(r#"font-family="sans-serif" fill="{}""#, hex(INK));
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>"#),
        svg_image(&data_url(&ground)?, [0.0, 0.0, width, height]),
    ];
    if drawing.has_room_for_labels() {
        let outline = |cell| {
            let corners = tiling
                .outline(cell)
                .into_iter()
                .map(|(x, y)| format!("{:.1},{:.1}", x * zoom, y * zoom));
            format!("M{}z", corners.collect::<Vec<_>>().join(" "))
        };
        let lines: String = drawing.grid.bounds().cells().map(outline).collect();
        parts.push(format!(
            r#"<path d="{lines}" fill="none" stroke="{}" stroke-opacity="0.15"/>"#,
            hex(INK)
        ));
    }
    for Stroke {
        points,
        radius,
        colour,
    } in drawing.strokes()
    {
        let points: Vec<String> = points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        let (points, colour, width) = (points.join(" "), hex(colour), 2.0 * radius);
        let pen = format!(r#"stroke="{colour}" stroke-width="{width:.1}""#);
        let round = r#"stroke-linecap="round" stroke-linejoin="round""#;
        parts.push(format!(
            r#"<path d="M{points}h0" fill="none" {pen} {round}/>"#
        ));
    }
    for (&cell, [g, h, f]) in &drawing.labels {
        let (x, y) = drawing.centre(cell);
        let text = |(x, y): (f64, f64), style: &str, name: char, score: &str| {
            format!(r#"<text x="{x}" y="{y}" {style}><title>{name}</title>{score}</text>"#)
        };
        parts.extend([
            text(
                (x, y - 14.0),
                r#"font-size="15" font-weight="bold" text-anchor="middle""#,
                'F',
                f,
            ),
            text((x - 29.0, y + 27.0), r#"font-size="11""#, 'G', g),
            text(
                (x + 29.0, y + 27.0),
                r#"font-size="11" text-anchor="end""#,
                'H',
                h,
            ),
        ]);
    }
    parts.push("</svg>\n".to_owned());
    Ok(parts.join("\n"))
}
