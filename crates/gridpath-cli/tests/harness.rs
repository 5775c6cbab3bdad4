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
    let bench = |options: &str| {
        sandbox.run(
            &format!("bench {MAPS} --passes 1 --time-limit 99 {options}"),
            0,
        )
    };
    assert!(
        bench("--out whole")
            .starts_with("All exact solvers agree with the oracle: 90 queries on 3 maps.")
    );
    for options in [
        "--shard 1/2 --out one",
        "--shard 2/2 --out two",
        "--shard 2/2 --seed 5 --out other",
    ] {
        bench(options);
    }
    sandbox.run("report two one/results.json --out merged", 0);
    assert_eq!(rows(&sandbox, "merged"), rows(&sandbox, "whole"));
    assert_eq!(
        (rows(&sandbox, "whole").len(), &*rows(&sandbox, "whole")[0]),
        (
            1 + 3 * 10,
            "map,solver,queries,wrong,skipped,memory_bytes,expanded"
        )
    );
    assert!(sandbox.read("merged/edits.svg").contains("edit time"));
    for shard in ["2/2", "1/2"] {
        bench(&format!("--shard {shard} --out both"));
    }
    for _ in 0..2 {
        sandbox.run("report both --out both", 0);
        assert_eq!(rows(&sandbox, "both"), rows(&sandbox, "whole"));
    }
    sandbox.run(
        "report both/results-1-of-2.json both/results-2-of-2.json",
        0,
    );
    sandbox.expect("report one", 2, &["missing: 2/2"]);
    sandbox.expect("report one one", 2, &["twice"]);
    sandbox.expect("report one other", 2, &["differ in `seed`"]);
}

/// These files were saved by the first release, and must open in every later one. Never write them
/// again.
#[test]
fn version_1_files_still_open() {
    let sandbox = Sandbox::new();
    sandbox.write("results.json", include_str!("data/results-1.json"));
    sandbox.run("report results.json --out again", 0);
    assert_eq!(
        sandbox
            .read("again/summary.csv")
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .take(4)
            .collect::<Vec<_>>(),
        ["changing", "heap", "4", "0"]
    );
    assert!(
        sandbox
            .read("again/report.md")
            .contains("repeated its queries")
    );
    let [old, new] = ["results.json", "again/results.json"].map(|file| sandbox.read_json(file));
    assert_eq!(
        old["maps"][0]["solvers"][1]["edit_nanos"],
        new["maps"][0]["solvers"][1]["edit_nanos"]
    );
    assert_eq!(new["maps"][0]["edits"], 18);
    sandbox.write("baseline.json", include_str!("data/baseline-1.json"));
    assert_eq!(
        sandbox.json(
            &format!("gate {MAPS} --solvers heap --baseline baseline.json --tolerance 1000"),
            0
        )["compared"],
        3
    );
}

/// Like those above, these files were written once, and must open in every later release.
#[test]
fn version_2_results_and_version_1_requests_still_open() {
    fn assert_holds(new: &serde_json::Value, old: &serde_json::Value) {
        match old {
            serde_json::Value::Object(fields) => fields
                .iter()
                .filter(|(name, _)| *name != "version")
                .for_each(|(name, old)| assert_holds(&new[name], old)),
            serde_json::Value::Array(items) => items
                .iter()
                .enumerate()
                .for_each(|(place, old)| assert_holds(&new[place], old)),
            _ => assert_eq!(new, old),
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("results.json", include_str!("data/results-2.json"));
    sandbox.run("report results.json --out again", 0);
    assert_holds(
        &sandbox.read_json("again/results.json"),
        &sandbox.read_json("results.json"),
    );

    let served = assert_cmd::Command::new(support::PROGRAM)
        .args(["serve", "--solver", "array"])
        .write_stdin(include_str!("data/protocol-1.jsonl"))
        .unwrap();
    let replies = serde_json::Deserializer::from_slice(&served.stdout).into_iter();
    let replies: Vec<serde_json::Value> = replies.map(Result::unwrap).collect();
    assert_eq!(
        (replies.len(), &replies[4]["path"]),
        (5, &serde_json::json!([[0, 0], [0, 1], [2, 1]]))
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
        ["summary.csv", "queries.csv"]
            .iter()
            .all(|file| sandbox.read(&format!("out/{file}")).contains("\n'=1+1,"))
    );
    for (file, own_scripts) in [
        ("index.html", 1),
        ("report.md", 0),
        ("speedup.svg", 0),
        ("searches.svg", 0),
    ] {
        assert_eq!(
            sandbox
                .read(&format!("out/{file}"))
                .matches("<script>")
                .count(),
            own_scripts,
            "{file}"
        );
    }
}

#[test]
fn a_faulty_scenario_is_blamed_and_the_check_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("a.map", "type octile\nheight 1\nwidth 4\nmap\n...@");
    sandbox.write(
        "a.map.scen",
        "version 1\n0 a.map 4 1 0 0 3 0 3\n0 a.map 4 1 0 0 2 0 1.9\n0 a.map 4 1 0 0 1 0 1",
    );
    sandbox.expect(
        "check a.map --solvers array",
        0,
        &[
            "line 2: the goal 3,0 is a wall",
            "line 3: the scenario says 1.9",
            "All 2 answers are right",
        ],
    );
    sandbox.write("a.map.scen", "version 1\n0 a.map 4 1 0 0 3 0 3");
    sandbox.expect(
        "check a.map",
        2,
        &["a.map.scen: line 2: the goal 3,0 is a wall"],
    );
    sandbox.expect(
        "check maps/rooms.map --solvers flood",
        2,
        &["nothing was checked"],
    );
}

#[test]
fn a_failed_run_keeps_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.run("bench maps/rooms.map --solvers array --out out", 0);
    let before = sandbox.read("out/results.json");
    sandbox.write("z.map", "type octile");
    sandbox.expect(
        "bench maps/terrain.map z.map --solvers array --out out",
        2,
        &["z.map"],
    );
    assert_eq!(sandbox.read("out/results.json"), before);
    sandbox.expect("bench maps/rooms.map --out z.map/out", 2, &["z.map/out"]);
}

#[test]
fn serve_speaks_the_protocol_with_weights_and_edits() {
    let external = shlex::try_quote(&format!(
        "other={} serve --solver auto",
        shlex::try_quote(PROGRAM).unwrap()
    ))
    .unwrap()
    .into_owned();
    Sandbox::new().expect(
        &format!(
            "check {MAPS} --solvers array --corners always --costs 10/14 --external {external}"
        ),
        0,
        &["All 180 answers are right"],
    );
}

#[test]
fn weights_and_their_edits_reach_every_solver_that_says_it_takes_them() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "gen terrain --size 40 --edits 80 --queries 30 --out edits.scen",
        0,
    );
    assert!(
        sandbox
            .read("edits.patch")
            .starts_with("type weighted-patch")
    );
    sandbox.write("fine.csv", "0.0011,0.0014,0.0026\n0.0004,0.0012,0.0019");
    let serve = format!("--solvers array --external \"new='{PROGRAM}' serve --solver auto\"");
    let checked = sandbox.json(&format!("check edits.scen {serve}"), 0);
    assert_eq!(
        (
            &checked["results"][1]["queries"],
            &checked["scenario_faults"]
        ),
        (&30.into(), &serde_json::json!([]))
    );
    sandbox.expect(
        &format!("check fine.csv --weight cell {serve}"),
        0,
        &["All 200 answers are right"],
    );
    if cfg!(unix) {
        sandbox.tampered_solver("old", r#"s/,"supports":[^]]*]//"#);
        for (map, need) in [
            ("edits.scen", "weight-edits"),
            ("fine.csv --weight cell", "exact-weights"),
        ] {
            sandbox.expect(
                &format!("check {map} --solvers array --external 'old=sh old.sh'"),
                0,
                &["declined", need],
            );
        }
    }
}

#[test]
fn a_verdict_counts_only_what_was_checked() {
    let sandbox = Sandbox::new();
    let verdict = ["20 queries on 1 map.", "No solver ran 1 map: terrain."];
    sandbox.expect(
        "bench maps/rooms.map maps/terrain.map --solvers jps,hub --sample 20 --out out",
        0,
        &verdict,
    );
    for file in ["out/report.md", "out/index.html"] {
        assert!(
            verdict.iter().all(|line| sandbox.read(file).contains(line)),
            "{file}"
        );
    }
    sandbox.expect(
        "bench maps/terrain.map --solvers jps --out out",
        2,
        &["No solver ran"],
    );
    assert!(
        sandbox
            .read("out/index.html")
            .contains(r#"id="verdict" class="bad""#)
    );
    for verb in ["bench", "check"] {
        let inexact = format!("{verb} maps/rooms.map --solvers heap:manhattan");
        assert_eq!(sandbox.json(&inexact, 0)["agree"], false);
        sandbox.expect(&inexact, 0, &["No exact solver ran"]);
    }
    let classes = [
        "Without weights, 8 moves: ",
        "With weights, 8 moves: array had no rival on 1 map.",
        "with edits, 8",
    ];
    sandbox.expect(
        &format!("bench {MAPS} --solvers array,hub --sample 5"),
        0,
        &classes,
    );
}

#[test]
fn a_large_agent_is_raced_on_the_room_that_it_has() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", ".....\n.....\n#.#..\n.....\n.....");
    sandbox.write("a.queries.csv", "0,0,0,3");
    sandbox.run("bench a.txt --moves 4 --agent-size 2 --out out", 0);
    assert_eq!(
        sandbox.read_json("out/results.json")["maps"][0]["queries"][0]["cost"],
        9.0
    );
    sandbox.expect(
        "bench a.txt --agent-size 3",
        2,
        &["a.queries.csv: line 1: the start 0,0 has no room"],
    );
    sandbox.run("gen open --size 40 --edits 60 --out b.scen", 0);
    sandbox.run("check b.scen --agent-size 2", 0);
}

#[test]
fn the_code_that_pick_prints_and_the_readmes_compile_and_run() {
    let sandbox = Sandbox::new();
    let readme = std::fs::read_to_string(root().join("README.md")).unwrap();
    let example = readme
        .split("```rust")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let mut programs = vec![(
        example.to_owned(),
        "4 via [(0, 1), (0, 0), (3, 0)]".to_owned(),
    )];
    let mut dependency = String::new();
    for (map, ends) in [
        (
            "maps/dungeon.tmx --wall-layer Walls --weight-property cost --corners one-wall \
             --costs 10/14",
            "1,1,14,8",
        ),
        ("maps/terrain.map --agent-size 2 --moves 4", "0,0,20,15"),
        ("maps/dungeon.csv --wall 1 --weight 2=3.5", "1,1,14,8"),
    ] {
        sandbox.write("queries.csv", ends);
        let choice = sandbox.json(
            &format!("pick {map} --queries queries.csv --edit-rate 1"),
            0,
        );
        let cost =
            &sandbox.json(&format!("solve {map} --queries queries.csv"), 0)["results"][0]["cost"];
        programs.push((
            choice["code"].as_str().unwrap().to_owned(),
            format!("{} via", cost.as_f64().unwrap()),
        ));
        choice["cargo"]
            .as_str()
            .unwrap()
            .clone_into(&mut dependency);
    }
    let manifest = |line: &str| {
        format!("[package]\nname = 'user'\nedition = '2024'\n[workspace]\n[dependencies]\n{line}")
    };
    sandbox.write("Cargo.toml", manifest(&dependency));
    sandbox.write(
        "Cargo.lock",
        std::fs::read(root().join("Cargo.lock")).unwrap(),
    );
    let cargo = |verb: &str| {
        let mut cargo = assert_cmd::Command::new(env!("CARGO"));
        cargo.args([verb, "--offline"]).env(
            "CARGO_TARGET_DIR",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/pick"),
        );
        String::from_utf8(
            cargo
                .current_dir(sandbox.0.path())
                .assert()
                .success()
                .get_output()
                .stdout
                .clone(),
        )
        .unwrap()
    };
    for (code, printed) in programs {
        sandbox.write("src/main.rs", &code);
        let output = cargo("run");
        assert!(
            output.starts_with(&printed),
            "{output} is not {printed}, from:\n{code}"
        );
    }
    sandbox.write("Cargo.toml", manifest(&dependency.replace("\"io\"", "")));
    cargo("tree");
    let packages = sandbox.read("Cargo.lock").matches("source = ").count();
    assert!(
        packages <= 5,
        "the library's default features pull in {packages} crates"
    );
}
