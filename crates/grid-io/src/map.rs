use std::path::Path;

use grid_core::Grid;

use crate::error::{Advice, At, Parsed, Problem, refuse};
use crate::files::ReadFile;
use crate::table::{Table, parse_number};
use crate::{Error, Format, Frame, MapOptions, drawn, files, images, movingai, numbers, tiled};

/// A map as it was read.
#[derive(Clone, Debug)]
pub struct LoadedMap {
    /// Its walls and weights.
    pub grid: Grid,
    /// Its own coordinates.
    pub frame: Frame,
    /// What kind of file it was.
    pub format: Format,
}

/// Reads a map in any format.
pub fn read_map(file: &Path, options: &MapOptions) -> Result<LoadedMap, Error> {
    parse_map(file, &files::read_bytes(file)?, options, &files::read_bytes)
}

/// [`read_map`] without a file system. `read` fetches the files that the map refers to.
pub fn parse_map(
    file: &Path,
    bytes: &[u8],
    options: &MapOptions,
    read: &dyn Fn(&Path) -> Result<Vec<u8>, Error>,
) -> Result<LoadedMap, Error> {
    let mut map = parse(file, bytes, options, read).in_file(file)?;
    crate::topology::add(file, &mut map, options, read)?;
    Ok(map)
}

fn parse(file: &Path, bytes: &[u8], options: &MapOptions, read: ReadFile) -> Parsed<LoadedMap> {
    let extension = files::extension(file);
    let is_image = matches!(
        &*extension,
        "png" | "pgm" | "pbm" | "ppm" | "pnm" | "jpg" | "jpeg" | "bmp" | "gif"
    );
    let text = if is_image {
        "".into()
    } else {
        files::decode(bytes)
    };
    let format = match (&*extension, text.trim_start().chars().next()) {
        _ if is_image && !bytes.is_empty() => Format::Image,
        (_, None) => return refuse("the file is empty"),
        ("scen", _) => return refuse("this is a scenario, not a map"),
        ("yaml" | "yml", _) => Format::Ros,
        ("json", Some('[')) | ("csv" | "tsv", _) => Format::Numbers,
        ("tmx" | "tmj" | "json" | "xml" | "tsx" | "tsj", _) => Format::Tiled,
        ("map", _) => Format::MovingAi,
        _ => sniff(&text)?,
    };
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
    let legend = &options.legend;
    legend.check()?;
    let mut frame = Frame::default();
    let grid = match format {
        Format::MovingAi => movingai::parse(&text, legend)?,
        Format::Numbers if text.trim_start().starts_with('[') => {
            numbers::parse_json(&text, options)?
        }
        Format::Numbers => numbers::parse_table(&text, options)?,
        Format::Drawn => drawn::parse(&text, legend, options.axes)?,
        Format::Image => images::parse_image(bytes, legend, options.threshold)?,
        Format::Tiled => {
            let grid;
            (grid, frame.origin) = tiled::parse(file, &text, options, read)?;
            grid
        }
        Format::Ros => {
            let (grid, world) = images::parse_ros(file, &text, options, read)?;
            frame.world = Some(world);
            grid
        }
    };
    grid.check_weights()?;
    Ok(LoadedMap {
        grid,
        frame,
        format,
    })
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
