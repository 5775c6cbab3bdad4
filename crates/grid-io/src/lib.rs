//! Map, scenario and query files.
//!
//! [`read_map`] reads a map in any [`Format`].
//! [`discover`] finds maps and their scenarios under some paths. Every [`Error`] names the file,
//! the place and the cause.

mod discover;
mod drawn;
mod dynamic;
mod error;
mod esri;
mod files;
mod format;
mod frame;
mod images;
mod ldtk;
mod map;
mod movingai;
mod npy;
mod numbers;
mod options;
mod pairs;
mod prj;
mod queries;
mod raster;
mod reading;
mod references;
mod ros;
mod saving;
mod scenario;
mod table;
mod tiled;
mod topology;

pub use discover::{Source, discover};
pub use dynamic::{is_written_dynamic, write_dynamic};
pub use error::{Advice, Error};
pub use files::{decode, opening_of, read_bytes};
pub use format::Format;
pub use frame::{Frame, Positions, Unit, World};
pub use map::{LoadedMap, parse_map, read_map};
pub use movingai::write_map;
pub use options::{Axes, MapOptions, Setting};
pub use queries::read_queries;
pub use references::files_named_by;
pub use saving::{remove_unfinished_files, write_whole, write_whole_with};
pub use scenario::{Published, Row, Scenario, is_written_scenario, write_scenario};
pub use topology::{write_barriers, write_links};
