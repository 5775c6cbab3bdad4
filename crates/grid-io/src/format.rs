use std::fmt;

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A Moving AI `.map`.
    MovingAi,
    /// Tiled's TMX or JSON.
    Tiled,
    /// A JSON array of arrays, or delimited text.
    Numbers,
    /// One character a cell.
    Drawn,
    /// PNG, PGM, BMP, JPEG or GIF.
    Image,
    /// A ROS map's YAML.
    Ros,
    /// A `NumPy` array.
    NumPy,
    /// An ESRI ASCII grid.
    Esri,
    /// A project or a level of the `LDtk` editor.
    Ldtk,
}

/// The refusal of a file that is in none of them.
pub(crate) const UNKNOWN_FORMAT: &str = "this file is in no format that gridpath reads. Those are Moving AI (.map), Tiled (.tmx, \
         .tmj), LDtk, ROS (.yaml), NumPy (.npy), ESRI (.asc), images (PNG, PGM, BMP, JPEG, GIF), \
         and numbers or drawn text in UTF-8 (.csv, .json, .txt)";

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MovingAi => "a Moving AI map",
            Self::Tiled => "a Tiled map",
            Self::Numbers => "a number grid",
            Self::Drawn => "drawn text",
            Self::Image => "an image",
            Self::Ros => "a ROS map",
            Self::NumPy => "a NumPy array",
            Self::Esri => "an ESRI grid",
            Self::Ldtk => "an LDtk level",
        })
    }
}
