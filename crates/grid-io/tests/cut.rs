//! A file that ends early is refused, unless what is left is a whole map.

mod support;

use std::io::Cursor;
use std::path::Path;

use grid_core::Grid;
use image::{GrayImage, ImageFormat, Luma};
use support::{options, parse, sample};

/// What each beginning of `bytes` reads as, where it is not refused.
fn readable_cuts(bytes: &[u8], read: impl Fn(&[u8]) -> Option<Grid>) -> (Grid, Vec<(usize, Grid)>) {
    let cuts = (0..bytes.len()).filter_map(|length| Some((length, read(&bytes[..length])?)));
    (read(bytes).unwrap(), cuts.collect())
}

#[test]
fn a_format_that_knows_its_size_is_read_whole_or_not_at_all() {
    let image = GrayImage::from_fn(24, 20, |x, y| {
        Luma([255 * u8::from((x / 3 + y / 5) % 3 > 0)])
    });
    let encoded = |format| {
        let mut bytes = Cursor::new(Vec::new());
        image::DynamicImage::from(image.clone())
            .to_rgb8()
            .write_to(&mut bytes, format)
            .unwrap();
        bytes.into_inner()
    };
    let of_sample = |name| std::fs::read(sample(name)).unwrap();
    let files = [
        ("a.png", encoded(ImageFormat::Png), ""),
        ("a.jpg", encoded(ImageFormat::Jpeg), ""),
        (
            "a.jpg",
            include_bytes!("data/progressive.jpg").to_vec(),
            "weight=cell wall=0",
        ),
        ("a.gif", encoded(ImageFormat::Gif), ""),
        ("a.bmp", encoded(ImageFormat::Bmp), ""),
        ("a.ppm", encoded(ImageFormat::Pnm), ""),
        ("a.pgm", [&b"P5 24 20 255\n"[..], &image].concat(), ""),
        ("a.map", of_sample("terrain.map"), ""),
        ("a.tmx", of_sample("dungeon.tmx"), "wall-layer=Walls"),
        ("a.tmj", of_sample("dungeon.tmj"), "wall-property=solid"),
        ("a.json", of_sample("dungeon.json"), "wall=1"),
        ("a.npy", of_faults("float32.npy"), "wall=0.1"),
        ("a.asc", of_faults("costs.asc"), "weight=cell"),
        ("a.ldtk", of_faults("two-layers.ldtk"), "wall=Biome:1"),
    ];
    for (name, bytes, text) in files {
        let (whole, cuts) =
            readable_cuts(&bytes, |bytes| Some(parse(name, bytes, text).ok()?.grid));
        for (length, grid) in cuts {
            assert_eq!(
                grid,
                whole,
                "{name}, cut to {length} of {} bytes",
                bytes.len()
            );
        }
    }
}

fn of_faults(name: &str) -> Vec<u8> {
    std::fs::read(sample("../crates/gridpath-cli/tests/data/faults").join(name)).unwrap()
}

#[test]
fn rows_of_text_are_read_only_as_whole_rows() {
    for (name, text) in [("dungeon.csv", "wall=1"), ("dungeon.txt", "weight=~=3")] {
        let bytes = std::fs::read(sample(name)).unwrap();
        let (whole, cuts) =
            readable_cuts(&bytes, |bytes| Some(parse(name, bytes, text).ok()?.grid));
        for (length, grid) in cuts {
            assert!(
                grid.height() == 1 || grid.width() == whole.width(),
                "{name}: {length}"
            );
            assert!(
                grid.bounds()
                    .cells()
                    .all(|cell| grid.is_wall(cell) == whole.is_wall(cell))
            );
        }
    }
}

#[test]
fn a_file_that_a_map_names_is_read_whole_or_not_at_all() {
    for (map, part, text) in [
        ("dungeon.tmx", "dungeon.tsx", "wall-property=solid"),
        ("office.yaml", "office.pgm", ""),
    ] {
        let [map_bytes, bytes] = [map, part].map(|name| std::fs::read(sample(name)).unwrap());
        let (whole, cuts) = readable_cuts(&bytes, |bytes| {
            let read = |_: &Path| Ok(bytes.to_vec());
            Some(
                grid_io::parse_map(map.as_ref(), &map_bytes, &options(text), &read)
                    .ok()?
                    .grid,
            )
        });
        for (length, grid) in cuts {
            assert_eq!(
                grid,
                whole,
                "{part}, cut to {length} of {} bytes",
                bytes.len()
            );
        }
    }
}
