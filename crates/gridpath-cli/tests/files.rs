//! No command destroys a file.

mod support;

use support::Sandbox;

/// Expects `line` to be refused, and `file` to be as it was.
#[track_caller]
fn assert_spared(sandbox: &Sandbox, line: &str, file: &str) {
    let read = || std::fs::read(sandbox.0.path().join(file)).unwrap();
    let before = read();
    sandbox.expect(line, 2, &["this would replace"]);
    assert!(read() == before, "{file} changed");
}

#[test]
fn no_command_replaces_its_input() {
    let sandbox = Sandbox::new();
    sandbox.write("tiles.png", "a picture");
    sandbox.write("b.tmj", r#"{"tilesets":[{"source":"b.tsx"}]}"#);
    sandbox.write("b.tsx", r#"<tileset><image source="tiles.png"/></tileset>"#);
    sandbox.write("mine.sh", "exit");
    sandbox.run(
        "gate maps/rooms.map --solvers jps --baseline baseline.json --accept",
        0,
    );
    sandbox.run("bench maps/rooms.map --solvers jps --out out", 0);
    for (line, file) in [
        (
            "solve maps/dungeon.png --from 1,1 --to 2,2 --draw",
            "maps/dungeon.png",
        ),
        ("show maps/dungeon.png --draw", "./maps/../maps/dungeon.png"),
        ("show b.tmj --wall none --draw", "tiles.png"),
        (
            "field maps/dungeon.csv --wall 1 --to 1,1 --out",
            "maps/dungeon.csv",
        ),
        ("field maps/office.yaml --to 1,1 --out", "maps/office.pgm"),
        ("index maps/rooms.map --out", "maps/rooms.map"),
        (
            "index maps/dungeon.tmx --wall-layer Walls --out",
            "maps/dungeon.tsx",
        ),
        ("gate maps/rooms.map --accept --baseline", "maps/rooms.map"),
        (
            "gate maps/rooms.map --accept --baseline",
            "maps/rooms.map.scen",
        ),
        (
            "gate maps/changing.scen --accept --baseline",
            "maps/changing.patch",
        ),
        (
            "gate maps/rooms.map --baseline baseline.json --summary",
            "baseline.json",
        ),
        (
            "gate --external 'mine=sh mine.sh' --accept --baseline",
            "mine.sh",
        ),
        ("compare out out --summary", "out/results.json"),
        (
            "bench maps/rooms.map --out out --queries",
            "out/queries.csv",
        ),
    ] {
        assert_spared(&sandbox, &format!("{line} {file}"), file);
    }
    sandbox.expect(
        "field maps/rooms.map --to 1,1 --out a.png --draw ./a.png",
        2,
        &["two outputs"],
    );
}

#[test]
#[cfg(unix)]
fn links_do_not_hide_an_input() {
    let sandbox = Sandbox::new();
    let at = |name| sandbox.0.path().join(name);
    std::os::unix::fs::symlink(at("maps/dungeon.png"), at("soft.png")).unwrap();
    std::fs::hard_link(at("maps/dungeon.png"), at("hard.png")).unwrap();
    for link in ["soft.png", "hard.png"] {
        assert_spared(
            &sandbox,
            &format!("show maps/dungeon.png --draw {link}"),
            link,
        );
    }
}

#[test]
fn only_our_own_files_are_replaced_unasked() {
    let bench = "bench maps/rooms.map --solvers jps --sample 3 --out";
    let gate = "gate maps/rooms.map --solvers jps --mean-limit 1e9 --out";
    let report = [
        "queries.csv",
        "summary.csv",
        "index.html",
        "report.md",
        "results.json",
        "speedup.svg",
    ];
    let cases = report
        .map(|file| (bench, file))
        .into_iter()
        .chain([(gate, "gate.md"), (gate, "benchmark.json")]);
    let sandbox = Sandbox::new();
    for (number, (command, file)) in cases.enumerate() {
        sandbox.write(&format!("{number}/{file}"), "[mine]");
        assert_spared(
            &sandbox,
            &format!("{command} {number}"),
            &format!("{number}/{file}"),
        );
    }
    sandbox.write("ours/.partial/notes.txt", "mine");
    for command in [bench, bench, gate, gate, "report ours --out"] {
        sandbox.run(&format!("{command} ours"), 0);
    }
    assert_eq!(sandbox.read("ours/.partial/notes.txt"), "mine");
    assert_spared(&sandbox, "report ours --out 0", "0/queries.csv");
}

#[test]
fn gen_replaces_only_what_was_named_and_its_own_scenario() {
    let sandbox = Sandbox::new();
    assert_spared(&sandbox, "gen rooms --out maps", "maps/rooms.map");
    for options in ["--out new", "--out new", "--seed 2 --out new/rooms.map"] {
        sandbox.run(&format!("gen rooms --size 40 {options}"), 0);
    }
    for seed in [1, 2] {
        sandbox.run(
            &format!("gen rooms --size 40 --edits 5 --seed {seed} --out new/a.scen"),
            0,
        );
    }
    sandbox.write(
        "b.map.scen",
        "version 1\n0\tb.map\t2\t1\t0\t0\t1\t0\t1.00000000\n",
    );
    assert_spared(&sandbox, "gen rooms --out b.map", "b.map.scen");
    sandbox.write("c.patch", "type patch");
    assert_spared(&sandbox, "gen rooms --edits 5 --out c.scen", "c.patch");
}
