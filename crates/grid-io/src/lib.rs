//! Map, scenario and query files.
//!
//! [`read_map`] reads a map in any [`Format`].
//! [`discover`] finds maps and their scenarios under some paths. Every [`Error`] names the file,
//! the place and the cause.

mod disk;
mod error;
mod format;
mod formats;
mod frame;
mod map;
mod options;
mod text;
mod topology;
mod workloads;

pub use disk::files::{decode, opening_of, read_bytes};
pub use disk::references::files_named_by;
pub use disk::saving::{remove_unfinished_files, write_whole, write_whole_with};
pub use error::{Advice, Error};
pub use format::Format;
pub use formats::movingai::write_map;
pub use frame::{Frame, FrameError, Positions, Unit, World};
pub use map::{LoadedMap, parse_map, read_map};
pub use options::{Axes, MapOptions, Setting};
pub use topology::{write_barriers, write_links};
pub use workloads::discover::{Source, discover};
pub use workloads::dynamic::{is_written_dynamic, write_dynamic};
pub use workloads::queries::read_queries;
pub use workloads::scenario::{Published, Row, Scenario, is_written_scenario, write_scenario};
