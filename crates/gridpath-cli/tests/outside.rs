//! Outside solvers that are wrong, crash or cheat. Their clocks are made up, so no real time
//! decides a test.
#![cfg(unix)]

mod support;

use support::{PROGRAM, Sandbox};

const RACE: &str =
    "maps/rooms.map --solvers array --sample 8 --external 'mine=sh mine.sh' --out out";

#[test]
fn outside_solvers_that_misbehave_are_reported_and_the_run_goes_on() {
    let sandbox = Sandbox::new();
    let externals = "--external 'crash=sh -c \"exit 7\"' --external 'hang=sleep 600' --external \
        'garbage=yes' --external 'absent=./nothing'";
    let parts = [
        "crash failed on 1 map: it crashed",
        "hung, with no reply",
        "not a reply: \"y\"",
        "could not be started",
        "array   ",
    ];
    sandbox.expect(
        &format!("check maps/rooms.map --solvers array --timeout 2 {externals}"),
        1,
        &parts,
    );
}

#[test]
fn a_wrong_solver_is_shrunk_to_a_case_that_fails_again() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cutter.sh",
        format!(
            "while read -r line; do echo \"$line\" | sed s/never/always/; done \
             | '{PROGRAM}' serve --solver array"
        ),
    );
    let text = sandbox.run(
        "check maps/rooms.map --solvers array --external 'cutter=sh cutter.sh' --out out",
        1,
    );
    assert!(
        text.contains("cutter is wrong on rooms, from") && text.contains("on a map of 2x2"),
        "{text}"
    );
    let saved = sandbox.read("out/failure-cutter.map");
    sandbox.write("out/failure-cutter.map", saved.clone() + "\n");
    sandbox.expect(
        "check out/failure-cutter.map --external 'cutter=sh cutter.sh' --out out",
        1,
        &["cutter-2.map"],
    );
    assert_eq!(sandbox.read("out/failure-cutter.map"), saved + "\n");
    for (command, status) in [("gridpath solve", 0), ("gridpath check", 1)] {
        sandbox.run(
            text.lines()
                .map(str::trim)
                .find(|line| line.starts_with(command))
                .unwrap(),
            status,
        );
    }
}

#[test]
fn declining_does_not_take_back_a_wrong_answer() {
    let sandbox = Sandbox::new();
    sandbox.tampered_solver(
        "mine",
        r#"s/^2 .*/{"nanos":900}/; s/^4 .*/{"unsupported":"enough"}/"#,
    );
    for verb in ["bench", "check"] {
        sandbox.expect(
            &format!("{verb} {RACE}"),
            1,
            &["mine is wrong in 1 of its 2 answers, on 1 map."],
        );
    }
    assert!(sandbox.read("out/summary.csv").contains("rooms,mine,2,1,"));
}

#[test]
fn times_that_cannot_be_true_give_way_to_the_wall_clock() {
    let sandbox = Sandbox::new();
    for nanos in [0, u64::MAX] {
        sandbox.tampered_solver(
            "mine",
            &format!(r#"/path/s/"nanos":[0-9]+/"nanos":{nanos}/"#),
        );
        sandbox.expect(
            &format!("bench {RACE} --passes 2"),
            0,
            &["mine is timed by the wall clock"],
        );
        let times = sandbox.read_json("out/results.json")["maps"][0]["solvers"][1]["nanos"].clone();
        assert!(
            times
                .as_array()
                .unwrap()
                .iter()
                .all(|time| (1000..1 << 40).contains(&time.as_u64().unwrap()))
        );
    }
}

#[test]
fn a_cache_that_outlives_the_process_gains_nothing() {
    let sandbox = Sandbox::new();
    sandbox.tampered_solver("cold", r#"s/"nanos":[0-9]+/"nanos":2000000/"#);
    sandbox.tampered_solver("warm", r#"s/"nanos":[0-9]+/"nanos":500/"#);
    sandbox.write(
        "mine.sh",
        "if [ -e cache ]; then exec sh warm.sh; fi; touch cache; exec sh cold.sh",
    );
    sandbox.run(&format!("bench {RACE}"), 0);
    let result = &sandbox.read_json("out/results.json")["maps"][0]["solvers"][1];
    assert!(
        result["nanos"][0] == 2_000_000 || result["doubt"].is_string(),
        "{result}"
    );
}

#[test]
fn a_resumed_run_does_not_trust_an_earlier_script() {
    let sandbox = Sandbox::new();
    let bench = format!("bench z.txt {RACE}");
    sandbox.tampered_solver("mine", "s/x/x/");
    sandbox.write("z.txt", "?");
    sandbox.run(&bench, 2);
    sandbox.write("z.txt", "..");
    sandbox.tampered_solver("mine", r#"s/^2 .*/{"nanos":900}/"#);
    sandbox.expect(
        &bench,
        1,
        &["taken from the interrupted run", "mine is wrong on rooms"],
    );
}

#[test]
fn the_time_gate_holds_queries_preparation_and_edits() {
    let sandbox = Sandbox::new();
    let clock = |name, [preparation, query, edit]: [u32; 3]| {
        let set = |nanos| format!(r#"s/"nanos":[0-9]+/"nanos":{nanos}/"#);
        sandbox.tampered_solver(
            name,
            &format!(
                "{}; /path/{}; /bytes/{}",
                set(edit),
                set(query),
                set(preparation)
            ),
        );
    };
    let gate =
        "gate maps/rooms.map --sample 2 --external 'mine=sh new.sh' --against 'mine=sh old.sh'";
    clock("old", [4_000_000; 3]);
    clock("new", [4_100_000; 3]);
    assert_eq!(sandbox.json(gate, 0)["compared"], 2);
    for (slower, quantity) in ["preparation", "queries", "edits"].into_iter().enumerate() {
        clock(
            "new",
            std::array::from_fn(|index| {
                if index == slower {
                    5_000_000
                } else {
                    4_000_000
                }
            }),
        );
        assert_eq!(sandbox.json(gate, 3)["findings"][0]["quantity"], quantity);
    }
    clock("new", [0; 3]);
    sandbox.expect(gate, 2, &["this build's times cannot be true"]);
    sandbox.expect(
        "gate --external 'mine=sh new.sh' --against old.sh",
        2,
        &["--against 'mine=COMMAND'"],
    );
    sandbox.expect("gate --against ./nothing", 2, &["could not be run"]);
}

#[test]
fn an_outside_solver_enters_the_counter_gate_and_pick() {
    let sandbox = Sandbox::new();
    let mine = "maps/rooms.map --sample 3 --external 'mine=sh mine.sh'";
    let counting =
        |count| sandbox.tampered_solver("mine", &format!(r#"s/"path"/"expanded":{count},"path"/"#));
    sandbox.tampered_solver("mine", "s/x/x/");
    sandbox.expect(
        &format!("gate {mine} --baseline mine.json --accept"),
        2,
        &["no `expanded`"],
    );
    counting(5);
    sandbox.run(&format!("gate {mine} --baseline mine.json --accept"), 0);
    counting(6);
    sandbox.expect(
        &format!("gate {mine} --baseline mine.json"),
        3,
        &["expanded went from 15 to 18"],
    );
    sandbox.expect(
        &format!("pick {mine} --solvers flood"),
        0,
        &["Use mine:", "a query: mean"],
    );
}
