//! Paths at any angle, from the command.

mod support;

use serde_json::json;
use support::Sandbox;

#[test]
fn the_known_traps_have_the_right_lengths() {
    let sandbox = Sandbox::new();
    let (clipped, pinched) = (
        "......../......../...#..../........",
        "....../..#.../..#.../...#../...#../...#..",
    );
    let strewn = "........#../.......#..#/....##.#.#./..#......#./.......#..#/........#..";
    for (rows, query, length) in [
        (
            "........./........./........./.........",
            "--from 0,0 --to 8,3",
            8.544_004,
        ),
        (clipped, "--from 0,3 --to 7,0", 7.927_447),
        (
            clipped,
            "--from 0.5,3.5 --to 7.5,0.5 --agent-size 0",
            7.658_892,
        ),
        (strewn, "--from 0,0 --to 10,5", 13.605_551),
        (
            strewn,
            "--from 0.5,0.5 --to 10.5,5.5 --agent-size 0",
            11.339_744,
        ),
        (pinched, "--from 1,4 --to 4,1", 7.414_214),
        (
            pinched,
            "--from 1.5,4.5 --to 4.5,1.5 --agent-size 0",
            6.116_673,
        ),
        ("#.#.#/...../#.#.#/.....", "--from 0,1 --to 4,3", 6.0),
        ("..#/.../#..", "--from 0,0 --to 2,2", 2.828_427),
    ] {
        sandbox.write("a.txt", rows.replace('/', "\n"));
        for solver in ["auto", "hub"] {
            assert_eq!(
                sandbox.json(
                    &format!("solve a.txt --moves any --solver {solver} {query}"),
                    0
                )["cost"],
                length,
                "{rows} {query}"
            );
        }
    }
}

#[test]
fn ends_keep_their_fractions_in_cells_and_in_metres() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "....\n.#..\n....\n");
    let answer = sandbox.json(
        "solve a.txt --moves any --agent-size 0 --from 0.5,1.25 --to 3,1.25 --draw a.svg",
        0,
    );
    assert_eq!(
        answer["waypoints"],
        json!([[0.5, 1.25], [1, 1], [2, 1], [3, 1.25]])
    );
    sandbox.expect(
        "solve a.txt --moves any --agent-size 0 --from 4,0 --to 4,3 --draw a.png",
        0,
        &["cost 3 via 4,0 4,3"],
    );
    for size in [0, 1] {
        let answer = sandbox.json(&format!("solve maps/office.yaml --metres --moves any --agent-size {size} --from -0.5625,-0.125 --to 2.625,1.625"), 0);
        assert_eq!(answer["metres"]["waypoints"][0], json!([-0.5625, -0.125]));
    }
    sandbox.expect(
        "solve a.txt --moves any --from 0.5,0.5 --to 3,0",
        2,
        &["the start 0,0 has no room"],
    );
    sandbox.expect(
        "solve a.txt --from 0,0 --to 3,0 --agent-size 0",
        2,
        &["only at any angle"],
    );
    sandbox.expect(
        "solve maps/terrain.map --from 1,1 --to 3,1 --moves any",
        2,
        &["smooth a path"],
    );
}

#[test]
fn the_harness_checks_outside_solvers_and_catches_a_line_through_a_wall() {
    let sandbox = Sandbox::new();
    let serve = format!(
        "--external 'served={} serve --solver taut'",
        env!("CARGO_BIN_EXE_gridpath")
    );
    for size in [0, 1] {
        sandbox.run(&format!("check maps/rooms.map --moves any --agent-size {size} --solvers taut,hub,theta {serve}"), 0);
    }
    sandbox.tampered_solver(
        "straight",
        r#"s/"path":\[(\[[0-9,]*\]).*,(\[[0-9,]*\])\]/"path":[\1,\2]/"#,
    );
    sandbox.write(
        "straight.sh",
        sandbox.read("straight.sh").replace("array", "taut"),
    );
    sandbox.expect(
        "check maps/rooms.map --moves any --solvers taut --external 'straight=sh straight.sh'",
        1,
        &["a wall is in the way of the line"],
    );
}
