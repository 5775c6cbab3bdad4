//! The commands on one map.

mod support;

use serde_json::json;
use support::Sandbox;

#[test]
fn solve_gives_each_outcome_with_its_status() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "...#.\n...#.\n");
    let cells = [[0, 0], [1, 1], [2, 1]];
    let found = json!({
        "outcome": "found",
        "solver": "array",
        "exact": true,
        "cost": 2.414_214,
        "cells": cells,
        "waypoints": cells,
    });
    assert_eq!(
        sandbox.json("solve a.txt --from 0,0 --to 2,1 --solver array", 0),
        found
    );
    assert_eq!(
        sandbox.run("solve a.txt --from 0,0 --to 2,0 --solver jps", 0),
        "S*G#.\n...#.\nfound (jps): cost 2 via 0,0 2,0\n"
    );
    let outcome = |options: &str, status| {
        let answer = sandbox.json(&format!("solve a.txt --from 0,0 {options}"), status);
        format!("{} {}", answer["outcome"].as_str().unwrap(), answer["cost"])
    };
    assert_eq!(outcome("--to 4,0", 1), "no-path null");
    assert_eq!(outcome("--to 4,0 --closest", 1), "partial 2.0");
    assert_eq!(outcome("--to 2,0 --budget 1", 1), "over-budget 1.0");
    assert_eq!(
        outcome("--to 4,0 --to 3,0 --to 2,1 --moves 4 --costs 10/14", 0),
        "found 30.0"
    );
    assert_eq!(outcome("--to 2,1 --smooth", 0), "found 2.236068");
}

#[test]
fn bad_input_is_status_2_with_the_cause() {
    let sandbox = Sandbox::new();
    let rooms = "solve maps/rooms.map --from 0,0";
    sandbox.expect("solve gone.map --from 0,0 --to 1,1", 2, &["gone.map"]);
    sandbox.expect(
        &format!("{rooms} --to 47,0"),
        2,
        &[
            "rooms.map",
            "the goal 47,0 is outside the map, whose width is 47 and height 31",
        ],
    );
    sandbox.expect(
        &format!("{rooms} --to -1,0"),
        2,
        &["the goal -1,0 is outside"],
    );
    sandbox.expect(&format!("{rooms} --to 7,7"), 2, &["the goal 7,7 is a wall"]);
    sandbox.expect(&format!("{rooms} --to 6,6 --agent-size 2"), 2, &["no room"]);
    sandbox.expect(
        &format!("{rooms} --to 1,1 --solver flood"),
        2,
        &["it needs 4 moves"],
    );
    sandbox.expect(
        &format!("{rooms} --to 1,1 --costs 10/21"),
        2,
        &["from one to two straight steps"],
    );
    sandbox.expect(
        "show maps/dungeon.tmx",
        2,
        &[
            "--wall-layer=Walls",
            "--wall-property=solid",
            "--weight-property=cost",
        ],
    );
}

#[test]
fn tiny_and_huge_costs_are_printed_whole() {
    let sandbox = Sandbox::new();
    for (row, cost) in [
        ("1e-9,2.5e-9,1.001e-9", 3.501e-9),
        ("1e9,2.5e9,1e12", 1.0025e12),
    ] {
        sandbox.write("a.csv", row);
        assert_eq!(
            sandbox.json("solve a.csv --weight cell --from 0,0 --to 2,0", 0)["cost"],
            cost
        );
    }
}

#[test]
fn show_field_and_metres() {
    let sandbox = Sandbox::new();
    let shown = sandbox.json("show maps/dungeon.csv --wall 0", 0);
    assert_eq!(
        [
            &shown["width"],
            &shown["height"],
            &shown["walls"],
            &shown["regions"]
        ],
        [16, 10, 77, 4]
    );
    sandbox.write("a.txt", "..9");
    assert_eq!(
        sandbox.run("field a.txt --weight cell --to 2,0", 0),
        "x,y,cost,next_x,next_y\n0,0,10,1,0\n1,0,9,2,0\n2,0,0,,\n"
    );
    assert_eq!(
        sandbox.json("field a.txt --weight cell --from 2,0 --limit 1", 0)["cells"][0],
        json!({ "cell": [1, 0], "cost": 1, "next": [2, 0] })
    );
    let answer = sandbox.json(
        "solve maps/office.yaml --metres --from -0.6,-0.1 --to 0.4,-0.1 --costs 10/14",
        0,
    );
    assert_eq!(
        answer["metres"],
        json!({ "cost": 1.0, "waypoints": [[-0.625, -0.125], [0.375, -0.125]] })
    );
}

#[test]
fn an_index_answers_for_its_own_map_only() {
    let sandbox = Sandbox::new();
    sandbox.run("index maps/rooms.map --out rooms.hub", 0);
    let costs = |options: &str| {
        let answers = sandbox.json(
            &format!("solve maps/rooms.map --queries maps/rooms.map.scen {options}"),
            0,
        );
        (
            answers["solver"].clone(),
            answers["results"]
                .as_array()
                .unwrap()
                .iter()
                .map(|answer| answer["cost"].clone())
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(
        costs("--index rooms.hub"),
        (json!("hub"), costs("--solver heap").1)
    );
    sandbox.expect(
        "solve maps/dungeon.png --from 1,1 --to 2,2 --index rooms.hub",
        2,
        &["rooms.hub", "stale"],
    );
    sandbox.expect(
        "index maps/rooms.map --out rooms.hub --memory-limit 1kB",
        2,
        &["memory budget"],
    );
    sandbox.run(
        "solve maps/rooms.map --from 0,0 --to 2,2 --index rooms.hub",
        0,
    );
}

#[test]
fn drawings_show_scores_and_stay_small() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "...\n...");
    sandbox.run(
        "solve a.txt --from 0,0 --to 2,1 --costs 10/14 --draw a.svg --scores",
        0,
    );
    assert!(
        ["F</title>24<", "G</title>14<", "H</title>10<"]
            .iter()
            .all(|score| sandbox.read("a.svg").contains(score))
    );
    sandbox.run("gen maze --size 2500 --queries 0", 0);
    for file in ["maze.svg", "maze.png"] {
        sandbox.run(
            &format!("solve maze.map --from 0,0 --to 2498,2498 --draw {file}"),
            0,
        );
        assert!((1000..1_000_000).contains(&sandbox.0.path().join(file).metadata().unwrap().len()));
    }
}

#[test]
fn an_error_cannot_drive_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tmj", r#"{"orientation":"\u001b[2J"}"#);
    sandbox.expect("show a.tmj", 2, &["a \u{FFFD}[2J map"]);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = std::process::Command::new(support::PROGRAM)
        .args(["completions", "bash"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}

#[test]
fn solve_and_field_avoid_cells_and_solve_ends_beside_a_goal() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", ".....##\n.....##\n");
    let solve = |options: &str, status| {
        sandbox.json(
            &format!("solve a.txt --moves 4 --from 0,0 {options}"),
            status,
        )
    };
    assert_eq!(solve("--to 4,0 --avoid 0,0 --avoid 2,0", 0)["cost"], 6.0);
    assert_eq!(solve("--to 4,0 --avoid 4,0", 1)["outcome"], "no-path");
    assert_eq!(solve("--to 4,0 --avoid 4,0 --closest", 1)["cost"], 3.0);
    assert_eq!(solve("--to 5,1 --beside", 0)["cost"], 5.0);
    assert_eq!(solve("--to 5,0 --beside=2x2 --avoid 4,0", 0)["cost"], 5.0);
    assert_eq!(
        sandbox.json("field a.txt --from 0,0 --avoid 2,0 --avoid 2,1", 0)["reached"],
        4
    );
    sandbox.expect(
        "solve a.txt --from 0,0 --to 1,0 --avoid 9,0",
        2,
        &["a.txt", "the blocker 9,0 is outside"],
    );
}

#[test]
fn every_kind_of_generated_map_can_be_written_and_read() {
    let sandbox = Sandbox::new();
    for kind in grid_gen::Kind::ALL {
        sandbox.run(&format!("gen {kind} --size 70 --out new-{kind}.map"), 0);
        sandbox.run(&format!("show new-{kind}.map"), 0);
    }
}
