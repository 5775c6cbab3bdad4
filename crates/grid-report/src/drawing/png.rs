use image::RgbImage;

use super::{Drawing, INK, Rgb, Stroke, blend};

/// The glyphs of `0123456789e` in five rows of three bits. A font file would be the only need for a
/// system package.
const GLYPHS: [u16; 11] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o74647,
];

fn dot(image: &mut RgbImage, (x, y): (f64, f64), radius: f64, colour: Rgb) {
    let span = |centre: f64, limit: u32| {
        (centre - radius) as u32..((centre + radius) as u32 + 1).min(limit)
    };
    for row in span(y, image.height()) {
        for column in span(x, image.width()) {
            if (f64::from(column) + 0.5 - x).hypot(f64::from(row) + 0.5 - y) <= radius.max(0.71) {
                image.put_pixel(column, row, image::Rgb(colour));
            }
        }
    }
}

pub(super) fn line(
    image: &mut RgbImage,
    from: (f64, f64),
    to: (f64, f64),
    radius: f64,
    colour: Rgb,
) {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()) as u32 + 1;
    for share in (0..=steps).map(|step| f64::from(step) / f64::from(steps)) {
        dot(
            image,
            (
                from.0 + (to.0 - from.0) * share,
                from.1 + (to.1 - from.1) * share,
            ),
            radius,
            colour,
        );
    }
}

/// Writes a number, of which the share `anchor` lies left of `x`.
fn write(image: &mut RgbImage, text: &str, (x, y): (f64, f64), anchor: f64, size: u32) {
    let advance = |letter: char| {
        if letter == '.' {
            size + 1
        } else {
            3 * size + 1
        }
    };
    let mut left = (x - anchor * f64::from(text.chars().map(advance).sum::<u32>())) as u32;
    for letter in text.chars() {
        let glyph = "0123456789e"
            .find(letter)
            .map_or(0o4, |index| GLYPHS[index]);
        for (column, row) in
            (0..3 * size).flat_map(|column| (0..5 * size).map(move |row| (column, row)))
        {
            let is_ink = glyph >> (14 - 3 * (row / size) - column / size) & 1 != 0;
            if let Some(pixel) = image
                .get_pixel_mut_checked(left + column, y as u32 + row)
                .filter(|_| is_ink)
            {
                pixel.0 = INK;
            }
        }
        left += advance(letter);
    }
}

pub(super) fn render(drawing: &Drawing) -> RgbImage {
    let mut image = drawing.zoomed_ground();
    if drawing.has_room_for_labels() {
        let (tiling, zoom) = (drawing.tiling(), drawing.zoom() as f64);
        let cell_at = |x: f64, y: f64| tiling.cell_at((x / zoom, y / zoom));
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let (x, y) = (f64::from(x) + 0.5, f64::from(y) + 0.5);
            if cell_at(x, y) != cell_at(x + 1.0, y) || cell_at(x, y) != cell_at(x, y + 1.0) {
                pixel.0 = blend(pixel.0, INK, 0.15);
            }
        }
    }
    for Stroke {
        points,
        radius,
        colour,
    } in drawing.strokes()
    {
        dot(&mut image, points[0], radius, colour);
        points
            .windows(2)
            .for_each(|run| line(&mut image, run[0], run[1], radius, colour));
    }
    for (&cell, [g, h, f]) in &drawing.labels {
        let (x, y) = drawing.centre(cell);
        write(&mut image, f, (x, y - 27.0), 0.5, 3);
        write(&mut image, g, (x - 29.0, y + 18.0), 0.0, 2);
        write(&mut image, h, (x + 31.0, y + 18.0), 1.0, 2);
    }
    image
}
