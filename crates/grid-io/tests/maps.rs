//! Map files as people save them, and as they break them.

mod support;

use grid_core::prelude::*;
use support::{assert_refused, drawn, options, parse, sample};

const SAMPLES: [(&str, &str); 6] = [
    ("dungeon.txt", "weight=~=3"),
    ("dungeon.csv", "wall=1 weight=2=3"),
    ("dungeon.json", "wall=1 weight=2=3"),
    ("dungeon.png", "weight=200=3"),
    ("dungeon.tmx", "wall-layer=Walls weight-property=cost"),
    ("dungeon.tmj", "wall-property=solid weight-property=cost"),
];

#[test]
fn the_samples_are_one_map_in_every_format_and_encoding() {
    let expected = std::fs::read_to_string(sample("dungeon.txt"))
        .unwrap()
        .trim()
        .replace('\n', "/")
        .replace('~', "3");
    for (name, text) in SAMPLES {
        assert_eq!(
            drawn(
                &grid_io::read_map(&sample(name), &options(text))
                    .unwrap()
                    .grid
            ),
            expected,
            "{name}"
        );
        let Ok(clean) = std::fs::read_to_string(sample(name)) else {
            continue;
        };
        let utf16: Vec<u8> = format!("\u{FEFF}{clean}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let texts = [
            format!("\u{FEFF}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', " \n\n"),
            clean.trim_end().to_owned(),
            clean.replace('\n', "\r"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(
                drawn(
                    &parse(&format!("größe.{}", name.to_uppercase()), bytes, text)
                        .unwrap()
                        .grid
                ),
                expected,
                "{name}"
            );
        }
    }
}

#[test]
fn number_grids_as_spreadsheets_and_numpy_save_them() {
    let cases = [
        ("a.csv", "0,1,0,\n0,0,1,\n,,,\n"),
        ("a.csv", "sep=;\n0;1,0;0\n0,0;0;1\n"),
        ("a.csv", "\"0\", 1.0 ,0\r0,0,1\r"),
        ("a.csv", "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE"),
        ("a.tsv", "0\t1\t0\n0\t0\t1"),
        (
            "a.txt",
            "0.000e+00 1.000e+00 0.000e+00\n0.000e+00 0.000e+00 1.000e+00\n",
        ),
        ("a.txt", "  0   1   0\n  0   0   1\n"),
        ("a.txt", "[[0,1,0],[0,0,1]]"),
        ("a.json", "[[false,true,0],[0,0.0,1.0]]"),
    ];
    for (name, text) in cases {
        assert_eq!(
            drawn(&parse(name, text, "wall=1").unwrap().grid),
            ".#./..#",
            "{text:?}"
        );
    }
    assert_eq!(
        drawn(
            &parse("a.csv", "0,1,0\n0,0,1", "wall=0 axes=xy")
                .unwrap()
                .grid
        ),
        "##/.#/#."
    );
    assert_eq!(
        drawn(
            &parse(
                "a.csv",
                "x,y,z\n1,inf,7.5\n",
                "wall=inf weight=cell header=true"
            )
            .unwrap()
            .grid
        ),
        ".#7"
    );
    assert_eq!(
        drawn(
            &parse("a.csv", "0,1,2,3\n0,0,0,0", "wall=1 header=false")
                .unwrap()
                .grid
        ),
        ".#../...."
    );
}

#[test]
fn a_refusal_holds_its_advice_as_data() {
    use grid_io::{Advice, Setting};
    let read = |options: &_| grid_io::read_map(&sample("dungeon.tmx"), options);
    let Advice::Choose(choices) = read(&options("")).unwrap_err().advice else {
        panic!("no choices")
    };
    assert!(choices.contains(&Setting::WallLayer("Walls".into())));
    for choice in choices
        .into_iter()
        .filter(|choice| !matches!(choice, Setting::WeightProperty(_)))
    {
        let chosen = options("").with(choice.clone());
        assert!(read(&chosen).is_ok() && chosen.settings() == [choice]);
    }
}

#[test]
fn moving_ai_letters() {
    let text = "type octile\nheight 1\nwidth 7\nmap\n.GS@OTW";
    assert_eq!(drawn(&parse("a.map", text, "").unwrap().grid), "...####");
    assert_eq!(
        drawn(&parse("a.map", text, "wall=G weight=W=4").unwrap().grid),
        ".#.###4"
    );
    let terrain = grid_io::read_map(&sample("terrain.map"), &options(""))
        .unwrap()
        .grid;
    assert!(
        !terrain.is_uniform()
            && parse("a.map", grid_io::write_map(&terrain).unwrap(), "")
                .unwrap()
                .grid
                == terrain
    );
}

#[test]
fn images_and_ros_maps() {
    assert_eq!(
        drawn(&parse("a.pgm", "P2 3 1 255 0 127 128", "").unwrap().grid),
        "##."
    );
    assert_eq!(
        drawn(
            &parse("a.pgm", "P2 3 1 255 0 127 128", "threshold=1")
                .unwrap()
                .grid
        ),
        "#.."
    );
    let yaml = std::fs::read_to_string(sample("office.yaml")).unwrap();
    let third_row =
        |yaml: &str, text| drawn(&parse("a.yaml", yaml, text).unwrap().grid)[34..50].to_owned();
    assert_eq!(third_row(&yaml, ""), "#......#..###..#");
    assert_eq!(third_row(&yaml, "unknown=floor"), "#......#.......#");
    assert_eq!(
        third_row(&yaml.replace("negate: 0", "negate: true"), ""),
        ".######.#######."
    );
    assert_eq!(
        third_row(&(yaml.replace("0.196", "0.1") + "mode: scale"), ""),
        "#......#..222..#"
    );

    let map = parse("a.yaml", &yaml, "").unwrap();
    let world = map.frame.world.unwrap();
    assert_eq!(
        (
            world.cell_at(&map.grid, (-1.0, -0.5)),
            world.centre(&map.grid, (1, 8))
        ),
        ((0, 9), (-0.625, -0.125))
    );
    let turned = grid_io::World {
        origin: [0.0, 0.0, std::f64::consts::FRAC_PI_2],
        ..world
    };
    assert_eq!(
        (
            turned.centre(&map.grid, (2, 9)),
            turned.cell_at(&map.grid, (-0.125, 0.625))
        ),
        ((-0.125, 0.625), (2, 9))
    );
}

#[test]
fn bad_moving_ai_files_name_the_file_the_place_and_the_cause() {
    let header = "type octile\nheight 2\nwidth 2\nmap\n";
    let cases: [(&str, String, &str, &[&str]); 7] = [
        ("a.map", String::new(), "", &["empty"]),
        (
            "a.map",
            format!("{header}.."),
            "",
            &["ends after 1 of the map's 2 rows"],
        ),
        (
            "a.map",
            format!("{header}..\n..."),
            "",
            &["line 6", "3 cells"],
        ),
        (
            "a.map",
            format!("{header}..\n..\n.."),
            "",
            &["line 7", "more rows"],
        ),
        (
            "a.map",
            format!("{header}..\n.x"),
            "",
            &["line 6, column 2", "unknown character `x`"],
        ),
        (
            "a.map",
            "type octile\nheight 32768\nwidth 32768\nmap\n".into(),
            "",
            &["line 2", "outside the limits"],
        ),
        (
            "a.map",
            format!("{header}..\n.."),
            "wall-layer=A",
            &["a Moving AI map, so \"the layer A is walls\" does not apply"],
        ),
    ];
    for (name, text, options, parts) in cases {
        assert_refused(parse(name, text, options), &[parts, &[name]].concat());
    }
}

#[test]
fn other_bad_files_name_the_file_the_place_and_the_cause() {
    let cases: [(&str, String, &str, &[&str]); 15] = [
        (
            "a.csv",
            "0,nan,0".into(),
            "wall=1",
            &["column 2", "add \"NaN is a wall\""],
        ),
        ("a.txt", "My level\n..#".into(), "", &["line 1", "title"]),
        (
            "a.csv",
            "0,1\n1,0".into(),
            "",
            &["0 is a wall", "1 is a wall"],
        ),
        (
            "a.csv",
            "0.0004,1000".into(),
            "weight=cell",
            &["from 0.0004 to 1000", "a million times"],
        ),
        (
            "a.csv",
            "0,1\n\n1".into(),
            "wall=1",
            &["line 3", "1 cells, but the first has 2"],
        ),
        (
            "a.csv",
            "Level one\n0,1".into(),
            "wall=1",
            &["line 1", "title or header"],
        ),
        (
            "a.csv",
            "0,1,2,3\n0,0,0,1".into(),
            "wall=1",
            &["line 1", "the first line is a header"],
        ),
        (
            "a.csv",
            "0,0,0\n0,,1".into(),
            "wall=1",
            &["line 2, column 2", "empty"],
        ),
        (
            "a.csv",
            "1;1;1\n1;1,500;1".into(),
            "weight=cell",
            &["line 2, column 2", "ambiguous"],
        ),
        (
            "a.csv",
            "1,0".into(),
            "weight=cell",
            &["column 2", "add \"0 is a wall\""],
        ),
        (
            "a.json",
            "[[0,1],[0]]".into(),
            "wall=1",
            &["row 2", "1 cells"],
        ),
        (
            "a.json",
            "[".repeat(100_000),
            "wall=1",
            &["nested too deeply"],
        ),
        (
            "a.pgm",
            "P5 16000 16000 255 abc".into(),
            "",
            &["more than the file can hold"],
        ),
        ("a.png", "GIF".into(), "", &["not a PNG"]),
        (
            "a.yaml",
            "image: gone.pgm\nresolution: 1\norigin: [0,0,0]\nfree_thresh: 0\noccupied_thresh: 1"
                .into(),
            "",
            &["gone.pgm"],
        ),
    ];
    for (name, text, options, parts) in cases {
        assert_refused(parse(name, text, options), &[parts, &[name]].concat());
    }
}

#[test]
fn no_damage_to_a_sample_causes_a_panic() {
    let mut refused = 0;
    for (name, text) in
        SAMPLES
            .into_iter()
            .chain([("office.yaml", ""), ("office.pgm", ""), ("rooms.map", "")])
    {
        let bytes = std::fs::read(sample(name)).unwrap();
        for at in 0..bytes.len() {
            let replaced = [&bytes[..at], &[b"\"9-\n\xFF<[,"[at % 8]], &bytes[at + 1..]].concat();
            refused += usize::from(parse(name, &bytes[..at], text).is_err())
                + usize::from(parse(name, replaced, text).is_err());
        }
    }
    assert!(refused > 5000);
}
