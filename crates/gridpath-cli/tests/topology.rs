//! Barriers, links and hexagons through the command.

mod support;

use serde_json::json;
use support::Sandbox;

#[test]
fn stairs_join_three_floors() {
    let sandbox = Sandbox::new();
    let solve = "solve maps/tower.txt --links maps/tower.links.csv --moves 4 --from 0,0 --to 12,0";
    sandbox.expect(solve, 0, &["cost 22 via", "4,2 => 6,2"]);
    let answer = sandbox.json(&format!("{solve} --draw tower.svg"), 0);
    assert_eq!(answer["jumps"].as_array().unwrap().len(), 2);
    sandbox.expect(
        &format!("{solve} --solver jps"),
        2,
        &["it needs a map without links"],
    );
    sandbox.expect(
        &format!("{solve} --draw maps/tower.links.csv"),
        2,
        &["replace the input"],
    );
}

#[test]
fn an_empty_file_of_barriers_is_refused_but_a_header_alone_is_not() {
    let sandbox = Sandbox::new();
    let command = "show maps/tower.txt --barriers none.csv";
    sandbox.write("none.csv", "\n");
    sandbox.expect(command, 2, &["none.csv", "the file is empty"]);
    sandbox.write("none.csv", "from_x,from_y,to_x,to_y\n");
    sandbox.expect(command, 0, &["width 17"]);
}

#[test]
fn a_bad_barrier_or_link_is_named_by_its_line() {
    let sandbox = Sandbox::new();
    for (option, text, cause) in [
        (
            "barriers",
            "0,0,1,0\n0,0,1,1",
            "two cells that share a side",
        ),
        (
            "barriers",
            "from_x,from_y,to_x,to_y\n0,0,0,-1",
            "0,-1 is outside the map",
        ),
        ("links", "0,0,1,0,1\n0,0,99,0,1", "99,0 is outside the map"),
        (
            "links",
            "cost;to_x;to_y;from_x;from_y\r\n-0,5;1;0;0;0",
            "from 0 to 1e15, not -0.5",
        ),
        (
            "links",
            "\n0,0,1,0",
            "must name from_x, from_y, to_x, to_y and cost",
        ),
    ] {
        sandbox.write("list.csv", text);
        sandbox.expect(
            &format!("show maps/tower.txt --{option} list.csv"),
            2,
            &["list.csv: line 2", cause],
        );
    }
}

#[test]
fn tiled_gives_one_way_tiles_and_hexagons() {
    let sandbox = Sandbox::new();
    let map = |orientation: &str| {
        format!(
            r#"<map {orientation} width="2" height="3"><tileset firstgid="1"><tile id="1">
            <properties><property name="solid_down" value="true"/></properties></tile></tileset>
            <layer name="a" width="2" height="3"><data encoding="csv">1,1,2,1,1,1</data></layer>
            </map>"#
        )
    };
    let cost = |line: &str| sandbox.json(&format!("solve a.tmx {line}"), 0)["cost"].clone();
    sandbox.write("a.tmx", map(r#"orientation="orthogonal""#));
    assert_eq!(
        cost("--barrier-property solid --moves 4 --from 0,2 --to 0,0"),
        json!(4.0)
    );
    assert_eq!(
        cost("--barrier-property solid --moves 4 --from 0,0 --to 0,2"),
        json!(2.0)
    );

    sandbox.write(
        "a.tmx",
        map(r#"orientation="hexagonal" staggeraxis="y" staggerindex="even""#),
    );
    assert_eq!(
        cost("--wall none --from 0,0 --to 1,1 --draw a.png"),
        json!(1.0)
    );
    sandbox.expect(
        "show a.tmx --wall none",
        0,
        &[" . .\n. .\n . .\n", "hexagons, even-r"],
    );
    sandbox.expect(
        "show a.tmx --wall none --hex odd-q",
        2,
        &["are even-r, not odd-q"],
    );
    sandbox.expect("show a.tmx --wall none --moves 4", 2, &["6 moves"]);
    sandbox.expect(
        "solve a.tmx --wall none --from 0,0 --to 1,1 --smooth",
        2,
        &["no meaning"],
    );
}

#[test]
fn the_harness_checks_them_and_the_protocol_carries_them() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "gen rooms --size 40 --barriers 80 --links 4 --hex odd-q --out a.map",
        0,
    );
    let map = "a.map --hex odd-q --barriers a.barriers.csv --links a.links.csv";
    sandbox.tampered_solver("current", "s/^$//");
    sandbox.tampered_solver("old", r#"s/,"supports":[^]]*]//"#);
    sandbox.tampered_solver("walker", r#"s/,"jumps":[^]]*]//"#);
    let outside = "--external 'current=sh current.sh' --external 'old=sh old.sh'";
    let check = format!("check {map} --solvers heap,block,hub,pathfinding {outside}");
    sandbox.expect(
        &check,
        0,
        &[
            "All 400 answers",
            "does not say that it supports hexagons",
            "without hexagons or",
        ],
    );

    let report = sandbox.run(
        &format!("check {map} --solvers array --external 'w=sh walker.sh'"),
        1,
    );
    let again = report
        .lines()
        .find(|line| line.contains("gridpath check"))
        .unwrap();
    assert!(again.contains("--links="), "{report}");
    sandbox.run(again.trim(), 1);

    sandbox.expect(
        &format!("pick {map}"),
        0,
        &["Setting::Links(", "Hexagons::OddQ"],
    );
    sandbox.run(&format!("gate {map} --baseline b.json --accept"), 0);
    sandbox.run(&format!("gate {map} --baseline b.json"), 0);
}
