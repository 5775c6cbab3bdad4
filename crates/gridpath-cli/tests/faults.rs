//! Ordinary input that could give a wrong answer in silence, or lose a file's contents.

mod support;

use support::{Sandbox, root};

fn with_faults() -> Sandbox {
    let sandbox = Sandbox::new();
    let folder = root().join("crates/gridpath-cli/tests/data/faults");
    for entry in std::fs::read_dir(folder).unwrap().flatten() {
        sandbox.write(
            &entry.file_name().to_string_lossy(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    sandbox
}

#[test]
fn each_file_has_its_right_cost_or_is_refused() {
    let sandbox = with_faults();
    let table = sandbox.read("faults.tsv");
    for row in table.lines().skip(1) {
        let [file, options, from, to, cost, fault] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let command = format!("solve {file} {options} --moves 4 --from {from} --to {to}");
        match cost.parse::<f64>() {
            Ok(cost) => assert_eq!(sandbox.json(&command, 0)["cost"], cost, "{fault}"),
            Err(_) => sandbox.expect(&command, 2, &[file]),
        }
    }
    assert_eq!(table.lines().count(), 18);
}

#[test]
fn a_refusal_gives_the_choices() {
    let sandbox = with_faults();
    sandbox.expect(
        "show costs.asc",
        2,
        &["--wall=50", "--weight=cell", "--wall=none"],
    );
    sandbox.expect("show float32.npy", 2, &["--wall=0.1\n"]);
    sandbox.expect("show oblong.asc --weight cell", 2, &["10 wide and 50 high"]);
    sandbox.expect(
        "show two-layers.ldtk --wall 1",
        2,
        &["Collisions:1", "Biome:1"],
    );
    sandbox.expect(
        "show two-layers.ldtk --wall Colisions:1",
        2,
        &["`Colisions` does not exist"],
    );
    sandbox.expect("show two-layers.ldtk --wall 0", 2, &["--floor-layer=Biome"]);
    sandbox.expect(
        "show two-layers.ldtk --wall none --weight cell",
        2,
        &["LAYER:VALUE"],
    );
    sandbox.expect(
        "show two-layers.ldtk --wall Collisions:1 --weight 1=3",
        0,
        &[".#.\n.3.\n"],
    );
    sandbox.expect(
        "show class-member.tmx --wall-property physics.solid",
        0,
        &[".#.\n...\n"],
    );
    sandbox.expect(
        "show maps/dungeon.tmx --weight-property cost",
        2,
        &["--wall=none"],
    );
}

#[test]
fn no_length_is_taken_for_metres_or_for_cells_by_mistake() {
    let sandbox = with_faults();
    sandbox.expect("show degrees.asc --wall none", 0, &["0.01 degrees a cell"]);
    assert!(sandbox.json("show degrees.asc --wall none", 0)["resolution"].is_null());
    sandbox.expect("check degrees.asc --wall none --metres", 2, &["degrees"]);
    sandbox.expect(
        "index degrees.asc --wall none --out degrees.prj",
        2,
        &["a part of"],
    );
    for command in ["solve --from 2,2 --to 3,3", "check"] {
        sandbox.expect(
            &format!("{command} maps/office.yaml --radius 0.3"),
            2,
            &["--metres"],
        );
    }
}

#[test]
fn a_weight_of_0_is_given_both_readings() {
    let sandbox = Sandbox::new();
    for (row, least) in [
        ("0,3,40", "0.001"),
        ("0,0.1234,4100.5", "0.005"),
        ("0,2e-5,1", "0.00002"),
        ("0,9e8,1e12", "1000000"),
    ] {
        sandbox.write("slope.csv", row);
        let advice = format!("--weight='0={least}'");
        sandbox.expect(
            "show slope.csv --weight cell",
            2,
            &["column 1", "cheapest", "--wall=0", &advice],
        );
        sandbox.run(
            &format!("solve slope.csv --weight cell {advice} --from 2,0 --to 0,0"),
            0,
        );
    }
}

#[test]
fn a_field_is_written_as_its_name_says() {
    let sandbox = Sandbox::new();
    let field = "field maps/rooms.map --to 1,1 --limit 1 --out";
    sandbox.expect(&format!("{field} f.xlsx"), 2, &["f.xlsx", ".csv"]);
    assert!(!sandbox.0.path().join("f.xlsx").exists());
    sandbox.run(&format!("{field} f.json"), 0);
    sandbox.run(&format!("{field} f.CSV"), 0);
    assert_eq!(
        sandbox.read_json("f.json")["reached"],
        sandbox.read("f.CSV").lines().count() - 1
    );
}

#[test]
fn accepting_some_cases_keeps_the_others() {
    let sandbox = Sandbox::new();
    let gate = |rest: &str, status| {
        sandbox.json(
            &format!("gate --solvers array --baseline b.json {rest}"),
            status,
        )
    };
    gate("maps/rooms.map maps/terrain.map --accept", 0);
    let whole = sandbox.read("b.json");
    gate("maps/rooms.map --accept", 0);
    gate("maps/rooms.map maps/terrain.map --only terrain --accept", 0);
    assert_eq!(sandbox.read("b.json"), whole);
    gate("maps/rooms.map", 2);
    gate("maps/rooms.map --accept --prune", 0);
    assert_eq!(gate("maps/rooms.map", 0)["compared"], 1);
    for text in ["my notes", r#"{"version": 1, "maps": []}"#] {
        sandbox.write("b.json", text);
        for flags in ["--accept", "--accept --prune"] {
            sandbox.expect(
                &format!("gate maps/rooms.map --baseline b.json {flags}"),
                2,
                &["not a valid baseline"],
            );
        }
        assert_eq!(sandbox.read("b.json"), text);
    }
}

#[test]
fn a_solver_that_is_named_is_a_candidate() {
    let sandbox = Sandbox::new();
    let choice = sandbox.json("pick maps/rooms.map --solvers heap --sample 10", 0);
    assert_eq!(choice["solver"], "heap");
    assert!(choice["cargo"].as_str().unwrap().contains("reference"));
    sandbox.expect(
        "pick maps/rooms.map --solvers heap:manhattan --sample 10",
        0,
        &["inexact"],
    );
    sandbox.expect(
        "pick maps/terrain.map --solvers jps --sample 10",
        1,
        &["No solver can do this work"],
    );
}

#[test]
fn first_and_steady_times_cover_the_same_maps() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "bench maps/rooms.map maps/terrain.map --solvers array --passes 1 --out run",
        0,
    );
    let mut results = sandbox.read_json("run/results.json");
    // On one map every query takes 2 µs. On the other, time ran out after three of 5 ms.
    for (map, nanos) in [vec![2000; 30], vec![5_000_000; 3]].into_iter().enumerate() {
        let result = &mut results["maps"][map]["solvers"][0];
        result["first_queries"] = (0..nanos.len().min(20)).collect();
        result["nanos"] = nanos.into();
    }
    sandbox.write("run/results.json", results.to_string());
    let text = sandbox.run("report run --out run", 0);
    let row = text
        .lines()
        .find(|line| line.starts_with("array "))
        .unwrap();
    assert_eq!(
        row.split_whitespace().collect::<Vec<_>>()[4..7],
        ["100", "2.00", "2.00"],
        "{row}"
    );
}
