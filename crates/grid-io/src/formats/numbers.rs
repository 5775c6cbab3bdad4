//! Grids of numbers: JSON arrays of arrays, and delimited text.

use grid_core::prelude::*;
use grid_core::{Grid, Legend, Terrain, Value};
use serde_json::value::RawValue;

use crate::Setting;
use crate::error::{At, Parsed, Problem, refuse};
use crate::formats::raster::Raster;
use crate::formats::reading::Reading;
use crate::text::table::{Table, is_integer, parse_number};

/// How many distinct values are remembered.
const REMEMBERED: usize = 12;

/// Takes a grid's rows one by one.
struct Rows<'a, 'r> {
    reading: &'a mut Reading<'r>,
    raster: Raster,
    height: usize,
    /// The first values seen, with their meaning. Most grids have only a few, and need no parsing.
    seen: Vec<(Vec<u8>, Terrain)>,
    digits: [Option<Terrain>; 10],
}

impl<'a, 'r> Rows<'a, 'r> {
    fn new(reading: &'a mut Reading<'r>, width: usize, height: usize) -> Parsed<Self> {
        Ok(Self {
            reading,
            raster: Raster::new(width, height)?,
            height: 0,
            seen: Vec::new(),
            digits: [None; 10],
        })
    }

    fn push<'f>(&mut self, mut fields: impl Iterator<Item = &'f [u8]>) -> Parsed<()> {
        let (width, mut length) = (self.raster.width, 0);
        for field in fields.by_ref().take(width) {
            let known = match *field {
                [digit @ b'0'..=b'9'] => self.digits[usize::from(digit - b'0')],
                _ => self
                    .seen
                    .iter()
                    .find(|(text, _)| text == field)
                    .map(|&(_, terrain)| terrain),
            };
            let terrain = known.map_or_else(
                || self.learn(field).at(format_args!("column {}", length + 1)),
                Ok,
            )?;
            self.raster.set(self.height * width + length, terrain);
            length += 1;
        }
        self.height += 1;
        match length + fields.count() {
            length if length == width => Ok(()),
            length => refuse(format!(
                "this row has {length} cells, but the first has {width}"
            )),
        }
    }

    fn learn(&mut self, field: &[u8]) -> Parsed<Terrain> {
        let text = String::from_utf8_lossy(field);
        let terrain = match parse_number(&text) {
            Ok(number) => self.reading.number(value_of(number))?,
            Err(problem) => self.reading.meaning(&*text)?.ok_or(problem)?,
        };
        if let [digit @ b'0'..=b'9'] = *field {
            self.digits[usize::from(digit - b'0')] = Some(terrain);
        }
        if self.seen.len() < REMEMBERED {
            self.seen.push((field.to_vec(), terrain));
        }
        Ok(terrain)
    }

    fn finish(self) -> Parsed<Grid> {
        self.reading.check_numbers_are_explained()?;
        self.raster.into_grid(self.reading.options.axes)
    }
}

/// Text does not say what type a number had. One that 32 bits hold exactly, though it is a fraction
/// or too large for an integer, was all but certainly written from them.
fn value_of(number: f64) -> Value {
    let is_single = f64::from(number as f32).to_bits() == number.to_bits();
    if is_single && !is_integer(number) {
        Value::from(number as f32)
    } else {
        number.into()
    }
}

pub(crate) fn parse_json(text: &str, reading: &mut Reading) -> Parsed<Grid> {
    let count = |mark: char| text.matches(mark).take(Grid::MAX_CELLS + 1).count();
    if count('[') > Grid::MAX_SIDE + 1
        || (text.len() > 2 * Grid::MAX_CELLS && count(',') >= Grid::MAX_CELLS)
    {
        return refuse(format!(
            "the array is nested too deeply, or is past the limits of {} rows and {} cells",
            Grid::MAX_SIDE,
            Grid::MAX_CELLS
        ));
    }
    if !text.trim_start()[1..].trim_start().starts_with('[') {
        return refuse("expected an array of rows, such as [[0, 1], [0, 0]]");
    }
    let rows: Vec<&RawValue> = serde_json::from_str(text)?;
    let fields = |number: usize| {
        let inside = rows[number]
            .get()
            .strip_prefix('[')
            .and_then(|row| row.strip_suffix(']'))
            .filter(|row| !row.contains('['));
        let inside = inside
            .ok_or_else(|| format!("row {}: expected an array of numbers", number + 1))?
            .trim();
        let fields = inside
            .as_bytes()
            .split(|&byte| byte == b',')
            .map(<[u8]>::trim_ascii)
            .filter(|field| !field.is_empty());
        Ok::<_, String>(fields.map(|field| {
            field
                .strip_prefix(b"\"")
                .and_then(|text| text.strip_suffix(b"\""))
                .unwrap_or(field)
        }))
    };
    let mut grid = Rows::new(reading, fields(0)?.count(), rows.len())?;
    for number in 0..rows.len() {
        grid.push(fields(number)?)
            .at(format_args!("row {}", number + 1))?;
    }
    grid.finish()
}

pub(crate) fn parse_table(text: &str, reading: &mut Reading) -> Parsed<Grid> {
    let options = reading.options;
    // Tiled exports its layers as CSV with no header.
    if options.header != Some(true) {
        reading.allow_flips();
    }
    // The size is known before any row is split, so that an oversized file is refused at once.
    let is_blank = |byte: u8| byte.is_ascii_whitespace() || b",;|\"".contains(&byte);
    let lines = text.split(crate::disk::files::line_end(text));
    let mut lines = lines.filter(|line| !line.bytes().all(is_blank) && !line.starts_with("sep="));
    if lines.clone().any(|line| line.len() > 64 * Grid::MAX_SIDE) {
        return refuse(format!(
            "a line is too long for a row of at most {} cells",
            Grid::MAX_SIDE
        ));
    }
    let mut table = Table::new(text);
    let mut header = Vec::new();
    if options.header == Some(true) {
        table.advance()?;
        header.extend(
            table
                .fields()
                .map(|name| String::from_utf8_lossy(name).into_owned()),
        );
        lines.next();
    }
    if !table.advance()? {
        return refuse("the file has no rows");
    }
    let height = lines.count();
    if options.header.is_none() && height > 1 && looks_like_header(&table, &options.legend) {
        let problem = Problem::from(format!(
            "line {}: this looks like a title or header row",
            table.line()
        ));
        return Err(problem.with_choices([Setting::Header(true), Setting::Header(false)]));
    }
    let labels = usize::from(has_row_labels(&header, table.fields().count()));
    let mut grid = Rows::new(reading, table.fields().count() - labels, height)?;
    let mut is_numbered = labels == 0 && height >= 4 && options.header != Some(false);
    for row in 1..=height {
        is_numbered =
            is_numbered && table.fields().next() == Some((row - 1).to_string().as_bytes());
        grid.push(table.fields().skip(labels))
            .map_err(|problem| Problem {
                cause: format!("line {}, {}", table.line(), problem.cause),
                ..problem
            })?;
        if table.advance()? != (row < height) {
            return refuse(format!(
                "line {}: a quote is not closed, or the line ends are of mixed kinds",
                table.line()
            ));
        }
    }
    if is_numbered {
        let problem = Problem::from(
            "the first column counts 0, 1, 2 like an index. If it is one, remove it, or leave its \
             name empty in a header. If it holds cells, the file can have no header",
        );
        return Err(problem.with_choices([Setting::Header(false)]));
    }
    grid.finish()
}

/// Whether the first column labels the rows, as pandas and R write it: its name is empty or
/// missing, or stands before columns that are numbered from 0.
fn has_row_labels(header: &[String], width: usize) -> bool {
    let Some((first, rest)) = header.split_first() else {
        return false;
    };
    let is_counted = !rest.is_empty()
        && rest
            .iter()
            .zip(0..)
            .all(|(name, number)| name.parse() == Ok(number));
    width > 1 && (first.is_empty() || header.len() + 1 == width || is_counted)
}

/// Whether the row is mostly words, or counts its columns as pandas and spreadsheets do.
fn looks_like_header(table: &Table, legend: &Legend) -> bool {
    let texts: Vec<_> = table.fields().map(String::from_utf8_lossy).collect();
    let is_word =
        |text: &str| parse_number(text).is_err() && legend.terrain(&text.into()) == Ok(None);
    let words = texts.iter().filter(|text| is_word(text)).count();
    let counts_from = |first: usize| {
        let numbered = || texts.iter().filter(|text| !text.is_empty());
        (numbered().count() >= 4 + first || texts[0].is_empty())
            && numbered()
                .zip(first..)
                .all(|(text, number)| text.parse() == Ok(number))
    };
    2 * words >= texts.len() || counts_from(0) || counts_from(1)
}
