use std::borrow::Cow;
use std::path::Path;

use grid_core::Grid;
use grid_core::prelude::*;

use crate::disk::files;
use crate::disk::files::ReadFile;
use crate::error::{Advice, At, Parsed, Problem, refuse};
use crate::formats::drawn;
use crate::formats::esri;
use crate::formats::images;
use crate::formats::ldtk;
use crate::formats::movingai;
use crate::formats::npy;
use crate::formats::numbers;
use crate::formats::reading::Reading;
use crate::formats::ros;
use crate::formats::tiled;
use crate::text::table::{Table, parse_number};
use crate::{Error, Format, Frame, MapOptions, Setting, topology};

/// A map as it was read.
#[derive(Clone, Debug)]
pub struct LoadedMap {
    /// Its walls, weights and topology.
    pub grid: Grid,
    /// Its own coordinates.
    pub frame: Frame,
    /// What kind of file it was.
    pub format: Format,
    /// What the user should be told, such as what could mean a wall and was not read.
    pub notes: Vec<Error>,
}

/// A map that comes from no file, or from a scenario of edits.
impl From<Grid> for LoadedMap {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            frame: Frame::default(),
            format: Format::MovingAi,
            notes: Vec::new(),
        }
    }
}

/// Reads a map in any format.
pub fn read_map(file: &Path, options: &MapOptions) -> Result<LoadedMap, Error> {
    let (bytes, mut options) = (files::read_bytes(file)?, Cow::Borrowed(options));
    if options.tiled_projects.is_empty() && TILED.contains(&&*files::extension(file)) {
        options.to_mut().tiled_projects = tiled::projects_of(file);
    }
    parse_map(file, &bytes, &options, &files::read_bytes)
}

/// [`read_map`] without a file system. `read` fetches the files that the map refers to.
pub fn parse_map(
    file: &Path,
    bytes: &[u8],
    options: &MapOptions,
    read: &dyn Fn(&Path) -> Result<Vec<u8>, Error>,
) -> Result<LoadedMap, Error> {
    let mut map = parse(file, bytes, options, read).in_file(file)?;
    topology::add(file, &mut map, options, read)?;
    Ok(map)
}

const TILED: [&str; 6] = ["tmx", "tmj", "json", "xml", "tsx", "tsj"];
const IMAGES: [&str; 9] = [
    "png", "pgm", "pbm", "ppm", "pnm", "jpg", "jpeg", "bmp", "gif",
];

fn parse(file: &Path, bytes: &[u8], options: &MapOptions, read: ReadFile) -> Parsed<LoadedMap> {
    let (format, text) = identify(&files::extension(file), bytes)?;
    // An option that would silently do nothing is refused.
    let mut inapplicable = options
        .settings()
        .into_iter()
        .filter(|setting| !setting.applies_to(format));
    if let Some(setting) = inapplicable.next().filter(|_| !options.ignore_inapplicable) {
        return Err(Problem {
            cause: format!("this file is {format}"),
            advice: Advice::Remove(setting.into()),
        });
    }
    options.legend.check()?;
    let mut reading = Reading::new(options);
    let source = Source {
        file,
        bytes,
        text: &text,
        format,
        read,
    };
    let (grid, frame) = match source.parse(&mut reading) {
        Err(problem) if reading.has_met_zero => return Err(source.advise_on_zero(options, problem)),
        other => other?,
    };
    grid.check_weights()?;
    let notes = if format == Format::Ros {
        reading.notes
    } else {
        reading.finish()
    };
    let notes = notes.into_iter().map(|note| note.in_file(file)).collect();
    Ok(LoadedMap {
        grid,
        frame,
        format,
        notes,
    })
}

/// A file whose format is known.
struct Source<'a> {
    file: &'a Path,
    bytes: &'a [u8],
    text: &'a str,
    format: Format,
    read: ReadFile<'a>,
}

impl Source<'_> {
    fn parse(&self, reading: &mut Reading) -> Parsed<(Grid, Frame)> {
        let Self {
            file,
            bytes,
            text,
            format,
            read,
        } = *self;
        let (grid, mut frame);
        frame = Frame::default();
        match format {
            Format::MovingAi => grid = movingai::parse(text, reading)?,
            Format::Numbers if text.trim_start().starts_with('[') => {
                grid = numbers::parse_json(text, reading)?;
            }
            Format::Numbers => grid = numbers::parse_table(text, reading)?,
            Format::Drawn => grid = drawn::parse(text, reading)?,
            Format::Image => grid = images::parse(bytes, reading)?,
            Format::NumPy => grid = npy::parse(bytes, reading)?,
            Format::Ldtk => grid = ldtk::parse(file, text, reading, read)?,
            Format::Esri => (grid, frame.world) = esri::parse(file, text, reading, read)?,
            Format::Tiled => (grid, frame.origin) = tiled::parse(file, text, reading, read)?,
            Format::Ros => {
                let world;
                (grid, world) = ros::parse(file, text, reading, read)?;
                frame.world = Some(world);
            }
        }
        Ok((grid, frame))
    }

    /// Gives `problem`, which is a weight of 0, both its readings. The least weight that fits
    /// depends on all the others, so the file is read again with such cells as walls.
    fn advise_on_zero(&self, options: &MapOptions, problem: Problem) -> Problem {
        let as_wall = Setting::Wall(0.into());
        let grid = match self.parse(&mut Reading::new(&options.clone().with(as_wall.clone()))) {
            Ok((grid, _)) => grid,
            Err(other) => return other,
        };
        let error = grid.explain_weight(grid_core::Error::Weight(0.0));
        let grid_core::Error::Weightless { least } = error else {
            return problem;
        };
        let place = problem.cause.rsplit_once(": ").unwrap_or_default().0;
        Problem::from(error)
            .at(place)
            .with_choices([as_wall, Setting::Weight(0.into(), least)])
    }
}

/// The format of a file, and its text if it is one of text.
fn identify<'b>(extension: &str, bytes: &'b [u8]) -> Parsed<(Format, Cow<'b, str>)> {
    if bytes.is_empty() {
        return refuse("the file is empty");
    }
    if extension == "npy" || bytes.starts_with(npy::MAGIC) {
        return Ok((Format::NumPy, "".into()));
    }
    if IMAGES.contains(&extension) || images::has_magic(bytes) {
        return Ok((Format::Image, "".into()));
    }
    let is_binary = |letter: char| letter < '\t' || ('\u{E}'..'\u{1A}').contains(&letter);
    if bytes.starts_with(b"%PDF")
        || files::decode(&bytes[..bytes.len().min(4096)]).contains(is_binary)
    {
        return Err(crate::format::UNKNOWN_FORMAT.into());
    }
    let text = files::decode(bytes);
    let format = match (extension, text.trim_start().chars().next()) {
        (_, None) => return refuse("the file is empty"),
        ("scen", _) => return refuse("this is a scenario, not a map"),
        ("yaml" | "yml", _) => Format::Ros,
        ("ldtk" | "ldtkl", _) => Format::Ldtk,
        ("json", _) if ldtk::is_opening(&text) => Format::Ldtk,
        _ if extension == "asc" || esri::is_opening(&text) => Format::Esri,
        ("json", Some('[')) | ("csv" | "tsv", _) => Format::Numbers,
        _ if TILED.contains(&extension) => Format::Tiled,
        ("map", _) => Format::MovingAi,
        _ => sniff(&text)?,
    };
    Ok((format, text))
}

/// The format of text whose extension does not tell.
fn sniff(text: &str) -> Parsed<Format> {
    let text = text.trim();
    if text.starts_with("type ") {
        return Ok(Format::MovingAi);
    }
    let last = text
        .rsplit(files::line_end(text))
        .next()
        .unwrap_or_default();
    let mut table = Table::new(
        &last[..last
            .char_indices()
            .nth(200)
            .map_or(last.len(), |(end, _)| end)],
    );
    table.advance()?;
    let numbers = table
        .fields()
        .take(2)
        .filter(|field| parse_number(&String::from_utf8_lossy(field)).is_ok())
        .count();
    Ok(
        if numbers == 2 || (text.starts_with('[') && text.ends_with(']')) {
            Format::Numbers
        } else {
            Format::Drawn
        },
    )
}
