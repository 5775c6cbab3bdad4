//! Scenarios, query lists, and how they find their maps.

mod support;

use grid_core::prelude::*;
use grid_core::{Cost, Rules};
use grid_io::{MapOptions, Published, Scenario};
use support::assert_refused;

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n..@\n";

/// Writes `files`, and loads what is found under `paths`.
fn load(
    files: &[(&str, &str)],
    paths: &[&str],
) -> Result<Vec<(String, Vec<Scenario>)>, grid_io::Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }
    let sources = grid_io::discover(
        &paths
            .iter()
            .map(|path| folder.path().join(path))
            .collect::<Vec<_>>(),
    )?;
    sources
        .into_iter()
        .map(|source| Ok((source.name.clone(), source.load(&MapOptions::default())?.1)))
        .collect()
}

fn one(name: &str, text: &str) -> Result<Scenario, grid_io::Error> {
    Ok(load(&[("a.map", MAP), (name, text)], &["a.map"])?
        .remove(0)
        .1
        .remove(0))
}

#[test]
fn scenarios_find_their_maps_by_name() {
    let scenario = "version 1.0\r\n\r\n0 wrong/folder/a.map 3 2 0 0 1 0 1\r\n0 b c.map 3 2 0 0 2 \
        0 2\r\n0 b c.map 3 2 0 0 0 1 1";
    let files = [
        ("maps/x/a.map", MAP),
        ("maps/b c.map", MAP),
        ("maps/lone.map", MAP),
        ("scen/all.scen", scenario),
    ];
    let counts = |paths| {
        load(&files, paths).map(|found| {
            found
                .into_iter()
                .map(|(name, all)| (name, all.iter().map(|one| one.rows.len()).sum()))
                .collect::<Vec<(_, usize)>>()
        })
    };
    assert_eq!(
        counts(&["maps", "scen"]).unwrap(),
        [("b c".into(), 2), ("lone".into(), 0), ("x/a".into(), 1)]
    );
    assert_refused(
        counts(&["scen"]),
        &["all.scen", "line 3", "a.map` was not found"],
    );
}

#[test]
fn the_tolerance_follows_the_file() {
    let allows = |lengths: [&str; 2], cost: f64| {
        let text = lengths
            .iter()
            .fold("version 1\n".to_owned(), |text, length| {
                text + "0\ta.map\t3\t2\t0\t0\t1\t0\t" + length + "\n"
            });
        let ticks = (cost * Rules::default().ticks_per_unit() as f64) as u64;
        one("a.map.scen", &text).unwrap().rows[0]
            .published
            .agrees_with(Cost::from_ticks(ticks, Rules::default()).ok())
    };
    assert!(allows(["73.24", "132.40"], 73.2426) && !allows(["73.24", "132.40"], 73.2626));
    assert!(allows(["3892.6", "1.41421"], 3892.604) && !allows(["3892.6", "1.41421"], 3892.64));
    assert!(
        allows(["1414.21356200", "2"], 1_414.213_562_373)
            && !allows(["1414.21356200", "2"], 1414.2137)
    );
    assert!(
        allows(["1.7485281E+01", "2"], 17.485_281_374)
            && !allows(["1.7485281E+01", "2"], 17.485_29)
    );
    assert!(
        allows(["1.23457e+06", "1.41421"], 1_234_567.0)
            && !allows(["1.23457e+06", "1.41421"], 1_234_590.0)
    );
    assert!(!allows(["5", "7"], 5.586) && !allows(["0", "7"], 0.0));
}

#[test]
fn bad_scenarios_name_the_line() {
    assert_refused(one("a.scen", ""), &["a.scen", "empty"]);
    assert_refused(
        one("a.scen", "version 1\n0 a.map 3 2 0 0 1"),
        &["line 2", "7 fields"],
    );
    assert_refused(
        one("a.scen", "version 1\n0 a.map 2 3 0 0 1 0 1"),
        &["line 2", "a map of 2x3", "is 3x2"],
    );
    assert_refused(
        one("a.scen", "version 1\n0 a.map 3 2 0 0 0 2 2"),
        &["line 2", "the goal 0,2 is outside"],
    );
}

#[test]
fn query_lists_with_any_header_or_none() {
    let texts = [
        "0,1,2,0",
        "\u{FEFF}Start X;Start Y;Goal X;Goal Y\r\n\r\n0;1,0;2;0;\r\n",
        "id,to_row,to_col,from_row,from_col,note\n7,0,2,1,0,",
        "start,goal\n\"(0, 1)\",\"(2, 0)\"",
        "x1 y1 x2 y2\n0 1 2.0 0",
    ];
    for text in texts {
        assert_eq!(
            one("a.queries.csv", text)
                .unwrap()
                .rows
                .iter()
                .map(|row| row.ends)
                .collect::<Vec<_>>(),
            [((0, 1), (2, 0))],
            "{text}"
        );
    }
    assert_refused(
        one("a.queries.csv", "My queries\n0,1,2,0"),
        &["line 1", "title"],
    );
    assert_refused(
        one("a.queries.csv", "9,0,1,2,0"),
        &["line 1", "a header must name"],
    );
    assert_refused(
        one("a.queries.csv", "0,1,2,0\n\n0,1,2.5,0"),
        &["line 3", "the goal 2.5,0", "whole number"],
    );
}

#[test]
fn scenarios_of_edits() {
    let patches = "type patch\npatches 2\npatch 0\nheight 1\nwidth 2\nmap\n@.\npatch 1\nheight \
        1\nwidth 1\nmap\n@\n";
    let read = |commands: &str| {
        let text = format!(
            "version 2\nheight 2\nwidth 3\ncost 2 other octile\npatch a.patch\ncommands\n{commands}"
        );
        load(&[("a.scen", &text), ("a.patch", patches)], &[""])
            .map(|mut found| found.remove(0).1.remove(0))
    };
    let scenario = read("P 0 0 1 0\nQ 0 0 0 2 0 9 4\nP 0 1 1 1\nQ 0 0 0 2 0 9 -1").unwrap();
    assert_eq!(
        (
            scenario.patches.len(),
            scenario.rows[1].patches_before,
            scenario.rows[1].published
        ),
        (1, 1, Published::NoPath)
    );
    assert!(matches!(
        scenario.rows[0].published,
        Published::Length(4.0, _)
    ));
    assert_refused(read("P 0 0 2 0"), &["line 7", "does not fit"]);
    assert_refused(read("P 0 2 0 0"), &["line 7", "no patch 2"]);
}
