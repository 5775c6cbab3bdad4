//! The unit of a grid's coordinates, from the `.prj` file beside it.

use std::path::{Path, PathBuf};

use crate::Unit;
use crate::disk::files::{self, ReadFile};

/// The names that the `.prj` of `grid` may have.
pub(crate) fn names_beside(grid: &Path) -> [PathBuf; 2] {
    ["prj", "PRJ"].map(|extension| grid.with_extension(extension))
}

/// A grid that has no `.prj` is taken to be in metres.
pub(crate) fn unit_beside(grid: &Path, read: ReadFile) -> Unit {
    let found = names_beside(grid).iter().find_map(|file| read(file).ok());
    unit(&files::decode(&found.unwrap_or_default()))
}

/// In well-known text, the axes' unit is the last before any system of heights. The older form of
/// Arc/Info has a line `Units`, and then one `Zunits`.
fn unit(text: &str) -> Unit {
    let text = text.trim().to_lowercase();
    let heights = ["vertcs[", "vert_cs[", "vertcrs["]
        .iter()
        .find_map(|mark| text.find(mark));
    let level = &text[..heights.unwrap_or(text.len())];
    let on_a_line = || {
        level
            .lines()
            .find_map(|line| line.trim().strip_prefix("units"))
    };
    let named = level
        .rsplit_once("unit[")
        .map(|(_, rest)| rest)
        .or_else(on_a_line);
    let name = named
        .and_then(|rest| rest.split(',').next())
        .unwrap_or_default();
    match name.trim_matches([' ', '\t', '"']) {
        _ if text.is_empty() => Unit::Metres,
        "m" | "meter" | "meters" | "metre" | "metres" => Unit::Metres,
        name if name == "dd" || name.contains("degree") => Unit::Degrees,
        name if name.contains("foot") || name.contains("feet") => Unit::Feet,
        _ => Unit::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unit_is_that_of_the_axes() {
        let globe = r#"GEOGCS["WGS 84",UNIT["Degree",0.0174532925199433]]"#;
        let projected = |unit: &str| format!(r#"PROJCS["a",{globe},UNIT["{unit}",1.0]]"#);
        let cases = [
            (globe.to_owned(), Unit::Degrees),
            (projected("Meter"), Unit::Metres),
            (projected("Foot_US"), Unit::Feet),
            (projected("kilometre"), Unit::Other),
            (
                projected("metre") + r#",VERTCS["h",UNIT["Foot",0.3048]]"#,
                Unit::Metres,
            ),
            (
                projected("Meter").replace("\"a\"", "\"Vertou\""),
                Unit::Metres,
            ),
            (
                r#"PROJCRS["a",AXIS["x",east,LENGTHUNIT["metre",1]]]"#.to_owned(),
                Unit::Metres,
            ),
            (
                "Projection UTM\r\nZunits FEET\r\nUnits  METERS\r\n".to_owned(),
                Unit::Metres,
            ),
            (
                "Projection GEOGRAPHIC\nUnits DD\n".to_owned(),
                Unit::Degrees,
            ),
            ("something else".to_owned(), Unit::Other),
        ];
        for (text, expected) in cases {
            assert_eq!(unit(&text), expected, "{text}");
        }
    }
}
