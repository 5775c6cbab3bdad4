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
    /// PNG or PGM.
    Image,
    /// A ROS map's YAML.
    Ros,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MovingAi => "a Moving AI map",
            Self::Tiled => "a Tiled map",
            Self::Numbers => "a number grid",
            Self::Drawn => "drawn text",
            Self::Image => "an image",
            Self::Ros => "a ROS map",
        })
    }
}
