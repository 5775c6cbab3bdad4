#![allow(dead_code, unreachable_pub, reason = "each test file uses a part")]

use std::path::{Path, PathBuf};

use grid_core::Grid;
use grid_core::prelude::*;
use grid_io::{Axes, LoadedMap, MapOptions, Setting};

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../maps")
        .join(name)
}

/// Options written as `wall=1 axes=xy`.
pub fn options(text: &str) -> MapOptions {
    let mut options = MapOptions::default();
    for (key, value) in text.split(' ').filter_map(|word| word.split_once('=')) {
        options = options.with(match (key, value.split_once('=')) {
            ("wall", _) => Setting::Wall(value.into()),
            ("weight", Some((value, weight))) => {
                Setting::Weight(value.into(), weight.parse().unwrap())
            }
            ("weight", None) => Setting::ValuesAsWeights,
            ("wall-layer", _) => Setting::WallLayer(value.into()),
            ("floor-layer", _) => Setting::FloorLayer(value.into()),
            ("wall-property", _) => Setting::WallProperty(value.into()),
            ("weight-property", _) => Setting::WeightProperty(value.into()),
            ("floor-property", _) => Setting::FloorProperty(value.into()),
            ("barrier-property", _) => Setting::BarrierProperty(value.into()),
            ("wall-shapes", _) => Setting::WallShapes,
            ("level", _) => Setting::Level(value.into()),
            ("axes", _) => Setting::Axes(Axes::Xy),
            ("header", _) => Setting::Header(value.parse().unwrap()),
            ("threshold", _) => Setting::Threshold(value.parse().unwrap()),
            ("unknown", _) => Setting::UnknownIsFloor,
            _ => panic!("{key}"),
        });
    }
    options
}

/// Parses `bytes` as if they were a file among the samples.
pub fn parse(name: &str, bytes: impl AsRef<[u8]>, text: &str) -> Result<LoadedMap, String> {
    grid_io::parse_map(
        &sample(name),
        bytes.as_ref(),
        &options(text),
        &grid_io::read_bytes,
    )
    .map_err(|error| error.to_string())
}

/// Rows joined by `/`, with `#` for a wall and the whole part of any weight but 1.
pub fn drawn(grid: &Grid) -> String {
    let cell = |cell| match grid.weight(cell).thousandths() {
        _ if grid.is_wall(cell) => "#".to_owned(),
        1000 => ".".to_owned(),
        weight => (weight / 1000).to_string(),
    };
    (0..grid.height())
        .map(|y| (0..grid.width()).map(|x| cell((x, y))).collect::<String>())
        .collect::<Vec<_>>()
        .join("/")
}

#[track_caller]
pub fn assert_refused(result: Result<impl std::fmt::Debug, impl ToString>, parts: &[&str]) {
    let message = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(
        parts.iter().all(|part| message.contains(part)),
        "{parts:?} not in: {message}"
    );
}
