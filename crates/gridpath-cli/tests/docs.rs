//! The terminal sessions in the docs print what the docs say.

mod support;

use support::{Sandbox, root};

/// Whether a line of output is the same on every run. `...` stands for lines that are left out.
fn is_repeatable(line: &str) -> bool {
    let timed = ["...", " µs", "Use ", "Runner-up "];
    !timed.iter().any(|part| line.contains(part))
}

#[test]
fn each_console_block_prints_what_it_shows() {
    let mut commands = 0;
    for page in ["guide.md", "topology.md"] {
        let sandbox = Sandbox::new();
        let text = std::fs::read_to_string(root().join("docs").join(page)).unwrap();
        let blocks = text.split("```console").skip(1);
        let sessions = blocks.map(|rest| rest.split("```").next().unwrap());
        for session in sessions.flat_map(|block| block.split("\n$ ").skip(1)) {
            let mut lines = session.lines();
            let command = lines.next().unwrap();
            let status = match lines.clone().next().and_then(|line| line.split(':').next()) {
                Some("error") => 2,
                Some("regression") => 3,
                _ => 0,
            };
            let shown: Vec<_> = lines.filter(|line| is_repeatable(line)).collect();
            sandbox.expect(command, status, &shown);
            commands += 1;
        }
    }
    assert!(commands >= 8, "only {commands} commands were found");
}
