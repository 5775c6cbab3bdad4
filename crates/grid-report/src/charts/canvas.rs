//! A picture of some width with a legend on top, and the marks that stand for solvers.

use std::fmt::Write;

use crate::drawing::{Rgb, hex};

/// Every plot is drawn at both widths, so that its text keeps its size on a phone.
pub(crate) const WIDE: f64 = 880.0;
pub(crate) const NARROW: f64 = 350.0;
pub(super) const LINE_HEIGHT: f64 = 16.0;
/// No usual letter of the font is wider on average.
pub(super) const LETTER_WIDTH: f64 = 7.4;

/// Outlines around 0,0 that reach about 1 from it. With the colours, they tell solvers apart.
const SHAPES: [&str; 8] = [
    "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0z",
    "M-.85-.85H.85V.85H-.85z",
    "M0-1.1L1.15.9H-1.15z",
    "M0-1.2L1.2 0L0 1.2L-1.2 0z",
    "M0 1.1L1.15-.9H-1.15z",
    "M-.4-1.1h.8v.7h.7v.8h-.7v.7h-.8v-.7h-.7v-.8h.7z",
    "M1.1 0L-.9 1.15V-1.15z",
    "M-1.1 0L.9 1.15V-1.15z",
];

/// How one solver is shown.
#[derive(Clone)]
pub(crate) struct Style {
    pub(crate) name: String,
    pub(crate) colour: Rgb,
    pub(crate) shape: usize,
}

/// Text that XML shows as it is.
pub(crate) fn escape(text: &str) -> String {
    let plain = text.replace(
        |letter: char| letter.is_control() || letter > '\u{FFFD}' && letter <= '\u{FFFF}',
        " ",
    );
    plain
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A name in lines that fit `width`. It is never cut short, since two could then look the same.
pub(crate) fn wrap(name: &str, width: f64) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let (most, mut rest, mut lines) = (
        ((width / LETTER_WIDTH) as usize).max(1),
        &letters[..],
        Vec::new(),
    );
    while rest.len() > most {
        let natural = rest[..most]
            .iter()
            .rposition(|letter| "/-_ +".contains(*letter));
        let (line, more) = rest.split_at(
            natural
                .filter(|&at| 2 * at >= most)
                .map_or(most, |at| at + 1),
        );
        lines.push(line.iter().collect());
        rest = more;
    }
    lines.push(rest.iter().collect());
    lines
}

pub(crate) struct Canvas {
    pub(crate) width: f64,
    /// How far down it has been drawn on.
    pub(crate) bottom: f64,
    body: String,
}

impl Canvas {
    pub(crate) fn new<'a>(width: f64, legend: impl Iterator<Item = &'a Style>) -> Self {
        let mut canvas = Self {
            width,
            bottom: 6.0,
            body: String::new(),
        };
        let (mut x, mut top) = (12.0, canvas.bottom);
        for style in legend {
            let lines = wrap(&style.name, width - 40.0);
            let letters = lines
                .iter()
                .map(|line| line.chars().count())
                .max()
                .unwrap_or(0);
            let room = 30.0 + LETTER_WIDTH * letters as f64;
            if x + room > width + 12.0 {
                (x, top) = (12.0, canvas.bottom);
            }
            canvas.mark(style, (x, top + 8.0), 5.0, &style.name);
            canvas.lines((x + 10.0, top + 8.0), "start", &lines);
            canvas.bottom = canvas
                .bottom
                .max(top + 4.0 + LINE_HEIGHT * lines.len() as f64);
            x += room;
        }
        canvas.bottom += 10.0;
        canvas
    }

    pub(crate) fn add(&mut self, element: &str) {
        self.body += element;
        self.body.push('\n');
    }

    /// Text whose middle is at `y`. `anchor` is `start`, `middle` or `end`.
    pub(crate) fn text(&mut self, (x, y): (f64, f64), anchor: &str, text: &str) {
        let (y, text) = (y + 4.5, escape(text));
        self.add(&format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#
        ));
    }

    pub(crate) fn lines(&mut self, (x, y): (f64, f64), anchor: &str, lines: &[String]) {
        for (line, number) in lines.iter().zip(0..) {
            self.text((x, y + LINE_HEIGHT * f64::from(number)), anchor, line);
        }
    }

    pub(super) fn rule(&mut self, (x, y): (f64, f64), (to_x, to_y): (f64, f64)) {
        self.add(&format!(
            r#"<path class="rule" d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}" stroke="gainsboro"/>"#
        ));
    }

    /// A solver's mark, which shows `value` on hover. It is opaque, so its colour is the legend's.
    pub(super) fn mark(&mut self, style: &Style, (x, y): (f64, f64), size: f64, value: &str) {
        let (shape, colour) = (SHAPES[style.shape % SHAPES.len()], hex(style.colour));
        let place = format!("translate({x:.1} {y:.1}) scale({size})");
        let paint = format!(
            r#"fill="{colour}" stroke="white" stroke-width="{:.2}""#,
            0.7 / size
        );
        let title = format!("<title>{}</title>", escape(value));
        _ = writeln!(
            self.body,
            r#"<path class="mark" transform="{place}" d="{shape}" {paint}>{title}</path>"#
        );
    }

    /// The finished picture. A page may restyle its text, its `paper`, its `rule`s and its `mark`s.
    pub(crate) fn finish(self, title: &str) -> String {
        let (width, height) = (self.width, self.bottom.ceil() + 6.0);
        format!(
            "<svg width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             xmlns=\"http://www.w3.org/2000/svg\" font-family=\"sans-serif\" font-size=\"13\" \
             fill=\"#333a45\" role=\"img\" aria-label=\"{}\">\n\
             <rect class=\"paper\" width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            escape(title),
            self.body
        )
    }
}
