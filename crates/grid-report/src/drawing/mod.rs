//! Drawings of maps, paths, searches and distance fields, as SVG, PNG or text.

mod png;
mod svg;
mod text;
mod tiling;

use std::collections::BTreeMap;
use std::io::Cursor;

use base64::Engine;
use grid_bench::Picture;
use grid_core::prelude::*;
use grid_core::{Grid, Map, Point};
use gridpath::{DistanceField, Path};
use image::RgbImage;

pub(crate) use self::svg::svg_image;
pub use self::text::as_text;
use self::tiling::Tiling;
use crate::{Error, failed};

pub(crate) type Rgb = [u8; 3];

const FLOOR: Rgb = [0xF7, 0xF5, 0xF0];
const WALL: Rgb = [0x39, 0x42, 0x4E];
const HEAVY: Rgb = [0xA0, 0x72, 0x3A];
const EXPLORED: Rgb = [0x56, 0xB4, 0xE9];
const PATH: Rgb = [0xD7, 0x26, 0x3D];
const START: Rgb = [0x00, 0x9E, 0x73];
const LINK: Rgb = [0x7B, 0x3F, 0xA0];
const PAPER: Rgb = [0xFF, 0xFF, 0xFF];
const INK: Rgb = [0x1B, 0x22, 0x2C];
/// A larger map is drawn with several cells to a pixel, which keeps the file small.
const MAX_PIXELS: usize = 1024;
/// With more links than this, their lines would hide the map. Their dots have a limit too.
const MOST_LINK_LINES: usize = 100;
const MOST_LINK_DOTS: usize = 20_000;
/// The longest side of a map whose cells are large enough for scores and arrows.
pub const MAX_LABELLED_SIDE: usize = 48;

fn blend(under: Rgb, over: Rgb, share: f64) -> Rgb {
    [0, 1, 2].map(|channel| {
        (f64::from(under[channel]) * (1.0 - share) + f64::from(over[channel]) * share) as u8
    })
}

pub(crate) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn encode(image: &RgbImage) -> Result<Vec<u8>, Error> {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_with_encoder(PngEncoder::new_with_quality(
            &mut bytes,
            CompressionType::Default,
            FilterType::NoFilter,
        ))
        .map_err(failed)?;
    Ok(bytes.into_inner())
}

fn data_url(image: &RgbImage) -> Result<String, Error> {
    Ok(format!(
        "data:image/png;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(encode(image)?)
    ))
}

/// A saved thumbnail as a data URL, perhaps under a search in a solver's colour.
pub(crate) fn thumbnail(map: &Picture, search: Option<(&Picture, Rgb)>) -> Result<String, Error> {
    let shades = map
        .pixels()
        .ok_or_else(|| failed("the picture of the map is damaged"))?;
    let (marks, tint) = search
        .and_then(|(search, tint)| Some((search.pixels()?, tint)))
        .unwrap_or_default();
    data_url(&RgbImage::from_fn(
        map.width as u32,
        map.height as u32,
        |x, y| {
            let index = y as usize * map.width + x as usize;
            let ground = blend(
                FLOOR,
                WALL,
                f64::from(shades[index]) / f64::from(Picture::WALL),
            );
            image::Rgb(match marks.get(index) {
                Some(&Picture::PATH) => PATH,
                Some(&Picture::EXPLORED) => blend(ground, tint, 0.7),
                _ => ground,
            })
        },
    ))
}

/// A colour over a floor cell, and its share.
type Tint<'a> = Box<dyn Fn(Point) -> Option<(Rgb, f64)> + 'a>;

/// A line through some points. One point is a dot.
struct Stroke {
    points: Vec<(f64, f64)>,
    radius: f64,
    colour: Rgb,
}

/// A map with things drawn on it.
#[must_use]
pub struct Drawing<'a> {
    grid: &'a Grid,
    tint: Tint<'a>,
    /// The stretches of the path between its links.
    path: Vec<Vec<(f64, f64)>>,
    markers: Vec<(Point, Rgb)>,
    /// For a cell: what goes at its lower left, its lower right and its top.
    labels: BTreeMap<Point, [String; 3]>,
    arrows: Vec<(Point, Point)>,
}

impl<'a> Drawing<'a> {
    /// The walls and weights alone.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            tint: Box::new(|_| None),
            path: Vec::new(),
            markers: Vec::new(),
            labels: BTreeMap::new(),
            arrows: Vec::new(),
        }
    }

    /// Whether its cells are large enough for scores and arrows.
    pub fn has_room_for_labels(&self) -> bool {
        self.grid.width().max(self.grid.height()) <= MAX_LABELLED_SIDE
    }

    /// Gives each region a colour.
    pub fn regions(self, map: &'a Map) -> Self {
        const COLOURS: [Rgb; 7] = [
            [0x56, 0xB4, 0xE9],
            [0xE6, 0x9F, 0],
            [0, 0x9E, 0x73],
            [0xCC, 0x79, 0xA7],
            [0xF0, 0xE4, 0x42],
            [0xD5, 0x5E, 0],
            [0x7B, 0x3F, 0xA0],
        ];
        let share = if map.regions().count() > 1 { 0.5 } else { 0.2 };
        Self {
            tint: Box::new(move |cell| {
                Some((
                    COLOURS[(map.regions().of(cell)? as usize + 5) % COLOURS.len()],
                    share,
                ))
            }),
            ..self
        }
    }

    /// Draws `path`, and marks the start and the goals.
    ///
    /// The path of a point runs along the edges of cells, and any other between their centres.
    pub fn path(self, path: &Path, is_of_a_point: bool, start: Point, goals: &[Point]) -> Self {
        let (tiling, reduction, shift) = (
            self.tiling(),
            self.reduction() as f64,
            if is_of_a_point { 0.0 } else { 0.5 },
        );
        let mut stretches = vec![Vec::new()];
        for (place, (x, y)) in path.positions().enumerate() {
            let last = stretches.len() - 1;
            if tiling.hexagons.is_some() {
                // A run that is straight in `x` and `y` zigzags on hexagons.
                let (mut run, has_begun) = (
                    grid_core::Path::new(),
                    usize::from(!stretches[last].is_empty()),
                );
                run.extend_turns(path.waypoints()[place - has_begun..=place].iter().copied());
                stretches[last].extend(run.cells().skip(has_begun).map(|cell| tiling.centre(cell)));
            } else {
                stretches[last].push(((x + shift) / reduction, (y + shift) / reduction));
            }
            stretches.extend(path.jumps().contains(&place).then(Vec::new));
        }
        stretches.retain(|stretch| !stretch.is_empty());
        Self {
            path: stretches,
            markers: goals
                .iter()
                .map(|&goal| (goal, PATH))
                .chain([(start, START)])
                .collect(),
            ..self
        }
    }

    /// Tints the expanded cells. Given what their scores count in, it also labels each with G, H
    /// and F.
    pub fn explored(mut self, expansions: &[(Point, f64, f64)], has_scores: bool) -> Self {
        let (grid, mut is_explored) = (self.grid, vec![false; self.grid.area()]);
        for &(cell, g, h) in expansions {
            is_explored[grid.index(cell)] = true;
            if has_scores {
                self.labels.insert(cell, [g, h, g + h].map(short));
            }
        }
        Self {
            tint: Box::new(move |cell| is_explored[grid.index(cell)].then_some((EXPLORED, 0.45))),
            ..self
        }
    }

    /// Shades cells from near to far in bands, and on a small map points each at its next step.
    pub fn field(mut self, field: &'a DistanceField, sources: &[Point]) -> Self {
        let farthest = field
            .cells()
            .map(|(_, cost)| cost.to_f64())
            .fold(f64::MIN_POSITIVE, f64::max);
        if self.has_room_for_labels() {
            self.arrows = field
                .cells()
                .filter_map(|(cell, _)| Some((cell, field.next_step(cell)?)))
                .collect();
        }
        let band = move |cell| {
            Some((
                blend(
                    [0xFF, 0xD8, 0x4D],
                    [0x3B, 0x6F, 0xC4],
                    (field.cost(cell)?.to_f64() / farthest * 16.0).floor() / 16.0,
                ),
                0.8,
            ))
        };
        Self {
            tint: Box::new(band),
            markers: sources.iter().map(|&source| (source, PATH)).collect(),
            ..self
        }
    }

    /// The cells that a pixel of [`ground`](Self::ground) is wide.
    fn reduction(&self) -> usize {
        self.grid
            .width()
            .max(self.grid.height())
            .div_ceil(MAX_PIXELS)
    }

    /// The pixels that one of [`ground`](Self::ground)'s is wide in the finished drawing.
    fn zoom(&self) -> usize {
        if self.labels.is_empty() {
            (MAX_PIXELS / self.grid.width().max(self.grid.height())).clamp(1, 40)
        } else {
            64
        }
    }

    /// The cells' colours. On a reduced map the path is part of them, since it may have millions of
    /// waypoints.
    fn ground(&self) -> RgbImage {
        let (grid, reduction) = (self.grid, self.reduction());
        let [lightest, heaviest] =
            [grid.lightest(), grid.heaviest()].map(|weight| weight.to_f64().ln());
        let floor_colour = |cell| {
            let ground = blend(
                FLOOR,
                HEAVY,
                0.7 * (grid.weight(cell).to_f64().ln() - lightest)
                    / (heaviest - lightest).max(1e-9),
            );
            (self.tint)(cell).map_or(ground, |(tint, share)| blend(ground, tint, share))
        };
        let size = [grid.width(), grid.height()].map(|side| side.div_ceil(reduction) as u32);
        let mut image = RgbImage::from_fn(size[0], size[1], |x, y| {
            let block = grid_core::Rect::new(
                (x as usize * reduction, y as usize * reduction),
                reduction,
                reduction,
            )
            .grown(0, grid);
            let floor = || block.cells().filter(|&cell| !grid.is_wall(cell));
            let shown = floor()
                .find(|&cell| (self.tint)(cell).is_some())
                .or_else(|| floor().next());
            // Four shades of mixture compress far better than all of them.
            let walls = ((1.0 - floor().count() as f64 / (block.width * block.height) as f64)
                * 3.0)
                .round()
                / 3.0;
            image::Rgb(shown.map_or(WALL, |cell| blend(floor_colour(cell), WALL, walls)))
        });
        if reduction > 1 {
            self.path
                .iter()
                .flat_map(|stretch| stretch.windows(2))
                .for_each(|run| png::line(&mut image, run[0], run[1], 1.2, PATH));
        }
        image
    }

    /// Where the pixels of [`ground`](Self::ground) lie. Hexagons that are too small to see are
    /// squares.
    fn tiling(&self) -> Tiling {
        let [width, height] =
            [self.grid.width(), self.grid.height()].map(|side| side.div_ceil(self.reduction()));
        Tiling {
            width,
            height,
            hexagons: self
                .grid
                .topology()
                .hexagons()
                .filter(|_| self.reduction() == 1),
        }
    }

    /// The ground at the size of the finished drawing.
    fn zoomed_ground(&self) -> RgbImage {
        let (ground, tiling, zoom) = (self.ground(), self.tiling(), self.zoom() as f64);
        let (width, height) = tiling.size();
        RgbImage::from_fn(
            (width * zoom).ceil() as u32,
            (height * zoom).ceil() as u32,
            |x, y| {
                let cell =
                    tiling.cell_at(((f64::from(x) + 0.5) / zoom, (f64::from(y) + 0.5) / zoom));
                cell.map_or(image::Rgb(PAPER), |(x, y)| {
                    *ground.get_pixel(x as u32, y as u32)
                })
            },
        )
    }

    /// Where a spot of the full-size tiling is in the finished drawing.
    fn placed(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let scale = self.zoom() as f64 / self.reduction() as f64;
        (x * scale, y * scale)
    }

    fn centre(&self, cell: Point) -> (f64, f64) {
        self.placed(self.tiling().centre(cell))
    }

    /// A barrier is a bar on the side of the cell that it keeps one in. A link is a line to a dot.
    fn barriers_and_links(&self) -> Vec<Stroke> {
        let (topology, zoom) = (self.grid.topology(), self.zoom() as f64);
        let bars = topology
            .barriers()
            .filter(|_| self.reduction() == 1)
            .map(|(from, to)| {
                let ((x, y), (to_x, to_y)) = (self.centre(from), self.centre(to));
                let inset = |spot| {
                    let (side_x, side_y) = self.placed(spot);
                    (side_x + (x - to_x) * 0.06, side_y + (y - to_y) * 0.06)
                };
                Stroke {
                    points: self.tiling().side(from, to).map(inset).to_vec(),
                    radius: zoom * 0.06,
                    colour: INK,
                }
            });
        let is_crowded = topology.links().len() > MOST_LINK_LINES;
        let links = topology
            .links()
            .iter()
            .take(MOST_LINK_DOTS)
            .flat_map(|link| {
                let (from, to) = (self.centre(link.from), self.centre(link.to));
                let line = (!is_crowded).then(|| Stroke {
                    points: vec![from, to],
                    radius: 0.5,
                    colour: LINK,
                });
                line.into_iter().chain([Stroke {
                    points: vec![to],
                    radius: (zoom * 0.18).max(2.0),
                    colour: LINK,
                }])
            });
        bars.chain(links).collect()
    }

    /// The lines and dots over the ground.
    fn strokes(&self) -> Vec<Stroke> {
        let zoom = self.zoom() as f64;
        let mut strokes = self.barriers_and_links();
        for &(from, to) in &self.arrows {
            let (from, to) = (self.centre(from), self.centre(to));
            // The next cell may be at the far end of a link.
            let share = 0.4 * zoom / (to.0 - from.0).abs().max((to.1 - from.1).abs());
            let tip = (
                from.0 + (to.0 - from.0) * share,
                from.1 + (to.1 - from.1) * share,
            );
            strokes.push(Stroke {
                points: vec![from],
                radius: zoom * 0.07,
                colour: INK,
            });
            strokes.push(Stroke {
                points: vec![from, tip],
                radius: zoom * 0.03,
                colour: INK,
            });
        }
        for stretch in self.path.iter().filter(|_| self.reduction() == 1) {
            let points = stretch.iter().map(|&spot| self.placed(spot)).collect();
            strokes.push(Stroke {
                points,
                radius: (zoom * 0.12).clamp(1.2, 2.5),
                colour: PATH,
            });
        }
        let radius = if self.labels.is_empty() {
            (zoom * 0.3).max(5.0)
        } else {
            7.0
        };
        strokes.extend(self.markers.iter().map(|&(cell, colour)| Stroke {
            points: vec![self.centre(cell)],
            radius,
            colour,
        }));
        strokes
    }

    /// Writes an SVG or a PNG, as the file's extension says.
    pub fn save(&self, file: &std::path::Path) -> Result<(), Error> {
        let bytes = match &*file
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
        {
            "svg" => svg::render(self).map(String::into_bytes),
            "png" => encode(&png::render(self)),
            _ => Err(failed("a drawing's name must end in .svg or .png")),
        };
        bytes
            .and_then(|bytes| grid_io::write_whole(file, &bytes).map_err(failed))
            .map_err(|cause| failed(format!("{}: {cause}", file.display())))
    }
}

/// A score in at most five characters.
fn short(value: f64) -> String {
    let text = if value < 999.0 {
        format!("{value:.1}")
    } else if value < 99_999.0 {
        format!("{value:.0}")
    } else {
        format!("{value:.0e}")
    };
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}
