//! Tiled maps, with the `tiled` crate as a second opinion.

mod support;

use std::io::Write;

use base64::Engine;
use support::{assert_refused, drawn, parse};

const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"
    tilecount="4" columns="4"><image source="t.png" width="32" height="8"/></tileset>"#;
/// The third is tile 2 with all flip flags, and the fourth no tile with one.
const IDS: [u32; 6] = [0, 1, 0xE000_0002, 0x8000_0000, 3, 0];

fn map(attributes: &str, body: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="3" height="2"
            tilewidth="8" tileheight="8" {attributes}>{TILESET}{body}</map>"#
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2">{data}</layer>"#)
}

fn packed(compression: &str, ids: &[u32]) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let (mut out, level) = (Vec::new(), flate2::Compression::fast());
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level)
            .write_all(&bytes)
            .unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level)
            .write_all(&bytes)
            .unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut out,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => out = bytes,
    }
    let attribute = if compression.is_empty() {
        String::new()
    } else {
        format!(r#"compression="{compression}""#)
    };
    format!(
        r#"<data encoding="base64" {attribute}>{}</data>"#,
        base64::engine::general_purpose::STANDARD.encode(out)
    )
}

fn csv(ids: &[u32]) -> String {
    ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

fn assert_second_opinion(text: &str) -> grid_io::LoadedMap {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tmx"), text).unwrap();
    let theirs = tiled::Loader::new()
        .load_tmx_map(folder.path().join("a.tmx"))
        .unwrap();
    let (theirs, ours) = (
        theirs.get_layer(0).unwrap().as_tile_layer().unwrap(),
        parse("a.tmx", text, "wall-layer=A").unwrap(),
    );
    for cell in ours.grid.bounds().cells() {
        let (x, y) = ours.frame.position(cell);
        assert_eq!(
            ours.grid.is_wall(cell),
            theirs
                .get_tile(x.try_into().unwrap(), y.try_into().unwrap())
                .is_some(),
            "{x},{y} of {text}"
        );
    }
    ours
}

#[test]
fn every_encoding_agrees_with_the_tiled_crate() {
    let plain = format!(r#"<data encoding="csv">{}</data>"#, csv(&IDS));
    for data in ["", "zlib", "gzip", "zstd"]
        .map(|compression| packed(compression, &IDS))
        .into_iter()
        .chain([plain])
    {
        assert_eq!(
            drawn(&assert_second_opinion(&map("", &layer("A", &data))).grid),
            ".##/.#."
        );
    }
}

#[test]
fn an_infinite_map_keeps_its_coordinates() {
    let chunk = |x, y| {
        format!(
            r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#,
            csv(&IDS.repeat(43)[..256])
        )
    };
    let data = format!(
        r#"<data encoding="csv">{}{}</data>"#,
        chunk(-32, 0),
        chunk(0, -16)
    );
    let loaded = assert_second_opinion(&map(r#"infinite="1""#, &layer("A", &data)));
    assert_eq!(
        (
            loaded.frame.origin,
            loaded.grid.width(),
            loaded.grid.height(),
            loaded.grid.wall_count()
        ),
        ((-32, -16), 48, 32, 256)
    );
    assert_refused(
        loaded
            .frame
            .cell(&loaded.grid, grid_core::Role::Goal, (16, 0)),
        &["the goal 16,0 is outside", "-32,-16"],
    );
}

#[test]
fn layers_groups_and_tile_ids_combine() {
    let elements =
        r#"<data><tile gid="1"/><tile gid="1"/><tile/><tile gid="4"/><tile/><tile/></data>"#;
    let bridge = layer("Bridge", &packed("", &[0, 0, 0, 0, 0, 1]));
    let text = map(
        "",
        &format!(
            r#"{}<group name="G">{}</group>{bridge}"#,
            layer("Ground", elements),
            layer("A", &packed("", &[1, 0, 0, 0, 0, 0]))
        ),
    );
    let read = |options| drawn(&parse("a.tmx", &text, options).unwrap().grid);
    assert_eq!(read("floor-layer=Ground"), "..#/.##");
    assert_eq!(
        read("floor-layer=Ground floor-layer=Bridge wall-layer=G"),
        "#.#/.#."
    );
    assert_eq!(read("wall-layer=A wall-layer=Bridge weight=4=7"), "#../7.#");
}

#[test]
fn refusals_say_why() {
    let good = map("", &layer("My walls", &packed("", &IDS)));
    let elsewhere = good.replace(TILESET, r#"<tileset firstgid="1" source="gone.tsx"/>"#);
    let cases: [(String, &str, &[&str]); 10] = [
        (
            r#"{"layers":[{"name":"A","type":"TileLayer"}]}"#.into(),
            "wall=1",
            &["layer `A`", "type `TileLayer`"],
        ),
        (good.clone(), "", &["the layer My walls is walls"]),
        (
            good.clone(),
            "wall-layer=Nope",
            &["`Nope` does not exist", "the layer My walls is walls"],
        ),
        (
            good.clone(),
            "wall-property=solid",
            &["no tile has the property `solid`"],
        ),
        (
            good.replace("orthogonal", "staggered"),
            "wall=1",
            &["staggered"],
        ),
        (
            elsewhere,
            "wall-property=solid",
            &["gone.tsx", "first id 1"],
        ),
        (
            map("", &layer("A", &packed("zlib", &IDS[..5]))),
            "wall=1",
            &["layer `A`", "5 of 6 tiles"],
        ),
        (
            map("", &layer("A", &packed("gzip", &vec![0; 5_000_000]))),
            "wall=1",
            &["layer `A`", "more than the 6 tiles"],
        ),
        (
            map("", &"<group>".repeat(200_000)),
            "wall=1",
            &["line 3", "nested"],
        ),
        (
            r#"{"layers":["#.repeat(200_000),
            "wall=1",
            &["line 1", "recursion"],
        ),
    ];
    for (text, options, parts) in cases {
        assert_refused(parse("a.tmx", text, options), parts);
    }
}
