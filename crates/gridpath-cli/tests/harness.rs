//! The commands on many maps and solvers.

mod support;

use support::{PROGRAM, Sandbox, root};

const MAPS: &str = "maps/rooms.map maps/terrain.map maps/changing.scen";

/// The columns of `summary.csv` that do not depend on the clock.
fn rows(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let text = sandbox.read(&format!("{folder}/summary.csv"));
    text.lines()
        .map(|line| {
            line.split(',')
                .enumerate()
                .filter(|(column, _)| matches!(column, 0..5 | 9 | 10))
                .map(|(_, cell)| cell)
                .collect::<Vec<_>>()
                .join(",")
        })
        .collect()
}

#[test]
fn merged_shards_give_the_rows_of_one_run() {
    let sandbox = Sandbox::new();
    let bench = |options: &str| sandbox.run(&format!("bench {MAPS} --passes 1 --time-limit 99 {options}"), 0);
    assert!(bench("--out whole").starts_with("All exact solvers agree with the oracle: 90 queries on 3 maps."));
    for options in ["--shard 1/2 --out one", "--shard 2/2 --out two", "--shard 2/2 --seed 5 --out other"] {
        bench(options);
    }
    sandbox.run("report two one/results.json --out merged", 0);
    assert_eq!(rows(&sandbox, "merged"), rows(&sandbox, "whole"));
    assert_eq!(
        (rows(&sandbox, "whole").len(), &*rows(&sandbox, "whole")[0]),
        (1 + 3 * 7, "map,solver,queries,wrong,skipped,memory_bytes,expanded")
    );
    assert!(sandbox.read("merged/edits.svg").contains("edit time"));
    sandbox.expect("report one", 2, &["missing: 2/2"]);
    sandbox.expect("report one one", 2, &["twice"]);
    sandbox.expect("report one other", 2, &["differ in `seed`"]);
}

/// These files were saved by the first release, and must open in every later one. Never write them again.
#[test]
fn version_1_files_still_open() {
    let sandbox = Sandbox::new();
    sandbox.write("results.json", include_str!("data/results-1.json"));
    sandbox.run("report results.json --out again", 0);
    assert_eq!(
        sandbox.read("again/summary.csv").lines().nth(1).unwrap().split(',').take(4).collect::<Vec<_>>(),
        ["changing", "heap", "4", "0"]
    );
    sandbox.write("baseline.json", include_str!("data/baseline-1.json"));
    assert_eq!(
        sandbox.json(&format!("gate {MAPS} --solvers heap --baseline baseline.json --tolerance 1000"), 0)["compared"],
        3
    );
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    for name in ["=1+1", if cfg!(windows) { "b" } else { "<script>" }] {
        sandbox.write(&format!("odd/{name}.txt"), "....\n.#..");
    }
    sandbox.run("bench odd --solvers heap,array --sample 5 --out out", 0);
    assert!(
        ["summary.csv", "queries.csv"].iter().all(|file| sandbox.read(&format!("out/{file}")).contains("\n'=1+1,"))
    );
    for (file, own_scripts) in [("index.html", 1), ("report.md", 0), ("speedup.svg", 0), ("searches.svg", 0)] {
        assert_eq!(sandbox.read(&format!("out/{file}")).matches("<script>").count(), own_scripts, "{file}");
    }
}

#[test]
fn a_faulty_scenario_is_blamed_and_the_check_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("a.map", "type octile\nheight 1\nwidth 4\nmap\n...@");
    sandbox.write("a.map.scen", "version 1\n0 a.map 4 1 0 0 3 0 3\n0 a.map 4 1 0 0 2 0 1.9\n0 a.map 4 1 0 0 1 0 1");
    sandbox.expect(
        "check a.map --solvers array",
        0,
        &["line 2: the goal 3,0 is a wall", "line 3: the scenario says 1.9", "All 2 answers are right"],
    );
    sandbox.write("a.map.scen", "version 1\n0 a.map 4 1 0 0 3 0 3");
    sandbox.expect("check a.map", 2, &["a.map.scen: line 2: the goal 3,0 is a wall"]);
    sandbox.expect("check maps/rooms.map --solvers flood", 2, &["nothing was checked"]);
}

#[test]
fn a_failed_run_keeps_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.run("bench maps/rooms.map --solvers array --out out", 0);
    let before = sandbox.read("out/results.json");
    sandbox.write("z.map", "type octile");
    sandbox.expect("bench maps/terrain.map z.map --solvers array --out out", 2, &["z.map"]);
    assert_eq!(sandbox.read("out/results.json"), before);
    sandbox.expect("bench maps/rooms.map --out z.map/out", 2, &["z.map/out"]);
}

#[test]
fn serve_speaks_the_protocol_with_weights_and_edits() {
    let external = shlex::try_quote(&format!("other={} serve --solver auto", shlex::try_quote(PROGRAM).unwrap()))
        .unwrap()
        .into_owned();
    Sandbox::new().expect(
        &format!("check {MAPS} --solvers array --corners always --costs 10/14 --external {external}"),
        0,
        &["All 180 answers are right"],
    );
}

#[test]
#[cfg(unix)]
fn outside_solvers_that_misbehave_are_reported_and_the_run_goes_on() {
    let sandbox = Sandbox::new();
    let externals = "--external 'crash=sh -c \"exit 7\"' --external 'hang=sleep 600' --external 'garbage=yes' --external 'absent=./nothing'";
    let parts = [
        "crash failed on rooms: it ended",
        "did not reply within",
        "not a reply: \"y\"",
        "could not be started",
        "array   ",
    ];
    sandbox.expect(&format!("check maps/rooms.map --solvers array --timeout 2 {externals}"), 1, &parts);
}

#[test]
#[cfg(unix)]
fn a_wrong_solver_is_shrunk_to_a_case_that_fails_again() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cutter.sh",
        format!("while read -r line; do echo \"$line\" | sed s/never/always/; done | '{PROGRAM}' serve --solver array"),
    );
    let text = sandbox.run("check maps/rooms.map --solvers array --external 'cutter=sh cutter.sh' --out out", 1);
    assert!(text.contains("cutter is wrong on rooms, from") && text.contains("on a map of 2x2"), "{text}");
    for (command, status) in [("gridpath solve", 0), ("gridpath check", 1)] {
        sandbox.run(text.lines().map(str::trim).find(|line| line.starts_with(command)).unwrap(), status);
    }
}

#[test]
fn the_gate_names_the_worst_case_first_with_its_command() {
    let sandbox = Sandbox::new();
    let gate = "gate maps/rooms.map --solvers array,jps --baseline baseline.json";
    sandbox.expect(gate, 2, &["no such baseline"]);
    sandbox.run(&format!("{gate} --accept"), 0);
    let mut baseline: serde_json::Value = serde_json::from_str(&sandbox.read("baseline.json")).unwrap();
    for (case, fewer) in [(0, 1), (1, 50)] {
        baseline["cases"][case]["expanded"] = (baseline["cases"][case]["expanded"].as_u64().unwrap() - fewer).into();
    }
    sandbox.write("baseline.json", baseline.to_string());
    let report = sandbox.json(&format!("{gate} --out out"), 3);
    assert_eq!([&report["findings"][0]["case"], &report["findings"][1]["case"]], ["rooms/jps", "rooms/array"]);
    assert!(
        sandbox.read("out/gate.md").starts_with("## gridpath gate: regression")
            && sandbox.read("out/benchmark.json").contains(r#"{"name":"rooms/array expanded","unit":"nodes","value":"#)
    );
    sandbox.expect(report["reproduce"].as_str().unwrap(), 3, &["\"compared\":1"]);
}

/// The other build's clock is made up, so no real time decides these.
#[test]
#[cfg(unix)]
fn the_time_gate_follows_the_other_builds_times() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    for (nanos, status) in [("1", 3), ("900000000000", 0)] {
        let script = format!(
            "#!/bin/sh\n'{PROGRAM}' \"$@\" | while read -r line; do case $line in '{{\"nanos'*) echo \"{{\\\"nanos\\\":{nanos},${{line#*,}}\";; *) echo \"$line\";; esac; done"
        );
        sandbox.write("other", script);
        std::fs::set_permissions(sandbox.0.path().join("other"), std::fs::Permissions::from_mode(0o755)).unwrap();
        sandbox.run("gate maps/rooms.map --solvers heap --sample 5 --against ./other", status);
    }
    sandbox.expect("gate --against ./nothing", 2, &["could not be run"]);
}

#[test]
fn the_code_that_pick_prints_and_the_readmes_compile_and_run() {
    let sandbox = Sandbox::new();
    let choice = sandbox.json("pick maps/rooms.map --corners one-wall --costs 10/14 --edit-rate 1", 0);
    let library = root().join("crates/gridpath").canonicalize().unwrap();
    let dependency = choice["cargo"].as_str().unwrap();
    sandbox.write("Cargo.toml", format!("[package]\nname = 'user'\nedition = '2024'\n[workspace]\n[dependencies]\n{dependency}\n[patch.crates-io]\ngridpath.path = '{}'", library.display()));
    sandbox.write("Cargo.lock", std::fs::read(root().join("Cargo.lock")).unwrap());
    let readme = std::fs::read_to_string(root().join("README.md")).unwrap();
    let example = readme.split("```rust").nth(1).unwrap().split("```").next().unwrap();
    for (code, printed) in
        [(choice["code"].as_str().unwrap(), "148 via [(0, 0),"), (example, "4 via [(0, 1), (0, 0), (3, 0)]")]
    {
        sandbox.write("src/main.rs", code);
        let mut cargo = assert_cmd::Command::new(env!("CARGO"));
        cargo.args(["run", "--offline", "--target-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/pick")]);
        let done = cargo.current_dir(sandbox.0.path()).assert().success();
        assert!(done.get_output().stdout.starts_with(printed.as_bytes()), "{:?}", done.get_output());
    }
    let packages = sandbox.read("Cargo.lock").matches("source = ").count();
    assert!(packages <= 5, "the library's default features pull in {packages} crates");
}
