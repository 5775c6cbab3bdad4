//! Metres, round agents, and what the command says about files.

mod support;

use serde_json::json;
use support::Sandbox;

/// An empty room of 4 m by 3 m, with its lower-left corner at 10,20.
fn room() -> Sandbox {
    let sandbox = Sandbox::new();
    let header = "ncols 8\nnrows 6\nxllcorner 10\nyllcorner 20\ncellsize 0.5\n";
    sandbox.write("room.asc", header.to_owned() + &"1 ".repeat(48));
    sandbox
}

#[test]
fn in_metres_a_position_is_the_agents_centre() {
    let sandbox = room();
    let solve = "solve room.asc --weight cell --metres";
    for (size, from, to) in [
        (3, [10.75, 20.75], [13.25, 20.75]),
        (2, [10.5, 22.5], [13.0, 22.5]),
    ] {
        let line = format!(
            "{solve} --agent-size {size} --from {},{} --to {},{}",
            from[0], from[1], to[0], to[1]
        );
        assert_eq!(
            sandbox.json(&line, 0)["metres"],
            json!({"cost": 2.5, "waypoints": [from, to]})
        );
    }
    let too_near = format!("{solve} --radius 0.3 --from 10.3,21.3 --to 12,21");
    sandbox.expect(
        &too_near,
        2,
        &["the start 10.25,21.25 is nearer than the agent's radius"],
    );
    sandbox.expect(
        &format!("{solve} --from 9,21 --to 12,21"),
        2,
        &["9,21 is outside", "4 m by 3 m"],
    );
    sandbox.expect(
        "solve maps/rooms.map --metres --from 1,1 --to 2,2",
        2,
        &["a map with a scale"],
    );
}

#[test]
fn every_command_takes_metres_a_radius_and_an_inflation() {
    let sandbox = room();
    sandbox.write("q.csv", "10.8,20.8,13.2,20.8\n");
    let robot = "room.asc --weight cell --metres --radius 0.3";
    sandbox.expect(
        &format!("field {robot} --from 10.8,20.8 --limit 0.5"),
        0,
        &["11.25,20.75,0.5,10.75,20.75"],
    );
    let cost = |more: &str| {
        let answers = sandbox.json(&format!("solve {robot} --queries q.csv {more}"), 0);
        answers["results"][0]["metres"]["cost"].as_f64().unwrap()
    };
    assert!(cost("").to_string() == "2.5" && cost("--inflation 1,2") > 3.0);
    sandbox.expect(
        &format!("bench {robot} --queries q.csv --inflation 1 --solvers array"),
        0,
        &["agree"],
    );
    sandbox.expect(
        &format!("pick {robot} --queries q.csv --edit-rate 1 --inflation 1"),
        0,
        &["Agent::new(1, 0.6, Some(Inflation { radius: 2.0"],
    );
}

#[test]
fn a_folder_runs_the_maps_that_it_can_and_lists_the_rest() {
    Sandbox::new().expect(
        "check maps --solvers array",
        0,
        &[
            "passed over maps/dungeon.tmx",
            "--wall-layer=Walls",
            "answers are right",
        ],
    );
}

#[test]
fn a_scenario_for_another_map_or_of_edits_is_told_so() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        "solve maps/terrain.map --queries maps/rooms.map.scen",
        2,
        &["called rooms.map, but the map that was given is"],
    );
    sandbox.expect(
        "solve maps/rooms.map --queries maps/changing.scen",
        2,
        &["a scenario of edits"],
    );
    sandbox.expect(
        "show maps/dungeon.csv --wall 7",
        0,
        &["note: maps/dungeon.csv: no cell has the wall value 7"],
    );
}
