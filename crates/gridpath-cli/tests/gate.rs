//! `gate` and `compare`.

mod support;

use serde_json::{Value, json};
use support::{PROGRAM, Sandbox};

#[test]
fn the_gate_names_the_worst_case_first_with_its_command() {
    let sandbox = Sandbox::new();
    let gate = "gate maps/rooms.map --solvers array,jps --baseline baseline.json";
    sandbox.expect(gate, 2, &["no such baseline"]);
    sandbox.run(&format!("{gate} --accept"), 0);
    let mut baseline: serde_json::Value =
        serde_json::from_str(&sandbox.read("baseline.json")).unwrap();
    for (case, fewer) in [(0, 1), (1, 50)] {
        baseline["cases"][case]["expanded"] =
            (baseline["cases"][case]["expanded"].as_u64().unwrap() - fewer).into();
    }
    sandbox.write("baseline.json", baseline.to_string());
    let report = sandbox.json(&format!("{gate} --out out"), 3);
    assert_eq!(
        [
            &report["findings"][0]["case"],
            &report["findings"][1]["case"]
        ],
        ["rooms/jps", "rooms/array"]
    );
    assert!(
        sandbox
            .read("out/gate.md")
            .starts_with("## gridpath gate: regression")
            && sandbox
                .read("out/benchmark.json")
                .contains(r#"{"name":"rooms/array expanded","unit":"nodes","value":"#)
    );
    sandbox.expect(
        report["reproduce"].as_str().unwrap(),
        3,
        &["\"compared\":1"],
    );
}

#[test]
fn a_changed_workload_is_named_once_with_what_changed() {
    let sandbox = Sandbox::new();
    let gate = "gate a.txt maps/rooms.map --solvers array,jps --baseline baseline.json";
    sandbox.write("a.txt", "...\n...");
    sandbox.run(&format!("{gate} --accept"), 0);
    sandbox.expect(
        &format!("{gate} --seed 2"),
        2,
        &["a: its queries or edits changed"],
    );
    sandbox.expect(
        &format!("{gate} --moves 4"),
        2,
        &["rooms: its rules changed from `--moves 8"],
    );
    sandbox.write("a.txt", "...\n.#.");
    let report = sandbox.json(gate, 2);
    assert_eq!(
        (
            report["findings"].as_array().unwrap().len(),
            &report["findings"][0]["case"]
        ),
        (1, &json!("a"))
    );
    sandbox.expect(
        report["reproduce"].as_str().unwrap(),
        2,
        &["the map changed"],
    );
}

#[test]
fn each_budget_is_held_and_the_summary_grows() {
    let sandbox = Sandbox::new();
    let gate = "gate maps/rooms.map --solvers jps --summary summary.md";
    sandbox.write("summary.md", "An earlier step.");
    sandbox.run(
        &format!("{gate} --mean-limit 1e9 --p99-limit 1e9 --prepare-limit 1e9 --memory-limit 1GB"),
        0,
    );
    for (budget, what) in [
        ("mean", "mean query"),
        ("p99", "p99 query"),
        ("prepare", "preparation"),
        ("memory", "memory"),
    ] {
        sandbox.expect(
            &format!("{gate} --{budget}-limit 0"),
            3,
            &[&format!("rooms/jps: {what}: "), "over the budget"],
        );
    }
    let summary = sandbox.read("summary.md");
    assert!(
        summary.starts_with("An earlier step.\n## ")
            && summary.matches("## gridpath gate").count() == 5
    );
    sandbox.expect(
        &format!("{gate} maps/terrain.map --mean-limit 1e9"),
        2,
        &["terrain: no solver ran this map"],
    );
}

#[test]
fn another_build_of_gridpath_is_timed_with_and_without_edits() {
    let gate = format!(
        "gate maps/rooms.map --solvers jps,hub --sample 5 --against '{PROGRAM}' --tolerance 1e15"
    );
    assert_eq!(Sandbox::new().json(&gate, 0)["compared"], 3);
}

/// Saves `results` as the folder `name`, with made-up times for `array` on the one map.
fn save_with_times(
    sandbox: &Sandbox,
    name: &str,
    mut results: Value,
    nanos: u64,
    passes: &[u64],
) -> Value {
    let result = &mut results["maps"][0]["solvers"][0];
    (result["nanos"], result["pass_nanos"]) = (json!([nanos, nanos]), json!(passes));
    (result["build_ms"], result["pass_build_nanos"]) = (json!(1.0), json!([1000, 1000, 1000]));
    sandbox.write(&format!("{name}/results.json"), results.to_string());
    results
}

#[test]
fn compare_tells_faster_slower_unclear_and_wrong() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "bench maps/rooms.map --solvers array --sample 2 --out old",
        0,
    );
    let steady = [1000, 1001, 999, 1000, 1002];
    let old = save_with_times(
        &sandbox,
        "old",
        sandbox.read_json("old/results.json"),
        1000,
        &steady,
    );
    let compare = |status, part: &str| {
        sandbox.expect("compare old new --summary changes.md", status, &[part]);
    };
    save_with_times(&sandbox, "new", old.clone(), 500, &steady);
    compare(0, "queries: faster, -50.0%, confidently between");
    save_with_times(
        &sandbox,
        "new",
        old.clone(),
        1300,
        &[700, 2000, 900, 3000, 1300],
    );
    compare(4, "queries: no clear change, +30.0%");
    let mut new = save_with_times(&sandbox, "new", old, 1300, &steady);
    compare(3, "queries: slower, +30.0%");
    assert!(
        sandbox
            .read("changes.md")
            .contains("## gridpath compare: regression")
    );
    let bounds = &sandbox.json("compare old new", 3)["findings"][0]["bounds"];
    assert!((1.2..1.3).contains(&bounds["low"].as_f64().unwrap()));

    new["machines"][0]["cpu"] = json!("another");
    new["maps"][0]["solvers"][0]["wrong"] = json!(1);
    sandbox.write("new/results.json", new.to_string());
    compare(1, "wrong on 1 of 2 queries");
    compare(1, "the machines differ");
    sandbox.run(
        "bench maps/rooms.map --solvers array --sample 3 --out new",
        0,
    );
    compare(2, "the map or its queries changed");
    sandbox.write("new/results.json", include_str!("data/results-1.json"));
    compare(2, "one run repeated its queries");
}
