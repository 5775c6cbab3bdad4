//! Images, `NumPy` arrays, ESRI grids, `LDtk` levels, and tables as other programs write them.

mod support;

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb};
use support::{assert_refused, drawn, options, parse};

#[track_caller]
fn read(name: &str, bytes: impl AsRef<[u8]>, text: &str) -> String {
    drawn(&parse(name, bytes, text).unwrap().grid)
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn npy(kind: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': {kind}, 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [
        b"\x93NUMPY\x01\x00",
        &(header.len() as u16).to_le_bytes()[..],
        header.as_bytes(),
        data,
    ]
    .concat()
}

const ESRI: &str = "ncols 3\nnrows 2\nxllcenter 115\nyllcenter 15\ncellsize 30\n\
    NODATA_value -1\n1 -1 2.5\n4 1 1\n";
const LDTK: &str = r#"{"levels": [{"identifier": "A", "layerInstances": [
    {"__identifier": "Units", "__type": "Entities"},
    {"__identifier": "Mud", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 16,
     "intGridCsv": [0, 7]},
    {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 8,
     "__pxTotalOffsetX": 8, "intGridCsv": [1, 0, 0, 0, 0, 0, 2, 0]}]},
    {"identifier": "B", "layerInstances": null, "externalRelPath": "a/B.ldtkl"}]}"#;

#[test]
fn deep_images_keep_their_values() {
    let deep = ImageBuffer::from_fn(3, 1, |x, _| Luma([[0u16, 257, 40_000][x as usize]]));
    assert_eq!(
        read(
            "a.png",
            encoded(deep.clone(), ImageFormat::Png),
            "wall=0 weight=cell"
        ),
        "#25740000"
    );
    assert_eq!(read("a.png", encoded(deep, ImageFormat::Png), ""), "##.");
    assert_eq!(
        read("a.pgm", "P2 3 1 1000 0 777 1000", "wall=0 weight=cell"),
        "#7771000"
    );
    assert_eq!(read("a.pgm", "P2 3 1 9 0 4 9", "wall=0 weight=cell"), "#49");
}

#[test]
fn bmp_jpeg_and_gif_are_read() {
    let image = ImageBuffer::from_fn(16, 1, |x, _| Rgb([if x < 8 { 0u8 } else { 255 }; 3]));
    for (name, format) in [
        ("a.bmp", ImageFormat::Bmp),
        ("a.jpg", ImageFormat::Jpeg),
        ("a.dat", ImageFormat::Gif),
    ] {
        assert_eq!(
            read(name, encoded(image.clone(), format), ""),
            "########........"
        );
    }
}

#[test]
fn ros_turns_colour_to_grey_by_luma_and_notes_a_free_grey() {
    let colours = [[160, 190, 255], [205; 3], [190, 225, 160u8]];
    let image = encoded(
        ImageBuffer::from_fn(3, 1, |x, _| Rgb(colours[x as usize])),
        ImageFormat::Bmp,
    );
    let read = |free: f64| {
        let yaml = format!(
            "image: a.bmp\nresolution: 1\norigin: [0, 0, 0]\n\
             occupied_thresh: 0.65\nfree_thresh: {free}"
        );
        let map = grid_io::parse_map("a.yaml".as_ref(), yaml.as_bytes(), &options(""), &|_| {
            Ok(image.clone())
        })
        .unwrap();
        (drawn(&map.grid), map.notes.len())
    };
    assert_eq!(
        [read(0.196), read(0.25)],
        [("##.".to_owned(), 0), ("#..".to_owned(), 1)]
    );
}

#[test]
fn arrays_of_any_real_type_in_either_order() {
    let values = [1u8, 0, 3, 4, 1, 0];
    let cases = [
        ("'|u1'", values.to_vec()),
        (
            "'>i2'",
            values.map(|value| i16::from(value).to_be_bytes()).concat(),
        ),
        (
            "'<u8'",
            values.map(|value| u64::from(value).to_le_bytes()).concat(),
        ),
        (
            "'<f2'",
            [0x3C00u16, 0, 0x4200, 0x4400, 0x3C00, 0]
                .map(u16::to_le_bytes)
                .concat(),
        ),
        (
            "'>f8'",
            values.map(|value| f64::from(value).to_be_bytes()).concat(),
        ),
    ];
    for (kind, data) in cases {
        assert_eq!(
            read(
                "a.npy",
                npy(kind, false, "2, 3", &data),
                "wall=0 weight=cell"
            ),
            ".#3/4.#"
        );
        assert_eq!(
            read(
                "a.npy",
                npy(kind, true, "3, 2", &data),
                "wall=0 weight=cell"
            ),
            ".4/#./3#"
        );
    }
    assert_eq!(
        read(
            "a.npy",
            npy("'|b1'", false, "1, 2", &[1, 0]),
            "wall=true axes=xy"
        ),
        "#/."
    );
    for (bytes, cause) in [
        (npy("'|O'", false, "1, 1", b"pickle!!"), "dtype must be"),
        (npy("'<c8'", false, "1, 1", &[0; 8]), "dtype must be"),
        (npy("'|u1'", false, "6,", &values), "2 dimensions"),
        (
            npy("'<f8'", false, "9000, 9000", &values),
            "more than the file holds",
        ),
        (
            npy("'|u1'", false, "99999999999, 99999999999", &values),
            "past the limit",
        ),
        (npy(&"[".repeat(5000), false, "1, 1", &values), "records"),
        (
            npy("'|u1'", false, "2, 3", &values),
            "element [0, 1]: the weight 0",
        ),
    ] {
        assert_refused(parse("a.npy", bytes, "weight=cell"), &[cause]);
    }
}

#[test]
fn an_esri_grid_has_nodata_as_walls_and_a_frame() {
    let forms = [
        ESRI.to_owned(),
        ESRI.replace(' ', ","),
        ESRI.replace(' ', "\t")
            .replace('.', ",")
            .replace('\n', "\r\n"),
        ESRI.replace("5\n4", "5 4"),
    ];
    for text in forms {
        let map = parse("a.txt", text, "weight=cell").unwrap();
        assert_eq!(
            (
                drawn(&map.grid),
                map.frame.world.unwrap().centre(&map.grid, (1, 0))
            ),
            (".#2/4..".to_owned(), (145.0, 45.0))
        );
    }
    assert_refused(
        parse("a.asc", ESRI, ""),
        &["The grid has 1, 2.5, 4", "the values are weights"],
    );
    assert_refused(
        parse("a.asc", ESRI.replace("4 1 1", "4 1"), ""),
        &["after 5 of its 3x2"],
    );
    assert_refused(
        parse("a.asc", ESRI.replace("2.5", "x"), ""),
        &["line 7", "`x`"],
    );
}

#[test]
fn an_ldtk_level_is_read_by_its_int_grids() {
    assert_eq!(
        read("a.ldtk", LDTK, "level=A wall-layer=Walls weight=7=3"),
        ".#33/..3#"
    );
    assert_eq!(read("a.ldtk", LDTK, "level=A floor-layer=Mud"), "#.");
    assert_refused(
        parse("a.ldtk", LDTK, "wall=1"),
        &["2 levels", "the level is B"],
    );
    assert_refused(
        parse("a.ldtk", LDTK, "level=A wall-layer=Units"),
        &["`Units` is not an IntGrid"],
    );
    let level = r#"{"layerInstances": [
        {"__type": "IntGrid", "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 0]}]}"#;
    let fetch = |file: &Path| {
        assert_eq!(file, Path::new("a/B.ldtkl"));
        Ok(level.into())
    };
    let map = grid_io::parse_map(
        "a.ldtk".as_ref(),
        LDTK.as_bytes(),
        &options("level=B wall=1"),
        &fetch,
    );
    assert_eq!(drawn(&map.unwrap().grid), "#.");
}

#[test]
fn tables_from_pandas_r_and_tiled() {
    for text in [
        ",0,1\n0,0,1\n1,1,0",
        "index;0;1\n0;0;1\n1;1;0",
        "\"V1\" \"V2\"\n\"1\" 0 1\n\"2\" 1 0",
        "0,1\n0,1\n1,0",
    ] {
        assert_eq!(read("a.csv", text, "wall=1 header=true"), ".#/#.");
    }
    assert_refused(parse("a.csv", ",0,1\n0,0,1", "wall=1"), &["header"]);
    assert_eq!(
        read("a.csv", "-1,-2147483647,1073741825,2147483650", "wall=1"),
        ".##."
    );
    let notes = parse("a.csv", "0,2\n2,10", "wall=1").unwrap().notes;
    assert_eq!(
        notes[0].cause,
        "no cell has the wall value 1. The map has 0, 2, 10"
    );
}

#[test]
fn in_a_terrain_map_o_is_ground() {
    let text = "type octile\nheight 1\nwidth 3\nmap\nFOF";
    assert_refused(
        parse("a.map", text, "weight=F=1"),
        &["unknown character `O`"],
    );
    assert_eq!(read("a.map", text, "weight=F=1 weight=O=5"), ".5.");
}

#[test]
fn a_file_in_no_format_is_told_so() {
    let prose =
        "# Notes\nThis is not a map.\nIt has lines\nof many different lengths,\nas prose does.";
    for (name, bytes) in [
        ("a.pdf", &b"%PDF-1.4\n1 0 obj"[..]),
        ("a.tif", b"II*\0\x08\0"),
        ("a.map", b"PK\x03\x04"),
        ("a.md", prose.as_bytes()),
    ] {
        assert_refused(
            parse(name, bytes, ""),
            &["no format that gridpath reads", "ESRI"],
        );
    }
}

#[test]
fn no_damage_causes_a_panic() {
    let image = ImageBuffer::from_pixel(2, 2, Rgb([9u8; 3]));
    let samples = [
        ("a.npy", npy("'<i2'", true, "2, 2", &[1; 8]), "wall=1"),
        ("a.asc", ESRI.into(), ""),
        ("a.ldtk", LDTK.into(), "level=A wall=1"),
        ("a.bmp", encoded(image.clone(), ImageFormat::Bmp), ""),
        ("a.gif", encoded(image, ImageFormat::Gif), ""),
    ];
    for (name, bytes, text) in samples {
        let damaged = (0..bytes.len()).flat_map(|at| {
            [
                bytes[..at].to_vec(),
                [&bytes[..at], &[b"\"9-\n\xFF0[,"[at % 8]], &bytes[at + 1..]].concat(),
            ]
        });
        assert!(
            damaged
                .filter(|bytes| parse(name, bytes, text).is_err())
                .count()
                > bytes.len() / 2,
            "{name}"
        );
    }
}

#[test]
fn a_named_value_matches_as_the_cells_type_holds_it() {
    let halves = [0x2E66u16, 0x3C00, 0xF0E2].map(u16::to_le_bytes).concat();
    assert_eq!(
        read(
            "a.npy",
            npy("'<f2'", false, "1, 3", &halves),
            "wall=0.1 weight=-9999=2"
        ),
        "#.2"
    );
    let doubles = [0.1, f64::from(0.1f32)].map(f64::to_le_bytes).concat();
    assert_eq!(
        read("a.npy", npy("'<f8'", false, "1, 2", &doubles), "wall=0.1"),
        "#."
    );
    assert_eq!(
        read(
            "a.csv",
            "1.000000014901161194e-01,0.1,0.100000002,16777216",
            "wall=0.1 wall=16777217"
        ),
        "##.."
    );
    assert_eq!(read("a.json", "[[1, 2147483649]]", "wall=1"), "#.");
    let grid = |header: &str, cells: &str| format!("nrows 1\nncols 2\n{header}\n{cells}");
    assert_eq!(read("a.asc", grid("", "0.100000001 1"), "wall=0.1"), "#.");
    for (nodata, cell) in [
        ("-9999.9", "-9999.900390625"),
        ("-99999999", "-100000000"),
        ("nan", "-nan"),
        ("NA", "NA"),
    ] {
        let text = grid(&format!("NODATA_value {nodata}"), &format!("{cell} 2"));
        assert_eq!(read("a.asc", text, "weight=cell"), "#2");
    }
    assert_eq!(
        read(
            "a.asc",
            grid("dx 0,000277777778\ndy 0,000277777777", "3,125 1"),
            "weight=cell"
        ),
        "3."
    );
}

#[test]
fn a_first_column_that_counts_is_not_guessed_at() {
    let text = "0,1\n1,0\n2,0\n3,0";
    assert_refused(parse("a.csv", text, "wall=1"), &["like an index"]);
    assert_eq!(read("a.csv", text, "wall=1 header=false"), ".#/#./../..");
}
