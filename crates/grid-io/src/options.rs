use std::borrow::Cow;

use crate::Format;
use crate::error::Parsed;

/// How an array is indexed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    /// `map[y][x]`: each line of the file is a row.
    #[default]
    Yx,
    /// `map[x][y]`: each line is a column.
    Xy,
}

/// What the cells of a map file mean. Each field is the command-line option of the same name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapOptions {
    /// The values, letters, grey levels or tile ids that are walls.
    pub wall: Vec<String>,
    /// `VALUE=WEIGHT`, which also makes the value floor, or `cell`: each value is its own weight.
    pub weight: Vec<String>,
    /// How a number grid or drawn text is indexed.
    pub axes: Axes,
    /// Whether the first line of a number grid is a header. If `None`, one that looks like it is refused.
    pub header: Option<bool>,
    /// Tiled: tiles on these layers are walls.
    pub wall_layer: Vec<String>,
    /// Tiled: cells with a tile on none of these layers are walls.
    pub floor_layer: Vec<String>,
    /// Tiled: tiles with one of these properties true are walls.
    pub wall_property: Vec<String>,
    /// Tiled: these tile properties are weights. The topmost tile that has one decides.
    pub weight_property: Vec<String>,
    /// Images: grey levels below this are walls. The default is 128.
    pub threshold: Option<u8>,
    /// ROS: unknown cells are floor.
    pub unknown_is_floor: bool,
    /// Passes over the options that do not apply to a file's format, as a run over mixed formats must.
    pub ignore_inapplicable: bool,
}

impl MapOptions {
    /// Each option as command-line arguments, with the formats that it applies to.
    fn given(&self) -> Vec<(&'static str, String, &'static [Format])> {
        use Format::{Drawn, Image, MovingAi, Numbers, Ros, Tiled};
        let valued: &[Format] = &[MovingAi, Drawn, Numbers, Image, Tiled];
        let each = |name, values: &[String], formats| {
            values.iter().map(|value| (name, value.clone(), formats)).collect::<Vec<_>>()
        };
        let single = |name, value: Option<String>, formats| each(name, value.as_slice(), formats);
        [
            each("--wall", &self.wall, valued),
            each("--weight", &self.weight, valued),
            single("--axes", (self.axes == Axes::Xy).then(|| "xy".into()), &[Drawn, Numbers]),
            single("--header", self.header.map(|header| header.to_string()), &[Numbers]),
            each("--wall-layer", &self.wall_layer, &[Tiled]),
            each("--floor-layer", &self.floor_layer, &[Tiled]),
            each("--wall-property", &self.wall_property, &[Tiled]),
            each("--weight-property", &self.weight_property, &[Tiled]),
            single("--threshold", self.threshold.map(|threshold| threshold.to_string()), &[Image]),
            single("--unknown", self.unknown_is_floor.then(|| "floor".into()), &[Ros]),
        ]
        .concat()
    }

    /// The options that apply to `format`, or all of them, quoted for a shell.
    pub fn arguments(&self, format: Option<Format>) -> Vec<String> {
        let applicable =
            self.given().into_iter().filter(|option| format.is_none_or(|format| option.2.contains(&format)));
        applicable.map(|(name, value, _)| format!("{name}={}", quote(&value))).collect()
    }

    /// Refuses an option that would silently do nothing.
    pub(crate) fn check(&self, format: Format) -> Parsed<()> {
        match self.given().into_iter().find(|option| !self.ignore_inapplicable && !option.2.contains(&format)) {
            Some((name, ..)) => Err(format!("{name} does not apply to this file, which is {format}")),
            None => Ok(()),
        }
    }
}

/// `text` as one word of a shell command.
pub fn quote(text: &str) -> Cow<'_, str> {
    shlex::try_quote(text).unwrap_or(Cow::Borrowed("''"))
}
